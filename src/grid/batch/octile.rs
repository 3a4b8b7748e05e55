//! Octile lengths and routes of a batch, a grid at a time.

use super::job::Job;
use super::tiles::Unpacked;
use super::{Batch, Routes};
use crate::grid::{Octile, Point, RulesError, SizeError};

impl Batch<'_> {
    /// For each grid, the length of the shortest route if a diagonal step costs √2, or -1.
    ///
    /// # Errors
    ///
    /// Unless the moves are [the eight](crate::grid::Moves::eight), and the walls stand still.
    pub fn octile_lengths(&self, answers: &mut [f64]) -> Result<(), RulesError> {
        self.rules.check_octile()?;
        let work = |solver: &mut Solver, job: &Job, lengths: &mut [f64], (): &mut ()| {
            for (index, length) in lengths.iter_mut().enumerate() {
                let (octile, starts, goals) = solver.load(job, index);
                *length = octile.distance(starts, goals).map_or(-1.0, |length| length.to_f64());
            }
            Ok(())
        };
        self.run(self.places(answers, 1), |_| Solver::new(self), work, |()| ())
    }

    /// Replaces `routes` with routes of those lengths, as [`Octile`] chooses them.
    ///
    /// # Errors
    ///
    /// As for [`octile_lengths`](Self::octile_lengths).
    pub fn octile_routes(&self, routes: &mut Routes) -> Result<(), RulesError> {
        self.rules.check_octile()?;
        self.collect_routes(
            routes,
            |_| Solver::new(self),
            |solver, job, routes| {
                for index in 0..job.len {
                    let (octile, starts, goals) = solver.load(job, index);
                    routes.push(octile.route(starts, goals));
                }
                Ok(())
            },
        )
    }
}

struct Solver {
    octile: Octile,
    unpacked: Unpacked,
}

impl Solver {
    fn new(batch: &Batch<'_>) -> Result<Self, SizeError> {
        let unpacked = Unpacked::new(batch.walls.size())?;
        Ok(Self { octile: Octile::new(&unpacked.grid, batch.rules.diagonals())?, unpacked })
    }

    /// The map, the starts and the goals of one grid.
    fn load(&mut self, job: &Job<'_>, index: usize) -> (&mut Octile, &[Point], &[Point]) {
        if self.unpacked.load(job, index) {
            self.octile.fill(&self.unpacked.grid);
        }
        (&mut self.octile, &self.unpacked.starts, &self.unpacked.goals)
    }
}
