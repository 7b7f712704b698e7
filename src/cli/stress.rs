//! `ninefold stress`

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cases::MixArgs;
use super::exit::Result;
use super::options::{SeedArgs, ThreadArgs, parse_count, parse_time};
use super::run_folder::{self, OutputArgs};
use super::signals::Interrupt;
use super::solver::SolverArgs;
use crate::campaign::{DEFAULT_CASES, Plan, RunFolder, Shard, State};

/// Generate cases, run a solver on them, and check each answer against the reference
#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    seed: SeedArgs,
    /// How many cases, such as 10k or 90M, over all shards [default: 200k, unless --time is given]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    cases: Option<u64>,
    /// Run for this long, such as 8h, 20m or 30s
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Run only part I of N, with I from 0; `merge` joins the parts
    #[arg(long, value_name = "I/N", requires = "seed")]
    shard: Option<Shard>,
    /// The run's folder [default: a new one under reports/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write each case's id, class and loops to this CSV file
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    mix: MixArgs,
}

pub(super) fn run(args: Args) -> Result {
    let plan = Plan {
        mix: args.mix.mix()?,
        solver: args.solver.spec()?,
        seed: args.seed.resolve(),
        cases: args.cases.or(args.time.is_none().then_some(DEFAULT_CASES)),
        time: args.time,
        shard: args.shard.unwrap_or_default(),
        // `resume` may be started from anywhere.
        log: args.log.map(std::path::absolute).transpose()?,
    };
    let interrupt = Interrupt::watch()?;
    let path = args.out.map_or_else(|| RunFolder::fresh_path(Path::new("reports")), Ok)?;
    run_folder::finish(
        RunFolder::create(&path, plan, State::default())?,
        args.threads,
        &interrupt,
        args.output,
    )
}
