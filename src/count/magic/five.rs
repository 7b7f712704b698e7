//! Magic squares of order 5, from the sets of numbers on their diagonals.
//!
//! Each row but the middle one joins a number of one diagonal to a number of the other, and needs
//! a triple of the 16 spare numbers to reach 65; the middle row takes the four left over. The same
//! goes for columns. So for each of the 24 matchings of the diagonals, list the ways to split the
//! spare numbers. A square is a split for rows and one for columns that cross properly, and bit
//! sets test one against 128 others at a time.

use std::array;
use std::sync::LazyLock;

use super::frenicle::frenicle;
use super::lines::{Lines, MOST_TRIPLES, Triple, triples_by_sum};
use crate::grid::Transform;

const SUM: usize = 65;

/// For each number of the main diagonal, the number of the other diagonal on its line.
type Matching = [usize; 4];

/// A matching for rows and one for columns, with the `flip` that they call for: main diagonal
/// numbers `i` and `i ^ flip` stand opposite. Of each pair and its transpose, one is listed.
struct Frame {
    rows: usize,
    columns: usize,
    flip: usize,
}

static MATCHINGS: LazyLock<Vec<Matching>> = LazyLock::new(|| {
    Transform::orders(4).iter().map(|order| array::from_fn(|i| order[i])).collect()
});

static FRAMES: LazyLock<Vec<Frame>> = LazyLock::new(|| {
    let pairs =
        (0..MATCHINGS.len()).flat_map(|columns| (0..columns).map(move |rows| (rows, columns)));
    let frames =
        pairs.flat_map(|(rows, columns)| (1..4).map(move |flip| Frame { rows, columns, flip }));
    frames
        .filter(|f| (0..4).all(|i| MATCHINGS[f.columns][i] == MATCHINGS[f.rows][i ^ f.flip]))
        .collect()
});

/// The places along the main diagonal of its numbers `0`, `flip` and the other two, in the four
/// ways that no half turn makes equal. Each keeps a square magic.
const PLACINGS: [[usize; 4]; 4] = [[0, 4, 1, 3], [0, 4, 3, 1], [1, 3, 0, 4], [1, 3, 4, 0]];

/// A centre, and the other four numbers of each diagonal in rising order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cross {
    centre: u8,
    main: [u8; 4],
    other: [u8; 4],
}

impl Cross {
    /// Every unordered pair of diagonals through this centre.
    pub(super) fn around(centre: u8) -> Vec<Self> {
        let mut arms = Vec::new();
        for (a, b) in (1..=25).flat_map(|a| (a + 1..=25).map(move |b| (a, b))) {
            for c in b + 1..=25 {
                let d = (SUM as u8).saturating_sub(centre + a + b + c);
                arms.extend((c < d && d <= 25).then_some([a, b, c, d]));
            }
        }
        arms.retain(|arm| !arm.contains(&centre));
        let pairs = arms.iter().flat_map(|&main| arms.iter().map(move |&other| (main, other)));
        pairs
            .filter(|(main, other)| main < other && !main.iter().any(|n| other.contains(n)))
            .map(|(main, other)| Self { centre, main, other })
            .collect()
    }

    pub(super) fn centre(&self) -> u8 {
        self.centre
    }

    pub(super) fn count(&self) -> u64 {
        let mut count = 0;
        self.search(|_, _, _| count += PLACINGS.len() as u64);
        count
    }

    pub(super) fn squares(&self) -> Vec<[[u8; 5]; 5]> {
        let (spare, mut squares) = (self.spare(), Vec::new());
        self.search(|frame, rows, columns| {
            let third = if frame.flip == 1 { 2 } else { 1 };
            for placing in PLACINGS {
                let (mut square, mut cells) = ([[self.centre; 5]; 5], [[2, 2]; 16]);
                for (i, at) in [0, frame.flip, third, third ^ frame.flip].into_iter().zip(placing) {
                    square[at][at] = self.main[i];
                    square[at][4 - at] = self.other[MATCHINGS[frame.rows][i]];
                    rows[i].iter().for_each(|&spare| cells[usize::from(spare)][0] = at);
                    columns[i].iter().for_each(|&spare| cells[usize::from(spare)][1] = at);
                }
                cells.into_iter().zip(spare).for_each(|([row, column], n)| square[row][column] = n);
                squares.push(frenicle(square));
            }
        });
        squares
    }

    fn spare(&self) -> [u8; 16] {
        let used = |n: &u8| *n == self.centre || self.main.contains(n) || self.other.contains(n);
        let mut spare = (1..=25).filter(|n| !used(n));
        array::from_fn(|_| spare.next().unwrap_or_default())
    }

    /// Finds the triples of rows and of columns that make a square.
    fn search(&self, mut found: impl FnMut(&Frame, [Triple; 4], [Triple; 4])) {
        let by_sum = triples_by_sum(self.spare());
        let mut scratch = Default::default();
        let lines_of = |matching: &Matching| {
            let used = |i: usize| usize::from(self.main[i] + self.other[matching[i]]);
            Lines::new(array::from_fn(|i| &by_sum[SUM - used(i)]), &mut scratch)
        };
        let lines: Vec<Lines> = MATCHINGS.iter().map(lines_of).collect();
        let mut fits = [[0_u128; MOST_TRIPLES]; 4];
        for frames in FRAMES.chunk_by(|a, b| a.columns == b.columns) {
            let columns = &lines[frames[0].columns];
            for batch in columns.splits.chunks(128) {
                let holding = columns.holding(batch);
                for frame in frames {
                    let rows = &lines[frame.rows];
                    rows.mark_fits(frame.flip, &holding, &mut fits);
                    for &split in &rows.splits {
                        let fit = |i: usize| fits[i][split.triple(i)];
                        let mut crossing = fit(0) & fit(1) & fit(2) & fit(3);
                        while crossing != 0 {
                            let across = batch[crossing.trailing_zeros() as usize % 128];
                            found(frame, rows.members(split), columns.members(across));
                            crossing &= crossing - 1;
                        }
                    }
                }
            }
        }
    }
}
