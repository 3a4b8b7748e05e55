//! Where the walls are at each second, and when they begin to repeat.
//!
//! Every motion comes to a second after which waiting a *period* never frees a cell:
//!
//! | walls that | settle at | period |
//! |---|---|---|
//! | drift away | the second when the last has left | 1 |
//! | wrap | 0 | the least common multiple of their laps |
//! | spread | 0, since they only grow | 1 |
//! | hold their last frame | that frame | 1 |
//! | repeat their frames | 0 | the number of frames |
//!
//! From then on, a player who was on a cell a whole period ago could do all that one who is there now
//! can do, and sooner. So once a period a search drops the cells that it has had at that phase. It
//! ends when none is left, which makes "no route" exact, with one set of cells whatever the period.

use std::ops::Range;

use super::{Motion, Playback, Size, SizeError, WallMotion, Wrap};

/// The most that seconds x rows x words in a row can be: walls that fall through 8192x8192.
const MAX_WORK: u64 = 1 << 33;
/// The most that cells x period can be. No best route is on one cell twice at one phase.
const MAX_STATES: u64 = 1 << 30;

/// When a motion settles on a grid of some size, and its period.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub settles: u64,
    pub period: u64,
    /// No wall is in a new place after this second, but for the period.
    last_change: u64,
}

impl Schedule {
    pub fn of(motion: &Motion, size: Size) -> Self {
        let area = Area::of(motion, size);
        let (mut settles, mut period) = match motion.walls {
            WallMotion::Frames(count, Playback::Hold) => (u64::from(count.get()) - 1, 1),
            WallMotion::Frames(count, Playback::Repeat) => (0, count.get().into()),
            _ => (0, 1),
        };
        for (_, (down, right)) in motion.drifts() {
            let axes = [(area.rows.len(), down), (area.columns.len(), right)];
            let axes = axes.map(|(len, step)| (len.max(1) as u64, u64::from(step.unsigned_abs())));
            if motion.wrap().is_some() {
                let laps = axes.map(|(len, step)| len / gcd(len, step));
                period = laps.into_iter().fold(period, |all, lap| all / gcd(all, lap) * lap);
            } else {
                let moving = axes.into_iter().filter(|&(_, step)| step > 0);
                settles =
                    settles.max(moving.map(|(len, step)| len.div_ceil(step)).min().unwrap_or(0));
            }
        }
        let spreading = if motion.spreads() { size.cells() as u64 } else { 0 };
        Self { settles, period, last_change: settles.max(spreading) }
    }

    /// Fails if a search could take too long, or give too great a distance.
    pub fn check(motion: &Motion, size: Size) -> Result<(), SizeError> {
        let Self { settles, period, .. } = Self::of(motion, size);
        let (rows, columns) = (size.rows(), size.columns());
        let crossing = if motion.spreads() { (rows + columns) as u64 } else { 0 };
        let seconds = settles.max(period).max(crossing);
        // Frames have been paid for by whoever made them.
        let is_framed = matches!(motion.walls, WallMotion::Frames(..));
        let words = (rows * columns.div_ceil(64)) as u64;
        if period.saturating_mul(size.cells() as u64) > MAX_STATES {
            Err(SizeError::PeriodTooLong { size, period })
        } else if is_framed || seconds.saturating_mul(words) <= MAX_WORK {
            Ok(())
        } else if *motion == Motion::falling() {
            Err(SizeError::TooLargeToFall { rows, columns })
        } else {
            Err(SizeError::TooLargeToMove { size, seconds })
        }
    }

    /// An early second from which the walls go on just as they do from `second`.
    pub fn equivalent(self, second: u32) -> u64 {
        match u64::from(second).checked_sub(self.last_change) {
            Some(later) => self.last_change + later % self.period,
            None => second.into(),
        }
    }

    /// More than any [`equivalent`](Self::equivalent) second.
    pub fn horizon(self) -> u64 {
        self.last_change + self.period
    }

