//! The houses of a rule set as bit sets, and the numbering of its constraints.
//!
//! Constraint `c` says that cell `c` holds a digit. Constraint `256 + 16 * h + d` says that house
//! `h` holds the digit of index `d`.

use super::cell_set::CellSet;
use crate::grid::{Cell, Digit, MAX_CELLS, PerRules, Rules, Sum};

/// The most that any rule set has. Nodes are copied, so room for more would slow them.
const MAX_HOUSES: usize = 50;
pub(super) const CONSTRAINTS: usize = MAX_CELLS + 16 * MAX_HOUSES;

/// What a numbered constraint leaves to choose.
pub(super) enum Choice {
    Cell(Cell),
    /// The digit stands in one of these cells.
    House(CellSet, Digit),
}

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) rules: Rules,
    pub(super) peers: [CellSet; MAX_CELLS],
    pub(super) sums: &'static [Sum],
    houses: Vec<CellSet>,
    /// For each cell, the constraint of digit 1 in each of its houses.
    house_constraints: [Vec<u16>; MAX_CELLS],
}

impl Layout {
    pub(super) fn of(rules: Rules) -> &'static Self {
        static LAYOUTS: PerRules<Box<Layout>> = PerRules::new();
        LAYOUTS.get(rules, || Box::new(Self::new(rules)))
    }

    fn new(rules: Rules) -> Self {
        let tables = rules.houses();
        assert!(tables.cells.len() <= MAX_HOUSES, "these rules need a larger MAX_HOUSES");
        let set = |cells: &Vec<Cell>| cells.iter().copied().collect();
        Self {
            rules,
            peers: std::array::from_fn(|cell| tables.peers.get(cell).map(set).unwrap_or_default()),
            sums: &tables.sums,
            houses: tables.cells.iter().map(set).collect(),
            house_constraints: std::array::from_fn(|cell| {
                let houses = tables.of_cell.get(cell).into_iter().flatten();
                houses.map(|house| (MAX_CELLS + 16 * house) as u16).collect()
            }),
        }
    }

    #[inline]
    pub(super) fn constraint(&self, number: usize) -> Choice {
        match number.checked_sub(MAX_CELLS) {
            None => Choice::Cell(Cell::from_index(number)),
            Some(rest) => Choice::House(self.houses[rest / 16], Digit::from_index(rest % 16)),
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
