//! A row and a column with two places each for a digit, where one end of each shares a box.

use crate::logic::board::Board;
use crate::logic::geometry::Kind;
use crate::logic::rating::Rating;
use crate::logic::step::Step;
use crate::logic::strong_links::{self, Ends};

pub(super) fn find(board: &Board) -> Option<Step> {
    strong_links::find(board, ("two-string-kite", Rating(41)), Ends::Single, |kinds| {
        kinds == [Kind::Row, Kind::Column]
    })
}
