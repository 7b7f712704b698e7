//! Moves between unique classic 9x9 puzzles: take a clue away, and put another in.

use crate::generate::Builder;
use crate::grid::{Cell, DigitSet, Grid, Rules};
use crate::solver::fast::{Board, Query};

impl Builder {
    /// Every unique puzzle that is `partial` with one more clue, in order of cell and digit.
    /// `partial` must have several solutions.
    ///
    /// A clue that two solutions share cannot do, so each solution met on the way rules out many.
    pub(crate) fn completions(&mut self, partial: &Grid) -> Vec<Grid> {
        let mut board = Board::new(partial);
        // The candidates that no solution met so far holds, and those that at most one does.
        let (mut unseen, mut unshared) = (board, board);
        let (mut puzzles, mut met) = (Vec::new(), Vec::new());
        for cell in Rules::CLASSIC.cells().filter(|&cell| partial.get(cell).is_none()) {
            let mut possible = partial.candidates(cell);
            for digit in possible.iter() {
                if !unshared.get(cell).contains(digit) {
                    continue;
                }
                board.set(cell, DigitSet::of(digit));
                let kernel = self.solver.kernel();
                kernel.search(&Query::new(&board, 2).preferring(&unshared));
                match kernel.witnesses() {
                    [] => possible.remove(digit),
                    [_] => puzzles.push(partial.with(cell, Some(digit))),
                    _ => {}
                }
                for solution in kernel.witnesses() {
                    if met.contains(solution) {
                        continue;
                    }
                    met.push(*solution);
                    unshared =
                        unshared.zip(&solution.zip(&unseen, |held, new| held - new), |a, b| a - b);
                    unseen = unseen.zip(solution, |a, b| a - b);
                }
            }
            board.set(cell, possible);
        }
        puzzles
    }

    /// The clues that a unique puzzle can lose, one at a time, and stay unique.
    pub(crate) fn spare_clues(&mut self, puzzle: &Grid) -> Vec<Cell> {
        let all = Rules::CLASSIC.all_digits();
        let whole = Board::new(puzzle);
        let spare = puzzle.clues().filter(|&(cell, digit)| {
            let mut board = whole;
            board.set(cell, all - DigitSet::of(digit));
            self.solver.kernel().search(&Query::new(&board, 1)).solutions == 0
        });
        spare.map(|(cell, _)| cell).collect()
    }
}
