//! The grids to measure on.

use std::path::Path;

use wallfall::grid::io::{Scenario, read_scenarios};
use wallfall::grid::{Grid, Moves, Point, Search};

const PUBLISHED: [&str; 4] = ["Berlin_0_1024", "8room_000", "random512-25-0", "maze512-1-0"];

/// A file under `maps` in the folder that `WALLFALL_DATA` names.
fn published_file(name: &str) -> Option<String> {
    let path = Path::new(&std::env::var_os("WALLFALL_DATA")?).join("maps").join(name);
    Some(std::fs::read_to_string(path).unwrap())
}

/// The Moving AI maps, if they are there.
pub fn published() -> Vec<(&'static str, Grid)> {
    let read = |name| Some((name, published_file(&format!("{name}.map"))?.parse().unwrap()));
    PUBLISHED.into_iter().filter_map(read).collect()
}

/// About `count` of a published map's scenarios, spread evenly from the shortest to the longest.
pub fn scenarios(name: &str, grid: &Grid, count: usize) -> Vec<Scenario> {
    let text = published_file(&format!("{name}.map.scen")).unwrap();
    let all = read_scenarios(text.as_bytes(), grid).unwrap();
    let step = all.len() / count;
    all.into_iter().skip(step / 2).step_by(step).collect()
}

/// The published maps, then five that are generated.
pub fn all() -> Vec<(&'static str, Grid)> {
    let mut maps = published();
    maps.extend([
        ("empty 1024", scattered(1024, 0)),
        ("10% walls 1024", scattered(1024, 10)),
        ("35% walls 1024", scattered(1024, 35)),
        ("maze 1023", maze(1023)),
        ("spiral 511", spiral(511)),
    ]);
    maps
}

pub fn cells(grid: &Grid) -> impl Iterator<Item = Point> {
    (0..grid.rows()).flat_map(|row| (0..grid.columns()).map(move |column| Point::new(row, column)))
}

/// The first cell in reading order of the largest region, and the cell that is farthest from it.
pub fn ends(grid: &Grid, moves: &Moves) -> (Point, Point) {
    let mut search = Search::new(grid, moves);
    let largest = search.regions().unwrap().max_by_key(|region| region.size).unwrap();
    let start = search.reach(&[largest.cell]).cells().min().unwrap();
    (start, search.distances(&[start]).farthest().unwrap().0)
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

/// Shelves of 10 by 2 between aisles one cell wide, with an open bay at each end.
pub fn warehouse() -> Grid {
    let is_free = |Point { row, column }| {
        let is_inside = (1..62).contains(&row) && (1..160).contains(&column);
        let is_shelf = (26..135).contains(&column) && (column - 26) % 11 < 10 && row % 3 != 1;
        is_inside && !is_shelf
    };
    Grid::from_fn(63, 161, is_free).unwrap()
}

/// Every `step`th row and column.
pub fn shrunk(grid: &Grid, step: usize) -> Grid {
    let is_free = |at: Point| grid.is_free(Point::new(step * at.row, step * at.column));
    Grid::from_fn(grid.rows() / step, grid.columns() / step, is_free).unwrap()
}

/// Free cells, drawn at random.
pub fn free_cells(grid: &Grid, count: usize) -> Vec<Point> {
    let mut random = random_words();
    let cells =
        std::iter::repeat_with(|| Point::new(random() % grid.rows(), random() % grid.columns()));
    cells.filter(|&cell| grid.is_free(cell)).take(count).collect()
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

/// One corridor that winds from the top-left corner to the middle: the frontier is a single cell.
pub fn spiral(side: usize) -> Grid {
    let is_free = |Point { row, column }| {
        let ring = row.min(column).min(side - 1 - row).min(side - 1 - column);
        (ring % 2 == 0) != (row == ring + 1 && column == ring)
    };
    Grid::from_fn(side, side, is_free).unwrap()
}
