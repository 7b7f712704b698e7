//! Two cells XZ that cannot both be X, as a house would then have no X: one of them is Z.

use crate::analyze::board::Board;
use crate::analyze::candidate::Candidate;
use crate::analyze::geometry::{House, peers};
use crate::analyze::rating::Rating;
use crate::analyze::sets::Cells;
use crate::analyze::step::Step;
use crate::analyze::words;
use crate::grid::{Cell, Digit};

/// Sudoku Explainer has no W-wing, and rates it as the chain that it is.
const RATING: Rating = Rating(71);

pub(super) fn find(board: &Board) -> Option<Step> {
    let pairs = board.cells_with(2);
    pairs.iter().find_map(|a| {
        let mut digits = board.digits(a).iter();
        let (low, high) = (digits.next()?, digits.next()?);
        let twins = (pairs & board.places(low) & board.places(high)) - peers(a);
        twins
            .iter()
            .filter(|&b| a < b)
            .find_map(|b| join(board, [a, b], low, high).or_else(|| join(board, [a, b], high, low)))
    })
}

fn join(board: &Board, [a, b]: [Cell; 2], x: Digit, z: Digit) -> Option<Step> {
    let targets = peers(a) & peers(b) & board.places(z);
    targets.first()?;
    House::all().find_map(|house| {
        let places = board.places(x) & house.cells();
        let (near_a, near_b) = ((places & peers(a)).only()?, (places - peers(a)).only()?);
        if !peers(b).contains(near_b) {
            return None;
        }
        let step = Step::removing("w-wing", RATING, targets.holding(z), move || {
            let [a, b] = [a, b].map(words::cell);
            format!("{a} and {b} are each {x} or {z}. If both were {x}, {house} would have no place for {x}. So one is {z}, and no cell that sees both can be.")
        })?;
        let chain = [(a, z), (a, x), (near_a, x), (near_b, x), (b, x), (b, z)];
        let chain = chain.map(|(cell, digit)| Candidate::new(cell, digit));
        Some(step.along(&chain, true).within(house.cells() | Cells::from_iter([a, b])))
    })
}
