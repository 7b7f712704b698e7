//! Singles and locked candidates, until nothing changes.

use super::layout::{Cells, Layout, MOST_CELLS, bit, each};
use crate::grid::{Cell, Digit, DigitSet, Grid};
use crate::solver::fast::variants::search::Conflict;

/// What is still possible.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidates {
    /// For each digit, the cells that may hold it or do.
    pub(super) places: [Cells; 9],
    pub(super) digits: [DigitSet; MOST_CELLS],
    /// The cells whose digit is not yet struck from their peers.
    pub(super) open: Cells,
}

pub(super) struct Inference<'a> {
    pub(super) layout: &'a Layout,
    pub(super) state: &'a mut Candidates,
    /// The cells that are down to one candidate or none.
    pub(super) singles: Cells,
    /// For each digit, the places that it has lost since its houses were last looked at.
    lost: [Cells; 9],
    /// The cells that have lost a candidate since their sums were last looked at.
    narrowed: Cells,
}

impl<'a> Inference<'a> {
    pub(super) const fn new(layout: &'a Layout, state: &'a mut Candidates) -> Self {
        Self { layout, state, singles: 0, lost: [0; 9], narrowed: 0 }
    }

    /// For a blank state.
    pub(super) fn start(mut self, puzzle: &Grid) -> Result<(), Conflict> {
        let (layout, state) = (self.layout, &mut *self.state);
        // Striking all the givens' peers at once is much quicker than placing each.
        let mut seen: [Cells; 9] = [0; 9];
        for (cell, digit) in puzzle.clues() {
            seen[digit.index()] |= layout.peers[cell.index()];
            state.open ^= bit(cell);
        }
        state.places = [0; 9];
        for cell in layout.rules.cells() {
            let own = puzzle.get(cell).map_or(layout.rules.all_digits(), DigitSet::of);
            let listed = (own & puzzle.pencilmarks(cell)).iter();
            let digits: DigitSet = listed.filter(|d| seen[d.index()] & bit(cell) == 0).collect();
            digits.iter().for_each(|digit| state.places[digit.index()] |= bit(cell));
            state.digits[cell.index()] = digits;
            match digits.len() {
                0 => return Err(Conflict(cell.index())),
                1 => self.singles |= bit(cell) & state.open,
                _ => {}
            }
        }
        self.lost[..layout.rules.size()].fill(layout.all);
        self.with_every_sum()
    }

    pub(super) fn with_every_sum(mut self) -> Result<(), Conflict> {
        self.narrowed = self.layout.all;
        self.finish()
    }

    pub(super) fn guess(mut self, cell: Cell, digits: DigitSet) -> Result<(), Conflict> {
        self.keep(cell, digits);
        self.finish()
    }

    /// The cheaper inferences come first, as they often make the others needless.
    fn finish(mut self) -> Result<(), Conflict> {
        let mut since_implied: Cells = 0;
        loop {
            while let Some(cell) = each(self.singles).next() {
                let digit =
                    self.state.digits[cell.index()].first().ok_or(Conflict(cell.index()))?;
                self.singles ^= bit(cell);
                self.state.open &= !bit(cell);
                self.strike(digit, self.layout.peers[cell.index()]);
            }
            if let Some(digit) = self.lost.iter().position(|&lost| lost != 0) {
                self.look_at_houses(Digit::from_index(digit))?;
            } else if self.narrowed != 0 && !self.layout.sums.is_empty() {
                let narrowed = std::mem::take(&mut self.narrowed);
                self.look_at_sums(&self.layout.sums, narrowed)?;
                since_implied |= narrowed;
            } else if since_implied != 0 {
                self.look_at_sums(&self.layout.implied, std::mem::take(&mut since_implied))?;
            } else {
                return Ok(());
            }
        }
    }

    fn look_at_houses(&mut self, digit: Digit) -> Result<(), Conflict> {
        let lost = std::mem::take(&mut self.lost[digit.index()]);
        for (house, &cells) in self.layout.houses.iter().enumerate() {
            if cells & lost != 0 && !self.must_hold(cells, digit) {
                return Err(Conflict(Layout::number(house, digit)));
            }
        }
        Ok(())
    }

    /// Draws on the fact that one of these cells holds `digit`. False if none can.
    #[inline(always)]
    pub(super) fn must_hold(&mut self, cells: Cells, digit: Digit) -> bool {
        let all = self.state.places[digit.index()];
        let places = all & cells;
        if places & places.wrapping_sub(1) == 0 {
            each(places & self.state.open).for_each(|cell| self.keep(cell, DigitSet::of(digit)));
            return places != 0;
        }
        let mut seeing_all = all ^ places;
        for cell in each(places) {
            seeing_all &= self.layout.peers[cell.index()];
            if seeing_all == 0 {
                return true;
            }
        }
        self.strike(digit, seeing_all);
        true
    }

    /// Strikes every other digit from a cell.
    #[inline]
    pub(super) fn keep(&mut self, cell: Cell, digits: DigitSet) {
        let others = self.state.digits[cell.index()] - digits;
        others.iter().for_each(|digit| self.strike(digit, bit(cell)));
    }

    #[inline]
    fn strike(&mut self, digit: Digit, cells: Cells) {
        let struck = self.state.places[digit.index()] & cells;
        self.state.places[digit.index()] ^= struck;
        self.lost[digit.index()] |= struck;
        self.narrowed |= struck;
        for cell in each(struck) {
            let digits = &mut self.state.digits[cell.index()];
            digits.remove(digit);
            self.singles |= Cells::from(digits.0 & digits.0.wrapping_sub(1) == 0) << cell.index();
        }
    }
}
