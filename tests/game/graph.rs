//! The graph searches against the textbook forms.

use std::collections::VecDeque;

use proptest::collection::vec;
use proptest::prelude::*;
use wallfall::graph;

use crate::common;

type Lists = Vec<Vec<usize>>;

fn lists_and_starts() -> impl Strategy<Value = (Lists, Vec<usize>)> {
    (1..140_usize).prop_flat_map(|nodes| (vec(vec(0..nodes, 0..4), nodes), vec(0..nodes, 0..3)))
}

fn queue_bfs(lists: &Lists, starts: &[usize]) -> Vec<(usize, usize)> {
    let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0)).collect();
    let mut order: Vec<(usize, usize)> = Vec::new();
    while let Some((node, distance)) = queue.pop_front() {
        if order.iter().all(|&(seen, _)| seen != node) {
            order.push((node, distance));
            queue.extend(lists[node].iter().map(|&next| (next, distance + 1)));
        }
    }
    order
}

fn recursive_dfs(lists: &Lists, nodes: &[usize], order: &mut Vec<usize>) {
    for &node in nodes {
        if !order.contains(&node) {
            order.push(node);
            recursive_dfs(lists, &lists[node], order);
        }
    }
}

proptest! {
    #![proptest_config(common::seeded(300))]

    #[test]
    fn every_kind_of_graph_is_visited_in_the_textbook_orders((lists, starts) in lists_and_starts()) {
        fn orders(graph: impl graph::Graph<Node = usize>, starts: &[usize]) -> (Vec<(usize, usize)>, Vec<usize>) {
            let breadth = graph::bfs(&graph, starts.to_vec()).with_distances().collect();
            (breadth, graph::dfs(&graph, starts.to_vec()).collect())
        }
        let mut expected = (queue_bfs(&lists, &starts), Vec::new());
        recursive_dfs(&lists, &starts, &mut expected.1);
        prop_assert_eq!(&orders(&lists, &starts), &expected);
        prop_assert_eq!(&orders(graph::from_fn(|&n: &usize| lists[n].clone()), &starts), &expected);
        prop_assert_eq!(&orders(graph::dense(lists.len(), |n| lists[n].clone()), &starts), &expected);
    }

    #[test]
    fn a_shortest_path_follows_edges_and_is_shortest((lists, starts) in lists_and_starts()) {
        let goal = lists.len() / 2;
        let distance = queue_bfs(&lists, &starts).into_iter().find(|&(node, _)| node == goal);
        let path = graph::shortest_path(&lists, starts.clone(), |&node| node == goal);
        prop_assert_eq!(path.as_ref().map(|path| (path[path.len() - 1], path.len() - 1)), distance);
        if let Some(path) = path {
            prop_assert!(starts.contains(&path[0]));
            prop_assert!(path.windows(2).all(|step| lists[step[0]].contains(&step[1])));
        }
    }
}

#[test]
fn a_million_deep_search_needs_no_call_stack() {
    let chain = graph::dense(1_000_000, |node| [node.wrapping_sub(1), node + 1]);
    assert!(graph::dfs(chain, [0]).eq(0..1_000_000));
}

#[test]
fn an_endless_graph_is_explored_only_as_far_as_asked() {
    let tree = graph::from_fn(|word: &String| [format!("{word}a"), format!("{word}b")]);
    assert!(graph::dfs(&tree, [String::new()]).take(3).eq(["", "a", "aa"]));
    assert!(graph::bfs(&tree, [String::new()]).take(4).eq(["", "a", "b", "aa"]));
}

#[test]
fn a_node_past_the_end_of_the_lists_is_a_dead_end() {
    let lists = vec![vec![usize::MAX, 1, usize::MAX], vec![7]];
    assert!(graph::bfs(&lists, [0]).eq([0, usize::MAX, 1, 7]));
}
