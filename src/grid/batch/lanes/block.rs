//! A search in progress on one block: as many grids as a vector has lanes.

use std::mem;
use std::ops::Range;

use super::pack::Packer;
use super::prefetch::Prefetcher;
use super::row::{Row, vectorized};
use super::step::{Stencil, Stepper};
use super::sweep;
use crate::grid::{Diagonals, Ends, Grids, Rules, Size};

/// One way to reach further.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pass {
    /// By one move.
    Level,
    /// By one move up or left, and any number down and right. It needs the four moves.
    Detour,
    /// By any number of moves. It needs walls that stand still.
    Spread,
}

/// Each plane has a vector for each row, and then an empty one.
pub(super) struct Block<'a, R: Row> {
    pub stepper: Stepper<'a>,
    packer: Packer<R>,
    prefetcher: Prefetcher,
    /// How many lanes are in use. The others have no free cell.
    lanes: usize,
    /// If walls fall, as many rows with no walls come first: at second `t` it is read `t` rows higher.
    free: Vec<R>,
    sky: usize,
    /// Where the search has been or, while walls fall, where the player can be.
    pub reached: Vec<R>,
    next: Vec<R>,
    pub goals: Vec<R>,
    /// No other row has a goal.
    goal_rows: Range<usize>,
}

impl<'a, R: Row> Block<'a, R> {
    pub fn new(simd: R::Simd, rules: &'a Rules, size: Size) -> Self {
        let (packer, sky) = (Packer::new(simd, size), if rules.falls() { size.rows() } else { 0 });
        let plane = |more: usize| vec![R::repeat(simd, 0); size.rows() + 1 + more];
        let mut free = plane(sky);
        free[..sky].fill(packer.full_row());
        Self {
            stepper: Stepper { stencil: Stencil::of(rules), rules, size, reversed: false },
            packer,
            prefetcher: Prefetcher::default(),
            lanes: 0,
            free,
            sky,
            reached: plane(0),
            next: plane(0),
            goals: plane(0),
            goal_rows: 0..0,
        }
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.stepper.size.rows()
    }

    /// A bit for each lane that holds a grid.
    #[inline(always)]
    pub fn lanes_in_use(&self) -> u64 {
        u64::MAX >> (64 - self.lanes)
    }

    /// An empty row.
    #[inline(always)]
    pub fn none(&self) -> R {
        self.goals[0].none()
    }

    /// The free cells at one second.
    #[inline(always)]
    pub fn free(&self, second: usize) -> &[R] {
        &self.free[self.sky.saturating_sub(second)..][..=self.rows()]
    }

    /// Takes the walls of some `grids`, whose answers will go to the memory of `out`.
    pub fn load_walls(&mut self, walls: Grids<'_>, grids: Range<usize>, out: &[u8]) {
        let rows = self.sky..self.sky + self.rows();
        let later = walls.data.get(grids.end * walls.grid_bytes()..).unwrap_or_default();
        let next_block = &later[..later.len().min(R::LANES * walls.grid_bytes())];
        self.prefetcher.plan(self.none().simd(), [out, next_block]);
        self.lanes = grids.len();
        self.packer.unset_cells(walls, grids.start, self.lanes, &mut self.free[rows]);
    }

    /// Begins a search from the free ones of `starts`.
    pub fn load_starts(&mut self, starts: Ends<'_>) {
        let rows = self.rows();
        let rows = self.packer.ends(starts, self.lanes, &mut self.reached[..rows]);
        vectorized!(self.none().simd(), {
            for (cells, &free) in
                self.reached[rows.clone()].iter_mut().zip(&self.free[self.sky + rows.start..])
            {
                *cells = *cells & free;
            }
        });
    }

    pub fn load_goals(&mut self, goals: Ends<'_>) {
        let rows = self.rows();
        self.goal_rows = self.packer.ends(goals, self.lanes, &mut self.goals[..rows]);
    }

