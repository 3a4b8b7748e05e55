//! Reads grids that are spelt exactly like one that the parser has read, without parsing them.
//!
//! The text of that grid is written out once for each kind of cell. In a grid like it, every byte
//! equals the byte of some spelling, and which one tells the kind:
//!
//! ```text
//!   input       [[0,1],[1,1]]
//!   all free    [[0,0],[0,0]]    equal at   1111011101011
//!   all walls   [[1,1],[1,1]]    equal at   1101111111111    together, no 0: it matches
//!                                the cells    0 1   1 1      are gathered into rows of bits
//! ```
//!
//! So it knows no syntax, and serves rows, tables, size lines and JSON alike. A grid that does not
//! match goes to the parser, which is the only source of errors.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::legend::{GOALS, STARTS, WALLS, WALLS_BY_VALUE};
use super::rows::Rows;
use super::sets::Sets;
use super::value::Value;
use crate::base::{Isa, with_isa};
use crate::grid::Size;

/// The most bytes for one grid. Larger ones are quick enough a row at a time.
pub(super) const MAX_TEXT: usize = 1 << 16;
/// Bytes compared at once.
const BLOCK: usize = 64;
/// A word that is loaded at a byte boundary has at least this many bits from any bit of that byte.
const WINDOW: usize = 57;
/// Characters that mean nothing but a cell, wherever a cell can be.
const PLAIN_SYMBOLS: &[u8] = b".#*@%$_+&^!?<>-";

#[derive(Debug)]
pub(super) struct Template {
    pub size: Size,
    /// One grid with all that goes with it, and how many lines end in that.
    pub text: Vec<u8>,
    pub lines: u64,
    kinds: Vec<Kind>,
    /// For each block of the text, its spelling in each kind.
    spellings: Vec<[u8; BLOCK]>,
    blocks: Vec<Block>,
    pieces: Vec<Piece>,
    /// Whether any piece has other bytes between its cells.
    has_gaps: bool,
    isa: Isa,
}

#[derive(Clone, Copy, Debug)]
struct Kind {
    byte: u8,
    /// All ones for each plane that it belongs to.
    planes: [u64; 3],
    is_mark: bool,
}

/// A bit for each byte of a block.
#[derive(Clone, Copy, Debug)]
struct Block {
    cells: u64,
    past_the_end: u64,
}

/// Cells of one row that lie within a [`WINDOW`], and fill whole bytes unless they end the row.
#[derive(Clone, Copy, Debug)]
struct Piece {
    /// The bit of the first cell in the text, and its byte in the grid.
    from: usize,
    to: usize,
    gather: Gather,
}

/// The x86 instruction PEXT for a fixed mask, in plain code: "compress" in *Hacker's Delight*.
#[derive(Clone, Copy, Debug)]
struct Gather {
    mask: u64,
    /// The bits that move right by 1, then 2, 4 and so on.
    moves: [u64; 6],
}

impl Template {
    /// From the text of the grid that `rows` has just finished, with its cells at `offsets`.
    pub fn learn(
        text: &[u8],
        lines: u64,
        offsets: &[usize],
        size: Size,
        rows: &Rows,
    ) -> Option<Self> {
        let kinds = interchangeable_kinds(size, offsets.get(1) == Some(&(offsets[0] + 1)), rows)?;
        // A line feed after it would be part of the same line end.
        if text.ends_with(b"\r") {
            return None;
        }
        let mut blocks = vec![Block { cells: 0, past_the_end: 0 }; text.len().div_ceil(BLOCK)];
        offsets.iter().for_each(|at| blocks[at / BLOCK].cells |= 1 << (at % BLOCK));
        let spare = blocks.len() * BLOCK - text.len();
        blocks.last_mut()?.past_the_end = !(u64::MAX >> spare);
        let spell = |text: &[u8], cells: u64, kind: &Kind| {
            let fixed = |at| text.get(at).copied().unwrap_or(0);
            std::array::from_fn(|at| if cells >> at & 1 == 1 { kind.byte } else { fixed(at) })
        };
        let spellings = text
            .chunks(BLOCK)
            .zip(&blocks)
            .flat_map(|(text, block)| kinds.iter().map(move |kind| spell(text, block.cells, kind)));
        let pieces = cut_into_pieces(offsets, size)?;
        let has_gaps = pieces.iter().any(|piece| piece.gather.moves != [0; 6]);
        let (text, spellings) = (text.to_vec(), spellings.collect());
        Some(Self {
            size,
            text,
            lines,
            kinds,
            spellings,
            blocks,
            pieces,
            has_gaps,
            isa: Isa::best(),
        })
    }

