//! The native half of the Python package: contiguous arrays in, contiguous arrays out.
//!
//! The Python half checks the arguments, broadcasts them, and cuts large work into blocks, so that
//! no array is converted whole. `wallfall/_native.pyi` lists what is here.

mod boards;
mod check;
mod direct;
mod files;
mod generate;
mod grids;
mod pictures;
mod questions;
mod rules;
mod signals;

use std::fmt::Display;
use std::str::FromStr;

use pyo3::exceptions::PyValueError;
use pyo3::marker::Ungil;
use pyo3::prelude::*;

type Object<'py> = Bound<'py, PyAny>;

/// The bytes of input from which the GIL is released. Taking it back from a busy thread can take
/// 5 ms, which less work would not repay.
const MIN_BYTES_TO_DETACH: usize = 1 << 14;

/// Does `work`, without the GIL if it reads many `bytes`.
fn detach_if_large<T: Ungil>(py: Python<'_>, bytes: usize, work: impl Ungil + FnOnce() -> T) -> T {
    if bytes < MIN_BYTES_TO_DETACH { work() } else { py.detach(work) }
}

fn parse<T: FromStr<Err: Display>>(text: Option<&str>) -> PyResult<Option<T>> {
    text.map(str::parse).transpose().map_err(value_error)
}

/// The one of `all` that has the `given` name.
fn named<T: Copy>(all: &[T], name: fn(T) -> &'static str, given: &str) -> PyResult<T> {
    let found = all.iter().copied().find(|&value| name(value) == given);
    found.ok_or_else(|| value_error(format_args!("unknown name {given:?}")))
}

fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

#[pymodule(gil_used = true)]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        boards::{best_moves, replay, routes, seconds, solve},
        check::check_routes,
        direct::ask_directly,
        files::read_grids,
        generate::{BoardGenerator, GridGenerator, count},
        grids::{ask, check_size},
        pictures::{draw_board, draw_grid},
        questions::describe,
        rules::Rules,
        signals::CellError,
    };

    /// How many threads can run at once, within any quota of this process.
    #[pyfunction]
    fn cores() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        let names = wallfall::Move::ALL.map(wallfall::Move::name);
        module.add("MOVES", pyo3::types::PyTuple::new(module.py(), names)?)?;
        module.add("MAX_DIRECT_CELLS", crate::direct::MAX_CELLS)?;
        module.add("MAX_SECONDS", wallfall::Board::MAX_SECONDS)?;
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
