//! The walls of one grid at each second.
//!
//! Walls that drift never move at all: they are read at an offset. Those that wrap have copies above
//! and to the left, which come into view as the first go out. Those that spread are a second flood.
//! A frame is packed when its second comes, and only where the player can be.

use std::ops::Range;

use super::flood::Flood;
use super::planes::{Layout, Obstacles, Plane, Planes, Reservations, Term};
use crate::grid::engines::job::{Cells, Job};
use crate::grid::model::clock::{Area, Clock, Schedule};
use crate::grid::model::{Source, WallMotion};
use crate::grid::{Layer, Motion, Moves, Point, Rules, RulesError, Size};

/// One grid of a job.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub rules: &'a Rules,
    pub job: &'a Job<'a>,
    pub index: usize,
    /// The most moves to make.
    pub limit: u32,
}

impl<'a> Case<'a> {
    fn cells(self, source: Source) -> Cells<'a> {
        self.job.cells(source, self.index, 0)
    }

    /// Whether the grid before it had these same cells.
    fn shares(self, source: Source) -> bool {
        let is_lone = match source {
            Source::Walls => self.job.has_one_map(),
            Source::Layer(_) => self.job.cells_of(source).len() == 1,
        };
        self.index > 0 && is_lone
    }
}

#[derive(Clone)]
pub struct Walls {
    pub clock: Clock,
    /// The fixed walls, or the present frame; and all that is no cell.
    fixed: Plane,
    is_framed: bool,
    drifts: Vec<Drift>,
    /// Where walls drift, if that is not everywhere.
    area: Option<Plane>,
    fire: Option<Fire>,
    anywhere: Vec<Term>,
    drifting: Vec<Term>,
}

#[derive(Clone)]
struct Drift {
    source: Source,
    vector: (i32, i32),
    plane: Plane,
    /// No other row has one of its cells at second 0.
    rows: Range<usize>,
}

#[derive(Clone)]
struct Fire {
    /// The cells that caught fire in the last second.
    front: Flood,
    burnt: Plane,
    fireproof: Plane,
}

/// The gap that a motion needs after each row.
pub fn gap(motion: &Motion, size: Size) -> usize {
    let drifts_sideways = motion.drifts().any(|(_, (_, right))| right != 0);
    if drifts_sideways { size.columns() } else { usize::from(motion.spreads()) }
}

/// The moves that fit on a grid.
pub fn vectors(moves: &Moves, size: Size) -> Vec<(isize, isize)> {
    moves.within(size).map(|(down, right)| (down as isize, right as isize)).collect()
}

impl Walls {
    pub fn new(reservations: &mut Reservations, motion: &Motion) -> Self {
        let size = reservations.layout.size;
        let (clock, fixed) = (Clock::new(motion, size), reservations.plane(0));
        let drifts = motion.drifts().map(|(source, vector)| {
            let plane = reservations.plane(if vector.0 == 0 { 0 } else { size.rows() });
            Drift { source, vector, plane, rows: 0..0 }
        });
        let drifts = drifts.collect();
        let area = (clock.area.rows.len() < size.rows()).then(|| reservations.plane(0));
        let fire = motion.spreads().then(|| Fire {
            front: Flood::new(reservations, &vectors(&Moves::four(), size)),
            burnt: reservations.plane(0),
            fireproof: reservations.plane(0),
        });
        let anywhere = [fixed].into_iter().chain(fire.as_ref().map(|fire| fire.burnt));
        Self {
            clock,
            fixed,
            is_framed: matches!(motion.walls, WallMotion::Frames(..)),
            drifts,
            area,
            fire,
            anywhere: anywhere.map(Plane::in_place).collect(),
            drifting: Vec::new(),
        }
    }

    /// Draws what is the same for every grid.
    pub fn prepare(&self, planes: &mut Planes) {
        let layout = planes.layout;
        let whole = Area { rows: 0..layout.size.rows(), columns: 0..layout.size.columns() };
        let fixed = planes.get_mut(self.fixed);
        draw(fixed, layout, &whole);
        fixed.iter_mut().for_each(|word| *word = !*word);
        if let Some(area) = self.area {
            draw(planes.get_mut(area), layout, &self.clock.area);
        }
    }

    /// Takes the walls of a grid, and moves them to the second at which its player appears.
    pub fn load(&mut self, planes: &mut Planes, case: Case<'_>) -> Result<(), RulesError> {
        let (motion, size) = (case.rules.motion(), planes.layout.size);
        if motion.has_fixed_walls() && !case.shares(Source::Walls) {
            planes.replace(self.fixed, case.cells(Source::Walls), 0..size.rows());
        }
        for drift in self.drifts.iter_mut().filter(|drift| !case.shares(drift.source)) {
            if !drift.load(planes, case.cells(drift.source), &self.clock, self.area) {
                case.job.slice(case.index..case.index + 1).check_border(case.rules)?;
            }
        }
        self.clock.schedule = Schedule::of(motion, size);
        if let Some(gone) = self.drifts.iter().map(|drift| drift.gone(size)).max() {
            self.clock.schedule.settles = self.clock.schedule.settles.min(gone);
        }
        let second = self.clock.schedule.equivalent(case.job.departure(case.index));
        if let Some(fire) = &mut self.fire {
            fire.load(planes, case, self.fixed);
            for _ in 0..second {
                if fire.front.is_empty() {
                    break;
                }
                case.job.cancellation.check()?;
                fire.spread(planes);
            }
        }
        self.clock.set(second);
        self.show(planes, case, 0..planes.layout.words());
        Ok(())
    }

    /// The plane that [`rewind`](Self::rewind) needs back, since it cannot be told from the second.
    pub fn burnt(&self) -> Option<Plane> {
        self.fire.as_ref().map(|fire| fire.burnt)
    }

