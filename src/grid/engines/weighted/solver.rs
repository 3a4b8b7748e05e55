//! Shares a job out between the two engines.

use std::ops::Range;

use super::LaneUse;
use super::field::Field;
use super::lanes::{Lane, Outcome, Sweeps};
use super::single::{LONGEST_ROUNDED_LENGTH, Single};
use super::steps::{Origin, Steps};
use super::terrain;
use super::total::Total;
use crate::base::Isa;
use crate::grid::engines::backoff::Backoff;
use crate::grid::engines::job::Job;
use crate::grid::engines::plan::Stencil;
use crate::grid::{Answers, Point, Question, Routes, RulesError, Size, SizeError, memory};

/// The most cells of a grid in a lane. Its planes then take 1.4 MiB, and no octile length in it is
/// long enough to need exact sums.
const MAX_CELLS_IN_LANES: usize = LONGEST_ROUNDED_LENGTH as usize * 2 / 3;
/// A mask of best moves is summed in its lane, which may have only 16 bits.
const MAX_MOVES_IN_LANES: usize = 16;

/// Sums weights as `N` in lanes, and as `T` alone.
#[derive(Clone)]
pub(super) struct Solver<N, T: Total> {
    size: Size,
    lane_use: LaneUse,
    sweeps: Option<Sweeps<N>>,
    single: Option<Single<T>>,
    backoff: Backoff,
    route: Vec<Point>,
}

