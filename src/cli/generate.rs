//! `ninefold generate`

use std::io::{self, Write};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::cases::MixArgs;
use super::exit::{Exit, Result};
use super::options::{SeedArgs, ThreadArgs, parse_count};
use super::progress::Progress;
use crate::campaign::{DEFAULT_CASES, Shard};
use crate::generate::Generator;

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
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    mix: MixArgs,
}

pub(super) fn run(args: Args) -> Result {
    let (mix, shard) = (args.mix.mix()?, args.shard.unwrap_or_default());
    let seed = args.seed.resolve().number();
    args.threads.start_pool()?;
    let line = |generator: &mut Generator, position: u64| -> Result<Vec<u8>> {
        let id = mix.case_id(seed, shard.index(position));
        let mut line = Vec::with_capacity(128);
        generator.case(&id)?.grid.write_line(&mut line);
        if args.ids {
            write!(line, " {id}")?;
        }
        line.push(b'\n');
        Ok(line)
    };
    let (total, progress) = (shard.share_of(args.cases), Progress::new());
    let (mut done, mut batch) = (0, args.threads.count().get() as u64);
    while done < total {
        let (started, end) = (Instant::now(), total.min(done + batch));
        let lines: Vec<_> =
            (done..end).into_par_iter().map_init(Generator::default, line).collect();
        progress.suspend(|| -> Result<()> {
            let mut out = io::BufWriter::new(io::stdout().lock());
            lines.into_iter().try_for_each(|line| Result::Ok(out.write_all(&line?)?))?;
            Ok(out.flush()?)
        })?;
        batch *= if started.elapsed() < BATCH_TIME { 2 } else { 1 };
        done = end;
        progress
            .show(done as f64 / total as f64, &format!("{done} grids, {}", progress.rate(done)));
    }
    Ok(Exit::Clean)
}
