//! What a grid must satisfy: its box shape and its variant.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Digit, DigitSet};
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

    /// The usual shape for a grid of this side: 2x3 for 6x6.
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

/// The constraints that hold beyond rows, columns and boxes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Variant {
    /// None.
    #[default]
    Classic,
    /// Each value stands once on both long diagonals.
    X,
    /// A 16x16 X Sudoku in which the rows, columns and diagonals of every box sum to 34.
    MagicX,
}

impl Variant {
    pub(crate) const ALL: [Self; 3] = [Self::Classic, Self::X, Self::MagicX];
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Classic => "classic",
            Self::X => "x",
            Self::MagicX => "magic-x",
        })
    }
}

impl FromStr for Variant {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::one_of("rule set", &Self::ALL, text)
    }
}

/// A box shape and a variant that go together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rules {
    shape: BoxShape,
    variant: Variant,
}

impl Rules {
    /// Ordinary 9x9 Sudoku.
    pub const CLASSIC: Self = Self { shape: BoxShape::ThreeByThree, variant: Variant::Classic };
    /// 16x16 Magic X Sudoku.
    pub const MAGIC_X: Self = Self { shape: BoxShape::FourByFour, variant: Variant::MagicX };

    /// The rules for a shape and a variant, or `None` for Magic X on anything but 16x16.
    pub fn new(shape: BoxShape, variant: Variant) -> Option<Self> {
        let rules = Self { shape, variant };
        (variant != Variant::MagicX || rules == Self::MAGIC_X).then_some(rules)
    }

    /// Every supported rule set.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let shapes = |variant| BoxShape::ALL.map(|shape| Self::new(shape, variant));
        Variant::ALL.into_iter().flat_map(shapes).flatten()
    }

    /// The shape of a box.
    pub const fn shape(self) -> BoxShape {
        self.shape
    }

    /// The constraints beyond rows, columns and boxes.
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// The side of the grid, which is also its highest digit.
    pub const fn size(self) -> usize {
        self.shape.size()
    }

    /// Every cell, in row-major order.
    pub fn cells(self) -> impl DoubleEndedIterator<Item = Cell> + ExactSizeIterator + Clone {
        (0..self.cell_count()).map(Cell::from_index)
    }

    /// Every digit, in rising order.
    pub fn digits(self) -> impl DoubleEndedIterator<Item = Digit> + ExactSizeIterator + Clone {
        (0..self.size()).map(Digit::from_index)
    }

    /// The cell at a row and a column, both from 0, or `None` outside the grid.
    pub fn cell(self, row: usize, column: usize) -> Option<Cell> {
        (row < self.size() && column < self.size()).then(|| self.cell_at(row, column))
    }

    pub(crate) const fn cell_at(self, row: usize, column: usize) -> Cell {
        Cell::from_index(row * self.size() + column)
    }

    pub(crate) const fn cell_count(self) -> usize {
        self.size() * self.size()
    }

    pub(crate) const fn all_digits(self) -> DigitSet {
        DigitSet(u16::MAX >> (16 - self.size()))
    }

    /// The row and column of a cell, both from 0.
    pub(crate) const fn position(self, cell: Cell) -> (usize, usize) {
        (cell.index() / self.size(), cell.index() % self.size())
    }

    /// A cell as people name it: `r5c3`, counted from 1.
    pub(crate) fn cell_name(self, cell: Cell) -> String {
        let (row, column) = self.position(cell);
        format!("r{}c{}", row + 1, column + 1)
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}

/// Written as box shape and variant: `3x3.classic`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.shape, self.variant)
    }
}

impl FromStr for Rules {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::one_of("set of rules", &Self::all().collect::<Vec<_>>(), text)
    }
}

crate::support::text::serde_as_text!(Rules);
