//! A cap on the time that a run loses to timeouts and restarts.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::grid::Grid;
use crate::solver::Class;

pub(crate) const DEFAULT_MAX_TIMEOUTS: u64 = 40;
pub(crate) const DEFAULT_MAX_RESTARTS: u64 = 1000;

/// Grids that tend to fail together: true class, tenths filled, and a visible clash.
type Likeness = (Option<Class>, usize, bool);

/// Shared by a run's workers. After a quarter of the failures allowed, cases like those that failed
/// are skipped, so that the others can still find other bugs. After all of them, every case is.
pub(crate) struct Skipping {
    allowed: u64,
    spent: AtomicU64,
    failing: Mutex<BTreeSet<Likeness>>,
}

impl Skipping {
    pub(crate) fn new(allowed: u64, spent: u64) -> Self {
        Self { allowed, spent: spent.into(), failing: Mutex::default() }
    }

    pub(crate) fn note_failure(&self, grid: &Grid, class: Option<Class>) {
        self.failing().insert(likeness(grid, class));
        self.spent.fetch_add(1, Relaxed);
    }

    pub(crate) fn skips(&self, grid: &Grid, class: Option<Class>) -> bool {
        let spent = self.spent.load(Relaxed);
        spent >= self.allowed
            || (spent >= self.allowed.div_ceil(4)
                && self.failing().contains(&likeness(grid, class)))
    }

    fn failing(&self) -> MutexGuard<'_, BTreeSet<Likeness>> {
        self.failing.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn likeness(grid: &Grid, class: Option<Class>) -> Likeness {
    let clashes = class == Some(Class::None) && !grid.clashes().is_empty();
    (class, 10 * grid.clue_total() / grid.rules().most_clues(), clashes)
}
