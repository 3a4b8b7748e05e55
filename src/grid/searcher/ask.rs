//! Any question about any query, a grid at a time.

use std::mem;

use super::Searcher;
use crate::grid::engines::frames::{Case, Frames};
use crate::grid::engines::job::{Engine, Job};
use crate::grid::engines::plan::Method;
use crate::grid::engines::tiles::{CellSet, CellSetBuffer, Direction, Limit, Tiles};
use crate::grid::engines::weighted::{LaneUse, Weighted};
use crate::grid::memory::{get_or_make, reserve};
use crate::grid::{
    Answers, Ends, Grid, Length, Octile, Point, Query, Question, RulesError, SizeError,
};

/// One grid of a job, with its ends, in buffers that are reused.
#[derive(Clone, Default)]
pub(super) struct Unpacked {
    grid: Option<Grid>,
    starts: CellSetBuffer,
    goals: CellSetBuffer,
    /// The starts and the goals again, for the jumps, which queue each one.
    listed: [Vec<Point>; 2],
    /// Whether the jumps' copy of the walls is of the query's one map.
    has_copied_map: bool,
}

/// A grid with its ends.
#[derive(Clone, Copy)]
struct Puzzle<'a> {
    grid: &'a Grid,
    starts: CellSet<'a>,
    goals: CellSet<'a>,
}

impl Unpacked {
    fn load<'a>(&'a mut self, job: &Job<'a>, index: usize) -> Result<Puzzle<'a>, SizeError> {
        Ok(Puzzle {
            grid: job.tiles(index, &mut self.grid)?,
            starts: self.starts.load(job.starts, index)?,
            goals: self.goals.load(job.goals, index)?,
        })
    }

    fn list_ends(&mut self, job: &Job<'_>, index: usize) -> Result<(), SizeError> {
        for (points, ends) in self.listed.iter_mut().zip([job.starts, job.goals]) {
            if index < ends.len() {
                points.clear();
                for cell in ends.cells(index) {
                    reserve(points, points.len() + 1)?;
                    points.push(cell);
                }
            }
        }
        Ok(())
    }
}

