//! A board as one hex number, in any of its spellings.

use super::Flaw;
use super::symbol::{Symbols, first_character};
use crate::format::{OpenDigit, Problem};

/// A number with fewer digits can be a count or a remark; one with this many was meant as hex.
pub(super) const MIN_BARE_DIGITS: usize = 13;
const DIGITS: usize = 16;

/// Text that was meant as a hex board, though it may be a damaged one.
#[derive(Clone, Copy)]
pub(super) struct HexStart {
    /// The offset of its digits.
    digits: usize,
    prefixed: bool,
    /// How many digits there are, if they are all `0` and `1` and have no prefix.
    binary_digits: Option<usize>,
}

impl HexStart {
    /// Whether `piece`, from `offset` on, starts with `0x` or with many hex digits.
    #[inline]
    pub fn find(piece: &[u8], offset: usize) -> Option<Self> {
        let visible = Symbols::new(piece, offset).map(|(offset, _)| (offset, piece[offset]));
        let (mut count, mut binary) = (0, true);
        for (at, byte) in visible {
            match byte {
                b'x' | b'X' if count == 1 && piece[offset] == b'0' => {
                    return Some(Self { digits: at + 1, prefixed: true, binary_digits: None });
                }
                _ if byte.is_ascii_hexdigit() => {
                    (count, binary) = (count + 1, binary && byte <= b'1')
                }
                _ => break,
            }
        }
        (count >= MIN_BARE_DIGITS).then_some(Self {
            digits: offset,
            prefixed: false,
            binary_digits: binary.then_some(count),
        })
    }

    /// Whether its digits are more likely cells: there are nearer 64 of them than 16, or cells are
    /// known to be digits.
    pub fn is_cells(self, open: Option<OpenDigit>) -> bool {
        self.binary_digits.is_some_and(|count| open.is_some() || count > 2 * DIGITS)
    }

    pub fn read(self, piece: &[u8]) -> Result<u64, Flaw> {
        let (mut walls, mut found, mut end, mut ended) = (0, 0, self.digits, false);
        for (offset, symbol) in Symbols::new(piece, self.digits) {
            match char::from(piece[offset]).to_digit(16) {
                Some(digit) if !ended => {
                    (walls, found) = (walls << 4 | u64::from(digit), found + 1);
                    end = if found <= DIGITS { offset + 1 } else { end };
                }
                _ if symbol.is_filler() => ended = true,
                _ => {
                    return Err(
                        Problem::NotHex { found: first_character(&piece[offset..]).0 }.at(offset)
                    );
                }
            }
        }
        let fewest = if self.prefixed { 1 } else { DIGITS };
        if (fewest..=DIGITS).contains(&found) {
            Ok(walls)
        } else {
            Err(Problem::HexLength { found }.at(end))
        }
    }
}

/// What is wrong with `text`, if among hex boards it has too many digits to pass for a remark.
pub(super) fn damage(line: &[u8], offset: usize) -> Option<Flaw> {
    let text = &line[offset..];
    let digits = text.iter().filter(|byte| byte.is_ascii_hexdigit()).count();
    let stray = text.iter().position(|byte| !byte.is_ascii_hexdigit())?;
    let flaw = Problem::NotHex { found: first_character(&text[stray..]).0 }.at(offset + stray);
    (digits >= DIGITS - 1 && 2 * digits >= text.len()).then_some(flaw)
}
