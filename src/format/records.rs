//! Boards as records of fixed size: all of a `bin` file, and the body of an `npy` file.

use super::{Format, InvalidInput, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Record {
    LittleEndian,
    BigEndian,
    /// A byte for each cell, non-zero for a wall.
    Cells,
}

impl Record {
    pub fn size(self) -> usize {
        if self == Self::Cells { 64 } else { 8 }
    }

    /// Turns whole records into boards where they lie. For the usual kind there is nothing to do.
    pub fn decode(self, words: &mut [u64]) -> &[u64] {
        match self {
            Self::LittleEndian => words.iter_mut().for_each(|word| *word = u64::from_le(*word)),
            Self::BigEndian => words.iter_mut().for_each(|word| *word = u64::from_be(*word)),
            Self::Cells => {
                for board in 0..words.len() / 8 {
                    let rows = std::array::from_fn(|row| non_zero_bytes(words[8 * board + row]));
                    words[board] = u64::from_le_bytes(rows);
                }
            }
        }
        &words[..8 * words.len() / self.size()]
    }
}

/// A bit for each byte of `word`, in the order of memory.
fn non_zero_bytes(word: u64) -> u8 {
    const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    // Adds eight copies of the word, shifted so that the eight top bits meet in the last byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let word = u64::from_le(word);
    let top_bits = (((word & LOW_BITS) + LOW_BITS) | word) & !LOW_BITS;
    (top_bits.wrapping_mul(GATHER) >> 56) as u8
}

/// The progress of reading a run of records.
#[derive(Clone, Copy, Debug)]
pub(super) struct Records {
    pub format: Format,
    pub record: Record,
    /// The offset of the first record.
    pub start: u64,
    pub promised: Option<u64>,
    pub taken: u64,
}

impl Records {
    pub const BIN: Self = Self {
        format: Format::Bin,
        record: Record::LittleEndian,
        start: 0,
        promised: None,
        taken: 0,
    };

    /// How many of the next `available` bytes are whole records that belong to the input.
    pub fn usable(&self, available: u64) -> u64 {
        let size = self.record.size() as u64;
        let owed = self.promised.map_or(u64::MAX, |promised| promised - self.taken);
        (available / size).min(owed) * size
    }

    /// Checks the `extra` bytes that follow the records taken so far.
    pub fn check(&self, extra: usize, at_end: bool) -> Result<(), Box<InvalidInput>> {
        let size = self.record.size();
        let problem = match self.promised {
            Some(promised) if promised == self.taken && extra > 0 => {
                Problem::TrailingData { promised }
            }
            Some(promised) if promised > self.taken && at_end => {
                Problem::TooFewBoards { promised, found: self.taken }
            }
            None if extra > 0 && at_end => Problem::PartialRecord { size, extra },
            _ => return Ok(()),
        };
        Err(InvalidInput::at_byte(self.start + self.taken * size as u64, problem))
    }
}
