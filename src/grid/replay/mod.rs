//! Checks anyone's route against the rules.
//!
//! A route is played a step at a time, by plain look-ups that share nothing with the searches.

mod cells;
mod fire;
pub(crate) mod timeline;

use std::f64::consts::SQRT_2;
use std::num::NonZeroUsize;
use std::ops::Range;

use self::cells::EndCells;
use self::timeline::Timeline;
use super::engines::job::Job;
use super::{CellFault, Cost, Point, Rules, RulesError, Size, SizeError, Timing, Weights, Wrap};
use crate::base::ordered::run_in_order;

/// What came of playing a route. It need not be a best one.
///
/// A route may pass over a goal, unless the walls move and [the player moves
/// first](Timing::PlayerFirst), which wins there at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Replay {
    /// Every step is legal, and the last cell is a goal.
    Arrives {
        /// What [`Question::Distance`](super::Question::Distance) would give if it were the best.
        cost: f64,
    },
    /// Every step is legal, but the last cell is no goal, or there are no cells.
    #[default]
    EndsShort,
    /// A step breaks a rule. All before it are legal.
    Illegal {
        /// The place in the route of the cell that it leads to. At 0, the route begins wrongly.
        step: usize,
        /// The rule that it breaks.
        violation: Violation,
    },
}

/// The rule that a step breaks. It prints as words that complete "the step ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Violation {
    #[error("is not on a start")]
    NotAStart,
    #[error("is not one of the moves")]
    NotAMove,
    #[error("is off the grid")]
    OffGrid,
    #[error("lands on a wall")]
    IntoWall,
    #[error("cuts a corner, which the diagonal rule forbids")]
    CutsCorner,
    #[error("is hit by a moving wall")]
    Hit,
    #[error("is caught by the spreading walls")]
    Engulfed,
    #[error("comes after the goal was reached")]
    AfterGoal,
}

/// Plays each grid's `route`, `share` grids at a time on each thread.
#[track_caller]
pub(super) fn play_all(
    rules: &Rules,
    whole: &Job<'_>,
    route: &(dyn Fn(usize, &mut Vec<Point>) + Sync),
    replays: &mut [Replay],
    share: usize,
    threads: NonZeroUsize,
) -> Result<(), RulesError> {
    assert_eq!(replays.len(), whole.len, "wrong length of output for {} grids", whole.len);
    whole.check_layers(rules)?;
    rules.check_size(whole.size())?;
    let new_worker = || {
        let (mut referee, mut cells) = (Referee::new(rules, whole.size()), Vec::new());
        move |(grids, replays): (Range<usize>, &mut [Replay]), error: &mut Option<RulesError>| {
            let job = whole.slice(grids);
            let mut play_share = || {
                let referee = referee.as_mut().map_err(|error| error.clone())?;
                job.cancellation.check()?;
                if rules.motion().wrap() == Some(Wrap::Inside) {
                    job.check_border(rules)?;
                }
                replays.iter_mut().enumerate().try_for_each(|(index, replay)| {
                    cells.clear();
                    route(job.first + index, &mut cells);
                    referee.play(&job, index, &cells).map(|outcome| *replay = outcome)
                })
            };
            *error = play_share().err();
        }
    };
    let shares = whole.blocks(share).zip(replays.chunks_mut(share));
    run_in_order(shares, threads, new_worker, |error| error.take().map_or(Ok(()), Err))
}

/// Plays routes on grids of one size, with the buffers that it keeps from one to the next.
struct Referee<'a> {
    rules: &'a Rules,
    /// A bit for each move of at most [`NEAR`] rows and columns.
    near_moves: u64,
    timeline: Timeline<'a>,
}

const NEAR: u32 = 3;

impl<'a> Referee<'a> {
    fn new(rules: &'a Rules, size: Size) -> Result<Self, SizeError> {
        let vectors = rules.moves().vectors().iter();
        let near_moves = vectors.filter_map(|&vector| near_bit(vector)).sum();
        Ok(Self { rules, near_moves, timeline: Timeline::new(rules, size)? })
    }

