//! Any question about any query, a grid at a time.

use std::mem;

use super::Searcher;
use crate::grid::engines::frames::{Case, Frames};
use crate::grid::engines::job::{Engine, Job};
use crate::grid::engines::plan::Method;
use crate::grid::engines::tiles::Tiles;
use crate::grid::engines::weighted::{LaneUse, Weighted};
use crate::grid::memory::get_or_make;
use crate::grid::{
    Answers, Ends, Grid, Length, Octile, Point, Query, Question, RulesError, SizeError,
};

/// One grid of a job, with its ends, in buffers that are reused.
#[derive(Clone, Default)]
pub(super) struct Unpacked {
    grid: Option<Grid>,
    starts: Vec<Point>,
    goals: Vec<Point>,
    /// Whether the jumps' copy of the walls is of the query's one map.
    has_copied_map: bool,
}

/// A grid with its ends.
#[derive(Clone, Copy)]
struct Puzzle<'a> {
    grid: &'a Grid,
    starts: &'a [Point],
    goals: &'a [Point],
}

impl Unpacked {
    /// The grids of a job must be loaded in order.
    fn load<'a>(&'a mut self, job: &Job<'a>, index: usize) -> Result<Puzzle<'a>, SizeError> {
        for (points, ends) in [(&mut self.starts, job.starts), (&mut self.goals, job.goals)] {
            if index < ends.len() {
                points.clear();
                points.extend(ends.cells(index));
            }
        }
        let grid = match job.grid {
            Some(grid) => grid,
            None => {
                let grid = get_or_make(&mut self.grid, || Grid::try_solid(job.size()))?;
                if index < job.walls.len() {
                    grid.fill(job.walls, index);
                }
                grid
            }
        };
        Ok(Puzzle { grid, starts: &self.starts, goals: &self.goals })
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
        answers: &mut Answers<'_>,
    ) -> Result<(), RulesError> {
        match (question, answers) {
            (Question::Reachable, Answers::Bool([out])) => {
                *out = self.reachable(grid, starts, goals)
            }
            (Question::Distance, Answers::I32([out])) => {
                *out = or_none(self.distance(grid, starts, goals))
            }
            (Question::Route, Answers::Routes(routes)) => {
                routes.push(self.route(grid, starts, goals)?)
            }
            (Question::Reach, Answers::I32([out])) => *out = self.reach(grid, starts)?.len() as i32,
            (Question::Distances, Answers::I32(out)) => self.distances(grid, starts)?.write_to(out),
            (Question::BestMoves, Answers::U32(out)) => self.best_moves(grid, goals, out)?,
            (Question::Regions, Answers::I32([out])) => *out = self.regions(grid)?.count() as i32,
            (Question::Labels, Answers::I32(out)) => _ = self.labels(grid, out)?,
            (Question::Diameter, Answers::I32([out])) => *out = self.diameter(grid)?.cast_signed(),
            _ => unreachable!("the job has been checked"),
        }
        Ok(())
    }

    fn answer_by_jumps(
        &mut self,
        Puzzle { grid, starts, goals }: Puzzle<'_>,
        is_new: bool,
        answers: &mut Answers<'_>,
    ) -> Result<(), RulesError> {
        let jumps = self.jumps(grid, is_new)?;
        match answers {
            Answers::F64([out]) => {
                *out = jumps.distance(starts, goals).map_or(-1.0, Length::to_f64)
            }
            Answers::Routes(routes) => routes.push(jumps.route(starts, goals)),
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
        let mut unpacked = mem::take(&mut self.unpacked);
        for index in 0..job.len {
            let mut numbers = answers.split_off(job.answers_per_grid(question));
            let place = numbers.as_mut().unwrap_or(&mut answers);
            match method {
                Method::Frames => self.answer_by_frames(question, job, index, place)?,
                Method::Jumps => {
                    let is_new = !mem::replace(&mut unpacked.has_copied_map, job.grid.is_some());
                    self.answer_by_jumps(unpacked.load(job, index)?, is_new, place)?;
                }
                Method::Tiles | Method::Lanes | Method::Weighted => {
                    self.answer_by_tiles(question, unpacked.load(job, index)?, place)?
                }
            }
        }
        self.unpacked = unpacked;
        Ok(())
    }
}

fn or_none(moves: Option<u32>) -> i32 {
    moves.map_or(-1, u32::cast_signed)
}
