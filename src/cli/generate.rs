//! `ninefold generate`

use std::io::{self, Write};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::cases::MixArgs;
use super::exit::{Exit, Result};
use super::options::{SeedArgs, ThreadArgs, parse_count};
use super::progress::Progress;
use crate::analyze::{Analyzer, Difficulty, Sieve};
use crate::generate::{Family, Generator, Mix, Source, Symmetry};
use crate::grid::Rules;
use crate::stress::run::{DEFAULT_CASES, Shard};

/// Batches grow until one takes this long, so that slow families still print promptly.
const BATCH_TIME: Duration = Duration::from_millis(50);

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
    let (mix, shard) = (args.mix()?, args.shard.unwrap_or_default());
    let seed = args.seed.resolve().number();
    args.threads.start_pool()?;
    let line = |(generator, analyzer): &mut (Generator, Analyzer), position: u64| {
        let id = mix.case_id(seed, shard.index(position));
        let grid = generator.case(&id)?.grid;
        if let Some(difficulty) = args.difficulty
            && !analyzer.is_of(difficulty, &grid)?
        {
            return Result::Ok(None);
        }
        let mut line = Vec::with_capacity(128);
        grid.write_line(&mut line);
        if args.ids {
            write!(line, " {id}")?;
        }
        line.push(b'\n');
        Ok(Some(line))
    };
    let (total, progress) = (shard.share_of(args.cases), Progress::new());
    let mut sieve = args.difficulty.map(Sieve::new);
    let (mut walked, mut done, mut batch) = (0, 0, args.threads.count().get() as u64);
    while done < total {
        // Without a filter, a case past the last would be wasted work.
        let end = walked + if sieve.is_some() { batch } else { batch.min(total - done) };
        let started = Instant::now();
        let lines: Vec<_> =
            (walked..end).into_par_iter().map_init(Default::default, line).collect();
        progress.suspend(|| -> Result<()> {
            let mut out = io::BufWriter::new(io::stdout().lock());
            for line in lines {
                let line = line?;
                sieve.as_mut().map_or(Ok(()), |sieve| sieve.record(line.is_some()))?;
                done += u64::from(line.is_some());
                out.write_all(&line.unwrap_or_default())?;
                if done == total {
                    break;
                }
            }
            Ok(out.flush()?)
        })?;
        batch *= if started.elapsed() < BATCH_TIME { 2 } else { 1 };
        walked = end;
        progress
            .show(done as f64 / total as f64, &format!("{done} grids, {}", progress.rate(done)));
    }
    Ok(Exit::Clean)
}

impl Args {
    fn mix(&self) -> Result<Mix> {
        let mix = self.mix.mix()?;
        match (self.difficulty, mix.rules()) {
            (None, _) => Ok(mix),
            (_, rules @ Rules::CLASSIC) if mix == Mix::default_for(rules) => {
                Ok(Mix::new(rules, vec![Source::Families(vec![Family::Minimal(Symmetry::None)])])?)
            }
            (_, Rules::CLASSIC) => Ok(mix),
            _ => Err("--difficulty rates only classic 9x9 puzzles".into()),
        }
    }
}
