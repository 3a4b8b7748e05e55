//! The kernel for many small grids: a grid to a lane.
//!
//! **Slice by rows.** A row of a grid is one integer, a bit for each column. One 64-byte vector
//! holds the same row of many grids, and a *plane* of such vectors holds a set of cells in each:
//!
//! ```text
//!               lane 0    lane 1    lane 2
//!  vector 0   | o . # . | o # . . | o . . # | ...      64 grids up to  8 wide, 32 up to 16,
//!  vector 1   | . # . . | . . . # | # # . . | ...      16 grids up to 32 wide,  8 up to 64
//!  vector 2   | . . . # | # . . . | . . # . | ...
//! ```
//!
//! A move up or down is then a choice of vector, and a move sideways is a shift. One *level* of a
//! breadth-first search is a few operations a row, for all the grids at once ([`step`]).
//!
//! **Let the carry run.** Adding a cell to the free cells of its row sends a carry through every
//! free cell to its right, up to the next wall. And a loop that works down the rows can use each
//! row's result in the next. So one *sweep* follows every route that only goes right and down,
//! however long it is ([`sweep`]). A few sweeps down and up fill a region.
//!
//! **Count only the detours.** With four moves, a route's length is fixed by how many of its moves
//! go up or left: each must be made good by one more down or right. So let each sweep allow one more
//! such move. Here each cell shows the sweep that reaches it:
//!
//! ```text
//!  0 # 1 1 1
//!  0 0 0 # 1        the goal is reached in sweep 1, so its distance is
//!  0 # # # 1        3 down + 4 right + 2 x 1 detour = 9
//!  0 0 0 # 1
//! ```
//!
//! That is Hadlock's algorithm (1977), a row at a time. Among scattered walls a handful of sweeps
//! do the work of a level for every move.
//!
//! **Never leave the vector.** A lane that is done just stops counting, and a number for each cell
//! is kept as bit planes until the end ([`numbers`]). The few lanes that outlast their block are
//! gathered into a full one ([`goal`]). A grid that is alone gets no vector at all ([`scalar`]).
//!
//! **Carry on past the lane.** A wider grid is cut into strips, with one bit carried between ([`wide`]).
//!
//! **Let the walls move.** Then a level is a second, and the free cells are made anew for each
//! ([`walls`], [`moving`]).

mod block;
mod goal;
mod moving;
mod numbers;
mod pack;
pub(super) mod prefetch;
mod questions;
mod row;
mod scalar;
mod step;
mod sweep;
mod walls;
pub(crate) mod wide;

use fearless_simd::{Simd, u8x64, u16x32, u32x16, u64x8};

use self::questions::Kernel;
pub(super) use self::row::vectorized;
use self::scalar::Scalar;
use self::wide::Wide;
use super::job::{Engine, Job};
use crate::base::{Isa, Prefetch, with_isa};
use crate::grid::model::clock::Schedule;
use crate::grid::{Question, Rules, Size, SizeError};

const VECTOR_BITS: usize = 512;
/// Every level costs every row, so on taller grids the tiles are faster.
const MAX_ROWS: usize = 256;
/// The most cells of a grid that is worth a vector even when it is alone in it.
const SMALL: usize = 1024;

/// Whether grids of this size can be put in lanes. Bits and bytes must count from the same end.
pub(crate) fn can_hold(size: Size) -> bool {
    size.columns() <= 64 && cfg!(target_endian = "little")
}

/// Whether lanes are the better engine for `job`.
pub(crate) fn are_better(job: &Job<'_>) -> bool {
    let size = job.size();
    can_hold(size) && size.rows() <= MAX_ROWS && (job.len > 2 || size.cells() <= SMALL)
}

/// Whether the kernel may give up on a grid that has a very long route.
pub(crate) fn may_give_up(rules: &Rules, question: Question, size: Size) -> bool {
    if rules.walls_move() {
        // No engine plays a second sooner. But a route keeps a plane for each, which must have a limit.
        return question == Question::Route;
    }
    let has_one_search = question.uses_starts() || question.uses_goals();
    size.cells() > SMALL && has_one_search
}

pub(crate) fn wide_engine<'a>(isa: Isa, size: Size) -> Result<Box<dyn Engine + 'a>, SizeError> {
    with_isa!(isa, simd => Ok(Box::new(Wide::new(simd, size)?) as Box<dyn Engine>))
}

/// The narrowest lane that holds a row, and any count that a search can reach.
fn lane_bits(rules: &Rules, job: &Job<'_>) -> usize {
    let count_bits = most_levels(rules, job).ilog2() as usize + 1;
    job.size().columns().max(count_bits).next_power_of_two().max(8)
}

/// How many grids the kernel takes at once.
pub(crate) fn count(rules: &Rules, job: &Job<'_>) -> usize {
    VECTOR_BITS / lane_bits(rules, job)
}

pub(crate) fn engine<'a>(isa: Isa, rules: &'a Rules, job: &Job<'_>) -> Box<dyn Engine + 'a> {
    fn with_lanes<'a, S: Simd + Prefetch>(
        simd: S,
        rules: &'a Rules,
        job: &Job<'_>,
    ) -> Box<dyn Engine + 'a> {
        let size = job.size();
        match lane_bits(rules, job) {
            8 => Box::new(Kernel::<u8x64<S>>::new(simd, rules, size)),
            16 => Box::new(Kernel::<u16x32<S>>::new(simd, rules, size)),
            32 => Box::new(Kernel::<u32x16<S>>::new(simd, rules, size)),
            _ => Box::new(Kernel::<u64x8<S>>::new(simd, rules, size)),
        }
    }
    if job.len == 1 {
        return Box::new(Kernel::<Scalar>::new(Isa::portable(), rules, job.size()));
    }
    with_isa!(isa, simd => with_lanes(simd, rules, job))
}

/// More than any count of levels, with the wait for the last player of a block to depart.
fn most_levels(rules: &Rules, job: &Job<'_>) -> u64 {
    let size = job.size();
    if !rules.walls_move() {
        return (size.cells() + size.rows() + 1) as u64;
    }
    let schedule = Schedule::of(rules.motion(), size);
    schedule.longest_search(size)
        + if job.departures.len() > 1 { schedule.horizon() } else { 0 }
        + 1
}
