//! Four blanks in two rows, columns and boxes cannot end up with only two digits, which could
//! then be swapped for a second solution.

use crate::analyze::board::Board;
use crate::analyze::rating::Rating;
use crate::analyze::step::Step;
use std::ops::ControlFlow;

use crate::analyze::candidate::Candidate;
use crate::analyze::geometry::House;
use crate::analyze::sets::{Cells, Slots, unions};
use crate::analyze::words::{all, all_cells, any, any_cell};
use crate::grid::{Cell, DigitSet};

pub(super) fn find(board: &Board) -> Option<Step> {
    let pairs = board.cells_with(2);
    let rectangles = pairs.iter().flat_map(|corner| Rectangle::all_at(board, corner, pairs));
    let steps = rectangles.filter_map(|rectangle| {
        let step = rectangle.one_way_out(board).or_else(|| rectangle.locked_digit(board));
        step.or_else(|| rectangle.subset(board))
    });
    steps.min_by_key(|step| step.rating)
}

#[derive(Clone, Copy)]
struct Rectangle {
    corners: Cells,
    digits: DigitSet,
    /// The corners that have other candidates, and those candidates.
    roof: Cells,
    extras: DigitSet,
}

impl Rectangle {
    fn all_at(board: &Board, corner: Cell, pairs: Cells) -> impl Iterator<Item = Self> {
        let (digits, [row, column, block]) = (board.digits(corner), House::of(corner));
        let able = digits.iter().fold(Cells::ALL, |able, digit| able & board.places(digit))
            - Cells::of(corner);
        let sides = (able & row.cells())
            .iter()
            .flat_map(move |a| (able & column.cells()).iter().map(move |b| (a, b)));
        sides.filter_map(move |(a, b)| {
            let opposite = Cell::from_index(a.index() + b.index() - corner.index());
            let in_two_boxes = block.cells().contains(a) != block.cells().contains(b);
            (in_two_boxes && able.contains(opposite)).then(|| {
                let corners = Cells::from_iter([corner, a, b, opposite]);
                let held = corners.iter().fold(digits, |held, cell| held | board.digits(cell));
                Self { corners, digits, roof: corners - pairs, extras: held - digits }
            })
        })
    }

    /// Types 1 and 2: one corner has extra candidates, or there is one extra digit.
    fn one_way_out(self, board: &Board) -> Option<Step> {
        let Self { roof, digits, extras, .. } = self;
        let targets = match (roof.len(), extras.len()) {
            (1, _) => board.among(roof, digits),
            (_, 1) => board.among(roof.common_peers(), extras),
            _ => return None,
        };
        self.step(board, Rating(45), targets, String::new)
    }

    /// Type 4: the roof must hold one of the two digits, and so cannot hold the other.
    fn locked_digit(self, board: &Board) -> Option<Step> {
        House::around(self.roof).find_map(|house| {
            let mut digits = self.digits.iter();
            let locked =
                digits.find(|&digit| (board.places(digit) & house.cells()) == self.roof)?;
            let targets = board.among(self.roof, self.digits - DigitSet::of(locked));
            self.step(board, Rating(45), targets, move || {
                format!(" The other must be the {locked} of {house}.")
            })
        })
    }

    /// Type 3: the roof's extra digits act as one cell of a naked subset.
    fn subset(self, board: &Board) -> Option<Step> {
        let mut tries =
            (2..=4).flat_map(|size| House::around(self.roof).map(move |house| (size, house)));
        tries.find_map(|(size, house)| {
            let (rows, rest) =
                (board.digits_by_cell(house), (house.cells() & board.blanks) - self.roof);
            let usable =
                Slots((0..9).filter(|&at| rest.contains(house.cell(at))).map(|at| 1 << at).sum());
            let start = (Slots(0), Slots(self.extras.0));
            unions(&rows, usable, size - 1, size, start, &mut |slots, union| {
                let (cells, digits) = (house.cells_at(slots), DigitSet(union.0));
                let targets = board.among(rest - cells, digits);
                let step = self.step(board, Rating(43 + size as u8), targets, move || {
                    format!(
                        " With {}, that uses up {} in {house}.",
                        all_cells(cells),
                        all(digits.iter())
                    )
                });
                step.map_or(ControlFlow::Continue(()), |step| {
                    ControlFlow::Break(step.resting_on(board.among(cells, digits)))
                })
            })
            .break_value()
        })
    }

    fn step(
        self,
        board: &Board,
        rating: Rating,
        targets: impl Iterator<Item = Candidate>,
        sequel: impl Fn() -> String + Send + Sync + 'static,
    ) -> Option<Step> {
        let step = Step::removing("unique-rectangle", rating, targets, move || {
            format!(
                "If {} held only {}, the two could be swapped for a second solution. So {} is {}.{}",
                all_cells(self.corners),
                all(self.digits.iter()),
                any_cell(self.roof),
                any(self.extras.iter()),
                sequel(),
            )
        })?;
        Some(step.resting_on(board.among(self.corners, self.digits)).within(self.corners))
    }
}
