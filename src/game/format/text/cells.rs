//! The cells of a piece, as bit masks.

use super::PieceError;
use super::prefix::Prefix;
use super::symbol::{Symbol, Symbols, first_character};
use crate::format::{OpenDigit, Problem};
use crate::{Bitboard, Cell};

/// Up to 64 cells in reading order. Cell `i` is bit `i` of each mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cells {
    pub len: u8,
    pub walls: u64,
    /// Where `M` and `A` stand.
    players: u64,
    goals: u64,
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
    /// The spelling that cells of both kinds share.
    #[inline]
    pub fn merge(self, other: Self) -> Result<Self, Problem> {
        match (self, other) {
            _ if self == other => Ok(self),
            (Self::Dots, known @ (Self::Hashes | Self::Letters))
            | (known @ (Self::Hashes | Self::Letters), Self::Dots) => Ok(known),
            _ => Err(Problem::MixedCells),
        }
    }
}

impl Cells {
    /// Reads `piece` from `start` on. It must hold whole rows, or `in_brackets` a single cell.
    pub fn read(
        piece: &[u8],
        start: usize,
        open: Option<OpenDigit>,
        in_brackets: bool,
    ) -> Result<Self, PieceError> {
        let (mut walls, mut players, mut goals) = (0, 0, 0);
        let mut spelling: Option<Spelling> = None;
        let (mut len, mut end) = (0, start);
        let mut groups = Groups::default();
        for (offset, symbol) in Symbols::new(piece, start) {
            let bit = 1_u64.wrapping_shl(len as u32);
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
                Symbol::Ellipsis => {
                    len += symbol.cells();
                    end = offset + first_character(&piece[offset..]).1;
                    spelling
                        .get_or_insert(Spelling::Dots)
                        .merge(Spelling::Dots)
                        .map_err(|problem| problem.at(offset))?;
                    continue;
                }
                // Markdown escapes `#` and `.`, and breaks a line with a backslash.
                Symbol::Backslash if matches!(piece.get(offset + 1), None | Some(b'#' | b'.')) => {
                    continue;
                }
                _ if symbol.is_filler() => {
                    groups.end(len, end, symbol == Symbol::Quote);
                    continue;
                }
                _ => return Err(not_a_cell(piece, offset)),
            };
            let merged = spelling.unwrap_or(spelled).merge(spelled);
            spelling = Some(merged.map_err(|problem| problem.at(offset))?);
            walls |= bit * u64::from(is_wall);
            (len, end) = (len + 1, offset + 1);
        }
        groups.end(len, end, false);

        let spelling = spelling.unwrap_or(Spelling::Dots);
        let is_lone_cell = len == 1 && in_brackets;
        if spelling == Spelling::Digits && open.is_none() {
            return Err(match is_lone_cell || matches!(len, 8 | 64) {
                true => Problem::OpenDigitNeeded.at(start),
                false => not_a_cell(piece, start),
            });
        }
        if let Some((found, end)) = groups.misfit {
            return Err(Problem::RowLength { found }.at(end));
        }
        if !(is_lone_cell || (len % 8 == 0 && (8..=64).contains(&len))) {
            return Err(Problem::RowLength { found: len }.at(end));
        }
        Ok(Self { len: len as u8, walls, players, goals, spelling })
    }

    pub fn rows(&self) -> u8 {
        self.len / 8
    }

    /// These cells, and then `next`.
    pub fn followed_by(self, next: Self) -> Result<Self, Problem> {
        let len = self.len + next.len;
        if len > 64 {
            return Err(Problem::RowLength { found: len.into() });
        }
        Ok(Self {
            len,
            walls: self.walls | next.walls << self.len,
            players: self.players | next.players << self.len,
            goals: self.goals | next.goals << self.len,
            spelling: self.spelling.merge(next.spelling)?,
        })
    }

    /// Checks that these rows, read from `piece`, have `A` and `M` exactly where a board needs them
    /// from `first_row` on.
    pub fn check_markers(&self, piece: &[u8], first_row: u8) -> Result<(), PieceError> {
        let corners = [('A', self.goals, Cell::GOAL), ('M', self.players, Cell::START)];
        for (marker, found, corner) in corners {
            let from_first_row = Bitboard::from(corner).bits() >> (8 * first_row);
            let wanted = from_first_row & u64::MAX >> (64 - self.len);
            let (cells, problem) = match found & !wanted {
                0 if found == wanted => continue,
                0 => (wanted, Problem::MissingMarker { marker }),
                strays => (strays, Problem::MisplacedMarker { marker }),
            };
            return Err(problem.at(offset_of_cell(piece, cells.trailing_zeros() as usize)));
        }
        Ok(())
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

pub(super) fn not_a_cell(piece: &[u8], offset: usize) -> PieceError {
    Problem::NotACell { found: first_character(&piece[offset..]).0 }.at(offset)
}

/// The offset of cell `index` in a piece that was read as cells, or else its end.
#[cold]
pub(super) fn offset_of_cell(piece: &[u8], index: usize) -> usize {
    let symbols = Symbols::new(piece, Prefix::of(piece).len);
    let mut cells =
        symbols.flat_map(|(offset, symbol)| std::iter::repeat_n(offset, symbol.cells()));
    cells.nth(index).unwrap_or(piece.len())
}
