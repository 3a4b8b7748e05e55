//! Many grids at once, shared out among threads.

use std::num::NonZeroUsize;
use std::thread;

use super::engines::job::{Cancellation, Engine, Job};
use super::engines::lanes;
use super::engines::plan::Method;
use super::engines::weighted::{LaneUse, Weighted};
use super::model::Encoding;
use super::replay::{self, Replay};
use super::{
    Answers, Ends, Grid, Grids, Point, Query, Question, Routes, Rules, RulesError, Searcher,
    SizeError,
};
use crate::base::Isa;
use crate::base::ordered::run_in_order;

/// Cells in one thread's share of the work: some 100 µs of the quickest question.
const CELLS_PER_JOB: usize = 1 << 20;
/// A query on a map that is at hand may take a microsecond, so a share has up to this many.
const QUERIES_PER_JOB: usize = 16;
/// Each thread's buffers take about a byte a cell. So that all stay near 2 GiB, a large map gets fewer.
const MOST_CELLS_ON_ALL_THREADS: usize = 1 << 31;

/// A [`Query`] of many grids with its [`Rules`], ready to be asked a [`Question`].
///
/// Small grids are solved side by side, each in one lane of a vector. Large ones are solved in turn,
/// as by a [`Searcher`]. The answers are the same, routes included, and nothing is allocated for
/// each grid.
///
/// ```
/// use wallfall::grid::{Batch, Grids, Rules, Size};
///
/// #[rustfmt::skip]
/// let cells = [
///     0, 1, 0,
///     0, 0, 0,
///
///     0, 1, 0,
///     0, 1, 0,
/// ];
/// let rules = Rules::default();
/// let batch = Batch::new(&rules, Grids::from_bytes(Size::new(2, 3)?, &cells)?);
/// let mut answers = [0; 2];
/// batch.distance(&mut answers)?;
/// assert_eq!(answers, [3, -1]);
/// batch.regions(&mut answers)?;
/// assert_eq!(answers, [1, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// If the question has no answer under the rules, or none of the type of its slice; if moving walls
/// are over [their limits](SizeError); or if the buffers for a very large grid do not fit in memory.
///
/// # Panics
///
/// A question panics if the parts of the query are for different numbers or sizes of grids, or
/// unless its slice has exactly one place for each answer.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Batch<'a> {
    rules: &'a Rules,
    query: Query<'a>,
    threads: NonZeroUsize,
    cancellation: Cancellation<'a>,
    variant: Variant,
}

/// Tests overrule the plan, to run every engine.
#[derive(Clone, Copy, Debug)]
enum Variant {
    Planned,
    Alone,
    Lanes(Isa),
}

/// What a thread leaves of one share, besides the numbers that it has written in their places.
#[derive(Default)]
struct Outcome {
    routes: Routes,
    error: Option<RulesError>,
}

#[allow(clippy::missing_errors_doc, reason = "the type documents them")]
impl<'a> Batch<'a> {
    /// Any query, on the calling thread.
    pub fn of(rules: &'a Rules, query: Query<'a>) -> Self {
        let cancellation = Cancellation::default();
        Self { rules, query, threads: NonZeroUsize::MIN, cancellation, variant: Variant::Planned }
    }

    /// Only walls, from [corner to corner](Rules::corners).
    pub fn new(rules: &'a Rules, walls: Grids<'a>) -> Self {
        Self::of(rules, Query::new(walls))
    }

    /// Starts from these cells.
    pub fn starts(self, starts: Ends<'a>) -> Self {
        Self { query: self.query.starts(starts), ..self }
    }

    /// Seeks these cells.
    pub fn goals(self, goals: Ends<'a>) -> Self {
        Self { query: self.query.goals(goals), ..self }
    }

    /// Uses up to this many threads, the caller's among them. A small batch starts none. Since each
    /// has its own buffers, there are no more than cores, nor than 2³¹ over the cells of a grid.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Calls `is_cancelled` now and then on each thread, and fails with [`RulesError::Cancelled`] soon
    /// after it says so.
    pub fn cancel_if(self, is_cancelled: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { cancellation: Cancellation(Some(is_cancelled)), ..self }
    }

