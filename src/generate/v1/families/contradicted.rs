//! `contradicted`: a unique puzzle with one wrong clue that clashes with no other given.

use crate::generate::Builder;
use crate::grid::Grid;

impl Builder {
    pub(crate) fn contradicted(&mut self) -> Grid {
        loop {
            let (puzzle, solution) = self.minimal_puzzle();
            for cell in self.shuffled(self.rules.cells().filter(|&cell| puzzle.get(cell).is_none()))
            {
                let wrong = puzzle
                    .candidates(cell)
                    .iter()
                    .filter(|&digit| Some(digit) != solution.get(cell));
                if let Some(digit) = self.rng.pick(wrong) {
                    return puzzle.with(cell, Some(digit));
                }
            }
        }
    }
}
