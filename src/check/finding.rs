//! A fault, with the evidence needed to see it again.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Checked;
use crate::generate::CaseId;
use crate::grid::Grid;
use crate::stored::Stored;
use crate::verdict::Class;

/// The ways in which a solver can be at fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum FaultKind {
    /// It claimed the wrong number of solutions.
    WrongClass,
    /// A solution that it offered is not one, or its two solutions are the same.
    BadSolution,
    /// It panicked or died.
    Crash,
    /// It did not answer in time.
    Timeout,
    /// It stopped at a limit of its own.
    GaveUp,
    /// Its output could not be read.
    Protocol,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WrongClass => "wrong-class",
            Self::BadSolution => "bad-solution",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::GaveUp => "gave-up",
            Self::Protocol => "protocol",
        })
    }
}

/// What is wrong with one reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fault {
    pub(crate) kind: FaultKind,
    /// In words, with the solver as their subject.
    pub(crate) cause: String,
}

impl Fault {
    pub(super) fn new(kind: FaultKind, cause: &str) -> Self {
        Self { kind, cause: cause.to_owned() }
    }

    /// Faults that share a signature are taken for one bug. A crash's message may hold its input,
    /// so only its place counts.
    pub(crate) fn signature(&self) -> String {
        format!("{}: {}", self.kind, self.cause.split(": ").next().unwrap_or_default())
    }
}

/// One bug: how often it showed, and the first case that shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    pub(crate) kind: FaultKind,
    pub(crate) signature: String,
    pub(crate) cause: String,
    pub(crate) count: u64,
    pub(crate) case: CaseId,
    pub(crate) grid: Grid,
    pub(crate) shrunk: Grid,
    /// `None` where the reference gave up.
    pub(crate) expected: Option<Class>,
    /// The solver's verdict, or what happened instead.
    pub(crate) actual: String,
    /// The reference's solutions of `grid`.
    pub(crate) solutions: Vec<Grid>,
    /// The solver's.
    pub(crate) offered: Vec<Grid>,
}

impl Stored for Finding {
    const NAME: &str = "finding";
    const VERSION: u32 = 1;
}

impl Finding {
    pub(crate) fn new(case: CaseId, checked: &Checked, fault: &Fault) -> Self {
        let offered =
            checked.reply.answer().into_iter().flat_map(|answer| answer.verdict.witnesses());
        Self {
            kind: fault.kind,
            signature: fault.signature(),
            cause: fault.cause.clone(),
            count: 1,
            case,
            grid: *checked.grid,
            shrunk: *checked.grid,
            expected: checked.class(),
            actual: checked.reply.word().to_owned(),
            solutions: checked.reference.verdict.witnesses().copied().collect(),
            offered: offered.copied().collect(),
        }
    }

    /// What went wrong.
    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// How many cases showed it.
    pub fn count(&self) -> u64 {
        self.count
    }

    /// The first case that showed it.
    pub fn case(&self) -> &CaseId {
        &self.case
    }

    /// That case's grid.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The smallest grid found that fails in the same way.
    pub fn shrunk(&self) -> &Grid {
        &self.shrunk
    }

    /// Adds the count of the same bug seen elsewhere, and keeps the earlier case.
    pub(crate) fn merge(&mut self, other: Self) {
        let count = self.count + other.count;
        if other.case.index < self.case.index {
            *self = other;
        }
        self.count = count;
    }
}
