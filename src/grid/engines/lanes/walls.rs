//! The walls of a block at each second, when they move.
//!
//! All lanes share one clock. Walls that drift are read at an offset, a fire takes a step, and a frame
//! is packed when its second comes.

use std::ops::Range;

use super::pack::{Packer, Selection};
use super::prefetch::Stream;
use super::row::{Row, vectorized};
use crate::grid::engines::job::Job;
use crate::grid::model::clock::Clock;
use crate::grid::model::{Source, WallMotion};
use crate::grid::{Layer, Motion, Rules, RulesError, Size};

pub(super) struct MovingWalls<R: Row> {
    pub clock: Clock,
    kind: Kind,
    /// The cells that are not fixed walls.
    floor: Vec<R>,
    /// A plane for each drift, as it is at second 0.
    drifting: Vec<R>,
    /// These two are empty unless something spreads. The fire has an empty row below the last.
    fire: Vec<R>,
    flammable: Vec<R>,
}

/// How the free cells of a second are found.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// Walls that only fall need no work. Rows with no walls come before them, and each second
    /// they are read a row higher.
    InPlace,
    /// From the job.
    Framed,
    /// From the floor and the layers.
    Layered,
}

impl<R: Row> MovingWalls<R> {
    pub fn new(simd: R::Simd, motion: &Motion, size: Size) -> Self {
        let kind = match motion.walls {
            WallMotion::Frames(..) => Kind::Framed,
            _ if *motion == Motion::falling() => Kind::InPlace,
            _ => Kind::Layered,
        };
        let layered = usize::from(kind == Kind::Layered);
        let planes = |count: usize| R::plane(simd, layered * count * size.rows());
        let spreads = usize::from(motion.spreads());
        let clock = Clock::new(motion, size);
        Self {
            clock: if kind == Kind::InPlace { clock.without_drifts() } else { clock },
            kind,
            floor: planes(1),
            drifting: planes(motion.drifts().count()),
            fire: R::plane(simd, spreads * (size.rows() + 1)),
            flammable: planes(spreads),
        }
    }

    /// How many rows with no walls the free cells must have before them, at this second.
    #[inline(always)]
    pub fn rows_above(&self, second: u64) -> usize {
        let rows = if self.kind == Kind::InPlace { self.clock.area.rows.len() } else { 0 };
        (rows as u64).saturating_sub(second) as usize
    }

