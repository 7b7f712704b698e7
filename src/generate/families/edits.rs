//! Small changes to a grid, which several recipes share.

use crate::generate::Builder;
use crate::grid::{Cell, Grid};

impl Builder {
    pub(crate) fn any_cell(&mut self) -> Cell {
        Cell::from_index(self.rng.below(self.rules.cell_count()))
    }

    /// One time in four the first or the last cell, which a loop that is off by one leaves out.
    pub(crate) fn cell_often_at_an_end(&mut self) -> Cell {
        match self.rng.below(8) {
            0 => Cell::from_index(0),
            1 => Cell::from_index(self.rules.cell_count() - 1),
            _ => self.any_cell(),
        }
    }

    pub(crate) fn any_clue(&mut self, grid: &Grid) -> Option<Cell> {
        self.rng.pick(grid.clues()).map(|(cell, _)| cell)
    }

    /// Adds a clue that clashes with no other, and that `solution` does not have.
    pub(crate) fn with_wrong_clue(&mut self, puzzle: &Grid, solution: &Grid) -> Option<Grid> {
        let blanks = self.shuffled(self.rules.cells().filter(|&cell| puzzle.get(cell).is_none()));
        blanks.into_iter().find_map(|cell| {
            let wrong = puzzle.candidates(cell).iter().filter(|&d| Some(d) != solution.get(cell));
            Some(puzzle.with(cell, Some(self.rng.pick(wrong)?)))
        })
    }
}
