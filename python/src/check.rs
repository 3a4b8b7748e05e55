//! Plays anyone's routes on grids.

use std::num::NonZeroUsize;

use numpy::prelude::*;
use numpy::{PyReadonlyArray3, PyReadwriteArray1};
use pyo3::prelude::*;
use wallfall::grid::{Batch, Point, Replay};

use crate::grids::Block;
use crate::rules::Rules;
use crate::signals;

/// What pads a route.
const NO_CELL: [i32; 2] = [-1, -1];

/// Writes what each route costs, and the index of its first illegal cell. Both are -1 for none.
#[pyfunction]
pub fn check_routes<'py>(
    py: Python<'py>,
    rules: &Rules,
    block: Block<'py>,
    routes: PyReadonlyArray3<'py, i32>,
    threads: NonZeroUsize,
    mut totals: PyReadwriteArray1<'py, f64>,
    mut first_illegal: PyReadwriteArray1<'py, i32>,
) -> PyResult<()> {
    let (longest, (pairs, _)) = (routes.shape()[1], routes.as_slice()?.as_chunks());
    let route = |index: usize, cells: &mut Vec<Point>| {
        let padded = &pairs[index * longest..][..longest];
        let len = padded.iter().position(|&pair| pair == NO_CELL).unwrap_or(longest);
        // A negative row or column is far off the other side.
        cells.extend(
            padded[..len].iter().map(|&[row, column]| Point::new(row as usize, column as usize)),
        );
    };
    let mut replays = vec![Replay::default(); block.shape[0]];
    block.with_query(|query| {
        let (batch, cells) = (Batch::of(&rules.0, query), block.shape.iter().product());
        signals::run(py, batch, cells, threads, &mut |batch| batch.check(&route, &mut replays))
    })?;
    let places = totals.as_slice_mut()?.iter_mut().zip(first_illegal.as_slice_mut()?);
    for ((total, illegal), replay) in places.zip(replays) {
        (*total, *illegal) = match replay {
            Replay::Arrives { cost } => (cost, -1),
            Replay::EndsShort => (-1.0, -1),
            Replay::Illegal { step, .. } => (-1.0, step as i32),
        };
    }
    Ok(())
}
