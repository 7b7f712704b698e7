//! A stress run: its plan, its workers, its tally, and the folder that keeps them.

mod examine;
mod folder;
mod histogram;
mod log;
mod merge;
mod plan;
mod regression;
mod runner;
mod shard;
mod tally;
mod worker;

pub(crate) use examine::confirm_and_shrink;
pub(crate) use folder::RunFolder;
pub(crate) use histogram::Histogram;
pub(crate) use merge::merge;
pub(crate) use plan::{DEFAULT_CASES, Plan, State, Status};
pub(crate) use regression::Regression;
pub(crate) use runner::{Crew, all_cores, run};
pub(crate) use shard::Shard;
pub(crate) use tally::{Counts, Tally};

use crate::generate::GenerateError;
use crate::support::stored::FileError;

/// Counts come from files, so no sum of them may overflow.
fn add(total: &mut u64, count: u64) {
    *total = total.saturating_add(count);
}

fn sum(counts: impl IntoIterator<Item = u64>) -> u64 {
    counts.into_iter().fold(0, u64::saturating_add)
}

/// Why a run could not go on. A solver's faults are findings, never errors.
#[derive(Debug, thiserror::Error)]
pub(crate) enum RunError {
    #[error(transparent)]
    Generate(#[from] GenerateError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{0}")]
    Solver(#[from] std::io::Error),
}

impl RunError {
    /// Whether the stop flag cut a wait for the solver short.
    fn is_interruption(&self) -> bool {
        matches!(self, Self::Solver(error) if error.kind() == std::io::ErrorKind::Interrupted)
    }
}
