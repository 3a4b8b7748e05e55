//! What one piece of text holds, seen by itself. A piece ends at a line end or at `]`.
//!
//! ```text
//!   > > [[ "..#.....", "#......."
//!   '-prefix-'------content-----'
//! ```
//!
//! The prefix is a margin (blanks, `>`, `*`, `//`) and any opening brackets. The content is a hex
//! number or cells, and blanks, commas and quotes may stand anywhere among the cells. That is the
//! whole grammar: a Markdown row, a CSV row and a line of JSON are all the same thing to it.

use memchr::memchr3;

use super::PieceError;
use super::answers;
use super::cells::{Cells, not_a_cell};
use super::hex::{HexBoard, HexStart, MIN_BARE_DIGITS};
use super::prefix::Prefix;
use super::symbol::Symbols;
use crate::format::OpenDigit;

/// More margin characters than this with nothing after them are a ruled line (`********`).
const MAX_BARE_MARGIN: usize = 3;

/// What ends a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    LineFeed,
    Return,
    Bracket,
    Input,
}

/// Most pieces end before `memchr` would have started up, so 16 bytes are tried inline, by SWAR.
#[inline]
pub(super) fn find_end(bytes: &[u8]) -> Option<usize> {
    const ONES: u128 = u128::MAX / 0xff;
    let Some((near, far)) = bytes.split_first_chunk::<16>() else {
        return memchr3(b'\n', b'\r', b']', bytes);
    };
    // Subtracting one sets the top bit of a zero byte. The borrow may flag later bytes falsely, but
    // only the first match is used.
    let zeros = |word: u128| word.wrapping_sub(ONES) & !word & ONES << 7;
    let equal = |byte: u8| zeros(u128::from_le_bytes(*near) ^ (ONES * u128::from(byte)));
    match equal(b'\n') | equal(b'\r') | equal(b']') {
        0 => Some(near.len() + memchr3(b'\n', b'\r', b']', far)?),
        ends => Some(ends.trailing_zeros() as usize / 8),
    }
}

pub(super) enum Content {
    Nothing,
    Hex(HexBoard),
    /// One to eight whole rows.
    Rows(Cells),
    /// One cell, as JSON has when it is indented down to the cells.
    Cell(Cells),
    /// The board of a line of `jsonl` answers.
    JsonAnswer(u64),
}

impl Content {
    /// Reads what follows the prefix. A piece that fails may yet turn out to be a remark.
    #[inline]
    pub fn of(
        piece: &[u8],
        prefix: Prefix,
        open: Option<OpenDigit>,
        in_brackets: bool,
    ) -> Result<Self, PieceError> {
        if let Some(hex) = HexStart::find(piece, prefix.len).filter(|hex| !hex.is_cells(open)) {
            return hex.read(piece).map(Self::Hex);
        }
        match piece.get(prefix.len) {
            None if prefix.margin_characters > MAX_BARE_MARGIN => Err(not_a_cell(piece, 0)),
            None => Ok(Self::Nothing),
            Some(b'{') => answers::json_board(piece, prefix.len).map(Self::JsonAnswer),
            Some(_) => Cells::read(piece, prefix.len, open, in_brackets)
                .map(|cells| if cells.len == 1 { Self::Cell(cells) } else { Self::Rows(cells) }),
        }
    }
}

/// The number in a piece that holds nothing else: at most 12 digits, with no leading zero.
pub(super) fn count(piece: &[u8], prefix: Prefix) -> Option<u64> {
    let text = &piece[prefix.len..];
    let digits = &text[..text.iter().take_while(|byte| byte.is_ascii_digit()).count()];
    let alone = Symbols::new(text, digits.len()).all(|(_, symbol)| symbol.is_filler());
    let plain = matches!(digits, [_] | [b'1'..=b'9', ..]) && digits.len() < MIN_BARE_DIGITS;
    (alone && plain && prefix.brackets + prefix.margin_characters == 0)
        .then(|| digits.iter().fold(0, |count, digit| 10 * count + u64::from(digit - b'0')))
}