    /// Takes the walls of some `grids`, and goes to a `second`. `free` is the block's.
    pub fn load(
        &mut self,
        (rules, job): (&Rules, &Job<'_>),
        grids: Range<usize>,
        second: u64,
        packer: &mut Packer<R>,
        free: &mut [R],
        stream: &mut Stream,
    ) -> Result<(), RulesError> {
        self.clock.set(second);
        let (motion, rows) = (rules.motion(), job.size().rows());
        let select = |source| Selection::of(job.cells_of(source), grids.clone());
        match self.kind {
            Kind::InPlace => {
                packer.unset_cells(select(Source::Walls), &mut free[rows..][..rows], stream)
            }
            Kind::Framed => {}
            Kind::Layered => {
                if motion.has_fixed_walls() {
                    packer.unset_cells(select(Source::Walls), &mut self.floor, stream);
                } else {
                    self.floor.fill(packer.full_row());
                }
                // The free cells are not needed yet, so their plane takes each layer in turn.
                let mut add = |source, plane: &mut [R]| {
                    packer.add_set_cells(select(source), plane, &mut free[..rows])
                };
                let none = self.floor[0].none();
                self.drifting.fill(none);
                for ((source, _), plane) in motion.drifts().zip(self.drifting.chunks_mut(rows)) {
                    add(source, plane);
                }
                if motion.spreads() {
                    self.fire.fill(none);
                    self.flammable.fill(none);
                    motion.layers_of(Layer::Spread).for_each(|fire| add(fire, &mut self.fire));
                    motion.layers_of(Layer::Safe).for_each(|safe| add(safe, &mut self.flammable));
                }
                if !self.finish_loading(second, free) {
                    job.slice(grids.clone()).check_border(rules)?;
                }
            }
        }
        self.show(&job.slice(grids), packer, free, 0..rows);
        Ok(())
    }

    /// Turns the safe cells into those that can burn, and lets the fire burn until a `second`. Says
    /// whether every drifting wall is in its area. `free` gets junk.
    fn finish_loading(&mut self, second: u64, free: &mut [R]) -> bool {
        vectorized!(self.floor[0].simd(), {
            for (cells, &floor) in self.flammable.iter_mut().zip(&self.floor) {
                *cells = floor & !*cells;
            }
            for _ in 0..if self.fire.is_empty() { 0 } else { second } {
                if !spread(&mut self.fire, &self.flammable, &self.floor, free).any() {
                    break;
                }
            }
            let (inside, mut outside) = (self.area_row(), self.floor[0].none());
            for plane in self.drifting.chunks(self.floor.len()) {
                for (row, &cells) in plane.iter().enumerate() {
                    outside = outside
                        | if self.clock.area.rows.contains(&row) { cells & !inside } else { cells };
                }
            }
            !outside.any()
        })
    }

    /// Goes on by a second. `job` is the block's. Outside the `needed` rows, `free` may then be junk.
    #[inline(always)]
    pub fn tick(
        &mut self,
        job: &Job<'_>,
        packer: &mut Packer<R>,
        free: &mut [R],
        needed: Range<usize>,
    ) {
        let had_settled = self.clock.walls_only_grow();
        self.clock.tick();
        if !self.fire.is_empty() {
            self.burn(free, needed);
        } else if !had_settled && self.kind != Kind::InPlace {
            let is_last_change = self.clock.walls_only_grow();
            self.show(
                job,
                packer,
                free,
                if is_last_change { 0..job.size().rows() } else { needed },
            );
        }
    }

    /// Brings some `rows` of `free` up to date with the clock.
    fn show(&mut self, job: &Job<'_>, packer: &mut Packer<R>, free: &mut [R], rows: Range<usize>) {
        let free = &mut free[..job.size().rows()];
        match self.kind {
            Kind::InPlace => {}
            Kind::Framed => packer.frame(job, self.clock.frame(), free, rows),
            Kind::Layered => vectorized!(free[0].simd(), {
                free[rows.clone()].copy_from_slice(&self.floor[rows.clone()]);
                if !self.fire.is_empty() {
                    for row in rows.clone() {
                        free[row] = free[row] & !self.fire[row];
                    }
                }
                self.remove_drifting(free, rows);
            }),
        }
    }

    /// Lets the fire spread, and brings some `rows` of `free` up to date in the same pass.
    fn burn(&mut self, free: &mut [R], rows: Range<usize>) {
        vectorized!(free[0].simd(), {
            let free = &mut free[..self.floor.len()];
            spread(&mut self.fire, &self.flammable, &self.floor, free);
            self.remove_drifting(free, rows);
        });
    }

    #[inline(always)]
    fn remove_drifting(&self, free: &mut [R], rows: Range<usize>) {
        let (area, wraps) = (&self.clock.area.rows, self.clock.wraps);
        for drift in 0..self.clock.drift_count() {
            let Some((down, right)) = self.clock.offset(drift) else { continue };
            let walls = &self.drifting[drift * free.len()..][..free.len()];
            // Rows that wrap have a second copy, above the first.
            for down in [down, down - area.len() as isize].into_iter().take(1 + usize::from(wraps))
            {
                let top = area.start.saturating_add_signed(down).max(area.start).max(rows.start);
                let bottom = area.end.saturating_add_signed(down).min(area.end).min(rows.end);
                if top < bottom {
                    let walls = &walls[top.wrapping_add_signed(-down)..];
                    self.remove_drifted(&mut free[top..bottom], walls, right);
                }
            }
        }
    }

    /// Takes from `free` the cells of the first rows of `walls`, after they have drifted `right`.
    #[inline(always)]
    fn remove_drifted(&self, free: &mut [R], walls: &[R], right: isize) {
        let walls = &walls[..free.len()];
        if right == 0 {
            for row in 0..free.len() {
                free[row] = free[row] & !walls[row];
            }
            return;
        }
        // A shift is a rotation without the part that comes back in.
        let (inside, wraps) = (self.area_row(), self.clock.wraps);
        let width = self.clock.area.columns.len() as isize;
        let turn = if right < 0 { right + width } else { right };
        let (up, back) = (turn as u32, (width - turn) as u32);
        let from_left = if right > 0 { inside } else { inside.none() };
        let from_right = if wraps || right < 0 { inside } else { inside.none() };
        for row in 0..free.len() {
            let turned = walls[row] << up & from_left | walls[row] >> back & from_right;
            free[row] = free[row] & !turned;
        }
    }

    /// The columns in which walls drift.
    #[inline(always)]
    fn area_row(&self) -> R {
        let Range { start, end } = self.clock.area.columns;
        R::repeat(self.floor[0].simd(), u64::MAX >> (64 - end) & u64::MAX << start)
    }
}

/// Adds to `fire` its `flammable` neighbours, and makes `free` the rest of the `floor`. A lane of the
/// result is zero if nothing caught fire.
#[inline(always)]
fn spread<R: Row>(fire: &mut [R], flammable: &[R], floor: &[R], free: &mut [R]) -> R {
    let rows = flammable.len();
    let (fire, floor, free) = (&mut fire[..rows + 1], &floor[..rows], &mut free[..rows]);
    let none = fire[0].none();
    let (mut above, mut here, mut caught) = (none, fire[0], none);
    for row in 0..rows {
        let below = fire[row + 1];
        let burning = here | (above | below | here.sideways()) & flammable[row];
        (fire[row], free[row]) = (burning, floor[row] & !burning);
        caught = caught | burning ^ here;
        (above, here) = (here, below);
    }
    caught
}
