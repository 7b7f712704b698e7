//! The sparse matrix of an exact cover problem, with a circular list of nodes for each column.
//!
//! Items are the constraints, each to be met once at most. An option is a row of nodes, one for each
//! item that it meets. Nodes `0..items` are the column heads.
//!
//! Rows never change, so they need no links. Each fills a slot of `width` nodes, a power of two,
//! which makes `node ^ 1` to `node ^ (width - 1)` the rest of a node's row. A shorter row is padded
//! with nodes that link only to themselves.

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
    label: Label,
}

#[derive(Debug, Default)]
pub(super) struct Links {
    nodes: Vec<Node>,
    /// How many options can still meet each item, plus [`Self::COVERED`] once it is met.
    sizes: Vec<Size>,
    width: u32,
    /// How many of the items must be met.
    required: u32,
    /// The item of the padding. It comes after the real ones, and no option meets it.
    padding: Item,
}

impl Links {
    /// Added to a covered item's size, so that it never looks like the smallest.
    pub(super) const COVERED: Size = 1 << 14;

    /// Empties the matrix. Items from `required` on may be left unmet.
    pub(super) fn reset(&mut self, required: u32, items: u32, longest_option: u32) {
        self.required = required;
        (self.width, self.padding) = (longest_option.next_power_of_two(), items);
        let heads = 0..(items + 1).next_multiple_of(self.width);
        self.nodes.clear();
        self.nodes.extend(heads.map(|item| Node { up: item, down: item, item, label: 0 }));
        self.sizes.clear();
        self.sizes.resize(items as usize + 1, 0);
    }

    #[inline(always)]
    pub(super) fn add_option(&mut self, label: Label, items: &[Item]) {
        debug_assert!(items.len() <= self.width as usize);
        let first = self.nodes.len() as NodeId;
        let row = (first..first + self.width).map(|id| Node {
            up: id,
            down: id,
            item: self.padding,
            label,
        });
        self.nodes.extend(row);
        let (nodes, sizes) = (&mut self.nodes[..], &mut self.sizes[..]);
        for (&item, id) in items.iter().zip(first..) {
            let up = std::mem::replace(&mut nodes[item as usize].up, id);
            nodes[up as usize].down = id;
            nodes[id as usize] = Node { up, down: item, item, label };
            sizes[item as usize] += 1;
        }
    }

    /// The sizes of the items that must be met.
    pub(super) fn sizes(&self) -> &[Size] {
        &self.sizes[..self.required as usize]
    }

    /// The next node down a column, which starts at the item's own number.
    pub(super) fn below(&self, node: NodeId) -> Option<NodeId> {
        let Node { down, item, .. } = self.nodes[node as usize];
        (down != item).then_some(down)
    }

    pub(super) fn label(&self, node: NodeId) -> Label {
        self.nodes[node as usize].label
    }

    /// Takes the option that `node` belongs to: covers each of its items.
    pub(super) fn select(&mut self, node: NodeId) {
        for step in 0..self.width {
            self.cover(self.nodes[(node ^ step) as usize].item);
        }
    }

    /// Undoes the latest [`Self::select`].
    pub(super) fn deselect(&mut self, node: NodeId) {
        for step in (0..self.width).rev() {
            self.uncover(self.nodes[(node ^ step) as usize].item);
        }
    }

    /// Unlinks every option that meets `item` from all its other columns.
    #[inline(always)]
    fn cover(&mut self, item: Item) {
        let (nodes, sizes) = (&mut self.nodes[..], &mut self.sizes[..]);
        add(&mut sizes[item as usize], Self::COVERED);
        let mut row = nodes[item as usize].down;
        while row != item {
            let next = nodes[row as usize].down;
            for step in 1..self.width {
                let Node { up, down, item, .. } = nodes[(row ^ step) as usize];
                nodes[up as usize].down = down;
                nodes[down as usize].up = up;
                add(&mut sizes[item as usize], -1);
            }
            row = next;
        }
    }

    /// The exact reverse of [`Self::cover`]: unlinked nodes still know their neighbours.
    #[inline(always)]
    fn uncover(&mut self, item: Item) {
        let (nodes, sizes) = (&mut self.nodes[..], &mut self.sizes[..]);
        let mut row = nodes[item as usize].up;
        while row != item {
            let next = nodes[row as usize].up;
            for step in 1..self.width {
                let member = row ^ step;
                let Node { up, down, item, .. } = nodes[member as usize];
                nodes[up as usize].down = member;
                nodes[down as usize].up = member;
                add(&mut sizes[item as usize], 1);
            }
            row = next;
        }
        add(&mut sizes[item as usize], -Self::COVERED);
    }
}

/// Only the padding's size can wrap, and nothing reads that.
fn add(size: &mut Size, change: Size) {
    *size = size.wrapping_add(change);
}