    /// No search lasts more seconds than this.
    pub fn longest_search(self, size: Size) -> u64 {
        self.settles + (size.cells() as u64 + 2) * self.period
    }
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The part of a grid in which walls drift.
#[derive(Clone, Debug)]
pub(crate) struct Area {
    pub rows: Range<usize>,
    pub columns: Range<usize>,
}

impl Area {
    pub fn of(motion: &Motion, size: Size) -> Self {
        let border = usize::from(motion.wrap() == Some(Wrap::Inside));
        let inside = |len: usize| border..(len - border).max(border);
        Self { rows: inside(size.rows()), columns: inside(size.columns()) }
    }
}

/// How far some walls have drifted along one axis.
#[derive(Clone, Copy, Debug)]
struct Displacement {
    cells: i64,
    step: i64,
    /// The area's length, at which they wrap or are gone.
    len: i64,
}

/// A second, and how the walls stand at it. Ticking takes no division.
#[derive(Clone, Debug)]
pub(crate) struct Clock {
    pub schedule: Schedule,
    pub area: Area,
    pub wraps: bool,
    second: u64,
    /// Down and right, for each of the motion's drifts.
    drifts: Vec<[Displacement; 2]>,
    frame: usize,
    last_frame: usize,
    /// The next second, this one included, that begins a period.
    next_period: u64,
}

impl Clock {
    pub fn new(motion: &Motion, size: Size) -> Self {
        let (area, wraps) = (Area::of(motion, size), motion.wrap().is_some());
        let along = |len: usize, step: i32| {
            let len = len.max(1) as i64;
            let step = if wraps { i64::from(step).rem_euclid(len) } else { step.into() };
            Displacement { cells: 0, step, len }
        };
        let drifts = motion.drifts().map(|(_, (down, right))| {
            [along(area.rows.len(), down), along(area.columns.len(), right)]
        });
        Self {
            schedule: Schedule::of(motion, size),
            drifts: drifts.collect(),
            area,
            wraps,
            second: 0,
            frame: 0,
            last_frame: motion.frame_count() - 1,
            next_period: 0,
        }
    }

    /// The same, for an engine that needs no offsets.
    pub fn without_drifts(self) -> Self {
        Self { drifts: Vec::new(), ..self }
    }

    /// Goes to any second, and counts periods from there.
    pub fn set(&mut self, second: u64) {
        let Schedule { settles, period, .. } = self.schedule;
        self.second = second;
        self.next_period = second.max(settles);
        let phase = if period > 1 { second % period } else { second };
        self.frame = phase.min(self.last_frame as u64) as usize;
        for Displacement { cells, step, len } in self.drifts.as_flattened_mut() {
            let travelled = step.saturating_mul(phase as i64);
            *cells = if self.wraps { travelled % *len } else { travelled.clamp(-*len, *len) };
        }
    }

    #[inline(always)]
    pub fn tick(&mut self) {
        if self.begins_period() {
            self.next_period += self.schedule.period;
        }
        self.second += 1;
        if self.frame < self.last_frame {
            self.frame += 1;
        } else if self.schedule.period > 1 {
            self.frame = 0;
        }
        for Displacement { cells, step, len } in self.drifts.as_flattened_mut() {
            let further = *cells + *step;
            *cells = match self.wraps {
                true => further - if further >= *len { *len } else { 0 },
                false => further.max(-*len).min(*len),
            };
        }
    }

    #[inline]
    pub fn second(&self) -> u64 {
        self.second
    }

    /// Which of a grid's frames shows.
    #[inline]
    pub fn frame(&self) -> usize {
        self.frame
    }

    #[inline]
    pub fn drift_count(&self) -> usize {
        self.drifts.len()
    }

    /// How far one of the motion's drifts is down and right of where it began; `None` once it has
    /// left. One that wraps is never up or left.
    #[inline]
    pub fn offset(&self, drift: usize) -> Option<(isize, isize)> {
        let [down, right] = &self.drifts[drift];
        let is_on_grid = down.cells.abs() < down.len && right.cells.abs() < right.len;
        is_on_grid.then_some((down.cells as isize, right.cells as isize))
    }

    /// The [`offset`](Self::offset) of each drift.
    #[inline]
    pub fn offsets(&self) -> impl Iterator<Item = Option<(isize, isize)>> {
        (0..self.drift_count()).map(|drift| self.offset(drift))
    }

    /// Whether a search is now to drop the cells that it had a whole number of periods ago.
    #[inline]
    pub fn begins_period(&self) -> bool {
        self.second == self.next_period
    }

    /// Whether no wall will ever leave its cell again.
    #[inline]
    pub fn walls_only_grow(&self) -> bool {
        self.schedule.period == 1 && self.second >= self.schedule.settles
    }
}
