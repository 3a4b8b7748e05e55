//! `--scen` with `--print distances`: for each query, every cell's distance to its goal.

use std::num::NonZeroUsize;

use anyhow::Result;
use wallfall::grid::io::{Reading, Scenario};
use wallfall::grid::{Grid, Moves, Point, Rules};
use wallfall::parallel::run_in_order;

use super::printer::{Count, Part, Printer};
use super::puzzles::Puzzles;
use super::task::Task;
use crate::io::output::{Content, OutputFlag};
use crate::io::sink::Sink;

/// A thread takes as many maps at a time as have about this many cells.
const CELLS_PER_JOB: usize = 1 << 22;

pub struct GoalMaps<'a> {
    map: &'a Reading,
    /// With every move reversed, so that a search from a goal finds the distances to it.
    task: Task,
    threads: NonZeroUsize,
}

impl<'a> GoalMaps<'a> {
    pub fn new(map: &'a Reading, task: &Task, threads: NonZeroUsize) -> Result<Self> {
        let back = |&(down, right): &(i32, i32)| (down.saturating_neg(), right.saturating_neg());
        let moves = Moves::new(task.rules.moves().vectors().iter().map(back));
        let rules = Rules::builder().moves(moves).diagonals(task.rules.diagonals());
        let rules = rules.cost(task.rules.cost()).build()?;
        Ok(Self { map, task: Task { rules, ..task.clone() }, threads })
    }

    /// Prints the maps of each block of scenarios, until one is empty.
    pub fn print(
        &self,
        mut next_block: impl FnMut() -> Result<Vec<Scenario>>,
        output: &OutputFlag,
        as_array: bool,
    ) -> Result<()> {
        let output = output.open(if as_array { Content::GrowingNpy } else { Content::Text })?;
        let mut printer = Printer::new(&self.task, output, as_array, Count::Unknown);
        let per_job = (CELLS_PER_JOB / self.map.grid.size().cells()).max(1);
        let answer = |goals: &[Point], part: &mut Part| {
            let puzzles =
                Puzzles::from_each(self.water_at(goals[0]).unwrap_or(&self.map.grid), goals);
            part.answer(&self.task, puzzles, as_array, None);
            Ok(())
        };
        loop {
            let goals: Vec<_> = next_block()?.iter().map(|scenario| scenario.goal).collect();
            if goals.is_empty() {
                return printer.finish()?.commit();
            }
            let is_on_water = |goal| self.water_at(goal).is_some();
            let alike = goals.chunk_by(|&goal, &next| is_on_water(goal) == is_on_water(next));
            let jobs = alike.flat_map(|goals| goals.chunks(per_job));
            run_in_order(jobs, self.threads, answer, |part| printer.deliver(part))?;
        }
    }

    /// The map's water, if `goal` is on it. Only water leads there.
    fn water_at(&self, goal: Point) -> Option<&Grid> {
        self.map.water.as_ref().filter(|water| water.is_free(goal) && !self.map.grid.is_free(goal))
    }
}
