//! The one way in which commands take puzzles.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;

use super::exit::{Exit, Result};
use super::options::{RulesArgs, ThreadArgs};
use crate::grid::Grid;

#[derive(clap::Args, Clone, Debug)]
pub(super) struct InputArgs {
    /// Puzzle files; none or `-` means stdin
    #[arg(value_name = "FILE")]
    pub(super) files: Vec<PathBuf>,
    #[command(flatten)]
    pub(super) rules: RulesArgs,
}

impl InputArgs {
    /// Visits every puzzle in order. An error from `visit` gets the puzzle's file and line.
    pub(super) fn for_each(&self, mut visit: impl FnMut(&Grid) -> Result<()>) -> Result {
        let (rules, stdin) = (self.rules.rules()?, [PathBuf::from("-")]);
        for path in if self.files.is_empty() { &stdin[..] } else { &self.files } {
            let source: Box<dyn Read> =
                if *path == stdin[0] { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
            for (line, number) in BufReader::new(source).lines().zip(1..) {
                let place = |cause| format!("{}:{number}: {cause}", path.display());
                visit(&Grid::parse(rules, line?.trim()).map_err(place)?)?;
            }
        }
        Ok(Exit::Clean)
    }

    /// Writes to stdout, in input order, what a worker appends for each puzzle. Each thread makes
    /// its own worker.
    pub(super) fn map_to_stdout<W>(
        &self,
        _threads: ThreadArgs,
        new_worker: impl Fn() -> W + Sync,
    ) -> Result
    where
        W: FnMut(&Grid, &mut Vec<u8>) -> Result<()>,
    {
        let (mut worker, mut text) = (new_worker(), Vec::new());
        self.for_each(|puzzle| {
            text.clear();
            worker(puzzle, &mut text)?;
            Ok(io::stdout().write_all(&text)?)
        })
    }
}

/// Every puzzle of the files named by an option such as `--from`.
pub(super) fn read_all(files: &[PathBuf], rules: &RulesArgs) -> Result<Vec<Grid>> {
    let mut puzzles = Vec::new();
    InputArgs { files: files.to_vec(), rules: rules.clone() }.for_each(|puzzle| {
        puzzles.push(*puzzle);
        Ok(())
    })?;
    Ok(puzzles)
}
