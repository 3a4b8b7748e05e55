//! Each question, as a loop over levels or sweeps.

use super::block::Block;
use super::numbers::Numbers;
use super::row::{Row, vectorized};
use super::step::Stencil;
use super::sweep;
use crate::grid::batch::job::{Answers, Engine, Job};
use crate::grid::{Ends, Point, Routes, Rules, Size};

pub(super) struct Kernel<'a, R: Row> {
    simd: R::Simd,
    rules: &'a Rules,
    size: Size,
    block: Block<'a, R>,
    numbers: Numbers<R>,
    /// Whatever planes a question keeps besides.
    saved: Vec<R>,
    route: Vec<Point>,
}

impl<R: Row> Engine for Kernel<'_, R> {
    fn answer(&mut self, job: &Job<'_>, mut answers: Answers<'_>) {
        for first in (0..job.len).step_by(R::LANES) {
            let grids = first..job.len.min(first + R::LANES);
            let answers = answers.slice(grids.clone(), self.size.cells());
            self.block.load_walls(job.walls, grids.clone(), answers.matrices());
            let ends = (job.starts.slice(grids.clone()), job.goals.slice(grids.clone()));
            match answers {
                Answers::Reachable(out) => self.reachable(ends, out),
                Answers::Distance(out) => self.distance(ends, out),
                Answers::Reach(out) => self.reach(ends.0, out),
                Answers::Regions(out) => self.regions(out),
                Answers::Diameter(out) => self.diameter(out),
                Answers::Distances(out) => self.distances(ends.0, out),
                Answers::Labels(out) => self.labels(out),
                Answers::BestMoves(out) => self.best_moves(ends.1, bytemuck::cast_slice_mut(out)),
                Answers::Routes(routes) => self.routes(ends, grids.len(), routes),
            }
        }
    }
}

/// Starts and goals.
type Journey<'a> = (Ends<'a>, Ends<'a>);

impl<'a, R: Row> Kernel<'a, R> {
    pub fn new(simd: R::Simd, rules: &'a Rules, size: Size) -> Self {
        let (block, numbers) = (Block::new(simd, rules, size), Numbers::new(size));
        Self { simd, rules, size, block, numbers, saved: Vec::new(), route: Vec::new() }
    }

    fn reachable(&mut self, (starts, goals): Journey<'_>, out: &mut [bool]) {
        self.block.load_starts(starts);
        self.block.load_goals(goals);
        vectorized!(self.simd, {
            let arrived = if self.rules.falls() {
                self.levels_to_goal(false)
            } else {
                while (self.block.spread() & self.block.short_of_goal()).any() {}
                !self.block.short_of_goal()
            };
            for (lane, out) in out.iter_mut().enumerate().take(R::LANES) {
                *out = arrived.lane(lane) != 0;
            }
        });
    }

    fn distance(&mut self, (starts, goals): Journey<'_>, out: &mut [i32]) {
        self.block.load_starts(starts);
        self.block.load_goals(goals);
        let has_four_moves = self.block.stepper.stencil == Stencil::Four && !self.rules.falls();
        vectorized!(self.simd, {
            let (true, Some(starts), Some(goals)) = (has_four_moves, single(starts), single(goals))
            else {
                return write_lanes(self.levels_to_goal(false), -1, out);
            };
            write_lanes(self.detours_to_goal(), -1, out);
            // A point off the grid is never reached, so its sum need only not overflow.
            let rank = |points: &[Point], lane: usize| {
                let point = points[lane.min(points.len() - 1)];
                point.row.wrapping_add(point.column) as i32
            };
            let length = |detours: i32, direct: i32| {
                if detours < 0 { -1 } else { direct.wrapping_add(2 * detours) }
            };
            if let ([_], [_]) = (starts, goals) {
                let direct = rank(goals, 0).wrapping_sub(rank(starts, 0));
                out.iter_mut().for_each(|out| *out = length(*out, direct));
            } else {
                for (lane, out) in out.iter_mut().enumerate() {
                    *out = length(*out, rank(goals, lane).wrapping_sub(rank(starts, lane)));
                }
            }
        });
    }

