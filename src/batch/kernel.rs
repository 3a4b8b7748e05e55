//! Runs the [core](super::climb) over slices of any length.
//!
//! Everything here must inline into the function that `vectorize` compiles for the instruction
//! set. One call that does not is silently dozens of times slower, so rerun the benchmarks after
//! any change.

use fearless_simd::prelude::*;

use super::climb;
use super::lanes::{Lanes, VectorRow};
use crate::Board;

/// Boards are taken 64 at a time: one word of verdicts, and a whole number of any vector.
pub(super) const BLOCK: usize = 64;

/// How far ahead to prefetch, in boards. The hardware alone stops at every page boundary.
const LOOKAHEAD: usize = 512;

const BOARDS_PER_CACHE_LINE: usize = 8;

/// What to find out about each board, and how to pack it.
pub(super) trait Question {
    const BITS_PER_BOARD: usize;

    /// Fills `answers` for the boards of one vector.
    fn answer<S: Lanes>(simd: S, walls: [VectorRow<S>; 8], answers: &mut [u8]);
}

/// One bit a board, lowest first: 1 if it is escapable.
pub(super) struct Verdict;

/// One byte a board: its seconds, or `TRAPPED`.
pub(super) struct Seconds;

impl Question for Verdict {
    const BITS_PER_BOARD: usize = 1;

    #[inline(always)]
    fn answer<S: Lanes>(simd: S, walls: [VectorRow<S>; 8], answers: &mut [u8]) {
        let trapped = simd.restore_order(climb::escapes(walls).0).simd_eq(0).to_bitmask();
        answers.copy_from_slice(&(!trapped).to_le_bytes()[..answers.len()]);
    }
}

impl Question for Seconds {
    const BITS_PER_BOARD: usize = 8;

    #[inline(always)]
    fn answer<S: Lanes>(simd: S, walls: [VectorRow<S>; 8], answers: &mut [u8]) {
        let within = climb::escapes_within(walls);
        let mut seconds = S::u8s::splat(simd, super::TRAPPED.cast_unsigned());
        for late in (0..climb::TIMES).rev() {
            let limit = S::u8s::splat(simd, Board::MIN_SECONDS + late as u8);
            seconds = within[late].0.simd_eq(0).select(seconds, limit);
        }
        simd.restore_order(seconds).store_slice(answers);
    }
}

/// Answers every board. Any room left in `answers`, up to a whole block, is filled as if with
/// trapped boards.
#[inline(always)]
pub(super) fn solve<Q: Question, S: Lanes>(simd: S, walls: &[u64], answers: &mut [u8]) {
    let (blocks, rest) = walls.split_at(walls.len() / BLOCK * BLOCK);
    let (answers, last_answers) = answers.split_at_mut(blocks.len() / 8 * Q::BITS_PER_BOARD);
    solve_blocks::<Q, S>(simd, blocks, answers);
    if !rest.is_empty() {
        let (mut block, mut answers) = ([u64::MAX; BLOCK], [0; BLOCK]);
        block[..rest.len()].copy_from_slice(rest);
        solve_blocks::<Q, S>(simd, &block, &mut answers[..BLOCK / 8 * Q::BITS_PER_BOARD]);
        last_answers.copy_from_slice(&answers[..last_answers.len()]);
    }
}

#[inline(always)]
fn solve_blocks<Q: Question, S: Lanes>(simd: S, walls: &[u64], answers: &mut [u8]) {
    let mut vectors = walls.chunks_exact(S::u8s::LEN);
    let Some(first) = vectors.next() else { return };
    let mut rows = VectorRow::slice(simd, first);
    for answers in answers.chunks_exact_mut(S::u8s::LEN / 8 * Q::BITS_PER_BOARD) {
        let next = vectors.next().unwrap_or(first);
        for line in (0..S::u8s::LEN).step_by(BOARDS_PER_CACHE_LINE) {
            simd.prefetch(next.as_ptr().wrapping_add(LOOKAHEAD + line));
        }
        // A climb is one long chain, so the next transpose runs in its shadow.
        Q::answer(simd, rows, answers);
        rows = VectorRow::slice(simd, next);
    }
}
