//! The houses of a rule set: the groups of cells in which each digit stands once.

use std::sync::OnceLock;

use super::{BoxShape, Cell, Rules, Variant};

/// What every row, column and diagonal of a Magic X box adds up to.
pub(crate) const MAGIC_SUM: u32 = 34;

/// The constraints of one rule set, as tables.
#[derive(Debug)]
pub(crate) struct Houses {
    /// Rows, then columns, then boxes, then any diagonals; the cells of each in row-major order.
    pub(crate) cells: Vec<Vec<Cell>>,
    /// For each cell, the indices of its houses: row, column, box, then any diagonals.
    pub(crate) of_cell: Vec<Vec<usize>>,
    /// For each cell, the other cells that share a house with it, in row-major order.
    pub(crate) peers: Vec<Vec<Cell>>,
    /// The lines that must add up to [`MAGIC_SUM`].
    pub(crate) sums: Vec<[Cell; 4]>,
}

impl Rules {
    pub(crate) fn houses(self) -> &'static Houses {
        static TABLES: [[OnceLock<Houses>; Variant::ALL.len()]; BoxShape::ALL.len()] =
            [const { [const { OnceLock::new() }; _] }; _];
        TABLES[self.shape() as usize][self.variant() as usize].get_or_init(|| Houses::new(self))
    }
}

impl Cell {
    /// The row, column and box of a 9x9 cell, numbered as in [`Houses`], for the hot paths.
    #[inline(always)]
    pub(crate) const fn classic_houses(self) -> [usize; 3] {
        let (row, column) = (self.index() / 9, self.index() % 9);
        [row, 9 + column, 18 + row / 3 * 3 + column / 3]
    }
}

impl Houses {
    fn new(rules: Rules) -> Self {
        let size = rules.size();
        let (height, width) = (rules.shape().rows(), rules.shape().columns());
        let house = |position: &dyn Fn(usize) -> (usize, usize)| -> Vec<Cell> {
            (0..size).map(position).map(|(row, column)| rules.cell_at(row, column)).collect()
        };
        let mut cells = Vec::new();
        cells.extend((0..size).map(|row| house(&|i| (row, i))));
        cells.extend((0..size).map(|column| house(&|i| (i, column))));
        cells.extend((0..size).map(|index| {
            house(&|i| (index / height * height + i / width, index % height * width + i % width))
        }));
        let sums = match rules.variant() {
            Variant::MagicX => cells[2 * size..].iter().flat_map(|b| magic_lines(b)).collect(),
            Variant::Classic | Variant::X => Vec::new(),
        };
        if rules.variant() != Variant::Classic {
            cells.extend([house(&|i| (i, i)), house(&|i| (i, size - 1 - i))]);
        }
        let of_cell: Vec<Vec<usize>> = rules
            .cells()
            .map(|cell| (0..cells.len()).filter(|&house| cells[house].contains(&cell)).collect())
            .collect();
        let peers = rules.cells().map(|cell| {
            let houses = of_cell[cell.index()].iter();
            let mut peers: Vec<Cell> = houses.flat_map(|&house| &cells[house]).copied().collect();
            peers.sort_unstable();
            peers.dedup();
            peers.retain(|&peer| peer != cell);
            peers
        });
        Self { peers: peers.collect(), cells, of_cell, sums }
    }
}

fn magic_lines(block: &[Cell]) -> Vec<[Cell; 4]> {
    let line = |start: usize, step: usize| std::array::from_fn(|i| block[start + i * step]);
    (0..4).flat_map(|i| [line(4 * i, 1), line(i, 4)]).chain([line(0, 5), line(3, 3)]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_has_one_row_column_and_box() {
        for rules in Rules::all() {
            for houses in &rules.houses().of_cell {
                let kinds: Vec<_> = houses[..3].iter().map(|house| house / rules.size()).collect();
                assert_eq!(kinds, [0, 1, 2], "{rules}");
            }
        }
        assert!(Rules::CLASSIC.houses().peers.iter().all(|peers| peers.len() == 20));
        assert_eq!(Rules::MAGIC_X.houses().sums.len(), 160);
    }

    #[test]
    fn wide_and_tall_boxes_differ() {
        let second_box = |shape| {
            let rules = Rules::new(shape, Variant::Classic).unwrap();
            rules.houses().cells[13].iter().map(|cell| cell.index()).collect::<Vec<_>>()
        };
        assert_eq!(second_box(BoxShape::TwoByThree), [3, 4, 5, 9, 10, 11]);
        assert_eq!(second_box(BoxShape::ThreeByTwo), [2, 3, 8, 9, 14, 15]);
    }
}
