//! What stands on a cell of one grid, second by second.

use super::Violation;
use super::fire::Fire;
use crate::grid::engines::job::Job;
use crate::grid::model::clock::Clock;
use crate::grid::model::{Encoding, Source};
use crate::grid::{Ends, Grid, Grids, Layer, Point, Rules, RulesError, Size, Weights};

/// One grid's walls, or one of its layers.
#[derive(Clone, Copy)]
pub(super) enum Cells<'a> {
    Walls(&'a Grid),
    Set { data: &'a [u8], row_bytes: usize, encoding: Encoding },
}

impl<'a> Cells<'a> {
    /// A lone set stands for all.
    #[inline]
    fn set(sets: Grids<'a>, index: usize) -> Self {
        let data = sets.slice_or_repeat(index..index + 1).data;
        Self::Set { data, row_bytes: sets.row_bytes(), encoding: sets.encoding }
    }

    #[inline]
    fn of(job: &Job<'a>, source: Source, index: usize, frame: usize) -> Self {
        match (source, job.grid) {
            (Source::Walls, Some(grid)) => Self::Walls(grid),
            (Source::Walls, None) if job.has_one_map() => Self::set(job.walls, frame),
            (Source::Walls, None) => Self::set(job.walls, index * job.frames + frame),
            (layer, _) => Self::set(job.cells_of(layer), index),
        }
    }

    /// `cell` must be on the grid.
    #[inline]
    fn has(self, cell: Point) -> bool {
        match self {
            Self::Walls(grid) => !grid.is_free(cell),
            Self::Set { data, row_bytes, encoding: Encoding::Bytes } => {
                data[cell.row * row_bytes + cell.column] != 0
            }
            Self::Set { data, row_bytes, encoding: Encoding::Bits } => {
                data[cell.row * row_bytes + cell.column / 8] >> (cell.column % 8) & 1 == 1
            }
        }
    }
}

/// Whether `cell` is one of the `ends` of one grid.
#[inline]
pub(super) fn is_among(ends: Ends<'_>, index: usize, cell: Point) -> bool {
    match ends.slice(index..index + 1) {
        Ends::Same(cells) | Ends::Each(cells) => cells.contains(&cell),
        Ends::Sets(set) => set.size().contains(cell) && set.is_set(0, cell),
    }
}

/// The walls of one grid of a job, from the second at which its player appears.
pub(crate) struct Timeline<'a> {
    rules: &'a Rules,
    size: Size,
    clock: Clock,
    /// What does not drift or spread: one set for each frame, or none if the walls fall.
    frames: Vec<Cells<'a>>,
    /// In the order of the clock's offsets.
    drifting: Vec<Cells<'a>>,
    fire: Option<Fire>,
    weights: Option<Weights<'a>>,
}

impl<'a> Timeline<'a> {
    pub fn new(rules: &'a Rules, job: &Job<'a>) -> Self {
        Self {
            rules,
            size: job.size(),
            clock: Clock::new(rules.motion(), job.size()),
            frames: Vec::new(),
            drifting: Vec::new(),
            fire: rules.motion().spreads().then(|| Fire::new(job.size())),
            weights: None,
        }
    }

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
        if !self.rules.walls_move() {
            return Ok(());
        }

        self.drifting.clear();
        self.drifting.extend(motion.drifts().map(|(source, _)| layer(source)));
        self.clock.set(job.departure(index).into());
        if let Some(fire) = &mut self.fire {
            let safe = motion.layers_of(Layer::Safe).map(layer);
            let sources = motion.layers_of(Layer::Spread).map(layer);
            fire.light(sources, safe.chain(self.frames.first().copied()))?;
            for _ in 0..job.departure(index) {
                job.cancellation.check()?;
                if !fire.spread() {
                    break;
                }
            }
        }
        Ok(())
    }

    #[inline]
    pub fn tick(&mut self) {
        self.clock.tick();
        if let Some(fire) = &mut self.fire {
            fire.spread();
        }
    }

    /// Why the player cannot be on `cell` now, if there is a reason.
    #[inline]
    pub fn obstacle(&self, cell: Point) -> Option<Violation> {
        if !self.size.contains(cell) {
            return Some(Violation::OffGrid);
        }
        let is_framed = self.frames.get(self.clock.frame()).is_some_and(|walls| walls.has(cell));
        if is_framed {
            let is_fixed = self.rules.motion().has_fixed_walls();
            Some(if is_fixed { Violation::IntoWall } else { Violation::Hit })
        } else if self.weights.is_some() {
            (self.weight(cell) == f64::INFINITY).then_some(Violation::IntoWall)
        } else if self.fire.as_ref().is_some_and(|fire| fire.has(cell)) {
            Some(Violation::Engulfed)
        } else {
            (!self.drifting.is_empty() && self.has_drifted_to(cell)).then_some(Violation::Hit)
        }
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

    fn has_drifted_to(&self, cell: Point) -> bool {
        let Clock { area, wraps, .. } = &self.clock;
        let origin = |line: usize, offset: isize, lines: &std::ops::Range<usize>| {
            let before = line as isize - offset;
            let has_wrapped = *wraps && before < lines.start as isize;
            let origin = if has_wrapped { before + lines.len() as isize } else { before } as usize;
            (lines.contains(&line) && lines.contains(&origin)).then_some(origin)
        };
        self.drifting.iter().zip(self.clock.offsets()).any(|(walls, offset)| {
            let began_at = offset.and_then(|(down, right)| {
                let row = origin(cell.row, down, &area.rows)?;
                Some(Point::new(row, origin(cell.column, right, &area.columns)?))
            });
            began_at.is_some_and(|origin| walls.has(origin))
        })
    }
}
