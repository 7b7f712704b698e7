//! The sparse matrix of an exact cover problem, as a torus of linked nodes.
//!
//! Items are the constraints, each to be met exactly once. An option is a row of nodes, one for each
//! item that it meets. Nodes `0..items` are the column heads.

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
    left: NodeId,
    right: NodeId,
    item: Item,
    label: Label,
}

#[derive(Debug, Default)]
pub(super) struct Links {
    nodes: Vec<Node>,
    /// How many options can still meet each item, plus [`Self::COVERED`] once it is met.
    sizes: Vec<Size>,
}

impl Links {
    /// Added to a covered item's size, so that it never looks like the smallest.
    pub(super) const COVERED: Size = 1 << 14;

    pub(super) fn reset(&mut self, items: u32) {
        self.nodes.clear();
        self.nodes.extend((0..items).map(|item| Node {
            up: item,
            down: item,
            left: item,
            right: item,
            item,
            label: 0,
        }));
        self.sizes.clear();
        self.sizes.resize(items as usize, 0);
    }

    /// Adds a row. Its nodes join their columns in [`Self::link_columns`].
    #[inline(always)]
    pub(super) fn add_option(&mut self, label: Label, items: &[Item]) {
        let first = self.nodes.len() as NodeId;
        let last = first + items.len() as NodeId - 1;
        for (offset, &item) in items.iter().enumerate() {
            let id = first + offset as NodeId;
            let left = if offset == 0 { last } else { id - 1 };
            let right = if offset + 1 == items.len() { first } else { id + 1 };
            self.nodes.push(Node { up: item, down: item, left, right, item, label });
        }
    }

    pub(super) fn link_columns(&mut self) {
        let (nodes, sizes) = (&mut self.nodes[..], &mut self.sizes[..]);
        for id in sizes.len()..nodes.len() {
            let item = nodes[id].item as usize;
            let up = std::mem::replace(&mut nodes[item].up, id as NodeId);
            (nodes[id].up, nodes[up as usize].down) = (up, id as NodeId);
            sizes[item] += 1;
        }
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
        self.nodes[node as usize].label
    }

    /// Takes the option that `node` belongs to: covers each of its items.
    pub(super) fn select(&mut self, node: NodeId) {
        let mut member = node;
        loop {
            self.cover(self.nodes[member as usize].item);
            member = self.nodes[member as usize].right;
            if member == node {
                break;
            }
        }
    }

    /// Undoes the latest [`Self::select`].
    pub(super) fn deselect(&mut self, node: NodeId) {
        let mut member = node;
        loop {
            member = self.nodes[member as usize].left;
            self.uncover(self.nodes[member as usize].item);
            if member == node {
                break;
            }
        }
    }

    /// Unlinks every option that meets `item` from all its other columns.
    #[inline(always)]
    fn cover(&mut self, item: Item) {
        let (nodes, sizes) = (&mut self.nodes[..], &mut self.sizes[..]);
        sizes[item as usize] += Self::COVERED;
        let mut row = nodes[item as usize].down;
        while row != item {
            let mut member = nodes[row as usize].right;
            while member != row {
                let Node { up, down, right, item, .. } = nodes[member as usize];
                nodes[up as usize].down = down;
                nodes[down as usize].up = up;
                sizes[item as usize] -= 1;
                member = right;
            }
            row = nodes[row as usize].down;
        }
    }

    /// The exact reverse of [`Self::cover`]: unlinked nodes still know their neighbours.
    #[inline(always)]
    fn uncover(&mut self, item: Item) {
        let (nodes, sizes) = (&mut self.nodes[..], &mut self.sizes[..]);
        let mut row = nodes[item as usize].up;
        while row != item {
            let mut member = nodes[row as usize].right;
            while member != row {
                let Node { up, down, right, item, .. } = nodes[member as usize];
                nodes[up as usize].down = member;
                nodes[down as usize].up = member;
                sizes[item as usize] += 1;
                member = right;
            }
            row = nodes[row as usize].up;
        }
        sizes[item as usize] -= Self::COVERED;
    }
}
