//! A fault, with the evidence needed to see it again.

use std::fmt;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Checked, SolverSpec};
use crate::generate::CaseId;
use crate::grid::Grid;
use crate::solver::Class;
use crate::stress::subject::Transcript;
use crate::support::stored::Stored;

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

/// What came of running a finding again on a fresh solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Recurrence {
    Untried,
    Alone,
    AfterEarlierGrids,
    NotReliably,
}

/// What both solvers made of one grid.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Evidence {
    pub(crate) expected: Option<Class>,
    pub(crate) actual: String,
    /// The reference's: two prove that there are several.
    pub(crate) solutions: Vec<Grid>,
    /// The givens that visibly break a rule, which prove that there is no solution.
    pub(crate) clashes: Vec<String>,
    /// The solver's.
    pub(crate) offered: Vec<Grid>,
    pub(crate) output: Option<Transcript>,
}

impl Evidence {
    pub(crate) fn of(checked: &Checked) -> Self {
        let offered =
            checked.reply.answer().into_iter().flat_map(|answer| answer.verdict.witnesses());
        Self {
            expected: checked.class(),
            actual: checked.reply.word().to_owned(),
            solutions: checked.reference.verdict.witnesses().copied().collect(),
            clashes: checked
                .grid
                .clashes()
                .into_iter()
                .map(|cell| checked.grid.rules().cell_name(cell))
                .collect(),
            offered: offered.copied().collect(),
            output: checked.transcript.clone(),
        }
    }
}

/// One bug: how often it showed, and the first case that shows it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Finding {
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
    pub(crate) recurs: Recurrence,
    /// The grids that the solver must get first. Until the finding is tried again, all that it got.
    pub(crate) earlier: Vec<Grid>,
    /// For `shrunk`.
    #[serde(rename = "proof")]
    pub(crate) evidence: Evidence,
    /// Whether the case was a saved finding of an earlier run.
    pub(crate) regression: bool,
}

/// A finding's own file.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct SavedFinding {
    #[serde(flatten)]
    pub(crate) finding: Finding,
    /// The solver, if it was one of Ninefold's own.
    pub(crate) own_solver: Option<SolverSpec>,
    /// For people to read. Ninefold never runs it.
    pub(crate) replay: Option<String>,
}

impl Stored for SavedFinding {
    const NAME: &str = "finding";
    const VERSION: u32 = 1;
}

impl SavedFinding {
    pub(crate) fn new(finding: &Finding, solver: &SolverSpec) -> Self {
        let own_solver = Some(solver.clone()).filter(SolverSpec::is_builtin);
        Self { finding: finding.clone(), own_solver, replay: solver.replay_finding(finding) }
    }
}

impl Finding {
    pub(crate) fn new(case: CaseId, checked: &Checked, fault: &Fault) -> Self {
        let evidence = Evidence::of(checked);
        Self {
            kind: fault.kind,
            signature: fault.signature(),
            cause: fault.cause.clone(),
            count: 1,
            case,
            grid: *checked.grid,
            shrunk: *checked.grid,
            expected: evidence.expected,
            actual: evidence.actual.clone(),
            recurs: Recurrence::Untried,
            earlier: Vec::new(),
            evidence,
            regression: false,
        }
    }

    /// The same for one bug in every run.
    pub(crate) fn file_name(&self) -> String {
        format!("{}-{:08x}.json", self.kind, xxh3_64(self.signature.as_bytes()) as u32)
    }

    /// The grids that a new solver must get before `shrunk` for it to fail. There are none
    /// unless state leaks from one grid to the next.
    pub(crate) fn earlier(&self) -> &[Grid] {
        if self.recurs == Recurrence::AfterEarlierGrids { &self.earlier } else { &[] }
    }

    /// Adds the count of the same bug seen elsewhere, and keeps the earlier case.
    pub(crate) fn merge(&mut self, other: Self) {
        let count = self.count.saturating_add(other.count);
        let turn = |finding: &Self| (!finding.regression).then_some(finding.case.index);
        if turn(&other) < turn(self) {
            *self = other;
        }
        self.count = count;
    }
}