    /// Copies the search in one lane of `other` into lane `to`. Its walls must stand still.
    pub fn copy_lane(&mut self, other: &Self, from: usize, to: usize) {
        let copy = |target: &mut [R], source: &[R]| {
            for (target, source) in target.iter_mut().zip(source) {
                target.set_lane(to % R::LANES, source.lane(from % R::LANES));
            }
        };
        let (own, others) = (&self.goal_rows, &other.goal_rows);
        let top = if own.is_empty() { others.start } else { own.start.min(others.start) };
        self.goal_rows = top..own.end.max(others.end);
        copy(&mut self.free, &other.free);
        copy(&mut self.reached, &other.reached);
        copy(&mut self.goals[self.goal_rows.clone()], &other.goals[top..]);
    }

    /// Reaches what costs no `pass` at all.
    #[inline(always)]
    pub fn begin(&mut self, pass: Pass) {
        if pass == Pass::Detour {
            let (reached, free) = self.planes();
            sweep::down::<R, false>(reached, free);
        }
    }

    /// Makes the pass with this `number`, counted from 0. A lane of the result is zero only if
    /// nothing more can happen in it.
    #[inline(always)]
    pub fn advance(&mut self, pass: Pass, number: usize) -> R {
        match pass {
            Pass::Level => self.step(number),
            Pass::Spread => self.spread(),
            Pass::Detour => {
                let (reached, free) = self.planes();
                sweep::detour(reached, free)
            }
        }
    }

    /// Flags the lanes that have not reached a goal.
    #[inline(always)]
    pub fn short_of_goal(&self) -> R {
        let mut met = self.none();
        for row in self.goal_rows.clone() {
            met = met | self.reached[row] & self.goals[row];
        }
        met.is_empty()
    }

    /// Makes one move, with the walls as they are at `second`. A lane of the result is zero if
    /// nothing more can happen in it.
    #[inline(always)]
    pub fn step(&mut self, second: usize) -> R {
        self.prefetcher.pass(self.none().simd());
        let free = &self.free[self.sky.saturating_sub(second)..][..self.reached.len()];
        // The fall that ended the last second is applied only now, as a goal is won before it.
        let mut alive = free[0].none();
        if self.sky > 0 {
            for (cells, &free) in self.reached.iter_mut().zip(free) {
                *cells = *cells & free;
                alive = alive | *cells;
            }
        }
        // Once the walls are gone, keeping every cell changes no distance, and ends the search.
        let is_settled = second >= self.sky;
        let changed = self.stepper.step(&self.reached, free, &mut self.next, is_settled);
        mem::swap(&mut self.reached, &mut self.next);
        if is_settled { changed } else { alive }
    }

    /// Whether sweeps can fill a region, and if so whether it holds together by its corners. A
    /// diagonal step past a free cell leads nowhere that two straight ones do not.
    #[inline(always)]
    pub fn joins_diagonally(&self) -> Option<bool> {
        match self.stepper.stencil {
            Stencil::Four => Some(false),
            Stencil::Eight(rule) => Some(rule == Diagonals::Always),
            Stencil::Listed => None,
        }
    }

    /// Reaches further among standing walls, by any number of moves. A lane of the result is zero
    /// only if nothing more can be reached in it.
    pub fn spread(&mut self) -> R {
        vectorized!(self.none().simd(), {
            match self.joins_diagonally() {
                Some(false) => self.sweep_down_and_up::<false>(),
                Some(true) => self.sweep_down_and_up::<true>(),
                None => self.step(0),
            }
        })
    }

    #[inline(always)]
    fn sweep_down_and_up<const DIAGONALS: bool>(&mut self) -> R {
        let (reached, free) = self.planes();
        sweep::down::<R, DIAGONALS>(reached, free);
        let (reached, free) = self.planes();
        sweep::up::<R, DIAGONALS>(reached, free)
    }

    /// The reached cells, to change in one pass, and the free cells of standing walls.
    #[inline(always)]
    pub fn planes(&mut self) -> (&mut [R], &[R]) {
        self.prefetcher.pass(self.none().simd());
        (&mut self.reached, &self.free)
    }
}
