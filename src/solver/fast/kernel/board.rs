//! The candidates of all 81 cells, in the kernel's layout.

use super::lanes::{Lanes, Stored};
use crate::grid::{Cell, Digit, DigitSet, Grid, Rules};

pub(super) const ALL_DIGITS: u16 = 0x1ff;

/// A board in registers.
pub(super) type Cells<V> = [[V; 3]; 3];

/// Where a cell lives: its position in its box, and the first lane of that box.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slot {
    pub(super) vector: u8,
    pub(super) lane: u8,
}

impl Slot {
    #[inline(always)]
    pub(super) const fn of(cell: Cell) -> Self {
        const SLOTS: [Slot; 81] = {
            let mut slots = [Slot { vector: 0, lane: 0 }; 81];
            let mut index = 0;
            while index < 81 {
                let (row, column) = (index / 9, index % 9);
                slots[index as usize] =
                    Slot { vector: row % 3 * 3 + column % 3, lane: row / 3 * 4 + column / 3 };
                index += 1;
            }
            slots
        };
        SLOTS[cell.index()]
    }

    /// All ones in the slot's lane and in its mirrors.
    #[inline(always)]
    pub(super) fn lanes(self) -> &'static Stored {
        static MASKS: [Stored; 16] = {
            let mut masks = [Stored([0; 16]); 16];
            let mut lane = 0;
            while lane < 16 {
                masks[lane / 4 % 3 * 4 + lane % 4 % 3].0[lane] = u16::MAX;
                lane += 1;
            }
            masks
        };
        &MASKS[usize::from(self.lane % 16)]
    }
}

/// The digits still possible in each cell of a classic 9x9 grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board(pub(super) [Stored; 9]);

impl Board {
    /// Each given alone in its cell, and every digit in each blank.
    pub(crate) fn new(puzzle: &Grid) -> Self {
        const MASKS: [u16; 16] = [ALL_DIGITS, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        debug_assert_eq!(puzzle.rules(), Rules::CLASSIC);
        let values = &puzzle.values()[..81];
        let mut board = Self::default();
        for (position, vector) in board.0.iter_mut().enumerate() {
            for band in 0..3 {
                let first = 27 * band + position / 3 * 9 + position % 3;
                let [a, b, c] = three!(stack => MASKS[usize::from(values[first + 3 * stack] % 16)]);
                vector.0[4 * band..][..4].copy_from_slice(&[a, b, c, a]);
            }
            vector.0.copy_within(..4, 12);
        }
        board
    }

    /// The candidates of a 9x9 pencilmark puzzle.
    pub(crate) fn of_pencilmarks(puzzle: &Grid) -> Self {
        let mut board = Self::default();
        for cell in Rules::CLASSIC.cells() {
            let own = puzzle.get(cell).map_or(DigitSet(ALL_DIGITS), DigitSet::of);
            board.set(cell, own & puzzle.pencilmarks(cell));
        }
        board
    }

    /// The grid of a solved board.
    #[inline]
    pub(crate) fn to_grid(self, rules: Rules) -> Grid {
        let grid = Grid::from_fn(Rules::CLASSIC, |cell| {
            Some(Digit::from_index(self.get(cell).0.trailing_zeros() as usize))
        });
        grid.under(rules)
    }

    #[inline(always)]
    pub(crate) fn get(&self, cell: Cell) -> DigitSet {
        DigitSet(self.at(Slot::of(cell)))
    }

    #[inline]
    pub(crate) fn set(&mut self, cell: Cell, digits: DigitSet) {
        let slot = Slot::of(cell);
        let lanes = self.0[usize::from(slot.vector)].0.iter_mut();
        lanes.zip(slot.lanes().0).for_each(|(lane, mask)| *lane = *lane & !mask | digits.0 & mask);
    }

    /// Applies `operation` to the candidates that the two boards have in each cell.
    #[inline]
    pub(crate) fn zip(
        mut self,
        other: &Self,
        operation: impl Fn(DigitSet, DigitSet) -> DigitSet,
    ) -> Self {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            for (a, b) in ours.0.iter_mut().zip(theirs.0) {
                *a = operation(DigitSet(*a), DigitSet(b)).0;
            }
        }
        self
    }

    #[inline(always)]
    pub(super) fn at(&self, slot: Slot) -> u16 {
        self.0[usize::from(slot.vector)].0[usize::from(slot.lane % 16)]
    }

    #[inline(always)]
    pub(super) fn load<V: Lanes>(&self) -> Cells<V> {
        three!(i => three!(j => V::load(&self.0[3 * i + j])))
    }

    #[inline(always)]
    pub(super) fn store<V: Lanes>(&mut self, cells: &Cells<V>) {
        three!(i => three!(j => self.0[3 * i + j] = cells[i][j].store()));
    }

    /// Removes `digits` from one cell.
    #[inline(always)]
    pub(super) fn remove<V: Lanes>(&mut self, slot: Slot, digits: u16) {
        let vector = &mut self.0[usize::from(slot.vector)];
        *vector = V::load(vector).without(V::splat(digits) & V::load(slot.lanes())).store();
    }
}
