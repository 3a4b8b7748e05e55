//! Boards as records of fixed size: all of a `bin` file, and the body of an `npy` file in C order.

use super::{Format, InvalidInput, Problem};
use crate::base::npy::{Dtype, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Record {
    /// One number, whose bits are the walls.
    Bits(Dtype),
    /// A number for each cell, non-zero for a wall.
    Cells(Dtype),
}

/// The boards of some records, up to the first that is none, and what is wrong with that one.
pub(super) struct Decoded<'a> {
    pub walls: &'a [u64],
    pub problem: Option<Problem>,
}

impl Record {
    pub fn size(self) -> usize {
        match self {
            Self::Bits(dtype) => dtype.size,
            Self::Cells(dtype) => 64 * dtype.size,
        }
    }

    /// Whether a record is a 64-bit integer, and so is decoded where it lies. A signed one, which
    /// is all that some libraries have, is taken bit for bit.
    pub fn is_word(self) -> bool {
        matches!(self, Self::Bits(Dtype { kind: Kind::Signed | Kind::Unsigned, size: 8, .. }))
    }

    /// Decodes the first `len` bytes of `buffer`, which are whole records. Unless they are
    /// [words](Self::is_word), the boards are put in `scratch`.
    pub fn decode<'a>(
        self,
        buffer: &'a mut [u64],
        len: usize,
        scratch: &'a mut Vec<u64>,
    ) -> Decoded<'a> {
        let (Self::Bits(dtype) | Self::Cells(dtype)) = self;
        if self.is_word() {
            let walls = &mut buffer[..len / 8];
            if dtype.big_endian != cfg!(target_endian = "big") {
                walls.iter_mut().for_each(|word| *word = word.swap_bytes());
            }
            return Decoded { walls, problem: None };
        }
        let bytes = &bytemuck::cast_slice(buffer)[..len];
        scratch.resize(len / self.size(), 0);
        let fault = match self {
            Self::Bits(_) => decode_numbers(dtype, bytes, scratch),
            Self::Cells(_) => decode_cells(dtype, bytes, scratch),
        };
        let (boards, problem) = fault.unzip();
        Decoded { walls: &scratch[..boards.unwrap_or(scratch.len())], problem }
    }
}

/// Returns the index and problem of the first number that is no board.
fn decode_numbers(dtype: Dtype, items: &[u8], walls: &mut [u64]) -> Option<(usize, Problem)> {
    // From here on a float has gaps between whole numbers, so its low bits may have been lost.
    let limit: u64 = match (dtype.kind, dtype.size) {
        (Kind::Float, 2) => 1 << 11,
        (Kind::Float, 4) => 1 << f32::MANTISSA_DIGITS,
        _ => 1 << f64::MANTISSA_DIGITS,
    };
    dtype.map(
        items,
        walls,
        |value| if value as u64 as f64 == value { value as u64 } else { limit },
    );
    let first = walls.iter().position(|&walls| walls >= limit)?;
    Some((first, Problem::NpyNotBits))
}

/// Returns the index and problem of the first record that is no board.
fn decode_cells(dtype: Dtype, items: &[u8], walls: &mut [u64]) -> Option<(usize, Problem)> {
    if dtype.size == 1 {
        walls.iter_mut().zip(items.as_chunks().0).for_each(|(walls, cells)| *walls = pack(cells));
        return None;
    }
    for (index, (walls, record)) in walls.iter_mut().zip(items.chunks(64 * dtype.size)).enumerate()
    {
        let (mut cells, mut has_nan) = ([0; 64], false);
        dtype.map(record, &mut cells, |value| {
            has_nan |= value.is_nan();
            u8::from(value != 0.0)
        });
        if has_nan {
            return Some((index, Problem::NpyNotANumber));
        }
        *walls = pack(&cells);
    }
    None
}

/// A bit for each byte that is not zero, by SWAR.
#[inline]
fn pack(cells: &[u8; 64]) -> u64 {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    // Adds eight copies of the word, shifted so that the eight top bits meet in the last byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    u64::from_le_bytes(std::array::from_fn(|row| {
        let word = u64::from_le_bytes(cells.as_chunks().0[row]);
        let top_bits = (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS;
        (top_bits.wrapping_mul(GATHER) >> 56) as u8
    }))
}

/// The progress of reading a run of records.
#[derive(Clone, Copy, Debug)]
pub(super) struct Records {
    pub format: Format,
    pub record: Record,
    /// The offset of the first record.
    pub start: u64,
    pub promised: Option<u64>,
    pub decoded: u64,
}

impl Records {
    pub const BIN: Self = Self {
        format: Format::Bin,
        record: Record::Bits(Dtype { kind: Kind::Unsigned, size: 8, big_endian: false }),
        start: 0,
        promised: None,
        decoded: 0,
    };

    /// How many of the next `available` bytes are whole records that belong to the input.
    pub fn usable(&self, available: u64) -> u64 {
        let size = self.record.size() as u64;
        let owed = self.promised.map_or(u64::MAX, |promised| promised - self.decoded);
        (available / size).min(owed) * size
    }

    /// Counts `boards` more, and raises the `problem` of the record after them, if it has one.
    pub fn advance(
        &mut self,
        boards: usize,
        problem: Option<Problem>,
    ) -> Result<(), Box<InvalidInput>> {
        self.decoded += boards as u64;
        problem.map_or(Ok(()), |problem| Err(self.fault(problem)))
    }

    /// Checks the `extra` bytes that follow the records decoded so far.
    pub fn check_rest(&self, extra: usize, at_end: bool) -> Result<(), Box<InvalidInput>> {
        Err(self.fault(match self.promised {
            Some(promised) if promised == self.decoded && extra > 0 => {
                Problem::TrailingData { promised }
            }
            Some(promised) if promised > self.decoded && at_end => {
                Problem::TooFewBoards { promised, found: self.decoded }
            }
            None if extra > 0 && at_end => {
                Problem::PartialRecord { size: self.record.size(), extra }
            }
            _ => return Ok(()),
        }))
    }

    fn fault(&self, problem: Problem) -> Box<InvalidInput> {
        InvalidInput::at_byte(self.start + self.decoded * self.record.size() as u64, problem)
    }
}
