//! What a puzzle holds beside its givens: regions, cages or candidates.
//!
//! A grid of up to 9x9 leaves two thirds of its bytes unused, and keeps one 16-bit mark for each
//! cell there. So a marked puzzle is a [`Grid`] like any other, which is copied, compared, stored
//! and handed to a [`Solver`](crate::Solver) as those are, and classic grids pay nothing for it.

mod cages;
mod candidates;
mod regions;

use super::{Cage, Cell, Constraint, Digit, Grid, MAX_CELLS, Markings, Rules};
use crate::support::text::ParseError;

/// The cells of the largest grid that can be marked. The marks start after them.
const MOST_CELLS: usize = 81;

/// One cell's share of the markings. 0 says nothing, whatever their kind.
type Mark = u16;

impl Grid {
    fn mark(&self, cell: Cell) -> Mark {
        let at = MOST_CELLS + 2 * cell.index();
        Mark::from_be_bytes([self.values[at], self.values[at + 1]])
    }

    fn set_mark(&mut self, cell: Cell, mark: Mark) {
        self.values[MOST_CELLS + 2 * cell.index()..][..2].copy_from_slice(&mark.to_be_bytes());
    }

    fn has(&self, markings: Markings) -> bool {
        self.rules.markings() == Some(markings)
    }

    /// Whether it is only digits and blanks, as a solution is under any rules.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.rules.markings().is_none_or(|markings| {
            self.values[MOST_CELLS..] == [0; MAX_CELLS - MOST_CELLS]
                && (self.clue_count() > 0 || !markings.replace_givens())
        })
    }

    /// The digits alone.
    #[inline]
    pub(crate) fn plain(mut self) -> Self {
        if self.rules.markings().is_some() {
            self.values[MOST_CELLS..].fill(0);
        }
        self
    }

    /// These markings, with the digits of another grid of the same size.
    pub(crate) fn filled_with(mut self, digits: &Self) -> Self {
        self.values[..digits.values().len()].copy_from_slice(digits.values());
        self
    }

    /// All that tells this grid from another under the same rules: for hashing.
    pub(crate) fn bytes(&self) -> &[u8] {
        if self.rules.markings().is_some() { &self.values } else { self.values() }
    }

    /// What a solution must keep beyond the givens and the constraints of the rules.
    pub(crate) fn own_constraints(&self) -> Vec<Constraint> {
        match self.rules.markings() {
            None => Vec::new(),
            Some(Markings::Regions) => {
                self.regions().into_iter().map(Constraint::Distinct).collect()
            }
            Some(Markings::Cages) => self.cages().into_iter().map(Constraint::Cage).collect(),
            Some(Markings::Candidates) => {
                let marked = self.rules.cells().filter(|&cell| self.mark(cell) != 0);
                marked.map(|cell| Constraint::Candidates(cell, self.pencilmarks(cell))).collect()
            }
        }
    }

    /// The one of those that concerns `cell`.
    #[inline]
    pub(super) fn own_constraint_at(&self, cell: Cell) -> Option<Constraint> {
        match self.rules.markings()? {
            Markings::Regions => {
                let region = self.region(cell);
                let cells = self.rules.cells().filter(|&other| self.region(other) == region);
                Some(Constraint::Distinct(cells.collect()))
            }
            Markings::Cages => self.cage_at(cell).map(Constraint::Cage),
            Markings::Candidates => Some(Constraint::Candidates(cell, self.pencilmarks(cell))),
        }
    }

    /// Takes on the markings of `original`, rearranged and relabelled.
    pub(super) fn with_markings_of(
        mut self,
        original: &Self,
        source: impl Fn(Cell) -> Cell,
        relabel: impl Fn(Digit) -> Digit,
    ) -> Self {
        let cells = self.rules.cells();
        match self.rules.markings() {
            None => {}
            Some(Markings::Regions) => self.set_regions(|cell| original.region(source(cell))),
            Some(Markings::Cages) => {
                // Only the reversal of the digits keeps sums.
                let is_reversed = relabel(Digit::from_index(0)).index() != 0;
                for Cage { cells: own, sum } in original.cages() {
                    let most = (own.len() * (self.rules.size() + 1)) as u32;
                    let sum = if is_reversed && sum < most { most - sum } else { sum };
                    let cells = cells.clone().filter(|&cell| own.contains(&source(cell))).collect();
                    self.add_cage(&Cage { cells, sum });
                }
            }
            Some(Markings::Candidates) => cells.for_each(|cell| {
                let digits = original.pencilmarks(source(cell));
                self.set_pencilmarks(cell, digits.iter().map(&relabel).collect());
            }),
        }
        self
    }

    /// Reads a puzzle in the notation of its rules.
    pub(crate) fn parse_marked(rules: Rules, line: &str) -> Result<Self, ParseError> {
        let empty = Self::empty(rules);
        match rules.markings() {
            None => Self::parse_digits(rules, line),
            Some(Markings::Regions) => empty.parse_regions(line),
            Some(Markings::Cages) => empty.parse_cages(line),
            Some(Markings::Candidates) => empty.parse_candidates(line),
        }
    }

    pub(super) fn write_marked(&self, markings: Markings, out: &mut Vec<u8>) {
        match markings {
            Markings::Regions => self.write_regions(out),
            Markings::Cages => self.write_cages(out),
            Markings::Candidates => self.write_candidates(out),
        }
    }
}

#[cfg(test)]
mod tests;
