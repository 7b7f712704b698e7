//! What pointing and claiming share: a digit of one house that is confined to a second.

use crate::analyze::board::Board;
use crate::analyze::candidate::Candidate;
use crate::analyze::geometry::{Choice, House, digits};
use crate::analyze::rating::Rating;
use crate::analyze::sets::Cells;
use crate::analyze::step::Step;
use crate::analyze::words;
use crate::grid::Digit;

#[derive(Clone, Copy)]
pub(super) struct Locked {
    digit: Digit,
    base: House,
    cover: House,
    places: Cells,
    targets: Cells,
}

impl Locked {
    /// Every lock from one of the `bases` that rules something out.
    pub(super) fn all(
        board: &Board,
        bases: impl Iterator<Item = House>,
    ) -> impl Iterator<Item = Self> {
        let pairs = bases.flat_map(|base| digits().map(move |digit| (base, digit)));
        pairs.filter_map(|(base, digit)| {
            if !matches!(board.slots(Choice::of_place(base, digit)).len(), 2 | 3) {
                return None;
            }
            let places = board.places(digit) & base.cells();
            let cover = House::of(places.first()?)
                .into_iter()
                .find(|&h| h != base && places.within(h.cells()))?;
            let targets = (board.places(digit) & cover.cells()) - places;
            (!targets.is_empty()).then_some(Self { digit, base, cover, places, targets })
        })
    }

    pub(super) fn removal(self, technique: &'static str, rating: Rating) -> Option<Step> {
        let targets = self.targets.holding(self.digit);
        Some(self.drawn(Step::removing(technique, rating, targets, move || self.reason())?))
    }

    /// The hidden single that the lock leaves in another house of the base's kind.
    pub(super) fn placement(
        self,
        board: &Board,
        technique: &'static str,
        rating: Rating,
    ) -> Option<Step> {
        let mut crossed =
            self.base.kind().houses().filter(|house| house.cells().meets(self.targets));
        crossed.find_map(|house| {
            let cell = ((board.places(self.digit) & house.cells()) - self.targets).only()?;
            let reason = move || format!("{} That leaves it one place in {house}.", self.reason());
            Some(self.drawn(Step::placing(
                technique,
                rating,
                Candidate::new(cell, self.digit),
                reason,
            )))
        })
    }

    fn reason(self) -> String {
        let (Self { digit, base, cover, .. }, places) = (self, words::any_cell(self.places));
        format!(
            "The {digit} of {base} must be in {places}, so no other cell of {cover} can hold {digit}."
        )
    }

    fn drawn(self, step: Step) -> Step {
        step.resting_on(self.places.holding(self.digit))
            .within(self.base.cells() | self.cover.cells())
    }
}
