//! Grids that are too large for a lane, one at a time.

use super::job::{Answers, Engine, Job};
use crate::grid::{Grid, Point, Rules, RulesError, Searcher, Size, SizeError};

/// One grid of a job, with its ends, in buffers that are reused.
pub(crate) struct Unpacked {
    pub grid: Grid,
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
}

impl Unpacked {
    pub fn new(size: Size) -> Result<Self, SizeError> {
        Ok(Self { grid: Grid::try_solid(size)?, starts: Vec::new(), goals: Vec::new() })
    }

    /// Loads the grids of `job` in order, and tells whether this one has walls of its own.
    pub fn load(&mut self, job: &Job<'_>, index: usize) -> bool {
        for (points, ends) in [(&mut self.starts, job.starts), (&mut self.goals, job.goals)] {
            if index < ends.len() {
                points.clear();
                points.extend(ends.cells(index));
            }
        }
        let has_walls = index < job.walls.len();
        if has_walls {
            self.grid.fill(job.walls, index);
        }
        has_walls
    }
}

pub(crate) struct OneByOne {
    searcher: Searcher,
    unpacked: Unpacked,
}

impl OneByOne {
    pub fn new(rules: &Rules, size: Size) -> Result<Self, SizeError> {
        Ok(Self { searcher: Searcher::new(rules, size)?, unpacked: Unpacked::new(size)? })
    }
}

impl Engine for OneByOne {
    fn answer(&mut self, job: &Job<'_>, mut answers: Answers<'_>) -> Result<(), RulesError> {
        let (searcher, cells) = (&mut self.searcher, job.walls.size().cells());
        for index in 0..job.len {
            self.unpacked.load(job, index);
            let (Unpacked { grid, starts, goals }, matrix) =
                (&self.unpacked, index * cells..(index + 1) * cells);
            match &mut answers {
                Answers::Reachable(out) => out[index] = searcher.reachable(grid, starts, goals),
                Answers::Distance(out) => {
                    out[index] =
                        searcher.distance(grid, starts, goals).map_or(-1, u32::cast_signed);
                }
                Answers::Reach(out) => out[index] = searcher.reach(grid, starts)?.len() as i32,
                Answers::Regions(out) => out[index] = searcher.regions(grid)?.count() as i32,
                Answers::Diameter(out) => out[index] = searcher.diameter(grid)?.cast_signed(),
                Answers::Distances(out) => {
                    searcher.distances(grid, starts)?.write_to(&mut out[matrix])
                }
                Answers::Labels(out) => _ = searcher.labels(grid, &mut out[matrix])?,
                Answers::BestMoves(out) => searcher.best_moves(grid, goals, &mut out[matrix])?,
                Answers::Routes(routes) => routes.push(searcher.route(grid, starts, goals)?),
            }
        }
        Ok(())
    }
}
