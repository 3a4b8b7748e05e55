//! Searches that end at a goal, without waiting for the slowest lane.
//!
//! Most lanes of a block are soon done, and a few take ten times as long. Those few are copied into
//! free lanes of a second block, which makes a pass only when it is full. This is the *stream
//! compaction* of GPU programs.
//!
//! In 63x63 mazes, letting every lane wait took 1.3x the time, and handing the few to the tiles 3x.

use std::{iter, mem};

use super::block::{Block, Pass};
use super::row::{Row, vectorized};
use crate::grid::RulesError;
use crate::grid::engines::job::Job;

/// A pass over a whole block costs as much as copying this many lanes.
const COPIES_PER_PASS: usize = 3;

/// The lanes that outlasted their blocks.
pub(super) struct Stragglers<'a, R: Row> {
    block: Block<'a, R>,
    /// A bit for each lane that is in use.
    busy: u64,
    /// For each lane, its grid's place in the job, and the value of `passes` when its search began.
    lanes: [(usize, i64); 64],
    passes: i64,
}

/// Repeats `pass` on each grid of `job` until it reaches a goal, and gives `answer` the number of
/// passes that it took, or -1. Those that it gives up on are added to `unanswered`.
#[inline(always)]
pub(super) fn count_passes<'a, R: Row, T>(
    (block, stragglers): (&mut Block<'a, R>, &mut Option<Stragglers<'a, R>>),
    job: &Job<'_>,
    pass: Pass,
    out: &mut [T],
    answer: impl Fn(i32) -> T + Copy,
    unanswered: &mut Vec<usize>,
) -> Result<(), RulesError> {
    let mut report = |out: &mut [T], grid: usize, passes: Option<i32>| match passes {
        Some(passes) => out[grid] = answer(passes),
        None => unanswered.push(grid),
    };
    // Walls that move are at another second in every block.
    let may_copy = job.len > R::LANES && block.moving.is_none();
    for grids in job.blocks(R::LANES) {
        let own = &job.slice(grids.clone());
        block.load_walls(job, grids.clone())?;
        block.load_starts(own.starts);
        block.load_goals(own.goals);
        let Progress { counts, passes, busy } = search(block, own, pass, may_copy, None);
        for (lane, out) in out[grids.clone()].iter_mut().enumerate().take(R::LANES) {
            *out = answer(counts.lane(lane) as i32 - 1);
        }
        for lane in set_bits(busy) {
            if passes >= block.most_passes(pass) {
                report(out, grids.start + lane, None);
                continue;
            }
            let stragglers = stragglers.get_or_insert_with(|| Stragglers::like(block));
            while stragglers.busy.count_ones() as usize == R::LANES {
                stragglers
                    .finish_some(job, pass, block, &mut |grid, passes| report(out, grid, passes));
            }
            stragglers.add(block, lane, grids.start + lane, passes);
        }
    }
    while let Some(stragglers) = stragglers.as_mut().filter(|stragglers| stragglers.busy != 0) {
        stragglers.finish_some(job, pass, block, &mut |grid, passes| report(out, grid, passes));
    }
    Ok(())
}

/// How far the [`search`] of a block came.
pub(super) struct Progress<R> {
    /// One more than each lane's passes to its goal, or 0.
    pub counts: R,
    passes: usize,
    /// A bit for each lane that is not done.
    pub busy: u64,
}

