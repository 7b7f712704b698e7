//! N cells of a house that have only N digits between them.

use crate::grid::DigitSet;
use crate::logic::board::Board;
use crate::logic::geometry::House;
use crate::logic::rating::Rating;
use crate::logic::sets::locked_sets;
use crate::logic::step::Step;
use crate::logic::words::{all, all_cells};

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
