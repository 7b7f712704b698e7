//! `ninefold solve`

use super::exit::Result;
use super::input::InputArgs;
use super::options::{ThreadArgs, parse_count};
use crate::grid::Grid;
use crate::solver::Solver;
use crate::solver::fast::FastSolver;
use crate::solver::reference::Dlx;

/// Say whether each puzzle has no solution, one or several
///
/// Prints one answer line per puzzle, in order: `none`, `unique GRID`, `multiple GRID GRID` or
/// `gaveup`, then `loops=N`.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  ninefold solve puzzles.csv
  ninefold generate --family seventeen --cases 5 | ninefold solve --engine dlx")]
pub(super) struct Args {
    /// Which solver answers
    #[arg(long, value_enum, default_value_t = Engine::Fast)]
    engine: Engine,
    /// Answer `gaveup` rather than spend more loops on one puzzle [default: no limit]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    max_loops: Option<u64>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    /// The bitwise solver
    Fast,
    /// The dancing links reference
    Dlx,
}

pub(super) fn run(args: Args) -> Result {
    let max_loops = args.max_loops.unwrap_or(u64::MAX);
    args.input.map_to_stdout(args.threads, || {
        let mut solver: Box<dyn Solver> = match args.engine {
            Engine::Fast => Box::new(FastSolver::new().with_max_loops(max_loops)),
            Engine::Dlx => Box::new(Dlx::new().with_max_loops(max_loops)),
        };
        move |puzzle: &Grid, out: &mut Vec<u8>| {
            solver.solve(puzzle).write_line(out);
            out.push(b'\n');
            Ok(())
        }
    })
}
