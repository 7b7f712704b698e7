//! A pivot XY that sees the pincers XZ and YZ: one pincer is Z.

use crate::analyze::board::Board;
use crate::analyze::geometry::peers;
use crate::analyze::rating::Rating;
use crate::analyze::sets::Cells;
use crate::analyze::step::Step;
use crate::analyze::words::{self, any};
use crate::grid::Cell;

pub(super) fn find(board: &Board) -> Option<Step> {
    board.cells_with(2).iter().find_map(|pivot| around(board, pivot, "xy-wing", Rating(42)))
}

/// A wing on `pivot`, which may hold Z as well.
pub(super) fn around(
    board: &Board,
    pivot: Cell,
    technique: &'static str,
    rating: Rating,
) -> Option<Step> {
    let held = board.digits(pivot);
    let is_pincer = |&cell: &Cell| {
        board.digits(cell).len() == 2 && (board.digits(cell) & held).len() == held.len() - 1
    };
    let pincers: Cells = (peers(pivot) & board.blanks).iter().filter(is_pincer).collect();
    let mut pairs =
        pincers.iter().flat_map(|a| pincers.iter().filter(move |&b| a < b).map(move |b| (a, b)));
    pairs.find_map(|(a, b)| {
        let (in_a, in_b) = (board.digits(a), board.digits(b));
        let (z, x, y) = ((in_a & in_b).first()?, (in_a - in_b).first()?, (in_b - in_a).first()?);
        if !held.contains(x) || !held.contains(y) {
            return None;
        }
        let wing = Cells::from_iter([pivot, a, b]);
        let ends = wing & board.places(z);
        let targets = ends.common_peers() & board.places(z);
        let step = Step::removing(technique, rating, targets.holding(z), move || {
            let [pivot, a, b] = [pivot, a, b].map(words::cell);
            format!(
                "{pivot} is {}. If it is {x}, {a} is {z}; if it is {y}, {b} is {z}. In every case one of {} is {z}, and no cell that sees them all can be.",
                any(held.iter()),
                words::all_cells(ends),
            )
        })?;
        Some(step.resting_on(board.among(wing, in_a | in_b)).within(wing))
    })
}
