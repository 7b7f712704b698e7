//! A stress run from Rust, on a solver in the same process.

mod summary;

use std::fmt;
use std::num::NonZeroUsize;

pub use summary::{Finding, Summary};

use crate::generate::{Family, Mix, Source};
use crate::grid::Rules;
use crate::solver::Solver;
use crate::stress::run::{DEFAULT_CASES, Plan, RunOptions, State, run};
use crate::stress::subject::{Control, Executor, NewSolver, SolverSpec};
use crate::stress::task::Task;
use crate::support::pool::all_cores;
use crate::support::rng::Seed;

/// A seeded stress run, with the same cases and the same checks as `ninefold stress`.
///
/// ```
/// use ninefold::{FastSolver, Stress};
///
/// let summary = Stress::new(42).cases(1_000).run(FastSolver::new)?;
/// assert!(summary.passed(), "{summary}");
/// # Ok::<(), ninefold::StressError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Stress {
    seed: Seed,
    cases: u64,
    rules: Rules,
    families: Vec<String>,
    threads: Option<NonZeroUsize>,
}

/// A run that could not be made, such as one with an unknown family. The message gives the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct StressError(String);

impl StressError {
    fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }
}

impl Stress {
    /// 200,000 classic 9x9 cases of the default mix, on all cores. The seed is a number or any text.
    pub fn new(seed: impl fmt::Display) -> Self {
        let Ok(seed) = seed.to_string().parse();
        Self {
            seed,
            cases: DEFAULT_CASES,
            rules: Rules::CLASSIC,
            families: Vec::new(),
            threads: None,
        }
    }

    /// Sets how many cases to run.
    pub fn cases(self, cases: u64) -> Self {
        Self { cases, ..self }
    }

    /// Sets the size and variant of the grids.
    pub fn rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Replaces the default mix by families that take turns. Each is written as in a case id:
    /// `sparse`, `minimal.rot180`, `clues.22-26`.
    pub fn families(self, families: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { families: families.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets the number of worker threads; 0 means all cores. This never changes a result.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Runs every case. Each thread makes its own solver, and makes it again after a panic.
    ///
    /// A wrong answer or a panic is a finding in the summary, with a shrunk grid. A solver that
    /// never returns hangs the run: only `ninefold stress --solver` can time one out.
    pub fn run<S: Solver>(
        &self,
        new_solver: impl Fn() -> S + Sync,
    ) -> Result<Summary, StressError> {
        let plan = Plan::new(self.seed.clone(), self.mix()?, SolverSpec::InProcess, self.cases);
        let executor = Executor {
            threads: self.threads.unwrap_or_else(all_cores),
            solver: &NewSolver(&new_solver),
            task: Task::Classify,
            control: Control::default(),
        };
        let (mut state, options) =
            (State::default(), RunOptions::<()> { row: None, follows_up: true });
        run(&plan, &mut state, &executor, options, |_, _, _| Ok(())).map_err(StressError::new)?;
        Ok(Summary::new(plan, state))
    }

    fn mix(&self) -> Result<Mix, StressError> {
        if self.families.is_empty() {
            return Ok(Mix::default_for(self.rules));
        }
        let families = self.families.iter().map(|name| Family::parse(self.rules, name));
        let families = families.collect::<Result<_, _>>().map_err(StressError::new)?;
        Mix::new(self.rules, vec![Source::Families(families)]).map_err(StressError::new)
    }
}
