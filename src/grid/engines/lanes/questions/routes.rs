//! Routes, traced back through the plane of each level.
//!
//! Each step back waits for the one before, and which move it takes is a coin toss. So the lanes take
//! turns, and a step looks its move up.

use super::super::block::Pass;
use super::super::goal;
use super::super::row::{Row, vectorized};
use super::Kernel;
use crate::grid::engines::job::Job;
use crate::grid::{Diagonals, Point, Routes, Rules};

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

/// The first move by which a cell can have been entered, for each of the three rows around it, and for
/// each set of that row's three cells. The least of three entries is the first move of all.
#[derive(Clone, Copy)]
struct FirstMoves([[Source; 8]; 3]);

/// A move's place in the list, then the row and the column of the 3x3 square that it comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Source(u8);

impl Source {
    const NONE: Self = Self(u8::MAX);

    fn new(place: usize, row: usize, column: usize) -> Self {
        Self((place << 4 | row << 2 | column) as u8)
    }

    /// Where it is, in the square around `cell`.
    #[inline(always)]
    fn beside(self, cell: Point) -> Point {
        let (row, column) = (usize::from(self.0 >> 2 & 3), usize::from(self.0 & 3));
        Point::new(cell.row + row - 1, cell.column + column - 1)
    }
}

impl FirstMoves {
    /// `None` if a move is longer than one cell, or needs more than its two ends to be free.
    fn of(rules: &Rules) -> Option<Self> {
        (rules.diagonals() == Diagonals::Always).then_some(())?;
        let mut table = [[Source::NONE; 8]; 3];
        for (place, &(down, right)) in rules.moves().vectors().iter().enumerate() {
            (down.unsigned_abs() <= 1 && right.unsigned_abs() <= 1).then_some(())?;
            let (row, column) = ((1 - down) as usize, (1 - right) as usize);
            for cells in (0..8).filter(|cells| cells >> column & 1 == 1) {
                table[row][cells] = table[row][cells].min(Source::new(place, row, column));
            }
        }
        Some(Self(table))
    }

    /// The cell before a trace's own, which is in the plane of its level. Each plane ends with an empty
    /// row, which serves also as the row above the next.
    #[inline(always)]
    fn cell_before<R: Row>(&self, history: &[R], Trace { lane, cell, level, .. }: Trace) -> Point {
        let mut first = Source::NONE;
        for row in 0..3 {
            let vector = history.get((level + cell.row + row).wrapping_sub(1));
            let cells = vector.map_or(0, |vector| vector.lane(lane % R::LANES));
            let three = match R::WIDTH {
                ..64 => cells << 1 >> cell.column & 0b111,
                _ => cells << 1 >> cell.column & 1 | (cells >> cell.column & 0b11) << 1,
            };
            first = first.min(self.0[row][three as usize]);
        }
        first.beside(cell)
    }
}

impl<R: Row> Kernel<'_, R> {
    pub(super) fn routes(&mut self, job: &Job<'_>, routes: &mut Routes) {
        self.block.load_starts(job.starts);
        self.block.load_goals(job.goals);
        self.saved.clear();
        let (levels, ..) =
            goal::search(&mut self.block, job, Pass::Level, false, Some(&mut self.saved));
        let (block, height) = (&self.block, self.block.reached.len());
        let first_moves = FirstMoves::of(self.rules);
        for lane in 0..job.len {
            let Some(distance) = (levels.lane(lane) as usize).checked_sub(1) else {
                routes.push(None);
                continue;
            };
            let level = |moves: usize| (block.delays.lane(lane) as usize + moves) * height;
            let goal = block.first_goal(&self.saved[level(distance)..], lane);
            if first_moves.is_some() {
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
        if let Some(first_moves) = &first_moves {
            let (traces, history, cells) = (&mut self.traces, &self.saved[..], routes.cells_mut());
            vectorized!(self.simd, trace_in_turn(traces, history, height, first_moves, cells));
        }
    }
}

#[inline(always)]
fn trace_in_turn<R: Row>(
    traces: &mut Vec<Trace>,
    history: &[R],
    height: usize,
    first_moves: &FirstMoves,
    cells: &mut [Point],
) {
    // The shortest come last, and so can be dropped as they end.
    traces.sort_unstable_by_key(|trace| trace.first_place as isize - trace.place as isize);
    while !traces.is_empty() {
        while traces.pop_if(|trace| trace.place == trace.first_place).is_some() {}
        for trace in traces.iter_mut() {
            trace.level -= height;
            trace.cell = first_moves.cell_before(history, *trace);
            trace.place -= 1;
            cells[trace.place] = trace.cell;
        }
    }
}
