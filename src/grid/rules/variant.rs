//! The list of variants. Each is defined in a file of its own.

use std::fmt;
use std::str::FromStr;

#[cfg(test)]
use super::made_up;
use super::{classic, magic_x, x};
use crate::grid::constraint::Definition;
use crate::support::text::ParseError;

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
    /// A made-up rule with every kind of constraint, which only the tests know.
    #[cfg(test)]
    MadeUp,
}

impl Variant {
    pub(crate) const ALL: [Self; 3] = [Self::Classic, Self::X, Self::MagicX];

    pub(super) const fn definition(self) -> Definition {
        match self {
            Self::Classic => classic::DEFINITION,
            Self::X => x::DEFINITION,
            Self::MagicX => magic_x::DEFINITION,
            #[cfg(test)]
            Self::MadeUp => made_up::DEFINITION,
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.definition().name)
    }
}

impl FromStr for Variant {
    type Err = ParseError;
    fn from_str(text: &str) -> Result<Self, ParseError> {
        ParseError::one_of("rule set", &Self::ALL, text)
    }
}
