//! Algorithm X, with item weights and restarts against its heavy tail.
//!
//! An item gains weight whenever it runs out of options, and a long search branches on the fewest
//! options per weight. Restarts keep the weights, so a hidden contradiction rises to the root.

use super::links::{Item, Label, Links, NodeId, Size};

/// Nodes allowed to the first attempt; each later one gets twice as many.
const FIRST_ATTEMPT: u64 = 1000;

/// More than a 16x16 X grid has.
const MAX_ITEMS: Size = 2048;

/// The largest size that fits in one number with an item.
const MANY: Size = Size::MAX / MAX_ITEMS;

/// Takes the options of a solution, and returns `true` to end the search.
pub(super) type Visitor<'a> = dyn FnMut(&mut dyn Iterator<Item = Label>) -> bool + 'a;

#[derive(Debug, Default)]
pub(super) struct Search {
    weights: Vec<u64>,
    /// A node of each option taken so far.
    taken: Vec<NodeId>,
    nodes: u64,
}

impl Search {
    pub(super) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Visits solutions, some more than once. Returns `false` if `max_nodes` ran out first.
    pub(super) fn run(&mut self, links: &mut Links, max_nodes: u64, visit: &mut Visitor) -> bool {
        self.weights.clear();
        self.weights.resize(links.sizes().len(), 1);
        self.taken.clear();
        self.nodes = 0;
        let mut allowance = FIRST_ATTEMPT;
        while self.nodes < max_nodes {
            if self.attempt(links, self.nodes.saturating_add(allowance).min(max_nodes), visit) {
                return true;
            }
            while let Some(node) = self.taken.pop() {
                links.deselect(node);
            }
            allowance = allowance.saturating_mul(2);
        }
        false
    }

    /// One depth-first search. Returns `false` if it would have to go past `last_node`.
    fn attempt(&mut self, links: &mut Links, last_node: u64, visit: &mut Visitor) -> bool {
        // Below this depth every option was forced, so there is nothing to go back to.
        let mut first_choice = usize::MAX;
        while self.nodes < last_node {
            self.nodes += 1;
            let mut next = match self.choose(links) {
                Some(item) => {
                    match links.sizes()[item as usize] {
                        0 => self.weights[item as usize] += 1,
                        1 => {}
                        _ => first_choice = first_choice.min(self.taken.len()),
                    }
                    links.below(item)
                }
                None if visit(&mut self.taken.iter().map(|&node| links.label(node))) => {
                    return true;
                }
                None => None,
            };
            let node = loop {
                if let Some(node) = next {
                    break node;
                }
                let Some(last) = self.taken.pop().filter(|_| self.taken.len() >= first_choice)
                else {
                    return true;
                };
                links.deselect(last);
                next = links.below(last);
            };
            links.select(node);
            self.taken.push(node);
        }
        false
    }

    /// The item to branch on, or `None` when all are covered.
    fn choose(&self, links: &Links) -> Option<Item> {
        let sizes = links.sizes();
        // Size and item in one number, so that a plain minimum finds the smallest item.
        let keys = sizes
            .iter()
            .zip(0..sizes.len() as Size)
            .map(|(&size, item)| size.min(MANY) * MAX_ITEMS + item);
        let least = keys.fold(Size::MAX, Size::min);
        // Weights are slower to compare, and matter only once the search has run long.
        let decisive = if self.nodes <= FIRST_ATTEMPT { MANY } else { 2 };
        if least < decisive * MAX_ITEMS {
            return Some((least % MAX_ITEMS) as Item);
        }
        let (mut best, mut best_size, mut best_weight) = (None, 1, 0);
        for (item, (&size, &weight)) in (0..).zip(sizes.iter().zip(&self.weights)) {
            if size as u64 * best_weight < best_size * weight && size < Links::COVERED {
                (best, best_size, best_weight) = (Some(item), size as u64, weight);
            }
        }
        best
    }
}
