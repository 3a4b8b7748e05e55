//! Many queries on one map, on many threads.

use std::num::NonZeroUsize;
use std::thread;

use super::io::Scenario;
use super::memory::get_or_make;
use super::{Grid, Length, Octile, Rules, Searcher, SizeError};
use crate::base::ordered::run_in_order;

/// Scenario files are sorted by length, so small jobs keep the threads even.
const QUERIES_PER_JOB: usize = 16;
/// Each thread's buffers take about a byte a cell. So that all stay near 2 GiB, a large map gets fewer.
const MOST_CELLS_ON_ALL_THREADS: usize = 1 << 31;

/// Answers the [scenarios](super::io::ScenarioReader) of a Moving AI benchmark.
///
/// ```
/// use wallfall::grid::io::read_scenarios;
/// use wallfall::grid::{Diagonals, Grid, Moves, Rules, ScenarioSolver, SizeError};
///
/// let map: Grid = "..#\n...".parse()?;
/// let scenarios = read_scenarios("0 yard.map 3 2 0 0 2 1 2.41421356".as_bytes(), &map)?;
/// let rules = Rules::new(Moves::eight()).with_diagonals(Diagonals::BothFree)?;
/// ScenarioSolver::new(&rules, &map).octile(true).solve(&scenarios, |scenario, length| {
///     assert!(scenario.agrees_with(length));
///     Ok::<_, SizeError>(())
/// })?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct ScenarioSolver<'a> {
    rules: &'a Rules,
    land: &'a Grid,
    water: Option<&'a Grid>,
    is_octile: bool,
    threads: NonZeroUsize,
}

/// One thread's searches, each made when it is first needed.
#[derive(Default)]
struct Worker {
    searcher: Option<Searcher>,
    on_land: Option<Octile>,
    on_water: Option<Octile>,
}

impl<'a> ScenarioSolver<'a> {
    /// Counts moves, on the calling thread.
    pub const fn new(rules: &'a Rules, land: &'a Grid) -> Self {
        Self { rules, land, water: None, is_octile: false, threads: NonZeroUsize::MIN }
    }

    /// Whether to find [`Octile`] lengths instead. Of the rules, those heed only the diagonal one.
    pub const fn octile(self, is_octile: bool) -> Self {
        Self { is_octile, ..self }
    }

    /// The grid whose free cells are the map's water. A query from water to water is searched there.
    ///
    /// # Panics
    ///
    /// If it is not of the map's size.
    #[track_caller]
    pub fn water(self, water: Option<&'a Grid>) -> Self {
        assert!(
            water.is_none_or(|water| water.size() == self.land.size()),
            "water of another size"
        );
        Self { water, ..self }
    }

    /// Uses up to this many threads, the caller's among them. Since each has its own buffers, it
    /// starts no more than there are cores, nor than 2³¹ over the number of cells.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        let cores = thread::available_parallelism().unwrap_or(threads);
        let affordable = NonZeroUsize::new(MOST_CELLS_ON_ALL_THREADS / self.land.size().cells());
        Self { threads: threads.min(cores).min(affordable.unwrap_or(NonZeroUsize::MIN)), ..self }
    }

    /// Whether `scenario` starts and ends on water that is not also free on the map.
    #[must_use]
    pub fn is_on_water(&self, scenario: &Scenario) -> bool {
        let is_water =
            |cell| !self.land.is_free(cell) && self.water.is_some_and(|water| water.is_free(cell));
        is_water(scenario.start) && is_water(scenario.goal)
    }

    /// Calls `deliver` with each scenario in order, and its length if it has a route.
    ///
    /// # Errors
    ///
    /// The first from `deliver`, and as for [`Searcher::new`].
    pub fn solve<E: From<SizeError> + Send>(
        &self,
        scenarios: &[Scenario],
        mut deliver: impl FnMut(&Scenario, Option<f64>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let new_worker = || {
            let mut worker = Worker::default();
            move |job: &[Scenario], lengths: &mut Vec<_>| {
                lengths.extend(job.iter().map(|scenario| self.length(&mut worker, scenario)));
            }
        };
        let mut undelivered = scenarios.iter();
        run_in_order(scenarios.chunks(QUERIES_PER_JOB), self.threads, new_worker, |lengths| {
            let mut answers = lengths.drain(..).zip(&mut undelivered);
            answers.try_for_each(|(length, scenario)| deliver(scenario, length?))
        })
    }

    fn length(&self, worker: &mut Worker, scenario: &Scenario) -> Result<Option<f64>, SizeError> {
        let (starts, goals) = (&[scenario.start], &[scenario.goal]);
        let (grid, octile) = match self.water {
            Some(water) if self.is_on_water(scenario) => (water, &mut worker.on_water),
            _ => (self.land, &mut worker.on_land),
        };
        Ok(if self.is_octile {
            let octile = get_or_make(octile, || Octile::new(grid, self.rules.diagonals()))?;
            octile.distance(starts, goals).map(Length::to_f64)
        } else {
            let searcher =
                get_or_make(&mut worker.searcher, || Searcher::new(self.rules, grid.size()))?;
            searcher.distance(grid, starts, goals).map(f64::from)
        })
    }
}
