//! Groups of transforms, held as a chain of stabilisers (the Schreier-Sims method).

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::Transform;
use crate::grid::{Cell, MAX_CELLS};

/// A transform permutes points: the cells, and after them the values.
const POINTS: usize = MAX_CELLS + 17;

/// The group that some transforms generate.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// Level `p` holds the subgroup that fixes every point before `p`.
    levels: Vec<Level>,
}

#[derive(Clone, Debug)]
struct Level {
    generators: Vec<Transform>,
    /// For each other point that this level's point can be sent to, an element that does so.
    movers: BTreeMap<usize, Transform>,
}

impl Group {
    pub(super) fn trivial() -> Self {
        Self { levels: vec![Level { generators: Vec::new(), movers: BTreeMap::new() }; POINTS] }
    }

    pub(super) fn add(&mut self, generator: &Transform) {
        self.add_at(0, generator);
    }

    pub(crate) fn order(&self) -> u128 {
        Self::order_of(&self.levels)
    }

    /// How many different permutations of the cells the group holds.
    pub(crate) fn cell_permutations(&self) -> u128 {
        Self::order_of(&self.levels[..MAX_CELLS])
    }

    /// Every element. Only a small group can afford this.
    pub(crate) fn elements(&self) -> Vec<Transform> {
        self.levels.iter().rev().fold(vec![Transform::identity()], |mut elements, level| {
            let coset = |mover| elements.iter().map(move |inner| Transform::after(mover, inner));
            let cosets: Vec<_> = level.movers.values().flat_map(coset).collect();
            elements.extend(cosets);
            elements
        })
    }

    pub(super) fn contains(&self, transform: &Transform) -> bool {
        let mut rest = transform.clone();
        for (point, level) in self.levels.iter().enumerate() {
            if rest.image(point) != point {
                let Some(mover) = level.movers.get(&rest.image(point)) else { return false };
                rest = mover.inverse().after(&rest);
            }
        }
        true
    }

    fn order_of(levels: &[Level]) -> u128 {
        levels.iter().map(|level| level.movers.len() as u128 + 1).product()
    }

    /// Adds a generator that fixes every point before `point`.
    fn add_at(&mut self, point: usize, generator: &Transform) {
        if self.contains(generator) {
            return;
        }
        let level = &mut self.levels[point];
        level.generators.push(generator.clone());
        let mut queue: Vec<_> = level.movers.values().map(|mover| generator.after(mover)).collect();
        queue.push(generator.clone());
        while let Some(element) = queue.pop() {
            let level = &mut self.levels[point];
            let fixer = match level.movers.entry(element.image(point)) {
                Entry::Vacant(slot) if *slot.key() == point => element,
                Entry::Occupied(mover) => mover.get().inverse().after(&element),
                Entry::Vacant(slot) => {
                    queue.extend(level.generators.iter().map(|next| next.after(&element)));
                    slot.insert(element);
                    continue;
                }
            };
            self.add_at(point + 1, &fixer);
        }
    }
}

impl Transform {
    pub(super) fn identity() -> Self {
        let values = std::array::from_fn(|value| value as u8);
        Self { sources: std::array::from_fn(Cell::from_index), values }
    }

    fn image(&self, point: usize) -> usize {
        match point.checked_sub(MAX_CELLS) {
            None => self.sources[point].index(),
            Some(value) => MAX_CELLS + usize::from(self.values[value]),
        }
    }

    /// The permutation of points that is `first` followed by this one.
    fn after(&self, first: &Self) -> Self {
        Self {
            sources: first.sources.map(|cell| self.sources[cell.index()]),
            values: first.values.map(|value| self.values[usize::from(value)]),
        }
    }

    fn inverse(&self) -> Self {
        let mut inverse = self.clone();
        for (cell, source) in self.sources.iter().enumerate() {
            inverse.sources[source.index()] = Cell::from_index(cell);
        }
        for (old, &new) in self.values.iter().enumerate() {
            inverse.values[usize::from(new)] = old as u8;
        }
        inverse
    }
}
