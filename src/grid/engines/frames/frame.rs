//! Where the player can be at one second, as one long row of bits.

use std::mem;
use std::ops::Range;

use crate::grid::memory::reserve;
use crate::grid::{Point, SizeError};

/// A band of whole rows, laid end to end. No row outside it has a cell.
#[derive(Clone, Default)]
pub struct Frame {
    pub second: u32,
    pub rows: Range<usize>,
    /// Words in a row.
    pub stride: usize,
    pub words: Vec<u64>,
}

impl Frame {
    /// Whether it has `point`, which must be on the grid.
    pub fn contains(&self, Point { row, column }: Point) -> bool {
        self.rows.contains(&row)
            && self.words[(row - self.rows.start) * self.stride + column / 64] >> (column % 64) & 1
                == 1
    }

    /// Becomes `rows`, with no cells. The words must have the capacity.
    pub fn reset(&mut self, rows: Range<usize>) {
        self.words.clear();
        self.words.resize(rows.len() * self.stride, 0);
        self.rows = rows;
    }

    /// Drops the empty rows at the top and the bottom.
    pub fn trim(&mut self) {
        let is_empty = |row: &&[u64]| row.iter().all(|&word| word == 0);
        self.rows.end -= self.words.rchunks(self.stride).take_while(is_empty).count();
        self.words.truncate(self.rows.len() * self.stride);
        let above = self.words.chunks(self.stride).take_while(is_empty).count();
        self.rows.start += above;
        self.words.drain(..above * self.stride);
    }

    /// Becomes a copy of `other`, in the memory that it has if that is enough.
    pub fn copy_from(&mut self, other: &Self) -> Result<(), SizeError> {
        let mut words = mem::take(&mut self.words);
        words.clear();
        reserve(&mut words, other.words.len())?;
        words.extend(&other.words);
        *self = Self { words, rows: other.rows.clone(), ..*other };
        Ok(())
    }
}

/// A list of frames that keeps their memory when it is cleared.
#[derive(Clone, Default)]
pub struct Frames {
    frames: Vec<Frame>,
    len: usize,
}

impl Frames {
    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn push(&mut self, frame: &Frame) -> Result<(), SizeError> {
        if self.len == self.frames.len() {
            self.frames.push(Frame::default());
        }
        self.len += 1;
        self.frames[self.len - 1].copy_from(frame)
    }

    pub fn as_slice(&self) -> &[Frame] {
        &self.frames[..self.len]
    }
}
