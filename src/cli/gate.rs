//! `ninefold gate`

use std::path::PathBuf;

use super::cases::MixArgs;
use super::exit::{Exit, Result};
use super::options::{SeedArgs, ThreadArgs, parse_count};
use super::progress::Progress;
use super::run_folder::{interruptible, print_result};
use super::signals::Interrupt;
use super::solver::{PatienceArgs, SolverArgs};
use crate::stress::gate::{Baseline, Candidate, GateError, Suite, Tolerance};
use crate::stress::judge::SolverSpec;
use crate::stress::report::counted;
use crate::stress::report::gate::{GateReport, junit_error};
use crate::stress::report::text::FindingText;
use crate::stress::run::{Crew, Regression};
use crate::support::stored::{Stored, create_parent, write_atomically};

const DEFAULT_CASES: u64 = 20_000;

/// Fail when a change has made a solver wrong (exit 1) or slower (exit 3)
///
/// Runs the baseline's saved grids and then its seeded cases. Write the baseline with --update, and
/// commit it. An update keeps the seed, cases and families unless it is given new ones.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold gate --baseline baseline.json --solver './mine' --update
  ninefold gate --baseline baseline.json --solver './mine' --junit gate.xml")]
pub(super) struct Args {
    /// The baseline to compare with, or to write
    #[arg(long, value_name = "FILE")]
    baseline: PathBuf,
    /// How far total, 99th-percentile or maximum loops may rise in a family; not stored
    #[arg(long, value_name = "PERCENT", default_value = "5%")]
    tolerance: Tolerance,
    /// The same for time, which is compared where the solver has no steady loop counter
    #[arg(long, value_name = "PERCENT", default_value = "30%")]
    time_tolerance: Tolerance,
    /// Also write the verdict as JUnit XML
    #[arg(long, value_name = "FILE", conflicts_with = "update")]
    junit: Option<PathBuf>,
    /// Write the baseline from this solver
    #[arg(long)]
    update: bool,
    /// With --update: how many cases [default: 20k]
    #[arg(long, value_name = "N", value_parser = parse_count, requires = "update")]
    cases: Option<u64>,
    /// With --update: accept the faults that the solver has now as known failures
    #[arg(long, requires = "update")]
    accept_failures: bool,
    /// With --update: add saved findings, from a file, a folder of them or a run's folder
    #[arg(long, value_name = "PATH", num_args = 1.., requires = "update")]
    regressions: Vec<PathBuf>,
    #[command(flatten)]
    seed: SeedArgs,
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
    if let Some(junit) = &args.junit {
        create_parent(junit)?;
        if junit.canonicalize().is_ok_and(|junit| args.baseline.canonicalize().ok() == Some(junit))
        {
            return Err("--junit names the baseline, which it would overwrite".into());
        }
    }
    let outcome =
        interruptible(
            |interrupt| {
                if args.update { update(&args, interrupt) } else { check(&args, interrupt) }
            },
        );
    if let (Err(error), Some(path)) = (&outcome, &args.junit) {
        // The first error is the one to report, even if this write fails too.
        let _ = write_atomically(path, junit_error(&error.to_string())?.as_bytes());
    }
    outcome
}

fn check(args: &Args, interrupt: &Interrupt) -> Result {
    if args.seed.seed.is_some() || args.mix.is_given() {
        return Err(
            "the baseline fixes the seed, rules and families; change them with --update".into()
        );
    }
    if !args.baseline.exists() {
        return Err(format!(
            "{}: no such baseline; write one with --update",
            args.baseline.display()
        )
        .into());
    }
    let baseline = load(args)?;
    let solver = args.solver.probed_spec(baseline.suite.mix.rules(), interrupt)?;
    let tolerances = [args.tolerance, args.time_tolerance];
    let comparison = with_crew(args, &solver, interrupt, |crew, show| {
        baseline.compare(args.candidate(&solver), crew, tolerances, show)
    })?;
    let report = GateReport { comparison: &comparison, solver: &solver };
    print_result(&report.to_string())?;
    if let Some(path) = &args.junit {
        write_atomically(path, report.junit()?.as_bytes())?;
    }
    Ok(match (comparison.faults.len(), comparison.regressions()) {
        (0, 0) => Exit::Clean,
        (0, _) => Exit::Regression,
        _ => Exit::Fault,
    })
}

