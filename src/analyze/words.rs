//! Cells, digits and lists in plain words.

use std::fmt::Display;

use super::candidate::Candidate;
use super::geometry::{self, Choice};
use super::sets::Cells;
use crate::grid::{Cell, Rules};

pub(super) fn cell(cell: Cell) -> String {
    Rules::CLASSIC.cell_name(cell)
}

fn list(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// `1, 2 and 3`
pub(super) fn all(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "and")
}

/// `1, 2 or 3`
pub(super) fn any(items: impl IntoIterator<Item = impl Display>) -> String {
    list(items, "or")
}

pub(super) fn all_cells(cells: Cells) -> String {
    all(cells.iter().map(cell))
}

pub(super) fn any_cell(cells: Cells) -> String {
    any(cells.iter().map(cell))
}

/// `3 from r1c1 and r1c2; 5 from r1c1`
pub(super) fn removals(candidates: &[Candidate]) -> String {
    let phrases = geometry::digits().filter_map(|digit| {
        let cells: Cells =
            candidates.iter().filter(|c| c.digit() == digit).map(|c| c.cell()).collect();
        (!cells.is_empty()).then(|| format!("{digit} from {}", all_cells(cells)))
    });
    phrases.collect::<Vec<_>>().join("; ")
}

/// `r1c1≠3`
pub(super) fn denial(candidate: Candidate) -> String {
    format!("{}≠{}", cell(candidate.cell()), candidate.digit())
}

/// Candidates that are true and false by turns: `r1c1=3 → r1c5≠3 → r1c5=4`.
pub(super) fn chain(chain: &[Candidate], first_is_true: bool) -> String {
    let claims = chain.iter().enumerate().map(|(at, &candidate)| {
        if first_is_true == (at % 2 == 0) { candidate.to_string() } else { denial(candidate) }
    });
    claims.collect::<Vec<_>>().join(" → ")
}

/// `r1c1` or `the 3 of row 1`
pub(super) fn choice(choice: Choice) -> String {
    let sample = choice.option(0);
    choice
        .house()
        .map_or_else(|| cell(sample.cell()), |house| format!("the {} of {house}", sample.digit()))
}
