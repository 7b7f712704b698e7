//! The minimal lexicographic form of a classic 9x9 grid.
//!
//! The form is built row by row, keeping every arrangement that ties for the least rows so far.
//! Columns and stacks that have been blank all the way down are not ordered until a given tells
//! them apart, which keeps the ties few on sparse grids.

use crate::grid::{Digit, Grid, Rules};

type Row = [u8; 9];

/// A partial choice of rows, columns and digit labels.
#[derive(Clone, Copy, Debug)]
struct Arrangement {
    /// The rows taken, one bit each; rows 9 to 17 are those of the transposed grid.
    taken: u32,
    /// The rows that may come next.
    next_rows: u32,
    stacks: [Stack; 3],
    /// The new label of each digit, or 0 while it has not appeared.
    labels: [u8; 10],
    labels_used: u8,
}

#[derive(Clone, Copy, Debug)]
struct Stack {
    columns: [u8; 3],
    /// How many columns, from the left, are still blank and so in no fixed order.
    blank: u8,
}

/// Finds canonical forms, and keeps its working memory between grids.
#[derive(Debug, Default)]
pub(crate) struct Canonizer {
    ties: Vec<Arrangement>,
    next_ties: Vec<Arrangement>,
    /// The least row so far, four bits a cell, first cell highest.
    least: u64,
}

impl Canonizer {
    /// The least grid line among all isomorphs; a blank sorts first.
    pub(crate) fn canonical(&mut self, grid: &Grid) -> Grid {
        debug_assert_eq!(grid.rules(), Rules::CLASSIC);
        let values = grid.values();
        let rows: [Row; 18] = std::array::from_fn(|row| {
            std::array::from_fn(|i| values[if row < 9 { 9 * row + i } else { 9 * i + row - 9 }])
        });
        let stacks =
            [0, 3, 6].map(|first| Stack { columns: [first, first + 1, first + 2], blank: 3 });
        self.ties.clear();
        self.ties.push(Arrangement {
            taken: 0,
            next_rows: 0x3ffff,
            stacks,
            labels: [0; 10],
            labels_used: 0,
        });
        let form: [u64; 9] = std::array::from_fn(|_| self.add_row(&rows));
        Grid::from_fn(Rules::CLASSIC, |cell| {
            Digit::new((form[cell.index() / 9] >> (32 - cell.index() % 9 * 4)) as u8 % 16)
        })
    }

    fn add_row(&mut self, rows: &[Row; 18]) -> u64 {
        self.least = u64::MAX;
        while let Some(tie) = self.ties.pop() {
            let mut choices = tie.next_rows;
            while choices != 0 {
                let row = choices.trailing_zeros();
                choices &= choices - 1;
                let taken = tie.taken | 1 << row;
                let (band, half) = (0b111 << (row / 3 * 3), 0x1ff << (row / 9 * 9));
                let next_rows = !taken & if taken & band == band { half } else { band };
                self.order_stacks(
                    Arrangement { taken, next_rows, ..tie },
                    &rows[row as usize],
                    0,
                    0,
                );
            }
        }
        std::mem::swap(&mut self.ties, &mut self.next_ties);
        self.least
    }

    /// Chooses the stack for position `at`. `prefix` holds the row's cells to its left.
    fn order_stacks(&mut self, tie: Arrangement, row: &Row, at: usize, prefix: u64) {
        if at == 3 {
            if prefix < self.least {
                self.least = prefix;
                self.next_ties.clear();
            }
            return self.next_ties.push(tie);
        }
        let movable = tie.stacks[at..].iter().take_while(|stack| stack.blank == 3).count().max(1);
        let givens =
            |stack: &Stack| stack.columns.iter().filter(|&&c| row[usize::from(c)] != 0).count();
        let fewest = tie.stacks[at..at + movable].iter().map(givens).min();
        for choice in
            (at..at + movable).filter(|&choice| Some(givens(&tie.stacks[choice])) == fewest)
        {
            let mut tie = tie;
            tie.stacks.swap(at, choice);
            let stack = &mut tie.stacks[at];
            let (unordered, mut blank) = (usize::from(stack.blank), 0);
            for column in 0..unordered {
                if row[usize::from(stack.columns[column])] == 0 {
                    stack.columns.swap(blank, column);
                    blank += 1;
                }
            }
            stack.blank = blank as u8;
            self.order_columns(tie, row, at, blank..unordered, prefix);
            if fewest == Some(0) {
                break;
            }
        }
    }

