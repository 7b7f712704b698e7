//! N digits that have only N places in a house between them.

use crate::analyze::board::Board;
use crate::analyze::candidate::Candidate;
use crate::analyze::geometry::House;
use crate::analyze::rating::Rating;
use crate::analyze::sets::{Cells, locked_sets};
use crate::analyze::step::Step;
use crate::analyze::words::{all, all_cells};
use crate::grid::{DigitSet, Rules};

pub(super) fn find<const N: usize>(board: &Board) -> Option<Step> {
    let (technique, tenths) =
        [("hidden-pair", 34), ("hidden-triple", 40), ("hidden-quad", 54)][N - 2];
    search(board, N, |house, cells, digits| {
        let targets = board.among(cells, Rules::CLASSIC.all_digits() - digits);
        Step::removing(technique, Rating(tenths), targets, move || reason(house, cells, digits))
    })
}

/// A subset that leaves another digit one place in the same house.
pub(super) fn direct<const N: usize>(board: &Board) -> Option<Step> {
    let (technique, tenths) = [("direct-hidden-pair", 20), ("direct-hidden-triple", 25)][N - 2];
    search(board, N, |house, cells, digits| {
        (Rules::CLASSIC.all_digits() - digits).iter().find_map(|digit| {
            let cell = ((board.places(digit) & house.cells()) - cells).only()?;
            Some(Step::placing(technique, Rating(tenths), Candidate::new(cell, digit), move || {
                format!("{} That leaves one place for {digit}.", reason(house, cells, digits))
            }))
        })
    })
}

fn search(
    board: &Board,
    size: usize,
    conclude: impl Fn(House, Cells, DigitSet) -> Option<Step>,
) -> Option<Step> {
    House::all().find_map(|house| {
        locked_sets(board.places_by_digit(house), size, |digits, slots| {
            let (cells, digits) = (house.cells_at(slots), DigitSet(digits.0));
            let step = conclude(house, cells, digits)?;
            Some(step.resting_on(board.among(cells, digits)).within(house.cells()))
        })
    })
}

fn reason(house: House, cells: Cells, digits: DigitSet) -> String {
    let (cells, digits) = (all_cells(cells), all(digits.iter()));
    format!("In {house}, {digits} fit only in {cells}, and so fill them.")
}
