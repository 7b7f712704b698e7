//! `ninefold count grids`

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::listing::Listing;
use crate::cli::exit::{Exit, Result, note};
use crate::cli::input::InputArgs;
use crate::cli::options::{SeedArgs, ThreadArgs, parse_count};
use crate::cli::progress::Progress;
use crate::count::grids::{self, Estimate};
use crate::count::{Count, Workers};
use crate::grid::Grid;

/// Count the completions of each puzzle, or of the empty grid
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold count grids puzzles.txt
  ninefold count grids --empty --rules magic-x")]
pub(super) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Take the empty grid in place of any input
    #[arg(long, conflicts_with = "files")]
    empty: bool,
    /// Print the completions themselves, one grid line each
    #[arg(long, conflicts_with = "json")]
    list: bool,
    /// Stop at this many completions of a puzzle
    #[arg(long, value_name = "N", value_parser = parse_count)]
    limit: Option<u64>,
    /// Estimate by sampling, with a standard error
    #[arg(long, conflicts_with_all = ["list", "limit"])]
    estimate: bool,
    /// Runs of the estimator; four times as many halve the error [default: 32, or 500 for Magic X]
    #[arg(long, value_name = "N", value_parser = parse_samples, requires = "estimate")]
    samples: Option<u64>,
    /// Print one JSON object a puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    seed: SeedArgs,
    #[command(flatten)]
    threads: ThreadArgs,
}

pub(super) fn run(args: Args) -> Result {
    if args.seed.seed.is_some() && !args.estimate {
        return Err("--seed is for --estimate; an exact count needs none".into());
    }
    let seed = args.estimate.then(|| args.seed.resolve().number());
    let answer = |puzzle: &Grid| match seed {
        Some(seed) => args.print_estimate(puzzle, seed),
        None if args.list => args.print_list(puzzle),
        None => args.print_count(puzzle),
    };
    if args.empty {
        let rules = args.input.rules.rules()?;
        if rules.markings().is_some() {
            return Err(format!(
                "--empty has no meaning under --rules {}; give a puzzle",
                rules.variant()
            )
            .into());
        }
        return answer(&Grid::empty(rules)).map(|()| Exit::Clean);
    }
    args.input.for_each(answer)
}

impl Args {
    fn print_count(&self, puzzle: &Grid) -> Result<()> {
        let progress = Progress::new();
        let show = |done| progress.show(done, "counting");
        let counter = Count::new().threads(self.threads.count().get());
        let count = (self.limit.into_iter().fold(counter, Count::limit))
            .solutions_with_progress(puzzle, &show)
            .map_err(|error| format!("{error}; use --estimate, or stop early with --limit"))?;
        drop(progress);
        let at_limit = self.limit.is_some_and(|limit| count == limit.into());
        if self.json {
            // A string, since most JSON readers would round a number this long.
            return Ok(writeln!(io::stdout(), r#"{{"count":"{count}","at_limit":{at_limit}}}"#)?);
        }
        Ok(writeln!(io::stdout(), "{count}")?)
    }

    fn print_list(&self, puzzle: &Grid) -> Result<()> {
        let (mut listing, mut printed) = (Listing::new(), 0);
        grids::list(puzzle, |solution| {
            listing.print(|line| solution.write_line(line))?;
            printed += 1;
            if Some(printed) == self.limit {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        Ok(listing.finish()?)
    }

    fn print_estimate(&self, puzzle: &Grid, seed: u64) -> Result<()> {
        let samples = self.samples.unwrap_or(grids::usual_samples(puzzle.rules()));
        let progress = Progress::new();
        let show = |done| progress.show(done, "sampling");
        let workers = Workers { threads: self.threads.count(), progress: &show };
        let Estimate { completions, standard_error, .. } =
            grids::estimate(puzzle, seed, samples, workers);
        drop(progress);
        if completions == 0.0 {
            note!("no sample reached a completion, which does not prove that there is none");
        }
        let line = if self.json {
            serde_json::json!({"estimate": completions, "standard_error": standard_error})
                .to_string()
        } else if completions < 1e6 {
            format!("{completions:.1} ± {standard_error:.1}")
        } else {
            format!("{completions:.4e} ± {standard_error:.1e}")
        };
        Ok(writeln!(io::stdout(), "{line}")?)
    }
}

fn parse_samples(text: &str) -> Result<u64> {
    let samples = Some(parse_count(text)?).filter(|&samples| samples > 1);
    Ok(samples.ok_or("a standard error takes two runs or more")?)
}
