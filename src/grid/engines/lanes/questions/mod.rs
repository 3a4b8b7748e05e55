//! Each question, as a loop over levels or sweeps.

mod matrices;
mod routes;

use self::routes::Trace;
use super::block::{Block, Pass};
use super::goal::{self, Stragglers};
use super::numbers::Numbers;
use super::row::{Row, vectorized};
use super::{SMALL, may_give_up, sweep};
use crate::grid::engines::job::{Engine, Job};
use crate::grid::engines::plan::Stencil;
use crate::grid::{Answers, Ends, Point, Question, Rules, RulesError, Size};

pub(super) struct Kernel<'a, R: Row> {
    simd: R::Simd,
    rules: &'a Rules,
    size: Size,
    block: Block<'a, R>,
    stragglers: Option<Stragglers<'a, R>>,
    numbers: Numbers<R>,
    /// Whatever planes a question keeps besides.
    saved: Vec<R>,
    route: Vec<Point>,
    traces: Vec<Trace>,
    unanswered: Vec<usize>,
}

/// Answers about one block, whose walls are loaded.
type AskBlock<K> = fn(&mut K, &Job<'_>, &mut [i32]) -> Outcome;

/// Whether a block has its answers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Answered,
    GivenUp,
}

impl<R: Row> Engine for Kernel<'_, R> {
    fn answer(
        &mut self,
        question: Question,
        job: &Job<'_>,
        answers: Answers<'_>,
    ) -> Result<(), RulesError> {
        self.block.may_give_up = may_give_up(self.rules, question, self.size);
        self.unanswered.clear();
        let (ask, out): (AskBlock<Self>, _) = match (question, answers) {
            (Question::Reachable, Answers::Bool(out)) => return self.reachable(job, out),
            (Question::Distance, Answers::I32(out)) => return self.distance(job, out),
            (Question::Route, Answers::Routes(routes)) => return self.routes(job, routes),
            (Question::Reach, Answers::I32(out)) => (Self::reach, out),
            (Question::Regions, Answers::I32(out)) => (Self::regions, out),
            (Question::Diameter, Answers::I32(out)) => (Self::diameter, out),
            (Question::Distances, Answers::I32(out)) => (Self::distances, out),
            (Question::Labels, Answers::I32(out)) => (Self::labels, out),
            (Question::BestMoves, Answers::U32(out)) => {
                (Self::best_moves, bytemuck::cast_slice_mut(out))
            }
            _ => unreachable!("the job has been checked"),
        };
        let places = out.chunks_mut(R::LANES * job.answers_per_grid(question));
        for (grids, out) in job.blocks(R::LANES).zip(places) {
            self.block.load_walls(job, grids.clone())?;
            if ask(self, &job.slice(grids.clone()), out) == Outcome::GivenUp {
                job.cancellation.check()?;
                self.unanswered.extend(grids);
            }
        }
        Ok(())
    }

    fn unanswered(&self) -> &[usize] {
        &self.unanswered
    }
}

impl<'a, R: Row> Kernel<'a, R> {
    pub fn new(simd: R::Simd, rules: &'a Rules, size: Size) -> Self {
        Self {
            simd,
            rules,
            size,
            block: Block::new(simd, rules, size),
            stragglers: None,
            numbers: Numbers::new(size),
            saved: Vec::new(),
            route: Vec::new(),
            traces: Vec::new(),
            unanswered: Vec::new(),
        }
    }

    /// Begins to gather the cells that are [`visited`](Self::visited).
    fn forget_visits(&mut self) {
        self.saved.clear();
        if self.block.moving.is_some() {
            self.saved.resize(self.block.reached.len(), self.block.none());
        }
    }

    /// Every cell that has been reached so far. Among moving walls, it must be asked after each level.
    #[inline(always)]
    fn visited<'p>(block: &'p Block<R>, saved: &'p mut [R]) -> &'p [R] {
        for (visited, &cells) in saved.iter_mut().zip(&block.reached) {
            *visited = *visited | cells;
        }
        if saved.is_empty() { &block.reached } else { saved }
    }

    /// Whether the distance from one cell can be told by detours.
    fn can_count_detours(&self) -> bool {
        self.block.stepper.stencil == Stencil::Four && !self.rules.walls_move()
    }

    fn reachable(&mut self, job: &Job<'_>, out: &mut [bool]) -> Result<(), RulesError> {
        let pass = if self.rules.walls_move() { Pass::Level } else { Pass::Spread };
        vectorized!(self.simd, {
            let blocks = (&mut self.block, &mut self.stragglers);
            goal::count_passes(blocks, job, pass, out, |passes| passes >= 0, &mut self.unanswered)
        })
    }

