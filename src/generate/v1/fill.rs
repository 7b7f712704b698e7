//! Random full grids.

use crate::generate::Builder;
use crate::generate::v1::budgeted;
use crate::grid::{Digit, DigitSet, Grid, Rules, Transform};
use crate::support::rng::Rng;

/// Three digits, top to bottom, in one column of one box.
type Triad = [Digit; 3];

const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

impl Builder {
    pub(crate) fn full_grid(&mut self) -> Grid {
        let grid = match self.rules {
            rules if rules.markings().is_some() => return self.full_marked_grid(),
            Rules::CLASSIC => classic(&mut self.rng),
            rules => budgeted::fill(rules, &mut self.rng),
        };
        self.isomorph(&grid)
    }

    /// A full grid of the same shape that keeps only the classic rules.
    pub(crate) fn full_classic_grid(&mut self) -> Grid {
        let rules = self.rules;
        self.rules = rules.classic();
        let grid = self.full_grid();
        self.rules = rules;
        grid
    }

    pub(crate) fn isomorph(&mut self, grid: &Grid) -> Grid {
        Transform::random(self.rules, &mut self.rng).apply(grid)
    }
}

/// Deals the digits of each stack into triads, then orders the triads of each band.
///
/// Filling cell by cell makes bands that repeat the same triples far too often. Here the deal is
/// uniform, and by König's theorem every deal can be ordered, so no band ever undoes another.
fn classic(rng: &mut Rng) -> Grid {
    let stacks: [_; 3] = std::array::from_fn(|_| deal_stack(rng));
    let bands: [_; 3] = std::array::from_fn(|band| {
        let mut triads: [Triad; 9] =
            std::array::from_fn(|column| stacks[column / 3][band][column % 3]);
        triads.iter_mut().for_each(|triad| rng.shuffle(triad));
        let ordered = order_triads(&mut triads, [DigitSet::EMPTY; 3]);
        debug_assert!(ordered);
        triads
    });
    Grid::from_fn(Rules::CLASSIC, |cell| {
        let (row, column) = (cell.index() / 9, cell.index() % 9);
        Some(bands[row / 3][column][row % 3])
    })
}

/// The three triads of each box of a stack, drawn uniformly from all that fill its columns.
fn deal_stack(rng: &mut Rng) -> [[Triad; 3]; 3] {
    let mut digits: [Digit; 9] = std::array::from_fn(Digit::from_index);
    rng.shuffle(&mut digits);
    let mut top: [Triad; 3] =
        std::array::from_fn(|column| std::array::from_fn(|i| digits[3 * column + i]));
    // Going down a box, every triad sends the same number of digits one column to the right and
    // the rest two. Of the 56 ways, one sends none, one all, and 27 each send one or two.
    let sent = match rng.below(56) {
        0 => 0,
        1 => 3,
        way => 1 + way % 2,
    };
    top.iter_mut().for_each(|triad| rng.shuffle(triad));
    let moved = |first: usize, rest: usize| {
        std::array::from_fn(|column| {
            std::array::from_fn(|i| top[(column + if i < sent { first } else { rest }) % 3][i])
        })
    };
    [top, moved(2, 1), moved(1, 2)]
}

/// Reorders each triad so that no row gets a digit twice.
fn order_triads(triads: &mut [Triad], rows: [DigitSet; 3]) -> bool {
    let Some((triad, rest)) = triads.split_first_mut() else { return true };
    let digits = *triad;
    // All six orders are judged before any is tried: a branch for each would be unpredictable.
    let clashes = |order: [usize; 3]| {
        (0..3).fold(false, |clash, row| clash | rows[row].contains(digits[order[row]]))
    };
    let mut fitting = (0..6).fold(0_u8, |fitting, i| fitting | u8::from(!clashes(ORDERS[i])) << i);
    while fitting != 0 {
        *triad = ORDERS[fitting.trailing_zeros() as usize].map(|i| digits[i]);
        fitting &= fitting - 1;
        if order_triads(rest, std::array::from_fn(|row| rows[row] | DigitSet::of(triad[row]))) {
            return true;
        }
    }
    *triad = digits;
    false
}
