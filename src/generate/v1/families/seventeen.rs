//! `seventeen`: isomorphs of puzzles with the fewest clues that a unique puzzle can have.

use crate::generate::{Builder, corpus};
use crate::grid::Grid;

impl Builder {
    pub(crate) fn seventeen(&mut self) -> Grid {
        let puzzle = corpus::SEVENTEEN.pick(&mut self.rng);
        self.isomorph(&puzzle)
    }
}