    fn distance(&mut self, job: &Job<'_>, out: &mut [i32]) -> Result<(), RulesError> {
        let pairs = job.pairs().filter(|_| self.can_count_detours());
        let pass = if pairs.is_some() { Pass::Detour } else { Pass::Level };
        vectorized!(self.simd, {
            let blocks = (&mut self.block, &mut self.stragglers);
            goal::count_passes(blocks, job, pass, out, |passes| passes, &mut self.unanswered)?;
            let Some(pair) = pairs else { return Ok(()) };
            // With the same ends for all, the loop is vectorised.
            if job.starts.len() == 1 && job.goals.len() == 1 {
                let ends = pair(0);
                out.iter_mut().for_each(|out| *out = length(ends, *out));
            } else {
                (0..).zip(out).for_each(|(grid, out)| *out = length(pair(grid), *out));
            }
            Ok(())
        })
    }

    fn reach(&mut self, job: &Job<'_>, out: &mut [i32]) -> Outcome {
        self.block.load_starts(job.starts);
        self.forget_visits();
        let pass = if self.rules.walls_move() { Pass::Level } else { Pass::Spread };
        vectorized!(self.simd, {
            self.block.begin(pass);
            for made in 0.. {
                Self::visited(&self.block, &mut self.saved);
                if !self.block.advance(job, pass, made).any() {
                    break;
                } else if made >= self.block.most_passes(pass) {
                    return Outcome::GivenUp;
                }
            }
            let mut count = self.block.none();
            for &cells in Self::visited(&self.block, &mut self.saved) {
                count = count + cells.population();
            }
            write_lanes(count, out)
        })
    }

    /// A lane that has filled a region seeds its next, without waiting for the others.
    fn regions(&mut self, _: &Job<'_>, out: &mut [i32]) -> Outcome {
        self.block.load_starts(Ends::Same(&[]));
        vectorized!(self.simd, {
            let (none, diagonals) = (self.block.none(), self.block.joins_diagonally());
            // Most regions among scattered walls are one cell, and these need no filling.
            let mut count = match diagonals {
                Some(diagonals) => {
                    sweep::add_isolated(&mut self.block.reached, &self.block.free, diagonals)
                }
                None => none,
            };
            let mut idle = !none;
            loop {
                let done = sweep::add_first(&mut self.block.reached, &self.block.free, idle);
                if !(!done).any() {
                    return write_lanes(count, out);
                }
                count = count.count_up(idle & !done);
                idle = self.block.spread().is_empty();
            }
        })
    }

    /// A search from each cell, but for those that an earlier search has ruled out.
    ///
    /// If every move can be undone, no cell has anything farther away than its distance to another
    /// plus what is farthest from that one (Takes and Kosters, 2011).
    fn diameter(&mut self, job: &Job<'_>, out: &mut [i32]) -> Outcome {
        let (rows, is_symmetric) = (self.size.rows(), self.block.stepper.is_symmetric);
        vectorized!(self.simd, {
            let (none, mut diameter) = (self.block.none(), self.block.none());
            self.saved.clear();
            self.saved.extend_from_slice(&self.block.free);
            for round in 0_usize.. {
                // Outer cells raise the diameter, and inner ones rule out the most.
                let middle = if round % 4 == 0 { 0 } else { rows / 2 };
                let (source, candidates) = (&mut self.block.goals, &self.saved);
                source.fill(none);
                let lacking = sweep::add_first(&mut source[middle..], &candidates[middle..], !none);
                let lacking = sweep::add_first(&mut source[..middle], candidates, lacking);
                if !(!lacking).any() {
                    break;
                } else if self.size.cells() > SMALL && job.cancellation.check().is_err() {
                    return Outcome::GivenUp;
                }

                self.block.reached.copy_from_slice(source);
                let (mut eccentricity, mut going) = (none, self.block.step());
                while going.any() {
                    eccentricity = eccentricity.count_up(!going.is_empty());
                    going = self.block.step();
                }
                diameter = diameter.greater(eccentricity);

                self.block.reached.copy_from_slice(&self.block.goals);
                let (mut slack, mut near) = (diameter - eccentricity, !none);
                loop {
                    for (candidates, &cells) in self.saved.iter_mut().zip(&self.block.reached) {
                        *candidates = *candidates & !(cells & near);
                    }
                    near = near & !slack.is_empty();
                    if !is_symmetric || !(near & self.block.step()).any() {
                        break;
                    }
                    slack = slack + near;
                }
            }
            write_lanes(diameter, out)
        })
    }
}

/// The row plus the column of a point. One that is off the grid is never reached, so its sum need only
/// not overflow.
#[inline(always)]
fn rank(point: Point) -> i32 {
    point.row.wrapping_add(point.column) as i32
}

/// The moves of a route with so many `detours`, or -1 if that is their number.
#[inline(always)]
fn length([start, goal]: [Point; 2], detours: i32) -> i32 {
    let direct = rank(goal).wrapping_sub(rank(start));
    if detours < 0 { -1 } else { direct.wrapping_add(detours.wrapping_mul(2)) }
}

#[inline(always)]
fn write_lanes<R: Row>(counts: R, out: &mut [i32]) -> Outcome {
    for (lane, out) in out.iter_mut().enumerate().take(R::LANES) {
        *out = counts.lane(lane) as i32;
    }
    Outcome::Answered
}
