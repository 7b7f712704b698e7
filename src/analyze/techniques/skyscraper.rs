//! Two parallel lines with two places each for a digit, where one end of each sees the other.

use crate::analyze::board::Board;
use crate::analyze::geometry::Kind;
use crate::analyze::rating::Rating;
use crate::analyze::step::Step;
use crate::analyze::strong_links::{self, Ends};

pub(super) fn find(board: &Board) -> Option<Step> {
    strong_links::find(board, ("skyscraper", Rating(40)), Ends::Single, |[first, second]| {
        first == second && first != Kind::Box
    })
}
