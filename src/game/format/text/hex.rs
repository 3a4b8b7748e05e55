//! A board as one hex number, in any of its spellings.

use super::symbol::{Symbols, first_character};
use super::{PieceError, csv};
use crate::format::{OpenDigit, Problem};

/// A number with fewer digits can be a count or a remark; one with this many was meant as hex.
pub(super) const MIN_BARE_DIGITS: usize = 13;
pub(super) const DIGITS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct HexBoard {
    pub walls: u64,
    pub digits: usize,
    /// It has no `0x`.
    pub is_bare: bool,
}

impl HexBoard {
    /// Whether nothing in its spelling says that it is hex.
    pub fn may_be_decimal(self) -> bool {
        // A digit is a letter if it has its 8 bit, and its 4 or 2 bit.
        let letters = self.walls & (self.walls << 1 | self.walls << 2) & 0x8888_8888_8888_8888;
        self.is_bare && letters == 0
    }
}

/// Text that was meant as a hex board, though it may be a damaged one.
#[derive(Clone, Copy)]
pub(super) struct HexStart {
    /// The offset of its digits.
    digits: usize,
    is_bare: bool,
    /// How many digits there are, if they are all `0` and `1` and have no `0x`.
    binary_digits: Option<usize>,
}

impl HexStart {
    /// Whether `piece`, from `offset` on, starts with `0x` or with many hex digits.
    #[inline]
    pub fn find(piece: &[u8], offset: usize) -> Option<Self> {
        let mut count = leading_digits(&piece[offset..]).count();
        let mut binary = piece[offset..][..count].iter().all(|&digit| digit <= b'1');
        // Characters of no width may part the digits.
        let visible =
            Symbols::new(piece, offset + count).map(|(offset, _)| (offset, piece[offset]));
        for (at, byte) in visible {
            match byte {
                b'x' | b'X' if count == 1 && piece[offset] == b'0' => {
                    return Some(Self { digits: at + 1, is_bare: false, binary_digits: None });
                }
                _ if byte.is_ascii_hexdigit() => {
                    (count, binary) = (count + 1, binary && byte <= b'1')
                }
                _ => break,
            }
        }
        (count >= MIN_BARE_DIGITS).then_some(Self {
            digits: offset,
            is_bare: true,
            binary_digits: binary.then_some(count),
        })
    }

    /// Whether its digits are more likely cells: there are nearer 64 of them than 16, or cells are
    /// known to be digits.
    pub fn is_cells(self, open: Option<OpenDigit>) -> bool {
        self.binary_digits.is_some_and(|count| open.is_some() || count > 2 * DIGITS)
    }

    /// Reads the number. Nothing may follow it but its own answer, as `csv` has it.
    pub fn read(self, piece: &[u8]) -> Result<HexBoard, PieceError> {
        let append =
            |(walls, found): (u64, usize), digit| (walls << 4 | u64::from(digit), found + 1);
        let (mut walls, mut found) = leading_digits(&piece[self.digits..]).fold((0, 0), append);
        let (mut end, mut ended) = (self.digits + found.min(DIGITS), false);
        for (offset, symbol) in Symbols::new(piece, self.digits + found) {
            match digit_value(piece[offset]) {
                Some(digit) if !ended => {
                    (walls, found) = append((walls, found), digit);
                    end = if found <= DIGITS { offset + 1 } else { end };
                }
                _ if symbol.is_filler() => ended = true,
                _ if ended && csv::is_csv_answer(&piece[offset..]) => break,
                _ => return Err(not_hex(piece, offset)),
            }
        }
        let fewest = if self.is_bare { DIGITS } else { 1 };
        if (fewest..=DIGITS).contains(&found) {
            Ok(HexBoard { walls, digits: found, is_bare: self.is_bare })
        } else {
            Err(Problem::HexLength { found }.at(end))
        }
    }
}

/// By table, since a branch on digit or letter is a coin flip.
#[inline]
fn digit_value(byte: u8) -> Option<u8> {
    static VALUES: [u8; 256] = {
        let mut values = [u8::MAX; 256];
        let mut value = 0;
        while value < 16 {
            values[b"0123456789abcdef"[value] as usize] = value as u8;
            values[b"0123456789ABCDEF"[value] as usize] = value as u8;
            value += 1;
        }
        values
    };
    Some(VALUES[usize::from(byte)]).filter(|&value| value < 16)
}

#[inline]
fn leading_digits(text: &[u8]) -> impl Iterator<Item = u8> {
    text.iter().map_while(|&byte| digit_value(byte))
}

pub(super) fn not_hex(piece: &[u8], offset: usize) -> PieceError {
    Problem::NotHex { found: first_character(&piece[offset..]).0 }.at(offset)
}
