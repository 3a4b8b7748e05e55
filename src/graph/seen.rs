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

    #[inline]
    pub fn contains(&self, graph: &G, node: &G::Node) -> bool {
        match graph.dense_id(node) {
            Some(id) => self.bits.get(id / 64).is_some_and(|word| word >> (id % 64) & 1 == 1),
            None => self.hashed.contains(node),
        }
    }

    /// Adds `node`, and says whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, graph: &G, node: &G::Node) -> bool {
        let Some(id) = graph.dense_id(node) else {
            return self.hashed.insert(node.clone());
        };
        let word = match self.bits.get_mut(id / 64) {
            Some(word) => word,
            None => grow(&mut self.bits, id / 64),
        };
        // Neighbours often share a word, so a needless store would hold up the next load.
        let is_new = *word >> (id % 64) & 1 == 0;
        if is_new {
            *word |= 1 << (id % 64);
        }
        is_new
    }
}

#[cold]
fn grow(bits: &mut Vec<u64>, last: usize) -> &mut u64 {
    bits.resize(last + 1, 0);
    &mut bits[last]
}
