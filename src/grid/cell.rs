//! Positions in a grid.

/// Cells in the largest grid.
pub(crate) const MAX_CELLS: usize = 256;

/// A position in a grid. Get one from [`Rules::cells`](crate::Rules::cells) or
/// [`Rules::cell`](crate::Rules::cell).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The position in row-major order, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < MAX_CELLS);
        Self(index as u8)
    }

    /// The row, column and box of a 9x9 cell, as indices into the houses of classic rules.
    #[inline(always)]
    pub(crate) const fn classic_houses(self) -> [usize; 3] {
        let (row, column) = (self.index() / 9, self.index() % 9);
        [row, 9 + column, 18 + row / 3 * 3 + column / 3]
    }
}
