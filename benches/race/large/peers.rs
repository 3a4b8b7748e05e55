//! Other people's searches, and a plain one for falling walls.

use std::io::Write;
use std::process::{Command, Stdio};

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use wallfall::grid::{Grid, Length, Point};

use super::maps::cells;

fn neighbours(grid: &Grid, vectors: &[(i32, i32)], from: Point) -> impl Iterator<Item = Point> {
    let step = move |&(down, right): &(i32, i32)| {
        let row = from.row.wrapping_add_signed(down as isize);
        Point::new(row, from.column.wrapping_add_signed(right as isize))
    };
    vectors.iter().map(step).filter(|&to| grid.contains(to))
}

/// The `pathfinding` crate's count of reachable cells.
pub fn pathfinding_reach(grid: &Grid, vectors: &[(i32, i32)], start: Point) -> usize {
    let next = |&from: &Point| neighbours(grid, vectors, from).filter(|&to| grid.is_free(to));
    pathfinding::prelude::bfs_reach(start, next).count()
}

/// The `pathfinding` crate's distance.
pub fn pathfinding_distance(
    grid: &Grid,
    vectors: &[(i32, i32)],
    start: Point,
    goal: Point,
) -> Option<u32> {
    let next = |&from: &Point| neighbours(grid, vectors, from).filter(|&to| grid.is_free(to));
    pathfinding::prelude::bfs(&start, next, |&at| at == goal).map(|path| path.len() as u32 - 1)
}

/// A BFS over (second, row, column), with one stamp a cell in place of a 3D table.
pub fn falling(grid: &Grid, vectors: &[(i32, i32)], start: Point, goal: Point) -> Option<u32> {
    let (rows, columns) = (grid.rows(), grid.columns());
    let cell = |at: Point| at.row * columns + at.column;
    let free: Vec<bool> =
        (0..rows * columns).map(|i| grid.is_free(Point::new(i / columns, i % columns))).collect();
    let is_free = |at: Point, second: usize| at.row < second || free[cell(at) - second * columns];
    let mut stamps = vec![0; rows * columns];
    let (mut now, mut next) = (vec![start], Vec::new());
    let mut second = 0;
    while !now.is_empty() {
        // With the walls gone, all seconds are alike.
        let stamp = second.min(rows) as u32 + 1;
        for from in now.drain(..) {
            for to in neighbours(grid, vectors, from) {
                if stamps[cell(to)] != stamp && is_free(to, second) {
                    if to == goal {
                        return Some(second as u32 + 1);
                    }
                    stamps[cell(to)] = stamp;
                    next.extend(is_free(to, second + 1).then_some(to));
                }
            }
        }
        std::mem::swap(&mut now, &mut next);
        second += 1;
    }
    None
}

/// The `grid_pathfinding` crate's jump point search. It always cuts corners.
pub struct GridPathfinding(PathingGrid);

impl GridPathfinding {
    pub fn new(grid: &Grid, improved_pruning: bool) -> Self {
        let mut map = PathingGrid::new(grid.columns(), grid.rows(), true);
        for cell in cells(grid) {
            map.grid.set(cell.column as i32, cell.row as i32, !grid.is_free(cell));
        }
        map.improved_pruning = improved_pruning;
        map.initialize();
        map.generate_components();
        Self(map)
    }

    /// From its waypoints alone, which is the least that it can be asked for.
    pub fn distance(&self, start: Point, goal: Point) -> Option<f64> {
        let [start, goal] =
            [start, goal].map(|at| grid_util::Point::new(at.column as i32, at.row as i32));
        let waypoints = self.0.get_waypoints_single_goal(start, goal, false)?;
        let legs = waypoints.windows(2).map(|leg| {
            let (across, down) = (leg[0].x.abs_diff(leg[1].x), leg[0].y.abs_diff(leg[1].y));
            Length { straight: across.abs_diff(down), diagonal: across.min(down) }.to_f64()
        });
        Some(legs.sum())
    }
}

/// The seconds that OpenCV takes for a `job` of `opencv.py`, which first checks that it gets the
/// `expected` number for each cell. `None` if `python3` has no OpenCV.
pub fn opencv(job: &str, grid: &Grid, moves: usize, expected: &[i32]) -> Option<f64> {
    let has_opencv = Command::new("python3").args(["-c", "import cv2"]).output();
    has_opencv.ok().filter(|output| output.status.success())?;
    let mut child = Command::new("python3")
        .args(["-c", include_str!("opencv.py"), job])
        .args([grid.rows(), grid.columns(), moves].map(|number| number.to_string()))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input: Vec<u8> = cells(grid).map(|cell| grid.is_free(cell).into()).collect();
    input.extend(expected.iter().flat_map(|number| number.to_le_bytes()));
    child.stdin.take().unwrap().write_all(&input).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "OpenCV disagrees");
    Some(String::from_utf8(output.stdout).unwrap().trim().parse().unwrap())
}
