//! A digit in a cell of a classic 9x9 grid.

use std::fmt;

use crate::grid::{Cell, Digit, Rules};

pub(super) const CANDIDATES: usize = 729;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Candidate(u16);

impl Candidate {
    pub(crate) const fn new(cell: Cell, digit: Digit) -> Self {
        Self::from_index(9 * cell.index() + digit.index())
    }

    pub(super) const fn from_index(index: usize) -> Self {
        Self(index as u16)
    }

    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn cell(self) -> Cell {
        Cell::from_index(self.index() / 9)
    }

    pub(crate) const fn digit(self) -> Digit {
        Digit::from_index(self.index() % 9)
    }
}

/// Writes `r5c3=7`.
impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", Rules::CLASSIC.cell_name(self.cell()), self.digit())
    }
}
