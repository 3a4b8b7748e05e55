//! The questions about grids, and the arrays that hold their answers.

use std::num::NonZeroUsize;
use std::ops::Range;

use numpy::prelude::*;
use numpy::{Element, PyArray1, PyArrayDescr, PyArrayDyn, dtype};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use wallfall::grid::{
    AnswerType, Answers, Batch, Grids, Query, Question, Routes, Rules, RulesError, Size,
};

use crate::grids::WeightArray;
use crate::signals::{self, search_error};
use crate::{Object, named};

/// Among standing walls, a search of so few cells is over before Ctrl-C could matter.
const MAX_BRIEF_CELLS: usize = 1 << 10;

pub fn question(name: &str) -> PyResult<Question> {
    named(Question::ALL, Question::name, name)
}

/// The type of a question's answers, or `None` for routes, and whether there is one for each cell.
/// Only the type of the `weights` counts.
#[pyfunction]
pub fn describe<'py>(
    py: Python<'py>,
    name: &str,
    rules: &crate::rules::Rules,
    weights: Option<WeightArray<'py>>,
) -> PyResult<(Option<Bound<'py, PyArrayDescr>>, bool)> {
    let no_grids = Size::new(1, 1).and_then(|size| Grids::from_bytes(size, &[]));
    let mut query = Query::new(no_grids.expect("no bytes are no grids"));
    if let Some(weights) = &weights {
        query = query.weights(weights.view()?);
    }
    let question = question(name)?;
    let dtype = match question.answer_type(&rules.0, &query).map_err(search_error)? {
        AnswerType::Bool => Some(dtype::<bool>(py)),
        AnswerType::I32 => Some(dtype::<i32>(py)),
        AnswerType::U32 => Some(dtype::<u32>(py)),
        AnswerType::F32 => Some(dtype::<f32>(py)),
        AnswerType::F64 => Some(dtype::<f64>(py)),
        AnswerType::Route => None,
    };
    Ok((dtype, question.is_per_cell()))
}

/// A question about some grids, and where the answers go.
pub struct Request<'a, 'py> {
    pub py: Python<'py>,
    pub question: Question,
    pub rules: &'a Rules,
    pub query: Query<'a>,
    pub threads: NonZeroUsize,
    /// The leading axes, the rows and the columns.
    pub shape: &'a [usize],
    /// The array to fill, or `None` for a new one. Routes that are given one are marked on it.
    pub array: Option<Object<'py>>,
}

impl<'py> Request<'_, 'py> {
    pub fn answer(&self) -> PyResult<Object<'py>> {
        match self.question.answer_type(self.rules, &self.query).map_err(search_error)? {
            AnswerType::Bool => self.fill::<bool>(),
            AnswerType::I32 if self.is_scalar() => {
                let (question, mut answer) = (self.question, [0]);
                self.run(&mut |batch| batch.ask(question, &mut answer[..]))?;
                int32(self.py, answer[0])
            }
            AnswerType::I32 => self.fill::<i32>(),
            AnswerType::U32 => self.fill::<u32>(),
            AnswerType::F32 => self.fill::<f32>(),
            AnswerType::F64 => self.fill::<f64>(),
            AnswerType::Route => {
                let mut routes = Routes::default();
                self.run(&mut |batch| batch.routes(&mut routes))?;
                self.array
                    .as_ref()
                    .map_or_else(|| self.pad(&routes), |masks| self.mark(&routes, masks))
            }
        }
    }

    fn leading(&self) -> &[usize] {
        &self.shape[..self.shape.len() - 2]
    }

    fn is_scalar(&self) -> bool {
        self.array.is_none() && self.leading().is_empty() && !self.question.is_per_cell()
    }

    fn run(
        &self,
        question: &mut (dyn FnMut(&Batch<'_>) -> Result<(), RulesError> + Send),
    ) -> PyResult<()> {
        let (batch, cells) = (Batch::of(self.rules, self.query), self.shape.iter().product());
        if cells <= MAX_BRIEF_CELLS && !self.rules.walls_move() {
            return question(&batch).map_err(search_error);
        }
        signals::run(self.py, batch, cells, self.threads, question)
    }

    fn fill<T: Element + Send>(&self) -> PyResult<Object<'py>>
    where
        for<'s> &'s mut [T]: Into<Answers<'s>>,
    {
        let question = self.question;
        let shape = if question.is_per_cell() { self.shape } else { self.leading() };
        let array = match &self.array {
            Some(array) => array.clone().cast_into()?,
            None => PyArrayDyn::<T>::zeros(self.py, shape, false),
        };
        let mut answers = array.try_readwrite()?;
        let answers = answers.as_slice_mut()?;
        self.run(&mut |batch| batch.ask(question, &mut *answers))?;
        // One grid gets a scalar.
        if shape.is_empty() { array.get_item(()) } else { Ok(array.into_any()) }
    }

    /// The cells of each route, padded with -1 to the longest.
    fn pad(&self, routes: &Routes) -> PyResult<Object<'py>> {
        let py = self.py;
        let longest = routes.iter().flatten().map(<[_]>::len).max().unwrap_or(0);

        // NumPy allocates, so that one long route among many is at worst a `MemoryError`.
        let arguments = ([self.leading(), &[longest, 2]].concat(), dtype::<i32>(py));
        static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let array = EMPTY.import(py, "numpy", "empty")?.call1(arguments)?;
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

    /// Makes `masks`, which are bytes, 1 on the cells of each route and 0 elsewhere.
    fn mark(&self, routes: &Routes, masks: &Object<'py>) -> PyResult<Object<'py>> {
        let size = self.query.size();
        let mut cells = masks.cast::<PyArrayDyn<u8>>()?.try_readwrite()?;
        for (mask, route) in cells.as_slice_mut()?.chunks_mut(size.cells()).zip(routes.iter()) {
            mask.fill(0);
            for cell in route.unwrap_or_default() {
                mask[cell.row * size.columns() + cell.column] = 1;
            }
        }
        Ok(masks.clone())
    }
}

/// A NumPy scalar. The small ones are picked from one array, since to make an array for each would
/// take as long as the search of a small grid.
fn int32(py: Python<'_>, number: i32) -> PyResult<Object<'_>> {
    const SMALL: Range<i32> = -1..1024;
    static ARRAY: PyOnceLock<Py<PyArray1<i32>>> = PyOnceLock::new();
    if !SMALL.contains(&number) {
        return PyArray1::from_slice(py, &[number]).get_item(0);
    }
    let array = ARRAY.get_or_init(py, || PyArray1::from_iter(py, SMALL).unbind());
    array.bind(py).get_item(number - SMALL.start)
}
