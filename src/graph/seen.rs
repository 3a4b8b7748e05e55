//! The nodes that a search has met.

use std::collections::HashSet;
use std::mem;

use super::Graph;

/// A bit for each node that has a dense id, and a hash set for the rest.
///
/// Most graphs are all of one kind, and then the compiler removes the other half.
pub(super) struct Seen<G: Graph> {
    pub bits: BitSet,
    pub hashed: HashSet<G::Node>,
}

impl<G: Graph> Seen<G> {
    pub fn new() -> Self {
        Self { bits: BitSet::default(), hashed: HashSet::new() }
    }

    #[inline]
    pub fn contains(&self, graph: &G, node: &G::Node) -> bool {
        match graph.dense_id(node) {
            Some(id) => self.bits.contains(id),
            None => self.hashed.contains(node),
        }
    }

    /// Adds `node`, and says whether it is new.
    #[inline]
    pub fn insert(&mut self, graph: &G, node: &G::Node) -> bool {
        match graph.dense_id(node) {
            Some(id) => self.bits.insert(id),
            None => self.hashed.insert(node.clone()),
        }
    }
}

/// As long as the largest number in it.
#[derive(Default)]
pub(super) struct BitSet(Vec<u64>);

impl BitSet {
    #[inline(always)]
    fn contains(&self, id: usize) -> bool {
        self.0.get(id / 64).is_some_and(|word| word >> (id % 64) & 1 == 1)
    }

    #[inline(always)]
    pub fn insert(&mut self, id: usize) -> bool {
        if self.contains(id) {
            return false;
        }
        if id / 64 >= self.0.len() {
            self.0 = lengthened(mem::take(&mut self.0), id / 64, 0);
        }
        self.0[id / 64] |= 1 << (id % 64);
        true
    }
}

/// `list`, filled up with `value` to the index `last`. It goes by value so that a caller's list can
/// stay in registers.
#[cold]
#[inline(never)]
pub(super) fn lengthened<T: Clone>(mut list: Vec<T>, last: usize, value: T) -> Vec<T> {
    list.resize(last + 1, value);
    list
}