    /// Answers any question. [`Routes`] are replaced.
    #[track_caller]
    pub fn ask<'o>(
        &self,
        question: Question,
        answers: impl Into<Answers<'o>>,
    ) -> Result<(), RulesError> {
        self.answer(question, answers.into())
    }

    /// Asks [`Question::Reachable`].
    #[track_caller]
    pub fn reachable(&self, answers: &mut [bool]) -> Result<(), RulesError> {
        self.ask(Question::Reachable, answers)
    }

    /// Asks [`Question::Distance`].
    #[track_caller]
    pub fn distance(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.ask(Question::Distance, answers)
    }

    /// Asks [`Question::Reach`].
    #[track_caller]
    pub fn reach(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.ask(Question::Reach, answers)
    }

    /// Asks [`Question::Regions`].
    #[track_caller]
    pub fn regions(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.ask(Question::Regions, answers)
    }

    /// Asks [`Question::Diameter`].
    #[track_caller]
    pub fn diameter(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.ask(Question::Diameter, answers)
    }

    /// Asks [`Question::Distances`].
    #[track_caller]
    pub fn distances(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.ask(Question::Distances, answers)
    }

    /// Asks [`Question::Labels`].
    #[track_caller]
    pub fn labels(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.ask(Question::Labels, answers)
    }

    /// Asks [`Question::BestMoves`].
    #[track_caller]
    pub fn best_moves(&self, answers: &mut [u32]) -> Result<(), RulesError> {
        self.ask(Question::BestMoves, answers)
    }

    /// Asks [`Question::Route`].
    #[track_caller]
    pub fn routes(&self, routes: &mut Routes) -> Result<(), RulesError> {
        self.ask(Question::Route, routes)
    }

    /// Asks [`Question::Distance`] as if the cost were [octile](super::Cost::Octile).
    #[track_caller]
    pub fn octile_lengths(&self, answers: &mut [f64]) -> Result<(), RulesError> {
        Batch { rules: &self.rules.to_octile()?, ..*self }.ask(Question::Distance, answers)
    }

    /// Asks [`Question::Route`] as if the cost were [octile](super::Cost::Octile).
    #[track_caller]
    pub fn octile_routes(&self, routes: &mut Routes) -> Result<(), RulesError> {
        Batch { rules: &self.rules.to_octile()?, ..*self }.ask(Question::Route, routes)
    }

    /// Plays a route on each grid, under all the rules. `route` is given a grid's place in the query,
    /// and an empty list to which it adds the cells. A query of one grid takes any number of routes.
    ///
    /// ```
    /// use wallfall::grid::{Batch, Grid, Point, Query, Replay, Rules, Violation};
    ///
    /// let (rules, grid): (_, Grid) = (Rules::default(), ".#\n..".parse()?);
    /// let cells = [(0, 0), (0, 1), (1, 1)].map(Point::from);
    /// let mut replays = [Replay::default()];
    /// Batch::of(&rules, Query::on(&grid)).check(&|_, route| route.extend(cells), &mut replays)?;
    /// assert_eq!(replays, [Replay::Illegal { step: 1, violation: Violation::IntoWall }]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[track_caller]
    pub fn check(
        &self,
        route: &(dyn Fn(usize, &mut Vec<Point>) + Sync),
        replays: &mut [Replay],
    ) -> Result<(), RulesError> {
        let corners = self.rules.corners(self.query.size()).into();
        let mut whole = Job::new(self.rules, &self.query, &corners);
        whole.cancellation = self.cancellation;
        if whole.len == 1 {
            whole.len = replays.len();
        }
        let share = self.share(&whole);
        let threads = if whole.len > share { self.useful_threads() } else { NonZeroUsize::MIN };
        Question::Route.answer_type(self.rules, &self.query)?;
        replay::play_all(self.rules, &whole, route, replays, share, threads)
    }

    /// Chooses the engine, and puts a map that serves for all into that engine's form, once.
    #[track_caller]
    fn answer(&self, question: Question, answers: Answers<'_>) -> Result<(), RulesError> {
        let corners = self.rules.corners(self.query.size()).into();
        let mut job = Job::new(self.rules, &self.query, &corners);
        job.check(self.rules, &self.query, question, &answers)?;
        job.cancellation = self.cancellation;
        let alone = Method::alone(self.rules, question, &job);
        let method = match self.variant {
            Variant::Planned => Method::of(self.rules, question, &job),
            Variant::Lanes(_) if alone.has_lanes() => Method::Lanes,
            Variant::Lanes(_) | Variant::Alone => alone,
        };

        let (mut tiles, bits);
        let wants_tiles = matches!(method, Method::Tiles | Method::Jumps);
        let is_shared = job.has_one_map() && job.len > 1;
        match job.grid {
            None if wants_tiles && is_shared => {
                tiles = Grid::try_solid(job.size())?;
                tiles.fill(job.walls, 0);
                job.grid = Some(&tiles);
            }
            None if is_shared && job.walls.encoding == Encoding::Bytes => {
                bits = job.walls.to_bits()?;
                job.walls = Grids::from_bits(job.size(), &bits)?;
            }
            Some(grid) if !wants_tiles => {
                bits = grid.to_bits()?;
                job.walls = Grids::from_bits(job.size(), &bits)?;
            }
            _ => {}
        }
        self.share_out(method, question, &job, answers)
    }

    fn share_out(
        &self,
        method: Method,
        question: Question,
        whole: &Job<'_>,
        answers: Answers<'_>,
    ) -> Result<(), RulesError> {
        let (mut numbers, mut routes) = match answers {
            Answers::Routes(routes) => (None, Some(routes)),
            numbers => (Some(numbers), None),
        };
        routes.iter_mut().for_each(|routes| routes.clear());

        let share = self.share(whole);
        let shares = whole.blocks(share).map(|grids| {
            let places = grids.len() * whole.answers_per_grid(question);
            (whole.slice(grids), numbers.as_mut().and_then(|numbers| numbers.split_off(places)))
        });
        let new_worker = || {
            let mut engine = self.new_engine(method, whole);
            move |(job, numbers): (Job<'_>, Option<Answers<'_>>), outcome: &mut Outcome| {
                outcome.routes.clear();
                let mut answer = |answers: Answers<'_>| {
                    job.cancellation.check()?;
                    engine.as_mut().map_err(|error| error.clone())?.answer(question, &job, answers)
                };
                outcome.error = match numbers {
                    Some(numbers) => answer(numbers).err(),
                    None => answer(Answers::Routes(&mut outcome.routes)).err(),
                };
            }
        };
        let threads = if whole.len > share { self.useful_threads() } else { NonZeroUsize::MIN };
        run_in_order(shares, threads, new_worker, |outcome| {
            routes.iter_mut().for_each(|routes| routes.append(&outcome.routes));
            outcome.error.take().map_or(Ok(()), Err)
        })
    }

    /// Grids in a share. A power of two fills every vector.
    fn share(&self, whole: &Job<'_>) -> usize {
        let by_cells = CELLS_PER_JOB / whole.size().cells();
        // Queries differ in length, so each thread should get several shares.
        let queries = (whole.len / self.threads.get().saturating_mul(8)).min(QUERIES_PER_JOB);
        by_cells.max(if whole.has_one_map() { queries } else { 0 }).next_power_of_two()
    }

    fn useful_threads(&self) -> NonZeroUsize {
        if self.threads == NonZeroUsize::MIN {
            return self.threads;
        }
        let cores = thread::available_parallelism().unwrap_or(self.threads);
        let affordable = NonZeroUsize::new(MOST_CELLS_ON_ALL_THREADS / self.query.size().cells());
        self.threads.min(cores).min(affordable.unwrap_or(NonZeroUsize::MIN))
    }

    fn new_engine(
        &self,
        method: Method,
        whole: &Job<'_>,
    ) -> Result<Box<dyn Engine + 'a>, SizeError> {
        let isa = if let Variant::Lanes(isa) = self.variant { isa } else { Isa::best() };
        Ok(match method {
            Method::Lanes => lanes::engine(isa, self.rules, whole),
            Method::Weighted => {
                let lane_use = match self.variant {
                    Variant::Planned => LaneUse::Planned,
                    Variant::Alone => LaneUse::Never,
                    Variant::Lanes(isa) => LaneUse::Always(isa),
                };
                Box::new(Weighted::new(self.rules, whole.size(), lane_use))
            }
            _ => Box::new(Searcher::new(self.rules, whole.size())?),
        })
    }
}

/// `batch` a grid at a time and, if its grids fit in lanes, on each instruction set that this CPU
/// has, with the engine's name. All must answer alike.
pub fn batch_variants(batch: Batch<'_>) -> impl Iterator<Item = (&'static str, Batch<'_>)> {
    let fit = batch.query.weights.is_some() || lanes::can_hold(batch.query.size());
    let sets = Isa::available().filter(move |_| fit);
    let variants = sets.map(|isa| (isa.name(), Variant::Lanes(isa)));
    let variants = [("tiles", Variant::Alone)].into_iter().chain(variants);
    variants.map(move |(name, variant)| (name, Batch { variant, ..batch }))
}
