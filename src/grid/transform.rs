//! Isomorphisms: rearrangements and relabellings that keep a grid's class.

use super::{Cell, Digit, Grid, MAX_CELLS, Rules};
use crate::rng::Rng;

/// A permutation of cells together with one of digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Transform {
    /// For each cell of the result, the cell it is taken from.
    sources: [Cell; MAX_CELLS],
    /// The new value of each old one; a blank stays blank.
    values: [u8; 17],
}

impl Transform {
    /// A uniformly drawn isomorphism. The draws are part of the recipe, and frozen.
    pub(crate) fn random(rules: Rules, rng: &mut Rng) -> Self {
        let (size, shape) = (rules.size(), rules.shape());
        let rows = grouped_order(size, shape.rows(), rng);
        let columns = grouped_order(size, shape.columns(), rng);
        let transposed = shape.rows() == shape.columns() && rng.coin();
        let mut sources = [Cell::from_index(0); MAX_CELLS];
        for (line, &row) in sources.chunks_exact_mut(size).zip(&rows[..size]) {
            for (source, &column) in line.iter_mut().zip(&columns) {
                let (row, column) = if transposed { (column, row) } else { (row, column) };
                *source = rules.cell_at(row, column);
            }
        }
        let mut values = std::array::from_fn(|value| value as u8);
        rng.shuffle(&mut values[1..=size]);
        Self { sources, values }
    }

    pub(crate) fn apply(&self, grid: &Grid) -> Grid {
        Grid::from_fn(grid.rules, |cell| {
            let value = grid.values[self.sources[cell.index()].index()];
            Digit::new(self.values[usize::from(value)])
        })
    }
}

/// A random order of `size` lines that keeps each run of `group` lines together.
fn grouped_order(size: usize, group: usize, rng: &mut Rng) -> [usize; 16] {
    let mut groups = [0, 1, 2, 3];
    rng.shuffle(&mut groups[..size / group]);
    let mut order = [0; 16];
    for (lines, first) in order[..size].chunks_exact_mut(group).zip(groups) {
        lines.iter_mut().zip(first * group..).for_each(|(line, source)| *line = source);
        rng.shuffle(lines);
    }
    order
}
