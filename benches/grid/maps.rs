//! The grids to measure on.

use std::path::Path;

use wallfall::grid::{Grid, Point};

const PUBLISHED: [&str; 4] = ["Berlin_0_1024", "8room_000", "random512-25-0", "maze512-1-0"];

/// The Moving AI maps, if `WALLFALL_DATA` names a folder that has them under `maps`.
pub fn published() -> Vec<(&'static str, Grid)> {
    let Some(data) = std::env::var_os("WALLFALL_DATA") else {
        eprintln!("WALLFALL_DATA is not set: measuring generated maps only");
        return Vec::new();
    };
    let read = |name| {
        let path = Path::new(&data).join(format!("maps/{name}.map"));
        (name, std::fs::read_to_string(path).unwrap().parse().unwrap())
    };
    PUBLISHED.map(read).into()
}

fn random_words() -> impl FnMut() -> usize {
    let mut state = 16954_u64;
    move || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize
    }
}

/// Each cell is a wall with the same chance, but for those near the corners.
pub fn scattered(side: usize, percent: usize) -> Grid {
    let mut random = random_words();
    let near_edge = |at: usize| at < 4 || at + 4 >= side;
    let is_free =
        |at: Point| random() % 100 >= percent || near_edge(at.row) && near_edge(at.column);
    Grid::from_fn(side, side, is_free).unwrap()
}

/// Corridors one cell wide with no loops, dug by a random depth-first walk.
pub fn maze(side: usize) -> Grid {
    let mut random = random_words();
    let mut grid = Grid::from_fn(side, side, |at| at == Point::new(0, 0)).unwrap();
    let mut trail = vec![Point::new(0, 0)];
    while let Some(&Point { row, column }) = trail.last() {
        let (up, left) = (row.wrapping_sub(2), column.wrapping_sub(2));
        let around = [(up, column), (row + 2, column), (row, left), (row, column + 2)];
        let mut undug = around.map(Point::from).to_vec();
        undug.retain(|&to| grid.contains(to) && !grid.is_free(to));
        if undug.is_empty() {
            trail.pop();
            continue;
        }
        let to = undug[random() % undug.len()];
        grid.set_free(Point::new((row + to.row) / 2, (column + to.column) / 2), true);
        grid.set_free(to, true);
        trail.push(to);
    }
    grid
}

/// One corridor that winds from the top-left corner to the middle: the front is a single cell.
pub fn spiral(side: usize) -> Grid {
    let is_free = |Point { row, column }| {
        let ring = row.min(column).min(side - 1 - row).min(side - 1 - column);
        (ring % 2 == 0) != (row == ring + 1 && column == ring)
    };
    Grid::from_fn(side, side, is_free).unwrap()
}
