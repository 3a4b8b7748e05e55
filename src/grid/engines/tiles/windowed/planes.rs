//! Every cell's distance from a windowed search, kept as bit planes and decoded now and then.
//!
//! Writing numbers would cost each visit 32 vectors. Instead a visit adds its new cells to one plane
//! for each bit that is set in the round's number. Two windows may come to one cell in the same round,
//! by different numbers of moves, so there are also planes for "within 1, 2 and 3 moves": in those the
//! lesser wins. Every 31 rounds the planes become a byte for each cell, and that is added to a base.
//!
//! A separate array for each plane took 1.3x the time: overlapping windows defeat store forwarding.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u16x16, u64x4};

use super::window::to_tiles;
use super::{MOVES_PER_ROUND, NewCells};
use crate::base::{Isa, with_isa};
use crate::grid::SizeError;
use crate::grid::engines::tiles::field::Field;
use crate::grid::memory::zeroed;
use crate::grid::model::tiling::{TileId, Tiling};

/// With the three for the moves, a tile's planes are two vectors.
const ROUND_BITS: usize = 5;

#[derive(Clone)]
pub struct Planes {
    isa: Isa,
    stride: usize,
    /// For each tile, the planes of the moves, then those of the round's bits.
    tiles: Vec<[[u64; 4]; 2]>,
    /// The rounds in them, which count from 1 so that 0 is a cell that was not reached.
    rounds: u32,
    /// The first `len` are the windows that were visited in those rounds, once each.
    windows: Vec<TileId>,
    len: usize,
    has_window: Vec<bool>,
}

impl Planes {
    pub fn new(isa: Isa, tiling: Tiling) -> Result<Self, SizeError> {
        Ok(Self {
            isa,
            stride: tiling.stride(),
            tiles: zeroed(tiling.len())?,
            rounds: 0,
            windows: zeroed(tiling.len())?,
            len: 0,
            has_window: zeroed(tiling.len())?,
        })
    }

    /// Whether they must be [flushed](Self::flush) before another round.
    pub fn are_full(&self) -> bool {
        self.rounds == (1 << ROUND_BITS) - 1
    }

    pub fn add_round(&mut self, windows: &[TileId], new: &[NewCells]) {
        self.rounds += 1;
        with_isa!(self.isa, simd => self.add(simd, windows, new));
    }

    #[inline(always)]
    fn add<S: Simd>(&mut self, simd: S, windows: &[TileId], new: &[NewCells]) {
        let bit = |bit: u32| u64::from(self.rounds >> bit & 1).wrapping_neg();
        let first_mask = u64x4::from_slice(simd, &[!0, !0, !0, bit(0)]);
        let second_mask = u64x4::from_slice(simd, &[bit(1), bit(2), bit(3), bit(4)]);
        let (stride, mut len) = (self.stride, self.len);
        let (tiles, list, has_window) =
            (&mut self.tiles[..], &mut self.windows[..], &mut self.has_window[..]);
        for (&window, new) in windows.iter().zip(new) {
            list[len] = window;
            len += usize::from(!mem::replace(&mut has_window[window as usize], true));

            let mut within = [[0; 4]; MOVES_PER_ROUND];
            for (tiles, rows) in within.iter_mut().zip(new) {
                *tiles = to_tiles(u16x16::from_slice(simd, rows)).to_array();
            }
            let tiles = &mut tiles[window as usize..][..stride + 2];
            for (at, offset) in [0, 1, stride, stride + 1].into_iter().enumerate() {
                let cells = [within[0][at], within[1][at], within[2][at], within[3][at]];
                let [first, second] = &mut tiles[offset];
                (u64x4::from_slice(simd, first) | first_mask & u64x4::from_slice(simd, &cells))
                    .store_slice(first);
                (u64x4::from_slice(simd, second) | second_mask & cells[3]).store_slice(second);
            }
        }
        self.len = len;
    }

    /// Moves the distances up to `limit` into `field`. The latest round ended after `moves`.
    pub fn flush(&mut self, field: &mut Field, moves: u32, limit: u32) {
        with_isa!(self.isa, simd => self.decode(simd, field, moves, limit));
        (self.rounds, self.len) = (0, 0);
    }

    #[inline(always)]
    fn decode<S: Simd>(&mut self, simd: S, field: &mut Field, moves: u32, limit: u32) {
        // The last move of the latest round has the highest byte.
        let last_byte = (self.rounds + 1) * MOVES_PER_ROUND as u32 - 1;
        let count_of_zero = (moves + 1).wrapping_sub(last_byte);
        let highest_byte = last_byte - moves.saturating_sub(limit);
        for window in self.windows[..self.len].iter().map(|&window| window as usize) {
            self.has_window[window] = false;
            for tile in [window, window + 1, window + self.stride, window + self.stride + 1] {
                let [[within_1, within_2, within_3, round_0], [round_1, round_2, round_3, round_4]] =
                    self.tiles[tile];
                let cells = round_0 | round_1 | round_2 | round_3 | round_4;
                if cells == 0 {
                    continue;
                }
                self.tiles[tile] = [[0; 4]; 2];

                // The move in its round, counted from 0, is how many of the three planes lack a cell.
                let (move_0, move_1) = (cells ^ within_1 ^ within_2 ^ within_3, cells ^ within_2);
                let (mut bytes, zero) = (u8x64::splat(simd, 0), u8x64::splat(simd, 0));
                let planes = [move_0, move_1, round_0, round_1, round_2, round_3, round_4];
                for (bit, &plane) in planes.iter().enumerate() {
                    bytes |= mask8x64::from_bitmask(simd, plane)
                        .select(u8x64::splat(simd, 1 << bit), zero);
                }
                let (bytes, mut counts) = (bytes.to_array(), [0; 64]);
                for (count, &byte) in counts.iter_mut().zip(&bytes) {
                    let is_kept = u32::from(byte).wrapping_sub(1) < highest_byte;
                    *count = if is_kept { count_of_zero.wrapping_add(byte.into()) } else { 0 };
                }
                field.add_tile(tile as TileId, &counts);
            }
        }
    }
}
