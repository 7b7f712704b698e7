//! Auditing a list of puzzles, or a generator of them.
//!
//! `list` and `generator` make `record`s. Worker threads `examine` each one alone, and the `ledger`
//! then takes them in order to find `repeats` and `bias`. A `problem` is kept small, and its `proof`
//! is worked out only when a `report` shows it.

mod bias;
mod builder;
mod chance;
#[cfg(any(test, fuzzing))]
pub(crate) mod check;
mod clean;
mod examine;
#[cfg(feature = "cli")]
mod generator;
mod ledger;
mod list;
mod outcome;
mod packed;
mod problem;
mod proof;
mod record;
mod repeats;
pub(crate) mod report;
mod sample;

pub use builder::Audit;
pub(crate) use clean::CleanFile;
pub(crate) use examine::DEFAULT_MAX_LOOPS;
#[cfg(feature = "cli")]
pub(crate) use generator::{DEFAULT_TIMEOUT, GeneratorAudit};
pub(crate) use ledger::Ledger;
pub(crate) use list::{Role, read_list};
pub(crate) use outcome::{Outcome, Settings};
pub(crate) use sample::DEFAULT_RATED;
