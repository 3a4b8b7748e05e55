//! Breadth-first and depth-first search over anything that can name a node's successors.
//!
//! The graph need not be stored. Here it is a number line on which `x` leads to `x - 1`, `x + 1`
//! and `2x`:
//!
//! ```
//! use wallfall::graph;
//!
//! let line = graph::from_fn(|&x: &i64| [x - 1, x + 1, 2 * x]);
//! let path = graph::shortest_path(&line, [5], |&x| x == 17);
//! assert_eq!(path, Some(vec![5, 4, 8, 16, 17]));
//!
//! // The searches are lazy, so an endless graph is fine.
//! assert!(graph::bfs(&line, [5]).take(4).eq([5, 4, 6, 10]));
//! ```
//!
//! An adjacency list is a graph as it stands:
//!
//! ```
//! # use wallfall::graph;
//! let lists = vec![vec![1, 2], vec![3], vec![], vec![]];
//! assert!(graph::bfs(&lists, [0]).eq([0, 1, 2, 3]));
//! assert!(graph::dfs(&lists, [0]).eq([0, 1, 3, 2]));
//! ```
//!
//! For cells and direction vectors, [`grid`](crate::grid) is many times faster.

mod search;
mod seen;

use std::hash::Hash;
use std::marker::PhantomData;

pub use search::{Bfs, Dfs, bfs, dfs, shortest_path};

/// A directed graph, known only by where each node leads.
pub trait Graph {
    /// A place in the graph.
    type Node: Clone + Eq + Hash;

    /// The nodes one step from `node`, in the order that a search should try them.
    fn successors(&self, node: &Self::Node) -> impl IntoIterator<Item = Self::Node>;

    /// A small number that only this node has, if there is one.
    ///
    /// A search remembers a numbered node as one bit, in a set as long as the largest number it
    /// has met. It hashes the other nodes.
    fn dense_id(&self, _node: &Self::Node) -> Option<usize> {
        None
    }
}

impl<G: Graph + ?Sized> Graph for &G {
    type Node = G::Node;

    #[inline]
    fn successors(&self, node: &G::Node) -> impl IntoIterator<Item = G::Node> {
        G::successors(self, node)
    }

    #[inline]
    fn dense_id(&self, node: &G::Node) -> Option<usize> {
        G::dense_id(self, node)
    }
}

/// An adjacency list: entry `i` lists the successors of node `i`. A node past the end has none.
impl<List: AsRef<[usize]>> Graph for [List] {
    type Node = usize;

    fn successors(&self, &node: &usize) -> impl IntoIterator<Item = usize> {
        self.get(node).map_or(&[][..], List::as_ref).iter().copied()
    }

    fn dense_id(&self, &node: &usize) -> Option<usize> {
        (node < self.len()).then_some(node)
    }
}

/// An adjacency list, like the slice.
impl<List: AsRef<[usize]>> Graph for Vec<List> {
    type Node = usize;

    fn successors(&self, node: &usize) -> impl IntoIterator<Item = usize> {
        self.as_slice().successors(node)
    }

    fn dense_id(&self, node: &usize) -> Option<usize> {
        self.as_slice().dense_id(node)
    }
}

/// The graph in which a node leads to `successors(node)`. Searches hash its nodes.
pub fn from_fn<Node, Nodes>(successors: impl Fn(&Node) -> Nodes) -> impl Graph<Node = Node>
where
    Node: Clone + Eq + Hash,
    Nodes: IntoIterator<Item = Node>,
{
    FromFn(successors, PhantomData)
}

/// The graph on `0..count` in which a node leads to those of `successors(node)` that are in range.
/// Searches keep one bit for each node, and hash nothing.
///
/// ```
/// # use wallfall::graph;
/// let line = graph::dense(100_001, |x| [x.wrapping_sub(1), x + 1, 2 * x]);
/// assert_eq!(graph::bfs(&line, [5]).count(), 100_001);
/// ```
pub fn dense<Nodes>(count: usize, successors: impl Fn(usize) -> Nodes) -> impl Graph<Node = usize>
where
    Nodes: IntoIterator<Item = usize>,
{
    Dense { count, successors }
}

struct FromFn<F, Node>(F, PhantomData<fn(&Node)>);

impl<F, Node, Nodes> Graph for FromFn<F, Node>
where
    F: Fn(&Node) -> Nodes,
    Node: Clone + Eq + Hash,
    Nodes: IntoIterator<Item = Node>,
{
    type Node = Node;

    fn successors(&self, node: &Node) -> impl IntoIterator<Item = Node> {
        (self.0)(node)
    }
}

struct Dense<F> {
    count: usize,
    successors: F,
}

impl<F: Fn(usize) -> Nodes, Nodes: IntoIterator<Item = usize>> Graph for Dense<F> {
    type Node = usize;

    #[inline]
    fn successors(&self, &node: &usize) -> impl IntoIterator<Item = usize> {
        (self.successors)(node).into_iter().filter(|&next| next < self.count)
    }

    #[inline]
    fn dense_id(&self, &node: &usize) -> Option<usize> {
        (node < self.count).then_some(node)
    }
}
