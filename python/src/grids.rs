//! Arrays of walls, starts and goals as a batch.

use std::num::NonZeroUsize;

use numpy::prelude::*;
use numpy::{PyReadonlyArray2, PyReadonlyArray3};
use pyo3::prelude::*;
use wallfall::grid::{Batch, Ends, Grids, Point, Size};

use crate::questions::{Output, Question};
use crate::rules::Rules;
use crate::{Object, value_error};

pub type CellArray<'py> = PyReadonlyArray2<'py, usize>;
pub type GridArray<'py> = PyReadonlyArray3<'py, u8>;

#[derive(FromPyObject)]
pub enum EndsArray<'py> {
    Cells(#[pyo3(from_py_with = read_points)] Vec<Point>),
    Masks(GridArray<'py>),
}

impl EndsArray<'_> {
    fn ends(&self, size: Size) -> PyResult<Ends<'_>> {
        match self {
            Self::Cells(cells) => Ok(Ends::Each(cells)),
            Self::Masks(masks) => grids(size, masks).map(Ends::Sets),
        }
    }
}

/// Answers for grids of `shape`, which is (count, rows, columns). The walls, the starts and the
/// goals are each given for every grid, or once for all.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "a class for them would only be taken apart again")]
pub fn ask<'py>(
    question: Question,
    rules: &Rules,
    shape: [usize; 3],
    walls: GridArray<'py>,
    starts: Option<EndsArray<'py>>,
    goals: Option<EndsArray<'py>>,
    threads: NonZeroUsize,
    answers: Option<Object<'py>>,
) -> PyResult<Object<'py>> {
    let size = size((shape[1], shape[2]))?;
    let [starts, goals] = [&starts, &goals].map(|array| Some(array.as_ref()?.ends(size)));
    let batch = Batch::new(&rules.0, grids(size, &walls)?).threads(threads);
    let batch = with_ends(batch, starts.transpose()?, goals.transpose()?);
    question.ask(&batch, Output { py: walls.py(), shape: &shape, array: answers })
}

/// Refuses a size before anything is allocated for it.
#[pyfunction]
pub fn check_size(rows: usize, columns: usize) -> PyResult<()> {
    size((rows, columns)).map(drop)
}

pub fn size((rows, columns): (usize, usize)) -> PyResult<Size> {
    Size::new(rows, columns).map_err(value_error)
}

pub fn with_ends<'a>(
    batch: Batch<'a>,
    starts: Option<Ends<'a>>,
    goals: Option<Ends<'a>>,
) -> Batch<'a> {
    let batch = starts.map_or(batch, |starts| batch.starts(starts));
    goals.map_or(batch, |goals| batch.goals(goals))
}

/// Rows that are too short for a byte a cell hold a bit a cell.
pub fn grids<'a>(size: Size, array: &'a GridArray) -> PyResult<Grids<'a>> {
    let is_packed = array.shape()[2] < size.columns();
    let view = if is_packed { Grids::from_bits } else { Grids::from_bytes };
    view(size, array.as_slice()?).map_err(value_error)
}

pub fn points(cells: CellArray) -> PyResult<Vec<Point>> {
    let (pairs, _) = cells.as_slice()?.as_chunks();
    Ok(pairs.iter().map(|&[row, column]| Point::new(row, column)).collect())
}

fn read_points(cells: &Object) -> PyResult<Vec<Point>> {
    points(cells.extract()?)
}
