//! Two parallel lines with two places each for a digit, where one end of each sees the other.

use crate::logic::board::Board;
use crate::logic::geometry::Kind;
use crate::logic::rating::Rating;
use crate::logic::step::Step;
use crate::logic::strong_links::{self, Ends};

pub(super) fn find(board: &Board) -> Option<Step> {
    strong_links::find(board, ("skyscraper", Rating(40)), Ends::Single, |[first, second]| {
        first == second && first != Kind::Box
    })
}
