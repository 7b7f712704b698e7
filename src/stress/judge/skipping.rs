//! A cap on the time that a run loses to timeouts.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use crate::grid::Grid;
use crate::solver::Class;

pub(crate) const DEFAULT_MAX_TIMEOUTS: u64 = 40;

/// Grids that tend to stall a solver together: true class, tenths filled, and a visible clash.
type Likeness = (Option<Class>, usize, bool);

/// Shared by a run's workers. After a quarter of the timeouts allowed, cases like those that timed
/// out are skipped, so that the others can still find other bugs. After all of them, every case is.
pub(crate) struct Patience {
    allowed: u64,
    spent: AtomicU64,
    stalling: Mutex<BTreeSet<Likeness>>,
}

impl Patience {
    pub(crate) fn new(allowed: u64, spent: u64) -> Self {
        Self { allowed, spent: spent.into(), stalling: Mutex::default() }
    }

    pub(super) fn note_timeout(&self, grid: &Grid, class: Option<Class>) {
        self.stalling.lock().unwrap_or_else(PoisonError::into_inner).insert(likeness(grid, class));
        self.spent.fetch_add(1, Relaxed);
    }

    pub(super) fn skips(&self, grid: &Grid, class: Option<Class>) -> bool {
        let spent = self.spent.load(Relaxed);
        let has_stalled = |likeness| {
            self.stalling.lock().unwrap_or_else(PoisonError::into_inner).contains(&likeness)
        };
        spent >= self.allowed
            || (spent >= self.allowed.div_ceil(4) && has_stalled(likeness(grid, class)))
    }
}

fn likeness(grid: &Grid, class: Option<Class>) -> Likeness {
    let clashes = class == Some(Class::None) && !grid.clashes().is_empty();
    (class, 10 * grid.clue_count() / grid.rules().cell_count(), clashes)
}
