//! `hard`: the worst cases that hunts found for several kinds of solver.

use crate::generate::{Builder, corpus};
use crate::grid::Grid;

/// One case in this many is a corpus grid as it stands: solvers that go in a fixed order may stall
/// only on that.
const ORIGINALS: usize = 4;

impl Builder {
    pub(crate) fn hard(&mut self) -> Grid {
        let grid = corpus::HARD.pick(&mut self.rng);
        if self.rng.below(ORIGINALS) == 0 { grid } else { self.isomorph(&grid) }
    }
}
