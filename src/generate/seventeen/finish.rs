//! The clues that make a grid with several solutions unique.

use super::batch::Candidates;
use crate::grid::{Cell, Digit, DigitSet, Rules};
use crate::solver::fast::{Board, Kernel, Query};

/// What a look for the last clue found, and what it cost.
pub(super) struct Finish {
    pub(super) clues: Vec<(Cell, Digit)>,
    /// The loops to the first two solutions. More loops mean more solutions.
    pub(super) depth: u16,
    pub(super) loops: u64,
}

/// Finds every clue that leaves one solution. A grid that has none, or does not show two within
/// `max_depth` loops, is passed over, with `None`.
pub(super) fn finish(
    kernel: &mut Kernel,
    candidates: &Candidates,
    max_depth: u16,
) -> Option<Finish> {
    let mut board = Board::default();
    Rules::CLASSIC.cells().zip(candidates).for_each(|(cell, &digits)| board.set(cell, digits));
    let first = kernel.search(&Query { max_loops: max_depth.into(), ..Query::new(&board, 2) });
    if first.gave_up || first.solutions < 2 {
        return None;
    }
    let mut finish = Finish { clues: Vec::new(), depth: first.loops as u16, loops: 0 };
    let mut known = Known { solutions: Vec::new(), unseen: board, unshared: board };
    known.add(kernel.witnesses());
    for cell in Rules::CLASSIC.cells() {
        let mut possible = board.get(cell);
        // A candidate that two known solutions share is no such clue, so most need no search.
        for digit in (possible & known.unshared.get(cell)).iter() {
            board.set(cell, DigitSet::of(digit));
            finish.loops += kernel.search(&Query::new(&board, 2).preferring(&known.unshared)).loops;
            match kernel.witnesses() {
                [] => possible.remove(digit),
                [_] => finish.clues.push((cell, digit)),
                _ => {}
            }
            known.add(kernel.witnesses());
            board.set(cell, possible);
        }
    }
    Some(finish)
}

/// The solutions of one grid that have been met.
struct Known {
    solutions: Vec<Board>,
    /// The candidates that none of them holds.
    unseen: Board,
    /// Those that at most one holds.
    unshared: Board,
}

impl Known {
    fn add(&mut self, solutions: &[Board]) {
        for solution in solutions {
            if !self.solutions.contains(solution) {
                self.solutions.push(*solution);
                let shared = solution.zip(&self.unseen, |held, unseen| held - unseen);
                self.unshared = self.unshared.zip(&shared, |a, b| a - b);
                self.unseen = self.unseen.zip(solution, |a, b| a - b);
            }
        }
    }
}
