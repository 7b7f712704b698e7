//! X-wing, swordfish and jellyfish: N lines whose places for a digit lie in N crossing lines.

use crate::analyze::board::Board;
use crate::analyze::geometry::{Choice, Kind, digits};
use crate::analyze::rating::Rating;
use crate::analyze::sets::{Cells, Slots, locked_sets};
use crate::analyze::step::Step;
use crate::analyze::words::all;

pub(super) fn find<const N: usize>(board: &Board) -> Option<Step> {
    let (technique, tenths) = [("x-wing", 32), ("swordfish", 38), ("jellyfish", 52)][N - 2];
    let houses = |kind: Kind, numbers: Slots| numbers.iter().map(move |number| kind.house(number));
    let cells = |kind, numbers| houses(kind, numbers).fold(Cells::NONE, |all, h| all | h.cells());
    [(Kind::Row, Kind::Column), (Kind::Column, Kind::Row)].into_iter().find_map(|(base, cover)| {
        digits().find_map(|digit| {
            let lines = std::array::from_fn(|at| board.slots(Choice::of_place(base.house(at), digit)));
            locked_sets(lines, N, |bases, covers| {
                let (places, body) = (board.places(digit), cells(base, bases));
                let targets = (places & cells(cover, covers)) - body;
                let step = Step::removing(technique, Rating(tenths), targets.holding(digit), move || {
                    let (bases, covers) = (all(houses(base, bases)), all(houses(cover, covers)));
                    format!("In {bases}, {digit} fits only in {covers}, which can then hold no other {digit}.")
                })?;
                Some(step.resting_on((places & body).holding(digit)).within(body))
            })
        })
    })
}
