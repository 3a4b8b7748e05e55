//! Many queries on one grid, on all cores.

use std::io::{Result, Write};
use std::num::NonZeroUsize;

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
    run_in_order(
        queries.chunks(QUERIES_PER_JOB),
        threads,
        || {
            let mut game = game.clone();
            move |queries: &[Scenario], distances: &mut Vec<_>| {
                distances
                    .extend(queries.iter().map(|query| game.distance(&[query.start], query.goal)));
            }
        },
        |distances| distances.drain(..).try_for_each(|found| lists::distance(found, output)),
    )
}
