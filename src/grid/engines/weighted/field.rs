//! Routes and best moves, read from the totals of a finished search. Every tie is broken here.
//!
//! A step is *tight* if it adds just what its two cells' totals differ by, and *idle* if that is
//! nothing: its weight is 0, or is lost in rounding. Best routes are made of tight steps, but idle
//! ones can go round in circles. So of the best routes, only those with the fewest idle steps count.
//! Most searches have none, and so they are counted only on demand.

use super::steps::{Step, Steps};
use super::terrain::for_each_end;
use super::total::Total;
use crate::grid::Point;
use crate::grid::engines::job::Job;

/// The route depends on idle steps, and they have not been counted.
#[derive(Debug)]
pub(super) struct Uncounted;

/// One grid, with the totals from its origins.
pub(super) trait Field {
    type Total: Total;

    fn steps(&self) -> &Steps;
    /// [`Total::WALL`] off the grid.
    fn weight(&self, cell: Point) -> Self::Total;
    fn total(&self, cell: Point) -> Option<Self::Total>;
    /// The fewest idle steps on a best route to a reached cell, if they have been counted.
    fn idle_steps(&self, cell: Point) -> Option<u32>;

    /// The goal with the least total; then the fewest idle steps; then the first in reading order.
    #[inline]
    fn nearest(&self, job: &Job<'_>, index: usize) -> Option<(Point, Self::Total)> {
        let mut nearest = None;
        for_each_end(job.goals, index, job.size(), |goal| {
            let Some(total) = self.total(goal) else { return };
            let rank = (total.bits(), self.idle_steps(goal), goal);
            nearest = Some(nearest.map_or(rank, |best| rank.min(best)));
        });
        nearest.map(|(total, _, goal)| (goal, Total::with_bits(total)))
    }

    /// Replaces `route` with the best one from a start to `goal`, which was reached from the starts.
    /// It is traced back by the first move that fits.
    ///
    /// Without the counts it takes no idle step. If it gets through, the counts would have been 0.
    #[inline]
    fn trace(&self, goal: Point, route: &mut Vec<Point>) -> Result<(), Uncounted> {
        route.clear();
        let mut here = goal;
        loop {
            route.push(here);
            let total = self.total(here).expect("a route has only cells that were reached");
            let weight = self.weight(here);
            let is_start = match self.idle_steps(here) {
                Some(idle_steps) => total == Self::Total::ZERO && idle_steps == 0,
                None => total == Self::Total::ZERO && weight != Self::Total::ZERO,
            };
            if is_start {
                route.reverse();
                return Ok(());
            }
            let source = self.steps().list.iter().find_map(|&step| {
                let from = here.minus(step.vector);
                let link = Link { near: from, far: here, cost: self.steps().cost(step, weight) };
                (self.is_best(link, total) && self.may_pass(from, step)).then_some(from)
            });
            here = source.ok_or(Uncounted)?;
        }
    }

    /// A bit for each best move from `cell`, if the totals are from the goals and any idle steps
    /// have been counted.
    #[inline]
    fn best_moves(&self, cell: Point) -> u32 {
        let Some(total) = self.total(cell) else { return 0 };
        let bit = |&step: &Step| {
            let to = cell.plus(step.vector);
            let link = Link { near: to, far: cell, cost: self.steps().cost(step, self.weight(to)) };
            u32::from(self.is_best(link, total) && self.may_pass(cell, step)) << step.place
        };
        self.steps().list.iter().map(bit).sum()
    }

    /// Whether `link` is tight and has the fewest idle steps. `total` is that of its far end.
    #[inline(always)]
    fn is_best(&self, link: Link<Self::Total>, total: Self::Total) -> bool {
        let idle_steps = |cell| self.idle_steps(cell).unwrap_or(0);
        self.total(link.near).is_some_and(|before| {
            before.plus(link.cost) == total
                && idle_steps(link.near) + u32::from(before == total) == idle_steps(link.far)
        })
    }

    /// Whether `step` passes the diagonal rule.
    #[inline(always)]
    fn may_pass(&self, from: Point, step: Step) -> bool {
        let (down, right) = step.vector;
        let is_free = |side| u8::from(self.weight(from.plus(side)).is_finite());
        !step.rounds_corner
            || is_free((down, 0)) + is_free((0, right)) >= self.steps().free_sides_needed()
    }
}

/// A step, seen from the origins of the search.
#[derive(Clone, Copy)]
pub(super) struct Link<T> {
    near: Point,
    far: Point,
    cost: T,
}
