//! The rules of a search, written as for the command's flags.

use pyo3::prelude::*;
use wallfall::grid::{self, Moves};

use crate::{parse, value_error};

#[pyclass(frozen, module = "wallfall._native")]
pub struct Rules(pub grid::Rules);

impl Rules {
    pub fn of(moves: Option<Moves>, diagonals: Option<&str>, fall: bool) -> PyResult<Self> {
        let rules = if fall { grid::Rules::falling(moves) } else { grid::Rules::new(moves) };
        rules.with_diagonals(parse(diagonals)?.unwrap_or_default()).map(Self).map_err(value_error)
    }
}

#[pymethods]
impl Rules {
    #[new]
    fn new(moves: Option<&str>, diagonals: Option<&str>, fall: bool) -> PyResult<Self> {
        Self::of(parse(moves)?, diagonals, fall)
    }

    #[getter]
    fn offsets(&self) -> Vec<(i32, i32)> {
        self.0.moves().vectors().to_vec()
    }

    #[getter]
    fn falls(&self) -> bool {
        self.0.falls()
    }
}
