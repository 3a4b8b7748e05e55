//! What one piece of text holds, seen by itself.
//!
//! A piece is a margin (blanks, `>`, `*`, `//`), any opening brackets, and then either a hex
//! number or cells. Blanks, commas and quotes may stand anywhere among the cells. That is the
//! whole grammar: a Markdown row, a CSV row and a line of JSON are all the same thing to it.

use memchr::memchr3;

use super::Flaw;
use super::hex::{HexStart, MIN_BARE_DIGITS};
use super::symbol::{Symbol, Symbols, first_character};
use crate::format::{OpenDigit, Problem};

/// More marks than this with nothing after them are a rule (`********`), not an empty margin.
const MAX_BARE_MARGIN: usize = 3;

/// What ends a piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    LineFeed,
    Return,
    Bracket,
    Input,
}

/// Most pieces end before `memchr` would have started up, so one vector's worth is tried inline.
#[inline]
pub(super) fn find_end(bytes: &[u8]) -> Option<usize> {
    const ONES: u128 = u128::MAX / 0xff;
    let Some((near, far)) = bytes.split_first_chunk::<16>() else {
        return memchr3(b'\n', b'\r', b']', bytes);
    };
    // Subtracting one borrows from the top bit of a zero byte. Only bytes past the first can lie.
    let zeros = |word: u128| word.wrapping_sub(ONES) & !word & ONES << 7;
    let equal = |byte: u8| zeros(u128::from_le_bytes(*near) ^ (ONES * u128::from(byte)));
    match equal(b'\n') | equal(b'\r') | equal(b']') {
        0 => Some(near.len() + memchr3(b'\n', b'\r', b']', far)?),
        ends => Some(ends.trailing_zeros() as usize / 8),
    }
}

/// What comes before the content of a piece.
#[derive(Clone, Copy)]
pub(super) struct Lead {
    pub opens: usize,
    /// The offset of the content; the length of the piece if there is none.
    pub content: usize,
    pub quoted: bool,
    marks: usize,
}

pub(super) enum Content {
    Nothing,
    Hex(u64),
    Rows(Rows),
}

/// One to eight whole rows. Cell `i` is bit `i` of each mask.
pub(super) struct Rows {
    pub count: u8,
    pub walls: u64,
    pub players: u64,
    pub goals: u64,
    pub spelling: Spelling,
}

/// Which characters a board's cells are written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spelling {
    /// Only dots so far, which both `Hashes` and `Letters` use.
    Dots,
    Hashes,
    Letters,
    Digits,
}

impl Spelling {
    /// The spelling of cells in both, if there is one.
    #[inline]
    pub fn and(self, other: Self) -> Option<Self> {
        match (self, other) {
            _ if self == other => Some(self),
            (Self::Dots, known @ (Self::Hashes | Self::Letters))
            | (known @ (Self::Hashes | Self::Letters), Self::Dots) => Some(known),
            _ => None,
        }
    }
}

impl Lead {
    #[inline]
    pub fn of(piece: &[u8]) -> Self {
        let mut lead = Self { opens: 0, content: piece.len(), quoted: false, marks: 0 };
        for (offset, symbol) in Symbols::new(piece, 0) {
            match symbol {
                Symbol::Blank | Symbol::Comma => {}
                Symbol::Quote => lead.quoted = true,
                Symbol::Open => lead.opens += 1,
                Symbol::Margin if lead.opens == 0 && !lead.quoted => lead.marks += 1,
                _ => return Self { content: offset, ..lead },
            }
        }
        lead
    }
}

/// Reads what follows the lead. A flaw may yet turn out to be a harmless remark.
#[inline]
pub(super) fn content(piece: &[u8], lead: Lead, open: Option<OpenDigit>) -> Result<Content, Flaw> {
    match HexStart::find(piece, lead.content) {
        Some(hex) if !hex.is_cells(open) => hex.read(piece).map(Content::Hex),
        _ if lead.content < piece.len() => rows(piece, lead, open).map(Content::Rows),
        _ if lead.marks > MAX_BARE_MARGIN => Err(not_a_cell(piece, 0)),
        _ => Ok(Content::Nothing),
    }
}

