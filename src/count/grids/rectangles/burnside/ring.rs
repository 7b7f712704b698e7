//! The grids that a symmetry fixes, if it takes each of the four rectangles to itself.
//!
//! Such grids can be too many to meet, but the fixed fillings of each rectangle are few enough to
//! list. The count is then the same trace as that of all grids.

use std::collections::HashMap;
use std::num::NonZeroUsize;

use super::cycles::{Cycle, Taken, search, union};
use crate::count::Workers;
use crate::count::grids::rectangles::bridge::{Bridge, Outline};
use crate::count::grids::rectangles::squares::{Blocks, Lines};
use crate::count::grids::rectangles::states::{INNER, OUTER, Pair, States, View};

/// The bits of both diagonals in their word.
const DIAGONALS: u64 = u32::MAX as u64;

/// Numbers what a frame leaves to a bridge in two bands, or in two stacks.
struct Numbers<'a> {
    /// The words of [`Taken`] for those lines.
    words: [usize; 2],
    /// If there are classes, their pairs are numbered, and otherwise pairs of states.
    classes: Option<&'a States>,
    known: HashMap<Key, u32>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    States([Lines; 2]),
    Classes(Pair),
}

impl<'a> Numbers<'a> {
    /// The lines are bands on axis 0, and stacks on axis 1.
    fn new(axis: usize, lines: [usize; 2], classes: Option<&'a States>) -> Self {
        Self { words: lines.map(|line| 4 * axis + line), classes, known: HashMap::new() }
    }

    /// `None` if the bridge is known not to fit.
    fn of_frame(&mut self, taken: &Taken) -> Option<u32> {
        let left = self.words.map(|word| !taken[word]);
        let key = match self.classes {
            Some(States { classes: [first, second], .. }) => {
                Key::Classes(Pair::new(*first.get(&left[0])?, *second.get(&left[1])?))
            }
            None => Key::States(left),
        };
        let next = self.known.len() as u32;
        Some(*self.known.entry(key).or_insert(next))
    }

    fn of_bridge(&self, taken: &Taken) -> Option<u32> {
        self.known.get(&Key::States(self.words.map(|word| taken[word]))).copied()
    }
}

/// The count, or `None` past 128 bits. `blocks` must allow a block that is its own cycle only the
/// squares that are fixed.
pub(super) fn count(cycles: &[Cycle], blocks: &Blocks) -> Option<u128> {
    // A bridge of four blocks that are not tied to each other has too many fillings to list. It is
    // an ordinary bridge with fewer squares.
    let places = [[OUTER, INNER], [INNER, OUTER]];
    let untied = [0, 1].map(|axis| {
        (choices(cycles, places[axis]).len() == 4).then(|| {
            let outline = Outline::new(&View::new(blocks, axis), &View::new(blocks, 1 - axis));
            outline.build(Workers::silent(NonZeroUsize::MIN))
        })
    });
    let [[mut outer_bands, mut inner_stacks], [mut outer_stacks, mut inner_bands]] =
        [0, 1].map(|axis| {
            let (near, far) =
                untied[axis].as_ref().map(|bridge| (&bridge.near, &bridge.far)).unzip();
            [Numbers::new(axis, OUTER, near), Numbers::new(1 - axis, INNER, far)]
        });
    let corners = frame(&choices(cycles, [OUTER; 2]), &mut outer_stacks, &mut outer_bands, 0);
    let centre =
        frame(&choices(cycles, [INNER; 2]), &mut inner_bands, &mut inner_stacks, DIAGONALS);
    let matrix = |axis: usize, rows, columns| match &untied[axis] {
        Some(bridge) => untied_bridge(bridge, rows, columns),
        None => tied_bridge(&choices(cycles, places[axis]), rows, columns),
    };
    let (top, sides) =
        (matrix(0, &outer_bands, &inner_stacks), matrix(1, &outer_stacks, &inner_bands));

    let mut centre_rows = vec![&centre[..0]; inner_bands.known.len()];
    let (mut ways, mut total) = (vec![0_u128; inner_stacks.known.len()], 0_u128);
    for corners in corners.chunk_by(|a, b| a.0 == b.0) {
        let centre = &centre[centre.partition_point(|filling| filling.0 < corners[0].0)..];
        let centre = &centre[..centre.partition_point(|filling| filling.0 == corners[0].0)];
        let rows = || centre.chunk_by(|a, b| a.1 == b.1);
        rows().for_each(|row| centre_rows[row[0].1 as usize] = row);
        for row in corners.chunk_by(|a, b| a.1 == b.1).filter(|_| !centre.is_empty()) {
            // Each list fits in memory, so a sum of products of three counts fits in 128 bits.
            let paths = || {
                sides[row[0].1 as usize].iter().flat_map(|&(bands, count)| {
                    centre_rows[bands as usize]
                        .iter()
                        .map(move |filling| (filling.2 as usize, count))
                })
            };
            paths().for_each(|(stacks, count)| ways[stacks] += u128::from(count));
            for equal in row.chunk_by(|a, b| a == b) {
                let terms = top[equal[0].2 as usize].iter();
                let sum: u128 =
                    terms.map(|&(stacks, n)| ways[stacks as usize] * u128::from(n)).sum();
                total = total.checked_add(sum.checked_mul(equal.len() as u128)?)?;
            }
            paths().for_each(|(stacks, _)| ways[stacks] = 0);
        }
        rows().for_each(|row| centre_rows[row[0].1 as usize] = &[]);
    }
    Some(total)
}

