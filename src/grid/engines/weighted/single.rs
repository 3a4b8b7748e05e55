//! The questions about one grid, answered by [`Dijkstra`].

use std::f64::consts::SQRT_2;

use super::dijkstra::Dijkstra;
use super::field::Field;
use super::steps::{Origin, Steps};
use super::total::Total;
use crate::grid::engines::job::Job;
use crate::grid::{Ends, Point, RulesError, Size, SizeError};

/// Each step rounds a sum by up to 2⁻⁵³ of it. Up to this length, that stays under one part in 10¹².
pub(super) const LONGEST_ROUNDED_LENGTH: u32 = 1 << 14;
/// Whole numbers whose ratio is within 10⁻¹⁴ of √2. An `f64` holds their sum along any route exactly.
const EXACT_STRAIGHT: u32 = 6_625_109;
const EXACT_DIAGONAL: u32 = 9_369_319;
const EXACT_FACTOR: f64 = EXACT_DIAGONAL as f64 / EXACT_STRAIGHT as f64;
const _: () = assert!(EXACT_STRAIGHT as f64 * EXACT_FACTOR == EXACT_DIAGONAL as f64);

const NO_TARGETS: Ends<'static> = Ends::Same(&[]);

/// How the steps of a map are priced.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prices {
    /// By its weights or, if it has none, at 1 and √2.
    Stated,
    /// It has no weights, and octile lengths are summed without rounding.
    Exact,
}

#[derive(Clone)]
pub(super) struct Single<T: Total> {
    dijkstra: Dijkstra<T>,
    /// How the last map was loaded, if it serves for the next.
    loaded: Option<Prices>,
}

impl<T: Total> Single<T> {
    pub fn new(steps: Steps, size: Size) -> Result<Self, SizeError> {
        let dijkstra = Dijkstra::new(steps, size)?;
        Ok(Self { dijkstra, loaded: None })
    }

    /// Has the next question load its map, and not use the last one.
    pub fn forget_map(&mut self) {
        self.loaded = None;
    }

    fn load(&mut self, job: &Job<'_>, index: usize, prices: Prices) -> Result<(), RulesError> {
        job.cancellation.check()?;
        if self.loaded.take() != Some(prices) {
            let is_exact = prices == Prices::Exact;
            if self.dijkstra.steps.is_octile() {
                self.dijkstra.steps.diagonal_factor = if is_exact { EXACT_FACTOR } else { SQRT_2 };
            }
            let unit = T::from_count(if is_exact { EXACT_STRAIGHT } else { 1 });
            self.dijkstra.load(job, index, unit)?;
        }
        self.loaded = Some(prices);
        Ok(())
    }

    /// The nearest goal, with its total.
    fn seek(&mut self, job: &Job<'_>, index: usize) -> Result<Option<(Point, T)>, RulesError> {
        self.load(job, index, Prices::Stated)?;
        self.dijkstra.search(job, index, Origin::Starts, job.goals)?;
        Ok(self.dijkstra.nearest(job, index))
    }

    pub fn distance(&mut self, job: &Job<'_>, index: usize) -> Result<T::Answer, RulesError> {
        match self.seek(job, index)? {
            Some((goal, total)) if !total.fits() => Err(job.fault(index, goal, T::OVERFLOW)),
            Some((_, total)) => Ok(total.answer()),
            None => Ok(T::UNREACHED.answer()),
        }
    }

    /// Replaces `route` with the best one, which has no cells if there is none.
    pub fn route(
        &mut self,
        job: &Job<'_>,
        index: usize,
        route: &mut Vec<Point>,
    ) -> Result<(), RulesError> {
        route.clear();
        let Some((goal, total)) = self.seek(job, index)? else { return Ok(()) };
        if !total.is_finite() {
            return Err(job.fault(index, goal, T::OVERFLOW));
        }
        if self.dijkstra.trace(goal, route).is_err() {
            self.dijkstra.count_idle_steps()?;
            let (goal, _) = self.dijkstra.nearest(job, index).expect("a goal was reached");
            self.dijkstra.trace(goal, route).expect("the idle steps were counted");
        }
        Ok(())
    }

    pub fn distances(
        &mut self,
        job: &Job<'_>,
        index: usize,
        answers: &mut [T::Answer],
    ) -> Result<(), RulesError> {
        let mut prices = Prices::Stated;
        self.load(job, index, prices)?;
        self.dijkstra.search(job, index, Origin::Starts, NO_TARGETS)?;
        let farthest = self.dijkstra.farthest();
        if !farthest.fits() {
            return Err(self.overflow(job, index, |total| !total.fits()));
        }
        if job.weights.is_none() && farthest > T::from_count(LONGEST_ROUNDED_LENGTH) {
            prices = Prices::Exact;
            self.load(job, index, prices)?;
            self.dijkstra.search(job, index, Origin::Starts, NO_TARGETS)?;
        }
        let rows = answers.chunks_exact_mut(job.size().columns()).zip(self.dijkstra.rows());
        for (answers, totals) in rows {
            let cells = answers.iter_mut().zip(totals);
            match prices {
                Prices::Stated => cells.for_each(|(answer, total)| *answer = total.answer()),
                Prices::Exact => {
                    cells.for_each(|(answer, total)| *answer = total.over(EXACT_STRAIGHT).answer());
                }
            }
        }
        Ok(())
    }

    pub fn best_moves(
        &mut self,
        job: &Job<'_>,
        index: usize,
        masks: &mut [u32],
    ) -> Result<(), RulesError> {
        // Rounding would tell apart routes that have the same steps in another order.
        self.load(job, index, if job.weights.is_none() { Prices::Exact } else { Prices::Stated })?;
        self.dijkstra.search(job, index, Origin::Goals, NO_TARGETS)?;
        let farthest = self.dijkstra.farthest();
        if !farthest.is_finite() {
            return Err(self.overflow(job, index, |total| !total.is_finite()));
        }
        // A tie in rounding can go either way, so this tries half of the lightest weight.
        if farthest.plus(self.dijkstra.lightest().times(0.5)) == farthest {
            self.dijkstra.count_idle_steps()?;
        }
        for (mask, cell) in masks.iter_mut().zip(job.size().points()) {
            *mask = self.dijkstra.best_moves(cell);
        }
        Ok(())
    }

    /// The error for the first cell whose total `is_too_large`.
    fn overflow(&self, job: &Job<'_>, index: usize, is_too_large: fn(T) -> bool) -> RulesError {
        let cell =
            job.size().points().find(|&cell| self.dijkstra.total(cell).is_some_and(is_too_large));
        job.fault(index, cell.expect("the farthest total is some cell's"), T::OVERFLOW)
    }
}
