//! The two visiting orders of an undirected graph, smallest neighbour first.

use wallfall::graph;

fn main() {
    let mut neighbours = vec![Vec::new(); 6];
    for (a, b) in [(0, 4), (0, 1), (1, 3), (3, 4), (4, 2), (2, 5)] {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    neighbours.iter_mut().for_each(|list| list.sort_unstable());

    println!("depth first:   {:?}", graph::dfs(&neighbours, [0]).collect::<Vec<_>>());
    println!("breadth first: {:?}", graph::bfs(&neighbours, [0]).collect::<Vec<_>>());
}
