//! Seeded grids. A case is a pure function of its id.
//!
//! Everything here is a recipe: a change to any draw changes released case ids, and so needs a new
//! recipe version. To leave the solver free to change, recipes ask it only questions with one true
//! answer, and never use "the first solution found".

mod case_id;
mod corpus;
mod family;
mod mask;
mod mix;
pub(crate) mod seventeen;
mod symmetry;
mod v1;

pub use case_id::CaseId;
pub(crate) use family::{ClueRange, Family, FamilyName};
pub(crate) use mask::Mask;
pub(crate) use mix::{Mix, Source};
pub(crate) use symmetry::Symmetry;
use v1::budgeted;

use crate::grid::{Grid, Rules};
use crate::solver::fast::FastSolver;
use crate::solver::{Class, Solver};
use crate::support::rng::Rng;

/// A request for grids that cannot be met. The message gives the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GenerateError(String);

/// A grid, and the class that its family promises, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Case {
    pub(crate) grid: Grid,
    pub(crate) promised: Option<Class>,
}

impl Case {
    const fn of(class: Class, grid: Grid) -> Self {
        Self { grid, promised: Some(class) }
    }

    pub(crate) const fn unknown(grid: Grid) -> Self {
        Self { grid, promised: None }
    }
}

/// Builds cases, and keeps its working memory between them.
#[derive(Debug, Default)]
pub(crate) struct Generator {
    solver: FastSolver,
}

impl Generator {
    pub(crate) fn case(&mut self, id: &CaseId) -> Result<Case, GenerateError> {
        self.workshop(id.rules, Rng::new(id.seed, id.index)).build(&id.family)
    }

    pub(crate) fn workshop(&mut self, rules: Rules, rng: Rng) -> Workshop<'_> {
        Workshop { rules, rng, solver: &mut self.solver }
    }
}

/// What a recipe works with.
pub(crate) struct Workshop<'a> {
    rules: Rules,
    pub(crate) rng: Rng,
    solver: &'a mut FastSolver,
}

impl Workshop<'_> {
    pub(crate) fn class_of(&mut self, grid: &Grid) -> Class {
        self.solver.solve(grid).verdict.class().expect("the solver has no loop limit")
    }

    fn only_solution(&mut self, puzzle: &Grid) -> Grid {
        let verdict = self.solver.solve(puzzle).verdict;
        debug_assert_eq!(verdict.class(), Some(Class::Unique));
        *verdict.witnesses().next().expect("the puzzle is unique")
    }
}

#[cfg(test)]
mod tests;
