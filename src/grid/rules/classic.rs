//! Classic Sudoku: each digit stands once in each row, column and box.

use crate::grid::BoxShape;
use crate::grid::constraint::{Constraint, Definition};

pub(super) const DEFINITION: Definition =
    Definition { name: "classic", shapes: &BoxShape::ALL, constraints, markings: None };

pub(super) fn constraints(shape: BoxShape) -> Vec<Constraint> {
    rows_and_columns(shape).into_iter().chain(boxes(shape)).collect()
}

pub(super) fn rows_and_columns(shape: BoxShape) -> Vec<Constraint> {
    let rows = (0..shape.size()).map(|row| Constraint::house(shape, |i| (row, i)));
    let columns = (0..shape.size()).map(|column| Constraint::house(shape, |i| (i, column)));
    rows.chain(columns).collect()
}

pub(super) fn boxes(shape: BoxShape) -> impl Iterator<Item = Constraint> {
    let (height, width) = (shape.rows(), shape.columns());
    (0..shape.size()).map(move |index| {
        let (top, left) = (index / height * height, index % height * width);
        Constraint::house(shape, |i| (top + i / width, left + i % width))
    })
}