    /// Replaces `sets` with the grids at the start of `text` that match, and counts them.
    pub fn decode(&self, text: &[u8], sets: &mut Sets, scratch: &mut [Vec<u64>; 3]) -> usize {
        let has_marks = self.kinds.iter().any(|kind| kind.is_mark);
        let count = with_isa!(self.isa, simd => match (self.kinds.len(), has_marks) {
            // Known numbers let the compiler unroll the commonest case.
            (2, false) => self.compare::<_, 1>(simd, &self.kinds[..2], text, scratch),
            _ => self.compare::<_, 3>(simd, &self.kinds, text, scratch),
        });
        for (plane, (bits, rows)) in scratch.iter().zip(&mut sets.planes).enumerate() {
            if plane == WALLS || self.kinds.iter().any(|kind| kind.planes[plane] != 0) {
                with_isa!(self.isa, _simd => match self.has_gaps {
                    true => self.gather(bits, count, rows, |piece, word| piece.gather.apply(word)),
                    false => self.gather(bits, count, rows, |_, word| word),
                });
            }
        }
        count
    }

    /// Sets a bit in each of `PLANES` for each byte of its kinds, and counts the grids that match.
    #[inline(always)]
    fn compare<S: Simd, const PLANES: usize>(
        &self,
        simd: S,
        kinds: &[Kind],
        text: &[u8],
        bits: &mut [Vec<u64>; 3],
    ) -> usize {
        let (len, words) = (self.text.len(), self.blocks.len());
        let count = text.len() / len;
        // A spare word, since the last piece loads past its end.
        bits[..PLANES].iter_mut().for_each(|bits| bits.resize(count * words + 1, 0));
        let marks =
            kinds.iter().zip(0..).fold(0_u32, |all, (kind, k)| all | u32::from(kind.is_mark) << k);
        let mut padded = Vec::new();
        for index in 0..count {
            let mut grid = &text[index * len..];
            if grid.len() < words * BLOCK {
                grid.clone_into(&mut padded);
                padded.resize(words * BLOCK, 0);
                grid = &padded;
            }
            let [walls, starts, goals] = &mut *bits;
            let walls = &mut walls[index * words..][..words];
            let spellings = self.spellings.chunks_exact(kinds.len());
            let blocks = grid.as_chunks::<BLOCK>().0.iter().zip(&self.blocks).zip(spellings);
            let (mut matched, mut present) = (u64::MAX, 0);
            for (at, (((bytes, block), spellings), walls)) in blocks.zip(walls).enumerate() {
                let bytes = u8x64::from_slice(simd, bytes);
                let (mut known, mut planes) = (block.past_the_end, [0; 3]);
                for (k, (kind, spelling)) in kinds.iter().zip(spellings).enumerate() {
                    let equal = bytes.simd_eq(u8x64::from_slice(simd, spelling)).to_bitmask();
                    known |= equal;
                    (0..PLANES).for_each(|plane| planes[plane] |= equal & kind.planes[plane]);
                    present |= u32::from(PLANES > 1 && equal & block.cells != 0) << k;
                }
                matched &= known;
                *walls = planes[WALLS].to_le();
                if PLANES > 1 {
                    starts[index * words + at] = planes[STARTS].to_le();
                    goals[index * words + at] = planes[GOALS].to_le();
                }
            }
            if matched != u64::MAX || present & marks != marks {
                return index;
            }
        }
        count
    }

