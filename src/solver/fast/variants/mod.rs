//! The solver for every rule set but classic 9x9, and the search trees that counting walks.

mod blocks;
mod cell_set;
mod cells;
mod layout;
mod search;
mod squares;
mod supply;
#[cfg(test)]
mod tests;

pub(crate) use blocks::BlockNode;
pub(crate) use cells::CellNode;
pub(crate) use search::{Node, Search};
pub(crate) use squares::magic_squares;

use crate::grid::{Grid, Variant};
use crate::solver::Answer;

/// Working memory, allocated on first use and kept from one puzzle to the next.
#[derive(Debug, Default)]
pub(crate) struct VariantSolver {
    by_cell: Search<CellNode>,
    by_block: Search<BlockNode>,
}

impl VariantSolver {
    /// Classifies with witnesses, or gives up rather than pass `max_loops`.
    pub(crate) fn solve(&mut self, puzzle: &Grid, max_loops: u64) -> Answer {
        match puzzle.rules().variant() {
            Variant::Classic | Variant::X => self.by_cell.classify(puzzle, max_loops),
            Variant::MagicX => self.by_block.classify(puzzle, max_loops),
        }
    }
}
