//! What can be wrong with a record, a list or a generator.

use std::fmt;

use serde::Serialize;

use super::bias::Bias;
use super::packed::PackedGrid;
use super::record::Place;
use crate::format::Cause;
use crate::grid::{BoxShape, Rules};

/// The position of a puzzle among all that the audit has read, those of `--against` first.
pub(super) type Index = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    None,
    Multiple,
    Undecided,
    WrongSolution,
    Duplicate,
    Isomorph,
    Leak,
    Mislabelled,
    Biased,
}

impl Kind {
    pub(super) const ALL: [Self; 9] = [
        Self::None,
        Self::Multiple,
        Self::Undecided,
        Self::WrongSolution,
        Self::Duplicate,
        Self::Isomorph,
        Self::Leak,
        Self::Mislabelled,
        Self::Biased,
    ];
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::Multiple => "multiple",
            Self::Undecided => "undecided",
            Self::WrongSolution => "wrong-solution",
            Self::Duplicate => "duplicate",
            Self::Isomorph => "isomorph",
            Self::Leak => "leak",
            Self::Mislabelled => "mislabelled",
            Self::Biased => "biased",
        })
    }
}

impl Serialize for Kind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What is wrong with one record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    NoSolution,
    SeveralSolutions,
    /// The solver stopped at its limit of loops.
    Undecided,
    WrongSolution(PackedGrid),
    UnreadableSolution(Box<Cause>),
    Duplicate(Index),
    Isomorph(Index),
    Leak(Index),
    Mislabelled(Untrue),
}

/// A label, with the truth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Untrue {
    Clues {
        stated: usize,
        actual: usize,
    },
    Blanks {
        stated: usize,
        actual: usize,
    },
    Size {
        stated: usize,
        actual: usize,
    },
    Shape {
        stated: BoxShape,
        actual: BoxShape,
    },
    /// The puzzle has one solution under the actual rules, and not under the stated ones.
    Rules {
        stated: Rules,
        actual: Rules,
    },
}

#[derive(Clone, Debug)]
pub(super) enum Problem {
    OfRecord(Index, Fault),
    /// A bias, with the place of a record that shows it.
    OfList(Box<Bias>, Place),
}

impl Problem {
    pub(super) const fn kind(&self) -> Kind {
        match self {
            Self::OfRecord(_, Fault::NoSolution) => Kind::None,
            Self::OfRecord(_, Fault::SeveralSolutions) => Kind::Multiple,
            Self::OfRecord(_, Fault::Undecided) => Kind::Undecided,
            Self::OfRecord(_, Fault::WrongSolution(_) | Fault::UnreadableSolution(_)) => {
                Kind::WrongSolution
            }
            Self::OfRecord(_, Fault::Duplicate(_)) => Kind::Duplicate,
            Self::OfRecord(_, Fault::Isomorph(_)) => Kind::Isomorph,
            Self::OfRecord(_, Fault::Leak(_)) => Kind::Leak,
            Self::OfRecord(_, Fault::Mislabelled(_)) => Kind::Mislabelled,
            Self::OfList(..) => Kind::Biased,
        }
    }
}
