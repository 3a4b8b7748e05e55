//! Many queries on one grid, on all cores.

use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::Result;
use wallfall::grid::Grid;
use wallfall::grid::text::Scenario;
use wallfall::parallel::run_in_order;

use super::answer::{Lists, Puzzle, Solver};
use super::question::Question;

/// Scenario files are sorted by length, so small jobs keep the threads even.
const QUERIES_PER_JOB: usize = 16;

/// Writes each query's distance, in order.
pub fn answer(
    question: &Question,
    grid: &Grid,
    queries: &[Scenario],
    threads: NonZeroUsize,
    output: &mut (impl Write + Send),
) -> Result<()> {
    Solver::new(question, grid.size())?;
    let new_worker = || {
        let mut solver = Solver::new(question, grid.size()).expect("one has been made");
        move |queries: &[Scenario], text: &mut Vec<u8>| {
            for query in queries {
                let puzzle = Puzzle { grid, starts: &[query.start], goals: &[query.goal] };
                let answer = solver.answer(puzzle).expect("a distance needs no more memory");
                answer.write_text(Lists::ItemToALine, text).expect("a Vec takes any bytes");
            }
        }
    };
    let deliver = |text: &mut Vec<u8>| output.write_all(text.drain(..).as_slice());
    Ok(run_in_order(queries.chunks(QUERIES_PER_JOB), threads, new_worker, deliver)?)
}
