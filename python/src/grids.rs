//! Arrays of walls, starts, goals and weights as a query.

use std::num::NonZeroUsize;

use numpy::prelude::*;
use numpy::{PyReadonlyArray1, PyReadonlyArray2, PyReadonlyArray3};
use pyo3::prelude::*;
use wallfall::grid::{Ends, Grids, Point, Query, Size, Weights};

use crate::questions::{Request, question};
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

#[derive(FromPyObject)]
pub enum WeightArray<'py> {
    U8(PyReadonlyArray3<'py, u8>),
    U32(PyReadonlyArray3<'py, u32>),
    F32(PyReadonlyArray3<'py, f32>),
    F64(PyReadonlyArray3<'py, f64>),
}

impl WeightArray<'_> {
    pub fn view(&self) -> PyResult<Weights<'_>> {
        Ok(match self {
            Self::U8(array) => Weights::U8(array.as_slice()?),
            Self::U32(array) => Weights::U32(array.as_slice()?),
            Self::F32(array) => Weights::F32(array.as_slice()?),
            Self::F64(array) => Weights::F64(array.as_slice()?),
        })
    }
}

/// Some grids. Each part is given for every one of them, or once for all.
#[derive(FromPyObject)]
pub struct Block<'py> {
    /// Their count, rows and columns.
    pub shape: [usize; 3],
    walls: GridArray<'py>,
    starts: Option<EndsArray<'py>>,
    goals: Option<EndsArray<'py>>,
    layers: Vec<GridArray<'py>>,
    weights: Option<WeightArray<'py>>,
    departures: Option<PyReadonlyArray1<'py, u32>>,
}

impl Block<'_> {
    /// Lends the grids to `borrower`.
    pub fn with_query<T>(&self, borrower: impl FnOnce(Query<'_>) -> PyResult<T>) -> PyResult<T> {
        let size = size((self.shape[1], self.shape[2]))?;
        let layers =
            self.layers.iter().map(|layer| grids(size, layer)).collect::<PyResult<Vec<_>>>()?;
        let [starts, goals] =
            [&self.starts, &self.goals].map(|array| Some(array.as_ref()?.ends(size)));
        let query = Query::new(grids(size, &self.walls)?).layers(&layers);
        let mut query = with_ends(query, starts.transpose()?, goals.transpose()?);
        if let Some(weights) = &self.weights {
            query = query.weights(weights.view()?);
        }
        if let Some(departures) = &self.departures {
            query = query.departures(departures.as_slice()?);
        }
        borrower(query)
    }
}

/// Answers the question of this `name`, into `answers` or else a new array.
#[pyfunction]
pub fn ask<'py>(
    py: Python<'py>,
    name: &str,
    rules: &Rules,
    block: Block<'py>,
    threads: NonZeroUsize,
    answers: Option<Object<'py>>,
) -> PyResult<Object<'py>> {
    let (question, rules, shape) = (question(name)?, &rules.0, &block.shape);
    block.with_query(|query| {
        Request { py, question, rules, query, threads, shape, array: answers }.answer()
    })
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
    query: Query<'a>,
    starts: Option<Ends<'a>>,
    goals: Option<Ends<'a>>,
) -> Query<'a> {
    let query = starts.map_or(query, |starts| query.starts(starts));
    goals.map_or(query, |goals| query.goals(goals))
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
