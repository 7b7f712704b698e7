//! `ninefold generate`

use std::io::{self, Write};

use super::cases::MixArgs;
use super::exit::{Exit, Result};
use super::options::{SeedArgs, ThreadArgs, parse_count};
use super::progress::Progress;
use crate::analyze::Difficulty;
use crate::dataset::select::Selection;
use crate::stress::run::{DEFAULT_CASES, Shard};

/// Print the grids that `stress` would run with the same options
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    seed: SeedArgs,
    /// How many grids, such as 500, 10k or 90M
    #[arg(long, value_name = "N", value_parser = parse_count, default_value_t = DEFAULT_CASES)]
    cases: u64,
    /// Only part I of N, with I from 0
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Add the case id after each grid
    #[arg(long)]
    ids: bool,
    /// Only the unique puzzles with such a rating, until there are --cases of them; the family
    /// then defaults to minimal
    #[arg(long, value_enum)]
    difficulty: Option<Difficulty>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    mix: MixArgs,
}

pub(super) fn run(args: Args) -> Result {
    let mix = args.mix.mix()?;
    let block_len = mix.block_len();
    let selection = Selection::new(mix, args.difficulty)?;
    let (seed, shard) = (args.seed.resolve().number(), args.shard.unwrap_or_default());
    let (total, progress) = (shard.share_of(args.cases, block_len), Progress::new());
    let (mut done, mut text) = (0, Vec::new());
    selection.run((seed, shard), total, args.threads.count(), |cases| -> Result<()> {
        text.clear();
        for (id, grid) in cases {
            grid.write_line(&mut text);
            if args.ids {
                write!(text, " {id}")?;
            }
            text.push(b'\n');
        }
        progress.suspend(|| io::stdout().write_all(&text))?;
        done += cases.len() as u64;
        let status = format!("{done} grids, {}", progress.rate(done));
        progress.show(done as f64 / total as f64, &status);
        Ok(())
    })?;
    Ok(Exit::Clean)
}
