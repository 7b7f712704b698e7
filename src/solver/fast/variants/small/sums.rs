//! What a sum rules out.

use std::sync::LazyLock;

use super::infer::Inference;
use super::layout::{Cells, SignedSum, bit, each};
use crate::grid::{Cell, Digit, DigitSet};
use crate::solver::fast::variants::search::Conflict;

/// Up to this many open cells of a sum are fitted exactly, and more only to its bounds.
const FEW: usize = 3;
const LARGEST_CAGE_SUM: usize = 45;

/// The sets of digits, by their size and their sum.
static DIGIT_SETS: LazyLock<[[Vec<DigitSet>; LARGEST_CAGE_SUM + 1]; 10]> = LazyLock::new(|| {
    let mut sets = [const { [const { Vec::new() }; _] }; _];
    for set in (0..1 << 9).map(DigitSet) {
        let sum: usize = set.iter().map(|digit| usize::from(digit.get())).sum();
        let own: &mut [Vec<DigitSet>; LARGEST_CAGE_SUM + 1] = &mut sets[set.len()];
        own[sum].push(set);
    }
    sets
});

impl Inference<'_> {
    pub(super) fn look_at_sums(
        &mut self,
        sums: &[SignedSum],
        narrowed: Cells,
    ) -> Result<(), Conflict> {
        sums.iter()
            .filter(|sum| sum.cells & narrowed != 0)
            .try_for_each(|sum| self.look_at_sum(sum))
    }

    fn look_at_sum(&mut self, sum: &SignedSum) -> Result<(), Conflict> {
        let (open, mut rest) = (sum.cells & self.state.open, sum.total);
        for cell in each(sum.cells ^ open) {
            rest -= self.term(cell, sum.subtracted).least;
        }
        let can_hold = match open {
            0 => rest == 0,
            _ if sum.is_cage || (open & sum.subtracted == 0 && self.layout.all_differ(open)) => {
                self.fit_cage(open, rest)
            }
            _ => self.fit_bounds(open, sum.subtracted, rest),
        };
        if can_hold {
            return Ok(());
        }
        let blamed = each(if open == 0 { sum.cells } else { open });
        let blamed = blamed.min_by_key(|cell| self.state.digits[cell.index()].len());
        Err(Conflict(blamed.map_or(0, Cell::index)))
    }

    /// Keeps the digits of the sets that these different cells could still hold.
    fn fit_cage(&mut self, cells: Cells, total: i32) -> bool {
        // Eight lanes fill a vector register. A cage of nine cells is a house.
        let (mut held, mut kept, mut count) = ([0_u16; 8], [0_u16; 8], 0);
        for cell in each(cells) {
            held[count % 8] = self.state.digits[cell.index()].0;
            count += 1;
        }
        let sets = DIGIT_SETS.get(count).and_then(|by_sum| by_sum.get(total as usize));
        let Some(sets) = sets else { return false };
        if count == 9 {
            return sets.iter().any(|set| set.iter().all(|digit| self.must_hold(cells, digit)));
        }
        let offered = held.iter().fold(0, |all, own| all | own);
        let mut needed = None;
        for &DigitSet(set) in sets.iter().filter(|set| set.0 & !offered == 0) {
            // A cell with one digit of the set keeps that digit from the others.
            let own = held.map(|digits| digits & set);
            let lone = own.map(|own| if own & own.wrapping_sub(1) == 0 { own } else { 0 });
            let taken = lone.iter().fold(0, |all, lone| all | lone);
            let filled: u16 = own.iter().map(|&own| u16::from(own != 0)).sum();
            if usize::from(filled) == count && lone.iter().sum::<u16>() == taken {
                kept = std::array::from_fn(|at| kept[at] | lone[at] | own[at] & !taken);
                needed = Some(needed.unwrap_or(set) & set);
            }
        }
        let Some(needed) = needed else { return false };
        each(cells).zip(kept).for_each(|(cell, digits)| self.keep(cell, DigitSet(digits)));
        DigitSet(needed).iter().all(|digit| self.must_hold(cells, digit))
    }

    #[inline(always)]
    fn term(&self, cell: Cell, subtracted: Cells) -> Term {
        let digits = self.state.digits[cell.index()];
        let (low, high) =
            (digits.0.trailing_zeros() as i32 + 1, 16 - digits.0.leading_zeros() as i32);
        let (sign, least, most) =
            if subtracted & bit(cell) == 0 { (1, low, high) } else { (-1, -high, -low) };
        Term { cell, digits, sign, least, most }
    }

    /// Keeps the digits with which the other cells can make up the total, were repeats allowed.
    fn fit_bounds(&mut self, cells: Cells, subtracted: Cells, total: i32) -> bool {
        let (mut above_least, mut below_most, mut widest, mut count) = (total, -total, 0, 0);
        for Term { least, most, .. } in each(cells).map(|cell| self.term(cell, subtracted)) {
            (above_least, below_most) = (above_least - least, below_most + most);
            (widest, count) = (widest.max(most - least), count + 1);
        }
        let slack = above_least.min(below_most);
        // A cell that has just lost its last candidate has no bounds.
        if slack < 0
            || each(cells & self.singles).any(|cell| self.state.digits[cell.index()].is_empty())
        {
            return false;
        } else if count <= FEW {
            return self.fit_exactly(cells, subtracted, above_least);
        }
        for cell in each(cells).take_while(|_| slack < widest) {
            let term = self.term(cell, subtracted);
            self.keep(
                cell,
                term.digits_with(|value| {
                    (term.most - below_most..=term.least + above_least).contains(&value)
                }),
            );
        }
        true
    }

    /// The same for a few cells, whose values must be `surplus` more than their least in all.
    fn fit_exactly(&mut self, cells: Cells, subtracted: Cells, surplus: i32) -> bool {
        // Each term, with one bit for every surplus that those before it can have.
        let (mut terms, mut reached) = ([None; FEW], 1_u32);
        for (slot, cell) in terms.iter_mut().zip(each(cells)) {
            let term = self.term(cell, subtracted);
            *slot = Some((term, reached));
            reached =
                term.digits.iter().fold(0, |all, d| all | reached << (term.value(d) - term.least));
        }
        let mut wanted = 1_u32 << surplus;
        if reached & wanted == 0 {
            return false;
        }
        for (term, before) in terms.into_iter().rev().flatten() {
            let fitting = term.digits_with(|value| wanted >> (value - term.least) & before != 0);
            wanted = fitting.iter().fold(0, |all, d| all | wanted >> (term.value(d) - term.least));
            self.keep(term.cell, fitting);
        }
        true
    }
}

/// What one cell can add to a sum.
#[derive(Clone, Copy)]
struct Term {
    cell: Cell,
    digits: DigitSet,
    sign: i32,
    least: i32,
    most: i32,
}

impl Term {
    fn value(&self, digit: Digit) -> i32 {
        self.sign * i32::from(digit.get())
    }

    fn digits_with(&self, fits: impl Fn(i32) -> bool) -> DigitSet {
        self.digits.iter().filter(|&digit| fits(self.value(digit))).collect()
    }
}
