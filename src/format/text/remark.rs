//! Tells a remark, which is skipped, from a damaged board, which must not be.

use super::Flaw;
use super::piece::{Lead, MIN_BARE_HEX, leading_hex_digits};
use super::symbol::{Symbol, Symbols};
use crate::format::{Format, OpenDigit, Problem};

/// The width of a line that could not be read, if it is a remark; otherwise what is wrong with it.
#[inline]
pub(super) fn width_if_remark(
    line: &[u8],
    lead: Lead,
    flaw: Flaw,
    format: Option<Format>,
    open: Option<OpenDigit>,
) -> Result<usize, Flaw> {
    let text = &line[lead.content..];
    let census = Census::of(text);
    if census.count(&[Symbol::Nul]) > 0 {
        return Err(Problem::NotText.at(memchr::memchr(0, line).unwrap_or(0)));
    }
    let damaged = matches!(flaw.problem, Problem::OpenDigitNeeded)
        || matches!(text, [b'0', b'x' | b'X', ..])
        || leading_hex_digits(text).len() >= MIN_BARE_HEX
        || (lead.opens > 0 && lead.quoted)
        || (census.count(&[Symbol::Quote]) > 0 && has_quoted_row(line))
        || census.looks_like_cells(format, open);
    if damaged { Err(flaw) } else { Ok(census.width) }
}

fn has_quoted_row(line: &[u8]) -> bool {
    let is_row = |cells: &[u8]| cells.iter().all(|cell| b".#".contains(cell));
    line.windows(10)
        .any(|window| matches!(window, [b'"' | b'\'', cells @ .., b'"' | b'\''] if is_row(cells)))
}

/// How many characters of each kind the content of a line has.
struct Census<'a> {
    text: &'a [u8],
    counts: [u32; Symbol::Other as usize + 1],
    /// In characters, up to the last that is not filler.
    width: usize,
}

impl<'a> Census<'a> {
    #[inline]
    fn of(text: &'a [u8]) -> Self {
        let mut census = Self { text, counts: Default::default(), width: 0 };
        for ((_, symbol), width) in Symbols::new(text, 0).zip(1..) {
            census.counts[symbol as usize] += 1;
            census.width = if symbol.is_filler() { census.width } else { width };
        }
        census
    }

    #[inline]
    fn count(&self, symbols: &[Symbol]) -> usize {
        symbols.iter().map(|&symbol| self.counts[symbol as usize] as usize).sum()
    }

    /// Four or more cell characters and nothing else, or six or more that make up half the line.
    #[inline]
    fn looks_like_cells(&self, format: Option<Format>, open: Option<OpenDigit>) -> bool {
        use Symbol::{Dot, Goal, Hash, Margin, One, Open, Other, Player, Statue, Zero};
        let (dots, hashes) = (self.count(&[Dot]), self.count(&[Hash]));
        let (letters, digits) = (self.count(&[Statue, Player, Goal]), self.count(&[Zero, One]));
        let others = self.count(&[Open, Margin, Other]);
        let marks = dots + hashes + letters + digits + others;

        // `S`, `M` and `A` are common in prose, so they count only where statues are likely.
        let may_be_statues = format.map_or(others <= 2, |format| format == Format::Statues);
        let letters = if may_be_statues { letters } else { 0 };
        let digits = if open.is_some() { digits } else { 0 };
        let cells = digits.max(dots + hashes.max(letters));
        (marks >= 4 && marks == dots + hashes + letters + digits)
            || (cells >= 6 && 2 * cells >= if self.is_spaced_out() { marks } else { self.width })
    }

    /// Whether every character stands alone, so that the gaps are not part of the line's length.
    fn is_spaced_out(&self) -> bool {
        let fillers = Symbols::new(self.text, 0).map(|(_, symbol)| symbol.is_filler());
        fillers.clone().zip(fillers.skip(1)).all(|(this, next)| this || next)
    }
}
