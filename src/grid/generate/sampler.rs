//! Rejection sampling at the speed of the batch kernel.
//!
//! Each grid has a sequence of candidates of its own, and is the first of them to pass the filter.
//! The sequence comes in *segments*, each seeded by itself, which grow with the tries so far. A
//! batch is filled with the next segment of as many unfinished grids as fit:
//!
//! ```text
//!  a common filter   |0|1|2|3|4|5|6|7|8|9|...    one candidate each: few are drawn in vain
//!  a rare filter     |0 0 0 0 0 0 0 0 0 0 ...    one grid fills the batch
//! ```

use std::collections::VecDeque;
use std::ops::Range;

use super::maze::{Carver, Plan};
use super::{GenerateError, Generator, Pattern};
use crate::Verdict;
use crate::base::random::Random;
use crate::grid::{Batch, Ends, Grids};

/// The candidates that are judged together stay in the second-level cache. Seeds depend on it.
const SEGMENT_BYTES: usize = 128 << 10;
/// A segment is at most the tries before it over this, which bounds the share drawn in vain.
const GROWTH: u64 = 8;
/// Enough to fill the kernel's vectors.
const MIN_BATCH: usize = 16;

/// A grid that no candidate has passed for yet.
struct Pending {
    index: u64,
    tries: u64,
}

/// One thread's buffers.
pub(super) struct Sampler<'a> {
    generator: &'a Generator,
    /// In one packed grid.
    bytes: usize,
    /// The most candidates in a segment.
    longest: usize,
    /// The starts and goals, as a byte of a packed grid and a mask that frees them in it.
    ends: Vec<(usize, u8)>,
    candidates: Vec<u8>,
    reachable: Vec<bool>,
    distances: Vec<i32>,
    /// The mazes of the batch, which are carved together once it is full.
    plans: Vec<Plan>,
    carver: Carver,
}

impl<'a> Sampler<'a> {
    pub fn new(generator: &'a Generator) -> Self {
        let recipe = &generator.recipe;
        let row_bytes = recipe.size.columns().div_ceil(8);
        let bytes = recipe.size.rows() * row_bytes;
        let ends = recipe.starts.iter().chain(&recipe.goals);
        Self {
            generator,
            bytes,
            longest: 1 << (SEGMENT_BYTES / bytes).max(1).ilog2(),
            ends: ends
                .map(|at| (at.row * row_bytes + at.column / 8, !(1 << (at.column % 8))))
                .collect(),
            candidates: Vec::new(),
            reachable: Vec::new(),
            distances: Vec::new(),
            plans: Vec::new(),
            carver: Carver::default(),
        }
    }

    /// Makes `count` grids from number `first` on, and gives each to `accept` with its place among
    /// them, in no particular order.
    pub fn sample(
        &mut self,
        first: u64,
        count: usize,
        mut accept: impl FnMut(usize, Grids<'_>),
    ) -> Result<(), GenerateError> {
        let recipe = &self.generator.recipe;
        let mut fresh = (0..count as u64).map(|at| Pending { index: first + at, tries: 0 });
        let is_small = self.bytes <= SEGMENT_BYTES;
        let capacity = if is_small { self.longest.max(MIN_BATCH) } else { 1 };
        // The earliest come first, so a filter that nothing passes wastes only one grid's tries.
        let (mut waiting, mut batch) = (VecDeque::new(), Vec::new());
        loop {
            let mut drawn = 0;
            while let Some(grid) = waiting.pop_front().or_else(|| fresh.next()) {
                let len = 1 << (grid.tries / GROWTH).clamp(1, self.longest as u64).ilog2();
                if drawn + len > capacity {
                    waiting.push_front(grid);
                    break;
                }
                self.draw(&grid, drawn, len);
                batch.push((grid, drawn..drawn + len));
                drawn += len;
            }
            if batch.is_empty() {
                return Ok(());
            }
            let filled = ..drawn * self.bytes;
            if let Pattern::Maze = self.generator.pattern {
                self.carver.carve(recipe.size, &self.plans, &mut self.candidates[filled]);
                self.plans.clear();
            }
            let candidates = &self.candidates[filled];
            let candidates = Grids::from_bits(recipe.size, candidates).expect("they are whole");
            self.generator.judge(candidates, &mut self.reachable, &mut self.distances)?;
            for (grid, mut own) in batch.drain(..).rev() {
                let tries = grid.tries + own.len() as u64;
                own.end -= tries.saturating_sub(self.generator.max_tries) as usize;
                if let Some(at) = self.first_to_pass(grid.index, own) {
                    accept((grid.index - first) as usize, candidates.slice(at..at + 1));
                } else if tries >= self.generator.max_tries {
                    return Err(self.generator.too_rare());
                } else {
                    waiting.push_front(Pending { tries, ..grid });
                }
            }
        }
    }

    /// The first of some candidates for grid `index`, once they have been judged.
    fn first_to_pass(&self, index: u64, among: Range<usize>) -> Option<usize> {
        let first = among.start;
        let place = match (self.generator.recipe.min_distance, self.generator.verdict(index)) {
            (Some(least), _) => {
                // Nearly always there is none, and a maximum is vectorised where a search is not.
                let (distances, least) = (&self.distances[among], least as i32);
                distances.iter().copied().max().filter(|&longest| longest >= least)?;
                distances.iter().position(|&distance| distance >= least)
            }
            (None, Some(verdict)) => {
                let wanted = u8::from(verdict == Verdict::Escapable);
                memchr::memchr(wanted, bytemuck::cast_slice(&self.reachable[among]))
            }
            (None, None) => Some(0),
        };
        Some(first + place?)
    }

    /// Puts the `len` candidates of the next segment of `grid` in the batch, from place `at` on.
    fn draw(&mut self, grid: &Pending, at: usize, len: usize) {
        let (recipe, end) = (&self.generator.recipe, (at + len) * self.bytes);
        if self.candidates.len() < end {
            self.candidates.resize(end, 0);
        }
        let segment = &mut self.candidates[at * self.bytes..end];
        let mut random = Random::new(recipe.seed).fork(1).fork(grid.index).fork(grid.tries);
        match &self.generator.pattern {
            Pattern::Scattered(scatter) => {
                scatter.fill(random, segment);
                for &(byte, mask) in &self.ends {
                    segment[byte..].iter_mut().step_by(self.bytes).for_each(|cells| *cells &= mask);
                }
            }
            Pattern::Maze => {
                self.plans.extend((0..len).map(|_| Plan::draw(recipe.size, &mut random)))
            }
        }
    }
}

impl Generator {
    /// Answers the one question that the filter asks, if any.
    fn judge(
        &self,
        candidates: Grids<'_>,
        reachable: &mut Vec<bool>,
        distances: &mut Vec<i32>,
    ) -> Result<(), GenerateError> {
        let recipe = &self.recipe;
        let batch = Batch::new(&recipe.rules, candidates)
            .starts(Ends::Same(&recipe.starts))
            .goals(Ends::Same(&recipe.goals));
        if recipe.min_distance.is_some() {
            distances.resize(candidates.len(), 0);
            batch.distance(distances)?;
        } else if recipe.verdict.is_some() || recipe.balanced {
            reachable.resize(candidates.len(), false);
            batch.reachable(reachable)?;
        }
        Ok(())
    }
}
