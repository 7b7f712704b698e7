//! Windoku: four windows of 3x3 cells, one cell in from the edges, are houses too.

use super::classic;
use crate::grid::BoxShape;
use crate::grid::constraint::{Constraint, Definition};

pub(super) const DEFINITION: Definition =
    Definition { name: "windoku", shapes: &[BoxShape::ThreeByThree], constraints, markings: None };

fn constraints(shape: BoxShape) -> Vec<Constraint> {
    let window = |(top, left)| Constraint::house(shape, |i| (top + i / 3, left + i % 3));
    let windows = [(1, 1), (1, 5), (5, 1), (5, 5)].map(window);
    classic::constraints(shape).into_iter().chain(windows).collect()
}
