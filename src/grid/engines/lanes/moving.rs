//! One level of a block among walls that move.
//!
//! The lanes share a clock, which starts at the earliest departure. A player who departs later is put
//! on its starts when its second comes.

use std::ops::Range;

use super::block::Block;
use super::row::{Row, vectorized};
use super::walls::MovingWalls;
use crate::grid::engines::job::Job;
use crate::grid::{Rules, RulesError, Size, Timing};

/// Where it takes a pass of its own, a search looks for lanes with no cell once in so many seconds.
const SECONDS_PER_LOOK: u64 = 8;
/// It looks for cancellation once in so many.
const SECONDS_PER_CHECK: usize = 1024;

/// What a block needs besides, if its walls move.
pub(super) struct Moving<R: Row> {
    pub walls: MovingWalls<R>,
    /// Where the player has been at the beginning of a period.
    seen: Vec<R>,
    /// Flags the lanes whose player has yet to appear, on these starts.
    late: R,
    starts: Vec<R>,
}

impl<R: Row> Moving<R> {
    pub fn new(simd: R::Simd, rules: &Rules, size: Size) -> Self {
        let walls = MovingWalls::new(simd, rules.motion(), size);
        Self { walls, seen: Vec::new(), late: R::repeat(simd, 0), starts: Vec::new() }
    }
}

impl<R: Row> Block<'_, R> {
    /// Takes the walls of some `grids` as they are at the first departure, and each lane's delay.
    pub(super) fn load_moving_walls(
        &mut self,
        job: &Job<'_>,
        grids: Range<usize>,
    ) -> Result<(), RulesError> {
        let Some(moving) = &mut self.moving else { return Ok(()) };
        let schedule = moving.walls.clock.schedule;
        let departure = |index| schedule.equivalent(job.departure(index));
        let mut first = departure(grids.start);
        self.delays = self.delays.none();
        if job.departures.len() > 1 {
            first = grids.clone().map(departure).fold(first, u64::min);
            (0..)
                .zip(grids.clone())
                .for_each(|(lane, index)| self.delays.set_lane(lane, departure(index) - first));
        }
        moving.seen.clear();
        let (rules, stream) = (self.stepper.rules, &mut self.prefetcher.input);
        moving.walls.load((rules, job), grids, first, &mut self.packer, &mut self.free, stream)?;
        self.rows_above = moving.walls.rows_above(first);
        Ok(())
    }

    /// Sets aside the starts of the players who are late.
    #[inline(always)]
    pub(super) fn hold_back_late_starts(&mut self) {
        let Some(Moving { late, starts, .. }) = &mut self.moving else { return };
        *late = !self.delays.is_empty();
        if late.any() {
            starts.clone_from(&self.reached);
            for cells in &mut self.reached {
                *cells = *cells & !*late;
            }
        }
    }

    /// Plays the second after so many have been `played`. It must begin and end in `rows`. Afterwards
    /// `reached` has the cells landed on, and `previous` those that the moves were made from. A lane
    /// of the result is zero only if nothing more can happen in it, or the search is cancelled.
    pub(super) fn play_second(&mut self, job: &Job<'_>, rows: Range<usize>, played: usize) -> R {
        if played % SECONDS_PER_CHECK == SECONDS_PER_CHECK - 1 && job.cancellation.check().is_err()
        {
            return self.none();
        }
        vectorized!(self.none().simd(), {
            let is_player_first = self.stepper.rules.timing() == Timing::PlayerFirst;
            let (alive, may_keep) = self.drop_lost_cells(rows.clone(), is_player_first);
            if !is_player_first {
                self.move_walls(job, rows.clone());
            }
            let new = self.step_in::<true>(rows, may_keep);
            if is_player_first {
                self.move_walls(job, self.rows_within(played + 2));
            }
            self.admit_late_starts(played + 1) | if may_keep { new } else { alive }
        })
    }

    /// Drops the cells that a wall has since moved to, if the player went first: a goal is won
    /// before that. Once a period, drops those that it has had before.
    ///
    /// Returns the lanes that may have a cell left, and whether the walls only grow. Then keeping every cell
    /// changes no distance, and a search ends as it does among standing walls.
    #[inline(always)]
    fn drop_lost_cells(&mut self, rows: Range<usize>, is_player_first: bool) -> (R, bool) {
        let mut alive = self.none();
        let Some(Moving { walls, seen, .. }) = &mut self.moving else { return (alive, true) };
        let only_grow = walls.clock.walls_only_grow();
        if is_player_first {
            let cells = &mut self.reached[rows.clone()];
            let free = &self.free[self.rows_above + rows.start..][..cells.len()];
            for row in 0..cells.len() {
                cells[row] = cells[row] & free[row];
                alive = alive | cells[row];
            }
        } else if !walls.clock.second().is_multiple_of(SECONDS_PER_LOOK) {
            alive = !alive;
        } else if !only_grow {
            for &cells in &self.reached[rows] {
                alive = alive | cells;
            }
        }
        if !only_grow && walls.clock.begins_period() {
            seen.resize(self.reached.len(), alive.none());
            for (cells, seen) in self.reached.iter_mut().zip(seen) {
                (*cells, *seen) = (*cells & !*seen, *cells | *seen);
            }
        }
        (alive, only_grow)
    }

    #[inline(always)]
    fn move_walls(&mut self, job: &Job<'_>, needed: Range<usize>) {
        if let Some(Moving { walls, .. }) = &mut self.moving {
            walls.tick(job, &mut self.packer, &mut self.free, needed);
            self.rows_above = walls.rows_above(walls.clock.second());
        }
    }

    /// Adds the free starts of the players with this `delay`. Flags them, and those still to come.
    #[inline(always)]
    fn admit_late_starts(&mut self, delay: usize) -> R {
        let Some(Moving { late, starts, .. }) = &mut self.moving else { return self.delays.none() };
        let were_late = *late;
        if were_late.any() {
            let due = were_late & (self.delays ^ R::repeat(late.simd(), delay as u64)).is_empty();
            let free = &self.free[self.rows_above..];
            for ((cells, &starts), &free) in self.reached.iter_mut().zip(&*starts).zip(free) {
                *cells = *cells | starts & free & due;
            }
            *late = were_late & !due;
        }
        were_late
    }
}
