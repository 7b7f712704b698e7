//! Inference: naked singles, hidden singles, and locked candidates in bands and stacks.
//!
//! A triad is the three cells that a box shares with a row or a column. In a band, a digit takes
//! one row triad in each box, no two in the same row; a stack is the same with columns.
//!
//! The thorough form also uses that a triad holds exactly three digits. That costs more than it saves
//! on ordinary puzzles, but it exposes most of the contradictions that sparse grids hide.

use super::board::{ALL_DIGITS, Cells};
use super::lanes::Lanes;

/// What is known of the three parallel triads of each box.
struct Triads<V> {
    /// The digits that can stand in each triad.
    possible: [V; 3],
    /// Those that can stand in no other triad of the box.
    certain: [V; 3],
    /// The digits that still have a place in the box.
    placeable: V,
}

impl<V: Lanes> Triads<V> {
    /// `held` are the candidates of each triad, and `needed` the digits of its solved cells.
    #[inline(always)]
    fn new<const ROWS: bool, const THOROUGH: bool>(held: [V; 3], mut needed: [V; 3]) -> Self {
        if THOROUGH {
            needed =
                three!(t => needed[t] | held[t] & past_two(held[t]).without_lowest().is_zero());
        }
        let open = three!(t => held[t].without(others(&needed, t)));
        let beside = three!(t => if ROWS { open[t].along_band() } else { open[t].along_stack() });
        // The other two boxes must be able to take the other two lines, one way round or the other.
        let mut possible = three!(t => {
            let (a, b) = (beside[(t + 1) % 3], beside[(t + 2) % 3]);
            open[t] & (a[0] & b[1] | a[1] & b[0])
        });
        let certain = three!(t => possible[t].without(others(&possible, t)));
        let mut placeable = possible[0] | others(&possible, 0);
        if THOROUGH {
            let third = three!(t => past_two(certain[t]));
            let fourth = three!(t => third[t].without_lowest());
            possible = three!(t => certain[t] | possible[t] & third[t].is_zero());
            placeable = placeable & (fourth[0] | others(&fourth, 0)).is_zero();
        }
        Self { possible, certain, placeable }
    }

    /// A sum that falls whenever anything is learnt, since digits only leave `possible` and only
    /// enter `certain`. In the quick form, `certain` follows from `possible`.
    #[inline(always)]
    fn doubt<const THOROUGH: bool>(&self) -> V {
        let open = three!(t => if THOROUGH { self.possible[t] - self.certain[t] } else { self.possible[t] });
        open[0] + open[1] + open[2]
    }
}

#[inline(always)]
fn others<V: Lanes>(triads: &[V; 3], t: usize) -> V {
    triads[(t + 1) % 3] | triads[(t + 2) % 3]
}

/// Each lane without its two lowest digits.
#[inline(always)]
fn past_two<V: Lanes>(digits: V) -> V {
    digits.without_lowest().without_lowest()
}

/// What the cells of each row triad have between them, and those of each column triad.
#[inline(always)]
fn by_triad<V: Lanes>(cells: &Cells<V>) -> [[V; 3]; 2] {
    [
        three!(i => cells[i][0] | cells[i][1] | cells[i][2]),
        three!(j => cells[0][j] | cells[1][j] | cells[2][j]),
    ]
}

#[inline(always)]
pub(super) fn least<V: Lanes>(cells: &Cells<V>) -> V {
    let rows = three!(i => cells[i][0].min(cells[i][1]).min(cells[i][2]));
    rows[0].min(rows[1]).min(rows[2])
}

/// Removes candidates until nothing more follows. Returns `false` on a contradiction.
#[inline(always)]
pub(super) fn propagate<V: Lanes, const THOROUGH: bool>(cells: &mut Cells<V>) -> bool {
    let mut previous = V::splat(u16::MAX);
    loop {
        let needed = by_triad(&three!(i => three!(j => cells[i][j].singles())));
        let held = by_triad(cells);
        let rows = Triads::new::<true, THOROUGH>(held[0], needed[0]);
        let columns = Triads::new::<false, THOROUGH>(held[1], needed[1]);
        let doubt = rows.doubt::<THOROUGH>() + columns.doubt::<THOROUGH>();
        if !(doubt ^ previous).any() {
            return !least(cells).is_zero().any();
        }
        previous = doubt;
        if ((rows.placeable & columns.placeable) ^ V::splat(ALL_DIGITS)).any() {
            return false;
        }
        *cells = three!(i => three!(j => {
            let hidden = cells[i][j] & rows.certain[i] & columns.certain[j];
            hidden.or_else(cells[i][j] & rows.possible[i] & columns.possible[j])
        }));
    }
}
