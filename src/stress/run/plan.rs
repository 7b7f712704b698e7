//! What a run is to do, and how far it has come.

use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::{Regression, Shard, Tally};
use crate::generate::Mix;
use crate::stress::judge::{DEFAULT_MAX_TIMEOUTS, SolverSpec};
use crate::support::rng::Seed;
use crate::support::stored::{Sealed, Stored};

pub(crate) const DEFAULT_CASES: u64 = 200_000;

/// Fixed when a run starts. The run ends at whichever of its limits comes first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plan {
    pub(crate) seed: Seed,
    pub(crate) mix: Mix,
    pub(crate) solver: SolverSpec,
    /// Over all shards together.
    pub(crate) cases: Option<u64>,
    pub(crate) time: Option<Duration>,
    pub(crate) shard: Shard,
    /// Where each case is logged as CSV. A stored path that is not absolute is inside the folder.
    pub(crate) log: Option<PathBuf>,
    /// Whether the first fault ends the run.
    pub(crate) fail_fast: bool,
    /// Of each shard.
    pub(crate) max_timeouts: u64,
    /// The first shard runs these before its cases.
    pub(crate) regressions: Vec<Regression>,
}

impl Stored for Sealed<Plan> {
    const NAME: &str = "run plan";
    const VERSION: u32 = 1;
}

impl Plan {
    pub(crate) fn new(seed: Seed, mix: Mix, solver: SolverSpec, cases: u64) -> Self {
        Self {
            seed,
            mix,
            solver,
            cases: Some(cases),
            time: None,
            shard: Shard::WHOLE,
            log: None,
            fail_fast: false,
            max_timeouts: DEFAULT_MAX_TIMEOUTS,
            regressions: Vec::new(),
        }
    }

    /// How many cases this shard runs, time allowing.
    pub(crate) fn own_cases(&self) -> u64 {
        self.shard.share_of(self.cases.unwrap_or(u64::MAX))
    }

    /// The share of the run that is done, from 0 to 1.
    pub(crate) fn fraction_done(&self, state: &State) -> f64 {
        let by_time = self.time.map_or(0.0, |time| state.elapsed.div_duration_f64(time));
        (state.position as f64 / self.own_cases() as f64).max(by_time).min(1.0)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Status {
    /// There is more to do, and `resume` will do it.
    #[default]
    Unfinished,
    Complete,
    /// Ended for good with part of the plan undone, as by `--fail-fast` or a merge of some shards.
    Partial,
}

/// The checkpoint: every case before `position` is in the tally, and none after it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct State {
    pub(crate) status: Status,
    pub(crate) position: u64,
    pub(crate) elapsed: Duration,
    /// The length of the log that goes with `position`.
    pub(crate) log_bytes: u64,
    pub(crate) tally: Tally,
}

impl Stored for Sealed<State> {
    const NAME: &str = "checkpoint";
    const VERSION: u32 = 1;
}
