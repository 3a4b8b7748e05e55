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
    let census = Census::of(line, lead);
    if let Some(offset) = census.nul {
        return Err(Problem::NotText.at(offset));
    }
    let text = &line[lead.content..];
    let damaged = flaw.problem == Problem::OpenDigitNeeded
        || matches!(text, [b'0', b'x' | b'X', ..])
        || leading_hex_digits(text).len() >= MIN_BARE_HEX
        || (lead.opens > 0 && lead.quoted)
        || census.has_quoted_row
        || census.looks_like_cells(format, open);
    if damaged { Err(flaw) } else { Ok(census.width) }
}

/// How many characters of each kind the content of a line has.
#[derive(Default)]
struct Census {
    dots: usize,
    hashes: usize,
    letters: usize,
    digits: usize,
    others: usize,
    /// Without trailing blanks.
    width: usize,
    /// Whether two characters stand together, which cells set apart by spaces never do.
    has_words: bool,
    /// Whether exactly eight dots and hashes stand between two quote marks.
    has_quoted_row: bool,
    nul: Option<usize>,
}

impl Census {
    #[inline]
    fn of(line: &[u8], lead: Lead) -> Self {
        let mut census = Self::default();
        let mut last_quote = lead.content.checked_sub(1).filter(|_| lead.quoted);
        for (index, (offset, symbol)) in Symbols::new(line, lead.content).enumerate() {
            match symbol {
                Symbol::Blank | Symbol::Comma => continue,
                Symbol::Quote => {
                    let string =
                        last_quote.replace(offset).map_or(&[][..], |at| &line[at + 1..offset]);
                    census.has_quoted_row |=
                        string.len() == 8 && string.iter().all(|c| b".#".contains(c));
                    continue;
                }
                Symbol::Dot => census.dots += 1,
                Symbol::Hash => census.hashes += 1,
                Symbol::Statue | Symbol::Player | Symbol::Goal => census.letters += 1,
                Symbol::Zero | Symbol::One => census.digits += 1,
                Symbol::Nul => _ = census.nul.get_or_insert(offset),
                Symbol::Open | Symbol::Margin | Symbol::Other => census.others += 1,
            }
            census.has_words |= index > 0 && index == census.width;
            census.width = index + 1;
        }
        census
    }

    /// Four or more cell characters and nothing else, or six or more that make up half the line.
    fn looks_like_cells(&self, format: Option<Format>, open: Option<OpenDigit>) -> bool {
        // `S`, `M` and `A` are common in prose, so they count only where statues are likely.
        let letters = match format {
            Some(Format::Statues) => self.letters,
            None if self.others <= 2 => self.letters,
            _ => 0,
        };
        let digits = if open.is_some() { self.digits } else { 0 };
        let marks = self.dots + self.hashes + self.letters + self.digits + self.others;
        let length = if self.has_words { self.width } else { marks };
        let cells = digits.max(self.dots + self.hashes.max(letters));
        (marks >= 4 && marks == self.dots + self.hashes + letters + digits)
            || (cells >= 6 && 2 * cells >= length)
    }
}
