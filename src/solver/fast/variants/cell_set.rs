//! Sets of cells, one bit each.

use std::array;
use std::ops::{BitAnd, Sub};

use crate::grid::{Cell, MAX_CELLS};

/// The positions of the set bits in a run of words, in rising order.
pub(super) fn ones(words: impl AsRef<[u64]>) -> impl Iterator<Item = usize> {
    let (mut word, mut next_word) = (0_u64, 0);
    std::iter::from_fn(move || {
        while word == 0 {
            word = *words.as_ref().get(next_word)?;
            next_word += 1;
        }
        let position = 64 * (next_word - 1) + word.trailing_zeros() as usize;
        word &= word - 1;
        Some(position)
    })
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CellSet([u64; MAX_CELLS / 64]);

impl CellSet {
    pub(super) fn contains(&self, cell: Cell) -> bool {
        self.0[cell.index() / 64] >> (cell.index() % 64) & 1 == 1
    }

    pub(super) fn remove(&mut self, cell: Cell) {
        self.0[cell.index() / 64] &= !(1 << (cell.index() % 64));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = Cell> {
        ones(&self.0).map(Cell::from_index)
    }
}

impl FromIterator<Cell> for CellSet {
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::default();
        for cell in cells {
            set.0[cell.index() / 64] |= 1 << (cell.index() % 64);
        }
        set
    }
}

impl BitAnd for CellSet {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl Sub for CellSet {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
