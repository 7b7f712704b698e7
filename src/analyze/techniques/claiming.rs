//! A digit of a line that is confined to one box.
//!
//! It has no direct form: any single that it leaves, direct pointing finds first.

use super::locked::Locked;
use crate::analyze::board::Board;
use crate::analyze::geometry::House;
use crate::analyze::rating::Rating;
use crate::analyze::step::Step;

pub(super) fn find(board: &Board) -> Option<Step> {
    Locked::all(board, House::lines()).next()?.removal("claiming", Rating(28))
}
