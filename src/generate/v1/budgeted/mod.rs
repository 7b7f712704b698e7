//! Searches whose budget decides the outcome. They are part of the recipe, and frozen: that is why
//! they are plain, and apart from the solver.

mod by_cell;
mod by_square;

use crate::grid::{Cell, Digit, DigitSet, Grid, MAX_CELLS, Rules};
use crate::support::rng::Rng;

/// Nodes that one try at a full grid may take before the next starts afresh.
const FILL_NODES: u32 = 1000;
/// Nodes in which a clue must prove spare, or stay.
const DIG_NODES: u32 = 24;

type Candidates = [DigitSet; MAX_CELLS];

enum Found {
    Solution(Box<Grid>),
    Nothing,
    OutOfBudget,
}

/// What a search may spend, and how it orders its choices: at random, or else rising.
struct Effort<'a> {
    nodes: u32,
    rng: Option<&'a mut Rng>,
}

impl Effort<'_> {
    /// Tries each choice as one node, until one of them ends the search.
    fn branch<T>(
        &mut self,
        mut choices: Vec<T>,
        mut search: impl FnMut(&mut Self, T) -> Found,
    ) -> Found {
        if let Some(rng) = &mut self.rng {
            rng.shuffle(&mut choices);
        }
        for choice in choices {
            let Some(left) = self.nodes.checked_sub(1) else { return Found::OutOfBudget };
            self.nodes = left;
            match search(self, choice) {
                Found::Nothing => {}
                end => return end,
            }
        }
        Found::Nothing
    }

    fn search(&mut self, rules: Rules, candidates: Candidates) -> Found {
        match rules {
            Rules::MAGIC_X => by_square::search(&candidates, self),
            _ => by_cell::search(rules, candidates, self),
        }
    }
}

/// Whether exact answers take too long to dig with.
pub(in crate::generate) fn is_needed(rules: Rules) -> bool {
    rules.size() > 9
}

pub(in crate::generate) fn fill(rules: Rules, rng: &mut Rng) -> Grid {
    loop {
        let mut effort = Effort { nodes: FILL_NODES, rng: Some(rng) };
        if let Found::Solution(grid) = effort.search(rules, [rules.all_digits(); _]) {
            return *grid;
        }
    }
}

/// Whether the budget suffices to prove that the blank `cell` can hold only `digit`.
pub(in crate::generate) fn is_forced(puzzle: &Grid, cell: Cell, digit: Digit) -> bool {
    let mut candidates = [puzzle.rules().all_digits(); _];
    candidates[cell.index()] = puzzle.candidates(cell) - DigitSet::of(digit);
    if candidates[cell.index()].is_empty() {
        return true;
    }
    for (given, digit) in puzzle.clues() {
        candidates[given.index()] = DigitSet::of(digit);
    }
    matches!(
        Effort { nodes: DIG_NODES, rng: None }.search(puzzle.rules(), candidates),
        Found::Nothing
    )
}
