//! Any list of constraints, cell by cell: singles, locked candidates and the bounds of sums.

use super::cell_set::{CellSet, ones};
use super::layout::{CONSTRAINTS, Choice, Layout};
use super::search::{Conflict, Fork, Node};
use crate::grid::{Cell, Digit, DigitSet, Grid, MAX_CELLS, Rules, Sum};

/// Two houses share at most this many cells, so a digit with more places in one is not locked.
const MOST_LOCKED: u8 = 4;

/// One bit for each constraint.
type Constraints = [u64; CONSTRAINTS.div_ceil(64)];

#[derive(Clone, Copy, Debug)]
pub(crate) struct CellNode {
    layout: &'static Layout,
    /// For each digit, the undecided cells that may hold it.
    places: [CellSet; 16],
    /// For each cell, the digits that it may hold: just one, once it is decided.
    digits: [DigitSet; MAX_CELLS],
    /// For each open constraint, its number of options.
    widths: [u8; CONSTRAINTS],
    open: Constraints,
    /// The constraints that have narrowed enough to deserve another look.
    pending: Constraints,
}

impl Default for CellNode {
    fn default() -> Self {
        Self::blank(Layout::of(Rules::CLASSIC))
    }
}

impl Node for CellNode {
    const CONSTRAINTS: usize = CONSTRAINTS;

    fn load(&mut self, puzzle: &Grid) -> Result<(), Conflict> {
        let (rules, layout) = (puzzle.rules(), Layout::of(puzzle.rules()));
        *self = Self::blank(layout);
        layout.constraints().for_each(|number| self.open[number / 64] |= 1 << (number % 64));
        let everywhere: CellSet = rules.cells().collect();
        self.places[..rules.size()].fill(everywhere);
        for (cell, digit) in puzzle.clues() {
            let places = &mut self.places[digit.index()];
            if !places.contains(cell) {
                return Err(Conflict(cell.index()));
            }
            *places = *places - layout.peers[cell.index()];
            self.settle(cell, digit);
        }
        let givens: CellSet = puzzle.clues().map(|(cell, _)| cell).collect();
        for digit in rules.digits() {
            let places = self.places[digit.index()] - givens;
            self.places[digit.index()] = places;
            for cell in places.iter() {
                self.digits[cell.index()].insert(digit);
                layout.satisfied_by(cell, digit).for_each(|number| self.widths[number] += 1);
            }
        }
        self.pending = self.open;
        self.infer()
    }

    fn branch(&mut self, parent: &Self, fork: Fork, option: usize) -> Result<(), Conflict> {
        *self = *parent;
        self.take(fork.constraint, option)?;
        self.infer()
    }

    fn forks(&self) -> impl Iterator<Item = Fork> {
        ones(&self.open).map(|constraint| Fork::new(constraint, self.widths[constraint].into()))
    }

    fn grid(&self) -> Grid {
        Grid::from_fn(self.layout.rules, |cell| {
            let digits = self.digits[cell.index()];
            digits.first().filter(|&digit| digits == DigitSet::of(digit))
        })
    }
}

impl CellNode {
    fn blank(layout: &'static Layout) -> Self {
        Self {
            layout,
            places: Default::default(),
            digits: [DigitSet::EMPTY; _],
            widths: [0; _],
            open: [0; _],
            pending: [0; _],
        }
    }

    fn infer(&mut self) -> Result<(), Conflict> {
        // Locked candidates wait until the singles, which often make them needless, run out.
        let mut narrow: Constraints = [0; _];
        loop {
            while let Some(number) = take_first(&mut self.pending, &self.open) {
                match self.widths[number] {
                    0 | 1 => self.take(number, 0)?,
                    width => {
                        narrow[number / 64] |= u64::from(width <= MOST_LOCKED) << (number % 64)
                    }
                }
            }
            narrow[..MAX_CELLS / 64].fill(0);
            let mut struck = false;
            while !struck {
                struck = match take_first(&mut narrow, &self.open) {
                    Some(number) => self.lock(number),
                    None if !self.layout.sums.is_empty() && self.bound_sums()? => true,
                    None => return Ok(()),
                };
            }
        }
    }

