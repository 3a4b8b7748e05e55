//! Cells in Fortran order, where the first axis varies fastest.
//!
//! The array is then 64 planes: one cell of every board, then the next cell of every board, and so
//! on. No board is whole before the last plane, so all are held, at 8 bytes each.

use super::{InvalidInput, Problem};
use crate::base::npy::Dtype;

/// 2 GiB of boards, from a file of at least 16 GiB.
pub(super) const MAX_BOARDS: u64 = 1 << 28;

pub(super) struct Planes {
    dtype: Dtype,
    boards: usize,
    /// Whether the planes go down each column in turn, as for the shape (N, 8, 8).
    by_column: bool,
    /// The offset of the first item, and how many items have been added.
    start: u64,
    items: u64,
    /// It grows with the first plane, since the header may promise what the file does not hold.
    walls: Vec<u64>,
}

impl Planes {
    /// `boards` is from 1 to [`MAX_BOARDS`].
    pub fn new(dtype: Dtype, boards: u64, by_column: bool, start: u64) -> Self {
        Self { dtype, boards: boards as usize, by_column, start, items: 0, walls: Vec::new() }
    }

    /// Adds the whole items that `bytes` start with, and returns their length.
    pub fn add(&mut self, bytes: &[u8]) -> Result<usize, Box<InvalidInput>> {
        let (size, boards) = (self.dtype.size, self.boards as u64);
        let mut values = [0.0; 512];
        let mut rest = bytes;
        while rest.len() >= size && !self.is_complete() {
            let (plane, first) = (self.items / boards, (self.items % boards) as usize);
            let len = values.len().min(rest.len() / size).min(self.boards - first);
            let values = &mut values[..len];
            self.dtype.map(rest, values, |value| value);
            if let Some(index) = values.iter().position(|value| value.is_nan()) {
                self.items += index as u64;
                return Err(self.fault(Problem::NpyNotANumber));
            }
            let cell = if self.by_column { plane % 8 * 8 + plane / 8 } else { plane };
            self.walls.resize(self.walls.len().max(first + len), 0);
            for (walls, &value) in self.walls[first..].iter_mut().zip(&*values) {
                *walls |= u64::from(value != 0.0) << cell;
            }
            self.items += len as u64;
            rest = &rest[len * size..];
        }
        Ok(bytes.len() - rest.len())
    }

    /// Every board, the first time that it is asked once the last plane has come.
    pub fn drain(&mut self) -> Vec<u64> {
        if self.is_complete() { std::mem::take(&mut self.walls) } else { Vec::new() }
    }

    /// Checks the `extra` bytes that follow the items added so far.
    pub fn check_rest(&self, extra: usize, at_end: bool) -> Result<(), Box<InvalidInput>> {
        let promised = self.boards as u64;
        match self.is_complete() {
            true if extra > 0 => Err(self.fault(Problem::TrailingData { promised })),
            false if at_end => Err(self.fault(Problem::TooFewBoards { promised, found: 0 })),
            _ => Ok(()),
        }
    }

    fn is_complete(&self) -> bool {
        self.items == 64 * self.boards as u64
    }

    fn fault(&self, problem: Problem) -> Box<InvalidInput> {
        InvalidInput::at_byte(self.start + self.items * self.dtype.size as u64, problem)
    }
}
