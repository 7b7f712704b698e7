//! The grids with given digits on the diagonals of the corners: the trace of the product of four
//! sparse matrices, which are the corners, the top and bottom, the centre, and the sides.

use std::ops::Range;

use super::bridge::Bridge;
use super::frame::Halves;
use super::states::Pair;
use super::symmetry::Orbits;
use crate::grid::DigitSet;

/// A column, as its place in a [`PairSet`], and a count.
type Entry = (u32, u32);

/// Working memory for traces with the same bridges.
pub(super) struct Tracer<'a> {
    /// The middles of the top and bottom, and those of the sides.
    bridges: [&'a Bridge; 2],
    corner_bands: PairSet,
    centre_bands: PairSet,
    centre_stacks: PairSet,
}

impl<'a> Tracer<'a> {
    pub(super) fn new(bridges @ [top, sides]: [&'a Bridge; 2]) -> Self {
        Self {
            bridges,
            corner_bands: PairSet::new(top.near.pairs()),
            centre_bands: PairSet::new(sides.far.pairs()),
            centre_stacks: PairSet::new(top.far.pairs()),
        }
    }

    /// The grids with these digits on the corners' other diagonal, or `None` past 128 bits. Of the
    /// corners' stack pairs, one of each orbit is taken.
    pub(super) fn trace(
        &mut self,
        [corners, centre]: [&Halves; 2],
        digits: DigitSet,
        orbits: &Orbits,
    ) -> Option<u128> {
        let (mut outer, mut inner) = (Vec::new(), Vec::new());
        corners.for_each(digits, |bands, stacks| outer.push(key(stacks, bands)));
        if outer.is_empty() {
            return Some(0);
        }
        centre.for_each(DigitSet(!digits.0), |bands, stacks| inner.push(key(bands, stacks)));
        let corners = Matrix::new(outer, &mut self.corner_bands)?;
        let centre = Matrix::new(inner, &mut self.centre_stacks)?;
        self.centre_bands.fill(centre.rows.iter().map(|row| row.0));

        let [top, sides] = self.bridges;
        // The rows of `top`, cut down to the centre's columns when they are first needed.
        let (mut top_rows, mut top_entries) = (vec![None; self.corner_bands.len()], Vec::new());
        let (mut ways, mut side_row) = (vec![0_u64; self.centre_stacks.len()], Vec::new());
        let mut total = 0_u128;
        for (stacks, entries) in &corners.rows {
            let Some(copies) = orbits.size_if_least(*stacks) else { continue };
            side_row.clear();
            self.centre_bands.select(sides.row(*stacks), &mut side_row);
            if side_row.is_empty() {
                continue;
            }
            // The ways to fill the sides and the centre. These fit in 64 bits, since a count of the
            // sides fits in 32, and so does the sum of all the centre's.
            let mut touched = 0;
            for &(bands, count) in &side_row {
                let row = centre.row(bands);
                touched += row.len();
                row.iter()
                    .for_each(|&(at, n)| ways[at as usize] += u64::from(count) * u64::from(n));
            }
            for &(bands, count) in &corners.entries[entries.clone()] {
                let row: &Range<usize> = top_rows[bands as usize].get_or_insert_with(|| {
                    let (start, row) =
                        (top_entries.len(), self.corner_bands.members[bands as usize]);
                    self.centre_stacks.select(top.row(row), &mut top_entries);
                    start..top_entries.len()
                });
                // At most 2^32 terms, each under 2^96.
                let term = |&(at, n): &Entry| u128::from(ways[at as usize]) * u128::from(n);
                let sum: u128 = top_entries[row.clone()].iter().map(term).sum();
                total = total.checked_add(sum.checked_mul(u128::from(count) * copies)?)?;
            }
            if 8 * touched < ways.len() {
                let entries = side_row.iter().flat_map(|&(bands, _)| centre.row(bands));
                entries.for_each(|&(at, _)| ways[at as usize] = 0);
            } else {
                ways.fill(0);
            }
        }
        Some(total)
    }
}

fn key(row: Pair, column: Pair) -> u64 {
    u64::from(row.0) << 32 | u64::from(column.0)
}

/// How many fillings of a frame have each row and column.
struct Matrix {
    rows: Vec<(Pair, Range<usize>)>,
    entries: Vec<Entry>,
}

impl Matrix {
    /// Puts the columns into `columns`. There is no matrix of 2^32 fillings or more.
    fn new(mut keys: Vec<u64>, columns: &mut PairSet) -> Option<Self> {
        u32::try_from(keys.len()).ok()?;
        keys.sort_unstable();
        columns.fill(keys.iter().map(|&key| Pair(key as u32)));
        let (mut rows, mut entries) = (Vec::new(), Vec::new());
        for row in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
            let (start, runs) = (entries.len(), row.chunk_by(|a, b| a == b));
            entries.extend(runs.map(|run| (columns.place(run[0] as u32), run.len() as u32)));
            rows.push((Pair((row[0] >> 32) as u32), start..entries.len()));
        }
        Some(Self { rows, entries })
    }

    fn row(&self, place: u32) -> &[Entry] {
        &self.entries[self.rows[place as usize].1.clone()]
    }
}

/// A set of pairs that tells the place of each in rising order.
struct PairSet {
    members: Vec<Pair>,
    bits: Vec<u32>,
    /// For each word that has members, the place of its first.
    places: Vec<u32>,
}

impl PairSet {
    fn new(pairs: usize) -> Self {
        let words = pairs.div_ceil(32);
        Self { members: Vec::new(), bits: vec![0; words], places: vec![0; words] }
    }

    fn len(&self) -> usize {
        self.members.len()
    }

    /// Replaces the members.
    fn fill(&mut self, pairs: impl Iterator<Item = Pair>) {
        self.members.drain(..).for_each(|pair| self.bits[pair.0 as usize / 32] = 0);
        for pair in pairs {
            if !self.contains(pair) {
                self.bits[pair.0 as usize / 32] |= 1 << (pair.0 % 32);
                self.members.push(pair);
            }
        }
        self.members.sort_unstable();
        for (place, pair) in self.members.iter().enumerate().rev() {
            self.places[pair.0 as usize / 32] = place as u32;
        }
    }

    fn contains(&self, pair: Pair) -> bool {
        self.bits[pair.0 as usize / 32] >> (pair.0 % 32) & 1 == 1
    }

    fn place(&self, member: u32) -> u32 {
        let word = member as usize / 32;
        self.places[word] + (self.bits[word] & ((1 << (member % 32)) - 1)).count_ones()
    }

    /// Appends the entries of a bridge's row whose columns are members.
    fn select(&self, (columns, counts): (&[Pair], &[u32]), entries: &mut Vec<Entry>) {
        // Whether a column is a member cannot be predicted, so 64 are tested without a branch.
        for (columns, counts) in columns.chunks(64).zip(counts.chunks(64)) {
            let mut hits = columns
                .iter()
                .rev()
                .fold(0, |hits, &pair| 2 * hits + u64::from(self.contains(pair)));
            while hits != 0 {
                let at = hits.trailing_zeros() as usize;
                entries.push((self.place(columns[at].0), counts[at]));
                hits &= hits - 1;
            }
        }
    }
}