/// Makes passes until every lane is done, or it gives up. If it `may_copy`, it also stops once the idle
/// lanes have cost as much as copying the busy ones would. Any `history` gets the plane of each pass.
pub(super) fn search<R: Row>(
    block: &mut Block<R>,
    job: &Job<'_>,
    pass: Pass,
    may_copy: bool,
    mut history: Option<&mut Vec<R>>,
) -> Progress<R> {
    vectorized!(block.none().simd(), {
        block.begin(pass);
        let most_passes = block.most_passes(pass);
        let (mut counts, mut waiting, mut going) = (block.none(), !block.none(), !block.none());
        let (searching, mut passes, mut idle) = (block.lanes_to_search(), 0, 0);
        loop {
            if let Some(history) = &mut history {
                history.extend_from_slice(&block.reached);
            }
            counts = counts.count_up(waiting);
            waiting = waiting & block.short_of_goal(&block.reached);
            let busy = (waiting & going).occupied() & searching;
            let count = busy.count_ones() as usize;
            idle += (R::LANES - count) * pass.at_once();
            let repays_copying = may_copy && idle * COPIES_PER_PASS >= count * R::LANES;
            if busy == 0 || repays_copying || passes >= most_passes {
                return Progress { counts: (counts - block.delays) & !waiting, passes, busy };
            }
            going = block.advance(job, pass, passes);
            match &mut history {
                Some(history) if pass.at_once() == 2 => history.extend_from_slice(&block.previous),
                Some(history) if block.moving.is_some() => keep_survivors(history, block),
                _ => {}
            }
            passes += pass.at_once();
            if pass.at_once() == 2 {
                counts = counts.count_up(waiting);
                waiting = waiting & block.short_of_goal(&block.previous);
            }
        }
    })
}

/// No route leaves a cell that was landed on and then lost to a wall, so the last plane of `history`
/// need keep only those that a move was made from, and the goals.
#[inline(always)]
fn keep_survivors<R: Row>(history: &mut [R], block: &Block<R>) {
    let last_plane = history.len() - block.previous.len();
    let landed = history[last_plane..].iter_mut();
    for ((landed, &left), &goals) in landed.zip(&block.previous).zip(&block.goals) {
        *landed = left | *landed & goals;
    }
}

impl<'a, R: Row> Stragglers<'a, R> {
    #[cold]
    fn like(block: &Block<'a, R>) -> Self {
        let block = Block::new(block.none().simd(), block.stepper.rules, block.stepper.size);
        Self { block, busy: 0, lanes: [(0, 0); 64], passes: 0 }
    }

    /// Takes over the search in one `lane` of `from`, which has made some `passes`.
    fn add(&mut self, from: &Block<'a, R>, lane: usize, grid: usize, passes: usize) {
        let free_lane = self.busy.trailing_ones() as usize;
        self.block.copy_lane(from, lane, free_lane);
        self.busy |= 1 << free_lane;
        self.lanes[free_lane] = (grid, self.passes - passes as i64);
    }

    /// Makes passes until some lanes are done, and reports each one's grid and passes, or -1. If none
    /// is done before the `main` block would give up, it reports them all with `None`.
    fn finish_some(
        &mut self,
        job: &Job<'_>,
        pass: Pass,
        main: &mut Block<'a, R>,
        report: &mut dyn FnMut(usize, Option<i32>),
    ) {
        vectorized!(self.block.none().simd(), {
            let block = &mut self.block;
            let (mut waiting, mut done) = (block.none(), 0);
            let (first_pass, most_passes) = (self.passes, main.most_passes(pass));
            mem::swap(&mut block.prefetcher, &mut main.prefetcher);
            while done == 0 && ((self.passes - first_pass) as usize) < most_passes {
                let going = block.advance(job, pass, 0);
                waiting = block.short_of_goal(&block.reached);
                done = self.busy & !(waiting & going).occupied();
                self.passes += pass.at_once() as i64;
            }
            mem::swap(&mut block.prefetcher, &mut main.prefetcher);
            if done == 0 {
                return set_bits(mem::take(&mut self.busy))
                    .for_each(|lane| report(self.lanes[lane].0, None));
            }
            self.busy ^= done;
            let needed_last = match pass.at_once() {
                2 => block.short_of_goal(&block.previous),
                _ => !block.none(),
            };
            for lane in set_bits(done) {
                let (grid, begun) = self.lanes[lane];
                let passes = (self.passes - begun) as i32 - i32::from(needed_last.lane(lane) == 0);
                report(grid, Some(if waiting.lane(lane) == 0 { passes } else { -1 }));
            }
        });
    }
}

fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
