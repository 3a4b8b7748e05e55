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

#[inline(always)]
pub(super) fn solve_bits<S: Lanes>(simd: S, walls: &[u64], verdicts: &mut [u64]) {
    let (blocks, rest) = walls.as_chunks::<BLOCK>();
    for (block, word) in blocks.iter().zip(&mut *verdicts) {
        prefetch_past(simd, block);
        *word = block_bits(simd, block);
    }
    if !rest.is_empty() {
        verdicts[blocks.len()] = block_bits(simd, &padded(rest));
    }
}

#[inline(always)]
pub(super) fn solve_seconds<S: Lanes>(simd: S, walls: &[u64], seconds: &mut [i8]) {
    let (blocks, rest) = walls.as_chunks::<BLOCK>();
    let (answers, last_answers) = seconds.as_chunks_mut::<BLOCK>();
    for (block, answers) in blocks.iter().zip(answers) {
        prefetch_past(simd, block);
        *answers = block_seconds(simd, block);
    }
    if !rest.is_empty() {
        last_answers.copy_from_slice(&block_seconds(simd, &padded(rest))[..rest.len()]);
    }
}

/// Fills a block with solid boards, whose verdict bits are zero.
#[inline(always)]
fn padded(boards: &[u64]) -> [u64; BLOCK] {
    let mut block = [u64::MAX; BLOCK];
    block[..boards.len()].copy_from_slice(boards);
    block
}

#[inline(always)]
fn prefetch_past<S: Lanes>(simd: S, block: &[u64; BLOCK]) {
    for line in 0..BLOCK / BOARDS_PER_CACHE_LINE {
        simd.prefetch(block.as_ptr().wrapping_add(LOOKAHEAD + line * BOARDS_PER_CACHE_LINE));
    }
}

#[inline(always)]
fn block_bits<S: Lanes>(simd: S, block: &[u64; BLOCK]) -> u64 {
    let mut trapped = 0;
    for (index, boards) in block.chunks_exact(S::u8s::LEN).enumerate() {
        let exits = simd.restore_order(climb::escapes(VectorRow::slice(simd, boards)).0);
        trapped |= exits.simd_eq(0).to_bitmask() << (index * S::u8s::LEN);
    }
    !trapped
}

#[inline(always)]
fn block_seconds<S: Lanes>(simd: S, block: &[u64; BLOCK]) -> [i8; BLOCK] {
    let mut answers = [0_u8; BLOCK];
    let vectors = block.chunks_exact(S::u8s::LEN);
    for (boards, answers) in vectors.zip(answers.chunks_exact_mut(S::u8s::LEN)) {
        let within = climb::escapes_within(VectorRow::slice(simd, boards));
        let mut seconds = S::u8s::splat(simd, super::TRAPPED as u8);
        for late in (0..climb::TIMES).rev() {
            let limit = S::u8s::splat(simd, Board::MIN_SECONDS + late as u8);
            seconds = within[late].0.simd_eq(0).select(seconds, limit);
        }
        simd.restore_order(seconds).store_slice(answers);
    }
    bytemuck::cast(answers)
}