fn rows(piece: &[u8], lead: Lead, open: Option<OpenDigit>) -> Result<Rows, Flaw> {
    let (mut walls, mut players, mut goals) = (0, 0, 0);
    let mut spelling: Option<Spelling> = None;
    let (mut cells, mut end) = (0, lead.content);
    let mut groups = Groups::default();
    for (offset, symbol) in Symbols::new(piece, lead.content) {
        let bit = 1_u64.wrapping_shl(cells as u32);
        let (spelled, is_wall) = match symbol {
            Symbol::Dot => (Spelling::Dots, false),
            Symbol::Hash => (Spelling::Hashes, true),
            Symbol::Statue => (Spelling::Letters, true),
            Symbol::Player | Symbol::Goal => {
                *(if symbol == Symbol::Player { &mut players } else { &mut goals }) |= bit;
                (Spelling::Letters, false)
            }
            Symbol::Zero => (Spelling::Digits, open == Some(OpenDigit::One)),
            Symbol::One => (Spelling::Digits, open == Some(OpenDigit::Zero)),
            _ if symbol.is_filler() => {
                groups.end(cells, end, symbol == Symbol::Quote);
                continue;
            }
            _ => return Err(not_a_cell(piece, offset)),
        };
        spelling = spelling.unwrap_or(spelled).and(spelled);
        if spelling.is_none() {
            return Err(Problem::MixedCells.at(offset));
        }
        walls |= bit * u64::from(is_wall);
        (cells, end) = (cells + 1, offset + 1);
    }
    groups.end(cells, end, false);

    let whole_rows = cells % 8 == 0 && cells <= 64;
    let spelling = spelling.unwrap_or(Spelling::Dots);
    match groups.misfit {
        _ if matches!(cells, 8 | 64) && spelling == Spelling::Digits && open.is_none() => {
            Err(Problem::OpenDigitNeeded.at(lead.content))
        }
        _ if spelling == Spelling::Digits && open.is_none() => Err(not_a_cell(piece, lead.content)),
        Some((found, end)) => Err(Problem::RowLength { found }.at(end)),
        None if whole_rows => {
            Ok(Rows { count: (cells / 8) as u8, walls, players, goals, spelling })
        }
        None => Err(Problem::RowLength { found: cells }.at(end)),
    }
}

/// Checks that the cells of a piece are grouped along its rows, so that a row of seven and a row
/// of nine do not pass for two of eight.
#[derive(Default)]
struct Groups {
    /// How many cells came before the current unbroken run, and before the last quote mark.
    run_start: usize,
    quote_start: usize,
    /// The length and the end offset of the first group that does not fit.
    misfit: Option<(usize, usize)>,
}

impl Groups {
    #[inline]
    fn end(&mut self, cells: usize, offset: usize, at_quote: bool) {
        let (run, string) = (cells - self.run_start, cells - self.quote_start);
        if at_quote && !matches!(string, 0 | 1 | 8 | 64) {
            self.misfit.get_or_insert((string, offset));
        } else if self.run_start % 8 + run > 8 && run != 64 {
            self.misfit.get_or_insert((run, offset));
        }
        self.run_start = cells;
        if at_quote {
            self.quote_start = cells;
        }
    }
}

fn not_a_cell(piece: &[u8], offset: usize) -> Flaw {
    Problem::NotACell { found: first_character(&piece[offset..]).0 }.at(offset)
}

/// The offset of cell `index` in a piece that was read as rows.
pub(super) fn offset_of_cell(piece: &[u8], index: u32) -> usize {
    let mut cells =
        Symbols::new(piece, Lead::of(piece).content).filter(|(_, symbol)| !symbol.is_filler());
    cells.nth(index as usize).map_or(piece.len(), |(offset, _)| offset)
}

/// The number in a piece that holds nothing else: at most 12 digits, with no leading zero.
pub(super) fn count(piece: &[u8], lead: Lead) -> Option<u64> {
    let text = &piece[lead.content..];
    let digits = &text[..text.iter().take_while(|byte| byte.is_ascii_digit()).count()];
    let alone = Symbols::new(text, digits.len()).all(|(_, symbol)| symbol.is_filler());
    let plain = matches!(digits, [_] | [b'1'..=b'9', ..]) && digits.len() < MIN_BARE_DIGITS;
    (alone && plain && lead.opens + lead.marks == 0)
        .then(|| digits.iter().fold(0, |count, digit| 10 * count + u64::from(digit - b'0')))
}
