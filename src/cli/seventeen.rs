//! `ninefold seventeen`

use std::io::{self, Write};
use std::path::PathBuf;
use std::slice;
use std::time::Duration;

use super::exit::{Exit, Result, note};
use super::input;
use super::options::{RulesArgs, SeedArgs, ThreadArgs, parse_count, parse_time};
use super::progress::Progress;
use super::signals::Interrupt;
use crate::generate::seventeen::Search;
use crate::grid::Rules;

/// Find 17-clue puzzles from nothing but a seed
///
/// Prints one grid line, in canonical form, for each new class as it is found.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold seventeen --time 10m > found.txt
  ninefold seventeen --time 10m --from found.txt > more.txt")]
pub(super) struct Args {
    #[command(flatten)]
    seed: SeedArgs,
    /// Stop after this many new classes
    #[arg(long, value_name = "N", value_parser = parse_count)]
    cases: Option<u64>,
    /// Stop after this long [default: 1m, unless --cases is given]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Go on from the unique puzzles in this file, and do not print their classes again
    #[arg(long, value_name = "FILE", num_args = 1..)]
    from: Vec<PathBuf>,
    #[command(flatten)]
    threads: ThreadArgs,
}

pub(super) fn run(args: Args) -> Result {
    let mut search = Search::new(args.seed.resolve().number());
    for path in &args.from {
        let puzzles = input::read_all(slice::from_ref(path), &RulesArgs::of(Rules::CLASSIC), None)?;
        search.start_from(&puzzles).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    let wanted = args.cases.unwrap_or(u64::MAX);
    let time = args.time.or(args.cases.is_none().then_some(Duration::from_secs(60)));
    let (interrupt, progress, mut found) = (Interrupt::watch()?, Progress::new(), 0);
    while progress.fraction(found, args.cases, time) < 1.0 && interrupt.exit().is_none() {
        for (puzzle, _) in search.round(args.threads.count()).into_iter().zip(found..wanted) {
            progress.suspend(|| writeln!(io::stdout(), "{puzzle}"))?;
            found += 1;
        }
        let done = progress.fraction(found, args.cases, time);
        let level = search.level().map(|clues| format!(", walking among {clues}-clue puzzles"));
        progress.show(done, &format!("{found} classes{}", level.unwrap_or_default()));
    }
    progress.suspend(|| note!("{found} new classes in {:.0?}", progress.elapsed()));
    Ok(interrupt.exit().unwrap_or(Exit::Clean))
}
