//! The walls of a file's grids.

use numpy::PyArray1;
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use wallfall::grid::io::{Endpoint, Layout, Note, Problem, ReadError, ReadOptions};
use wallfall::grid::{Grids, Size};

use crate::{parse, value_error};

/// Every cell in reading order, their shape, and the reader's notes.
type Walls<'py> = (Bound<'py, PyArray1<bool>>, Vec<usize>, Vec<String>);

#[pyfunction]
#[pyo3(signature = (data, *, open, wall, marks, batch, skip_lines, skip_columns, separator, strict))]
#[expect(clippy::too_many_arguments, reason = "Python passes them by name")]
pub fn read_grids<'py>(
    py: Python<'py>,
    data: &[u8],
    open: Vec<String>,
    wall: Vec<String>,
    marks: Vec<String>,
    batch: bool,
    skip_lines: u64,
    skip_columns: Option<usize>,
    separator: Option<&str>,
    strict: bool,
) -> PyResult<Walls<'py>> {
    let mut layout = Layout::new().skip_lines(skip_lines).strict(strict);
    layout.skip_columns = skip_columns;
    layout.separator = parse(separator)?;
    let ends: Result<Vec<Endpoint>, _> = marks.iter().map(|mark| mark.parse()).collect();
    let options = ReadOptions::new().layout(layout).many(batch).starts(ends.map_err(value_error)?);
    let options = match (open.is_empty(), wall.is_empty()) {
        (true, true) => options,
        (false, _) => options.open_values(open),
        (true, false) => options.wall_values(wall),
    };

    let mut reader = options.reader(data).map_err(Failure::from)?;
    let mut stack = Stack { cells: Vec::new(), size: reader.shape().map(|(_, size)| size) };
    py.detach(|| reader.for_each_run(|run| stack.extend(run.walls)))?;
    let count = reader.is_many().then_some(reader.grids_read() as usize);
    let sides = stack.size.map_or([0, 0], |size| [size.rows(), size.columns()]);
    let notes = reader.notes().iter().map(with_advice).collect();
    Ok((PyArray1::from_vec(py, stack.cells), count.into_iter().chain(sides).collect(), notes))
}

/// Grids of one size, a byte to a cell.
struct Stack {
    cells: Vec<bool>,
    size: Option<Size>,
}

impl Stack {
    fn extend(&mut self, grids: Grids<'_>) -> Result<(), Failure> {
        let (size, found) = (*self.size.get_or_insert(grids.size()), grids.size());
        if found != size {
            let number = self.cells.len() / size.cells() + 1;
            return Err(Failure(value_error(format_args!(
                "grid {number} is {found}, and those before it {size}; an array has one size"
            ))));
        }
        let (start, more) = (self.cells.len(), grids.len() * size.cells());
        let reserved = self.cells.try_reserve(more);
        reserved.map_err(|error| Failure(PyMemoryError::new_err(error.to_string())))?;
        self.cells.resize(start + more, false);
        for (index, cells) in self.cells[start..].chunks_mut(size.cells()).enumerate() {
            grids.set_cells(index).for_each(|at| cells[at.row * size.columns() + at.column] = true);
        }
        Ok(())
    }
}

/// An exception that the reader's errors can become, with the keyword that would help.
struct Failure(PyErr);

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        let ReadError::Invalid(fault) = &error else { return Self(value_error(error)) };
        let advice = match &fault.problem {
            Problem::WallsNeeded { dark_tones: Some(dark), .. } => {
                &format!("; for example, give wall={dark:?}")
            }
            Problem::OpenNeeded | Problem::WallsNeeded { .. } | Problem::MapType(_) => {
                "; give open= or wall="
            }
            Problem::SeveralGrids | Problem::Interrupted => "; batch=True reads many grids",
            _ => "",
        };
        Self(value_error(format_args!("{error}{advice}")))
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

/// A note, and the keywords that override or confirm it.
fn with_advice(note: &Note) -> String {
    match (note, note.overruled_by()) {
        (Note::Doubt { confirmed_by: Some(layout), .. }, _) => {
            format!("{note}, or confirm this with {}", keywords(layout))
        }
        (_, Some(layout)) => format!("{note}; {} overrides this", keywords(&layout)),
        _ => note.to_string(),
    }
}

fn keywords(layout: &Layout) -> String {
    let keywords = [
        layout.strict.then(|| "strict=True".to_owned()),
        (layout.skip_lines > 0).then(|| format!("skip_lines={}", layout.skip_lines)),
        layout.skip_columns.map(|columns| format!("skip_columns={columns}")),
        layout.separator.map(|separator| format!("separator={:?}", separator.to_string())),
    ];
    Vec::from_iter(keywords.into_iter().flatten()).join(", ")
}
