//! A row and a column with two places each for a digit, where one end of each shares a box.

use crate::analyze::board::Board;
use crate::analyze::geometry::Kind;
use crate::analyze::rating::Rating;
use crate::analyze::step::Step;
use crate::analyze::strong_links::{self, Ends};

pub(super) fn find(board: &Board) -> Option<Step> {
    strong_links::find(board, ("two-string-kite", Rating(41)), Ends::Single, |kinds| {
        kinds == [Kind::Row, Kind::Column]
    })
}
