//! A digit with one place left in a house.

use crate::analyze::board::Board;
use crate::analyze::candidate::Candidate;
use crate::analyze::geometry::{Choice, House, Kind, digits};
use crate::analyze::rating::Rating;
use crate::analyze::step::Step;

/// The only blank of a house.
pub(super) fn last_cell(board: &Board) -> Option<Step> {
    House::all().find_map(|house| {
        let cell = (board.blanks & house.cells()).only()?;
        let digit = board.digits(cell).first()?;
        let reason =
            move || format!("Only one cell of {house} is blank, and only {digit} is missing.");
        let step = Step::placing("full-house", Rating(10), Candidate::new(cell, digit), reason);
        Some(step.within(house.cells()))
    })
}

pub(super) fn find(board: &Board) -> Option<Step> {
    House::all().find_map(|house| {
        let digit =
            digits().find(|&digit| board.slots(Choice::of_place(house, digit)).len() == 1)?;
        let single = board.options(Choice::of_place(house, digit)).next()?;
        let rating = Rating(if house.kind() == Kind::Box { 12 } else { 15 });
        let reason = move || format!("In {house}, {digit} has only one place left.");
        Some(Step::placing("hidden-single", rating, single, reason).within(house.cells()))
    })
}
