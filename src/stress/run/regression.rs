//! Saved findings, which a later run tries before its own cases.

use serde::{Deserialize, Serialize};

use crate::generate::CaseId;
use crate::grid::Grid;

/// A grid that a solver once failed on, with the grids that had to come before it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Regression {
    pub(crate) case: CaseId,
    pub(crate) grid: Grid,
    pub(crate) earlier: Vec<Grid>,
}
