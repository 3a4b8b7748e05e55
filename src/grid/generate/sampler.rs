//! Rejection sampling at the speed of the batch kernel.
//!
//! Each grid has a sequence of candidates of its own, and is the first of them to pass the filter.
//! The sequence comes in *segments*, each seeded by itself and a little longer than the last. A
//! batch is filled with the next segment of as many unfinished grids as fit:
//!
//! ```text
//!  a common filter   |0|1|2|3|4|5|6|7|8|9|...    one candidate each: few are drawn in vain
//!  a rare filter     |0 0 0 0 0 0 0 0 0 0 ...    one grid fills the batch
//! ```

use std::collections::VecDeque;

use super::{GenerateError, Generator, Layout, maze};
use crate::Verdict;
use crate::base::random::Random;
use crate::grid::{Batch, Ends, Grids};

/// The candidates that are judged together stay in the first-level cache. Seeds depend on it.
const SEGMENT_BYTES: usize = 16 << 10;
/// Enough to fill the kernel's vectors.
const MIN_BATCH: usize = 16;

/// A grid that no candidate has passed for yet.
struct Pending {
    index: u64,
    segment: u64,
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
    stack: Vec<u32>,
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
            stack: Vec::new(),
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
        let mut fresh =
            (0..count as u64).map(|at| Pending { index: first + at, segment: 0, tries: 0 });
        let is_small = self.bytes <= SEGMENT_BYTES;
        let capacity = if is_small { self.longest.max(MIN_BATCH) } else { 1 };
        // The earliest come first, so a filter that nothing passes wastes only one grid's tries.
        let (mut waiting, mut batch) = (VecDeque::new(), Vec::new());
        loop {
            let mut drawn = 0;
            while let Some(grid) = waiting.pop_front().or_else(|| fresh.next()) {
                let len = (1 + grid.segment as usize / 2).min(self.longest);
                let len = if len > MIN_BATCH { 1 << len.ilog2() } else { len };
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
            let candidates = &self.candidates[..drawn * self.bytes];
            let candidates = Grids::from_bits(recipe.size, candidates).expect("they are whole");
            self.generator.judge(candidates, &mut self.reachable, &mut self.distances)?;
            for (grid, mut own) in batch.drain(..).rev() {
                let tries = grid.tries + own.len() as u64;
                own.end -= tries.saturating_sub(self.generator.max_tries) as usize;
                let wanted = self.generator.verdict(grid.index).map(|v| v == Verdict::Escapable);
                let passes = |&at: &usize| match (recipe.min_distance, wanted) {
                    (Some(least), _) => i64::from(self.distances[at]) >= i64::from(least),
                    (None, Some(wanted)) => self.reachable[at] == wanted,
                    (None, None) => true,
                };
                if let Some(at) = own.find(passes) {
                    accept((grid.index - first) as usize, candidates.slice(at..at + 1));
                } else if tries >= self.generator.max_tries {
                    return Err(GenerateError::TooRare { tries: self.generator.max_tries });
                } else {
                    waiting.push_front(Pending { segment: grid.segment + 1, tries, ..grid });
                }
            }
        }
    }

    /// Puts the `len` candidates of the next segment of `grid` in the batch, from place `at` on.
    fn draw(&mut self, grid: &Pending, at: usize, len: usize) {
        let (recipe, end) = (&self.generator.recipe, (at + len) * self.bytes);
        if self.candidates.len() < end {
            self.candidates.resize(end, 0);
        }
        let segment = &mut self.candidates[at * self.bytes..end];
        let mut random = Random::new(recipe.seed).fork(1).fork(grid.index).fork(grid.segment);
        match &self.generator.layout {
            Layout::Scattered(scatter) => {
                scatter.fill(random, segment);
                for &(byte, mask) in &self.ends {
                    segment[byte..].iter_mut().step_by(self.bytes).for_each(|cells| *cells &= mask);
                }
            }
            Layout::Maze => {
                for walls in segment.chunks_mut(self.bytes) {
                    maze::carve(recipe.size, &mut random, walls, &mut self.stack);
                }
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
