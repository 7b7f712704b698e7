//! A pivot XYZ that sees the pincers XZ and YZ: one of the three is Z.

use super::xy_wing;
use crate::analyze::board::Board;
use crate::analyze::rating::Rating;
use crate::analyze::step::Step;

pub(super) fn find(board: &Board) -> Option<Step> {
    board
        .cells_with(3)
        .iter()
        .find_map(|pivot| xy_wing::around(board, pivot, "xyz-wing", Rating(44)))
}
