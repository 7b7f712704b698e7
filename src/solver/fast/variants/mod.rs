//! The solver for every rule set but classic 9x9, and the search trees that counting walks.

pub(crate) mod blocks;
mod cell_set;
pub(crate) mod cells;
pub(crate) mod enumerate;
mod layout;
pub(crate) mod search;
pub(crate) mod small;
mod squares;
mod supply;
#[cfg(test)]
mod tests;

pub(crate) use squares::magic_squares;

use crate::grid::{Extras, Grid};
use crate::solver::Answer;
use blocks::BlockNode;
use cells::CellNode;
use search::Search;
use small::SmallNode;

/// Working memory, allocated on first use and kept from one puzzle to the next.
#[derive(Debug, Default)]
pub(crate) struct VariantSolver {
    by_cell: Search<CellNode>,
    by_block: Search<BlockNode>,
    by_digit: Search<SmallNode>,
}

impl VariantSolver {
    /// Classifies with witnesses, or gives up rather than pass `max_loops`.
    pub(crate) fn solve(&mut self, puzzle: &Grid, max_loops: u64) -> Answer {
        match puzzle.rules().extras() {
            Extras::DiagonalsAndMagicBoxes => self.by_block.classify(puzzle, max_loops),
            _ if SmallNode::suits(puzzle.rules()) => self.by_digit.classify(puzzle, max_loops),
            _ => self.by_cell.classify(puzzle, max_loops),
        }
    }
}
