//! Many grids at once: the questions, the choice of an engine, and the threads.

mod ends;
pub(crate) mod job;
mod octile;
mod routes;
mod tiles;

use std::iter;
use std::num::NonZeroUsize;
use std::slice::ChunksMut;

pub use ends::Ends;
pub use routes::Routes;

use self::job::{Answers, Engine, Job};
use super::engines::lanes;
use super::{Grids, Point, Rules, RulesError, SizeError};
use crate::base::Isa;
use crate::base::ordered::run_in_order;

/// Cells in one thread's share of the work: some 100 µs of the quickest question.
const CELLS_PER_JOB: usize = 1 << 20;

type BoxedEngine<'a> = Box<dyn Engine + 'a>;

/// Many grids of one size, with their rules, starts and goals, ready to be asked a question.
///
/// Small grids are solved side by side, each in one lane of a vector. Large ones are solved in turn,
/// as by a [`Searcher`](super::Searcher). The answers are the same, routes included, and nothing is
/// allocated for each grid.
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
/// Walls, starts or goals that are given for one grid serve for all, so one map can be asked about
/// many starts. A start on a wall, or off the grid, reaches nothing. Of several goals the nearest
/// counts.
///
/// # Errors
///
/// Falling walls answer only [`reachable`](Self::reachable), [`distance`](Self::distance) and
/// [`routes`](Self::routes), on grids within [their limit](super::SizeError::TooLargeToFall).
/// The buffers for a very large grid may not fit in memory.
///
/// # Panics
///
/// A question panics if the walls, starts and goals are for different numbers or sizes of grids, or
/// unless its slice has exactly one place for each answer.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Batch<'a> {
    rules: &'a Rules,
    walls: Grids<'a>,
    starts: Option<Ends<'a>>,
    goals: Option<Ends<'a>>,
    corners: [Point; 2],
    threads: NonZeroUsize,
    /// The instruction set of the lanes, or `None` for the tiles; by default, whichever is faster.
    engine: Option<Option<Isa>>,
}

#[allow(clippy::missing_errors_doc, reason = "the type documents them")]
impl<'a> Batch<'a> {
    /// From [corner to corner](Rules::corners), on the calling thread.
    pub fn new(rules: &'a Rules, walls: Grids<'a>) -> Self {
        let (corners, threads) = (rules.corners(walls.size()).into(), NonZeroUsize::MIN);
        Self { rules, walls, starts: None, goals: None, corners, threads, engine: None }
    }

    /// Starts from these cells.
    pub fn starts(self, starts: Ends<'a>) -> Self {
        Self { starts: Some(starts), ..self }
    }

    /// Seeks these cells.
    pub fn goals(self, goals: Ends<'a>) -> Self {
        Self { goals: Some(goals), ..self }
    }

    /// Uses up to this many threads, the caller's among them. A small batch starts none.
    pub fn threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// For each grid, whether a goal can be reached.
    pub fn reachable(&self, answers: &mut [bool]) -> Result<(), RulesError> {
        self.ask(answers, 1, |answers| Answers::Reachable(answers))
    }

    /// For each grid, the fewest moves to a goal, or -1.
    pub fn distance(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.ask(answers, 1, |answers| Answers::Distance(answers))
    }

    /// For each grid, how many cells can be reached, the starts among them.
    pub fn reach(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.rules.check_standing()?;
        self.ask(answers, 1, |answers| Answers::Reach(answers))
    }

    /// For each grid, how many connected regions of free cells it has. Every move must have an
    /// opposite.
    pub fn regions(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.rules.check_regions()?;
        self.ask(answers, 1, |answers| Answers::Regions(answers))
    }

    /// For each grid, the greatest distance from a free cell to one that it can reach, or 0.
    pub fn diameter(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.rules.check_standing()?;
        self.ask(answers, 1, |answers| Answers::Diameter(answers))
    }

    /// For each cell, its distance from the nearest start, or -1.
    pub fn distances(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.rules.check_standing()?;
        self.ask(answers, self.walls.size().cells(), |answers| Answers::Distances(answers))
    }

    /// For each cell, 0 if it is a wall, or else the number of its region. Regions count from 1, in
    /// the reading order of their first cells. Every move must have an opposite.
    pub fn labels(&self, answers: &mut [i32]) -> Result<(), RulesError> {
        self.rules.check_regions()?;
        self.ask(answers, self.walls.size().cells(), |answers| Answers::Labels(answers))
    }

    /// For each cell, a mask with bit `k` set if move `k` leads nearer to a goal. There may be at
    /// most 32 moves.
    pub fn best_moves(&self, answers: &mut [u32]) -> Result<(), RulesError> {
        self.rules.check_best_moves()?;
        self.ask(answers, self.walls.size().cells(), |answers| Answers::BestMoves(answers))
    }

    /// Replaces `routes` with each grid's shortest route, as [`Searcher`](super::Searcher) chooses it.
    pub fn routes(&self, routes: &mut Routes) -> Result<(), RulesError> {
        let work = |engine: &mut BoxedEngine, job: &Job, part: &mut Routes| {
            engine.answer(job, Answers::Routes(part))
        };
        self.collect_routes(routes, |job| self.new_engine(job, true), work)
    }

