//! `nearly-full`: grids of every class with only a few blanks, and no clash.

use crate::generate::Builder;
use crate::grid::{Digit, Grid};

impl Builder {
    pub(crate) fn few_blanks(&mut self) -> Grid {
        let mut grid = if self.rng.below(3) == 0 { self.nearly_full() } else { self.full_grid() };
        if grid.is_full() {
            // One digit is changed, and the givens that then clash with it are taken away.
            let (cell, digit) =
                (self.cell_often_at_an_end(), Digit::from_index(self.rng.below(self.rules.size())));
            grid.set(cell, Some(digit));
            grid.clashes()
                .into_iter()
                .filter(|&other| other != cell)
                .for_each(|other| grid.set(other, None));
        }
        let most = self.rng.below(2 * self.rules.size());
        (0..self.rng.between(0, most)).for_each(|_| grid.set(self.any_cell(), None));
        grid
    }
}