    /// One more than each lane's distance, or 0. With `save`, each level's plane is kept.
    fn levels_to_goal(&mut self, save: bool) -> R {
        vectorized!(self.simd, {
            let (mut levels, mut waiting) = (self.block.none(), !self.block.none());
            let mut going = waiting;
            self.saved.clear();
            for second in 0.. {
                if save {
                    self.saved.extend_from_slice(&self.block.reached);
                }
                levels = levels.count_up(waiting);
                waiting = waiting & self.block.short_of_goal();
                if !(waiting & going).any() {
                    break;
                }
                going = self.block.step(second);
            }
            levels & !waiting
        })
    }

    /// One more than the fewest moves up or left that each lane needs, or 0.
    #[inline(always)]
    fn detours_to_goal(&mut self) -> R {
        let (reached, free) = self.block.planes();
        sweep::down::<R, false>(reached, free);
        let (mut going, mut sweeps) = (!self.block.none(), R::repeat(self.simd, 1));
        loop {
            let waiting = self.block.short_of_goal();
            if !(waiting & going).any() {
                return sweeps & !waiting;
            }
            let (reached, free) = self.block.planes();
            (going, sweeps) = (sweep::detour(reached, free), sweeps.count_up(waiting));
        }
    }

    fn reach(&mut self, starts: Ends<'_>, out: &mut [i32]) {
        self.block.load_starts(starts);
        vectorized!(self.simd, {
            while self.block.spread().any() {}
            let mut count = self.block.none();
            for &cells in &self.block.reached {
                count = count + cells.population();
            }
            write_lanes(count, 0, out);
        });
    }

    /// A lane that has filled a region seeds its next, without waiting for the others.
    fn regions(&mut self, out: &mut [i32]) {
        self.block.load_starts(Ends::Same(&[]));
        vectorized!(self.simd, {
            let (none, diagonals) = (self.block.none(), self.block.joins_diagonally());
            let (reached, free) = self.block.planes();
            // Most regions among scattered walls are one cell, and these need no filling.
            let mut count = match diagonals {
                Some(diagonals) => sweep::add_isolated(reached, free, diagonals),
                None => none,
            };
            let mut idle = !none;
            loop {
                let (reached, free) = self.block.planes();
                let done = sweep::add_first(reached, free, idle);
                if !(!done).any() {
                    return write_lanes(count, 0, out);
                }
                count = count.count_up(idle & !done);
                idle = self.block.spread().is_empty();
            }
        });
    }

    /// A search from each cell, but for those that an earlier search has ruled out.
    ///
    /// If every move can be undone, no cell has anything farther away than its distance to another
    /// plus what is farthest from that one (Takes and Kosters, 2011).
    fn diameter(&mut self, out: &mut [i32]) {
        let (rows, is_symmetric) = (self.size.rows(), self.rules.moves().check_symmetry().is_ok());
        vectorized!(self.simd, {
            let (none, mut diameter) = (self.block.none(), self.block.none());
            self.saved.clear();
            self.saved.extend_from_slice(self.block.free(0));
            for round in 0_usize.. {
                // Outer cells raise the diameter, and inner ones rule out the most.
                let middle = if round % 4 == 0 { 0 } else { rows / 2 };
                let (source, candidates) = (&mut self.block.goals, &self.saved);
                source.fill(none);
                let lacking = sweep::add_first(&mut source[middle..], &candidates[middle..], !none);
                let lacking = sweep::add_first(&mut source[..middle], candidates, lacking);
                if !(!lacking).any() {
                    break;
                }

                self.block.reached.copy_from_slice(source);
                let (mut eccentricity, mut going) = (none, self.block.step(0));
                while going.any() {
                    eccentricity = eccentricity.count_up(!going.is_empty());
                    going = self.block.step(0);
                }
                diameter = diameter.greater(eccentricity);

                self.block.reached.copy_from_slice(&self.block.goals);
                let (mut slack, mut near) = (diameter - eccentricity, !none);
                loop {
                    for (candidates, &cells) in self.saved.iter_mut().zip(&self.block.reached) {
                        *candidates = *candidates & !(cells & near);
                    }
                    near = near & !slack.is_empty();
                    if !is_symmetric || !(near & self.block.step(0)).any() {
                        break;
                    }
                    slack = slack + near;
                }
            }
            write_lanes(diameter, 0, out);
        });
    }

