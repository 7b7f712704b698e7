//! A digit of a box that is confined to one line.

use super::locked::Locked;
use crate::logic::board::Board;
use crate::logic::geometry::Kind;
use crate::logic::rating::Rating;
use crate::logic::step::Step;

pub(super) fn direct(board: &Board) -> Option<Step> {
    Locked::all(board, Kind::Box.houses())
        .find_map(|lock| lock.placement(board, "direct-pointing", Rating(17)))
}

pub(super) fn find(board: &Board) -> Option<Step> {
    Locked::all(board, Kind::Box.houses()).next()?.removal("pointing", Rating(26))
}
