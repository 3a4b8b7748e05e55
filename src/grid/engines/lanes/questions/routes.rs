//! Routes, traced back through the plane of each pass.
//!
//! After levels, the cell before any other is in the plane before its own. After detours that holds
//! only if the move between them went up or left. Otherwise both are in the same plane.
//!
//! Each step back waits for the one before, and which move it takes is a coin toss. So the lanes take
//! turns, and a step looks its move up.

use std::cmp::Reverse;

use super::super::block::Pass;
use super::super::goal::{self, Progress};
use super::super::row::{Row, vectorized};
use super::{Kernel, Outcome, length};
use crate::grid::engines::job::Job;
use crate::grid::{Diagonals, Point, Routes, Rules, RulesError};

/// A route that is being traced.
#[derive(Clone, Copy)]
pub(super) struct Trace {
    lane: usize,
    moves: usize,
    /// Where its goal is among all the cells of the routes.
    last: usize,
    /// Where the history has the row above the latest cell, in the plane before that cell's own.
    above: usize,
}

impl Trace {
    /// Puts the shortest last, so that they can be dropped as they end.
    fn sort(traces: &mut [Self]) {
        traces.sort_unstable_by_key(|trace| Reverse(trace.moves));
    }
}

/// A move made backwards, as numbers to add with wrapping.
#[derive(Clone, Copy, Default)]
struct StepBack {
    rows: usize,
    columns: usize,
    vectors: usize,
}

/// Finds the first of the rules' moves by which a cell can have been entered.
struct Tracer {
    /// For each of the three rows around a cell, and each set of that row's three cells, a bit for
    /// each move that comes from one of them.
    entries: [[u16; 8]; 3],
    steps: [StepBack; u16::BITS as usize],
    /// From the plane in which the cells below and right are looked up, to that for those above and left.
    lead: usize,
}

impl Tracer {
    /// Whether each move is to a neighbour, and needs only its two ends to be free.
    fn can_follow(rules: &Rules) -> bool {
        let is_short =
            |&(down, right): &(i32, i32)| down.unsigned_abs() | right.unsigned_abs() <= 1;
        rules.diagonals() == Diagonals::Always && rules.moves().vectors().iter().all(is_short)
    }

    /// For planes of this `height`, which were made by `pass`.
    fn new(rules: &Rules, pass: Pass, height: usize) -> Self {
        let mut tracer = Self {
            entries: Default::default(),
            steps: Default::default(),
            lead: if pass == Pass::Detour { height } else { 0 },
        };
        for (place, &(down, right)) in rules.moves().vectors().iter().enumerate() {
            let (row, column) = ((1 - down) as usize, (1 - right) as usize);
            for cells in (0..8).filter(|cells| cells >> column & 1 == 1) {
                tracer.entries[row][cells] |= 1 << place;
            }
            let rows = -down as usize;
            let stays_in_plane = pass == Pass::Detour && down + right > 0;
            let vectors = if stays_in_plane { rows } else { rows.wrapping_sub(height) };
            tracer.steps[place] = StepBack { rows, columns: -right as usize, vectors };
        }
        tracer
    }

    /// The way back from a trace's latest cell, which is in this `column`.
    #[inline(always)]
    fn step_back<R: Row>(&self, history: &[R], trace: &Trace, column: usize) -> StepBack {
        const LEFT: usize = 0b001;
        let around = |row: &R| {
            let cells = row.lane(trace.lane % R::LANES);
            let three = match R::WIDTH {
                ..64 => cells << 1 >> column & 0b111,
                _ => cells << 1 >> column & 1 | (cells >> column & 0b11) << 1,
            };
            three as usize
        };
        let rows_from = |first: usize| history[first..].first_chunk().expect("it is in a plane");
        let [above, leading_here] = rows_from(trace.above + self.lead);
        let [here, below] = rows_from(trace.above + 1);
        let beside = around(leading_here) & LEFT | around(here) & !LEFT;
        let entries = self.entries[0][around(above)]
            | self.entries[1][beside]
            | self.entries[2][around(below)];
        self.steps[entries.trailing_zeros() as usize % self.steps.len()]
    }

    /// Fills in all the `cells` of the routes before their goals.
    #[inline(always)]
    fn trace_in_turn<R: Row>(&self, traces: &mut Vec<Trace>, history: &[R], cells: &mut [Point]) {
        Trace::sort(traces);
        let mut made = 0;
        while !traces.is_empty() {
            while traces.pop_if(|trace| trace.moves == made).is_some() {}
            made += 1;
            for trace in traces.iter_mut() {
                let [before, cell] =
                    cells[trace.last - made..].first_chunk_mut().expect("it is in a route");
                let step = self.step_back(history, trace, cell.column);
                before.row = cell.row.wrapping_add(step.rows);
                before.column = cell.column.wrapping_add(step.columns);
                trace.above = trace.above.wrapping_add(step.vectors);
            }
        }
    }
}

impl<R: Row> Kernel<'_, R> {
    /// Routes are added in order, so to give up on a block is to give up on all after it.
    pub(super) fn routes(&mut self, job: &Job<'_>, routes: &mut Routes) -> Result<(), RulesError> {
        for grids in job.blocks(R::LANES) {
            self.block.load_walls(job, grids.clone())?;
            if self.routes_of_block(&job.slice(grids.clone()), routes) == Outcome::GivenUp {
                self.unanswered.extend(grids.start..job.len);
                break;
            }
        }
        Ok(())
    }

    fn routes_of_block(&mut self, job: &Job<'_>, routes: &mut Routes) -> Outcome {
        let is_traced_in_turn = Tracer::can_follow(self.rules);
        let pairs = job.pairs().filter(|_| is_traced_in_turn && self.can_count_detours());
        let pass = if pairs.is_some() { Pass::Detour } else { Pass::Level };
        self.block.load_starts(job.starts);
        self.block.load_goals(job.goals);

        // Each plane ends with an empty row, which serves also as the row above the next. So the
        // history begins with such a row, and an empty plane to come before the first.
        let height = self.block.reached.len();
        let plane_after = |passes: usize| 1 + (1 + passes) * height;
        self.saved.clear();
        self.saved.resize(plane_after(0), self.block.none());
        let Progress { counts, busy: 0, .. } =
            goal::search(&mut self.block, job, pass, false, Some(&mut self.saved))
        else {
            return Outcome::GivenUp;
        };

        let (block, history) = (&self.block, &self.saved[..]);
        for lane in 0..job.len {
            let Some(passes) = (counts.lane(lane) as usize).checked_sub(1) else {
                routes.push(None);
                continue;
            };
            let plane = |passes: usize| plane_after(block.delays.lane(lane) as usize + passes);
            let goal = block.first_goal(&history[plane(passes)..], lane);
            if is_traced_in_turn {
                let moves = pairs.map_or(passes, |pair| length(pair(lane), passes as i32) as usize);
                let last = routes.push_unfinished(moves + 1, goal) - 1;
                let above = plane(passes) - height + goal.row - 1;
                self.traces.push(Trace { lane, moves, last, above });
            } else {
                let is_free = |at| block.has(&block.free, lane, at);
                let is_at = |at, moves| block.has(&history[plane(moves as usize)..], lane, at);
                self.rules.trace_back(goal, passes as u32, is_free, is_at, &mut self.route);
                routes.push(Some(&self.route));
            }
        }
        if is_traced_in_turn {
            let (tracer, traces) = (Tracer::new(self.rules, pass, height), &mut self.traces);
            vectorized!(self.simd, tracer.trace_in_turn(traces, history, routes.cells_mut()));
        }
        Outcome::Answered
    }
}
