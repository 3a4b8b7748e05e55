//! A search in progress on one block: as many grids as a vector has lanes.

use std::ops::Range;

use super::moving::Moving;
use super::pack::{Packer, Selection};
use super::prefetch::Prefetcher;
use super::row::{Row, vectorized};
use super::step::Stepper;
use super::sweep::{self, Planes};
use crate::grid::engines::job::Job;
use crate::grid::engines::plan::Stencil;
use crate::grid::{Diagonals, Ends, Point, Rules, RulesError, Size, memory};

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

impl Pass {
    /// How many [`Block::advance`] makes at a time.
    pub fn at_once(self) -> usize {
        if self == Self::Detour { 2 } else { 1 }
    }

    /// How many of them take as long, for each grid of a block, as a search of the tiles would.
    fn break_even(self) -> usize {
        if self == Self::Spread { 384 } else { 1536 }
    }
}

/// Each plane has a vector for each row, and then an empty one.
pub(super) struct Block<'a, R: Row> {
    pub stepper: Stepper<'a>,
    pub packer: Packer<R>,
    pub prefetcher: Prefetcher,
    /// How many lanes are in use. The others have no free cell.
    lanes: usize,
    /// The free cells at this second, after so many rows that moving walls may need.
    pub free: Vec<R>,
    pub rows_above: usize,
    pub moving: Option<Moving<R>>,
    /// How many seconds after the first each lane's player departs.
    pub delays: R,
    /// Where the search has been or, while walls move, where the player can be.
    pub reached: Vec<R>,
    /// The same one pass earlier, after a level or a detour.
    pub previous: Vec<R>,
    pub goals: Vec<R>,
    /// Whether a search ends when the tiles would have been quicker.
    pub may_give_up: bool,
    /// No other row has a start, or a goal.
    start_rows: Range<usize>,
    goal_rows: Range<usize>,
}

impl<'a, R: Row> Block<'a, R> {
    pub fn new(simd: R::Simd, rules: &'a Rules, size: Size) -> Self {
        let packer = Packer::new(simd, size);
        let moving = rules.walls_move().then(|| Moving::new(simd, rules, size));
        let rows_above = moving.as_ref().map_or(0, |moving| moving.walls.rows_above(0));
        let plane = |more: usize| R::plane(simd, size.rows() + 1 + more);
        let mut free = plane(rows_above);
        free[..rows_above].fill(packer.full_row());
        Self {
            stepper: Stepper::new(rules, size),
            packer,
            prefetcher: Prefetcher::default(),
            lanes: 0,
            free,
            rows_above,
            moving,
            delays: R::repeat(simd, 0),
            reached: plane(0),
            previous: plane(0),
            goals: plane(0),
            may_give_up: false,
            start_rows: 0..size.rows(),
            goal_rows: 0..0,
        }
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.stepper.size.rows()
    }

    /// A bit for each lane that holds a grid, and a goal that is or can become free.
    #[inline(always)]
    pub fn lanes_to_search(&self) -> u64 {
        let on_walls =
            if self.moving.is_some() { 0 } else { self.short_of_goal(&self.free).occupied() };
        u64::MAX >> (64 - self.lanes) & !on_walls
    }

    /// The passes after which a search gives up.
    #[inline(always)]
    pub fn most_passes(&self, pass: Pass) -> usize {
        if self.may_give_up { pass.break_even() } else { usize::MAX }
    }

    /// The first goal among the `cells` of one lane, which must have one.
    pub fn first_goal(&self, cells: &[R], lane: usize) -> Point {
        let goal_in = |row: usize| {
            let met = cells[row].lane(lane) & self.goals[row].lane(lane);
            (met != 0).then(|| Point::new(row, met.trailing_zeros() as usize))
        };
        self.goal_rows.clone().find_map(goal_in).expect("a goal was reached")
    }

    /// An empty row.
    #[inline(always)]
    pub fn none(&self) -> R {
        self.goals[0].none()
    }

    /// Whether one lane of a `plane` has a cell.
    #[inline(always)]
    pub fn has(&self, plane: &[R], lane: usize, cell: Point) -> bool {
        self.stepper.size.contains(cell) && plane[cell.row].lane(lane) >> cell.column & 1 == 1
    }

    /// Takes the walls of some `grids`.
    pub fn load_walls(&mut self, job: &Job<'_>, grids: Range<usize>) -> Result<(), RulesError> {
        self.lanes = grids.len();
        if self.moving.is_some() {
            return self.load_moving_walls(job, grids);
        }
        let rows = self.rows();
        let (plane, stream) = (&mut self.free[..rows], &mut self.prefetcher.input);
        self.packer.unset_cells(Selection::of(job.walls, grids), plane, stream);
        Ok(())
    }

