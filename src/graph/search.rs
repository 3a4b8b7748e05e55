//! The two visiting orders, and a shortest path.
//!
//! A BFS that goes a level at a time, or keeps its state in locals, was at best half as fast as a
//! queue on an array.

use std::collections::VecDeque;
use std::fmt;
use std::iter::{self, FusedIterator};

use super::Graph;
use super::seen::Seen;

/// The nodes that `starts` lead to, nearest first. A node is marked when it is queued.
pub fn bfs<G: Graph>(graph: G, starts: impl IntoIterator<Item = G::Node>) -> Bfs<G> {
    let mut seen = Seen::new();
    let queue: VecDeque<_> = starts.into_iter().filter(|node| seen.insert(&graph, node)).collect();
    Bfs { left_in_level: queue.len(), distance: 0, graph, seen, queue }
}

/// The nodes that `starts` lead to, in the order in which a recursive search enters them.
///
/// It keeps its own stack, so depth is limited by memory alone. Each start is explored in full
/// before the next.
pub fn dfs<G: Graph>(graph: G, starts: impl IntoIterator<Item = G::Node>) -> Dfs<G> {
    let mut stack = Vec::from_iter(starts);
    stack.reverse();
    Dfs { graph, seen: Seen::new(), stack }
}

/// A path with the fewest steps from any of `starts` to a goal, both ends included.
///
/// Among equally short paths it is the one that [`bfs`] finds first. On an endless graph with no
/// goal in reach it does not return.
pub fn shortest_path<G: Graph>(
    graph: G,
    starts: impl IntoIterator<Item = G::Node>,
    mut is_goal: impl FnMut(&G::Node) -> bool,
) -> Option<Vec<G::Node>> {
    // Nothing leaves this queue, so a place in it can name a parent. A start is its own parent.
    let mut seen = Seen::new();
    let starts = starts.into_iter().filter(|node| seen.insert(&graph, node));
    let mut queue: Vec<(G::Node, usize)> = starts.zip(0..).collect();
    let mut head = 0;
    loop {
        let node = queue.get(head)?.0.clone();
        if is_goal(&node) {
            break;
        }
        let new = graph.successors(&node).into_iter().filter(|next| seen.insert(&graph, next));
        queue.extend(new.map(|next| (next, head)));
        head += 1;
    }
    let back = iter::successors(Some(head), |&at| Some(queue[at].1).filter(|&up| up != at));
    let mut path: Vec<_> = back.map(|at| queue[at].0.clone()).collect();
    path.reverse();
    Some(path)
}

/// The iterator from [`bfs`].
#[must_use = "a search does nothing until it is iterated"]
pub struct Bfs<G: Graph> {
    graph: G,
    seen: Seen<G>,
    queue: VecDeque<G::Node>,
    /// How many nodes at the front of the queue are at `distance`. The rest are one further.
    left_in_level: usize,
    distance: usize,
}

impl<G: Graph> Bfs<G> {
    /// Pairs each node with the fewest steps that reach it.
    ///
    /// ```
    /// # use wallfall::graph;
    /// let lists = vec![vec![1, 2], vec![3], vec![], vec![]];
    /// assert_eq!(graph::bfs(&lists, [0]).with_distances().last(), Some((3, 2)));
    /// ```
    pub fn with_distances(mut self) -> impl Iterator<Item = (G::Node, usize)> {
        iter::from_fn(move || Some((self.next()?, self.distance)))
    }
}

impl<G: Graph> Iterator for Bfs<G> {
    type Item = G::Node;

    #[inline]
    fn next(&mut self) -> Option<G::Node> {
        let node = self.queue.pop_front()?;
        if self.left_in_level == 0 {
            self.left_in_level = self.queue.len();
            self.distance += 1;
        } else {
            self.left_in_level -= 1;
        }
        // Internal iteration lets a filtered array of successors unroll.
        self.graph.successors(&node).into_iter().for_each(|next| {
            if self.seen.insert(&self.graph, &next) {
                self.queue.push_back(next);
            }
        });
        Some(node)
    }
}

/// The iterator from [`dfs`].
#[must_use = "a search does nothing until it is iterated"]
pub struct Dfs<G: Graph> {
    graph: G,
    seen: Seen<G>,
    /// The calls that the recursion has yet to make, the next on top.
    stack: Vec<G::Node>,
}

impl<G: Graph> Iterator for Dfs<G> {
    type Item = G::Node;

    /// A node is marked when it is popped. Marking it when it is pushed, as BFS does, would hide
    /// it from a deeper call that gets there first, and give another order.
    fn next(&mut self) -> Option<G::Node> {
        let Self { graph, seen, stack } = self;
        let node = iter::from_fn(|| stack.pop()).find(|node| seen.insert(graph, node))?;
        let below = stack.len();
        stack.extend(graph.successors(&node).into_iter().filter(|n| !seen.contains(graph, n)));
        stack[below..].reverse();
        Some(node)
    }
}

impl<G: Graph> FusedIterator for Bfs<G> {}
impl<G: Graph> FusedIterator for Dfs<G> {}

impl<G: Graph<Node: fmt::Debug>> fmt::Debug for Bfs<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Bfs").field("queue", &self.queue).finish_non_exhaustive()
    }
}

impl<G: Graph<Node: fmt::Debug>> fmt::Debug for Dfs<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dfs").field("stack", &self.stack).finish_non_exhaustive()
    }
}
