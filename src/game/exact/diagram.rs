//! A class of boards as 64 layers of yes-or-no questions, made for counting and for walking.

use std::ops::Range;

use biodivine_lib_bdd::{Bdd, BddPointer};

use super::rules::reorder;

/// A place in a [`Diagram`]: what is left to ask, given the cells decided so far.
pub(crate) type Node = usize;

/// Unlike the reduced diagram it is made from, it asks about every cell on every path. So a board
/// is a path of exactly 64 steps, and nothing that walks it needs a case for skipped cells.
#[derive(Clone, Debug)]
pub(crate) struct Diagram {
    /// Each node's successors if its cell is free and if it is a wall. They come later in the list.
    next: Vec<[u32; 2]>,
    /// Where each layer starts. After the 64 come the two ends.
    layers: Vec<Node>,
}

impl Diagram {
    pub const ROOT: Node = 0;

    pub fn new(class: &Bdd) -> Self {
        let (mut next, mut layers) = (Vec::new(), Vec::new());
        let mut layer = vec![class.root_pointer()];
        for variable in 0..64 {
            let successors = |&node: &BddPointer| match !node.is_terminal()
                && class.var_of(node).to_index() == variable
            {
                true => [class.low_link_of(node), class.high_link_of(node)],
                false => [node; 2],
            };
            // Both ends are in every layer, so that the last is always [outside, inside].
            let ends = [BddPointer::zero(), BddPointer::one()];
            let mut below: Vec<BddPointer> =
                layer.iter().flat_map(successors).chain(ends).collect();
            below.sort_unstable();
            below.dedup();

            layers.push(next.len());
            let first_below = next.len() + layer.len();
            let number = |node| (first_below + below.partition_point(|&other| other < node)) as u32;
            next.extend(layer.iter().map(|node| successors(node).map(number)));
            layer = below;
        }
        layers.extend([next.len(), next.len() + 2]);
        Self { next, layers }
    }

    /// The cell that comes after `decided` others, as a bit of a board.
    #[inline]
    pub fn bit(decided: usize) -> u64 {
        1 << reorder(decided)
    }

    /// How many nodes there are, the two ends included.
    pub fn len(&self) -> usize {
        self.next.len() + 2
    }

    /// Where the boards of the class end up.
    pub fn inside(&self) -> Node {
        self.len() - 1
    }

    /// The nodes that come after `decided` cells.
    pub fn layer(&self, decided: usize) -> Range<Node> {
        self.layers[decided]..self.layers[decided + 1]
    }

    /// Where a free cell leads, and where a wall does.
    #[inline]
    pub fn next(&self, node: Node) -> [Node; 2] {
        self.next[node].map(|next| next as Node)
    }

    /// The board that `is_wall` spells out, given each node on its path and the cells before it.
    #[inline]
    pub fn walk(&self, mut is_wall: impl FnMut(Node, usize) -> bool) -> u64 {
        let (mut node, mut walls) = (Self::ROOT, 0);
        for decided in 0..64 {
            let wall = is_wall(node, decided);
            walls |= u64::from(wall) * Self::bit(decided);
            node = self.next[node][usize::from(wall)] as Node;
        }
        walls
    }
}
