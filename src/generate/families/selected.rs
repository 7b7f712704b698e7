//! `extreme`, `far-twin`, `technique` and `strain`: isomorphs of grids that take long to find.

use crate::generate::{Builder, corpus};
use crate::grid::Grid;

impl Builder {
    /// A unique puzzle that takes a deep search.
    pub(crate) fn extreme(&mut self) -> Grid {
        let puzzle = corpus::EXTREME.pick_early(&mut self.rng);
        self.isomorph(&puzzle)
    }

    /// A hard grid with exactly two solutions, which differ in many cells.
    pub(crate) fn far_twin(&mut self) -> Grid {
        let grid = corpus::TWINS.pick_early(&mut self.rng);
        self.isomorph(&grid)
    }

    /// A solvable grid that takes many rounds of inference, or fills a queue or a stack.
    pub(crate) fn strain(&mut self) -> Grid {
        let grid = corpus::STRAIN.pick(&mut self.rng);
        self.isomorph(&grid)
    }

    /// A unique puzzle on which a logical solver meets a rare technique.
    pub(crate) fn technique(&mut self) -> Grid {
        let puzzle = corpus::TECHNIQUES.pick(&mut self.rng);
        self.isomorph(&puzzle)
    }
}
