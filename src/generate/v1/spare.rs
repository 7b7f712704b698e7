//! Whether a clue of a classic 9x9 puzzle is spare. Digging spends nearly all its time on this.

use crate::grid::{Cell, Digit, DigitSet, Grid, Rules};
use crate::solver::fast::{Board, Kernel, Query};

/// One bit for each of the 27 houses.
type HouseSet = u32;

/// A unique puzzle that is losing clues.
pub(super) struct DugPuzzle {
    board: Board,
    solved: Board,
    /// For each digit, the houses in which it is given.
    given_in: [HouseSet; 9],
    /// For each digit and house, the houses of the cell where the solution has it.
    links: [[HouseSet; 32]; 9],
}

impl DugPuzzle {
    pub(crate) fn new(puzzle: &Grid, solution: &Grid) -> Self {
        let (mut given_in, mut links) = ([0; 9], [[0; 32]; 9]);
        for (cell, digit) in solution.clues() {
            for house in cell.classic_houses() {
                links[digit.index()][house] = houses_of(cell);
            }
            given_in[digit.index()] |= puzzle.get(cell).map_or(0, |_| houses_of(cell));
        }
        Self { board: Board::new(puzzle), solved: Board::new(solution), given_in, links }
    }

    /// Removes a clue unless some solution would then have another digit in its cell.
    pub(crate) fn remove_if_spare(
        &mut self,
        cell: Cell,
        digit: Digit,
        kernel: &mut Kernel,
    ) -> bool {
        let houses = houses_of(cell);
        let is_rival = |index: usize| u16::from(self.given_in[index] & houses == 0) << index;
        let rivals = DigitSet((0..9).map(is_rival).sum());
        if rivals.iter().any(|rival| self.can_swap(cell, digit, rival)) {
            return false;
        }
        if !rivals.is_empty() {
            // Another solution tends to lie close to the known one, so its digits are tried first.
            self.board.set(cell, rivals);
            if kernel.search(&Query::new(&self.board, 1).preferring(&self.solved)).solutions > 0 {
                self.board.set(cell, DigitSet::of(digit));
                return false;
            }
        }
        self.board.set(cell, Rules::CLASSIC.all_digits());
        self.given_in[digit.index()] ^= houses;
        true
    }

    /// Whether `start` is the only clue on the chain of cells that hold these two digits and see
    /// each other. The digits can then trade places, which is a second solution with no search.
    fn can_swap(&self, start: Cell, own: Digit, rival: Digit) -> bool {
        let step = |house: usize| self.links[own.index()][house] | self.links[rival.index()][house];
        let mut visited = houses_of(start);
        let with_clue = self.given_in[own.index()] ^ visited | self.given_in[rival.index()];
        let mut reached =
            start.classic_houses().into_iter().fold(0, |all, house| all | step(house));
        while reached & with_clue == 0 {
            let waiting = reached & !visited;
            if waiting == 0 {
                return true;
            }
            visited |= 1 << waiting.trailing_zeros();
            reached |= step(waiting.trailing_zeros() as usize);
        }
        false
    }
}

fn houses_of(cell: Cell) -> HouseSet {
    cell.classic_houses().into_iter().fold(0, |houses, house| houses | 1 << house)
}
