//! The completions of a puzzle: counted, listed or estimated.

mod bands;
mod estimate;
mod exact;
mod reduce;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

pub(crate) use estimate::Estimate;

use super::OnProgress;
use crate::grid::{Grid, Rules};
use crate::solve::variants::{BlockNode, CellNode, Node, Search, VariantSolver};

/// A count that would take too many search nodes.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error(
    "an exact count is out of reach: expect about {completions:.1e} completions, and a search \
     of {nodes:.0e} nodes"
)]
pub(crate) struct OutOfReach {
    completions: f64,
    nodes: f64,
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
pub(crate) fn list(puzzle: &Grid, visit: impl FnMut(&Grid) -> ControlFlow<()>) {
    fn walk<N: Node>(puzzle: &Grid, mut visit: impl FnMut(&Grid) -> ControlFlow<()>) {
        if let Some(root) = N::root(puzzle).filter(|_| !is_refuted(puzzle)) {
            Search::default().enumerate(&root, u64::MAX, |solution| visit(&solution.grid()));
        }
    }
    match puzzle.rules() {
        Rules::MAGIC_X => walk::<BlockNode>(puzzle, visit),
        _ => walk::<CellNode>(puzzle, visit),
    }
}

/// An unbiased estimate from `samples` independent runs, of which there must be two or more.
pub(crate) fn estimate(puzzle: &Grid, seed: u64, samples: u64, progress: OnProgress) -> Estimate {
    let parts = reduce::parts(puzzle);
    match puzzle.rules() {
        Rules::MAGIC_X => estimate::estimate::<BlockNode>(&parts, seed, samples, progress),
        _ => estimate::estimate::<CellNode>(&parts, seed, samples, progress),
    }
}

/// Whether the solver soon proves that there is no completion. Its restarts refute sparse grids
/// on which a single walk of the tree would stall.
fn is_refuted(puzzle: &Grid) -> bool {
    let verdict = VariantSolver::default().solve(puzzle, 100_000).verdict;
    verdict == crate::verdict::Verdict::None
}
