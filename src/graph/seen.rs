//! The nodes that a search has met.

use std::collections::HashSet;

use super::Graph;

/// A bit for each node that has a dense id, and a hash set for the rest.
///
/// Most graphs are all of one kind, and then the compiler removes the other half.
pub(super) struct Seen<G: Graph> {
    bits: Vec<u64>,
    hashed: HashSet<G::Node>,
}

impl<G: Graph> Seen<G> {
    pub fn new() -> Self {
        Self { bits: Vec::new(), hashed: HashSet::new() }
    }

    pub fn contains(&self, graph: &G, node: &G::Node) -> bool {
        match graph.dense_id(node) {
            Some(id) => self.bits.get(id / 64).is_some_and(|word| word >> (id % 64) & 1 == 1),
            None => self.hashed.contains(node),
        }
    }

    /// Adds `node`, and says whether it is new.
    pub fn insert(&mut self, graph: &G, node: &G::Node) -> bool {
        let Some(id) = graph.dense_id(node) else {
            return self.hashed.insert(node.clone());
        };
        if id / 64 >= self.bits.len() {
            self.bits.resize(id / 64 + 1, 0);
        }
        let (word, bit) = (&mut self.bits[id / 64], 1 << (id % 64));
        let is_new = *word & bit == 0;
        *word |= bit;
        is_new
    }
}
