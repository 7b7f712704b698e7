//! `classify`: whether a grid has no solution, one or several.

use serde::Deserialize;

use super::claim::{Claim, Unreadable};
use super::mistake::{Flaw, Mistake};
use super::rules::{Judgement, TaskRules, Truth};
use crate::grid::{Grid, Rules};
use crate::solver::reference::Dlx;
use crate::solver::{Class, Verdict};

pub(super) struct Classify;

/// A verdict without its grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Meaning {
    None,
    Unique,
    Multiple,
    Solved,
    GaveUp,
}

impl TaskRules for Classify {
    fn read(&self, rules: Rules, words: &[&str]) -> Result<Claim, Unreadable> {
        let is_grid = |word: &str| {
            word.starts_with(|c: char| c.is_ascii_digit() || c == '.')
                || word.len() == rules.cell_count()
        };
        let (meaning, grids) = match words {
            [] => return Err(Unreadable::Empty),
            ["none", grids @ ..] => (Meaning::None, grids),
            ["unique", grids @ ..] => (Meaning::Unique, grids),
            ["multiple", grids @ ..] => (Meaning::Multiple, grids),
            ["solved", grids @ ..] => (Meaning::Solved, grids),
            ["gaveup", grids @ ..] => (Meaning::GaveUp, grids),
            [first, ..] if is_grid(first) => (Meaning::Solved, words),
            _ => return Err(Unreadable::UnknownWord),
        };
        verdict_of(rules, meaning, grids).map(Claim::Verdict)
    }

    fn judge(&self, grid: &Grid, truth: &Truth, claim: &Claim, _: &mut Dlx) -> Judgement {
        let Claim::Verdict(verdict) = claim else { return Judgement::Wrong(Mistake::OtherTask) };
        match mistake_in(verdict, grid, truth.class) {
            Some(mistake) => Judgement::Wrong(mistake),
            None if truth.reference.verdict == Verdict::GaveUp => Judgement::Undecided,
            None => Judgement::Right,
        }
    }
}

pub(crate) fn verdict_of(
    rules: Rules,
    meaning: Meaning,
    lines: &[impl AsRef<str>],
) -> Result<Verdict, Unreadable> {
    let grid = |line| {
        Grid::parse(rules, AsRef::as_ref(line))
            .map_err(|cause| Unreadable::BadGrid(cause.to_string()))
    };
    Ok(match (meaning, lines) {
        (Meaning::None, []) => Verdict::None,
        (Meaning::GaveUp, []) => Verdict::GaveUp,
        (Meaning::Unique, []) => Verdict::Unique(None),
        (Meaning::Unique, [only]) => Verdict::Unique(Some(grid(only)?)),
        (Meaning::Multiple, []) => Verdict::Multiple(None, None),
        (Meaning::Multiple, [first]) => Verdict::Multiple(Some(grid(first)?), None),
        (Meaning::Multiple, [first, second]) => {
            Verdict::Multiple(Some(grid(first)?), Some(grid(second)?))
        }
        (Meaning::Solved, [solution]) => Verdict::Solved(grid(solution)?),
        (Meaning::Solved, []) => return Err(Unreadable::MissingGrid),
        _ => return Err(Unreadable::TooManyWords),
    })
}

/// What is wrong with a verdict on `puzzle`. Without a true class, its grids are still checked.
pub(crate) fn mistake_in(
    verdict: &Verdict,
    puzzle: &Grid,
    truth: Option<Class>,
) -> Option<Mistake> {
    let claimed = verdict.class();
    match (verdict, truth) {
        (Verdict::GaveUp, _) => return Some(Mistake::GaveUp),
        (_, Some(truth)) if claimed.map_or(truth == Class::None, |class| class != truth) => {
            return Some(Mistake::WrongClass { claimed, truth });
        }
        _ => {}
    }
    let flaw = match (verdict.witnesses().find(|witness| !witness.solves(puzzle)), verdict) {
        (Some(witness), _) => flaw_of(witness, puzzle),
        (None, Verdict::Multiple(Some(first), Some(second))) if first == second => Flaw::SameTwice,
        (None, _) => return None,
    };
    Some(Mistake::BadSolution(flaw))
}

fn flaw_of(witness: &Grid, puzzle: &Grid) -> Flaw {
    if witness.rules() != puzzle.rules() {
        Flaw::OtherRules
    } else if !witness.is_full() {
        Flaw::Blanks
    } else if puzzle.clues().any(|(cell, digit)| witness.get(cell) != Some(digit)) {
        Flaw::ChangesAGiven
    } else {
        Flaw::BreaksTheRules
    }
}
