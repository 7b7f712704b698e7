//! The sparse matrix of an exact cover problem, as doubly linked columns.
//!
//! Items are the constraints, each to be met exactly once. An option is a run of consecutive nodes,
//! one for each item that it meets. Nodes `0..items` are the column heads.

use std::ops::Range;

pub(super) type Item = u32;
pub(super) type NodeId = u32;
/// What the encoding calls an option.
pub(super) type Label = u32;
/// How many options can meet an item. Signed, because every vector unit has that minimum.
pub(super) type Size = i16;

#[derive(Clone, Copy, Debug)]
struct Node {
    up: NodeId,
    down: NodeId,
    item: Item,
    option: u32,
}

#[derive(Debug, Default)]
pub(super) struct Links {
    nodes: Vec<Node>,
    options: Vec<(Range<NodeId>, Label)>,
    /// How many options can still meet each item, plus [`Self::COVERED`] once it is met.
    sizes: Vec<Size>,
}

impl Links {
    /// Added to a covered item's size, so that it never looks like the smallest.
    pub(super) const COVERED: Size = 1 << 14;

    pub(super) fn reset(&mut self, items: u32) {
        self.nodes.clear();
        self.nodes.extend((0..items).map(|item| Node { up: item, down: item, item, option: 0 }));
        self.options.clear();
        self.sizes.clear();
        self.sizes.resize(items as usize, 0);
    }

    #[inline]
    pub(super) fn add_option(&mut self, label: Label, items: impl IntoIterator<Item = Item>) {
        let (start, option) = (self.nodes.len() as NodeId, self.options.len() as u32);
        for item in items {
            let id = self.nodes.len() as NodeId;
            let up = std::mem::replace(&mut self.nodes[item as usize].up, id);
            self.nodes[up as usize].down = id;
            self.nodes.push(Node { up, down: item, item, option });
            self.sizes[item as usize] += 1;
        }
        self.options.push((start..self.nodes.len() as NodeId, label));
    }

    pub(super) fn sizes(&self) -> &[Size] {
        &self.sizes
    }

    /// The next node down a column, which starts at the item's own number.
    pub(super) fn below(&self, node: NodeId) -> Option<NodeId> {
        let Node { down, item, .. } = self.nodes[node as usize];
        (down != item).then_some(down)
    }

    pub(super) fn label(&self, node: NodeId) -> Label {
        self.options[self.nodes[node as usize].option as usize].1
    }

    /// Takes the option that `node` belongs to: covers each of its items.
    pub(super) fn select(&mut self, node: NodeId) {
        for member in self.option_of(node) {
            self.cover(self.nodes[member as usize].item);
        }
    }

    /// Undoes the latest [`Self::select`].
    pub(super) fn deselect(&mut self, node: NodeId) {
        for member in self.option_of(node).rev() {
            self.uncover(self.nodes[member as usize].item);
        }
    }

    fn option_of(&self, node: NodeId) -> Range<NodeId> {
        self.options[self.nodes[node as usize].option as usize].0.clone()
    }

    /// Unlinks every option that meets `item` from all its other columns.
    fn cover(&mut self, item: Item) {
        self.sizes[item as usize] += Self::COVERED;
        let mut row = self.nodes[item as usize].down;
        while row != item {
            for member in self.option_of(row).filter(|&member| member != row) {
                let Node { up, down, item, .. } = self.nodes[member as usize];
                self.nodes[up as usize].down = down;
                self.nodes[down as usize].up = up;
                self.sizes[item as usize] -= 1;
            }
            row = self.nodes[row as usize].down;
        }
    }

    /// The exact reverse of [`Self::cover`]: unlinked nodes still know their neighbours.
    fn uncover(&mut self, item: Item) {
        let mut row = self.nodes[item as usize].up;
        while row != item {
            for member in self.option_of(row).filter(|&member| member != row) {
                let Node { up, down, item, .. } = self.nodes[member as usize];
                self.nodes[up as usize].down = member;
                self.nodes[down as usize].up = member;
                self.sizes[item as usize] += 1;
            }
            row = self.nodes[row as usize].up;
        }
        self.sizes[item as usize] -= Self::COVERED;
    }
}
