//! WXYZ- and VWXYZ-wings: cells of a house with one digit to spare, and a cell XZ that sees
//! all of their Xs. Either that cell is Z, or they lose X and must hold Z.

use crate::analyze::board::Board;
use crate::analyze::rating::Rating;
use crate::analyze::step::Step;
use std::ops::ControlFlow;

use crate::analyze::geometry::{House, peers};
use crate::analyze::sets::{Cells, Slots, unions};
use crate::analyze::words::{self, all, all_cells};
use crate::grid::{Cell, Digit, DigitSet};

/// The easiest wing of `N` cells in all.
pub(super) fn find<const N: usize>(board: &Board) -> Option<Step> {
    let pairs = board.cells_with(2);
    let mut best: Option<Step> = None;
    for house in House::all() {
        let rows = board.digits_by_cell(house);
        let usable = (0..9).filter(|&at| (2..=N).contains(&rows[at].len())).map(|at| 1 << at).sum();
        let _ = unions::<()>(
            &rows,
            Slots(usable),
            N - 1,
            N,
            Default::default(),
            &mut |slots, union| {
                let digits = DigitSet(union.0);
                let absent = Slots(0o777 & !union.0).iter().map(Digit::from_index);
                let tips =
                    absent.fold(pairs - house.cells(), |tips, digit| tips - board.places(digit));
                if union.len() < N || tips.is_empty() {
                    return ControlFlow::Continue(());
                }
                let widest = slots.iter().map(|at| rows[at].len()).max().unwrap_or(0);
                // Explainer finds a wing easier both when its cells are all pairs and when one is full.
                let (technique, tenths) =
                    if N == 4 { ("wxyz-wing", 56) } else { ("vwxyz-wing", 64) };
                let rating = Rating(tenths - widest.abs_diff(3) as u8);
                if best.as_ref().is_none_or(|best| rating < best.rating) {
                    let wing =
                        Wing { house, body: house.cells_at(slots), digits, technique, rating };
                    best = tips.iter().find_map(|tip| wing.with_tip(board, tip)).or(best.take());
                }
                ControlFlow::Continue(())
            },
        );
    }
    best
}

#[derive(Clone, Copy)]
struct Wing {
    house: House,
    body: Cells,
    digits: DigitSet,
    technique: &'static str,
    rating: Rating,
}

impl Wing {
    fn with_tip(self, board: &Board, tip: Cell) -> Option<Step> {
        let Self { house, body, digits, technique, rating } = self;
        let (held, wing) = (board.digits(tip), body | Cells::of(tip));
        let is_tied = |digit| (body & board.places(digit)).within(peers(tip));
        let x = held.iter().find(|&digit| is_tied(digit))?;
        let z = (held - DigitSet::of(x)).first()?;
        // With both digits tied, none can repeat in the wing, so it holds every one.
        let certain = if is_tied(z) { digits } else { DigitSet::of(z) };
        let targets = certain.iter().flat_map(|digit| {
            ((wing & board.places(digit)).common_peers() & board.places(digit)).holding(digit)
        });
        let step = Step::removing(technique, rating, targets, move || {
            let (cells, tip, held) = (all_cells(body), words::cell(tip), all(digits.iter()));
            let argument = if certain == digits {
                "No digit can stand twice among these cells, so they hold every one".into()
            } else {
                format!(
                    "If it is {x}, they lose {x} and need all the rest. Either way one of these cells is {z}"
                )
            };
            format!(
                "In {house}, {cells} can hold only {held}, and {tip} is {x} or {z}. {argument}."
            )
        })?;
        Some(step.resting_on(board.among(wing, digits)).within(wing))
    }
}
