//! The careful choice of a branch, for searches that run long.
//!
//! A sparse grid can hide a small contradiction that guesses elsewhere never touch, so a plain
//! search refutes it again under every such guess. Here each failed guess adds weight to its cell
//! and to its digit in its three houses, and the search turns to the fewest options per weight.
//! Weights fade, so that the latest failures count most.

use super::board::Board;
use crate::grid::{Cell, Digit, DigitSet, Rules};

/// Constraints are numbered: 81 cells, then nine digits for each of 27 houses.
const CONSTRAINTS: usize = 81 + 27 * 9;

/// One digit in one cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Guess {
    pub(super) cell: Cell,
    pub(super) digit: Digit,
}

impl Guess {
    fn constraints(self) -> [usize; 4] {
        let [row, column, block] =
            self.cell.classic_houses().map(|house| 81 + 9 * house + self.digit.index());
        [self.cell.index(), row, column, block]
    }
}

#[derive(Debug)]
pub(super) struct Weights([u32; CONSTRAINTS]);

impl Default for Weights {
    fn default() -> Self {
        Self([Self::LIGHTEST; CONSTRAINTS])
    }
}

impl Weights {
    const LIGHTEST: u32 = 16;
    /// Each failure takes a sixteenth off every weight, so they stay far under the 17 bits of a score.
    const PENALTY: u32 = 256;

    #[inline(always)]
    pub(super) fn blame(&mut self, guess: Guess) {
        for weight in &mut self.0 {
            *weight -= (*weight - Self::LIGHTEST) / 16;
        }
        for constraint in guess.constraints() {
            self.0[constraint] += Self::PENALTY;
        }
    }

    pub(super) fn blame_cell(&mut self, cell: Cell) {
        self.0[cell.index()] += Self::PENALTY / 2;
    }

    /// The heaviest option of the most pressing constraint; `None` when the board is solved.
    #[inline(always)]
    pub(super) fn choose(&self, board: &Board) -> Option<Guess> {
        let options = option_counts(board);
        let mut best = 0;
        for (constraint, (&weight, options)) in (0..).zip(self.0.iter().zip(options)) {
            // Falls with the number of options, without a division.
            let urgency = match options {
                0 | 1 => 0,
                2 => 64,
                3 => 43,
                4 => 32,
                _ => 16,
            };
            best = best.max((weight * urgency) << 9 | constraint);
        }
        if best >> 9 == 0 {
            return None;
        }
        let weight = |guess: &Guess| guess.constraints().map(|c| self.0[c]).iter().sum::<u32>();
        match (best as usize % 512).checked_sub(81) {
            None => {
                let cell = Cell::from_index(best as usize % 512);
                board.get(cell).iter().map(|digit| Guess { cell, digit }).max_by_key(weight)
            }
            Some(index) => {
                let digit = Digit::from_index(index % 9);
                let cells = Rules::CLASSIC.houses().cells[index / 9].iter();
                let places = cells.filter(|&&cell| board.get(cell).contains(digit));
                places.map(|&cell| Guess { cell, digit }).max_by_key(weight)
            }
        }
    }
}

#[inline(always)]
fn option_counts(board: &Board) -> [u8; CONSTRAINTS] {
    let mut counts = [0; CONSTRAINTS];
    // One byte for each digit, so that a single addition counts all nine.
    let mut per_house = [0_u128; 27];
    for cell in Rules::CLASSIC.cells() {
        let candidates = board.get(cell);
        counts[cell.index()] = candidates.len() as u8;
        for house in cell.classic_houses() {
            per_house[house] += byte_per_digit(candidates);
        }
    }
    for (counts, house) in counts[81..].chunks_exact_mut(9).zip(per_house) {
        counts.copy_from_slice(&house.to_le_bytes()[..9]);
    }
    counts
}

#[inline(always)]
fn byte_per_digit(digits: DigitSet) -> u128 {
    const ONES: u64 = u64::MAX / 0xff;
    let own_bits = (u64::from(digits.0 & 0xff) * ONES) & 0x8040_2010_0804_0201;
    u128::from((own_bits + 0x7f * ONES) >> 7 & ONES) | u128::from(digits.0 >> 8) << 64
}