    #[track_caller]
    fn ask<T: Send>(
        &self,
        answers: &mut [T],
        per_grid: usize,
        question: fn(&mut [T]) -> Answers<'_>,
    ) -> Result<(), RulesError> {
        let places = self.places(answers, per_grid);
        let work = |engine: &mut BoxedEngine, job: &Job, place, (): &mut ()| {
            engine.answer(job, question(place))
        };
        self.run(places, |job| self.new_engine(job, false), work, |()| ())
    }

    fn collect_routes<E>(
        &self,
        routes: &mut Routes,
        new_engine: impl Fn(&Job<'_>) -> Result<E, SizeError> + Sync,
        append: impl Fn(&mut E, &Job<'_>, &mut Routes) -> Result<(), RulesError> + Sync,
    ) -> Result<(), RulesError> {
        let work = |engine: &mut E, job: &Job, (), part: &mut Routes| {
            part.clear();
            append(engine, job, part)
        };
        routes.clear();
        self.run(iter::repeat(()), new_engine, work, |part| routes.append(part))
    }

    /// Gives each share of the grids, with its place, to `work` on some thread's engine, and then
    /// what that left in its `Part` to `deliver`, in order.
    #[track_caller]
    fn run<Place, Part: Default + Send, E>(
        &self,
        places: impl Iterator<Item = Place> + Send,
        new_engine: impl Fn(&Job<'_>) -> Result<E, SizeError> + Sync,
        work: impl Fn(&mut E, &Job<'_>, Place, &mut Part) -> Result<(), RulesError> + Sync,
        mut deliver: impl FnMut(&Part) + Send,
    ) -> Result<(), RulesError> {
        self.rules.check_size(self.walls.size())?;
        let (whole, work) = (&self.whole(), &work);
        let new_worker = || {
            let mut engine = new_engine(whole);
            move |(grids, place), (part, error): &mut (Part, Option<RulesError>)| {
                *error = match &mut engine {
                    Ok(engine) => work(engine, &whole.slice(grids), place, part).err(),
                    Err(error) => Some(error.clone().into()),
                };
            }
        };
        let shares = whole.blocks(self.share()).zip(places);
        run_in_order(shares, self.threads, new_worker, |(part, error)| {
            error.take().map_or(Ok(()), Err).map(|()| deliver(part))
        })
    }

    /// The part of `answers` for each share.
    #[track_caller]
    fn places<'o, T>(&self, answers: &'o mut [T], per_grid: usize) -> ChunksMut<'o, T> {
        let grids = self.whole().len;
        let expected = grids.checked_mul(per_grid);
        assert_eq!(Some(answers.len()), expected, "wrong length of output for {grids} grids");
        answers.chunks_mut(self.share() * per_grid)
    }

    #[track_caller]
    fn whole(&self) -> Job<'_> {
        let starts = self.starts.unwrap_or(Ends::Same(&self.corners[..1]));
        Job::new(self.walls, starts, self.goals.unwrap_or(Ends::Same(&self.corners[1..])))
    }

    /// Grids in a share. A power of two fills every vector.
    fn share(&self) -> usize {
        (CELLS_PER_JOB / self.walls.size().cells()).next_power_of_two()
    }

    fn new_engine(&self, job: &Job<'_>, routes: bool) -> Result<BoxedEngine<'a>, SizeError> {
        Ok(match self.engine.unwrap_or_else(|| lanes::are_better(job, routes).then(Isa::best)) {
            Some(isa) => lanes::engine(isa, self.rules, job),
            None => Box::new(tiles::OneByOne::new(self.rules, self.walls.size())?),
        })
    }
}

/// `batch` on the tiles and, if its grids fit in lanes, on each instruction set that this CPU has,
/// with the engine's name. All must answer alike.
pub fn batch_variants(batch: Batch<'_>) -> impl Iterator<Item = (&'static str, Batch<'_>)> {
    let lanes = Isa::available().filter(move |_| lanes::can_hold(batch.walls.size())).map(Some);
    [None]
        .into_iter()
        .chain(lanes)
        .map(move |isa| (isa.map_or("tiles", Isa::name), Batch { engine: Some(isa), ..batch }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;

    /// Every engine gives the same answers, so no test of answers can see which one ran.
    #[test]
    fn lanes_take_small_grids_and_the_variants_take_every_engine() {
        let rules = Rules::default();
        for (rows, columns, count, routes, in_lanes) in [
            (256, 64, 3, false, true),
            (257, 64, 3, false, false),
            (256, 65, 3, false, false),
            (32, 32, 1, true, true),
            (33, 32, 2, false, false),
            (64, 64, 3, true, true),
            (65, 64, 3, true, false),
        ] {
            let (size, cells) =
                (Size::new(rows, columns).unwrap(), vec![0; rows * columns * count]);
            let batch = Batch::new(&rules, Grids::from_bytes(size, &cells).unwrap());
            assert_eq!(lanes::are_better(&batch.whole(), routes), in_lanes, "{count} of {size}");

            let sets = Isa::available().filter(|_| columns <= 64).map(Isa::name);
            let engines = batch_variants(batch).map(|(_, batch)| batch.engine.unwrap());
            let names = engines.map(|isa| isa.map_or("tiles", Isa::name));
            assert!(names.eq(["tiles"].into_iter().chain(sets)), "{size}");
        }
    }
}
