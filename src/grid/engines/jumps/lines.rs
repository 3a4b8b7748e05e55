//! The map as lines of bits that all run one way, so that a straight jump is a count of zeros.
//!
//! A jump ends at a wall, at a goal, or where a wall beside it may force a turn. Those *stops* depend
//! only on the lines to each side, so they are worked out with the map, and a scan reads one word for
//! every 57 cells or more. Here corners may not be cut:
//!
//! ```text
//!  beside   . . # # . . . . . .
//!  line     > . . . . . . . # .
//!  beside   . . . . . . # . . .
//!  stops    0 0 0 0 1 0 0 1 1 0
//! ```

use std::ops::Range;

use crate::grid::memory::zeroed;
use crate::grid::{Diagonals, Grid, Size, SizeError};

/// Bytes of wall at each end, so that a word can be read at any cell and its neighbours.
const MARGIN: usize = 9;

/// A cell as (row, column). The walls around the grid are at -1, and one past the last.
pub type Cell = (i32, i32);

/// The grid's rows or its columns, forwards or backwards. They lie end to end, with a wall between
/// them, and a line of walls on each side.
#[derive(Clone)]
pub struct Lines {
    rule: Diagonals,
    /// Bytes in a line.
    stride: usize,
    /// The bit of cell (0, 0), and how far on are those of (1, 0) and (0, 1).
    origin: isize,
    row_step: isize,
    column_step: isize,
    free: Vec<u8>,
    stops: Vec<u8>,
}

impl Lines {
    /// All walls, running up, right, down and left.
    pub fn each_way(size: Size, rule: Diagonals) -> Result<[Self; 4], SizeError> {
        let new = |is_rows: bool, is_forwards: bool| {
            let (count, len) =
                if is_rows { (size.rows(), size.columns()) } else { (size.columns(), size.rows()) };
            let stride = (len + 1).div_ceil(8);
            let bytes = (count + 2) * stride + 2 * MARGIN;
            let first = 8 * (MARGIN + stride);
            let (origin, along) =
                if is_forwards { (first, 1) } else { (8 * bytes - 1 - first, -1) };
            let across = along * 8 * stride as isize;
            let (row_step, column_step) = if is_rows { (across, along) } else { (along, across) };
            let (free, stops) = (zeroed(bytes)?, zeroed(bytes)?);
            Ok::<_, SizeError>(Self {
                rule,
                stride,
                origin: origin as isize,
                row_step,
                column_step,
                free,
                stops,
            })
        };
        Ok([new(false, false)?, new(true, true)?, new(false, true)?, new(true, false)?])
    }

    /// Copies `grid` into the four of [`each_way`](Self::each_way).
    pub fn fill([up, right, down, left]: &mut [Self; 4], grid: &Grid) {
        for row in (0..grid.rows()).step_by(8) {
            for column in (0..grid.columns()).step_by(8) {
                let tile = grid.free[grid.tiling.locate((row, column).into()).0];
                let corner = (row as i32, column as i32);
                right.set_bytes(corner, &tile.to_le_bytes()[..8.min(grid.rows() - row)]);
                down.set_bytes(
                    corner,
                    &transpose(tile).to_le_bytes()[..8.min(grid.columns() - column)],
                );
            }
        }
        for (forwards, backwards) in [(right, left), (down, up)] {
            let reversed = forwards.free.iter().rev().map(|byte| byte.reverse_bits());
            backwards.free.iter_mut().zip(reversed).for_each(|(byte, reversed)| *byte = reversed);
            forwards.find_stops(0..usize::MAX);
            backwards.find_stops(0..usize::MAX);
        }
    }

    /// Sets eight cells in each of several lines.
    fn set_bytes(&mut self, first: Cell, bytes: &[u8]) {
        let first = self.bit(first) / 8;
        bytes
            .iter()
            .enumerate()
            .for_each(|(line, &byte)| self.free[first + line * self.stride] = byte);
    }

    pub fn set_free(&mut self, cell: Cell, free: bool) {
        let bit = self.bit(cell);
        set_bit(&mut self.free, bit, free);
        for byte in [bit / 8 - self.stride, bit / 8, bit / 8 + self.stride] {
            self.find_stops(byte - 1..byte + 2);
        }
    }

