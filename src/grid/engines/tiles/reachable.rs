//! Whether a goal can be reached: by a flood, which needs no levels and so crosses a tile a round.

use super::wave::Until;
use super::{CellSet, Limit, Tiles};
use crate::grid::{Grid, Point};

impl Tiles {
    pub fn reachable(
        &mut self,
        grid: &Grid,
        starts: CellSet,
        goals: CellSet,
        limit: Limit,
    ) -> bool {
        if limit.counts_moves() {
            return self.distance(grid, starts, goals, limit).is_some();
        }
        self.flood_to(grid, starts, goals, limit).0
    }

    /// Whether a goal was reached, and about how many cells were met on the way.
    fn flood_to(
        &mut self,
        grid: &Grid,
        starts: CellSet,
        goals: CellSet,
        limit: Limit,
    ) -> (bool, usize) {
        if !goals.has_free_cell(grid) {
            return (false, 0);
        }
        let flooded =
            self.goal_search().with_goals(grid, starts, goals, limit, |wave, stencil, until| {
                wave.flood(grid, stencil, until)
            });
        (goals.on(grid).any(|(tile, cells)| self.wave.seen(tile) & cells != 0), flooded.cells)
    }

    /// Answers for many pairs of a start and a goal. Every move must have an opposite.
    ///
    /// Near pairs cost only the cells that they meet. Once a search has met so many that the rest
    /// would cost more than the whole map, it fills its region, which settles every pair with an end there.
    pub fn reachable_pairs(
        &mut self,
        grid: &Grid,
        pair: impl Fn(usize) -> [Point; 2],
        limit: Limit,
        answers: &mut [bool],
    ) {
        let mut pending = std::mem::take(&mut self.pending);
        pending.extend((0..answers.len()).rev());
        while let Some(index) = pending.pop() {
            if limit.cancellation.check().is_err() {
                continue;
            }
            let [start, goal] = pair(index).map(|end| [end]);
            let (is_reached, met) =
                self.flood_to(grid, CellSet::Points(&start), CellSet::Points(&goal), limit);
            answers[index] = is_reached;

            let repays_filling = met.saturating_mul(pending.len()) > grid.size().cells();
            let repays_looking_up = met > pending.len();
            if repays_filling && repays_looking_up {
                self.wave.flood(grid, &self.stencil, Until::exhausted(limit));
                pending.retain(|&index| {
                    let [has_start, has_goal] = pair(index).map(|end| self.wave.has_seen(end));
                    answers[index] = has_start && has_goal;
                    !has_start && !has_goal
                });
            }
        }
        self.pending = pending;
    }
}
