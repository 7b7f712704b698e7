//! One thread's part in a run: generate, solve, check and tally a range of cases.

use std::ops::Range;

use super::{Plan, RunError, Tally, log};
use crate::check::Checker;
use crate::generate::{CaseId, Generator};
use crate::subject::Subject;

/// The outcome of the cases at some consecutive positions.
pub(super) struct Batch {
    pub(super) positions: Range<u64>,
    pub(super) tally: Tally,
    /// CSV rows, if the plan has a log.
    pub(super) log: Vec<u8>,
}

impl Batch {
    pub(super) fn append(&mut self, mut next: Self) {
        debug_assert_eq!(self.positions.end, next.positions.start);
        self.positions.end = next.positions.end;
        self.tally.merge(next.tally);
        self.log.append(&mut next.log);
    }
}

pub(super) struct Worker<'a> {
    plan: &'a Plan,
    generator: Generator,
    checker: Checker<'a>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(plan: &'a Plan, subject: Box<dyn Subject + 'a>) -> Self {
        Self { plan, generator: Generator::default(), checker: Checker::new(subject) }
    }

    pub(super) fn run(&mut self, positions: Range<u64>) -> Result<Batch, RunError> {
        let Plan { mix, shard, log, .. } = self.plan;
        let seed = self.plan.seed.number();
        let ids: Vec<CaseId> =
            positions.clone().map(|at| mix.case_id(seed, shard.index(at))).collect();
        let cases = ids.iter().map(|id| self.generator.case(id)).collect::<Result<Vec<_>, _>>()?;
        let mut batch = Batch { positions, tally: Tally::default(), log: Vec::new() };
        self.checker.check(&cases, |at, checked| {
            batch.tally.record(&ids[at], &checked);
            if log.is_some() {
                log::write_row(&ids[at], &checked, &mut batch.log);
            }
        })?;
        Ok(batch)
    }
}
