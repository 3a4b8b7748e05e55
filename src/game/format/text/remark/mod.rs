//! Tells a remark, which is skipped, from a damaged board, which must not be.

pub(super) mod hex;

use super::hex::HexStart;
use super::prefix::Prefix;
use super::symbol::{Symbol, Symbols};
use super::{MAX_LINE, PieceError, answers};
use crate::format::{Format, OpenDigit, Problem};

/// The width of a line that failed with `error`, if it is a remark; otherwise what is wrong with it.
#[inline]
pub(super) fn width(
    line: &[u8],
    prefix: Prefix,
    format: Option<Format>,
    open: Option<OpenDigit>,
    error: PieceError,
) -> Result<u32, PieceError> {
    let histogram = Histogram::of(&line[prefix.len..]);
    if histogram.count(Kind::Nul) > 0 {
        return Err(Problem::NotText.at(memchr::memchr(0, line).unwrap_or(0)));
    }
    let has_quotes = histogram.count(Kind::Quote) > 0;
    if has_quotes && answers::is_damaged_json(line) {
        let is_specific = !matches!(error.problem, Problem::NotACell { .. });
        return Err(if is_specific { error } else { Problem::NotAJsonAnswer.at(prefix.len) });
    }
    let is_damaged_board = matches!(error.problem, Problem::OpenDigitNeeded)
        || HexStart::find(line, prefix.len).is_some()
        || prefix.opens_strings()
        || (has_quotes && has_quoted_row(line))
        || histogram.looks_like_cells(format, open);
    if is_damaged_board { Err(error) } else { Ok(histogram.width as u32) }
}

fn has_quoted_row(line: &[u8]) -> bool {
    let is_row = |cells: &[u8]| cells.iter().all(|cell| b".#".contains(cell));
    line.windows(10)
        .any(|window| matches!(window, [b'"' | b'\'', cells @ .., b'"' | b'\''] if is_row(cells)))
}

/// The kinds of character that tell a remark from a board.
#[derive(Clone, Copy)]
enum Kind {
    Dot,
    Hash,
    Letter,
    Digit,
    Other,
    Quote,
    Nul,
}

impl Kind {
    /// Enough to count the longest line, even if it is all ellipses.
    const BITS: u32 = (3 * MAX_LINE).ilog2() + 1;

    const fn of(symbol: Symbol) -> Option<Self> {
        Some(match symbol {
            Symbol::Dot | Symbol::Ellipsis => Self::Dot,
            Symbol::Hash => Self::Hash,
            Symbol::Statue | Symbol::Player | Symbol::Goal => Self::Letter,
            Symbol::Zero | Symbol::One => Self::Digit,
            Symbol::Open | Symbol::Margin | Symbol::Other => Self::Other,
            Symbol::Quote => Self::Quote,
            Symbol::Nul => Self::Nul,
            Symbol::Blank | Symbol::Comma | Symbol::Backslash => return None,
        })
    }

    /// What `symbol` adds to the packed counts.
    const fn increment(symbol: Symbol) -> u128 {
        match Self::of(symbol) {
            Some(_) if matches!(symbol, Symbol::Ellipsis) => 3 << (Self::BITS * Self::Dot as u32),
            Some(kind) => 1 << (Self::BITS * kind as u32),
            None => 0,
        }
    }
}

static ASCII_INCREMENTS: [u128; 128] = {
    let mut increments = [0; 128];
    let mut byte = 0;
    while byte < 128 {
        increments[byte as usize] = Kind::increment(Symbol::of_ascii(byte));
        byte += 1;
    }
    increments
};

/// How many characters of each kind the content of a line has.
struct Histogram<'a> {
    text: &'a [u8],
    /// Packed, so that they stay in registers: a file may have a heading for every board.
    counts: u128,
    /// In characters, up to the last that is not filler.
    width: usize,
}

impl<'a> Histogram<'a> {
    #[inline]
    fn of(text: &'a [u8]) -> Self {
        let (mut counts, mut width) = (0, 0);
        if text.is_ascii() {
            counts = text.iter().map(|&byte| ASCII_INCREMENTS[usize::from(byte % 128)]).sum();
            width = text
                .iter()
                .rposition(|&byte| !Symbol::of_ascii(byte).is_filler())
                .map_or(0, |last| last + 1);
        } else {
            for ((_, symbol), seen) in Symbols::new(text, 0).zip(1..) {
                counts += Kind::increment(symbol);
                width = if symbol.is_filler() { width } else { seen };
            }
        }
        Self { text, counts, width }
    }

    #[inline]
    fn count(&self, kind: Kind) -> usize {
        (self.counts >> (Kind::BITS * kind as u32)) as usize % (1 << Kind::BITS)
    }

    /// Four or more cell characters and nothing else, or six or more that make up half the line.
    #[inline]
    fn looks_like_cells(&self, format: Option<Format>, open: Option<OpenDigit>) -> bool {
        let (dots, hashes, others) =
            (self.count(Kind::Dot), self.count(Kind::Hash), self.count(Kind::Other));
        let (letters, digits) = (self.count(Kind::Letter), self.count(Kind::Digit));
        let visible = dots + hashes + letters + digits + others;

        // `S`, `M` and `A` are common in prose, so they count only where statues are likely.
        let may_be_statues = format.map_or(others <= 2, |format| format == Format::Statues);
        let letters = if may_be_statues { letters } else { 0 };
        let digits = if open.is_some() { digits } else { 0 };
        if visible >= 4 && visible == dots + hashes + letters + digits {
            return true;
        }
        if dots + hashes + letters + digits < 6 {
            return false;
        }
        let letters = if self.is_prose() { 0 } else { letters };
        let cells = digits.max(dots + hashes.max(letters));
        cells >= 6 && 2 * cells >= if self.is_spaced_out() { visible } else { self.width }
    }

    /// Whether it has more of `M` and `A` than the rows that it is long enough for would have.
    fn is_prose(&self) -> bool {
        let markers = self.text.iter().filter(|byte| b"MAma".contains(byte)).count();
        markers > if self.width < 32 { 1 } else { 2 }
    }

    /// Whether every character stands alone, so that the gaps are not part of the line's length.
    fn is_spaced_out(&self) -> bool {
        let fillers = Symbols::new(self.text, 0).map(|(_, symbol)| symbol.is_filler());
        fillers.clone().zip(fillers.skip(1)).all(|(this, next)| this || next)
    }
}
