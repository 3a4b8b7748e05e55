//! The questions about grids, and the arrays that hold their answers.

use numpy::prelude::*;
use numpy::{Element, PyArrayDyn};
use pyo3::intern;
use pyo3::prelude::*;
use wallfall::grid::{Batch, Routes, RulesError};

use crate::{Object, detach_if_large, value_error};

#[pyclass(frozen, from_py_object, module = "wallfall._native")]
#[pyo3(rename_all = "SCREAMING_SNAKE_CASE")]
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Reachable,
    Distance,
    OctileLength,
    Regions,
    Diameter,
    Distances,
    Labels,
    BestMoves,
    Route,
    OctileRoute,
}

impl Question {
    pub fn ask<'py>(self, batch: &Batch, out: Output<'_, 'py>) -> PyResult<Object<'py>> {
        let (grids, cells) = (out.leading(), out.shape);
        match self {
            Self::Reachable => out.fill(grids, |answers| batch.reachable(answers)),
            Self::Distance => out.fill(grids, |answers| batch.distance(answers)),
            Self::OctileLength => out.fill(grids, |answers| batch.octile_lengths(answers)),
            Self::Regions => out.fill(grids, |answers| batch.regions(answers)),
            Self::Diameter => out.fill(grids, |answers| batch.diameter(answers)),
            Self::Distances => out.fill(cells, |answers| batch.distances(answers)),
            Self::Labels => out.fill(cells, |answers| batch.labels(answers)),
            Self::BestMoves => out.fill(cells, |answers| batch.best_moves(answers)),
            Self::Route => out.pad(|routes| batch.routes(routes)),
            Self::OctileRoute => out.pad(|routes| batch.octile_routes(routes)),
        }
    }
}

/// Where the answers go.
pub struct Output<'a, 'py> {
    pub py: Python<'py>,
    /// The leading axes, the rows and the columns.
    pub shape: &'a [usize],
    /// The array to fill, or `None` for a new one. Routes always get a new one.
    pub array: Option<Object<'py>>,
}

impl<'a, 'py> Output<'a, 'py> {
    fn leading(&self) -> &'a [usize] {
        &self.shape[..self.shape.len() - 2]
    }

    fn cells(&self) -> usize {
        self.shape.iter().product()
    }

    fn fill<T: Element + Send>(
        self,
        shape: &[usize],
        question: impl FnOnce(&mut [T]) -> Result<(), RulesError> + Send,
    ) -> PyResult<Object<'py>> {
        let cells = self.cells();
        let array = match self.array {
            Some(array) => array.cast_into()?,
            None => PyArrayDyn::<T>::zeros(self.py, shape, false),
        };
        let mut answers = array.try_readwrite()?;
        let answers = answers.as_slice_mut()?;
        detach_if_large(self.py, cells, || question(answers)).map_err(value_error)?;
        // One grid gets a scalar.
        if shape.is_empty() { array.get_item(()) } else { Ok(array.into_any()) }
    }

    /// The cells of each route, padded with -1 to the longest.
    fn pad(
        self,
        question: impl FnOnce(&mut Routes) -> Result<(), RulesError> + Send,
    ) -> PyResult<Object<'py>> {
        let (py, mut routes) = (self.py, Routes::default());
        detach_if_large(py, self.cells(), || question(&mut routes)).map_err(value_error)?;
        let longest = routes.iter().flatten().map(<[_]>::len).max().unwrap_or(0);

        // NumPy allocates, so that one long route among many is at worst a `MemoryError`.
        let arguments = ([self.leading(), &[longest, 2]].concat(), numpy::dtype::<i32>(py));
        let array =
            py.import(intern!(py, "numpy"))?.call_method1(intern!(py, "empty"), arguments)?;
        let mut cells = array.cast::<PyArrayDyn<i32>>()?.try_readwrite()?;
        let rows = cells.as_slice_mut()?.as_chunks_mut().0.chunks_mut(longest.max(1));
        for (row, route) in rows.zip(routes.iter().map(Option::unwrap_or_default)) {
            row[route.len()..].fill([-1, -1]);
            for (pair, cell) in row.iter_mut().zip(route) {
                *pair = [cell.row as i32, cell.column as i32];
            }
        }
        Ok(array)
    }
}
