//! Many queries on one grid, on all cores.

use std::io::{Result, Write};
use std::num::NonZeroUsize;
use std::sync::Mutex;

use wallfall::grid::text::Scenario;
use wallfall::internal::run_in_order;

use super::{Game, lists};

/// Scenario files are sorted by length, so small jobs keep the threads even.
const QUERIES_PER_JOB: usize = 16;

/// Writes each query's distance, in order.
pub fn answer(
    game: &Game,
    queries: &[Scenario],
    threads: NonZeroUsize,
    output: &mut (impl Write + Send),
) -> Result<()> {
    // A game's buffers are large, so there is one for each thread rather than for each job's slot.
    let idle = Mutex::new(Vec::new());
    let idle = || idle.lock().expect("nothing panics while it holds the lock");
    let jobs: Vec<_> = queries.chunks(QUERIES_PER_JOB).collect();
    run_in_order(
        jobs.len() as u64,
        threads,
        |job, distances: &mut Vec<_>| {
            let spare = idle().pop();
            let mut game = spare.unwrap_or_else(|| game.clone());
            let queries = jobs[job as usize].iter();
            distances.extend(queries.map(|query| game.distance(&[query.start], query.goal)));
            idle().push(game);
        },
        |distances| distances.drain(..).try_for_each(|found| lists::distance(found, output)),
    )
}