    /// Makes jumps stop at a goal, or no longer.
    pub fn set_goal(&mut self, cell: Cell, is_goal: bool) {
        let bit = self.bit(cell);
        if is_goal {
            set_bit(&mut self.stops, bit, true)
        } else {
            self.find_stops(bit / 8..bit / 8 + 1)
        }
    }

    /// Works out the stops in some bytes, as far as they are on the grid's lines.
    fn find_stops(&mut self, bytes: Range<usize>) {
        let outside = MARGIN + self.stride;
        // Backwards, the wall that ends the last line is the first bit after it.
        let bytes = bytes.start.max(outside)..bytes.end.min(self.free.len() - outside + 1);
        let len @ 1.. = bytes.len() else { return };
        let from = |offset: isize| &self.free[bytes.start.wrapping_add_signed(offset)..][..len];
        let beside = [-(self.stride as isize), self.stride as isize];
        let stops = &mut self.stops[bytes.start..][..len];
        stops.iter_mut().zip(from(0)).for_each(|(stops, free)| *stops = !free);
        for side in beside {
            let (behind, here, ahead) = (from(side - 1), from(side), from(side + 1));
            for at in 0..len {
                stops[at] |= match self.rule {
                    // The first free cell after a wall, or else the last wall before a free cell.
                    Diagonals::BothFree => here[at] & !(here[at] << 1 | behind[at] >> 7),
                    _ => !here[at] & (here[at] >> 1 | ahead[at] << 7),
                };
            }
        }
    }

    /// How many bits there are.
    pub fn bits(&self) -> usize {
        8 * self.free.len()
    }

    #[inline(always)]
    pub fn bit(&self, (row, column): Cell) -> usize {
        (self.origin + row as isize * self.row_step + column as isize * self.column_step) as usize
    }

    #[inline(always)]
    pub fn is_free(&self, cell: Cell) -> bool {
        has_bit(&self.free, self.bit(cell))
    }

    /// The 3x3 square around a bit, line by line.
    #[inline(always)]
    pub fn around(&self, bit: usize) -> usize {
        let (byte, shift) = ((bit - 1) / 8, (bit - 1) % 8);
        let three = |byte: usize| (word(&self.free, byte) >> shift & 0b111) as usize;
        three(byte - self.stride) | three(byte) << 3 | three(byte + self.stride) << 6
    }

    /// The steps from `cell` to the next stop, unless that is a wall. Past `longest`, it may end anywhere.
    #[inline(always)]
    pub fn jump(&self, cell: Cell, longest: u32) -> Option<u32> {
        let from = self.bit(cell);
        let mut bit = from + 1;
        loop {
            let stops = word(&self.stops, bit / 8) >> (bit % 8);
            if stops != 0 {
                bit += stops.trailing_zeros() as usize;
                return has_bit(&self.free, bit).then_some((bit - from) as u32);
            }
            bit += 64 - bit % 8;
            let steps = (bit - 1 - from) as u32;
            if steps > longest {
                return Some(steps);
            }
        }
    }
}

#[inline(always)]
fn word(bytes: &[u8], first: usize) -> u64 {
    u64::from_le_bytes(bytes[first..first + 8].try_into().expect("eight bytes"))
}

#[inline(always)]
pub fn has_bit(bytes: &[u8], bit: usize) -> bool {
    bytes[bit / 8] >> (bit % 8) & 1 == 1
}

#[inline(always)]
pub fn set_bit(bytes: &mut [u8], bit: usize, value: bool) {
    bytes[bit / 8] = bytes[bit / 8] & !(1 << (bit % 8)) | u8::from(value) << (bit % 8);
}

/// Swaps a tile's rows and columns, by delta swaps of squares of one, two and four cells a side.
fn transpose(tile: u64) -> u64 {
    let upper_right_squares =
        [(1, 0x00aa_00aa_00aa_00aa), (2, 0x0000_cccc_0000_cccc), (4, 0xf0f0_f0f0)];
    upper_right_squares.into_iter().fold(tile, |tile, (side, mask)| {
        let differing = (tile ^ tile >> (7 * side)) & mask;
        tile ^ differing ^ differing << (7 * side)
    })
}
