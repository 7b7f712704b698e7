//! Holds a solver against a baseline.

use std::collections::BTreeMap;

use super::baseline::{Baseline, Cost};
use super::by_case::Weakening;
use super::costs::{Movement, Tolerance, by_pairs, by_tolerance};
use super::error::GateError;
use super::suite::{Candidate, Pass};
use super::timing::Timing;
use crate::stress::judge::{Findings, Inbox};
use crate::stress::run::Ledger;

#[derive(Clone, Copy)]
pub(crate) struct Tolerances {
    /// If given, the exact rule holds in place of the paired tests.
    pub(crate) loops: Option<Tolerance>,
    pub(crate) time: Tolerance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GateOutcome {
    Pass,
    Fail,
    Slower,
}

pub(crate) struct Comparison {
    pub(crate) ledger: Ledger,
    /// Faults that the baseline does not accept.
    pub(crate) faults: Findings,
    pub(crate) accepted: Findings,
    /// The signatures of accepted failures that no longer show.
    pub(crate) mended: Vec<String>,
    /// How many right answers say less than they did.
    pub(crate) weakenings: BTreeMap<Weakening, u64>,
    /// Every figure compared. There are none after a fault, as a wrong solver's cost means nothing.
    pub(crate) movements: Vec<Movement>,
    /// Whether release 1.0.0 wrote the baseline, which then knows nothing of single cases.
    pub(crate) is_coarse: bool,
}

impl Comparison {
    pub(crate) fn outcome(&self) -> GateOutcome {
        if !self.faults.0.is_empty() || !self.weakenings.is_empty() {
            GateOutcome::Fail
        } else if self.movements.iter().any(|movement| movement.regressed) {
            GateOutcome::Slower
        } else {
            GateOutcome::Pass
        }
    }
}

impl Baseline {
    pub(crate) fn compare(
        &self,
        candidate: Candidate,
        tolerances: Tolerances,
        show: impl Fn(f64),
    ) -> Result<Comparison, GateError> {
        if self.suite.cases == 0 {
            return Err(GateError::NoCases);
        } else if self.task != candidate.solver.task() {
            return Err(GateError::OtherTask(self.task.name()));
        }
        let mut pass = self.suite.run(candidate, show)?;
        let mut comparison = self.compare_answers(&pass);
        if comparison.faults.0.is_empty() {
            let is_whole = self.by_case.as_ref().is_none_or(|all| all.covers(self.suite.cases));
            if pass.state.tally.digest() != self.digest || !is_whole {
                return Err(GateError::WrongDigest);
            }
            pass.check_conclusive()?;
        }
        if comparison.outcome() == GateOutcome::Pass {
            let inbox = Inbox::default();
            let movements = self.compare_costs(&pass, candidate, tolerances, &inbox)?;
            pass.add_failures(inbox.take());
            comparison = self.compare_answers(&pass);
            if comparison.outcome() == GateOutcome::Pass {
                comparison.movements = movements;
            }
        }
        candidate.shrink(&mut comparison.faults)?;
        Ok(comparison)
    }

    fn compare_answers(&self, pass: &Pass) -> Comparison {
        let (accepted, faults) = self.sort_failures(pass);
        let is_mended = |known: &&String| !accepted.has(known) && !faults.has(known);
        Comparison {
            ledger: pass.ledger,
            mended: self.accepted.keys().filter(is_mended).cloned().collect(),
            weakenings: self.by_case.as_ref().map(|all| all.weakenings(pass)).unwrap_or_default(),
            movements: Vec::new(),
            is_coarse: self.by_case.is_none(),
            faults,
            accepted,
        }
    }

    fn compare_costs(
        &self,
        pass: &Pass,
        candidate: Candidate,
        tolerances: Tolerances,
        inbox: &Inbox,
    ) -> Result<Vec<Movement>, GateError> {
        match (&self.cost, &self.by_case, tolerances.loops) {
            (Cost::Loops(before), Some(by_case), None) => by_pairs(before, by_case, pass),
            (Cost::Loops(before), _, tolerance) => {
                by_tolerance(before, pass, tolerance.unwrap_or(Tolerance::USUAL))
            }
            (&Cost::RelativeTime(before), by_case, _) => {
                let acceptable = |after| tolerances.time.allows(before, after);
                let timing = Timing::new(&self.suite, pass, by_case.is_some())?;
                let after = timing.best(candidate.executor, inbox, acceptable)?;
                let (group, figure) = ("all".into(), "time, per mille of the reference's");
                Ok(vec![Movement { group, figure, before, after, regressed: !acceptable(after) }])
            }
        }
    }
}