    /// Strikes each digit that is too small or too large for a sum, and tells if there was any.
    #[inline(never)]
    fn bound_sums(&mut self) -> Result<bool, Conflict> {
        let mut struck = false;
        for Sum { cells, total } in self.layout.sums {
            let bounds =
                |digits: DigitSet| (digits.0.trailing_zeros() + 1, 16 - digits.0.leading_zeros());
            let each = cells.iter().map(|cell| bounds(self.digits[cell.index()]));
            let (least, most) = each.fold((0, 0), |(a, b), (low, high)| (a + low, b + high));
            if !(least..=most).contains(total) {
                return Err(Conflict(cells[0].index()));
            }
            // A decided cell is within these bounds, so only open cells lose digits.
            for &cell in cells {
                let digits = self.digits[cell.index()];
                let (low, high) = bounds(digits);
                let allowed = high.saturating_sub(most - total)..=low + (total - least);
                for digit in digits.iter().filter(|digit| !allowed.contains(&digit.get().into())) {
                    self.strike(cell, digit);
                    struck = true;
                }
            }
        }
        Ok(struck)
    }

    /// Strikes a house's digit from the cells that see all of its places, and tells if any had it.
    fn lock(&mut self, constraint: usize) -> bool {
        let Choice::House(house, digit) = self.layout.constraint(constraint) else {
            return false;
        };
        let (places, peers) = (self.places[digit.index()], &self.layout.peers);
        let seeing = (places & house).iter().fold(places, |all, cell| all & peers[cell.index()]);
        seeing.iter().map(|cell| self.strike(cell, digit)).count() > 0
    }

    fn take(&mut self, constraint: usize, option: usize) -> Result<(), Conflict> {
        let choice = match self.layout.constraint(constraint) {
            Choice::Cell(cell) => {
                self.digits[cell.index()].iter().nth(option).map(|digit| (cell, digit))
            }
            Choice::House(house, digit) => {
                (self.places[digit.index()] & house).iter().nth(option).map(|cell| (cell, digit))
            }
        };
        let (cell, digit) = choice.ok_or(Conflict(constraint))?;
        for other in (self.digits[cell.index()] - DigitSet::of(digit)).iter() {
            self.strike(cell, other);
        }
        for peer in (self.places[digit.index()] & self.layout.peers[cell.index()]).iter() {
            self.strike(peer, digit);
        }
        self.places[digit.index()].remove(cell);
        self.settle(cell, digit);
        Ok(())
    }

    fn settle(&mut self, cell: Cell, digit: Digit) {
        self.digits[cell.index()] = DigitSet::of(digit);
        let satisfied = self.layout.satisfied_by(cell, digit);
        satisfied.for_each(|number| self.open[number / 64] &= !(1 << (number % 64)));
    }

    #[inline]
    fn strike(&mut self, cell: Cell, digit: Digit) {
        self.places[digit.index()].remove(cell);
        self.digits[cell.index()].remove(digit);
        self.layout.satisfied_by(cell, digit).for_each(|number| {
            self.widths[number] -= 1;
            let notable = if number < MAX_CELLS { 1 } else { MOST_LOCKED };
            self.pending[number / 64] |= u64::from(self.widths[number] <= notable) << (number % 64);
        });
    }
}

/// Removes the first constraint of `queue` that is still open.
#[inline]
fn take_first(queue: &mut Constraints, open: &Constraints) -> Option<usize> {
    let word = (0..queue.len()).find(|&word| queue[word] & open[word] != 0)?;
    let bit = (queue[word] & open[word]).trailing_zeros() as usize;
    queue[word] ^= 1 << bit;
    Some(64 * word + bit)
}
