//! `twin`: sparse grids with exactly two solutions, so that a solver may miss neither.

use crate::generate::Builder;
use crate::grid::Grid;

impl Builder {
    /// A minimal puzzle without a clue that ruled out just one other solution.
    pub(crate) fn twin(&mut self) -> Grid {
        loop {
            let (puzzle, _) = self.minimal_puzzle();
            let cells = self.shuffled(puzzle.clues().map(|(cell, _)| cell));
            let mut grids = cells.into_iter().map(|cell| puzzle.with(cell, None));
            if let Some(grid) = grids.find(|grid| self.count_up_to(grid, 3) == 2) {
                return grid;
            }
        }
    }
}