/// The place for the answers about some grids.
enum Places<'a, A> {
    Distance(&'a mut [A]),
    Distances(&'a mut [A]),
    BestMoves(&'a mut [u32]),
    Routes(&'a mut Routes),
}

impl<'a, A: bytemuck::Pod> Places<'a, A> {
    fn new(question: Question, answers: Answers<'a>) -> Self {
        let totals = match answers {
            Answers::I32(totals) => bytemuck::cast_slice_mut(totals),
            Answers::F32(totals) => bytemuck::cast_slice_mut(totals),
            Answers::F64(totals) => bytemuck::cast_slice_mut(totals),
            Answers::U32(masks) => return Self::BestMoves(masks),
            Answers::Routes(routes) => return Self::Routes(routes),
            Answers::Bool(_) => unreachable!("{question} takes no weights"),
        };
        if question.is_per_cell() { Self::Distances(totals) } else { Self::Distance(totals) }
    }

    fn slice(&mut self, grids: Range<usize>, size: Size) -> Places<'_, A> {
        let cells = grids.start * size.cells()..grids.end * size.cells();
        match self {
            Self::Distance(totals) => Places::Distance(&mut totals[grids]),
            Self::Distances(totals) => Places::Distances(&mut totals[cells]),
            Self::BestMoves(masks) => Places::BestMoves(&mut masks[cells]),
            Self::Routes(routes) => Places::Routes(routes),
        }
    }
}

impl<N: Lane, T: Total<Answer = N::Answer>> Solver<N, T> {
    pub fn new(size: Size, lane_use: LaneUse) -> Self {
        let backoff = Backoff::new(N::LANES);
        Self { size, lane_use, sweeps: None, single: None, backoff, route: Vec::new() }
    }

    fn isa(&self) -> Isa {
        if let LaneUse::Always(isa) = self.lane_use { isa } else { Isa::best() }
    }

    /// About how many sweeps over a block take as long as Dijkstra takes over one of its grids.
    fn sweeps_per_search(&self, steps: &Steps) -> usize {
        let sweeps = match self.isa().register_bits() {
            512 => 6,
            256 => 4,
            _ => 2,
        };
        if steps.stencil == Stencil::Listed { sweeps / 2 } else { sweeps }
    }

    /// The most sweeps for a block of so many `grids`, if it is to go in lanes.
    fn plan(&mut self, steps: &Steps, question: Question, grids: usize) -> Option<usize> {
        let masks_fit =
            !steps.is_octile() && steps.list.iter().all(|step| step.place < MAX_MOVES_IN_LANES);
        if self.size.cells() > MAX_CELLS_IN_LANES || (question == Question::BestMoves && !masks_fit)
        {
            return None;
        }
        match self.lane_use {
            LaneUse::Never => None,
            LaneUse::Always(_) => Some(N::LANES * self.sweeps_per_search(steps)),
            LaneUse::Planned if self.backoff.skip(grids) > 0 => None,
            LaneUse::Planned => {
                let budget = grids * self.sweeps_per_search(steps);
                let usual_sweeps = 6 + (self.size.rows() + self.size.columns()) / 8;
                (budget >= usual_sweeps).then_some(budget)
            }
        }
    }

    /// Searches `block` in lanes if that is the plan, and writes what is asked of every cell. Tells
    /// which lanes are good.
    fn sweep(
        &mut self,
        steps: &Steps,
        question: Question,
        block: &Job<'_>,
        places: &mut Places<'_, N::Answer>,
    ) -> Result<Option<Outcome>, SizeError> {
        let Some(budget) = self.plan(steps, question, block.len) else { return Ok(None) };
        let isa = self.isa();
        let sweeps = self.sweeps.get_or_insert_with(|| Sweeps::new(isa, steps.clone(), self.size));
        let origin = if question == Question::BestMoves { Origin::Goals } else { Origin::Starts };
        let mut outcome = sweeps.search(block, origin, budget)?;
        match places {
            _ if outcome.solved == 0 => {}
            Places::Distances(totals) => sweeps.write_totals(totals),
            Places::BestMoves(masks) => {
                outcome.solved &= !sweeps.write_best_moves(block.goals, masks)
            }
            Places::Distance(_) | Places::Routes(_) => {}
        }
        Ok(Some(outcome))
    }

    /// Reads the rest of one grid's answer from its lane. Tells whether the totals were enough.
    fn finish_lane(
        &mut self,
        block: &Job<'_>,
        lane: usize,
        places: &mut Places<'_, N::Answer>,
    ) -> bool {
        if matches!(places, Places::Distances(_) | Places::BestMoves(_)) {
            return true;
        }
        let field = self.sweeps.as_ref().expect("the block was swept").lane(lane);
        match (places, field.nearest(block, lane)) {
            (Places::Distance(totals), nearest) => {
                totals[lane] = nearest.map_or(N::UNREACHED, |(_, total)| total).answer();
            }
            (Places::Routes(routes), None) => routes.push(None),
            (Places::Routes(routes), Some((goal, _))) => match field.trace(goal, &mut self.route) {
                Ok(()) => routes.push(Some(&self.route)),
                Err(_) => return false,
            },
            _ => {}
        }
        true
    }

    fn solve_alone(
        &mut self,
        steps: &Steps,
        block: &Job<'_>,
        index: usize,
        places: &mut Places<'_, N::Answer>,
    ) -> Result<(), RulesError> {
        let single =
            memory::get_or_make(&mut self.single, || Single::new(steps.clone(), self.size))?;
        match places.slice(index..index + 1, self.size) {
            Places::Distance(total) => total[0] = single.distance(block, index)?,
            Places::Distances(totals) => single.distances(block, index, totals)?,
            Places::BestMoves(masks) => single.best_moves(block, index, masks)?,
            Places::Routes(routes) => {
                single.route(block, index, &mut self.route)?;
                routes.push(Some(&self.route));
            }
        }
        Ok(())
    }

    pub fn answer(
        &mut self,
        steps: &Steps,
        question: Question,
        job: &Job<'_>,
        answers: Answers<'_>,
    ) -> Result<(), RulesError> {
        let mut places = Places::new(question, answers);
        let serves_all = terrain::serves_all(job);
        self.single.iter_mut().for_each(Single::forget_map);
        for grids in job.blocks(N::LANES) {
            let block = job.slice(grids.clone());
            let mut places = places.slice(grids, self.size);
            let swept = self.sweep(steps, question, &block, &mut places)?;
            let mut handed_over = 0;
            for lane in 0..block.len {
                let is_solved = swept.is_some_and(|outcome| outcome.solved >> lane & 1 == 1);
                if !(is_solved && self.finish_lane(&block, lane, &mut places)) {
                    self.solve_alone(steps, &block, lane, &mut places)?;
                    handed_over += 1;
                    if !serves_all {
                        self.single.iter_mut().for_each(Single::forget_map);
                    }
                }
            }
            let sweeps_saved = (block.len - handed_over) * self.sweeps_per_search(steps);
            match swept {
                Some(outcome) if outcome.sweeps < sweeps_saved => self.backoff.record_success(),
                Some(_) => self.backoff.record_failure(),
                None => {}
            }
        }
        Ok(())
    }
}
