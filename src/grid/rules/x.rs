//! X Sudoku: both long diagonals are houses too.

use super::classic;
use crate::grid::BoxShape;
use crate::grid::constraint::{Constraint, Definition};

pub(super) const DEFINITION: Definition =
    Definition { name: "x", shapes: &BoxShape::ALL, constraints, markings: None };

pub(super) fn constraints(shape: BoxShape) -> Vec<Constraint> {
    classic::constraints(shape).into_iter().chain(diagonals(shape)).collect()
}

pub(super) fn diagonals(shape: BoxShape) -> [Constraint; 2] {
    let last = shape.size() - 1;
    [Constraint::house(shape, |i| (i, i)), Constraint::house(shape, |i| (i, last - i))]
}
