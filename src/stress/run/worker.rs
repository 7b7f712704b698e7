//! One thread's part in a run: generate, solve, check and tally a range of cases.

use std::collections::{BTreeSet, VecDeque};
use std::ops::{ControlFlow, Range};

use super::{Plan, RunError, Tally, log};
use crate::generate::{CaseId, Generator};
use crate::grid::Grid;
use crate::stress::judge::{Checker, Patience};
use crate::stress::subject::{Reply, Subject};

/// How far back a fault can be traced to earlier grids.
const REMEMBERED: usize = 4096;

/// The outcome of the cases at some consecutive positions.
pub(super) struct Batch {
    pub(super) positions: Range<u64>,
    pub(super) tally: Tally,
    /// CSV rows, if the plan has a log.
    pub(super) log: Vec<u8>,
    /// Whether it ends with the fault that ends the run.
    pub(super) is_last: bool,
}

impl Batch {
    pub(super) fn append(&mut self, mut next: Self) {
        debug_assert_eq!(self.positions.end, next.positions.start);
        self.positions.end = next.positions.end;
        self.is_last = next.is_last;
        self.tally.merge(next.tally);
        self.log.append(&mut next.log);
    }
}

pub(super) struct Worker<'a> {
    plan: &'a Plan,
    generator: Generator,
    checker: Checker<'a>,
    patience: &'a Patience,
    /// The latest grids that the solver has answered since it started.
    recent: VecDeque<Grid>,
    /// The signatures met so far. Only the first case of each can stand for its finding.
    met: BTreeSet<String>,
}

impl<'a> Worker<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        subject: Box<dyn Subject + 'a>,
        patience: &'a Patience,
    ) -> Self {
        let mut checker = Checker::new(subject);
        // So that `recent` is all that the solver has seen.
        checker.forget();
        let (generator, recent, met) = Default::default();
        Self { plan, generator, checker, patience, recent, met }
    }

    pub(super) fn run(&mut self, positions: Range<u64>) -> Result<Batch, RunError> {
        let Plan { mix, shard, log, fail_fast, .. } = self.plan;
        let seed = self.plan.seed.number();
        let ids: Vec<CaseId> =
            positions.clone().map(|at| mix.case_id(seed, shard.index(at))).collect();
        let cases = ids.iter().map(|id| self.generator.case(id)).collect::<Result<Vec<_>, _>>()?;
        let positions = positions.start..positions.start;
        let mut batch =
            Batch { positions, tally: Tally::default(), log: Vec::new(), is_last: false };
        self.checker.check_while(&cases, Some(self.patience), |at, checked| {
            batch.positions.end += 1;
            batch.tally.record(&ids[at], &checked);
            if log.is_some() {
                log::write_row(&ids[at], &checked, &mut batch.log);
            }
            if let Some(fault) = &checked.fault
                && self.met.insert(fault.signature())
                && let Some(finding) = batch.tally.findings.get_mut(&fault.signature())
            {
                finding.earlier = self.recent.iter().copied().collect();
            }
            remember(&mut self.recent, checked.grid, checked.reply);
            batch.is_last = *fail_fast && checked.fault.is_some();
            if batch.is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(batch)
    }
}

fn remember(recent: &mut VecDeque<Grid>, grid: &Grid, reply: &Reply) {
    match reply {
        Reply::Answered(_) => {
            if recent.len() == REMEMBERED {
                recent.pop_front();
            }
            recent.push_back(*grid);
        }
        // The solver starts anew after any of these.
        Reply::Crashed(_) | Reply::TimedOut(_) | Reply::Garbled(_) => recent.clear(),
        Reply::Unasked(_) => {}
    }
}
