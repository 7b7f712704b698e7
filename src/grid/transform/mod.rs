//! Isomorphisms: rearrangements and relabellings that keep a grid's class.

#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command lists a group"))]
mod group;
mod random;
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "only the command lists a group"))]
mod symmetries;

use std::collections::BTreeSet;

use super::{Cell, Constraint, Digit, Grid, MAX_CELLS, Rules, Sum};

/// For each row or column of the result, the one it is taken from.
type LineOrder = [usize; 16];

/// A permutation of cells together with one of digits.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Transform {
    /// For each cell of the result, the cell it is taken from.
    sources: [Cell; MAX_CELLS],
    /// The new value of each old one; a blank stays blank.
    values: [u8; 17],
}

impl Transform {
    fn of_lines(rules: Rules, rows: &LineOrder, columns: &LineOrder, transposed: bool) -> Self {
        let size = rules.size();
        let mut sources = std::array::from_fn(Cell::from_index);
        for (line, &row) in sources.chunks_exact_mut(size).zip(&rows[..size]) {
            for (source, &column) in line.iter_mut().zip(columns) {
                let (row, column) = if transposed { (column, row) } else { (row, column) };
                *source = rules.cell_at(row, column);
            }
        }
        Self { sources, values: std::array::from_fn(|value| value as u8) }
    }

    pub(crate) fn apply(&self, grid: &Grid) -> Grid {
        let source = |cell: Cell| self.sources[cell.index()];
        let relabel = |value: u8| Digit::new(self.values[usize::from(value)]);
        let moved = Grid::from_fn(grid.rules, |cell| relabel(grid.values[source(cell).index()]));
        if grid.is_plain() {
            return moved;
        }
        moved.with_markings_of(grid, source, |digit| relabel(digit.get()).unwrap_or(digit))
    }

    /// Whether moving the cells turns each constraint into one that the rules have too.
    fn permutes_constraints(&self, rules: Rules) -> bool {
        let known: BTreeSet<&Constraint> = rules.constraints().iter().collect();
        known.iter().all(|constraint| {
            let moved = constraint.cells().iter().map(|cell| self.sources[cell.index()]);
            let mut cells: Vec<Cell> = moved.collect();
            cells.sort_unstable();
            known.contains(&match constraint {
                Constraint::Distinct(_) => Constraint::Distinct(cells),
                Constraint::Sum(sum) => Constraint::Sum(Sum { cells, total: sum.total }),
                Constraint::Cage(_) | Constraint::Candidates(..) => return false,
            })
        })
    }

    /// Every order of a few items, in lexicographic order.
    pub(crate) fn orders(count: usize) -> Vec<Vec<usize>> {
        (0..count).fold(vec![Vec::new()], |starts, _| {
            let longer = starts.iter().flat_map(|start| {
                let unused = (0..count).filter(|item| !start.contains(item));
                unused.map(|item| [&start[..], &[item]].concat())
            });
            longer.collect()
        })
    }
}
