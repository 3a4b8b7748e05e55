//! From 5 to 17 on the numbers up to 100,000, where `x` leads to `x - 1`, `x + 1` and `2x`.

use wallfall::graph;

fn main() {
    // No edge is stored. Steps that leave the range, like 0 - 1, are dropped.
    let line = graph::dense(100_001, |x| [x.wrapping_sub(1), x + 1, 2 * x]);

    if let Some(path) = graph::shortest_path(&line, [5], |&x| x == 17) {
        println!("{} moves: {path:?}", path.len() - 1);
    }
    if let Some((last, moves)) = graph::bfs(&line, [5]).with_distances().last() {
        println!("No number is farther from 5 than {last}, at {moves} moves.");
    }
}
