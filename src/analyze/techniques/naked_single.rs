//! A cell with one candidate left.

use crate::analyze::board::Board;
use crate::analyze::geometry::{Choice, peers};
use crate::analyze::rating::Rating;
use crate::analyze::step::Step;
use crate::analyze::words;

pub(super) fn find(board: &Board) -> Option<Step> {
    let cell = board.cells_with(1).first()?;
    let single = board.options(Choice::of_cell(cell)).next()?;
    let reason = move || {
        format!("Every digit but {} is ruled out of {}.", single.digit(), words::cell(cell))
    };
    Some(Step::placing("naked-single", Rating(23), single, reason).within(peers(cell)))
}