    /// Goes back to a second, whose [`burnt`](Self::burnt) cells have been put back.
    pub fn rewind(&mut self, planes: &mut Planes, case: Case<'_>, second: u64) {
        if let Some(fire) = &mut self.fire {
            fire.light(planes);
        }
        self.clock.set(second);
        self.show(planes, case, 0..planes.layout.words());
    }

    /// Goes on by a second. Outside the `needed` words, the walls may then be out of date.
    #[inline]
    pub fn tick(&mut self, planes: &mut Planes, case: Case<'_>, needed: Range<usize>) {
        if let Some(fire) = &mut self.fire {
            fire.spread(planes);
        }
        self.clock.tick();
        self.show(planes, case, needed);
    }

    /// Brings the `needed` words up to date with the clock.
    #[inline]
    pub fn show(&mut self, planes: &mut Planes, case: Case<'_>, needed: Range<usize>) {
        let layout = planes.layout;
        if self.is_framed {
            let rows = needed.start / layout.stride
                ..needed.end.div_ceil(layout.stride).min(layout.size.rows());
            let frame = case.job.cells(Source::Walls, case.index, self.clock.frame());
            planes.replace(self.fixed, frame, rows);
        }
        self.drifting.clear();
        for (index, drift) in self.drifts.iter().enumerate() {
            if let Some(offset) = self.clock.offset(index) {
                self.drifting.push(drift.plane.moved(layout.bits(offset)));
            }
        }
    }

    /// The walls as they are now.
    #[inline]
    pub fn obstacles(&self) -> Obstacles<'_> {
        Obstacles { anywhere: &self.anywhere, drifting: &self.drifting, area: self.area }
    }

    /// Whether no wall will ever change again.
    #[inline]
    pub fn stand_still(&self) -> bool {
        self.clock.walls_only_grow() && self.fire.as_ref().is_none_or(|fire| fire.front.is_empty())
    }
}

impl Drift {
    /// Takes its cells, and says whether all are in the `area`.
    fn load(
        &mut self,
        planes: &mut Planes,
        cells: Cells<'_>,
        clock: &Clock,
        area: Option<Plane>,
    ) -> bool {
        let layout @ Layout { size, stride, .. } = planes.layout;
        let (down, right) = self.vector;
        let above = if down == 0 { stride } else { (size.rows() + 1) * stride };
        if clock.wraps {
            planes.with_margin(self.plane, above).fill(0);
        }
        planes.replace(self.plane, cells, 0..size.rows());

        let mut rows =
            planes.get(self.plane).chunks(stride).map(|row| row.iter().any(|&word| word != 0));
        let bottom = rows.clone().rposition(|has_cell| has_cell).map_or(0, |row| row + 1);
        self.rows = rows.position(|has_cell| has_cell).unwrap_or(0)..bottom;
        if let Some(area) = area
            && planes
                .get(self.plane)
                .iter()
                .zip(planes.get(area))
                .any(|(cells, area)| cells & !area != 0)
        {
            return false;
        }

        let words = planes.with_margin(self.plane, above);
        if clock.wraps && right != 0 {
            add_copy_before(words, layout.bits((0, clock.area.columns.len() as isize)));
        }
        if clock.wraps && down != 0 {
            add_copy_before(words, layout.bits((clock.area.rows.len() as isize, 0)));
        }
        true
    }

    /// A second by which it has left, if it does not wrap.
    fn gone(&self, size: Size) -> u64 {
        let rows = match self.vector.0 {
            _ if self.rows.is_empty() => return 0,
            0 => return u64::MAX,
            1.. => size.rows() - self.rows.start,
            ..0 => self.rows.end,
        };
        (rows as u64).div_ceil(self.vector.0.unsigned_abs().into())
    }
}

impl Fire {
    fn load(&mut self, planes: &mut Planes, case: Case<'_>, fixed: Plane) {
        let motion = case.rules.motion();
        planes.copy(fixed, self.fireproof);
        motion.layers_of(Layer::Safe).for_each(|safe| planes.add(self.fireproof, case.cells(safe)));
        planes.get_mut(self.burnt).fill(0);
        motion.layers_of(Layer::Spread).for_each(|fire| planes.add(self.burnt, case.cells(fire)));
        self.light(planes);
    }

    /// Lets every burnt cell spread.
    fn light(&mut self, planes: &mut Planes) {
        let front = self.front.restart(planes);
        planes.copy(self.burnt, front);
    }

    fn spread(&mut self, planes: &mut Planes) {
        let anywhere = &[self.fireproof.in_place(), self.burnt.in_place()];
        self.front.step(planes, Obstacles { anywhere, ..Obstacles::default() });
        self.front.add_to(planes, self.burnt);
    }
}

/// Adds the cells of `area` to an empty plane.
fn draw(words: &mut [u64], layout: Layout, Area { rows, columns }: &Area) {
    if rows.is_empty() {
        return;
    }
    for column in columns.clone() {
        let (word, bit) = layout.locate(Point::new(rows.start, column));
        words[word] |= bit;
    }
    let first = rows.start * layout.stride;
    for row in rows.clone().skip(1) {
        words.copy_within(first..first + layout.stride, row * layout.stride);
    }
}

/// Adds to a long number a copy of itself that is so many `bits` lower.
fn add_copy_before(words: &mut [u64], bits: i64) {
    let (far, bit) = ((bits / 64) as usize, bits % 64);
    for at in 0..words.len() - far {
        let (low, high) = (words[at + far], words.get(at + far + 1).copied().unwrap_or(0));
        // Two shifts, since one by 64 would overflow.
        words[at] |= low >> bit | high << 1 << (63 - bit);
    }
}