    fn distances(&mut self, starts: Ends<'_>, out: &mut [i32]) {
        self.block.load_starts(starts);
        self.numbers.clear();
        vectorized!(self.simd, {
            loop {
                self.numbers.count_unreached(&self.block.reached);
                if !self.block.step(0).any() {
                    break;
                }
            }
            self.numbers.finish_counting(&self.block.reached);
            self.numbers.write(self.simd, -1, out);
        });
    }

    /// A cell's label is counted as its distance is, with a region in place of a level.
    fn labels(&mut self, out: &mut [i32]) {
        self.block.load_starts(Ends::Same(&[]));
        self.numbers.clear();
        vectorized!(self.simd, {
            let all = !self.block.none();
            loop {
                let (reached, free) = self.block.planes();
                if !(!sweep::add_first(reached, free, all)).any() {
                    break;
                }
                while self.block.spread().any() {}
                self.numbers.count_unreached(&self.block.reached);
            }
            self.numbers.finish_counting(&self.block.reached);
            self.numbers.write(self.simd, 0, out);
        });
    }

    /// A search backwards from the goals. A cell's best moves are those by which it is reached.
    fn best_moves(&mut self, goals: Ends<'_>, out: &mut [i32]) {
        self.block.load_starts(goals);
        self.block.stepper.reversed = true;
        self.numbers.clear();
        vectorized!(self.simd, {
            loop {
                let (block, unreached) = (&self.block, &mut self.saved);
                unreached.resize(block.reached.len(), block.none());
                for ((unreached, &free), &cells) in
                    unreached.iter_mut().zip(block.free(0)).zip(&block.reached)
                {
                    *unreached = free & !cells;
                }
                for (bit, &vector) in self.rules.moves().vectors().iter().enumerate() {
                    let plane = self.numbers.plane(bit, block.none());
                    block.stepper.add_move(vector, &block.reached, block.free(0), unreached, plane);
                }
                if !self.block.step(0).any() {
                    break;
                }
            }
            self.block.stepper.reversed = false;
            self.numbers.write(self.simd, 0, out);
        });
    }

    fn routes(&mut self, (starts, goals): Journey<'_>, lanes: usize, routes: &mut Routes) {
        self.block.load_starts(starts);
        self.block.load_goals(goals);
        let levels = self.levels_to_goal(true);
        let (block, size) = (&self.block, self.size);
        let level = |second: usize| &self.saved[second * block.reached.len()..];
        for lane in 0..lanes {
            let Some(distance) = (levels.lane(lane) as usize).checked_sub(1) else {
                routes.push(None);
                continue;
            };
            let met =
                level(distance).iter().zip(&block.goals).map(|(a, b)| a.lane(lane) & b.lane(lane));
            let (row, met) =
                met.enumerate().find(|&(_, met)| met != 0).expect("a goal was reached");
            let goal = Point::new(row, met.trailing_zeros() as usize);
            let has = |plane: &[R], at: Point| {
                size.contains(at) && plane[at.row].lane(lane) >> at.column & 1 == 1
            };
            self.rules.trace_back(
                goal,
                distance as u32,
                |at| has(block.free(0), at),
                |at, second| {
                    has(level(second as usize), at) && has(block.free(second as usize), at)
                },
                &mut self.route,
            );
            routes.push(Some(&self.route));
        }
    }
}

/// The one cell of each grid, or of all, if no grid has more.
fn single(ends: Ends<'_>) -> Option<&[Point]> {
    match ends {
        Ends::Same(points @ [_]) | Ends::Each(points) => Some(points),
        Ends::Same(_) | Ends::Sets(_) => None,
    }
}

#[inline(always)]
fn write_lanes<R: Row>(counts: R, offset: i32, out: &mut [i32]) {
    for (lane, out) in out.iter_mut().enumerate().take(R::LANES) {
        *out = counts.lane(lane) as i32 + offset;
    }
}
