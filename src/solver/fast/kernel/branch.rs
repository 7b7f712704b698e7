//! The quick choice of a cell to branch on.

use super::board::{Cells, Slot};
use super::lanes::Lanes;
use super::propagate::least;

/// A rank holds, from its top bits down: candidates less two, solved cells in the cell's three
/// houses, and the cell's vector. One candidate wraps round to the highest rank.
const COUNT_SHIFT: u8 = 10;
const PEERS_SHIFT: u8 = 4;
const RANK_BITS: u16 = 0x3fff;
const SOLVED: u16 = 15 << COUNT_SHIFT;

/// The cell with the fewest candidates, and among those the one with the emptiest houses, where a
/// guess has the most consequences. `None` when the board is solved.
#[inline(always)]
pub(super) fn most_promising<V: Lanes>(cells: &Cells<V>) -> Option<Slot> {
    let counts = three!(i => three!(j => cells[i][j].count_ones() - V::splat(2)));
    let solved = three!(i => three!(j => counts[i][j] & V::splat(1 << PEERS_SHIFT)));
    let row_triads = three!(i => solved[i][0] + solved[i][1] + solved[i][2]);
    let in_box = row_triads[0] + row_triads[1] + row_triads[2];
    let in_box_and_row = three!(i => {
        let [next, last] = row_triads[i].along_band();
        in_box + next + last + V::splat(3 * i as u16)
    });
    let in_column = three!(j => {
        let [next, last] = (solved[0][j] + solved[1][j] + solved[2][j]).along_stack();
        next + last + V::splat(j as u16)
    });
    let ranks = three!(i => three!(j => {
        (counts[i][j].shift_left(COUNT_SHIFT) + in_box_and_row[i] + in_column[j]) & V::splat(RANK_BITS)
    }));
    let (rank, lane) = least(&ranks).smallest();
    (rank < SOLVED).then_some(Slot { vector: rank as u8 % (1 << PEERS_SHIFT), lane: lane as u8 })
}
