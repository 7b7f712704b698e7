//! Whether a clue of a classic 9x9 puzzle is spare. Digging spends nearly all its time on this.

use crate::grid::{Cell, Digit, DigitSet, Grid, Rules};
use crate::solver::fast::{Board, Kernel, Query};

/// One bit for each of the 27 houses.
type HouseSet = u32;

/// A unique puzzle that is losing clues.
pub(super) struct DugPuzzle {
    board: Board,
    /// For each digit, the houses in which it is given.
    given_in: [HouseSet; 9],
    /// For each house, the digits given in it.
    givens: [DigitSet; 27],
    /// For each digit and house, the houses of the cell where the solution has it.
    links: [[HouseSet; 32]; 9],
}

impl DugPuzzle {
    pub(crate) fn new(puzzle: &Grid, solution: &Grid) -> Self {
        let mut dug = Self {
            board: Board::new(puzzle),
            given_in: [0; 9],
            givens: [DigitSet::EMPTY; 27],
            links: [[0; 32]; 9],
        };
        for (cell, digit) in solution.clues() {
            for house in houses(cell) {
                dug.links[digit.index()][house] = houses_of(cell);
            }
            if puzzle.get(cell).is_some() {
                dug.toggle(cell, digit);
            }
        }
        dug
    }

    #[inline(always)]
    fn toggle(&mut self, cell: Cell, digit: Digit) {
        self.given_in[digit.index()] ^= houses_of(cell);
        for house in houses(cell) {
            self.givens[house].0 ^= DigitSet::of(digit).0;
        }
    }

    /// Removes a clue unless some solution would then have another digit in its cell.
    pub(crate) fn remove_if_spare(
        &mut self,
        cell: Cell,
        digit: Digit,
        kernel: &mut Kernel,
    ) -> bool {
        let [row, column, block] = houses(cell).map(|house| self.givens[house]);
        let rivals = Rules::CLASSIC.all_digits() - (row | column | block);
        if rivals.iter().any(|rival| self.can_swap(cell, digit, rival)) {
            return false;
        }
        if !rivals.is_empty() {
            self.board.set(cell, rivals);
            if kernel.search(&Query::new(&self.board, 1)).solutions > 0 {
                self.board.set(cell, DigitSet::of(digit));
                return false;
            }
        }
        self.board.set(cell, Rules::CLASSIC.all_digits());
        self.toggle(cell, digit);
        true
    }

    /// Whether `start` is the only clue on the chain of cells that hold these two digits and see
    /// each other. The digits can then trade places, which is a second solution with no search.
    fn can_swap(&self, start: Cell, own: Digit, rival: Digit) -> bool {
        let step = |house: usize| self.links[own.index()][house] | self.links[rival.index()][house];
        let mut visited = houses_of(start);
        let with_clue = self.given_in[own.index()] ^ visited | self.given_in[rival.index()];
        let mut reached = houses(start).into_iter().fold(0, |all, house| all | step(house));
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

/// A cell's houses, as numbers and as a set.
static HOUSES: [([u8; 3], HouseSet); 81] = {
    let mut table = [([0; 3], 0); 81];
    let mut index = 0;
    while index < 81 {
        let [row, column, block] = Cell::from_index(index).classic_houses();
        table[index] =
            ([row as u8, column as u8, block as u8], 1 << row | 1 << column | 1 << block);
        index += 1;
    }
    table
};

#[inline(always)]
fn houses(cell: Cell) -> [usize; 3] {
    HOUSES[cell.index()].0.map(usize::from)
}

#[inline(always)]
fn houses_of(cell: Cell) -> HouseSet {
    HOUSES[cell.index()].1
}