impl Searcher {
    /// Answers any question, as a [`Batch`](crate::grid::Batch) would, but a grid at a time and in
    /// the searcher's own buffers. [`Routes`](crate::grid::Routes) are replaced.
    ///
    /// # Errors
    ///
    /// As for a [`Batch`](crate::grid::Batch).
    #[track_caller]
    pub fn ask<'o>(
        &mut self,
        question: Question,
        query: Query<'_>,
        answers: impl Into<Answers<'o>>,
    ) -> Result<(), RulesError> {
        assert!(query.size() == self.size, "a {} grid in a {} searcher", query.size(), self.size);
        let (corners, mut answers) = (self.rules.corners(self.size).into(), answers.into());
        let job = Job::new(&self.rules, &query, &corners);
        job.check(&self.rules, &query, question, &answers)?;
        if let Answers::Routes(routes) = &mut answers {
            routes.clear();
        }
        self.unpacked.has_copied_map = false;
        self.answer(question, &job, answers)
    }

    /// Runs a `search` of one grid that has no layers.
    #[track_caller]
    pub(super) fn among_moving_walls<'s, T>(
        &'s mut self,
        grid: &Grid,
        [starts, goals]: [&[Point]; 2],
        search: impl FnOnce(&mut Frames, &'s mut Tiles, Case<'_>) -> Result<T, RulesError>,
    ) -> Result<T, RulesError> {
        let query = Query::on(grid).starts(Ends::Same(starts)).goals(Ends::Same(goals));
        let corners = self.rules.corners(self.size).into();
        let job = &Job::new(&self.rules, &query, &corners);
        job.check_layers(&self.rules)?;
        let case = Case { rules: &self.rules, job, index: 0, limit: self.limit };
        search(self.frames.as_mut().expect("the walls move"), &mut self.tiles, case)
    }

    /// The jump point search, with the walls of `grid` if that `is_new`.
    pub(super) fn jumps(&mut self, grid: &Grid, is_new: bool) -> Result<&mut Octile, SizeError> {
        if let (Some(jumps), true) = (&mut self.jumps, is_new) {
            jumps.fill(grid);
        }
        let make = || Octile::new(grid, self.rules.diagonals()).map(Box::new);
        Ok(get_or_make(&mut self.jumps, make)?)
    }

    fn answer_by_tiles(
        &mut self,
        question: Question,
        Puzzle { grid, starts, goals }: Puzzle<'_>,
        limit: Limit<'_>,
        answers: &mut Answers<'_>,
    ) -> Result<(), RulesError> {
        let (rules, tiles) = (&self.rules, &mut self.tiles);
        match (question, answers) {
            (Question::Reachable, Answers::Bool([out])) => {
                *out = tiles.reachable(grid, starts, goals, limit)
            }
            (Question::Distance, Answers::I32([out])) => {
                *out = or_none(tiles.distance(grid, starts, goals, limit))
            }
            (Question::Route, Answers::Routes(routes)) => {
                let found = tiles.route((rules, grid), starts, goals, limit, &mut self.route)?;
                routes.push(found.then_some(&self.route));
            }
            (Question::Reach, Answers::I32([out])) => {
                *out = tiles.reach(grid, starts, limit) as i32
            }
            (Question::Distances, Answers::I32(out)) => {
                tiles.distances(grid, Direction::From, starts, limit)?.write_to(out)
            }
            (Question::BestMoves, Answers::U32(out)) => {
                tiles.best_moves((rules, grid), goals, limit, out)?
            }
            (Question::Regions, Answers::I32([out])) => {
                *out = tiles.regions(grid, limit).count() as i32
            }
            (Question::Labels, Answers::I32(out)) => {
                tiles.labels(grid, limit, bytemuck::cast_slice_mut(out));
            }
            (Question::Diameter, Answers::I32([out])) => {
                *out = self.diameter.of(tiles, grid, limit)?.cast_signed()
            }
            _ => unreachable!("the job has been checked"),
        }
        Ok(())
    }

    fn answer_by_jumps(
        &mut self,
        unpacked: &mut Unpacked,
        job: &Job<'_>,
        index: usize,
        answers: &mut Answers<'_>,
    ) -> Result<(), RulesError> {
        unpacked.list_ends(job, index)?;
        let is_new = !mem::replace(&mut unpacked.has_copied_map, job.grid.is_some());
        let jumps = self.jumps(job.tiles(index, &mut unpacked.grid)?, is_new)?;
        let ends = unpacked.listed.each_ref().map(Vec::as_slice);
        match answers {
            Answers::F64([out]) => {
                *out = jumps.distance_unless(ends, job.cancellation).map_or(-1.0, Length::to_f64)
            }
            Answers::Routes(routes) => routes.push(jumps.route_unless(ends, job.cancellation)),
            _ => unreachable!("the plan gives jumps only a length or a route"),
        }
        Ok(())
    }

    fn answer_by_frames(
        &mut self,
        question: Question,
        job: &Job<'_>,
        index: usize,
        answers: &mut Answers<'_>,
    ) -> Result<(), RulesError> {
        let (frames, tiles) = (self.frames.as_mut().expect("the walls move"), &mut self.tiles);
        let case = Case { rules: &self.rules, job, index, limit: self.limit };
        match (question, answers) {
            (Question::Reachable, Answers::Bool([out])) => {
                *out = frames.distance(tiles, case)?.is_some()
            }
            (Question::Distance, Answers::I32([out])) => {
                *out = or_none(frames.distance(tiles, case)?)
            }
            (Question::Route, Answers::Routes(routes)) => {
                let found = frames.route(tiles, case, &mut self.route)?;
                routes.push(found.then_some(&self.route));
            }
            (Question::Reach, Answers::I32([out])) => {
                *out = 0;
                frames.arrivals(tiles, case, &mut |_, _| *out += 1)?;
            }
            (Question::Distances, Answers::I32(out)) => {
                let columns = self.size.columns();
                out.fill(-1);
                frames.arrivals(tiles, case, &mut |Point { row, column }, moves| {
                    out[row * columns + column] = moves.cast_signed();
                })?;
            }
            _ => unreachable!("the job has been checked"),
        }
        Ok(())
    }
}

impl Engine for Searcher {
    fn answer(
        &mut self,
        question: Question,
        job: &Job<'_>,
        mut answers: Answers<'_>,
    ) -> Result<(), RulesError> {
        let method = Method::alone(&self.rules, question, job);
        if method == Method::Weighted {
            let new = || Box::new(Weighted::new(&self.rules, self.size, LaneUse::Planned));
            return self.weighted.get_or_insert_with(new).answer(question, job, answers);
        }
        let limit = Limit { moves: self.limit, cancellation: job.cancellation };
        let shares_floods =
            method == Method::Tiles && self.tiles.is_symmetric() && !limit.counts_moves();
        if let (Answers::Bool(out), Some(grid), Some(pair)) = (&mut answers, job.grid, job.pairs())
            && shares_floods
        {
            self.tiles.reachable_pairs(grid, pair, limit, out);
            return Ok(());
        }
        let mut unpacked = mem::take(&mut self.unpacked);
        for index in 0..job.len {
            job.cancellation.check()?;
            let mut numbers = answers.split_off(job.answers_per_grid(question));
            let place = numbers.as_mut().unwrap_or(&mut answers);
            match method {
                Method::Frames => self.answer_by_frames(question, job, index, place)?,
                Method::Jumps => self.answer_by_jumps(&mut unpacked, job, index, place)?,
                _ => self.answer_by_tiles(question, unpacked.load(job, index)?, limit, place)?,
            }
        }
        self.unpacked = unpacked;
        Ok(())
    }
}

fn or_none(moves: Option<u32>) -> i32 {
    moves.map_or(-1, u32::cast_signed)
}
