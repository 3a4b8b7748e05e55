//! Dijkstra's algorithm on one grid, with no branch that depends on a weight.
//!
//! The [queue](super::queue) gives many cells at once. One loop offers each one's total to its
//! neighbours, and lists those that gained. A second loop queues them. A wall starts with a total
//! of zero, so it never gains, and the grid is set in a frame of walls.

use std::collections::VecDeque;
use std::hint::select_unpredictable;
use std::mem;

use super::field::Field;
use super::queue::{Cell, Queue};
use super::steps::{Origin, Steps};
use super::terrain::{self, Extremes, Reader, for_each_end};
use super::total::Total;
use crate::grid::engines::job::Job;
use crate::grid::{CellFault, Ends, Point, RulesError, Size, SizeError, memory};

/// How many cells are expanded before their neighbours are queued.
const CHUNK: usize = 256;
/// How many cells are expanded between checks for cancellation.
const CHECK_EVERY: usize = 1 << 16;

/// A diagonal step, as offsets between [`Cell`]s.
#[derive(Clone, Copy)]
struct Corner {
    to: isize,
    sides: [isize; 2],
}

#[derive(Clone)]
pub(crate) struct Dijkstra<T: Total> {
    size: Size,
    /// From a row to the next. What is past the last column is walls, as wide as the longest move.
    stride: usize,
    pub(super) steps: Steps,
    /// The offsets of the steps that round no corner, filled up with zeros, which gain nothing.
    plain: Vec<[isize; 4]>,
    corners: Vec<Corner>,
    origin: Origin,

    reader: Reader,
    weights: Vec<T>,
    extremes: Extremes<T>,
    totals: Vec<T>,
    /// Whether `totals` must be cleared all over, and not only where the last search went.
    is_new_map: bool,
    /// Empty until they are counted.
    idle_steps: Vec<u32>,

    origins: Vec<Cell>,
    targets: Vec<Cell>,
    queue: Queue<T>,
    settled: Vec<Cell>,
    gained: Vec<Cell>,
}

impl<T: Total> Dijkstra<T> {
    pub(super) fn new(steps: Steps, size: Size) -> Result<Self, SizeError> {
        let widest = steps.list.iter().map(|step| step.vector.1.unsigned_abs()).max();
        let stride = size.columns() + widest.unwrap_or(0) as usize;
        // One row of walls is enough above and below: a longer move leaves the arrays.
        let len = (size.rows() + 2) * stride;
        let mut weights = memory::with_capacity(len)?;
        weights.resize(len, T::WALL);
        Ok(Self {
            size,
            stride,
            plain: Vec::new(),
            corners: Vec::new(),
            origin: Origin::Starts,
            reader: Reader::default(),
            weights,
            extremes: Extremes::default(),
            totals: memory::zeroed(len)?,
            is_new_map: true,
            idle_steps: Vec::new(),
            origins: Vec::new(),
            targets: Vec::new(),
            queue: Queue::default(),
            settled: Vec::new(),
            gained: vec![0; CHUNK * steps.list.len() + 1],
            steps,
        })
    }

    /// Takes the walls and weights of grid `index`. Without weights, a cell weighs `unit`.
    pub(super) fn load(&mut self, job: &Job<'_>, index: usize, unit: T) -> Result<(), RulesError> {
        let columns = self.size.columns();
        self.is_new_map = true;
        let terrain = &mut self.totals[..self.size.cells()];
        self.reader.read(job, index..index + 1, unit, terrain)?;
        self.extremes = terrain::survey(terrain).map_err(|at| {
            let is_nan = terrain[at].to_f64().is_nan();
            let fault = if is_nan { CellFault::NanWeight } else { CellFault::NegativeWeight };
            job.fault(index, Point::new(at / columns, at % columns), fault)
        })?;
        let rows = self.weights.chunks_exact_mut(self.stride).skip(1);
        for (row, weights) in rows.zip(terrain.chunks_exact(columns)) {
            row[..columns].copy_from_slice(weights);
        }
        Ok(())
    }

