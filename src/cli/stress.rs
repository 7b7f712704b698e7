//! `ninefold stress`

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cases::MixArgs;
use super::exit::Result;
use super::options::{SeedArgs, ThreadArgs, parse_count, parse_time};
use super::run_folder::{self, OutputArgs};
use super::solver::SolverArgs;
use crate::campaign::{DEFAULT_CASES, Plan, Regression, RunFolder, Shard, State};
use crate::check::DEFAULT_MAX_TIMEOUTS;

/// Generate cases, run a solver on them, and check each answer against the reference
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold stress --solver 'python3 mine.py' --fail-fast
  ninefold stress --solver './mine' --time 8h --out night
  ninefold stress --seed 42 --family seventeen,dead-end --cases 1M")]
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
    /// Stop at the first fault
    #[arg(long)]
    fail_fast: bool,
    /// Run saved findings first: a finding's file, a folder of them, or a run's folder
    #[arg(long, value_name = "PATH", num_args = 1..)]
    regressions: Vec<PathBuf>,
    /// After a quarter of this many timeouts, skip cases like those; after all, skip every case
    #[arg(long, value_name = "N", value_parser = parse_count, default_value_t = DEFAULT_MAX_TIMEOUTS, help_heading = "Solver")]
    max_timeouts: u64,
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
    let mix = args.mix.mix()?;
    let regressions = Regression::load_all(&args.regressions, mix.rules())?;
    run_folder::interruptible(|interrupt| {
        let plan = Plan {
            solver: args.solver.probed_spec(mix.rules(), interrupt)?,
            mix,
            regressions,
            fail_fast: args.fail_fast,
            max_timeouts: args.max_timeouts,
            seed: args.seed.resolve(),
            cases: args.cases.or(args.time.is_none().then_some(DEFAULT_CASES)),
            time: args.time,
            shard: args.shard.unwrap_or_default(),
            // `resume` may be started from anywhere.
            log: args.log.map(std::path::absolute).transpose()?,
        };
        let path = args.out.map_or_else(|| RunFolder::fresh_path(Path::new("reports")), Ok)?;
        let folder = RunFolder::create(&path, plan, State::default())?;
        run_folder::finish(folder, args.threads, interrupt, args.output)
    })
}
