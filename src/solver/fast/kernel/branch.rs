//! The quick choice of a branch. It stays in vectors, since moving a lane to a plain register and
//! back takes as long as a round of inference.

use super::board::{Board, Cells, box_of_lane};
use super::lanes::{Lanes, Stored};
use super::propagate::least;

/// A rank holds, from its top bits down: the cell's candidates, the solved cells in its three
/// houses, and its place on the board. So no two cells have the same.
const COUNT_SHIFT: i32 = 12;
const PEERS_SHIFT: i32 = 7;
/// Added to a count, it makes two the least in four signed bits, and wraps one round to the most.
const COUNT_BIAS: u16 = 6;

/// The place of each box's cell in row `i` and column 0, with the bias of the count.
const PLACES: [Stored; 3] = {
    let mut places = [Stored([0; 16]); 3];
    let mut index = 0;
    while index < 48 {
        let (i, lane) = (index / 16, index % 16);
        places[i].0[lane] = (27 * i + box_of_lane(lane)) as u16 | COUNT_BIAS << COUNT_SHIFT;
        index += 1;
    }
    places
};

/// All ones in the cell with the fewest candidates, and among those the one with the emptiest
/// houses, where a guess has the most consequences. `None` when the board is solved.
#[inline(always)]
pub(super) fn most_promising<V: Lanes>(cells: &Cells<V>) -> Option<Cells<V>> {
    let counts = three!(i => three!(j => cells[i][j].count_ones()));
    let solved = three!(i => three!(j => V::splat(2).saturating_sub(counts[i][j])));
    let row_triads =
        three!(i => (solved[i][0] + solved[i][1] + solved[i][2]).shift_left::<PEERS_SHIFT>());
    let in_box = row_triads[0] + row_triads[1] + row_triads[2];
    if !(in_box ^ V::splat(9 << PEERS_SHIFT)).any() {
        return None;
    }
    let in_box_and_row = three!(i => {
        let [next, last] = row_triads[i].along_band();
        in_box + next + last + V::load(&PLACES[i])
    });
    let in_column = three!(j => {
        let [next, last] = (solved[0][j] + solved[1][j] + solved[2][j]).along_stack();
        (next + last).shift_left::<PEERS_SHIFT>() + V::splat(9 * j as u16)
    });
    let ranks = three!(i => three!(j => {
        counts[i][j].shift_left::<COUNT_SHIFT>() + in_box_and_row[i] + in_column[j]
    }));
    let best = least(&ranks).smallest();
    Some(three!(i => three!(j => ranks[i][j].equals(best))))
}

/// Each cell's candidates that `board` has too, or all of them where it has none.
#[inline(always)]
pub(super) fn preferred<V: Lanes>(cells: &Cells<V>, board: &Board) -> Cells<V> {
    let board = board.load::<V>();
    three!(i => three!(j => (cells[i][j] & board[i][j]).or_else(cells[i][j])))
}

/// Leaves the `chosen` cell the lowest of its `first` digits, and returns the board with its others.
#[inline(always)]
pub(super) fn split<V: Lanes>(
    cells: &mut Cells<V>,
    chosen: &Cells<V>,
    first: &Cells<V>,
) -> Cells<V> {
    // Adding all ones takes one off, which clears the lowest bit.
    let digit = three!(i => three!(j => first[i][j].without(first[i][j] + chosen[i][j])));
    let others = three!(i => three!(j => cells[i][j] ^ digit[i][j]));
    *cells = three!(i => three!(j => cells[i][j].without(chosen[i][j]) | digit[i][j]));
    others
}
