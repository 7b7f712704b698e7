//! `ninefold stress`

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::cases::MixArgs;
use super::exit::{Result, note};
use super::options::{SeedArgs, ThreadArgs, parse_count, parse_time};
use super::run_folder::{self, OutputArgs};
use super::solver::{PatienceArgs, SolverArgs};
use crate::stress::run::{DEFAULT_CASES, Plan, Regression, RunFolder, Shard, State};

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
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    patience: PatienceArgs,
    #[command(flatten)]
    mix: MixArgs,
}

pub(super) fn run(args: Args) -> Result {
    if args.log.as_deref() == Some(Path::new("-")) {
        return Err("--log takes a file; for stdout, name /dev/stdout".into());
    }
    let mix = args.mix.mix()?;
    let regressions = Regression::load_all(&args.regressions, mix.rules())?;
    run_folder::interruptible(|interrupt| {
        let solver = args.solver.probed_spec(mix.rules(), interrupt)?;
        // Each unreadable answer costs a restart, so a run of nothing else would take a day.
        let hopeless = solver.is_unreadable();
        if hopeless {
            note!(
                "no answer to an easy grid could be read, so the run ends at its first fault. \
                 Print banners and debug text to stderr, or skip them with --solver-config"
            );
        }
        let plan = Plan {
            solver,
            mix,
            regressions,
            fail_fast: args.fail_fast || hopeless,
            max_timeouts: args.patience.max_timeouts,
            seed: args.seed.resolve(),
            cases: args.cases.or(args.time.is_none().then_some(DEFAULT_CASES)),
            time: args.time,
            shard: args.shard.unwrap_or_default(),
            log: args.log,
        };
        let path = args.out.map_or_else(|| RunFolder::fresh_path(Path::new("reports")), Ok)?;
        let folder = RunFolder::create(&path, plan, State::default())?;
        run_folder::finish(folder, args.threads, interrupt, args.output)
    })
}
