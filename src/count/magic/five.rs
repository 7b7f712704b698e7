//! Magic squares of order 5, from the sets of numbers on their diagonals.
//!
//! Each row but the middle one joins a number of one diagonal to a number of the other, and needs
//! a triple of the 16 spare numbers to reach 65; the middle row takes the four left over. The same
//! goes for columns. So for each of the 24 matchings of the diagonals, list the ways to split the
//! spare numbers. A square is a split for rows and one for columns that cross properly, and bit
//! sets test one against 128 others at a time.

use std::array;
use std::sync::LazyLock;

use super::frenicle;
use crate::grid::Transform;

const SUM: usize = 65;
/// No more triples of 16 different numbers can share a sum.
const MOST_TRIPLES: usize = 32;

/// Three spare numbers, by their places among the 16.
type Triple = [u8; 3];
/// For the line through each number of the main diagonal, which of its triples it takes.
type Split = [u8; 4];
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

/// The triples with one sum.
#[derive(Clone, Copy, Default)]
struct Triples {
    count: usize,
    members: [Triple; MOST_TRIPLES],
    /// For each spare number, a bit for each triple that holds it.
    holding: [u32; 16],
}

impl Triples {
    fn all(&self) -> u32 {
        ((1_u64 << self.count) - 1) as u32
    }

    fn apart_from(&self, triple: Triple) -> u32 {
        !triple.iter().fold(0, |any, &spare| any | self.holding[usize::from(spare) % 16])
    }
}

/// The four lines of a matching, and every way to give them disjoint triples.
struct Lines<'a> {
    triples: [&'a Triples; 4],
    splits: Vec<Split>,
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
        let lines_of = |matching: &Matching| {
            let used = |i: usize| usize::from(self.main[i] + self.other[matching[i]]);
            Lines::new(array::from_fn(|i| &by_sum[SUM - used(i)]))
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
                        let fit = |i: usize| fits[i][usize::from(split[i]) % MOST_TRIPLES];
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

impl<'a> Lines<'a> {
    fn new(triples: [&'a Triples; 4]) -> Self {
        let mut splits = Vec::with_capacity(256);
        let apart = |from: usize, to: usize| -> [u32; MOST_TRIPLES] {
            let (mut apart, all) = ([0; MOST_TRIPLES], triples[to].all());
            for (apart, &triple) in
                apart.iter_mut().zip(&triples[from].members[..triples[from].count])
            {
                *apart = all & triples[to].apart_from(triple);
            }
            apart
        };
        let (ab, ac, ad) = (apart(0, 1), apart(0, 2), apart(0, 3));
        let (bc, bd, cd) = (apart(1, 2), apart(1, 3), apart(2, 3));
        for a in 0..triples[0].count {
            for b in ones(ab[a]) {
                for c in ones(ac[a] & bc[b]) {
                    for d in ones(ad[a] & bd[b] & cd[c]) {
                        splits.push([a as u8, b as u8, c as u8, d as u8]);
                    }
                }
            }
        }
        Self { triples, splits }
    }

    fn members(&self, split: Split) -> [Triple; 4] {
        array::from_fn(|i| self.triples[i].members[usize::from(split[i]) % MOST_TRIPLES])
    }

    /// For each spare number and each line, the splits of `batch` that put the number there. The
    /// middle line comes last.
    fn holding(&self, batch: &[Split]) -> [[u128; 5]; 16] {
        let mut holding = [[0, 0, 0, 0, u128::MAX >> (128 - batch.len())]; 16];
        for (line, triples) in self.triples.iter().enumerate() {
            let (mut taking, mut bit) = ([0_u128; MOST_TRIPLES], 1);
            for split in batch {
                taking[usize::from(split[line]) % MOST_TRIPLES] |= bit;
                bit <<= 1;
            }
            for (triple, splits) in triples.members[..triples.count].iter().zip(taking) {
                for &spare in triple {
                    holding[usize::from(spare) % 16][line] |= splits;
                    holding[usize::from(spare) % 16][4] &= !splits;
                }
            }
        }
        holding
    }

    /// For each triple of each row, the column splits that put one of its numbers in each of the
    /// three columns where the row is still blank.
    fn mark_fits(
        &self,
        flip: usize,
        holding: &[[u128; 5]; 16],
        fits: &mut [[u128; MOST_TRIPLES]; 4],
    ) {
        let step = if flip == 1 { 2 } else { 1 };
        for (row, triples) in self.triples.iter().enumerate() {
            let (left, right) = ((row ^ step) % 4, (row ^ step ^ flip) % 4);
            for (fit, triple) in fits[row].iter_mut().zip(&triples.members[..triples.count]) {
                let held = |at: usize| &holding[usize::from(triple[at]) % 16];
                let meets = |column: usize| held(0)[column] | held(1)[column] | held(2)[column];
                *fit = meets(left) & meets(right) & meets(4);
            }
        }
    }
}

fn triples_by_sum(spare: [u8; 16]) -> Vec<Triples> {
    let mut by_sum = vec![Triples::default(); 3 * 25];
    for (a, b) in (0..16).flat_map(|a| (0..a).map(move |b| (a, b))) {
        for c in 0..b {
            let triples = &mut by_sum[usize::from(spare[a] + spare[b] + spare[c])];
            triples.members[triples.count] = [a as u8, b as u8, c as u8];
            [a, b, c].iter().for_each(|&spare| triples.holding[spare] |= 1 << triples.count);
            triples.count += 1;
        }
    }
    by_sum
}

fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(position)
    })
}
