//! Singles, then a guess in the first cell with the fewest candidates.

use super::budget::{Budget, Candidates, Found};
use crate::grid::{Cell, DigitSet, Grid, Rules};

pub(super) fn search(rules: Rules, mut candidates: Candidates, budget: &mut Budget) -> Found {
    if !settle_singles(rules, &mut candidates) {
        return Found::Nothing;
    }
    let count = |cell: &Cell| candidates[cell.index()].len();
    let Some(cell) = rules.cells().filter(|cell| count(cell) > 1).min_by_key(count) else {
        return Found::Solution(Box::new(Grid::from_fn(rules, |cell| {
            candidates[cell.index()].first()
        })));
    };
    budget.branch(candidates[cell.index()].iter().collect(), |budget, digit| {
        let mut narrowed = candidates;
        narrowed[cell.index()] = DigitSet::of(digit);
        search(rules, narrowed, budget)
    })
}

/// Applies naked and hidden singles until none is left. Returns `false` on a contradiction.
fn settle_singles(rules: Rules, candidates: &mut Candidates) -> bool {
    let is_single = |digits: u16| digits & digits.wrapping_sub(1) == 0;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for house in &rules.houses().cells {
            let (mut once, mut twice, mut placed, mut clashes) = (0, 0, 0, 0);
            for cell in house {
                let digits = candidates[cell.index()].0;
                let single = if is_single(digits) { digits } else { 0 };
                (twice, clashes) = (twice | once & digits, clashes | placed & single);
                (once, placed) = (once | digits, placed | single);
            }
            if clashes != 0 || once != rules.all_digits().0 {
                return false;
            }
            for cell in house {
                let digits = &mut candidates[cell.index()].0;
                let hidden = *digits & !twice;
                let rest = if is_single(*digits) { *digits } else { *digits & !placed };
                if rest == 0 || !is_single(hidden) {
                    return false;
                }
                let narrowed = if hidden == 0 { rest } else { hidden };
                changed |= std::mem::replace(digits, narrowed) != narrowed;
            }
        }
        let Some(struck) = settle_pairs(rules, candidates) else { return false };
        changed |= struck;
    }
    true
}

/// For pairs of cells that must differ. Tells if anything changed, or `None` on a clash.
fn settle_pairs(rules: Rules, candidates: &mut Candidates) -> Option<bool> {
    let mut changed = false;
    for &[one, other] in &rules.houses().pairs {
        let (a, b) = (candidates[one.index()], candidates[other.index()]);
        for (cell, own, rival) in [(one, a, b), (other, b, a)] {
            if rival.0.is_power_of_two() && !(own & rival).is_empty() {
                candidates[cell.index()] = Some(own - rival).filter(|rest| !rest.is_empty())?;
                changed = true;
            }
        }
    }
    Some(changed)
}
