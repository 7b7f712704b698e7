//! The shape of a box.

use std::fmt;
use std::str::FromStr;

use super::Cell;
use crate::support::text::ParseError;

/// The shape of a box, rows by columns, which also fixes the size of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum BoxShape {
    /// A 4x4 grid.
    TwoByTwo,
    /// A 6x6 grid with wide boxes.
    TwoByThree,
    /// A 6x6 grid with tall boxes.
    ThreeByTwo,
    /// A 9x9 grid.
    ThreeByThree,
    /// A 16x16 grid.
    FourByFour,
}

impl BoxShape {
    pub(crate) const ALL: [Self; 5] =
        [Self::TwoByTwo, Self::TwoByThree, Self::ThreeByTwo, Self::ThreeByThree, Self::FourByFour];

    /// Rows in a box.
    pub const fn rows(self) -> usize {
        match self {
            Self::TwoByTwo | Self::TwoByThree => 2,
            Self::ThreeByTwo | Self::ThreeByThree => 3,
            Self::FourByFour => 4,
        }
    }

    /// Columns in a box.
    pub const fn columns(self) -> usize {
        match self {
            Self::TwoByTwo | Self::ThreeByTwo => 2,
            Self::TwoByThree | Self::ThreeByThree => 3,
            Self::FourByFour => 4,
        }
    }

    pub(crate) const fn size(self) -> usize {
        self.rows() * self.columns()
    }

    /// The cell at a row and a column of the grid, both from 0.
    pub(crate) const fn cell_at(self, row: usize, column: usize) -> Cell {
        Cell::from_index(row * self.size() + column)
    }

    /// The usual shape for a grid of this side: 2x3 for 6x6.
    #[cfg(feature = "cli")]
    pub(crate) fn for_size(size: usize) -> Option<Self> {
        Self::ALL.into_iter().find(|shape| shape.size() == size)
    }
}

impl fmt::Display for BoxShape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows(), self.columns())
    }
}

impl FromStr for BoxShape {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::one_of("box shape", &Self::ALL, text)
    }
}
