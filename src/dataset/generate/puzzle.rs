//! A generated grid, with its id and its split.

use std::sync::Arc;

use crate::generate::CaseId;
use crate::grid::Grid;

/// What [`Generate`](crate::Generate) makes.
///
/// ```
/// let puzzle = &ninefold::Generate::new(1).run()?[0];
/// assert_eq!(puzzle.id().grid()?, *puzzle.grid());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) grid: Grid,
    pub(super) id: CaseId,
    pub(super) split: Option<Arc<str>>,
}

impl Puzzle {
    /// The givens.
    pub const fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The id that gives this grid again, in every release.
    pub const fn id(&self) -> &CaseId {
        &self.id
    }

    /// The name of its split, if any were asked for.
    pub fn split(&self) -> Option<&str> {
        self.split.as_deref()
    }
}
