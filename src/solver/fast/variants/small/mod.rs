//! Any constraints on a grid of up to 9x9, a puzzle's own included, with a bit board for each digit.

mod implied;
mod infer;
mod layout;
mod sums;

use std::sync::Arc;

use infer::{Candidates, Inference};
use layout::{CONSTRAINTS, Choice, Layout, MOST_CELLS, bit, each};

use super::search::{Conflict, Fork, Node};
use crate::grid::{DigitSet, Extras, Grid, Rules};

/// After so many loops the weights have settled, and a further restart mostly repeats work.
const LONG_ATTEMPT: u64 = 50_000;

#[derive(Clone, Debug)]
pub(crate) struct SmallNode {
    layout: Arc<Layout>,
    candidates: Candidates,
}

impl Default for SmallNode {
    fn default() -> Self {
        Self::blank(Layout::of(&Grid::empty(Rules::CLASSIC)))
    }
}

impl SmallNode {
    /// The other rules have searches that were made for them, or grids that are too large.
    pub(crate) fn suits(rules: Rules) -> bool {
        rules.extras() == Extras::Other && rules.cell_count() <= MOST_CELLS
    }

    fn blank(layout: Arc<Layout>) -> Self {
        let (rules, open) = (layout.rules, layout.all);
        let places = std::array::from_fn(|digit| if digit < rules.size() { open } else { 0 });
        Self { layout, candidates: Candidates { places, digits: [rules.all_digits(); _], open } }
    }

    fn inference(&mut self) -> Inference<'_> {
        Inference::new(&self.layout, &mut self.candidates)
    }
}

impl Node for SmallNode {
    const CONSTRAINTS: usize = CONSTRAINTS;

    fn budget_growth(budget: u64) -> u64 {
        if budget < LONG_ATTEMPT { 6 } else { 36 }
    }

    fn load(&mut self, puzzle: &Grid) -> Result<(), Conflict> {
        *self = Self::blank(Layout::of(puzzle));
        self.inference().start(puzzle)?;
        // Most puzzles that a generator asks about are solved before this would pay.
        let open = self.candidates.open;
        if open != 0 && !self.layout.sums.is_empty() {
            let implied = implied::sums(&self.layout, open)?;
            Arc::make_mut(&mut self.layout).implied = implied;
            self.inference().with_every_sum()?;
        }
        Ok(())
    }

    fn branch(&mut self, parent: &Self, fork: Fork, option: usize) -> Result<(), Conflict> {
        if !Arc::ptr_eq(&self.layout, &parent.layout) {
            self.layout = Arc::clone(&parent.layout);
        }
        self.candidates = parent.candidates;
        let Candidates { places, digits, .. } = &self.candidates;
        let (cell, kept) = match self.layout.constraint(fork.constraint) {
            Choice::Cell(cell) => {
                let (all, share) = (digits[cell.index()], fork.options.div_ceil(fork.width));
                (cell, all.iter().skip(option * share).take(share).collect())
            }
            Choice::House(house, digit) => {
                let cell = each(places[digit.index()] & house).nth(option);
                (cell.ok_or(Conflict(fork.constraint))?, DigitSet::of(digit))
            }
        };
        self.inference().guess(cell, kept)
    }

    fn forks(&self) -> impl Iterator<Item = Fork> {
        let Candidates { places, digits, open } = &self.candidates;
        // Sums gain most from telling a cell's low digits from its high ones.
        let has_sums = !self.layout.sums.is_empty();
        let cells = each(*open).map(move |cell| {
            let fork = Fork::new(cell.index(), digits[cell.index()].len());
            if has_sums { Fork { width: 2, ..fork } } else { fork }
        });
        let houses = if has_sums { &[] } else { &self.layout.houses[..] };
        let digits =
            self.layout.rules.digits().filter(move |digit| places[digit.index()] & open != 0);
        cells.chain(digits.flat_map(move |digit| {
            let places = places[digit.index()] & open;
            houses.iter().enumerate().filter_map(move |(house, cells)| {
                let constraint = Layout::number(house, digit);
                (places & cells != 0)
                    .then(|| Fork::new(constraint, (places & cells).count_ones() as usize))
            })
        }))
    }

    fn grid(&self) -> Grid {
        let Candidates { digits, open, .. } = &self.candidates;
        Grid::from_fn(self.layout.rules, |cell| {
            digits[cell.index()].first().filter(|_| open & bit(cell) == 0)
        })
    }
}
