//! Inference on 256 grids at once, one in each bit of a wide word.
//!
//! The solver says only whether a grid has solutions. The search needs to know how many candidates
//! singles and locked candidates leave, for millions of grids a second.
//!
//! The steps are kept out of line. Inlined, they make the compiler vectorise across boxes, with
//! gathers, in place of within a word, which is six times slower.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not, Range};

use crate::grid::{Cell, Digit, DigitSet};

/// The grids in a batch.
pub(super) const LANES: usize = 256;

/// The digits that are still possible in each cell.
pub(super) type Candidates = [DigitSet; 81];

/// The number of candidates that inference leaves in each lane: 81 in a solved grid, and `None`
/// after a contradiction.
pub(super) type Openness = [Option<u16>; LANES];

/// A round reaches every house once. A few grids would learn more from further rounds, but the
/// whole batch would wait for them.
const ROUNDS_FOR_GRIDS: usize = 10;
const ROUNDS_FOR_TRIALS: usize = 8;

/// One more clue for the grid with the number `base`.
#[derive(Clone, Copy)]
pub(super) struct Trial {
    pub(super) base: usize,
    pub(super) cell: Cell,
    pub(super) digit: Digit,
}

/// One bit for each grid.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Bits([u32; LANES / 32]);

macro_rules! bitwise {
    ($($name:ident::$method:ident),+) => {$(
        impl $name for Bits {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )+};
}
bitwise!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

impl Not for Bits {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

impl Bits {
    const NONE: Self = Self([0; _]);
    const ALL: Self = Self([u32::MAX; _]);

    fn of(lanes: Range<usize>) -> Self {
        let below =
            |end: usize, word: usize| !u32::MAX.unbounded_shl(end.saturating_sub(32 * word) as u32);
        Self(from_fn(|word| below(lanes.end, word) & !below(lanes.start, word)))
    }

    fn get(&self, lane: usize) -> u16 {
        (self.0[lane / 32] >> (lane % 32) & 1) as u16
    }
}

/// Something for each cell, box by box.
type Boxes = [[Bits; 9]; 9];
/// Whether a digit can stand in each row of a box, or in each column.
type Triads = [Bits; 3];

/// The box of a cell, and its place in the box.
const fn place_of(cell: usize) -> (usize, usize) {
    (cell / 27 * 3 + cell % 9 / 3, cell / 9 % 3 * 3 + cell % 3)
}

#[derive(Default)]
pub(super) struct Batch {
    /// Where each digit can stand.
    possible: [Boxes; 9],
    /// Where each digit has no other place in its box.
    hidden: [Boxes; 9],
    /// The cells that have one candidate.
    solved: Boxes,
    rows: [Triads; 9],
    columns: [Triads; 9],
    impossible: Bits,
}

impl Batch {
    /// Puts each of at most [`LANES`] grids into a lane, and draws the inferences.
    pub(super) fn infer_grids(
        &mut self,
        grids: impl Iterator<Item: Iterator<Item = (Cell, Digit)>>,
    ) -> Openness {
        self.possible = [[[Bits::ALL; 9]; 9]; 9];
        for (lane, clues) in grids.enumerate() {
            clues.for_each(|(cell, digit)| self.place(lane, cell, digit));
        }
        self.infer(ROUNDS_FOR_GRIDS)
    }

    /// Likewise for grids that have one clue more than those whose candidates are given.
    pub(super) fn infer_trials(&mut self, candidates: &[Candidates], trials: &[Trial]) -> Openness {
        self.possible = Default::default();
        let mut start = 0;
        for trials in trials.chunk_by(|a, b| a.base == b.base) {
            let lanes = Bits::of(start..start + trials.len());
            for (cell, digits) in candidates[trials[0].base].iter().enumerate() {
                let (block, at) = place_of(cell);
                for digit in digits.iter() {
                    let bits = &mut self.possible[digit.index()][block][at];
                    *bits = *bits | lanes;
                }
            }
            start += trials.len();
        }
        for (lane, trial) in trials.iter().enumerate() {
            self.place(lane, trial.cell, trial.digit);
        }
        self.infer(ROUNDS_FOR_TRIALS)
    }

    fn place(&mut self, lane: usize, cell: Cell, digit: Digit) {
        let (block, at) = place_of(cell.index());
        let (word, bit) = (lane / 32, 1 << (lane % 32));
        let kept = self.possible[digit.index()][block][at].0[word];
        self.possible.iter_mut().for_each(|boxes| boxes[block][at].0[word] &= !bit);
        self.possible[digit.index()][block][at].0[word] = kept;
    }

    fn infer(&mut self, rounds: usize) -> Openness {
        (self.hidden, self.impossible) = Default::default();
        for round in 0..=rounds {
            if round > 0 {
                (0..9).for_each(|digit| self.infer_in_houses(digit));
            }
            (0..81).for_each(|slot| self.infer_in_cell(slot / 9, slot % 9));
        }
        let counts = self.count();
        from_fn(|lane| {
            let count = counts.iter().rev().fold(0, |count, bits| 2 * count + bits.get(lane));
            (self.impossible.get(lane) == 0).then_some(count)
        })
    }

    pub(super) fn candidates(&self, lane: usize) -> Candidates {
        from_fn(|cell| {
            let (block, at) = place_of(cell);
            let held = self.possible.iter().rev().map(|boxes| boxes[block][at].get(lane));
            DigitSet(held.fold(0, |digits, bit| 2 * digits + bit))
        })
    }

    /// A hidden single clears its cell.
    #[inline(never)]
    fn infer_in_cell(&mut self, block: usize, at: usize) {
        let taken = self.hidden.iter().fold(Bits::NONE, |taken, boxes| taken | boxes[block][at]);
        let (mut once, mut twice) = (Bits::NONE, Bits::NONE);
        for (possible, hidden) in self.possible.iter_mut().zip(&self.hidden) {
            let left = possible[block][at] & !taken | hidden[block][at];
            possible[block][at] = left;
            (once, twice) = (once | left, twice | once & left);
        }
        self.solved[block][at] = !twice;
        self.impossible = self.impossible | !once | taken & twice;
    }

    fn infer_in_houses(&mut self, digit: usize) {
        let (possible, hidden) = (&mut self.possible[digit], &mut self.hidden[digit]);
        let (rows, columns) = (&mut self.rows, &mut self.columns);
        for block in 0..9 {
            let triads = (&mut rows[block], &mut columns[block]);
            gather(&mut possible[block], &self.solved[block], triads.0, triads.1);
        }
        for [a, b, c] in rows.as_chunks_mut().0 {
            lock(a, b, c, &mut self.impossible);
        }
        let (top, rest) = columns.split_at_mut(3);
        let (middle, bottom) = rest.split_at_mut(3);
        for ((a, b), c) in top.iter_mut().zip(middle).zip(bottom) {
            lock(a, b, c, &mut self.impossible);
        }
        for block in 0..9 {
            scatter(&mut possible[block], &mut hidden[block], &rows[block], &columns[block]);
        }
    }

    /// The number of candidates in each lane, as binary digits from the lowest.
    fn count(&mut self) -> [Bits; 10] {
        // The hidden singles are no longer needed, so their room holds the carries.
        self.hidden = self.possible;
        let mut addends = self.hidden.as_flattened_mut().as_flattened_mut();
        from_fn(|_| {
            let pairs = addends.len() / 2;
            let mut sum = addends.get(2 * pairs).copied().unwrap_or_default();
            for pair in 0..pairs {
                let (a, b) = (addends[2 * pair], addends[2 * pair + 1]);
                (addends[pair], sum) = (a & b | sum & (a ^ b), sum ^ a ^ b);
            }
            addends = &mut std::mem::take(&mut addends)[..pairs];
            sum
        })
    }
}

/// Clears a digit from the rest of a box in which it is placed, and finds its triads there.
#[inline(never)]
fn gather(cells: &mut [Bits; 9], solved: &[Bits; 9], rows: &mut Triads, columns: &mut Triads) {
    let placed = (0..9).fold(Bits::NONE, |placed, at| placed | cells[at] & solved[at]);
    for at in 0..9 {
        cells[at] = cells[at] & (solved[at] | !placed);
    }
    for line in 0..3 {
        rows[line] = cells[3 * line] | cells[3 * line + 1] | cells[3 * line + 2];
        columns[line] = cells[line] | cells[line + 3] | cells[line + 6];
    }
}

/// In a band or stack, keeps a triad only if the other two boxes can take the other two lines.
#[inline(never)]
fn lock(a: &mut Triads, b: &mut Triads, c: &mut Triads, impossible: &mut Bits) {
    narrow(a, b, c);
    narrow(b, c, a);
    narrow(c, a, b);
    *impossible = *impossible | !(a[0] | a[1] | a[2]);
}

#[inline(always)]
fn narrow(own: &mut Triads, a: &Triads, b: &Triads) {
    for (line, next, last) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
        own[line] = own[line] & (a[next] & b[last] | a[last] & b[next]);
    }
}

/// Keeps a digit within its triads of a box, and marks the cell if that leaves one.
#[inline(never)]
fn scatter(cells: &mut [Bits; 9], hidden: &mut [Bits; 9], rows: &Triads, columns: &Triads) {
    let others = |lines: &Triads| [lines[1] | lines[2], lines[0] | lines[2], lines[0] | lines[1]];
    let (other_rows, other_columns) = (others(rows), others(columns));
    for row in 0..3 {
        for column in 0..3 {
            let at = 3 * row + column;
            cells[at] = cells[at] & rows[row] & columns[column];
            hidden[at] = cells[at] & !(other_rows[row] | other_columns[column]);
        }
    }
}