    /// Finds the totals of grid `index`. It may stop once the nearest of its `targets` has its own,
    /// and so has every cell that is as near.
    pub(super) fn search(
        &mut self,
        job: &Job<'_>,
        index: usize,
        origin: Origin,
        targets: Ends<'_>,
    ) -> Result<(), RulesError> {
        let mut lists = [mem::take(&mut self.origins), mem::take(&mut self.targets)];
        self.list_free_cells(origin.ends(job), index, &mut lists[0])?;
        self.list_free_cells(targets, index, &mut lists[1])?;
        [self.origins, self.targets] = lists;
        self.begin(origin)?;
        let mut settled = mem::take(&mut self.settled);
        let mut bound = T::UNREACHED;
        let (mut expanded, mut next_look, mut next_check) = (0, 0, CHECK_EVERY);
        while self.queue.take(&self.totals, bound, &mut settled) {
            for cells in settled.chunks(CHUNK) {
                match origin {
                    Origin::Starts => self.expand::<false>(cells),
                    Origin::Goals => self.expand::<true>(cells),
                }
            }
            expanded += settled.len();
            // Looking at the targets costs no more than the work since the last look.
            if expanded >= next_look {
                let totals = self.targets.iter().map(|&target| self.totals[target as usize]);
                bound = totals.min_by_key(|total| total.bits()).unwrap_or(bound);
                next_look = expanded + self.targets.len() + 32;
                if expanded >= next_check {
                    job.cancellation.check()?;
                    next_check = expanded + CHECK_EVERY;
                }
            }
        }
        self.settled = settled;
        Ok(())
    }

    /// Replaces `list` with the free ones of one grid's `ends`.
    fn list_free_cells(
        &self,
        ends: Ends<'_>,
        index: usize,
        list: &mut Vec<Cell>,
    ) -> Result<(), SizeError> {
        let mut count = 0;
        for_each_end(ends, index, self.size, |_| count += 1);
        list.clear();
        memory::reserve(list, count)?;
        for_each_end(ends, index, self.size, |end| list.extend(self.free_cell(end)));
        Ok(())
    }

    /// Forgets the last search, and queues the origins of the next.
    fn begin(&mut self, origin: Origin) -> Result<(), SizeError> {
        let is_new_map = mem::take(&mut self.is_new_map);
        let touched = if is_new_map { 0..self.totals.len() } else { self.queue.span() };
        for (total, weight) in self.totals[touched.clone()].iter_mut().zip(&self.weights[touched]) {
            *total = if weight.is_finite() { T::UNREACHED } else { T::ZERO };
        }
        self.idle_steps.clear();
        self.aim(origin);

        let heaviest = self.extremes.heaviest.to_f64() * self.steps.diagonal_factor;
        self.queue.reset(self.extremes.lightest.to_f64(), heaviest, self.origins.len())?;
        for &cell in &self.origins {
            self.totals[cell as usize] = T::ZERO;
        }
        self.queue.push_all(&self.origins, &self.totals);
        Ok(())
    }

    /// Works out the offsets for a search from `origin`.
    fn aim(&mut self, origin: Origin) {
        self.origin = origin;
        self.plain.clear();
        self.corners.clear();
        let mut plain = 0;
        for &step in &self.steps.list {
            let (down, right) = origin.spread(step);
            let sides = [down as isize * self.stride as isize, right as isize];
            let to = sides[0] + sides[1];
            if step.rounds_corner {
                self.corners.push(Corner { to, sides });
            } else {
                self.plain.resize(plain / 4 + 1, [0; 4]);
                self.plain[plain / 4][plain % 4] = to;
                plain += 1;
            }
        }
    }

    /// Offers the totals of `cells` to their neighbours, and queues those that gain.
    #[inline(always)]
    fn expand<const FROM_GOALS: bool>(&mut self, cells: &[Cell]) {
        let weights = &self.weights[..];
        let totals = &mut self.totals[..weights.len()];
        let gained = &mut self.gained[..];
        let (plain, corners) = (&self.plain[..], &self.corners[..]);
        let (factor, sides_needed) = (self.steps.diagonal_factor, self.steps.free_sides_needed());
        let mut gains = 0;
        for &cell in cells {
            let cell = cell as usize;
            let (total, own_weight) = (totals[cell], weights[cell]);
            let mut offer = |offset: isize, factor: f64, is_open: bool| {
                let next = cell.wrapping_add_signed(offset);
                let Some(&weight) = weights.get(next) else { return };
                let entered = if FROM_GOALS { own_weight } else { weight };
                let offered = total.wrapping_plus(entered.times(factor)).bits();
                let offered = select_unpredictable(is_open, offered, T::UNREACHED.bits());
                let known = totals[next].bits();
                totals[next] = T::with_bits(offered.min(known));
                gained[gains] = next as Cell;
                gains += usize::from(offered < known);
            };
            for four in plain {
                for &offset in four {
                    offer(offset, 1.0, true);
                }
            }
            for corner in corners {
                let is_free = |side| u8::from(weights[cell.wrapping_add_signed(side)].is_finite());
                let free_sides = is_free(corner.sides[0]) + is_free(corner.sides[1]);
                offer(corner.to, factor, free_sides >= sides_needed);
            }
        }
        let gained = &gained[..gains];
        self.queue.push_all(gained, totals);
    }