    /// Begins a search from the free ones of `starts`.
    pub fn load_starts(&mut self, starts: Ends<'_>) {
        let rows = self.rows();
        self.start_rows = self.packer.ends(starts, self.lanes, &mut self.reached[..rows]);
        vectorized!(self.none().simd(), {
            self.hold_back_late_starts();
            let free = &self.free[self.rows_above + self.start_rows.start..];
            for (cells, &free) in self.reached[self.start_rows.clone()].iter_mut().zip(free) {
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
        let (from, to) = (from % R::LANES, to % R::LANES);
        let sources = other.free.iter().zip(&other.reached);
        for ((free, reached), source) in self.free.iter_mut().zip(&mut self.reached).zip(sources) {
            free.set_lane(to, source.0.lane(from));
            reached.set_lane(to, source.1.lane(from));
        }
        let (own, others) = (&self.goal_rows, &other.goal_rows);
        let top = if own.is_empty() { others.start } else { own.start.min(others.start) };
        self.goal_rows = top..own.end.max(others.end);
        for row in self.goal_rows.clone() {
            self.goals[row].set_lane(to, other.goals[row].lane(from));
        }
    }

    /// Prepares for passes from the starts, and reaches what costs none at all.
    #[inline(always)]
    pub fn begin(&mut self, pass: Pass) {
        match pass {
            Pass::Level => self.previous.fill(self.goals[0].none()),
            Pass::Detour => sweep::down::<R, false>(self.planes()),
            Pass::Spread => {}
        }
    }

    /// Makes [one or two](Pass::at_once) passes, when so many have been `made`. A lane of the result
    /// is zero only if nothing more can happen in it. Moving walls need the block's part of the `job`.
    #[inline(always)]
    pub fn advance(&mut self, job: &Job<'_>, pass: Pass, made: usize) -> R {
        match pass {
            Pass::Level => {
                let rows = self.rows_within(made + 1);
                match self.moving {
                    Some(_) => self.play_second(job, rows, made),
                    None => self.step_in::<false>(rows, true),
                }
            }
            Pass::Spread => self.spread(),
            Pass::Detour => {
                let prefetches = self.prefetcher.take(2 * (self.rows() - 1));
                sweep::two_detours((&mut self.reached, &self.free, prefetches), &mut self.previous)
            }
        }
    }

    /// The rows that so many `moves` from a start can lead to.
    #[inline(always)]
    pub fn rows_within(&self, moves: usize) -> Range<usize> {
        let (starts, reach) = (&self.start_rows, self.stepper.rise.saturating_mul(moves));
        starts.start.saturating_sub(reach)..self.rows().min(starts.end.saturating_add(reach))
    }

    /// Flags the lanes in which `cells` has no goal.
    #[inline(always)]
    pub fn short_of_goal(&self, cells: &[R]) -> R {
        let mut met = self.none();
        let (cells, goals) = (&cells[self.goal_rows.clone()], &self.goals[self.goal_rows.clone()]);
        for row in 0..cells.len() {
            met = met | cells[row] & goals[row];
        }
        met.is_empty()
    }

    /// Makes one move among standing walls. A lane of the result is zero if it reached nothing new.
    #[inline(always)]
    pub fn step(&mut self) -> R {
        self.step_in::<false>(0..self.rows(), true)
    }

    /// Makes one move, which must begin and end in `rows`. `previous` must be empty outside them. If
    /// it may `keep` the cells that it moves from, a lane of the result is zero if it has no others.
    #[inline(always)]
    pub fn step_in<const INLINE: bool>(&mut self, rows: Range<usize>, keep: bool) -> R {
        let (prefetches, rows) = (self.prefetcher.take(rows.len()), rows.start..rows.end + 1);
        let free = &self.free[self.rows_above..][rows.clone()];
        let (cells, next) = (&self.reached[rows.clone()], &mut self.previous[rows]);
        let new = match INLINE {
            true => self.stepper.step_inline(cells, free, next, keep, prefetches),
            false => self.stepper.step(cells, free, next, keep, prefetches),
        };
        memory::swap(&mut self.reached, &mut self.previous);
        new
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
                None => self.step(),
            }
        })
    }

    #[inline(always)]
    fn sweep_down_and_up<const DIAGONALS: bool>(&mut self) -> R {
        sweep::down::<R, DIAGONALS>(self.planes());
        sweep::up::<R, DIAGONALS>(self.planes())
    }

    /// The reached cells, to change in one pass, and the free cells of standing walls.
    #[inline(always)]
    fn planes(&mut self) -> Planes<'_, R> {
        let prefetches = self.prefetcher.take(self.rows());
        (&mut self.reached, &self.free, prefetches)
    }
}
