//! What stands on a cell of one grid, second by second.

use std::ops::Range;

use super::Violation;
use super::cells::Cells;
use super::fire::Fire;
use crate::grid::engines::job::Job;
use crate::grid::model::clock::Area;
use crate::grid::model::{Playback, Source, WallMotion};
use crate::grid::{Layer, Point, Rules, RulesError, Size, SizeError, Weights};

/// The walls of one grid of a job, from the second at which its player appears.
pub(crate) struct Timeline<'a> {
    rules: &'a Rules,
    size: Size,
    /// What does not drift or spread: one set for each frame, or none if the walls fall.
    frames: Vec<Cells<'a>>,
    frame: usize,
    /// The frame that follows the last.
    again: usize,
    drifting: Vec<Drift<'a>>,
    fire: Option<Fire>,
    weights: Option<Weights<'a>>,
}

/// Walls that drift.
struct Drift<'a> {
    source: Source,
    cells: Option<Cells<'a>>,
    /// Down, and right.
    axes: [Axis; 2],
}

/// How far some walls have drifted one way.
#[derive(Clone, Copy)]
struct Axis {
    /// The lines in which they drift.
    first: i64,
    len: i64,
    wraps: bool,
    /// If they wrap, these are from 0 to below `len`.
    step: i64,
    offset: i64,
}

impl Axis {
    fn new(lines: &Range<usize>, step: i32, wraps: bool) -> Self {
        let len = lines.len() as i64;
        let step = if wraps { i64::from(step).rem_euclid(len.max(1)) } else { step.into() };
        Self { first: lines.start as i64, len, wraps, step, offset: 0 }
    }

    #[inline]
    fn set(&mut self, second: u32) {
        let travelled = self.step * i64::from(second);
        self.offset = match self.wraps {
            _ if second == 0 => 0,
            true => travelled % self.len.max(1),
            false => travelled.clamp(-self.len, self.len),
        };
    }

    #[inline(always)]
    fn tick(&mut self) {
        let further = self.offset + self.step;
        self.offset = match self.wraps {
            true => further - if further >= self.len { self.len } else { 0 },
            false => further.max(-self.len).min(self.len),
        };
    }

    /// The line from which a wall would have come to `line`.
    #[inline(always)]
    fn origin(&self, line: usize) -> Option<usize> {
        let here = line as i64 - self.first;
        let before = here - self.offset;
        let origin = before + if self.wraps && before < 0 { self.len } else { 0 };
        let is_inside = (here as u64).max(origin as u64) < self.len as u64;
        is_inside.then_some((self.first + origin) as usize)
    }
}

impl<'a> Timeline<'a> {
    pub fn new(rules: &'a Rules, size: Size) -> Result<Self, SizeError> {
        let (motion, wraps) = (rules.motion(), rules.motion().wrap().is_some());
        let Area { rows, columns } = Area::of(motion, size);
        let drift = |(source, (down, right))| {
            let axes = [Axis::new(&rows, down, wraps), Axis::new(&columns, right, wraps)];
            Drift { source, cells: None, axes }
        };
        let holds = matches!(motion.walls, WallMotion::Frames(_, Playback::Hold));
        Ok(Self {
            rules,
            size,
            frames: Vec::new(),
            frame: 0,
            again: if holds { motion.frame_count() - 1 } else { 0 },
            drifting: motion.drifts().map(drift).collect(),
            fire: motion.spreads().then(|| Fire::new(size)).transpose()?,
            weights: None,
        })
    }

    #[inline(always)]
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Goes to the departure in one grid of `job`.
    #[inline]
    pub fn begin(&mut self, job: &Job<'a>, index: usize) -> Result<(), RulesError> {
        let (motion, cells) = (self.rules.motion(), self.size.cells());
        let layer = |source| Cells::of(job, source, index, 0);
        self.weights = job.weights.map(|all| {
            if all.cells() == cells { all } else { all.slice(index * cells..(index + 1) * cells) }
        });
        let frames = if self.rules.falls() { 0 } else { job.frames };
        self.frames.clear();
        self.frames.extend((0..frames).map(|frame| Cells::of(job, Source::Walls, index, frame)));

        let departure = job.departure(index);
        self.frame = match (departure as usize).checked_sub(job.frames) {
            Some(later) => self.again + later % (job.frames - self.again),
            None => departure as usize,
        };
        for drift in &mut self.drifting {
            drift.cells = Some(layer(drift.source));
            drift.axes.iter_mut().for_each(|axis| axis.set(departure));
        }
        if let Some(fire) = &mut self.fire {
            let safe = motion.layers_of(Layer::Safe).map(layer);
            let sources = motion.layers_of(Layer::Spread).map(layer);
            fire.light(sources, safe.chain(self.frames.first().copied()));
            for _ in 0..departure {
                job.cancellation.check()?;
                if !fire.spread() {
                    break;
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    pub fn tick(&mut self) {
        self.frame = if self.frame + 1 < self.frames.len() { self.frame + 1 } else { self.again };
        for Drift { axes: [down, right], .. } in &mut self.drifting {
            down.tick();
            right.tick();
        }
        if let Some(fire) = &mut self.fire {
            fire.spread();
        }
    }

    /// Why the player cannot be on `cell` now, if there is a reason.
    #[inline(always)]
    pub fn obstacle(&self, cell: Point) -> Option<Violation> {
        if !self.size.contains(cell) {
            return Some(Violation::OffGrid);
        }
        if self.is_standing_wall(cell) {
            let is_fixed = self.rules.motion().has_fixed_walls();
            return Some(if is_fixed { Violation::IntoWall } else { Violation::Hit });
        }
        if self.fire.as_ref().is_some_and(|fire| fire.has(cell)) {
            return Some(Violation::Engulfed);
        }
        for Drift { cells, axes: [down, right], .. } in &self.drifting {
            if let (Some(walls), Some(row), Some(column)) =
                (cells, down.origin(cell.row), right.origin(cell.column))
                && walls.has(Point::new(row, column))
            {
                return Some(Violation::Hit);
            }
        }
        None
    }

    /// Whether `cell`, which is on the grid, is a wall that neither drifts nor spreads.
    #[inline(always)]
    pub fn is_standing_wall(&self, cell: Point) -> bool {
        let has_infinite_weight = || self.weights.is_some() && self.weight(cell) == f64::INFINITY;
        self.frames.get(self.frame).is_some_and(|walls| walls.has(cell)) || has_infinite_weight()
    }

    /// The cost of entering `cell`.
    #[inline]
    pub fn weight(&self, cell: Point) -> f64 {
        let at = cell.row * self.size.columns() + cell.column;
        match self.weights {
            None => 1.0,
            Some(Weights::U8(weights)) => weights[at].into(),
            Some(Weights::U32(weights)) => weights[at].into(),
            Some(Weights::F32(weights)) => weights[at].into(),
            Some(Weights::F64(weights)) => weights[at],
        }
    }
}
