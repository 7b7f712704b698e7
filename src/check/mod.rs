//! Judging a solver's reply to one case.

mod finding;
mod judge;
mod spec;

pub use finding::{FaultKind, Finding};
pub(crate) use judge::{Checked, Checker};
pub(crate) use spec::{Engine, SolverSpec, shell_word};
