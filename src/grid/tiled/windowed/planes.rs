//! Every cell's distance from a windowed search, kept as bit planes and decoded now and then.
//!
//! Writing numbers would cost each visit 32 vectors. Instead a visit adds its new cells to one plane
//! for each bit that is set in the round's number. Two windows may come to one cell in the same round,
//! by different numbers of moves, so there are also planes for "within 1, 2 and 3 moves": in those the
//! lesser wins. Every 63 rounds the planes become a byte for each cell, and that is added to a base.

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u16x16};

use super::window::{load, store, to_tiles};
use super::{MOVES_PER_ROUND, NewCells};
use crate::base::{Isa, with_isa};
use crate::grid::SizeError;
use crate::grid::memory::{with_capacity, zeroed};
use crate::grid::tiled::field::Field;
use crate::grid::tiled::tile::{TileId, Tiling};

/// A byte has two bits for the move in its round, and these for the round.
const ROUND_BITS: usize = 6;
const MOVE_PLANES: usize = MOVES_PER_ROUND - 1;

#[derive(Clone)]
pub struct Planes {
    isa: Isa,
    tiling: Tiling,
    /// The planes of the moves, then those of the round's bits, each a word for every tile.
    words: Vec<u64>,
    /// The rounds in them, which count from 1 so that 0 is a cell that was not reached.
    rounds: u32,
    /// The windows that were visited in those rounds, once each.
    windows: Vec<TileId>,
    has_window: Vec<bool>,
}

impl Planes {
    pub fn new(isa: Isa, tiling: Tiling) -> Result<Self, SizeError> {
        Ok(Self {
            isa,
            tiling,
            words: zeroed((MOVE_PLANES + ROUND_BITS) * tiling.len())?,
            rounds: 0,
            windows: with_capacity(tiling.len())?,
            has_window: zeroed(tiling.len())?,
        })
    }

    /// Whether they must be [flushed](Self::flush) before another round.
    pub fn are_full(&self) -> bool {
        self.rounds == (1 << ROUND_BITS) - 1
    }

    pub fn add_round(&mut self, windows: &[TileId], new: &[NewCells]) {
        self.rounds += 1;
        let has_window = &mut self.has_window[..];
        let is_first =
            |&&window: &&TileId| !std::mem::replace(&mut has_window[window as usize], true);
        self.windows.extend(windows.iter().filter(is_first));
        with_isa!(self.isa, simd => self.add_to_planes(simd, windows, new));
    }

    #[inline(always)]
    fn add_to_planes<S: Simd>(&mut self, simd: S, windows: &[TileId], new: &[NewCells]) {
        let (stride, len) = (self.tiling.stride(), self.tiling.len());
        let mut planes = self.rounds << MOVE_PLANES | ((1 << MOVE_PLANES) - 1);
        while planes != 0 {
            let index = planes.trailing_zeros() as usize;
            planes &= planes - 1;
            let (plane, moves) = (&mut self.words[index * len..][..len], index.min(MOVE_PLANES));
            for (&window, new) in windows.iter().zip(new) {
                let cells = to_tiles(u16x16::from_slice(simd, &new[moves]));
                let before = load(simd, plane, window as usize, stride);
                store(plane, window as usize, stride, before | cells);
            }
        }
    }

    /// Moves the distances up to `limit` into `field`. The latest round ended after `moves`.
    pub fn flush(&mut self, field: &mut Field, moves: u32, limit: u32) {
        with_isa!(self.isa, simd => self.decode(simd, field, moves, limit));
        self.rounds = 0;
    }

    #[inline(always)]
    fn decode<S: Simd>(&mut self, simd: S, field: &mut Field, moves: u32, limit: u32) {
        let (stride, len) = (self.tiling.stride(), self.tiling.len());
        // The last move of the latest round has the highest byte.
        let last_byte = (self.rounds + 1) * MOVES_PER_ROUND as u32 - 1;
        let count_of_zero = (moves + 1).wrapping_sub(last_byte);
        let highest_byte = last_byte - moves.saturating_sub(limit);
        for window in self.windows.drain(..).map(|window| window as usize) {
            self.has_window[window] = false;
            for tile in [window, window + 1, window + stride, window + stride + 1] {
                let mut planes = [0; MOVE_PLANES + ROUND_BITS];
                for (index, plane) in planes.iter_mut().enumerate() {
                    *plane = self.words[index * len + tile];
                }
                let [within_1, within_2, within_3, round @ ..] = planes;
                let cells = round.iter().fold(0, |all, plane| all | plane);
                if cells == 0 {
                    continue;
                }
                (0..planes.len()).for_each(|index| self.words[index * len + tile] = 0);

                let the_move = [cells ^ within_1 ^ within_2 ^ within_3, cells ^ within_2];
                let mut bytes = u8x64::splat(simd, 0);
                for bit in 0..8 {
                    let plane = if bit < 2 { the_move[bit] } else { round[bit - 2] };
                    let (set, clear) = (u8x64::splat(simd, 1 << bit), u8x64::splat(simd, 0));
                    bytes |= mask8x64::from_bitmask(simd, plane).select(set, clear);
                }
                let mut counts = [0; 64];
                for (count, byte) in counts.iter_mut().zip(bytes.to_array()) {
                    let is_kept = u32::from(byte).wrapping_sub(1) < highest_byte;
                    *count = if is_kept { count_of_zero.wrapping_add(byte.into()) } else { 0 };
                }
                field.add_tile(tile as TileId, &counts);
            }
        }
    }
}
