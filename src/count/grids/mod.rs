//! The completions of a puzzle: counted, listed or estimated.

mod bands;
mod estimate;
mod exact;
mod reduce;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use estimate::Effort;
pub(crate) use estimate::Estimate;

use super::OnProgress;
use crate::grid::{Grid, Rules};
use crate::solver::Verdict;
use crate::solver::fast::variants::{BlockNode, CellNode, Node, Search, VariantSolver};

/// A count that would take too many search nodes.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("an exact count is out of reach: expect {}, and a search of {nodes:.0e} nodes", self.size())]
pub(crate) struct OutOfReach {
    completions: f64,
    nodes: f64,
}

impl OutOfReach {
    fn size(&self) -> String {
        if self.completions == 0.0 {
            return "completions too rare to sample".to_owned();
        }
        format!("about {:.1e} completions", self.completions)
    }
}

/// The number of completions, or `limit` if that is smaller.
pub(crate) fn count(
    puzzle: &Grid,
    limit: Option<u64>,
    progress: OnProgress,
) -> Result<u128, OutOfReach> {
    let limit = limit.map_or(u128::MAX, u128::from);
    match puzzle.rules() {
        Rules::CLASSIC if puzzle.clue_count() == 0 => Ok(bands::classic_total().min(limit)),
        Rules::MAGIC_X => exact::count::<BlockNode>(puzzle, limit, progress),
        _ => exact::count::<CellNode>(puzzle, limit, progress),
    }
}

/// Shows `visit` every completion, always in the same order, until it breaks.
pub(crate) fn list(puzzle: &Grid, mut visit: impl FnMut(&Grid) -> ControlFlow<()>) {
    fn walk<N: Node>(puzzle: &Grid, mut visit: impl FnMut(&Grid) -> ControlFlow<()>) {
        if let Some(root) = N::root(puzzle) {
            Search::default().enumerate(&root, u64::MAX, |solution| visit(&solution.grid()));
        }
    }
    match classify(puzzle) {
        Verdict::None => {}
        Verdict::Unique(Some(only)) => _ = visit(&only),
        _ if puzzle.rules() == Rules::MAGIC_X => walk::<BlockNode>(puzzle, visit),
        _ => walk::<CellNode>(puzzle, visit),
    }
}

/// An unbiased estimate from `samples` independent runs, of which there must be two or more.
pub(crate) fn estimate(puzzle: &Grid, seed: u64, samples: u64, progress: OnProgress) -> Estimate {
    let (parts, effort) = (reduce::parts(puzzle), Effort { samples, population: 2000.0 });
    match puzzle.rules() {
        Rules::MAGIC_X => estimate::estimate::<BlockNode>(&parts, seed, effort, progress),
        _ => estimate::estimate::<CellNode>(&parts, seed, effort, progress),
    }
}

/// What the solver makes of a puzzle within a few seconds. Its restarts settle sparse grids on
/// which a single walk of the tree would stall.
fn classify(puzzle: &Grid) -> Verdict {
    VariantSolver::default().solve(puzzle, 1_000_000).verdict
}
