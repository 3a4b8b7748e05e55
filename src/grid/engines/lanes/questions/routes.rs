//! Routes, traced back through the plane of each level.
//!
//! Each step back waits for the one before, and which move it takes is a coin toss. So the lanes take
//! turns, and a step chooses its move without a branch.

use std::hint::select_unpredictable;

use super::super::block::Pass;
use super::super::goal;
use super::super::row::{Row, vectorized};
use super::Kernel;
use crate::grid::engines::job::Job;
use crate::grid::{Diagonals, Point, Routes, Rules};

/// Bits for each row of the 3x3 square around a cell.
const SQUARE_STRIDE: u32 = 4;

/// A route that is being traced.
#[derive(Clone, Copy)]
pub(super) struct Trace {
    lane: usize,
    cell: Point,
    /// Where the plane of its level begins in the history.
    level: usize,
    /// The places of this cell, and of the route's first, among all the cells of the routes.
    place: usize,
    first_place: usize,
}

/// For each move, the bit of the square around a cell from which it comes there. `None` if a move is
/// longer, or needs more than its two ends.
pub(super) fn sources_in_square(rules: &Rules) -> Option<Vec<u32>> {
    let source = |&(down, right): &(i32, i32)| {
        let is_short = down.unsigned_abs() <= 1 && right.unsigned_abs() <= 1;
        is_short.then(|| (1 - down) as u32 * SQUARE_STRIDE + (1 - right) as u32)
    };
    (rules.diagonals() == Diagonals::Always).then_some(())?;
    rules.moves().vectors().iter().map(source).collect()
}

impl<R: Row> Kernel<'_, R> {
    pub(super) fn routes(&mut self, job: &Job<'_>, routes: &mut Routes) {
        self.block.load_starts(job.starts);
        self.block.load_goals(job.goals);
        self.saved.clear();
        let (levels, ..) =
            goal::search(&mut self.block, job, Pass::Level, false, Some(&mut self.saved));
        let (block, height) = (&self.block, self.block.reached.len());
        let sources = self.sources.get_or_insert_with(|| sources_in_square(self.rules));
        for lane in 0..job.len {
            let Some(distance) = (levels.lane(lane) as usize).checked_sub(1) else {
                routes.push(None);
                continue;
            };
            let level = |moves: usize| (block.delays.lane(lane) as usize + moves) * height;
            let goal = block.first_goal(&self.saved[level(distance)..], lane);
            if sources.is_some() {
                let place = routes.push_unfinished(distance + 1, goal) - 1;
                let first_place = place - distance;
                self.traces.push(Trace {
                    lane,
                    cell: goal,
                    level: level(distance),
                    place,
                    first_place,
                });
                continue;
            }
            let is_free = |at| block.has(&block.free, lane, at);
            let is_at = |at, moves| block.has(&self.saved[level(moves as usize)..], lane, at);
            self.rules.trace_back(goal, distance as u32, is_free, is_at, &mut self.route);
            routes.push(Some(&self.route));
        }
        if let Some(sources) = sources {
            let (traces, history, cells) = (&mut self.traces, &self.saved[..], routes.cells_mut());
            vectorized!(self.simd, trace_in_turn(traces, history, height, sources, cells));
        }
    }
}

#[inline(always)]
fn trace_in_turn<R: Row>(
    traces: &mut Vec<Trace>,
    history: &[R],
    height: usize,
    sources: &[u32],
    cells: &mut [Point],
) {
    // The shortest come last, and so can be dropped as they end.
    traces.sort_unstable_by_key(|trace| trace.first_place as isize - trace.place as isize);
    while !traces.is_empty() {
        while traces.pop_if(|trace| trace.place == trace.first_place).is_some() {}
        for trace in traces.iter_mut() {
            trace.level -= height;
            let around =
                square(history, trace.level + trace.cell.row, trace.lane, trace.cell.column);
            let first_that_fits = |later, &source: &u32| {
                select_unpredictable(around >> source & 1 == 1, source, later)
            };
            let source = sources.iter().rfold(0, first_that_fits);
            let (down, right) =
                ((source / SQUARE_STRIDE) as usize, (source % SQUARE_STRIDE) as usize);
            trace.cell = Point::new(trace.cell.row + down - 1, trace.cell.column + right - 1);
            trace.place -= 1;
            cells[trace.place] = trace.cell;
        }
    }
}

/// The 3x3 square around a `column` of one vector. Each plane ends with an empty row, which serves
/// also as the row above the next.
#[inline(always)]
fn square<R: Row>(history: &[R], vector: usize, lane: usize, column: usize) -> u64 {
    let three = |vector: usize| {
        let row = history.get(vector).map_or(0, |row| row.lane(lane % R::LANES));
        match R::WIDTH {
            ..64 => row << 1 >> column & 0b111,
            _ => row << 1 >> column & 1 | (row >> column & 0b11) << 1,
        }
    };
    three(vector.wrapping_sub(1))
        | three(vector) << SQUARE_STRIDE
        | three(vector + 1) << (2 * SQUARE_STRIDE)
}
