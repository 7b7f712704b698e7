//! Judging a solver's reply to one case.

mod finding;
mod judge;
mod patience;
pub(crate) mod shrink;
mod spec;

pub use finding::FaultKind;
pub(crate) use finding::{Evidence, Finding, Recurrence, SavedFinding};
pub(crate) use judge::{Checked, Checker};
pub(crate) use patience::{DEFAULT_MAX_TIMEOUTS, Patience};
pub(crate) use spec::{Engine, SolverSpec, shell_word};
