//! The regression gate: a stored baseline, and the comparison of a solver against it.

mod baseline;
mod compare;
mod timing;

pub(crate) use baseline::{Baseline, Candidate, Suite};
pub(crate) use compare::{Comparison, Movement, Tolerance};

use crate::stress::run::RunError;

/// Why the gate could give no verdict. None of these is ever a pass.
#[derive(Debug, thiserror::Error)]
pub(crate) enum GateError {
    #[error(transparent)]
    Run(#[from] RunError),
    #[error(transparent)]
    Solver(#[from] std::io::Error),
    #[error("{0}")]
    NoVerdict(String),
}