    /// Picks the cells out of a bit for each byte, into rows of bits.
    #[inline(always)]
    fn gather(
        &self,
        bits: &[u64],
        count: usize,
        rows: &mut Vec<u8>,
        pick: impl Fn(&Piece, u64) -> u64,
    ) {
        let bits: &[u8] = bytemuck::cast_slice(bits);
        let (stride, each) =
            (8 * self.blocks.len(), self.size.rows() * self.size.columns().div_ceil(8));
        // Each piece stores a whole word, and the next overwrites what it stored too far.
        rows.resize(count * each + 8, 0);
        for index in 0..count {
            let (bits, rows) = (&bits[index * stride..], &mut rows[index * each..]);
            for piece in &self.pieces {
                let word = bits[piece.from / 8..].first_chunk().expect("there is a spare word");
                let cells = pick(piece, u64::from_le_bytes(*word) >> (piece.from % 8));
                rows[piece.to..][..8].copy_from_slice(&cells.to_le_bytes());
            }
        }
        rows.truncate(count * each);
    }
}

/// The kinds of cell seen so far, if the parser would read a grid the same way whichever stood
/// where. It might not if they could spell a title, a numbering or a longer number.
fn interchangeable_kinds(size: Size, is_together: bool, rows: &Rows) -> Option<Vec<Kind>> {
    let (legend, census) = (&rows.legend, &rows.census);
    let bytes = census.values().filter_map(|value| u8::try_from(value.as_character()?).ok());
    let bytes: Vec<_> =
        bytes.filter(|b| b.is_ascii_alphanumeric() || PLAIN_SYMBOLS.contains(b)).collect();
    let letters = bytes.iter().filter(|&&b| b.is_ascii_alphabetic() && !legend.mentions(b.into()));
    let alphanumerics = bytes.iter().filter(|byte| byte.is_ascii_alphanumeric()).count();
    let may_count_up = alphanumerics >= 3 && size.rows().min(size.columns()) <= alphanumerics + 1;
    let may_be_number =
        census.has_digits && census.has_symbols || legend.plainly_names_values() && is_together;
    let has_marks = legend
        .marks
        .iter()
        .all(|mark| bytes.iter().any(|&b| Value::Character(b.into()) == mark.value));
    if bytes.is_empty() || letters.count() > 2 || may_count_up || may_be_number || !has_marks {
        return None;
    }
    let by_value = legend.has_two_readings() && census.is_of_numbers(legend);
    let kind = |byte: u8| {
        let class = legend.class(Value::Character(byte.into()));
        let planes = [if by_value { WALLS_BY_VALUE } else { WALLS }, STARTS, GOALS];
        let planes = planes.map(|plane| u64::from(class >> plane & 1).wrapping_neg());
        Kind { byte, planes, is_mark: planes[STARTS..] != [0, 0] }
    };
    Some(bytes.into_iter().map(kind).collect())
}

/// `None` if eight cells of a row are spread over more than a window.
fn cut_into_pieces(offsets: &[usize], size: Size) -> Option<Vec<Piece>> {
    let (mut pieces, mut to) = (Vec::new(), 0);
    for mut row in offsets.chunks(size.columns()) {
        while let [from, ..] = *row {
            let near = row.partition_point(|offset| offset - from < WINDOW);
            let cells = row.split_off(..if near == row.len() { near } else { near / 8 * 8 })?;
            let mask = cells.iter().map(|offset| 1 << (offset - from)).reduce(|a, b| a | b)?;
            pieces.push(Piece { from, to, gather: Gather::new(mask) });
            to += cells.len().div_ceil(8);
        }
    }
    Some(pieces)
}

impl Gather {
    fn new(mask: u64) -> Self {
        let (mut kept, mut gaps_below) = (mask, !mask << 1);
        let moves = std::array::from_fn(|step| {
            let is_odd = (0..6).fold(gaps_below, |parity, k| parity ^ parity << (1 << k));
            let moving = is_odd & kept;
            kept = kept ^ moving | moving >> (1 << step);
            gaps_below &= !is_odd;
            moving
        });
        Self { mask, moves }
    }

    #[inline(always)]
    fn apply(&self, word: u64) -> u64 {
        self.moves.iter().enumerate().fold(word & self.mask, |word, (step, moves)| {
            let moving = word & moves;
            word ^ moving | moving >> (1 << step)
        })
    }
}
