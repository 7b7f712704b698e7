//! Short chains on one digit, whose links may end in groups of cells.

use super::board::Board;
use super::geometry::{Choice, House, Kind, digits};
use super::rating::Rating;
use super::sets::{Cells, Slots};
use super::step::Step;
use super::words::any_cell;
use crate::grid::Digit;

/// A house whose digit must be in `from` or else in `to`.
#[derive(Clone, Copy)]
pub(super) struct StrongLink {
    pub(super) house: House,
    from: Cells,
    to: Cells,
    /// The digit's places that see all of `from`, and all of `to`.
    seeing: [Cells; 2],
}

/// Which links a search may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ends {
    Single,
    Grouped,
}

/// The first chain of `N` links, of a shape that `accept` takes, that removes something.
pub(super) fn find<const N: usize>(
    board: &Board,
    (technique, rating): (&'static str, Rating),
    ends: Ends,
    accept: impl Fn([Kind; N]) -> bool,
) -> Option<Step> {
    let mut links = Vec::with_capacity(64);
    digits().find_map(|digit| {
        let chain = board.search_digit(digit, rating, || {
            links.clear();
            House::all().for_each(|house| add_links(board, house, digit, ends, &mut links));
            links.iter().find_map(|first| extend(&links, &mut [first; N], 1, &accept))
        })?;
        explain(technique, rating, digit, chain)
    })
}

fn add_links(board: &Board, house: House, digit: Digit, ends: Ends, links: &mut Vec<StrongLink>) {
    const THIRDS: [u16; 3] = [0o007, 0o070, 0o700];
    const BOX_COLUMNS: [u16; 3] = [0o111, 0o222, 0o444];
    let Slots(slots) = board.slots(Choice::of_place(house, digit));
    let mut split = |part: u16| {
        let [from, to] = [part, !part].map(|part| house.cells_at(Slots(slots & part)));
        let seeing =
            [from, to].map(|end| (end.common_peers() & board.places(digit)) - house.cells());
        if !from.is_empty() && !to.is_empty() && !seeing.contains(&Cells::NONE) {
            links.push(StrongLink { house, from, to, seeing });
            links.push(StrongLink { house, from: to, to: from, seeing: [seeing[1], seeing[0]] });
        }
    };
    let fits = |part: u16, others: [u16; 3]| {
        slots & part != 0 && others.iter().any(|other| slots & !part & !other == 0)
    };
    match Slots(slots).len() {
        2 => split(1 << slots.trailing_zeros()),
        3..=6 if ends == Ends::Grouped => {
            let is_box = house.kind() == Kind::Box;
            let by_thirds = THIRDS
                .into_iter()
                .find(|&part| fits(part, THIRDS) || is_box && fits(part, BOX_COLUMNS));
            let by_columns = BOX_COLUMNS
                .into_iter()
                .find(|&part| is_box && (fits(part, BOX_COLUMNS) || fits(part, THIRDS)));
            by_thirds.into_iter().chain(by_columns).for_each(split);
        }
        _ => {}
    }
}

/// Completes a chain of which `length` links are chosen.
fn extend<'a, const N: usize>(
    links: &'a [StrongLink],
    chain: &mut [&'a StrongLink; N],
    length: usize,
    accept: &impl Fn([Kind; N]) -> bool,
) -> Option<[StrongLink; N]> {
    let (before, beyond) = (chain[0].seeing[0], chain[length - 1].seeing[1]);
    for link in links.iter().filter(|link| link.from.within(beyond)) {
        chain[length] = link;
        if length + 1 < N {
            if let Some(found) = extend(links, chain, length + 1, accept) {
                return Some(found);
            }
        } else if before.meets(link.seeing[1]) && accept(chain.map(|link| link.house.kind())) {
            return Some(chain.map(|link| *link));
        }
    }
    None
}

fn explain<const N: usize>(
    technique: &'static str,
    rating: Rating,
    digit: Digit,
    chain: [StrongLink; N],
) -> Option<Step> {
    let (first, last) = (chain[0], chain[N - 1]);
    let targets = first.seeing[0] & last.seeing[1];
    let step = Step::removing(technique, rating, targets.holding(digit), move || {
        let hops = chain[1..].iter().map(|link| {
            let (house, from, to) = (link.house, any_cell(link.from), any_cell(link.to));
            format!(" Then it is not in {from}, and {house} has it in {to}.")
        });
        format!(
            "If the {digit} of {} is not in {}, it is in {}.{} Either way, one of {} is {digit}, and no cell that sees them all can be.",
            first.house,
            any_cell(first.from),
            any_cell(first.to),
            hops.collect::<String>(),
            super::words::all_cells(first.from | last.to),
        )
    })?;
    let ends = || chain.iter().flat_map(|link| [link.from, link.to]);
    let path: Vec<_> = ends().filter_map(|end| end.holding(digit).next()).collect();
    let houses = chain.iter().flat_map(|link| link.house.cells().iter()).collect();
    Some(
        step.along(&path, true)
            .resting_on(ends().flat_map(|end| end.holding(digit)))
            .within(houses),
    )
}
