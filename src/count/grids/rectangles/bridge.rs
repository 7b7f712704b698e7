//! A *bridge* is a rectangle of four blocks that lies on neither diagonal: the middles of the top
//! and bottom, or those of the sides. It is *near* the corners on two lines of blocks, and meets the
//! centre on the two *far* lines that cross those. Its fillings are counted into a sparse matrix.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

use super::squares::SQUARES;
use super::states::{Class, INNER, OUTER, Pair, States, View};
use crate::count::Workers;

/// A bridge before its matrix is built.
pub(super) struct Outline {
    pub(super) near: States,
    pub(super) far: States,
    /// For each far side and each two choices of its blocks: in how many ways they make the example
    /// state of each class.
    columns: [Vec<Vec<(Class, u32)>>; 2],
}

impl Outline {
    pub(super) fn new(along: &View, across: &View) -> Self {
        let (near, far) = (States::new(along, OUTER), States::new(across, INNER));
        let columns = [0, 1].map(|side| {
            let [firsts, seconds] = [0, 1].map(|near_side| {
                let classes = near.ways.iter().zip(&near.examples);
                let ways = classes.filter(|(_, examples)| examples[near_side].is_some());
                ways.flat_map(|(ways, _)| ways).map(|way| way[side]).collect::<BTreeSet<_>>()
            });
            let mut table = vec![Vec::new(); near.choices.len().pow(2)];
            for (first, second) in firsts.iter().flat_map(|&a| seconds.iter().map(move |&b| (a, b)))
            {
                let mut counts = BTreeMap::new();
                for a in near.choices[first].iter().map(|&split| SQUARES.lines(split)) {
                    for b in near.choices[second].iter().map(|&split| SQUARES.lines(split)) {
                        if a & b == 0
                            && let Some(&class) = far.classes[side].get(&(a | b))
                            && far.examples[usize::from(class)][side] == Some(a | b)
                        {
                            *counts.entry(class).or_insert(0) += 1;
                        }
                    }
                }
                table[first * near.choices.len() + second] = counts.into_iter().collect();
            }
            table
        });
        Self { near, far, columns }
    }

    /// About the memory that the matrix takes.
    pub(super) fn bytes(&self) -> u64 {
        /// Every so many strips are measured.
        const STEP: usize = 16;
        let strips = (0..self.near.len()).step_by(STEP);
        let entries: usize = strips.map(|greater| self.strip(greater).columns.len()).sum();
        (STEP * entries * 2 + self.near.pairs()) as u64 * size_of::<u32>() as u64
    }

    pub(super) fn build(self, workers: Workers) -> Bridge {
        let mut strips = Vec::new();
        let build = |greater| self.strip(greater as usize);
        workers.map(self.near.len() as u64, build, |strip| {
            strips.push(strip);
            ControlFlow::Continue(())
        });
        Bridge { near: self.near, far: self.far, strips }
    }

    fn strip(&self, greater: usize) -> Strip {
        let (mut strip, mut terms) = (Strip { starts: vec![0], ..Strip::default() }, Vec::new());
        for lesser in 0..=greater {
            terms.clear();
            let orders = [[lesser, greater], [greater, lesser]];
            if let Some(classes) = orders.into_iter().find(|&classes| self.near.has(classes)) {
                self.add_terms(classes, &mut terms);
            }
            terms.sort_unstable_by_key(|&(column, _)| column);
            for equal in terms.chunk_by(|a, b| a.0 == b.0) {
                let count: u64 = equal.iter().map(|&(_, count)| u64::from(count)).sum();
                strip.columns.push(equal[0].0);
                strip.counts.push(count.try_into().expect("two blocks of a bridge fix the others"));
            }
            let end = strip.columns.len().try_into().expect("a strip has under 2^32 fillings");
            strip.starts.push(end);
        }
        strip.columns.shrink_to_fit();
        strip.counts.shrink_to_fit();
        strip
    }

    fn add_terms(&self, [first, second]: [usize; 2], terms: &mut Vec<(Pair, u32)>) {
        let choices = self.near.choices.len();
        for one in &self.near.ways[first] {
            for other in &self.near.ways[second] {
                let [lefts, rights] =
                    [0, 1].map(|side| &self.columns[side][one[side] * choices + other[side]]);
                for &(left, left_count) in lefts {
                    // Where both orders of a pair exist, they have equal counts, and one is enough.
                    let kept = rights.iter().filter(|&&(right, _)| {
                        left <= right || !self.far.has([right.into(), left.into()])
                    });
                    // Each count is at most the 7,040 squares.
                    terms.extend(kept.map(|&(right, n)| (Pair::new(left, right), left_count * n)));
                }
            }
        }
    }
}

/// The rows of all the near pairs that have one greater class.
#[derive(Default)]
struct Strip {
    starts: Vec<u32>,
    columns: Vec<Pair>,
    counts: Vec<u32>,
}

pub(super) struct Bridge {
    pub(super) near: States,
    pub(super) far: States,
    strips: Vec<Strip>,
}

impl Bridge {
    /// The far pairs that go with a near pair, and the number of fillings for each, once the four
    /// states are fixed.
    pub(super) fn row(&self, near: Pair) -> (&[Pair], &[u32]) {
        let [lesser, greater] = near.classes();
        let strip = &self.strips[greater];
        let entries = strip.starts[lesser] as usize..strip.starts[lesser + 1] as usize;
        (&strip.columns[entries.clone()], &strip.counts[entries])
    }
}
