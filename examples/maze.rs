//! One maze, crossed by a walker, a king and a knight.

use wallfall::grid::{Grid, Moves, Point, Search};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let maze: Grid = "
        ..#......
        #.#.####.
        ..#.#....
        .##.#.###
        ....#...."
        .parse()?;
    let (start, goal) = (Point::new(0, 0), Point::new(4, 8));

    let players =
        [("walker", Moves::four()), ("king", Moves::eight()), ("knight", Moves::knight())];
    for (name, moves) in players {
        let mut search = Search::new(&maze, &moves);
        println!("The {name} can reach {} cells.", search.reach(&[start]).len());
        match search.route(&[start], goal) {
            Some(route) => println!("  {} moves: {route:?}", route.len() - 1),
            None => println!("  The goal is not among them."),
        }
    }
    Ok(())
}
