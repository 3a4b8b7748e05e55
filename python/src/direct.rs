//! A short cut for small, plain arguments, where the Python half would cost more than the search.

use std::num::NonZeroUsize;

use numpy::prelude::*;
use numpy::{PyArrayDyn, PyUntypedArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyBytes, PyInt, PyString, PyTuple};
use wallfall::grid::{Ends, Grids, Moves, Point, Query, Rules, Size};

use crate::Object;
use crate::grids::with_ends;
use crate::questions::{Request, question};
use crate::rules::builder;

/// Beyond this many cells, the Python half's few microseconds no longer show.
pub const MAX_CELLS: usize = 1 << 18;
/// So few are copied sooner than a view of them is made and borrowed.
const MAX_COPIED_CELLS: usize = 1 << 13;

/// The answers, or `None` unless `walls` is a small C-contiguous array of `bool`, `uint8` or
/// `int64`, each end is a tuple or `int64`, nothing needs broadcasting, and the moves are a number
/// or a string. An argument that it does not take is left for the long way to explain.
#[pyfunction]
#[expect(clippy::too_many_arguments, reason = "they are those of the Python functions")]
pub fn ask_directly<'py>(
    name: &str,
    walls: &Object<'py>,
    start: &Object<'py>,
    goal: &Object<'py>,
    moves: &Object<'py>,
    diagonals: &Object<'py>,
    fall: &Object<'py>,
    cost: &Object<'py>,
    threads: &Object<'py>,
) -> PyResult<Option<Object<'py>>> {
    let rules = plain_rules(moves, diagonals, fall, cost);
    rules.and_then(|rules| answer(name, &rules, walls, [start, goal], threads)).transpose()
}

fn answer<'py>(
    name: &str,
    rules: &Rules,
    walls: &Object<'py>,
    [start, goal]: [&Object<'py>; 2],
    threads: &Object<'py>,
) -> Option<PyResult<Object<'py>>> {
    let walls = walls.cast_exact::<PyUntypedArray>().ok()?;
    let (py, shape, question) = (walls.py(), walls.shape(), question(name).ok()?);
    let (leading, &[rows, columns]) = shape.split_last_chunk()?;
    let size = Size::new(rows, columns).ok()?;
    // NumPy's bindings stop at 32 axes.
    if walls.len() > MAX_CELLS || walls.ndim() > 32 || !walls.is_c_contiguous() {
        return None;
    }
    optional(threads, |threads| number(threads).filter(|&threads| threads > 0))?;
    let starts = optional(start, |start| cells(start, leading, size))?;
    let goals = optional(goal, |goal| cells(goal, leading, size))?;

    let ask = |bytes: &[u8]| {
        let [starts, goals] = [&starts, &goals].map(|ends| ends.as_deref().map(Ends::Each));
        let query = with_ends(Query::new(Grids::from_bytes(size, bytes).ok()?), starts, goals);
        let threads = NonZeroUsize::MIN;
        Some(Request { py, question, rules, query, threads, shape, array: None }.answer())
    };
    if walls.cast::<PyArrayDyn<bool>>().is_ok() {
        // NumPy's true may be any byte but 0, as Pillow's is, and Rust's may not.
        if walls.len() <= MAX_COPIED_CELLS {
            let bytes = walls.call_method0(intern!(py, "tobytes")).ok()?;
            return ask(bytes.cast::<PyBytes>().ok()?.as_bytes());
        }
        let bytes = walls.call_method1(intern!(py, "view"), (numpy::dtype::<u8>(py),)).ok()?;
        ask(bytes.cast::<PyArrayDyn<u8>>().ok()?.try_readonly().ok()?.as_slice().ok()?)
    } else if let Ok(bytes) = walls.cast::<PyArrayDyn<u8>>() {
        ask(unless_costs(bytes.try_readonly().ok()?.as_slice().ok()?)?)
    } else {
        let ints = walls.cast::<PyArrayDyn<i64>>().ok()?.try_readonly().ok()?;
        let ints = unless_costs(ints.as_slice().ok()?)?;
        ask(&ints.iter().map(|&cell| u8::from(cell != 0)).collect::<Vec<_>>())
    }
}

/// Integers that are nowhere zero may be costs, of which the long way warns.
fn unless_costs<T: Default + PartialEq>(cells: &[T]) -> Option<&[T]> {
    let may_be_costs = !cells.contains(&T::default()) && cells.iter().any(|cell| *cell != cells[0]);
    (!may_be_costs).then_some(cells)
}

fn plain_rules(moves: &Object, diagonals: &Object, fall: &Object, cost: &Object) -> Option<Rules> {
    let moves = optional(moves, |moves| match text(moves) {
        Some(list) => list.parse().ok(),
        None => match moves.cast::<PyInt>().ok()?.extract().ok()? {
            4 => Some(Moves::four()),
            8 => Some(Moves::eight()),
            _ => None,
        },
    })?;
    let fall = fall.cast::<PyBool>().ok()?.is_true();
    let cost = optional(cost, |cost| text(cost).filter(|&name| name == "octile"))?;
    builder(moves, optional(diagonals, text)?, fall, cost).ok()?.build().ok()
}

/// `Some(None)` for Python's `None`, and `None` for what `read` does not take.
fn optional<'a, 'py, T>(
    value: &'a Object<'py>,
    read: impl FnOnce(&'a Object<'py>) -> Option<T>,
) -> Option<Option<T>> {
    if value.is_none() { Some(None) } else { read(value).map(Some) }
}

fn text<'a>(value: &'a Object) -> Option<&'a str> {
    value.cast::<PyString>().ok()?.to_str().ok()
}

fn number(value: &Object) -> Option<usize> {
    if value.is_instance_of::<PyBool>() { None } else { value.extract().ok() }
}

/// One cell, or one for each grid.
fn cells(value: &Object, leading: &[usize], size: Size) -> Option<Vec<Point>> {
    let cell = |row, column| Some(Point::new(row, column)).filter(|&cell| size.contains(cell));
    if let Ok(pair) = value.cast::<PyTuple>() {
        let (row, column): (Object, Object) = pair.extract().ok()?;
        return Some(vec![cell(number(&row)?, number(&column)?)?]);
    }
    let array = value.cast_exact::<PyArrayDyn<i64>>().ok()?;
    let (own_leading, [2]) = array.shape().split_last_chunk()? else { return None };
    if !(own_leading.is_empty() || own_leading == leading) || !array.is_c_contiguous() {
        return None;
    }
    let array = array.try_readonly().ok()?;
    let pairs = array.as_slice().ok()?.as_chunks().0.iter();
    pairs.map(|&[row, column]| cell(row.try_into().ok()?, column.try_into().ok()?)).collect()
}