    /// Plays `route` on one grid of the job.
    fn play(&mut self, job: &Job<'a>, index: usize, route: &[Point]) -> Result<Replay, RulesError> {
        let (Some(&first), Some(&last)) = (route.first(), route.last()) else {
            return Ok(Replay::EndsShort);
        };
        self.timeline.begin(job, index)?;
        let goals = EndCells::of(job.goals, index);
        let is_start =
            self.timeline.size().contains(first) && EndCells::of(job.starts, index).has(first);
        let obstacle =
            if is_start { self.timeline.obstacle(first) } else { Some(Violation::NotAStart) };
        if let Some(violation) = obstacle {
            return Ok(Replay::Illegal { step: 0, violation });
        }
        let broken = if self.rules.walls_move() {
            first_broken_step(route, |from, to| self.step_among_moving_walls(from, to, &goals))
        } else {
            first_broken_step(route, |from, to| self.step_among_standing_walls(from, to))
        };
        if let Some(illegal) = broken {
            return Ok(illegal);
        }
        if !goals.has(last) {
            return Ok(Replay::EndsShort);
        }
        Ok(Replay::Arrives { cost: self.cost(job, index, route)? })
    }

    #[inline(always)]
    fn step_among_standing_walls(&self, from: Point, to: Point) -> Result<(), Violation> {
        let vector = self.move_between(from, to)?;
        let is_free = |cell| !self.timeline.is_standing_wall(cell);
        if !is_free(to) {
            Err(Violation::IntoWall)
        } else if !self.rules.may_pass(from, vector, is_free) {
            Err(Violation::CutsCorner)
        } else {
            Ok(())
        }
    }

    /// Makes one move, and lets the walls make theirs.
    #[inline(always)]
    fn step_among_moving_walls(
        &mut self,
        from: Point,
        to: Point,
        goals: &EndCells<'_>,
    ) -> Result<(), Violation> {
        let moves_first = self.rules.timing() == Timing::PlayerFirst;
        if moves_first && goals.has(from) {
            return Err(Violation::AfterGoal);
        }
        self.move_between(from, to)?;
        if moves_first {
            if self.timeline.obstacle(to).is_some() {
                return Err(Violation::IntoWall);
            } else if goals.has(to) {
                return Ok(());
            }
        }
        self.timeline.tick();
        self.timeline.obstacle(to).map_or(Ok(()), Err)
    }

    /// `from` must be on the grid.
    #[inline(always)]
    fn move_between(&self, from: Point, to: Point) -> Result<(i32, i32), Violation> {
        if !self.timeline.size().contains(to) {
            return Err(Violation::OffGrid);
        }
        let vector = (to.row as i32 - from.row as i32, to.column as i32 - from.column as i32);
        let is_move = match near_bit(vector) {
            Some(bit) => self.near_moves & bit != 0,
            None => self.rules.moves().vectors().contains(&vector),
        };
        if is_move { Ok(vector) } else { Err(Violation::NotAMove) }
    }

    /// Of a legal route, summed as the searches sum it.
    fn cost(&self, job: &Job<'a>, index: usize, route: &[Point]) -> Result<f64, RulesError> {
        let is_octile = self.rules.cost() == Cost::Octile;
        let is_dearer =
            |&[from, to]: &[Point; 2]| is_octile && from.row != to.row && from.column != to.column;
        let Some(weights) = job.weights else {
            let diagonal = route.array_windows().filter(|step| is_dearer(step)).count();
            return Ok((route.len() - 1 - diagonal) as f64 + diagonal as f64 * SQRT_2);
        };
        let mut total = 0.0;
        for step @ &[_, to] in route.array_windows() {
            let weight = self.timeline.weight(to);
            if weight.is_nan() {
                return Err(job.fault(index, to, CellFault::NanWeight));
            } else if weight < 0.0 {
                return Err(job.fault(index, to, CellFault::NegativeWeight));
            }
            let factor = if is_dearer(step) { SQRT_2 } else { 1.0 };
            total = match weights {
                Weights::F32(_) => (total as f32 + weight as f32 * factor as f32).into(),
                _ => total + weight * factor,
            };
        }
        Ok(total)
    }
}

#[inline(always)]
fn first_broken_step(
    route: &[Point],
    mut make_step: impl FnMut(Point, Point) -> Result<(), Violation>,
) -> Option<Replay> {
    for step in 1..route.len() {
        if let Err(violation) = make_step(route[step - 1], route[step]) {
            return Some(Replay::Illegal { step, violation });
        }
    }
    None
}

#[inline]
fn near_bit((down, right): (i32, i32)) -> Option<u64> {
    // What is further up or left wraps round, and is as far off as what is down or right.
    let place = |offset: i32| offset.cast_unsigned().wrapping_add(NEAR);
    let (row, column) = (place(down), place(right));
    (row.max(column) <= 2 * NEAR).then(|| 1 << (8 * row + column))
}
