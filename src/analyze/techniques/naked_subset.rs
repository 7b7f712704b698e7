//! N cells of a house that have only N digits between them.

use crate::analyze::board::Board;
use crate::analyze::geometry::House;
use crate::analyze::rating::Rating;
use crate::analyze::sets::locked_sets;
use crate::analyze::step::Step;
use crate::analyze::words::{all, all_cells};
use crate::grid::DigitSet;

pub(super) fn find<const N: usize>(board: &Board) -> Option<Step> {
    let (technique, tenths) = [("naked-pair", 30), ("naked-triple", 36), ("naked-quad", 50)][N - 2];
    House::all().find_map(|house| {
        locked_sets(board.digits_by_cell(house), N, |slots, digits| {
            let (cells, digits) = (house.cells_at(slots), DigitSet(digits.0));
            let targets = board.among(house.cells() - cells, digits);
            let step = Step::removing(technique, Rating(tenths), targets, move || {
                let (cells, digits) = (all_cells(cells), all(digits.iter()));
                format!("In {house}, {cells} can hold only {digits}, and so use them up.")
            })?;
            Some(step.resting_on(board.among(cells, digits)).within(house.cells()))
        })
    })
}
