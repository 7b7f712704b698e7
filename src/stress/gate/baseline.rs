//! What the gate runs, and what that cost when the baseline was written.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{GateError, timing};
use crate::generate::Mix;
use crate::stress::hunt::Unit;
use crate::stress::judge::{Finding, SolverSpec};
use crate::stress::run::{self, Crew, Histogram, Plan, Regression, State, Status, Tally};
use crate::support::rng::Seed;
use crate::support::stored::Stored;

/// The row of the cost table that holds the literal grids.
const SAVED_GRIDS: &str = "saved grids";

/// The solver at the gate.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<'a> {
    pub(crate) solver: &'a SolverSpec,
    pub(crate) max_timeouts: u64,
}

/// The grids that a gate runs: literal ones first, then seeded cases.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Suite {
    pub(crate) seed: Seed,
    pub(crate) cases: u64,
    pub(crate) mix: Mix,
    /// Saved findings, which stay from one update to the next.
    pub(crate) findings: Vec<Regression>,
    /// The costliest cases at the latest update.
    pub(crate) worst: Vec<Regression>,
}

impl Suite {
    fn plan(&self, Candidate { solver, max_timeouts }: Candidate) -> Plan {
        let regressions = [&self.worst[..], &self.findings].concat();
        Plan {
            regressions,
            max_timeouts,
            ..Plan::new(self.seed.clone(), self.mix.clone(), solver.clone(), self.cases)
        }
    }

    /// Runs every grid. `show` gets the share that is done.
    pub(crate) fn run(
        &self,
        candidate: Candidate,
        crew: Crew,
        show: impl Fn(f64),
    ) -> Result<Tally, GateError> {
        let (plan, mut state) = (self.plan(candidate), State::default());
        run::run(&plan, &mut state, crew, |state, _| {
            show(plan.fraction_done(state));
            Ok(())
        })?;
        if state.status != Status::Complete {
            return Err(std::io::Error::from(std::io::ErrorKind::Interrupted).into());
        }
        Ok(state.tally)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Loops {
    /// The cases that gave a count.
    pub(super) cases: u64,
    pub(super) total: u64,
    pub(super) p99: u64,
    pub(super) max: u64,
}

impl Loops {
    /// By family, then the literal grids.
    pub(super) fn table(tally: &Tally) -> BTreeMap<String, Self> {
        let families = tally.families.iter().map(|(name, counts)| (name.to_string(), counts));
        let rows = families.chain([(SAVED_GRIDS.to_owned(), &tally.regressions)]);
        rows.map(|(name, counts)| (name, Self::of(&counts.loops)))
            .filter(|(_, loops)| loops.cases > 0)
            .collect()
    }

    fn of(loops: &Histogram) -> Self {
        Self {
            cases: loops.cases(),
            total: loops.total,
            p99: loops.percentile(9900),
            max: loops.max,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Cost {
    Loops(BTreeMap<String, Loops>),
    /// For a solver with no steady counter: its time, in thousandths of the reference's.
    RelativeTime(u64),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Baseline {
    #[serde(flatten)]
    pub(crate) suite: Suite,
    /// Whether it was written for another program than Ninefold.
    pub(crate) external: bool,
    pub(super) digest: String,
    pub(super) cost: Cost,
    /// Known failures: how often each signature may show.
    pub(super) accepted: BTreeMap<String, u64>,
}

impl Stored for Baseline {
    const NAME: &str = "baseline";
    const VERSION: u32 = 1;
}

impl Baseline {
    /// Measures a solver on `suite`, with fresh worst cases. The baseline accepts the findings that
    /// come with it.
    pub(crate) fn record(
        mut suite: Suite,
        candidate: Candidate,
        crew: Crew,
        show: impl Fn(f64),
    ) -> Result<(Self, Vec<Finding>), GateError> {
        suite.worst.clear();
        let survey = suite.run(candidate, crew, |done| show(done / 2.0))?;
        let unit = Unit::for_solver(&mut *(crew.new_subject)()?, suite.mix.rules())?;
        suite.worst =
            survey.worst.iter().map(|kept| Regression::of(kept.case.clone(), kept.grid)).collect();
        let tally = suite.run(candidate, crew, |done| show(0.5 + done / 2.0))?;
        let loops = Loops::table(&tally);
        let seeded = |tally: &Tally| {
            Vec::from_iter(tally.families.values().map(|counts| counts.loops.clone()))
        };
        let cost = if unit == Unit::Loops && seeded(&survey) == seeded(&tally) {
            Cost::Loops(loops)
        } else {
            Cost::RelativeTime(timing::typical(&timing::sample(&suite)?, crew)?)
        };
        super::compare::check_conclusive(&tally)?;
        let accepted = tally
            .findings
            .iter()
            .map(|(signature, found)| (signature.clone(), found.count))
            .collect();
        let external = !candidate.solver.is_builtin();
        Ok((
            Self { suite, external, digest: tally.digest(), cost, accepted },
            tally.findings.into_values().collect(),
        ))
    }

    /// What the gate will compare, in words.
    pub(crate) fn measure(&self) -> &'static str {
        match self.cost {
            Cost::Loops(_) => "loop counts",
            Cost::RelativeTime(_) => {
                "time against the reference, as the solver has no steady loop counter"
            }
        }
    }
}
