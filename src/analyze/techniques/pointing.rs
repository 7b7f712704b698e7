//! A digit of a box that is confined to one line.

use super::locked::Locked;
use crate::analyze::board::Board;
use crate::analyze::geometry::Kind;
use crate::analyze::rating::Rating;
use crate::analyze::step::Step;

pub(super) fn direct(board: &Board) -> Option<Step> {
    Locked::all(board, Kind::Box.houses())
        .find_map(|lock| lock.placement(board, "direct-pointing", Rating(17)))
}

pub(super) fn find(board: &Board) -> Option<Step> {
    Locked::all(board, Kind::Box.houses()).next()?.removal("pointing", Rating(26))
}
