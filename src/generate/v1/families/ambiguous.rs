//! `ambiguous`: grids that only just have several solutions.

use crate::generate::Builder;
use crate::generate::v1::budgeted;
use crate::grid::{Digit, Grid};
use crate::solver::Class;

impl Builder {
    pub(crate) fn ambiguous(&mut self) -> Grid {
        // Swapping two digits breaks sums.
        if self.rules.houses().sums.is_empty() && self.rng.coin() {
            self.nearly_full()
        } else {
            self.below_minimal()
        }
    }

    fn below_minimal(&mut self) -> Grid {
        let (mut grid, _) = self.minimal_puzzle();
        let at_least = self.rng.between(1, 2);
        for (cell, removed) in
            self.shuffled(grid.clues().map(|(cell, _)| cell)).into_iter().zip(1..)
        {
            grid.set(cell, None);
            // A budgeted dig may have left spare clues.
            if removed >= at_least
                && (!budgeted::is_needed(self.rules) || self.class_of(&grid) == Class::Multiple)
            {
                break;
            }
        }
        grid
    }

    /// Blanks a chain of cells that hold one of two digits and see each other. The chain can be
    /// filled in exactly two ways.
    pub(crate) fn nearly_full(&mut self) -> Grid {
        let mut grid = self.full_grid();
        let (size, first) = (self.rules.size(), self.rng.below(self.rules.size()));
        let pair = [first, (first + self.rng.between(1, size - 1)) % size]
            .map(|i| Some(Digit::from_index(i)));
        let holders = self.rules.cells().filter(|&cell| grid.get(cell) == pair[0]);
        let mut reached = Vec::from_iter(self.rng.pick(holders));
        while let Some(cell) = reached.pop() {
            grid.set(cell, None);
            let peers = &self.rules.houses().peers[cell.index()];
            reached.extend(peers.iter().filter(|&&peer| pair.contains(&grid.get(peer))));
        }
        grid
    }
}
