//! Exact counts of boards, and seeded boards and grids.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::slice::ChunksMut;

use numpy::{PyReadwriteArray1, PyReadwriteArray3};
use pyo3::prelude::*;
use wallfall::exact::Filter;
use wallfall::generate::{Generator, Recipe};
use wallfall::grid;
use wallfall::parallel::run_in_order;

use crate::grids::{CellArray, points, size};
use crate::rules::Rules;
use crate::{parse, value_error};

/// Enough to repay a thread.
const BOARDS_PER_JOB: usize = 1 << 14;
/// Some grids take far more tries than others, so each thread gets several jobs.
const JOBS_PER_THREAD: usize = 8;

/// The verdict, the seconds, the number of walls, and whether the goal is free.
type Class = (Option<String>, Option<u8>, Option<u8>, bool);

fn filter((verdict, seconds, walls, free_goal): Class) -> PyResult<Filter> {
    let verdict = parse(verdict.as_deref())?;
    Ok(Filter::new().verdict(verdict).seconds(seconds).walls(walls).free_goal(free_goal))
}

/// Has `fill` make each of the `parts`, which hold `per_part` boards or grids, from number `first` on.
fn fill_parts<T: Send, E: Display + Send>(
    py: Python<'_>,
    parts: ChunksMut<'_, T>,
    (first, per_part): (u64, usize),
    threads: NonZeroUsize,
    fill: impl Fn(u64, &mut [T]) -> Result<(), E> + Sync,
) -> PyResult<()> {
    let work = |(index, part): (usize, &mut [T]), (): &mut ()| {
        fill(first + (index * per_part) as u64, part)
    };
    py.detach(|| run_in_order(parts.enumerate(), threads, work, |()| Ok(()))).map_err(value_error)
}

#[pyfunction]
pub fn count(py: Python<'_>, conditions: Class) -> PyResult<u64> {
    let filter = filter(conditions)?;
    Ok(py.detach(|| filter.count()))
}

#[pyclass(frozen, module = "wallfall._native")]
pub struct BoardGenerator(Generator);

#[pymethods]
impl BoardGenerator {
    #[new]
    fn new(
        py: Python<'_>,
        seed: u64,
        conditions: Class,
        density: Option<&str>,
        balanced: bool,
        unique: bool,
    ) -> PyResult<Self> {
        let recipe = Recipe::new(seed).filter(filter(conditions)?).density(parse(density)?);
        let recipe = recipe.balanced(balanced).unique(unique);
        py.detach(|| recipe.build()).map(Self).map_err(value_error)
    }

    fn ensure(&self, first: u64, count: u64) -> PyResult<()> {
        self.0.ensure(first, count).map_err(value_error)
    }

    fn fill(
        &self,
        py: Python<'_>,
        first: u64,
        mut boards: PyReadwriteArray1<'_, u64>,
        threads: NonZeroUsize,
    ) -> PyResult<()> {
        let parts = boards.as_slice_mut()?.chunks_mut(BOARDS_PER_JOB);
        fill_parts(py, parts, (first, BOARDS_PER_JOB), threads, |at, part| self.0.fill(at, part))
    }
}

#[pyclass(frozen, module = "wallfall._native")]
pub struct GridGenerator(grid::generate::Generator);

#[pymethods]
impl GridGenerator {
    #[new]
    #[expect(clippy::too_many_arguments, reason = "Python passes them by name")]
    fn new(
        shape: (usize, usize),
        seed: u64,
        rules: &Rules,
        starts: Option<CellArray>,
        goals: Option<CellArray>,
        density: Option<&str>,
        maze: bool,
        verdict: Option<&str>,
        balanced: bool,
        min_distance: Option<u32>,
        max_tries: Option<u64>,
    ) -> PyResult<Self> {
        let recipe = grid::generate::Recipe::new(size(shape)?, seed)
            .rules(rules.0.clone())
            .starts(starts.map_or(Ok(Vec::new()), points)?)
            .goals(goals.map_or(Ok(Vec::new()), points)?)
            .density(parse(density)?)
            .maze(maze)
            .verdict(parse(verdict)?)
            .balanced(balanced)
            .min_distance(min_distance)
            .max_tries(max_tries);
        recipe.build().map(Self).map_err(value_error)
    }

    fn fill(
        &self,
        first: u64,
        mut walls: PyReadwriteArray3<'_, bool>,
        threads: NonZeroUsize,
    ) -> PyResult<()> {
        let (py, walls) = (walls.py(), walls.as_slice_mut()?);
        let cells = self.0.size().cells();
        let jobs = if threads.get() == 1 { 1 } else { threads.get() * JOBS_PER_THREAD };
        let per_job = (walls.len() / cells / jobs).max(1);
        let parts = walls.chunks_mut(per_job * cells);
        fill_parts(py, parts, (first, per_job), threads, |at, part| self.0.fill(at, part))
    }
}
