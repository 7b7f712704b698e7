//! The one way in which commands take puzzles.

mod parallel;
mod serial;

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::choices::choices;
use super::exit::{Error, Exit, Result, is_closed_pipe, note};
use super::options::{RulesArgs, ThreadArgs};
use crate::format::{self, Alphabet, Event, Options, Origin};
use crate::generate::CaseId;
use crate::grid::{Grid, Rules, Variant};

#[derive(clap::Args, Clone, Debug)]
pub(super) struct InputArgs {
    /// Puzzle files in any supported format, grid lines or case ids; none or `-` means stdin
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    /// Report and skip bad records instead of stopping; the exit code is still 2
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    pub(super) rules: RulesArgs,
    /// Symbols of 16x16 input [default: read from the input]
    #[arg(long, value_name = "SYMBOLS", value_parser = choices(Alphabet::ALL, str::parse::<Alphabet>), help_heading = "Rules")]
    alphabet: Option<Alphabet>,
}

impl InputArgs {
    /// Visits every puzzle in order. An error from `visit` gets the puzzle's file and line.
    pub(super) fn for_each(&self, mut visit: impl FnMut(&Grid) -> Result<()>) -> Result {
        let worker = |puzzle: &Grid, _: &mut Vec<u8>| visit(puzzle);
        self.feed(&mut serial::Serial::new(worker, &mut io::sink()))
    }

    /// Writes to stdout, in input order, what a worker appends for each puzzle. Each thread makes
    /// its own worker.
    pub(super) fn map_to_stdout<W>(
        &self,
        threads: ThreadArgs,
        new_worker: impl Fn() -> W + Sync,
    ) -> Result
    where
        W: FnMut(&Grid, &mut Vec<u8>) -> Result<()>,
    {
        self.map_to(&mut io::stdout(), threads, new_worker)
    }

    /// [`Self::map_to_stdout`] for any writer, which is only ever given whole puzzles' output.
    pub(super) fn map_to<W>(
        &self,
        out: &mut dyn Write,
        threads: ThreadArgs,
        new_worker: impl Fn() -> W + Sync,
    ) -> Result
    where
        W: FnMut(&Grid, &mut Vec<u8>) -> Result<()>,
    {
        match threads.count().get() {
            1 => self.feed(&mut serial::Serial::new(new_worker(), out)),
            threads => std::thread::scope(|scope| {
                self.feed(&mut parallel::Parallel::new(scope, threads, &new_worker, out))
            }),
        }
    }

    fn feed<'a>(&'a self, consumer: &mut impl Consumer<'a>) -> Result {
        // Refuses flags that contradict each other.
        self.rules.rules()?;
        let RulesArgs { size, shape, variant } = self.rules;
        let options =
            Options { size, shape, variant: variant.unwrap_or_default(), alphabet: self.alphabet };
        let mut faults = Faults { keep_going: self.keep_going, skipped: 0 };
        let stdin = self.files.is_empty().then_some(Path::new("-"));
        for path in self.files.iter().map(PathBuf::as_path).chain(stdin) {
            match open(path, options) {
                Ok(input) => input.feed(options, consumer, &mut faults)?,
                Err(error) => faults.skip_or_stop(format!("{}: {error}", path.display()))?,
            }
            consumer.catch_up(&mut faults)?;
        }
        if faults.skipped == 0 {
            return Ok(Exit::Clean);
        }
        note!("bad records skipped: {}", faults.skipped);
        Ok(Exit::BadInput)
    }
}

/// Every puzzle of the files named by an option such as `--from`.
pub(super) fn read_all(
    files: &[PathBuf],
    rules: &RulesArgs,
    alphabet: Option<Alphabet>,
) -> Result<Vec<Grid>> {
    let (files, rules, mut puzzles) = (files.to_vec(), rules.clone(), Vec::new());
    InputArgs { files, rules, keep_going: false, alphabet }.for_each(|puzzle| {
        puzzles.push(*puzzle);
        Ok(())
    })?;
    Ok(puzzles)
}

/// Works on puzzles, and may fall behind the reader.
trait Consumer<'a> {
    fn take(&mut self, puzzle: &Grid, place: Place<'a>, faults: &mut Faults) -> Result<()>;

    /// Writes out everything for the puzzles taken so far.
    fn catch_up(&mut self, faults: &mut Faults) -> Result<()>;
}

#[derive(Clone, Copy)]
struct Place<'a> {
    file: &'a Path,
    line: u64,
}

struct Faults {
    keep_going: bool,
    skipped: u64,
}

impl Faults {
    fn at(&mut self, place: Place, cause: Error) -> Result<()> {
        if is_closed_pipe(&cause) {
            return Err(cause);
        }
        self.skip_or_stop(format!("{}:{}: {cause}", place.file.display(), place.line))
    }

    fn skip_or_stop(&mut self, message: String) -> Result<()> {
        if !self.keep_going {
            return Err(message.into());
        }
        note!("error: {message}");
        self.skipped += 1;
        Ok(())
    }
}

struct Input<'a> {
    name: &'a Path,
    bytes: Box<dyn Read>,
    origin: Origin,
}

fn open(path: &Path, options: Options) -> io::Result<Input<'_>> {
    if path == Path::new("-") {
        let name = Path::new("stdin");
        return Ok(Input { name, bytes: Box::new(io::stdin()), origin: Origin::Stream });
    }
    let word = path.to_str().filter(|_| !path.exists());
    if let Some(line) = word.and_then(|word| literal(word, options.variant)) {
        return Ok(Input {
            name: path,
            bytes: Box::new(io::Cursor::new(line?)),
            origin: Origin::Stream,
        });
    }
    let mut file = File::open(path)?;
    let mut origin = Origin::Stream;
    if file.metadata()?.is_file() {
        let alternates = format::alternates(&file, options);
        origin = if alternates { Origin::AlternatingFile } else { Origin::File };
        file.rewind()?;
    }
    Ok(Input { name: path, bytes: Box::new(file), origin })
}

/// The grid line of an argument that is a case id or a grid rather than a file's name.
fn literal(word: &str, variant: Variant) -> Option<io::Result<String>> {
    let Ok(id) = word.parse::<CaseId>() else {
        let is_cell = |symbol: char| matches!(symbol, '.' | '0'..='9' | 'A'..='G');
        return (word.len() >= 16 && word.chars().all(is_cell)).then(|| Ok(word.to_owned()));
    };
    Some(match (id.rules, variant) {
        (Rules::CLASSIC, Variant::Classic) => {
            id.grid().map(|grid| grid.to_string()).map_err(io::Error::other)
        }
        (Rules::CLASSIC, _) => {
            Err(io::Error::other("this case has the classic rules; leave out --rules"))
        }
        _ => Err(io::Error::other(
            "only a classic 9x9 id can stand for a file; `replay` prints any id's grid",
        )),
    })
}

impl<'a> Input<'a> {
    fn feed(
        self,
        options: Options,
        consumer: &mut impl Consumer<'a>,
        faults: &mut Faults,
    ) -> Result<()> {
        let Self { name: file, bytes, origin } = self;
        let mut outcome = Ok(());
        format::read(bytes, options, origin, |event| {
            outcome = match event {
                Event::Puzzle { grid, line, .. } => {
                    consumer.take(grid, Place { file, line }, faults)
                }
                Event::Bad(problem) => consumer.catch_up(faults).and_then(|()| {
                    faults.at(Place { file, line: problem.line }, problem.cause.into())
                }),
                Event::Waiting if origin == Origin::Stream => consumer.catch_up(faults),
                Event::Waiting => Ok(()),
            };
            if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        outcome
    }
}