    /// The least weight of a free cell.
    pub(super) fn lightest(&self) -> T {
        self.extremes.lightest
    }

    /// The greatest total of any cell that was reached, or zero.
    pub(crate) fn farthest(&self) -> T {
        let reached = |total: &T| if total.is_reached() { total.bits() } else { T::ZERO.bits() };
        T::with_bits(self.totals.iter().map(reached).fold(T::ZERO.bits(), Ord::max))
    }

    /// Counts the idle steps to every cell that has its total: a search over the tight steps, in
    /// which an idle one costs 1 and any other 0.
    pub(super) fn count_idle_steps(&mut self) -> Result<(), SizeError> {
        let mut counts = mem::take(&mut self.idle_steps);
        memory::reserve(&mut counts, self.queue.span().len())?;
        counts.resize(self.queue.span().len(), u32::MAX);
        let mut waiting: VecDeque<_> =
            self.origins.iter().map(|&cell| (cell as usize, 0)).collect();
        while let Some((cell, count)) = waiting.pop_front() {
            if counts[cell - self.queue.span().start] <= count {
                continue;
            }
            counts[cell - self.queue.span().start] = count;
            let (here, total) = (self.point(cell), self.totals[cell]);
            for &step in &self.steps.list {
                let there = here.plus(self.origin.spread(step));
                let Some(next) = self.free_cell(there).map(|next| next as usize) else { continue };
                let (from, entered) = match self.origin {
                    Origin::Starts => (here, next),
                    Origin::Goals => (there, cell),
                };
                let offered = total.plus(self.steps.cost(step, self.weights[entered]));
                if offered != self.totals[next] || !self.may_pass(from, step) {
                    continue;
                }
                if offered == total {
                    waiting.push_back((next, count + 1));
                } else {
                    waiting.push_front((next, count));
                }
            }
        }
        self.idle_steps = counts;
        Ok(())
    }

    /// Each row's totals, with [`Total::UNREACHED`] for a wall.
    pub(crate) fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = T>> {
        (1..=self.size.rows()).map(|row| {
            let cells = row * self.stride..row * self.stride + self.size.columns();
            let cells = self.totals[cells.clone()].iter().zip(&self.weights[cells]);
            cells.map(|(&total, weight)| if weight.is_finite() { total } else { T::UNREACHED })
        })
    }

    #[inline(always)]
    fn index(&self, point: Point) -> usize {
        (point.row + 1) * self.stride + point.column
    }

    fn point(&self, cell: usize) -> Point {
        Point::new(cell / self.stride - 1, cell % self.stride)
    }

    #[inline(always)]
    fn free_cell(&self, point: Point) -> Option<Cell> {
        self.weight(point).is_finite().then(|| self.index(point) as Cell)
    }
}

impl<T: Total> Field for Dijkstra<T> {
    type Total = T;

    fn steps(&self) -> &Steps {
        &self.steps
    }

    #[inline(always)]
    fn weight(&self, cell: Point) -> T {
        if self.size.contains(cell) { self.weights[self.index(cell)] } else { T::WALL }
    }

    #[inline(always)]
    fn total(&self, cell: Point) -> Option<T> {
        Some(self.totals[self.free_cell(cell)? as usize]).filter(|total| total.is_reached())
    }

    #[inline(always)]
    fn idle_steps(&self, cell: Point) -> Option<u32> {
        self.idle_steps.get(self.index(cell) - self.queue.span().start).copied()
    }
}
