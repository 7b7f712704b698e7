//! Constraints: the data that a rule set consists of.

use super::{BoxShape, Cell, DigitSet};

/// One condition that a solution must meet. Its cells are in row-major order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Constraint {
    /// No two of these cells hold the same digit. If they are as many as the digits, they are a
    /// house, in which each digit stands once.
    Distinct(Vec<Cell>),
    Sum(Sum),
    /// Cells that differ and have a sum. No two cages share a cell.
    Cage(Cage),
    /// The cell holds one of these digits.
    Candidates(Cell, DigitSet),
}

/// Cells whose digits add up to a total. Whether digits may repeat is up to other constraints.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Sum {
    pub(crate) cells: Vec<Cell>,
    pub(crate) total: u32,
}

/// Cells of a killer puzzle whose digits differ, and add up to a sum.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Cage {
    /// The cells, in row-major order.
    pub cells: Vec<Cell>,
    /// What their digits add up to.
    pub sum: u32,
}

/// The kind of constraints that each puzzle has of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Markings {
    Regions,
    Cages,
    Candidates,
}

impl Markings {
    /// How a puzzle is written.
    #[cfg(feature = "cli")]
    pub(crate) const fn notation(self) -> &'static str {
        match self {
            Self::Regions => "its givens and then its regions, on one line",
            Self::Cages => "3x3::k: and a number for each cell, or a sum or an arrow for each",
            Self::Candidates => "every candidate of every cell, or rows of candidate lists",
        }
    }

    /// Whether these markings stand in place of givens.
    pub(crate) const fn replace_givens(self) -> bool {
        !matches!(self, Self::Regions)
    }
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
    /// What each puzzle adds to those. Cages and candidates come only from there.
    pub(super) markings: Option<Markings>,
}

impl Constraint {
    pub(crate) fn cells(&self) -> &[Cell] {
        match self {
            Self::Distinct(cells)
            | Self::Sum(Sum { cells, .. })
            | Self::Cage(Cage { cells, .. }) => cells,
            Self::Candidates(cell, _) => std::slice::from_ref(cell),
        }
    }

    /// The house whose `i`th cell is at the row and column `position(i)`.
    pub(super) fn house(shape: BoxShape, position: impl Fn(usize) -> (usize, usize)) -> Self {
        let positions = (0..shape.size()).map(position);
        Self::Distinct(positions.map(|(row, column)| shape.cell_at(row, column)).collect())
    }
}
