//! A 9x9 grid of few clues, small enough to keep millions of.

use std::array::from_fn;

use crate::grid::{Cell, Digit, Grid, Rules};

/// The clues of the puzzles that are sought.
pub(super) const GOAL: usize = 17;

/// At most 16 clues.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Clues {
    /// One bit for each cell that has a clue: a word for each band.
    cells: [u32; 3],
    /// Four bits for each clue, in the order of their cells.
    digits: u64,
}

impl Clues {
    pub(super) const BYTES: usize = 20;

    pub(super) fn of(clues: impl Iterator<Item = (Cell, Digit)>) -> Self {
        clues.fold(Self::default(), |clues, (cell, digit)| clues.with(cell, digit))
    }

    /// Adds a clue in a blank cell.
    pub(super) fn with(mut self, cell: Cell, digit: Digit) -> Self {
        let shift = self.shift(cell);
        let later = self.digits >> shift;
        self.digits ^= (later ^ (later << 4 | digit.index() as u64)) << shift;
        self.cells[cell.index() / 27] |= 1 << (cell.index() % 27);
        self
    }

    /// Removes the clue of a cell that has one.
    pub(super) fn without(mut self, cell: Cell) -> Self {
        let shift = self.shift(cell);
        let later = self.digits >> shift;
        self.digits ^= (later ^ later >> 4) << shift;
        self.cells[cell.index() / 27] &= !(1 << (cell.index() % 27));
        self
    }

    /// In the order of their cells.
    pub(super) fn iter(self) -> impl Iterator<Item = (Cell, Digit)> {
        let (mut cells, mut digits) = (self.mask(), self.digits);
        std::iter::from_fn(move || {
            let cell = (cells != 0).then(|| Cell::from_index(cells.trailing_zeros() as usize))?;
            let digit = Digit::from_index(digits as usize % 16);
            (cells, digits) = (cells & (cells - 1), digits >> 4);
            Some((cell, digit))
        })
    }

    pub(super) fn to_grid(self) -> Grid {
        let mut grid = Grid::empty(Rules::CLASSIC);
        self.iter().for_each(|(cell, digit)| grid.set(cell, Some(digit)));
        grid
    }

    /// A hash that isomorphs share, and other grids almost never do. It is many times quicker than
    /// the canonical form. Each clue takes on the colours of those that share its lines, its box
    /// and its digit, three times over.
    pub(super) fn class_hash(self) -> u64 {
        let (mut clues, mut len) = ([[0; 4]; 16], 0);
        for (cell, digit) in self.iter() {
            let [row, column, block] = cell.classic_houses();
            (clues[len], len) = ([row, column, block, 27 + digit.index()], len + 1);
        }
        let mut colours = [0x9E37_79B9_7F4A_7C15_u64; 16];
        for _ in 0..3 {
            let mut sums = [0_u64; 36];
            for (groups, colour) in clues[..len].iter().zip(colours) {
                groups.iter().for_each(|&group| sums[group] = sums[group].wrapping_add(colour));
            }
            for lines in sums[..18].as_chunks_mut::<3>().0 {
                let chute = lines[0].wrapping_add(lines[1]).wrapping_add(lines[2]).rotate_left(17);
                *lines = lines.map(|line| scramble(line ^ chute));
            }
            for (groups, colour) in clues[..len].iter().zip(&mut colours) {
                let [row, column, block, digit] = groups.map(|group| sums[group]);
                let lines = row.wrapping_add(column);
                *colour = scramble(*colour ^ lines ^ block.rotate_left(23) ^ digit.rotate_left(41));
            }
        }
        colours[..len].iter().fold(0, |sum, &colour| sum.wrapping_add(colour))
    }

    pub(super) fn to_bytes(self) -> [u8; Self::BYTES] {
        let (cells, digits) = (self.mask().to_le_bytes(), self.digits.to_le_bytes());
        from_fn(|at| if at < 8 { digits[at] } else { cells[at - 8] })
    }

    /// Refuses bytes that are not `count` clues of a 9x9 grid.
    pub(super) fn from_bytes(bytes: &[u8; Self::BYTES], count: usize) -> Option<Self> {
        let digits = u64::from_le_bytes(from_fn(|at| bytes[at]));
        let mask = u128::from_le_bytes(from_fn(|at| bytes.get(8 + at).copied().unwrap_or(0)));
        let cells = from_fn(|band| (mask >> (27 * band)) as u32 % (1 << 27));
        let clues = Self { cells, digits };
        let is_valid = clues.mask().count_ones() as usize == count
            && digits.unbounded_shr(4 * count as u32) == 0
            && clues.iter().all(|(_, digit)| digit.get() <= 9);
        is_valid.then_some(clues)
    }

    fn mask(self) -> u128 {
        self.cells.iter().rev().fold(0, |mask, &band| mask << 27 | u128::from(band))
    }

    /// Where the digit of this cell stands, or would.
    fn shift(self, cell: Cell) -> u32 {
        4 * (self.mask() & ((1 << cell.index()) - 1)).count_ones()
    }
}

const fn scramble(number: u64) -> u64 {
    let product = (number ^ number >> 29).wrapping_mul(0xD6E8_FEB8_6659_FD93);
    product ^ product >> 32
}