/// Each fixed filling of a frame, sorted: its diagonals with some bits flipped, its row and column.
fn frame(
    choices: &[Vec<Taken>],
    rows: &mut Numbers,
    columns: &mut Numbers,
    flip: u64,
) -> Vec<(u64, u32, u32)> {
    let mut fillings = Vec::new();
    for_each(choices, |taken| {
        if let (Some(row), Some(column)) = (rows.of_frame(taken), columns.of_frame(taken)) {
            fillings.push((taken[8] ^ flip, row, column));
        }
    });
    fillings.sort_unstable();
    fillings
}

/// For each row, the columns that it has, and how many fillings each stands for.
type Matrix = Vec<Vec<(u32, u64)>>;

fn tied_bridge(choices: &[Vec<Taken>], rows: &Numbers, columns: &Numbers) -> Matrix {
    let mut matrix = vec![Vec::new(); rows.known.len()];
    for_each(choices, |taken| {
        if let Some(row) = rows.of_bridge(taken) {
            matrix[row as usize].extend(columns.of_bridge(taken));
        }
    });
    let merge = |mut row: Vec<u32>| {
        row.sort_unstable();
        row.chunk_by(|a, b| a == b).map(|equal| (equal[0], equal.len() as u64)).collect()
    };
    matrix.into_iter().map(merge).collect()
}

fn untied_bridge(bridge: &Bridge, rows: &Numbers, columns: &Numbers) -> Matrix {
    let mut matrix = vec![Vec::new(); rows.known.len()];
    for (&key, &row) in &rows.known {
        let Key::Classes(near) = key else { continue };
        let (fars, counts) = bridge.row(near);
        matrix[row as usize].extend(fars.iter().zip(counts).filter_map(|(&far, &count)| {
            Some((*columns.known.get(&Key::Classes(far))?, count.into()))
        }));
    }
    matrix
}

/// The ways to fill each cycle of the rectangle in these bands and stacks.
fn choices(cycles: &[Cycle], [bands, stacks]: [[usize; 2]; 2]) -> Vec<Vec<Taken>> {
    let own = |cycle: &&Cycle| bands.contains(&cycle.place[0]) && stacks.contains(&cycle.place[1]);
    cycles.iter().filter(own).map(Cycle::choices).collect()
}

fn for_each(choices: &[Vec<Taken>], mut visit: impl FnMut(&Taken)) {
    search(Taken::default(), choices, &mut |taken, last| {
        last.iter().for_each(|pick| visit(&union(taken, pick)));
    });
}
