//! Checks routes on vectors: [`Board::replay`], with a board in each byte lane.
//!
//! Eight moves are a `u64`, just as a board's eight rows are, so the same transpose turns a word of
//! each route into a vector for each second. A lane plays until its route ends or breaks a rule.

use fearless_simd::prelude::*;

use super::NO_MOVE;
use super::lanes::{COLUMN_BITS, COLUMNS_RIGHT, Lanes, MAX_LANES, ROWS_DOWN};
use crate::base::{Isa, with_isa};
use crate::{Board, Cell, Move, ReplayError};

/// For the seconds of a route that does not escape, and the first illegal move of a legal one.
const NONE: i32 = -1;

/// The seconds and the first illegal move of one route, without vectors.
pub(super) fn one(board: Board, route: &[i8]) -> (i32, i32) {
    let known = |&index: &i8| Move::ALL.get(usize::from(index.cast_unsigned())).copied();
    let moves: Vec<Move> = route.iter().map_while(known).collect();
    let is_padded = route.get(moves.len()).is_none_or(|&next| next == NO_MOVE);
    match board.replay(&moves) {
        Err(ReplayError::IllegalMove { second, .. }) => (NONE, second as i32 - 1),
        Err(ReplayError::StartBlocked) if !moves.is_empty() => (NONE, 0),
        _ if !is_padded => (NONE, moves.len() as i32),
        Ok(()) => (moves.len() as i32, NONE),
        Err(_) => (NONE, NONE),
    }
}

pub(super) fn on_vectors(
    isa: Isa,
    walls: &[u64],
    moves: &[i8],
    seconds: &mut [i32],
    first_illegal: &mut [i32],
) {
    let moves = bytemuck::cast_slice(moves);
    with_isa!(isa, simd => replay_all(simd, walls, moves, seconds, first_illegal));
}

#[inline(always)]
fn replay_all<S: Lanes>(
    simd: S,
    walls: &[u64],
    moves: &[u8],
    seconds: &mut [i32],
    first_illegal: &mut [i32],
) {
    let (lanes, width) = (S::u8s::LEN, moves.len() / walls.len().max(1));
    let outputs = seconds.chunks_mut(lanes).zip(first_illegal.chunks_mut(lanes));
    // In the last vector, spare lanes replay what was left here, and are ignored.
    let mut words = [0; MAX_LANES];
    for (index, (walls, (seconds, first_illegal))) in walls.chunks(lanes).zip(outputs).enumerate() {
        words[..walls.len()].copy_from_slice(walls);
        let mut game = Game::start(simd, simd.slice_rows(&words[..lanes]));
        let mut legal_moves = [0; MAX_LANES];
        for first in (0..width).step_by(8) {
            for (lane, word) in words[..walls.len()].iter_mut().enumerate() {
                *word =
                    eight_moves(&moves[(index * lanes + lane) * width + first..], width - first);
            }
            let played =
                simd.restore_order(game.play(simd, simd.slice_rows(&words[..lanes]), first));
            for (total, &more) in legal_moves.iter_mut().zip(played.as_slice()) {
                *total += i32::from(more);
            }
            if game.playing.all_false() {
                break;
            }
        }

        let escaped = in_board_order(simd, game.is_on_goal() & !game.broke_a_rule);
        let broke_a_rule = in_board_order(simd, game.broke_a_rule);
        for (answers, applies) in [(seconds, escaped), (first_illegal, broke_a_rule)] {
            for ((answer, moves), &applies) in
                answers.iter_mut().zip(&legal_moves).zip(applies.as_slice())
            {
                *answer = if applies != 0 { *moves } else { NONE };
            }
        }
    }
}

#[inline(always)]
fn in_board_order<S: Lanes>(simd: S, mask: S::mask8s) -> S::u8s {
    simd.restore_order(mask.select(S::u8s::splat(simd, 1), S::u8s::splat(simd, 0)))
}

/// The next eight of `moves`, with padding in place of those past the `left` of this route.
#[inline(always)]
fn eight_moves(moves: &[u8], left: usize) -> u64 {
    let padding = if left < 8 { u64::MAX << (8 * left) } else { 0 };
    padding
        | match moves.first_chunk() {
            Some(&eight) => u64::from_le_bytes(eight),
            None => moves.iter().rfold(0, |word, &step| word << 8 | u64::from(step)),
        }
}

struct Game<S: Lanes> {
    walls: [S::u8s; 8],
    row: S::u8s,
    column: S::u8s,
    playing: S::mask8s,
    broke_a_rule: S::mask8s,
}

impl<S: Lanes> Game<S> {
    #[inline(always)]
    fn start(simd: S, walls: [S::u8s; 8]) -> Self {
        Self {
            walls,
            row: S::u8s::splat(simd, Cell::START.row()),
            column: S::u8s::splat(simd, Cell::START.column()),
            playing: S::mask8s::splat(simd, true),
            broke_a_rule: S::mask8s::splat(simd, false),
        }
    }

    #[inline(always)]
    fn is_on_goal(&self) -> S::mask8s {
        self.row.simd_eq(Cell::GOAL.row()) & self.column.simd_eq(Cell::GOAL.column())
    }

    /// Plays the eight moves from second `first` on, and counts each lane's legal ones.
    #[inline(always)]
    fn play(&mut self, simd: S, moves: [S::u8s; 8], first: usize) -> S::u8s {
        let mut played = S::u8s::splat(simd, 0);
        for (second, step) in moves.into_iter().enumerate() {
            self.playing &= !step.simd_eq(NO_MOVE.cast_unsigned());
            let row = self.row + simd.look_up(ROWS_DOWN, step & 15);
            let column = self.column + simd.look_up(COLUMNS_RIGHT, step & 15);
            let is_on_board = ((row | column) & !7).simd_eq(0);
            let mut is_legal = step.simd_le(Move::Stay as u8) & is_on_board & !self.is_on_goal();
            // The walls are gone after the first eight seconds.
            if first == 0 {
                is_legal &= self.is_safe(simd, second, row, column);
            }
            self.broke_a_rule |= self.playing & !is_legal;
            self.playing &= is_legal;
            self.row = self.playing.select(row, self.row);
            self.column = self.playing.select(column, self.column);
            played = self.playing.select(played + 1, played);
        }
        played
    }

    /// Whether a move that is made at `second` meets no wall, either there or falling on it.
    #[inline(always)]
    fn is_safe(&self, simd: S, second: usize, row: S::u8s, column: S::u8s) -> S::mask8s {
        let empty = S::u8s::splat(simd, 0);
        let (mut blocked, mut above) = (empty, empty);
        for (&walls, fallen_to) in self.walls.iter().zip(second as u8..8) {
            blocked = row.simd_eq(fallen_to).select(walls | above, blocked);
            above = walls;
        }
        let on_start = if second == 0 { self.walls[7] & 1 } else { empty };
        ((blocked & simd.look_up(COLUMN_BITS, column & 15)) | on_start).simd_eq(0)
    }
}
