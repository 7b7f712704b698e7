//! The states of two bands, or of two stacks, sorted into classes that a bridge cannot tell apart.
//!
//! A *state* is the eight digits that two blocks of a band put in each of its four rows. The other
//! two blocks of the band must hold the rest, and meet the first two in no other way. To the stacks,
//! all that matters of those two blocks is how they split the digits among their columns. So two
//! states that leave them the same choice of column splits are one class.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::squares::{Blocks, Lines, SQUARES, Split};

/// The number of a class of states.
pub(super) type Class = u16;
/// The number of a set of splits: those that a block can have across, given its split along.
pub(super) type Choice = usize;

/// Two classes in either order, numbered by the greater and then by the lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Pair(pub(super) u32);

impl Pair {
    pub(super) fn new(a: Class, b: Class) -> Self {
        let (lesser, greater) = (u32::from(a.min(b)), u32::from(a.max(b)));
        Self(greater * (greater + 1) / 2 + lesser)
    }

    /// The lesser first.
    pub(super) fn classes(self) -> [usize; 2] {
        let number = u64::from(self.0);
        let greater = ((8 * number + 1).isqrt() - 1) / 2;
        [(number - greater * (greater + 1) / 2) as usize, greater as usize]
    }
}

/// The squares of each block as their splits along and across a line of blocks, by that line and
/// then by the place in it.
#[derive(PartialEq, Eq)]
pub(super) struct View([[BTreeMap<Split, Vec<Split>>; 4]; 4]);

impl View {
    /// The lines are the bands on axis 0, and the stacks on axis 1.
    pub(super) fn new(blocks: &Blocks, axis: usize) -> Self {
        let block = |line: usize, at: usize| {
            let mut across = BTreeMap::<Split, Vec<Split>>::new();
            for square in (if axis == 0 { &blocks[line][at] } else { &blocks[at][line] }).iter() {
                across.entry(square.splits[axis]).or_default().push(square.splits[1 - axis]);
            }
            across.values_mut().for_each(|splits| splits.sort_unstable());
            across
        };
        Self(std::array::from_fn(|line| std::array::from_fn(|at| block(line, at))))
    }

    /// Each state that two blocks of a line can have, with the splits that make it.
    fn states(&self, line: usize, places: [usize; 2]) -> impl Iterator<Item = (Lines, [Split; 2])> {
        let [first, second] = places.map(|at| Vec::from_iter(self.0[line][at].keys().copied()));
        let mut states = Vec::new();
        for &a in &first {
            let fitting = second.iter().filter(|&&b| SQUARES.lines(a) & SQUARES.lines(b) == 0);
            states.extend(fitting.map(|&b| (SQUARES.lines(a) | SQUARES.lines(b), [a, b])));
        }
        states.into_iter()
    }
}

pub(super) const OUTER: [usize; 2] = [0, 3];
pub(super) const INNER: [usize; 2] = [1, 2];

/// The classes of the states of a bridge's blocks in two lines, which are its *sides*.
pub(super) struct States {
    /// For each class, the ways to make it, as a choice for each of the two blocks.
    pub(super) ways: Vec<Vec<[Choice; 2]>>,
    /// For each class, one of its states on each side where it has any.
    pub(super) examples: Vec<[Option<Lines>; 2]>,
    pub(super) choices: Vec<Vec<Split>>,
    pub(super) classes: [HashMap<Lines, Class>; 2],
    /// On each side, the class that two splits leave to the bridge, plus one; or 0.
    left_by: [Vec<u16>; 2],
}

impl States {
    /// The bridge has the inner blocks of the outer lines, or the outer blocks of the inner ones.
    pub(super) fn new(view: &View, lines: [usize; 2]) -> Self {
        let own_places = if lines == OUTER { INNER } else { OUTER };
        let (mut choices, mut ways) = (Numbering::default(), Numbering::default());
        let (mut examples, split_count) = (Vec::new(), SQUARES.splits.len());
        let mut classes: [HashMap<Lines, Class>; 2] = Default::default();
        let mut left_by = [(); 2].map(|()| vec![0; split_count * split_count]);
        for (side, line) in lines.into_iter().enumerate() {
            let others = Vec::from_iter(view.states(line, lines));
            let wanted: HashSet<Lines> = others.iter().map(|(state, _)| !state).collect();
            let choice_of: [BTreeMap<Split, Choice>; 2] = own_places.map(|at| {
                let block = view.0[line][at].iter();
                block.map(|(&split, across)| (split, choices.number(across.clone()))).collect()
            });
            let mut states = BTreeMap::<Lines, Vec<[Choice; 2]>>::new();
            for (state, [a, b]) in view.states(line, own_places) {
                if wanted.contains(&state) {
                    states.entry(state).or_default().push([choice_of[0][&a], choice_of[1][&b]]);
                }
            }
            for (state, mut own_ways) in states {
                own_ways.sort_unstable();
                let class = ways.number(own_ways);
                examples.resize(ways.items.len(), [None; 2]);
                examples[class][side] = Some(state);
                let class = Class::try_from(class).expect("a side has at most 22,440 states");
                classes[side].insert(state, class);
            }
            for (state, [a, b]) in others {
                left_by[side][usize::from(a) * split_count + usize::from(b)] =
                    classes[side].get(&!state).map_or(0, |class| class + 1);
            }
        }
        Self { ways: ways.items, examples, choices: choices.items, classes, left_by }
    }

    pub(super) fn len(&self) -> usize {
        self.ways.len()
    }

    /// How many pairs of classes there are.
    pub(super) fn pairs(&self) -> usize {
        self.len() * (self.len() + 1) / 2
    }

    /// The class that the other two blocks of a side leave to the bridge, if it can fill that.
    pub(super) fn left_by(&self, side: usize, first: Split, second: Split) -> Option<Class> {
        let at = usize::from(first) * SQUARES.splits.len() + usize::from(second);
        self.left_by[side][at].checked_sub(1)
    }

    /// Whether the first side has the first class, and the second side the second.
    pub(super) fn has(&self, [first, second]: [usize; 2]) -> bool {
        self.examples[first][0].is_some() && self.examples[second][1].is_some()
    }
}

/// Gives equal lists one number.
struct Numbering<T> {
    items: Vec<Vec<T>>,
    numbers: BTreeMap<Vec<T>, usize>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: BTreeMap::new() }
    }
}

impl<T: Clone + Ord> Numbering<T> {
    fn number(&mut self, item: Vec<T>) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}
