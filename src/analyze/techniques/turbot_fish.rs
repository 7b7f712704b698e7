//! The other chains of two or three strong links on one digit.

use crate::analyze::board::Board;
use crate::analyze::rating::Rating;
use crate::analyze::step::Step;
use crate::analyze::strong_links::{self, Ends};

pub(super) fn find(board: &Board) -> Option<Step> {
    strong_links::find::<2>(board, ("turbot-fish", Rating(42)), Ends::Single, |_| true)
}

/// Empty rectangles, finned X-wings and grouped kites.
pub(super) fn grouped(board: &Board) -> Option<Step> {
    strong_links::find::<2>(board, ("grouped-turbot-fish", Rating(43)), Ends::Grouped, |_| true)
}

pub(super) fn three_links(board: &Board) -> Option<Step> {
    strong_links::find::<3>(board, ("three-link-fish", Rating(55)), Ends::Grouped, |_| true)
}