    /// Tries each order of the columns of stack `at` that this row is the first to fill.
    fn order_columns(
        &mut self,
        mut tie: Arrangement,
        row: &Row,
        at: usize,
        fresh: std::ops::Range<usize>,
        mut prefix: u64,
    ) {
        if fresh.len() > 1 {
            for choice in fresh.clone() {
                tie.stacks[at].columns.swap(fresh.start, choice);
                self.order_columns(tie, row, at, fresh.start + 1..fresh.end, prefix);
                tie.stacks[at].columns.swap(fresh.start, choice);
            }
            return;
        }
        for column in tie.stacks[at].columns {
            let value = usize::from(row[usize::from(column)]);
            if value != 0 && tie.labels[value] == 0 {
                tie.labels_used += 1;
                tie.labels[value] = tie.labels_used;
            }
            prefix = prefix << 4 | u64::from(tie.labels[value]);
        }
        if prefix <= self.least >> (24 - 12 * at) {
            self.order_stacks(tie, row, at + 1, prefix);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Transform;
    use crate::support::rng::Rng;

    /// Any digits at any density, clashes included.
    fn noise(rng: &mut Rng) -> Grid {
        let (density, digits) = (rng.between(0, 81), rng.between(1, 9));
        Grid::from_fn(Rules::CLASSIC, |_| {
            (rng.below(81) < density).then(|| Digit::from_index(rng.below(digits)))
        })
    }

    fn least_by_trying_everything(grid: &Grid) -> Vec<u8> {
        const THREES: [[usize; 3]; 6] =
            [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let order = |n: usize| -> [usize; 9] {
            std::array::from_fn(|i| {
                3 * THREES[n % 6][i / 3] + THREES[n / [6, 36, 216][i / 3] % 6][i % 3]
            })
        };
        let orders: Vec<_> = (0..1296).map(order).collect();
        let mut least = vec![10; 81];
        for (down, across) in [(9, 1), (1, 9)] {
            for (rows, columns) in orders.iter().flat_map(|r| orders.iter().map(move |c| (r, c))) {
                let (mut labels, mut used) = ([0; 10], 0);
                let line = (0..81).map(move |i| {
                    let value =
                        usize::from(grid.values()[down * rows[i / 9] + across * columns[i % 9]]);
                    if value != 0 && labels[value] == 0 {
                        used += 1;
                        labels[value] = used;
                    }
                    labels[value]
                });
                if line.clone().lt(least.iter().copied()) {
                    least = line.collect();
                }
            }
        }
        least
    }

    #[test]
    fn is_the_least_of_all_isomorphs() {
        let mut rng = Rng::new(1, 0);
        for _ in 0..8 {
            let grid = noise(&mut rng);
            assert_eq!(
                Canonizer::default().canonical(&grid).values(),
                least_by_trying_everything(&grid),
                "{grid}"
            );
        }
    }

    #[test]
    fn isomorphs_share_one_form() {
        let (mut rng, mut canonizer) = (Rng::new(2, 0), Canonizer::default());
        for _ in 0..500 {
            let grid = noise(&mut rng);
            let isomorph = Transform::random(Rules::CLASSIC, &mut rng).apply(&grid);
            assert_eq!(canonizer.canonical(&grid), canonizer.canonical(&isomorph), "{grid}");
        }
    }
}
