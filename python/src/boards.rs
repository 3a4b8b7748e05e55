//! The questions about 8x8 boards. Each fills arrays that have a place for every board.

use numpy::{Element, PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use wallfall::batch;

use crate::detach_if_large;

type Boards<'py> = PyReadonlyArrayDyn<'py, u64>;

fn fill<T: Element + Send>(
    boards: &Boards<'_>,
    mut answers: PyReadwriteArrayDyn<'_, T>,
    question: impl FnOnce(&[u64], &mut [T]) + Send,
) -> PyResult<()> {
    let (walls, answers) = (boards.as_slice()?, answers.as_slice_mut()?);
    detach_if_large(boards.py(), size_of_val(walls), || question(walls, answers));
    Ok(())
}

#[pyfunction]
pub fn solve(boards: Boards<'_>, answers: PyReadwriteArrayDyn<'_, bool>) -> PyResult<()> {
    fill(&boards, answers, batch::solve_bools)
}

#[pyfunction]
pub fn seconds(boards: Boards<'_>, answers: PyReadwriteArrayDyn<'_, i8>) -> PyResult<()> {
    fill(&boards, answers, batch::solve_seconds)
}

#[pyfunction]
pub fn best_moves(boards: Boards<'_>, answers: PyReadwriteArrayDyn<'_, u16>) -> PyResult<()> {
    fill(&boards, answers, batch::best_moves)
}

#[pyfunction]
pub fn routes(boards: Boards<'_>, answers: PyReadwriteArrayDyn<'_, i8>) -> PyResult<()> {
    fill(&boards, answers, |walls, moves| batch::routes(walls, moves.as_chunks_mut().0))
}

#[pyfunction]
pub fn replay(
    boards: Boards<'_>,
    moves: PyReadonlyArrayDyn<'_, i8>,
    seconds: PyReadwriteArrayDyn<'_, i32>,
    mut first_illegal: PyReadwriteArrayDyn<'_, i32>,
) -> PyResult<()> {
    let (moves, first_illegal) = (moves.as_slice()?, first_illegal.as_slice_mut()?);
    fill(&boards, seconds, |walls, seconds| batch::replay(walls, moves, seconds, first_illegal))
}
