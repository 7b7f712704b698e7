//! A *frame* is a rectangle of four blocks on the diagonals: the corners, or the centre. This lists
//! the fillings of one that put given digits on the two diagonals.

use std::collections::{BTreeMap, BTreeSet};

use super::squares::{Blocks, SQUARES, Square, SquareSet};
use super::states::{Class, Pair, States};
use crate::grid::DigitSet;

/// A symmetry that moves only one frame, and changes neither its diagonal digits nor its classes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    /// Whether the two blocks of each diagonal change places.
    pub(super) swaps_blocks: bool,
    /// Whether each block is turned by half.
    pub(super) turns_blocks: bool,
}

pub(super) struct Frame<'a> {
    /// By the side of the bands, then by that of the stacks.
    blocks: [[&'a SquareSet; 2]; 2],
    bands: &'a States,
    stacks: &'a States,
    /// A group, which acts freely on the pairs of blocks on the main diagonal.
    turns: BTreeSet<Turn>,
}

/// The digits that the frame in these lines can put on the main diagonal, 0, or on the other, 1.
pub(super) fn diagonals(
    blocks: &Blocks,
    [first, last]: [usize; 2],
    which: usize,
) -> BTreeSet<DigitSet> {
    let ends = [[(first, first), (last, last)], [(first, last), (last, first)]][which];
    let [upper, lower] = ends.map(|(band, stack)| {
        blocks[band][stack].iter().map(|square| square.diagonals[which]).collect::<BTreeSet<_>>()
    });
    let unions = upper.iter().flat_map(|&a| lower.iter().map(move |&b| a | b));
    unions.filter(|digits| digits.len() == 8).collect()
}

impl<'a> Frame<'a> {
    pub(super) fn new(
        blocks: &'a Blocks,
        lines: [usize; 2],
        [bands, stacks]: [&'a States; 2],
        turns: BTreeSet<Turn>,
    ) -> Self {
        Self {
            blocks: lines.map(|band| lines.map(|stack| &blocks[band][stack])),
            bands,
            stacks,
            turns,
        }
    }

    /// How many fillings each one that is listed stands for.
    pub(super) fn copies(&self) -> usize {
        self.turns.len()
    }

    /// Places the two blocks of the main diagonal in every way that gives it these digits.
    pub(super) fn with_main_diagonal(&self, digits: DigitSet) -> Halves {
        let mut lasts = BTreeMap::<DigitSet, Vec<&Square>>::new();
        for last in self.blocks[1][1].iter() {
            lasts.entry(last.diagonals[0]).or_default().push(last);
        }
        let (mut halves, mut number) = (Halves::default(), 0);
        for first in self.blocks[0][0].iter() {
            let Some(lasts) = lasts.get(&(digits - first.diagonals[0])) else { continue };
            let uppers = self.blocks[0][1].and(SQUARES.beside(first, 0));
            let lowers = self.blocks[1][0].and(SQUARES.beside(first, 1));
            for last in lasts.iter().filter(|last| self.is_least(first, last)) {
                for upper in uppers.and(SQUARES.beside(last, 1)).iter() {
                    let band = self.bands.left_by(0, first.splits[0], upper.splits[0]);
                    let stack = self.stacks.left_by(1, upper.splits[1], last.splits[1]);
                    halves.add(0, upper, number, band.zip(stack));
                }
                for lower in lowers.and(SQUARES.beside(last, 0)).iter() {
                    let band = self.bands.left_by(1, lower.splits[0], last.splits[0]);
                    let stack = self.stacks.left_by(0, first.splits[1], lower.splits[1]);
                    halves.add(1, lower, number, band.zip(stack));
                }
                number += 1;
            }
        }
        halves
    }

    /// Whether no turn makes these two blocks less. The four corners of their main diagonals differ,
    /// so the digit that comes to the top left decides.
    fn is_least(&self, first: &Square, last: &Square) -> bool {
        self.turns.iter().all(|turn| {
            let block = if turn.swaps_blocks { last } else { first };
            first.digits[0] <= block.digits[if turn.turns_blocks { 15 } else { 0 }]
        })
    }
}

/// A block on the other diagonal, with the classes that it leaves in its band and its stack.
#[derive(Clone, Copy)]
struct Half {
    band: Class,
    stack: Class,
}

/// The blocks of one place that have the same digits on the other diagonal.
#[derive(Default)]
struct Runs {
    halves: Vec<Half>,
    /// For each numbered filling of the main diagonal that has any, where its halves start.
    starts: Vec<(u32, u32)>,
}

impl Runs {
    fn run(&self, at: usize) -> &[Half] {
        let end = self.starts.get(at + 1).map_or(self.halves.len(), |next| next.1 as usize);
        &self.halves[self.starts[at].1 as usize..end]
    }
}

/// The blocks that can stand at the top right, and at the bottom left, of each filling of the main
/// diagonal. The two meet only on the other diagonal.
#[derive(Default)]
pub(super) struct Halves([BTreeMap<DigitSet, Runs>; 2]);

impl Halves {
    fn add(&mut self, place: usize, square: &Square, number: u32, left: Option<(Class, Class)>) {
        let Some((band, stack)) = left else { return };
        let runs = self.0[place].entry(square.diagonals[1]).or_default();
        if runs.starts.last().is_none_or(|last| last.0 != number) {
            let start = runs.halves.len().try_into().expect("these digits have few squares");
            runs.starts.push((number, start));
        }
        runs.halves.push(Half { band, stack });
    }

    /// Shows `visit` the band pair and the stack pair of each filling with these digits on the other
    /// diagonal.
    pub(super) fn for_each(&self, digits: DigitSet, mut visit: impl FnMut(Pair, Pair)) {
        for (&upper_digits, uppers) in &self.0[0] {
            let Some(lowers) = self.0[1].get(&(digits - upper_digits)) else { continue };
            let (mut i, mut j) = (0, 0);
            while let (Some(a), Some(b)) = (uppers.starts.get(i), lowers.starts.get(j)) {
                if a.0 == b.0 {
                    for upper in uppers.run(i) {
                        for lower in lowers.run(j) {
                            let bands = Pair::new(upper.band, lower.band);
                            visit(bands, Pair::new(upper.stack, lower.stack));
                        }
                    }
                }
                (i, j) = (i + usize::from(a.0 <= b.0), j + usize::from(b.0 <= a.0));
            }
        }
    }
}
