//! The ways to share the 16 spare numbers of an order 5 square among its rows, or its columns.

use std::array;

/// No more triples of 16 different numbers can share a sum.
pub(super) const MOST_TRIPLES: usize = 32;

/// Three spare numbers, by their places among the 16.
pub(super) type Triple = [u8; 3];
/// For the line through each number of the main diagonal, which of its triples it takes: one
/// byte a line.
#[derive(Clone, Copy, Default)]
pub(super) struct Split(u32);

impl Split {
    pub(super) fn triple(self, line: usize) -> usize {
        (self.0 >> (8 * line)) as usize % MOST_TRIPLES
    }
}

/// The triples with one sum.
#[derive(Clone, Copy, Default)]
pub(super) struct Triples {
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
pub(super) struct Lines<'a> {
    triples: [&'a Triples; 4],
    pub(super) splits: Vec<Split>,
}

impl<'a> Lines<'a> {
    pub(super) fn new(triples: [&'a Triples; 4], [open, next]: &mut [Partials; 2]) -> Self {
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
        next.start(triples[0].all());
        next.extend_into(open, 0, |split| ab[split.triple(0)]);
        open.extend_into(next, 1, |split| ac[split.triple(0)] & bc[split.triple(1)]);
        next.extend_into(open, 2, |s| ad[s.triple(0)] & bd[s.triple(1)] & cd[s.triple(2)]);
        open.extend_into(next, 3, |_| 1);
        let splits = next.entries[..next.count].iter().map(|&(split, _)| split).collect();
        Self { triples, splits }
    }

    pub(super) fn members(&self, split: Split) -> [Triple; 4] {
        array::from_fn(|i| self.triples[i].members[split.triple(i)])
    }

    /// For each spare number and each line, the splits of `batch` that put the number there. The
    /// middle line comes last.
    pub(super) fn holding(&self, batch: &[Split]) -> [[u128; 5]; 16] {
        let mut holding = [[0, 0, 0, 0, u128::MAX >> (128 - batch.len())]; 16];
        for (line, triples) in self.triples.iter().enumerate() {
            let mut halves = [[0_u64; MOST_TRIPLES]; 2];
            for (half, splits) in halves.iter_mut().zip(batch.chunks(64)) {
                let mut bit = 1;
                for split in splits {
                    half[split.triple(line)] |= bit;
                    bit <<= 1;
                }
            }
            let taking = (0..MOST_TRIPLES)
                .map(|triple| u128::from(halves[1][triple]) << 64 | u128::from(halves[0][triple]));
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
    pub(super) fn mark_fits(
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

pub(super) fn triples_by_sum(spare: [u8; 16]) -> Vec<Triples> {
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

/// Splits that are partly made, each with a bit for every triple that its next line can take.
#[derive(Default)]
pub(super) struct Partials {
    entries: Vec<(Split, u32)>,
    count: usize,
}

impl Partials {
    fn start(&mut self, options: u32) {
        self.make_room(1);
        self.entries[0] = (Split(0), options);
        self.count = usize::from(options != 0);
    }

    /// Gives `line` each of its options, keeping the splits that have `options` for the next.
    /// Taking one option from every entry in turn avoids the short loops that defeat prediction.
    fn extend_into(&mut self, next: &mut Self, line: usize, options: impl Fn(Split) -> u32) {
        let (mut left, mut made) = (self.count, 0);
        while left > 0 {
            next.make_room(made + left);
            let (entries, longer, mut kept) = (&mut self.entries[..left], &mut next.entries[..], 0);
            for at in 0..entries.len() {
                let (split, choices) = entries[at];
                let extended = Split(split.0 | choices.trailing_zeros() << (8 * line));
                let (further, others) = (options(extended), choices & (choices - 1));
                longer[made] = (extended, further);
                made += usize::from(further != 0);
                entries[kept] = (split, others);
                kept += usize::from(others != 0);
            }
            left = kept;
        }
        next.count = made;
    }

    fn make_room(&mut self, count: usize) {
        if self.entries.len() < count {
            self.entries.resize(2 * count, Default::default());
        }
    }
}
