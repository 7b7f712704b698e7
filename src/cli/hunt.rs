//! `ninefold hunt`

use std::time::Duration;

use super::cases::MixArgs;
use super::exit::{Exit, Result, note};
use super::options::{SeedArgs, ThreadArgs, parse_count, parse_time};
use super::progress::Progress;
use super::run_folder::{interruptible, print_result};
use super::signals::Interrupt;
use super::solver::SolverArgs;
use crate::stress::hunt::{Hunt, Status};
use crate::stress::report::counted;
use crate::stress::report::text::FindingText;
use crate::stress::run::{Crew, confirm_and_shrink};

/// Search for the grids that cost a solver most
///
/// Prints `GRID loops=N`, worst first, or `GRID micros=N` for a solver without a steady loop
/// counter. The search starts from grids of the families chosen, and then changes them freely.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold hunt --solver './mine' --time 5m
  ninefold hunt --unique --seed 1 --cases 1M")]
pub(super) struct Args {
    #[command(flatten)]
    seed: SeedArgs,
    /// How many grids to try, such as 100k
    #[arg(long, value_name = "N", value_parser = parse_count)]
    cases: Option<u64>,
    /// How long to search [default: 30s, unless --cases is given]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Try only puzzles with exactly one solution
    #[arg(long)]
    unique: bool,
    /// How many grids to print, at most
    #[arg(long, value_name = "N", default_value_t = 20)]
    top: usize,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    solver: SolverArgs,
    #[command(flatten)]
    mix: MixArgs,
}

pub(super) fn run(args: Args) -> Result {
    interruptible(|interrupt| hunt(&args, interrupt))
}

fn hunt(args: &Args, interrupt: &Interrupt) -> Result {
    let mix = args.mix.mix()?;
    let solver = args.solver.probed_spec(mix.rules(), interrupt)?;
    let hunt = Hunt {
        seed: args.seed.resolve().number(),
        founders: mix.by_family(),
        unique_only: args.unique,
        cases: args.cases,
        time: args.time.or(args.cases.is_none().then_some(Duration::from_secs(30))),
    };
    let progress = Progress::new();
    let crew = Crew {
        threads: args.threads.count(),
        new_subject: &|| solver.start(interrupt.flag()),
        stop: interrupt.flag(),
    };
    let mut catch = hunt.run(args.threads.count(), crew.new_subject, crew.stop, |status| {
        progress.show(progress.fraction(status.tried, hunt.cases, hunt.time), &describe(&status))
    })?;
    drop(progress);
    let lines = catch
        .worst
        .iter()
        .take(args.top)
        .map(|worst| format!("{} {}\n", worst.grid, catch.status.unit.label(worst.cost)));
    print_result(&lines.collect::<String>())?;
    note!("{}", describe(&catch.status));
    for finding in &mut catch.findings {
        if interrupt.exit().is_none() {
            confirm_and_shrink(finding, (crew.new_subject)()?, crew.stop)?;
        }
        note!("\n{}", FindingText { finding, solver: &solver });
    }
    Ok(interrupt.exit().unwrap_or(if catch.findings.is_empty() {
        Exit::Clean
    } else {
        Exit::Fault
    }))
}

fn describe(status: &Status) -> String {
    format!("{} tried, worst {}", counted(status.tried, "grid"), status.unit.label(status.record))
}
