//! A board or a grid with its route, as text and as SVG.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use wallfall::Board;
use wallfall::grid::Searcher;
use wallfall::picture::{BoardPicture, GridPicture};

use crate::grids::{CellArray, GridArray, grids, points, size};
use crate::rules::Rules;
use crate::value_error;

/// The most characters on a side of the text. A larger grid is drawn in blocks of cells.
const MAX_TEXT_SIDE: usize = 100;

#[pyfunction]
pub fn draw_board(walls: u64) -> (String, String) {
    let board = Board::from_bits(walls);
    let picture = BoardPicture::new(board);
    (format!("{board}\n{}", picture.caption()), picture.svg())
}

/// `walls` are as they are at second 0. Colours show the moves from the starts, if those are `counted`.
#[pyfunction]
pub fn draw_grid(
    rules: &Rules,
    shape: (usize, usize),
    walls: GridArray,
    ends: [Option<CellArray>; 2],
    route: CellArray,
    counted: bool,
) -> PyResult<(String, String)> {
    let (Rules(rules), size, [starts, goals]) = (rules, size(shape)?, ends);
    let (start, goal) = rules.corners(size);
    let starts = &starts.map_or(Ok(vec![start]), points)?;
    let goals = &goals.map_or(Ok(vec![goal]), points)?;
    let (py, route, walls) = (walls.py(), &points(route)?, grids(size, &walls)?);
    py.detach(|| {
        let (grid, mut searcher) =
            (&walls.grid(0), Searcher::new(rules, size).map_err(value_error)?);
        let distances = counted.then(|| searcher.distances(grid, starts)).transpose();
        let picture = GridPicture { grid, starts, goals, route, falls: rules.falls() };
        let block = size.rows().max(size.columns()).div_ceil(MAX_TEXT_SIDE);
        let block = NonZeroUsize::new(block).unwrap_or(NonZeroUsize::MIN);
        Ok((
            picture.ascii(block, block) + &picture.caption(),
            picture.svg(distances.map_err(value_error)?),
        ))
    })
}
