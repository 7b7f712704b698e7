//! `sparse`: a few random givens that do not clash.

use crate::generate::Builder;
use crate::grid::{Cell, Extras, Grid};

impl Builder {
    pub(crate) fn sparse(&mut self) -> Grid {
        let (fewest, most) = self.sparse_range();
        let count = self.rng.between(fewest, most);
        self.scatter(Grid::empty(self.rules), count)
    }

    /// 8 to 20 givens of 81, and the same shares of other sizes. Magic sums bind much sooner, and
    /// from 8 to 17 such givens can take the reference minutes.
    pub(crate) fn sparse_range(&self) -> (usize, usize) {
        let cells = self.rules.cell_count();
        if self.rules.extras() == Extras::DiagonalsAndMagicBoxes {
            (18, 36)
        } else {
            (cells * 8 / 81, (cells * 20).div_ceil(81))
        }
    }

    /// Adds givens that clash with nothing until there are `count`, or no cell can take one.
    pub(crate) fn scatter(&mut self, mut grid: Grid, count: usize) -> Grid {
        let mut blanks: Vec<Cell> =
            self.rules.cells().filter(|&cell| grid.get(cell).is_none()).collect();
        let mut clues = grid.clue_count();
        while clues < count && !blanks.is_empty() {
            let cell = blanks.swap_remove(self.rng.below(blanks.len()));
            let digit = self.rng.pick(grid.candidates(cell).iter());
            grid.set(cell, digit);
            clues += usize::from(digit.is_some());
        }
        grid
    }
}
