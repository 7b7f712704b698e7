//! Constraints: the data that a rule set consists of.

use super::{BoxShape, Cell};

/// One condition that a solution must meet. Its cells are in row-major order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Constraint {
    /// No two of these cells hold the same digit. If they are as many as the digits, they are a
    /// house, in which each digit stands once.
    Distinct(Vec<Cell>),
    Sum(Sum),
}

/// Cells whose digits add up to a total. Whether digits may repeat is up to other constraints.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sum {
    pub(crate) cells: Vec<Cell>,
    pub(crate) total: u32,
}

/// What a file under `rules/` says about its variant.
pub(super) struct Definition {
    /// The word for it in `--rules` and in case ids.
    pub(super) name: &'static str,
    /// The box shapes that it exists for.
    pub(super) shapes: &'static [BoxShape],
    /// Rows, columns and boxes come first, in that order. Seeded draws index into the list, so the
    /// order is frozen once it is released.
    pub(super) constraints: fn(BoxShape) -> Vec<Constraint>,
}

impl Constraint {
    pub(crate) fn cells(&self) -> &[Cell] {
        match self {
            Self::Distinct(cells) | Self::Sum(Sum { cells, .. }) => cells,
        }
    }

    /// The house whose `i`th cell is at the row and column `position(i)`.
    pub(super) fn house(shape: BoxShape, position: impl Fn(usize) -> (usize, usize)) -> Self {
        let positions = (0..shape.size()).map(position);
        Self::Distinct(positions.map(|(row, column)| shape.cell_at(row, column)).collect())
    }
}
