//! Runs the [core](super::climb) over slices of any length.
//!
//! Everything under `solve_blocks` must inline into the function that `vectorize` compiles for the
//! instruction set. One call that does not is silently dozens of times slower, so rerun the
//! benchmarks after any change.

use fearless_simd::prelude::*;

use super::climb::{self, EXITS};
use super::lanes::{Lanes, MAX_LANES, VectorRow};
use crate::base::{Isa, with_isa};
use crate::{Board, Move};

/// Boards are taken 64 at a time: one word of verdicts, and a whole number of any vector.
pub(super) const BLOCK: usize = MAX_LANES;

/// How far ahead to prefetch, in boards. The hardware alone stops at every page boundary.
const LOOKAHEAD: usize = 512;

const BOARDS_PER_CACHE_LINE: usize = 8;

/// What to find out about each board, and how to pack it.
pub(super) trait Question {
    type Answer: Copy + Default;
    const BOARDS_PER_ANSWER: usize = 1;

    /// Fills `answers` for the boards of one vector.
    fn answer<S: Lanes>(simd: S, walls: [VectorRow<S>; 8], answers: &mut [Self::Answer]);
}

/// One bit a board, lowest first: 1 if it is escapable.
pub(super) struct VerdictBit;

impl Question for VerdictBit {
    type Answer = u8;
    const BOARDS_PER_ANSWER: usize = 8;

    #[inline(always)]
    fn answer<S: Lanes>(simd: S, walls: [VectorRow<S>; 8], answers: &mut [u8]) {
        let trapped = simd.restore_order(climb::escapes(walls).0).simd_eq(0).to_bitmask();
        answers.copy_from_slice(&(!trapped).to_le_bytes()[..answers.len()]);
    }
}

/// Whether a board is escapable.
pub(super) struct VerdictBool;

impl Question for VerdictBool {
    type Answer = bool;

    #[inline(always)]
    fn answer<S: Lanes>(simd: S, walls: [VectorRow<S>; 8], answers: &mut [bool]) {
        let escapes = simd.restore_order(climb::escapes(walls).0);
        for (answer, &columns) in answers.iter_mut().zip(escapes.as_slice()) {
            *answer = columns != 0;
        }
    }
}

/// A board's seconds, or `TRAPPED`.
pub(super) struct Seconds;

impl Question for Seconds {
    type Answer = u8;

    #[inline(always)]
    fn answer<S: Lanes>(simd: S, walls: [VectorRow<S>; 8], answers: &mut [u8]) {
        simd.restore_order(seconds(simd, walls)).store_slice(answers);
    }
}

#[inline(always)]
fn seconds<S: Lanes>(simd: S, walls: [VectorRow<S>; 8]) -> S::u8s {
    let within = climb::escapes_within(walls);
    let mut seconds = S::u8s::splat(simd, super::TRAPPED.cast_unsigned());
    for late in (0..climb::TIMES).rev() {
        let limit = S::u8s::splat(simd, Board::MIN_SECONDS + late as u8);
        seconds = within[late].0.simd_eq(0).select(seconds, limit);
    }
    seconds
}

/// A bit for each move that begins a fastest escape. The climb finds a board's seconds, and then
/// runs in reverse from the exits that take no longer.
pub(super) struct BestMoves;

/// For each exit, its columns that are in time for each number of seconds. The low four bits of
/// `TRAPPED` are 15, which gives none.
const COLUMNS_IN_TIME: [[u8; 16]; EXITS.len()] = {
    let mut tables = [[0; 16]; EXITS.len()];
    let mut exit = 0;
    while exit < EXITS.len() {
        let mut limit = Board::MIN_SECONDS;
        while limit <= Board::MAX_SECONDS {
            tables[exit][limit as usize] = EXITS[exit].columns_in_time(limit);
            limit += 1;
        }
        exit += 1;
    }
    tables
};

impl Question for BestMoves {
    type Answer = u16;

    #[inline(always)]
    fn answer<S: Lanes>(simd: S, walls: [VectorRow<S>; 8], answers: &mut [u16]) {
        let seconds = seconds(simd, walls) & 15;
        let mut wanted = [walls[0]; EXITS.len()];
        for (columns, table) in wanted.iter_mut().zip(COLUMNS_IN_TIME) {
            *columns = VectorRow(simd.look_up(table, seconds));
        }
        let [level, up] = climb::first_steps(walls, wanted);

        // Columns 0 and 1 are `N` and `NE` in the upper row, and `stay` and `E` in the lower.
        const { assert!(Move::North as u8 == 0 && Move::NorthEast as u8 == 1) };
        const { assert!(Move::East as u8 == 2 && Move::Stay as u8 == 8) };
        let east = level.0 & 2;
        let low = simd.restore_order(up.0 | (east + east));
        let high = simd.restore_order(level.0 & 1);
        for ((answer, &low), &high) in answers.iter_mut().zip(low.as_slice()).zip(high.as_slice()) {
            *answer = u16::from_le_bytes([low, high]);
        }
    }
}

/// Answers every board. Any room left in `answers`, up to a whole block, is filled as if with
/// trapped boards.
#[inline]
pub(super) fn solve<Q: Question>(isa: Isa, walls: &[u64], answers: &mut [Q::Answer]) {
    let (blocks, rest) = walls.split_at(walls.len() / BLOCK * BLOCK);
    let (answers, last_answers) = answers.split_at_mut(blocks.len() / Q::BOARDS_PER_ANSWER);
    if !blocks.is_empty() {
        solve_blocks::<Q>(isa, blocks, answers);
    }
    if !rest.is_empty() {
        let (mut block, mut answers) = ([u64::MAX; BLOCK], [Q::Answer::default(); BLOCK]);
        block[..rest.len()].copy_from_slice(rest);
        solve_blocks::<Q>(isa, &block, &mut answers[..BLOCK / Q::BOARDS_PER_ANSWER]);
        last_answers.copy_from_slice(&answers[..last_answers.len()]);
    }
}

fn solve_blocks<Q: Question>(isa: Isa, walls: &[u64], answers: &mut [Q::Answer]) {
    with_isa!(isa, simd => solve_vectors::<Q, _>(simd, walls, answers));
}

#[inline(always)]
fn solve_vectors<Q: Question, S: Lanes>(simd: S, walls: &[u64], answers: &mut [Q::Answer]) {
    let mut vectors = walls.chunks_exact(S::u8s::LEN);
    let Some(first) = vectors.next() else { return };
    let mut rows = VectorRow::slice(simd, first);
    for answers in answers.chunks_exact_mut(S::u8s::LEN / Q::BOARDS_PER_ANSWER) {
        let next = vectors.next().unwrap_or(first);
        for line in (0..S::u8s::LEN).step_by(BOARDS_PER_CACHE_LINE) {
            simd.prefetch(next.as_ptr().wrapping_add(LOOKAHEAD + line));
        }
        // Software pipelining: a climb is one long chain of dependent instructions, so the CPU
        // overlaps the next transpose with it.
        Q::answer(simd, rows, answers);
        rows = VectorRow::slice(simd, next);
    }
}
