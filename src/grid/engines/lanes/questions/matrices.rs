//! The questions that have an answer for each cell.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::super::block::Pass;
use super::super::row::{Row, vectorized};
use super::super::step::Shift;
use super::super::sweep;
use super::{Kernel, Outcome, rank};
use crate::grid::Ends;
use crate::grid::engines::job::Job;

impl<R: Row> Kernel<'_, R> {
    pub(super) fn distances(&mut self, job: &Job<'_>, out: &mut [i32]) -> Outcome {
        let start = job.starts.lone_points().filter(|_| self.can_count_detours());
        let pass = if start.is_some() { Pass::Detour } else { Pass::Level };
        self.block.load_starts(job.starts);
        self.numbers.clear();
        self.forget_visits();
        vectorized!(self.simd, {
            self.block.begin(pass);
            for made in (0..).step_by(pass.at_once()) {
                self.numbers.count_unreached(Self::visited(&self.block, &mut self.saved));
                let going = self.block.advance(job, pass, made);
                if pass.at_once() == 2 {
                    self.numbers.count_unreached(&self.block.previous);
                }
                if !going.any() {
                    break;
                } else if made >= self.block.most_passes(pass) {
                    return Outcome::GivenUp;
                }
            }
            self.numbers.finish_counting(Self::visited(&self.block, &mut self.saved));
            // Each number is one too many, so that 0 can mean a cell that was not reached.
            let Some(start) = start else {
                self.write_less(1, out);
                self.count_from_departures(out);
                return Outcome::Answered;
            };
            self.write(
                out,
                |lane| rank(start(lane)).wrapping_add(2),
                #[inline(always)]
                |detours, direct| (direct + detours + detours) | detours.simd_eq(0).to_vector(),
            );
            // Detours lose a start that has no free neighbour.
            for (lane, map) in out.chunks_exact_mut(self.size.cells()).enumerate() {
                let at = start(lane);
                if self.block.has(&self.block.free, lane, at) {
                    map[at.row * self.size.columns() + at.column] = 0;
                }
            }
            Outcome::Answered
        })
    }

    /// Takes from each distance the levels that went by before its player appeared.
    fn count_from_departures(&self, out: &mut [i32]) {
        for (lane, map) in out.chunks_exact_mut(self.size.cells()).enumerate() {
            if let delay @ 1.. = self.block.delays.lane(lane) as i32 {
                map.iter_mut().for_each(|levels| *levels = (*levels - delay).max(-1));
            }
        }
    }

    /// A cell's label is counted as its distance is, with a region in place of a level.
    pub(super) fn labels(&mut self, _: &Job<'_>, out: &mut [i32]) -> Outcome {
        self.block.load_starts(Ends::Same(&[]));
        self.numbers.clear();
        vectorized!(self.simd, {
            let all = !self.block.none();
            while (!sweep::add_first(&mut self.block.reached, &self.block.free, all)).any() {
                while self.block.spread().any() {}
                self.numbers.count_unreached(&self.block.reached);
            }
            self.numbers.finish_counting(&self.block.reached);
            self.write_less(0, out);
            Outcome::Answered
        })
    }

    /// A search backwards from the goals. A cell's best moves are those by which it is reached.
    pub(super) fn best_moves(&mut self, job: &Job<'_>, out: &mut [i32]) -> Outcome {
        self.block.load_starts(job.goals);
        self.block.stepper.reversed = true;
        self.numbers.clear();
        vectorized!(self.simd, {
            let (mut has_ended, mut made) = (false, 0);
            while !has_ended && made < self.block.most_passes(Pass::Level) {
                let (block, unreached) = (&self.block, &mut self.saved);
                let (reached, free) = (&block.reached, &block.free);
                unreached.resize(reached.len(), block.none());
                for ((unreached, &free), &cells) in unreached.iter_mut().zip(free).zip(reached) {
                    *unreached = free & !cells;
                }
                for (bit, &vector) in self.rules.moves().vectors().iter().enumerate() {
                    let shift = Shift { vector, is_both_ways: false };
                    let plane = self.numbers.plane(bit, block.none());
                    block.stepper.add_move(shift, reached, free, unreached, plane);
                }
                (has_ended, made) = (!self.block.step().any(), made + 1);
            }
            self.block.stepper.reversed = false;
            if !has_ended {
                return Outcome::GivenUp;
            }
            self.write_less(0, out);
            Outcome::Answered
        })
    }

    /// Writes each cell's number, less an `excess`.
    #[inline(never)]
    fn write_less(&mut self, excess: i32, out: &mut [i32]) {
        vectorized!(self.simd, {
            self.write(
                out,
                |_| 0,
                #[inline(always)]
                |numbers, _| numbers - excess,
            );
        });
    }

    /// See [`Numbers::write`](super::Numbers::write).
    #[inline(always)]
    fn write(
        &mut self,
        out: &mut [i32],
        origin: impl Fn(usize) -> i32,
        decode: impl Fn(i32x16<R::Simd>, i32x16<R::Simd>) -> i32x16<R::Simd>,
    ) {
        self.numbers.write(self.simd, &mut self.block.prefetcher.output, out, origin, decode);
    }
}
