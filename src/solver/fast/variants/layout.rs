//! The houses of a rule set as bit sets, and the numbering of its constraints.
//!
//! Constraint `c` says that cell `c` holds a digit. Constraint `256 + 16 * h + d` says that house
//! `h` holds the digit of index `d`.

use std::sync::OnceLock;

use super::cell_set::CellSet;
use crate::grid::{BoxShape, Cell, Digit, MAX_CELLS, Rules, Variant};

/// Sixteen each of rows, columns and boxes, and two diagonals.
const MAX_HOUSES: usize = 50;
pub(super) const CONSTRAINTS: usize = MAX_CELLS + 16 * MAX_HOUSES;

pub(super) enum Constraint {
    Cell(Cell),
    /// The digit stands in one of these cells.
    House(CellSet, Digit),
}

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) rules: Rules,
    pub(super) peers: [CellSet; MAX_CELLS],
    houses: Vec<CellSet>,
    /// For each cell, the constraint of digit 1 in each of its houses.
    house_constraints: [Vec<u16>; MAX_CELLS],
}

impl Layout {
    pub(super) fn of(rules: Rules) -> &'static Self {
        static LAYOUTS: [[OnceLock<Box<Layout>>; Variant::ALL.len()]; BoxShape::ALL.len()] =
            [const { [const { OnceLock::new() }; _] }; _];
        LAYOUTS[rules.shape() as usize][rules.variant() as usize]
            .get_or_init(|| Box::new(Self::new(rules)))
    }

    fn new(rules: Rules) -> Self {
        let tables = rules.houses();
        let set = |cells: &Vec<Cell>| cells.iter().copied().collect();
        Self {
            rules,
            peers: std::array::from_fn(|cell| tables.peers.get(cell).map(set).unwrap_or_default()),
            houses: tables.cells.iter().map(set).collect(),
            house_constraints: std::array::from_fn(|cell| {
                let houses = tables.of_cell.get(cell).into_iter().flatten();
                houses.map(|house| (MAX_CELLS + 16 * house) as u16).collect()
            }),
        }
    }

    #[inline]
    pub(super) fn constraint(&self, number: usize) -> Constraint {
        match number.checked_sub(MAX_CELLS) {
            None => Constraint::Cell(Cell::from_index(number)),
            Some(rest) => Constraint::House(self.houses[rest / 16], Digit::from_index(rest % 16)),
        }
    }

    /// The numbers of all the constraints in force.
    pub(super) fn constraints(&self) -> impl Iterator<Item = usize> {
        let firsts = (0..self.houses.len()).map(|house| MAX_CELLS + 16 * house);
        (0..self.rules.cell_count()).chain(firsts.flat_map(|at| at..at + self.rules.size()))
    }

    /// The numbers of the constraints that a digit in a cell satisfies.
    #[inline]
    pub(super) fn satisfied_by(&self, cell: Cell, digit: Digit) -> impl Iterator<Item = usize> {
        let houses = self.house_constraints[cell.index()].iter();
        std::iter::once(cell.index()).chain(houses.map(move |&at| usize::from(at) + digit.index()))
    }
}