fn update(args: &Args, interrupt: &Interrupt) -> Result {
    let old = args.baseline.exists().then(|| load(args)).transpose()?;
    let suite = suite(args, old.as_ref().map(|old| old.suite.clone()))?;
    let solver = args.solver.probed_spec(suite.mix.rules(), interrupt)?;
    let (baseline, findings) = with_crew(args, &solver, interrupt, |crew, show| {
        Baseline::record(suite, args.candidate(&solver), crew, show)
    })?;
    let is_new = |finding| old.as_ref().is_none_or(|old| !old.accepts(finding));
    let new: Vec<_> = findings.iter().filter(|finding| is_new(finding)).collect();
    if !new.is_empty() && !args.accept_failures {
        let texts = new
            .into_iter()
            .map(|finding| format!("\n{}", FindingText { finding, solver: &solver }));
        let cure = "mend them, or accept them with --accept-failures";
        print_result(&format!(
            "FAIL: the solver has faults, so no baseline was written; {cure}\n{}",
            texts.collect::<String>()
        ))?;
        return Ok(Exit::Fault);
    }
    create_parent(&args.baseline)?;
    baseline.save(&args.baseline)?;
    let Suite { seed, cases, findings: saved, worst, .. } = &baseline.suite;
    print_result(&format!(
        "wrote {}: seed {seed}, {}, {}, {}\nthe gate compares {}\n",
        args.baseline.display(),
        counted(*cases, "case"),
        counted((saved.len() + worst.len()) as u64, "saved grid"),
        counted(findings.len() as u64, "accepted failure"),
        baseline.measure(),
    ))?;
    Ok(Exit::Clean)
}

/// Without this check, a forgotten `--solver` would test Ninefold's own solver, and pass.
fn load(args: &Args) -> Result<Baseline> {
    let baseline = Baseline::load(&args.baseline)?;
    if baseline.external && !args.solver.is_given() {
        let path = args.baseline.display();
        return Err(
            format!("{path}: this baseline is another program's; name it with --solver").into()
        );
    }
    Ok(baseline)
}

impl Args {
    const fn candidate<'a>(&self, solver: &'a SolverSpec) -> Candidate<'a> {
        Candidate { solver, max_timeouts: self.patience.max_timeouts }
    }
}

/// The old suite, changed as the options say.
fn suite(args: &Args, old: Option<Suite>) -> Result<Suite> {
    let mut suite = match old {
        Some(old) => Suite { mix: args.mix.changing(&old.mix)?, ..old },
        None => Suite {
            seed: args.seed.resolve(),
            cases: DEFAULT_CASES,
            mix: args.mix.mix()?,
            findings: Vec::new(),
            worst: Vec::new(),
        },
    };
    suite.seed = args.seed.seed.clone().unwrap_or(suite.seed);
    suite.cases = args.cases.unwrap_or(suite.cases);
    for regression in Regression::load_all(&args.regressions, suite.mix.rules())? {
        if !suite.findings.contains(&regression) {
            suite.findings.push(regression);
        }
    }
    if suite.findings.iter().any(|saved| saved.grid.rules() != suite.mix.rules()) {
        return Err("the baseline holds findings for other rules; name a new file".into());
    }
    Ok(suite)
}

fn with_crew<T>(
    args: &Args,
    solver: &SolverSpec,
    interrupt: &Interrupt,
    work: impl FnOnce(Crew, &dyn Fn(f64)) -> std::result::Result<T, GateError>,
) -> Result<T> {
    let (stop, progress) = (interrupt.flag(), Progress::new());
    let crew = Crew { threads: args.threads.count(), new_subject: &|| solver.start(stop), stop };
    work(crew, &|done| progress.show(done, "of the gate")).map_err(|error| match error {
        // As itself, so that an interruption is seen for one.
        GateError::Solver(error) => error.into(),
        other => other.into(),
    })
}
