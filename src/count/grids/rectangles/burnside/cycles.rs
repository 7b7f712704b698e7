//! A grid that a symmetry fixes follows from one block in each cycle of blocks. This lists the ways
//! to fill each cycle, and searches through them.

use std::array::from_fn;
use std::collections::{BTreeMap, BTreeSet};

use crate::count::grids::rectangles::squares::{Blocks, Square, cells_of};
use crate::count::grids::rectangles::symmetry::{Symmetries, Symmetry};
use crate::grid::{Cell, Digit, Grid};

/// The digits that are taken in each line, at 16 bits a line: a word for each band, then one for
/// each stack, then one for the two diagonals.
pub(super) type Taken = [u64; 9];

/// Blocks that a symmetry takes to each other.
pub(super) struct Cycle {
    /// The band and stack of the first.
    pub(super) place: [usize; 2],
    /// The powers of the symmetry that take the first to each block.
    images: Vec<Symmetry>,
    /// The squares that the first block can be, and what the whole cycle then takes.
    pub(super) fillings: Vec<(&'static Square, Taken)>,
}

impl Cycle {
    /// All the cycles, unless one cannot be filled.
    pub(super) fn all(puzzle: &Grid, blocks: &Blocks, symmetry: &Symmetry) -> Option<Vec<Self>> {
        let (mut cycles, mut covered) = (Vec::new(), BTreeSet::new());
        for place @ [band, stack] in (0..16).map(|block| [block / 4, block % 4]) {
            let cells = cells_of(band, stack);
            if covered.contains(&cells[0]) {
                continue;
            }
            let (mut images, mut power) = (vec![Symmetry::identity()], symmetry.clone());
            while !cells.contains(&power.cell(cells[0])) {
                covered.extend(cells.map(|cell| power.cell(cell)));
                images.push(power.clone());
                power = power.then(symmetry);
            }
            let mut cycle = Self { place, images, fillings: Vec::new() };
            for square in blocks[band][stack].iter() {
                let own: [_; 16] = from_fn(|at| (cells[at], square.digits[at]));
                let is_given = |(cell, digit)| puzzle.get(cell).is_none_or(|given| given == digit);
                if own.iter().all(|&clue| own.contains(&power.clue(clue)))
                    && cycle.clues(square).all(is_given)
                {
                    cycle.fillings.extend(taken(cycle.clues(square)).map(|taken| (square, taken)));
                }
            }
            cycles.push(Some(cycle).filter(|cycle| !cycle.fillings.is_empty())?);
        }
        Some(cycles)
    }

    fn clues(&self, square: &Square) -> impl Iterator<Item = (Cell, Digit)> + use<'_> {
        let own = cells_of(self.place[0], self.place[1]).into_iter().zip(square.digits);
        self.images.iter().flat_map(move |image| own.clone().map(|clue| image.clue(clue)))
    }

    pub(super) fn choices(&self) -> Vec<Taken> {
        self.fillings.iter().map(|&(_, taken)| taken).collect()
    }
}

/// Counts the fixed grids one by one. Those of the `commuting` symmetries that keep the first cycle
/// sort its fillings into orbits, and one of each is searched.
pub(super) fn count_by_search(cycles: &[Cycle], commuting: &Symmetries) -> u128 {
    let (first, rest) = cycles.split_first().expect("there are blocks");
    let cells: BTreeSet<Cell> = first.clues(first.fillings[0].0).map(|(cell, _)| cell).collect();
    let keeping =
        commuting.filter(|other| cells.iter().all(|&cell| cells.contains(&other.cell(cell))));
    let mut orbits = BTreeMap::new();
    for (square, _) in &first.fillings {
        let image = |other: &Symmetry| taken(first.clues(square).map(|clue| other.clue(clue)));
        let least = keeping.iter().filter_map(image).min().expect("the identity is among them");
        *orbits.entry(least).or_insert(0) += 1;
    }
    let (lists, mut total) = (Vec::from_iter(rest.iter().map(Cycle::choices)), 0);
    for (taken, copies) in orbits {
        search(taken, &lists, &mut |_, last| total += copies * last.len() as u128);
    }
    total
}

/// Picks one of each list but one, in every way in which nothing is taken twice. `visit` is shown
/// what those take, and what then fits of the last list.
pub(super) fn search(taken: Taken, lists: &[Vec<Taken>], visit: &mut impl FnMut(&Taken, &[Taken])) {
    let mut levels = Vec::from_iter((1..=lists.len()).rev().map(|left| vec![Vec::new(); left]));
    descend(&taken, lists, &mut levels, visit);
}

/// Each level of the search keeps the lists of what still fits in `levels`.
fn descend(
    taken: &Taken,
    lists: &[Vec<Taken>],
    levels: &mut [Vec<Vec<Taken>>],
    visit: &mut impl FnMut(&Taken, &[Taken]),
) {
    let (fitting, deeper) = levels.split_first_mut().expect("each list has a level");
    let fits = |other: &&Taken| other.iter().zip(taken).fold(0, |both, (a, b)| both | a & b) == 0;
    for (fitting, list) in fitting.iter_mut().zip(lists) {
        fitting.clear();
        fitting.extend(list.iter().filter(fits));
        if fitting.is_empty() {
            return;
        }
    }
    fitting.sort_unstable_by_key(Vec::len);
    if let [last] = &fitting[..] {
        return visit(taken, last);
    }
    for pick in &fitting[0] {
        descend(&union(taken, pick), &fitting[1..], deeper, visit);
    }
}

pub(super) fn union(a: &Taken, b: &Taken) -> Taken {
    from_fn(|word| a[word] | b[word])
}

/// `None` if a line has a digit twice.
fn taken(clues: impl Iterator<Item = (Cell, Digit)>) -> Option<Taken> {
    let mut taken = Taken::default();
    for (cell, digit) in clues {
        let (row, column) = (cell.index() / 16, cell.index() % 16);
        let diagonal = (row == column).then_some(32).or((row + column == 15).then_some(33));
        for line in [row, 16 + column].into_iter().chain(diagonal) {
            let bit = 1 << (16 * (line % 4) + digit.index());
            (taken[line / 4] & bit == 0).then_some(())?;
            taken[line / 4] |= bit;
        }
    }
    Some(taken)
}
