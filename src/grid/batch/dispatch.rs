//! Gives a batch to its engine, a share to each thread.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::Batch;
use crate::base::Isa;
use crate::base::ordered::run_in_order;
use crate::grid::engines::corridors::Corridors;
use crate::grid::engines::fallback::Fallback;
use crate::grid::engines::job::{Cancellation, Engine, Job};
use crate::grid::engines::plan::{Method, MoveTraits, Stencil};
use crate::grid::engines::weighted::{LaneUse, Weighted};
use crate::grid::engines::{lanes, many_starts};
use crate::grid::model::Encoding;
use crate::grid::{
    Answers, Grid, Grids, Question, Routes, Rules, RulesError, Searcher, Size, SizeError,
};

/// Cells in one thread's share of the work: some 100 µs of the quickest question.
const CELLS_PER_JOB: usize = 1 << 20;
/// A query on a map that is at hand may take a microsecond, so a share has up to this many.
const QUERIES_PER_JOB: usize = 16;
/// Each thread's buffers take about a byte a cell. So that all stay near 2 GiB, a large map gets fewer.
const MOST_CELLS_ON_ALL_THREADS: usize = 1 << 31;

/// Tests overrule the plan, to run every engine.
#[derive(Clone, Copy, Debug)]
pub(super) enum Variant {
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

impl<'a> Batch<'a> {
    /// Chooses the engine, and puts a map that serves for all into that engine's form, once.
    #[track_caller]
    pub(super) fn answer(
        &self,
        question: Question,
        answers: Answers<'_>,
    ) -> Result<(), RulesError> {
        let corners = self.rules.corners(self.query.size()).into();
        let mut job = Job::new(self.rules, &self.query, &corners);
        job.check(self.rules, &self.query, question, &answers)?;
        // Some searches just end when they are cancelled, so a later check must still say that they were.
        let was_cancelled = AtomicBool::new(false);
        let is_cancelled = || {
            if self.cancellation.check().is_err() {
                was_cancelled.store(true, Ordering::Relaxed);
            }
            was_cancelled.load(Ordering::Relaxed)
        };
        job.cancellation = Cancellation(self.cancellation.0.and(Some(&is_cancelled)));
        let alone = || Method::alone(self.rules, question, &job);
        let method = match self.variant {
            Variant::Planned => Method::of(self.rules, question, &job),
            Variant::Alone => alone(),
            Variant::Lanes(_) => {
                Method::side_by_side(self.rules, question, &job).unwrap_or_else(alone)
            }
        };

        let (mut tiles, bits);
        let wants_tiles = method.wants_tiles();
        let is_shared = job.has_one_map() && job.len > 1;
        match job.grid {
            None if wants_tiles && (is_shared || method == Method::ManyStarts) => {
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
        self.share_out(method, question, &job, answers)?;
        if was_cancelled.load(Ordering::Relaxed) { Err(RulesError::Cancelled) } else { Ok(()) }
    }

    fn share_out(
        &self,
        method: Method,
        question: Question,
        whole: &Job<'_>,
        mut answers: Answers<'_>,
    ) -> Result<(), RulesError> {
        if let Answers::Routes(routes) = &mut answers {
            routes.clear();
        }
        let share = self.share(whole).max(method.least_share(question, whole));
        if (1..=share).contains(&whole.len) {
            whole.cancellation.check()?;
            return self.new_engine(method, question, whole)?.answer(question, whole, answers);
        }

        let (mut numbers, mut routes) = match answers {
            Answers::Routes(routes) => (None, Some(routes)),
            numbers => (Some(numbers), None),
        };
        let shares = whole.blocks(share).map(|grids| {
            let places = grids.len() * whole.answers_per_grid(question);
            (whole.slice(grids), numbers.as_mut().and_then(|numbers| numbers.split_off(places)))
        });
        let new_worker = || {
            let mut engine = self.new_engine(method, question, whole);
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
        run_in_order(shares, self.useful_threads(), new_worker, |outcome| {
            routes.iter_mut().for_each(|routes| routes.append(&outcome.routes));
            outcome.error.take().map_or(Ok(()), Err)
        })
    }

    /// Grids in a share. A power of two fills every vector.
    pub(super) fn share(&self, whole: &Job<'_>) -> usize {
        let by_cells = CELLS_PER_JOB / whole.size().cells();
        // Queries differ in length, so each thread should get several shares.
        let queries = (whole.len / self.threads.get().saturating_mul(8)).min(QUERIES_PER_JOB);
        by_cells.max(if whole.has_one_map() { queries } else { 0 }).next_power_of_two()
    }

    pub(super) fn useful_threads(&self) -> NonZeroUsize {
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
        question: Question,
        whole: &Job<'_>,
    ) -> Result<Box<dyn Engine + 'a>, SizeError> {
        let isa = if let Variant::Lanes(isa) = self.variant { isa } else { Isa::best() };
        let (rules, size) = (self.rules, whole.size());
        let (quick, lanes) = match method {
            Method::Tiles | Method::Jumps | Method::Frames => return new_searcher(rules, size),
            Method::Weighted => {
                let lane_use = match self.variant {
                    Variant::Planned => LaneUse::Planned,
                    Variant::Alone => LaneUse::Never,
                    Variant::Lanes(isa) => LaneUse::Always(isa),
                };
                return Ok(Box::new(Weighted::new(rules, size, lane_use)));
            }
            Method::Lanes if !lanes::may_give_up(rules, question, size) => {
                return Ok(lanes::engine(isa, rules, whole));
            }
            Method::Lanes => (lanes::engine(isa, rules, whole), lanes::count(rules, whole)),
            Method::WideLanes => (lanes::wide_engine(isa, size)?, lanes::wide::LANES),
            Method::ManyStarts => {
                (many_starts::engine(isa, whole.grid.expect("it wants tiles"))?, many_starts::LANES)
            }
        };
        Ok(Box::new(Fallback::new(
            quick,
            lanes,
            Box::new(move || new_sure_engine(rules, question, size)),
        )))
    }
}

fn new_searcher<'a>(rules: &Rules, size: Size) -> Result<Box<dyn Engine + 'a>, SizeError> {
    Ok(Box::new(Searcher::new(rules, size)?))
}

/// For the grids that lanes give up, which are mostly mazes.
fn new_sure_engine(
    rules: &Rules,
    question: Question,
    size: Size,
) -> Result<Box<dyn Engine + '_>, SizeError> {
    if question != Question::Distances || MoveTraits::of(rules, size).stencil != Stencil::Four {
        return new_searcher(rules, size);
    }
    let corridors = Box::new(Corridors::new(size));
    Ok(Box::new(Fallback::new(corridors, 1, Box::new(move || new_searcher(rules, size)))))
}

/// `batch` a grid at a time and, if its grids fit in lanes, on each instruction set that this CPU
/// has, with the engine's name. All must answer alike.
pub fn batch_variants(batch: Batch<'_>) -> impl Iterator<Item = (&'static str, Batch<'_>)> {
    let (rules, size) = (batch.rules, batch.query.size());
    let fit_wide = !rules.walls_move() && MoveTraits::of(rules, size).stencil == Stencil::Four;
    let fit = batch.query.weights.is_some() || lanes::can_hold(size) || fit_wide;
    let sets = Isa::available().filter(move |_| fit);
    let variants = sets.map(|isa| (isa.name(), Variant::Lanes(isa)));
    let variants = [("tiles", Variant::Alone)].into_iter().chain(variants);
    variants.map(move |(name, variant)| (name, Batch { variant, ..batch }))
}
