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
use fearless_simd::{mask8x64, u8x64};

use super::legend::{GOALS, STARTS, WALLS, WALLS_BY_VALUE};
use super::rows::Rows;
use super::run::RunBuffer;
use super::value::Value;
use crate::base::{Isa, with_isa};
use crate::grid::Size;

/// The most bytes for one grid. Larger ones are quick enough a row at a time.
pub(super) const MAX_TEXT: usize = 1 << 16;
/// Bytes compared at once.
const BLOCK: usize = 64;
/// Grids whose cells are gathered side by side.
const GROUP: usize = 16;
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
    /// For each block, a bit for each byte that is a cell.
    cells: Vec<u64>,
    pieces: Vec<Piece>,
    isa: Isa,
}

/// For each plane, block and grid of a group: a bit for each byte.
pub(super) type Scratch = [Vec<[u64; GROUP]>; 3];

#[derive(Clone, Copy, Debug)]
struct Kind {
    byte: u8,
    /// All ones for each plane that it belongs to.
    planes: [u64; 3],
}

/// Cells of one row that lie in one block of the text, and go to one word of the grid.
#[derive(Debug)]
struct Piece {
    block: usize,
    /// The bit of the first cell in the block, and the cells from there on.
    from: usize,
    mask: u64,
    compress: Option<Compress>,
    word: usize,
    to: usize,
}

/// The x86 instruction PEXT for a fixed mask, in code that vectorises: "compress" in *Hacker's
/// Delight*. These are the bits that move right by 1, then by 2, 4 and so on.
#[derive(Debug)]
struct Compress([u64; 6]);

impl Template {
    /// From the text of the grid that `rows` has just finished, with its cells at `offsets`.
    pub fn learn(
        text: &[u8],
        lines: u64,
        offsets: &[usize],
        size: Size,
        rows: &Rows,
    ) -> Option<Self> {
        let is_together = offsets.get(1) == Some(&(offsets[0] + 1));
        let kinds = interchangeable_kinds(size, is_together, rows)?;
        // A line feed after it would be part of the same line end.
        if text.ends_with(b"\r") {
            return None;
        }
        let mut cells = vec![0; text.len().div_ceil(BLOCK)];
        offsets.iter().for_each(|at| cells[at / BLOCK] |= 1 << (at % BLOCK));
        let spell = |text: &[u8], cells: u64, kind: &Kind| {
            let fixed = |at| text.get(at).copied().unwrap_or(0);
            std::array::from_fn(|at| if cells >> at & 1 == 1 { kind.byte } else { fixed(at) })
        };
        let spellings = text
            .chunks(BLOCK)
            .zip(&cells)
            .flat_map(|(text, &cells)| kinds.iter().map(move |kind| spell(text, cells, kind)));
        let (spellings, pieces) = (spellings.collect(), cut_into_pieces(offsets, size));
        Some(Self {
            size,
            text: text.to_vec(),
            lines,
            kinds,
            spellings,
            cells,
            pieces,
            isa: Isa::best(),
        })
    }

    /// Replaces `buffer` with the grids at the start of `text` that match, and counts them.
    pub fn decode(&self, text: &[u8], buffer: &mut RunBuffer, scratch: &mut Scratch) -> usize {
        let (len, each) = (self.text.len(), self.grid_bytes());
        let is_used = |plane| plane == WALLS || self.kinds.iter().any(|k| k.planes[plane] != 0);
        let planes: Vec<_> =
            [WALLS, STARTS, GOALS].into_iter().filter(|&plane| is_used(plane)).collect();
        let is_plain = self.kinds.iter().map(|kind| kind.planes).eq([[u64::MAX, 0, 0], [0; 3]]);
        scratch.iter_mut().for_each(|bits| bits.resize(self.cells.len(), [0; GROUP]));
        let mut count = 0;
        with_isa!(self.isa, simd => loop {
            let rest = &text[count * len..];
            let matched = match is_plain {
                true => self.compare::<_, true>(simd, rest, scratch),
                false => self.compare::<_, false>(simd, rest, scratch),
            };
            for &plane in planes.iter().filter(|_| matched > 0) {
                let rows = &mut buffer.planes[plane];
                // A whole group, and the word that its last grid may overrun.
                rows.resize(rows.len().max((count + GROUP) * each + 8), 0);
                self.gather(&scratch[plane], &mut rows[count * each..]);
            }
            count += matched;
            if matched < GROUP {
                break;
            }
        });
        planes.iter().for_each(|&plane| buffer.planes[plane].truncate(count * each));
        count
    }

    fn grid_bytes(&self) -> usize {
        self.size.rows() * self.size.columns().div_ceil(8)
    }

    /// Sets a bit in each plane for each byte of its kinds, in up to a group of grids, and counts
    /// those that match. `IS_PLAIN` says that the kinds are a wall, then a free cell.
    #[inline(always)]
    fn compare<S: Simd, const IS_PLAIN: bool>(
        &self,
        simd: S,
        text: &[u8],
        bits: &mut Scratch,
    ) -> usize {
        let (len, blocks) = (self.text.len(), self.cells.len());
        let kinds = if IS_PLAIN { &self.kinds[..2] } else { &self.kinds[..] };
        let is_mark = |kind: &Kind| u32::from(!IS_PLAIN && kind.planes[STARTS..] != [0, 0]);
        let marks = kinds.iter().rev().fold(0, |all, kind| all << 1 | is_mark(kind));
        let past_the_end = !(u64::MAX >> (blocks * BLOCK - len));
        let [walls, starts, goals] = bits;
        let (walls, spellings) = (&mut walls[..blocks], &self.spellings[..blocks * kinds.len()]);
        let mut padded = Vec::new();
        for lane in 0..GROUP {
            let mut grid = &text[lane * len..];
            if grid.len() < len {
                return lane;
            } else if grid.len() < blocks * BLOCK {
                grid.clone_into(&mut padded);
                padded.resize(blocks * BLOCK, 0);
                grid = &padded;
            }
            // The last block runs past the grid, so it is judged apart from the earlier ones.
            let all = mask8x64::splat(simd, true);
            let (mut earlier, mut last, mut present) = (all, all, 0);
            let grid = grid.as_chunks::<BLOCK>().0[..blocks]
                .iter()
                .zip(spellings.chunks_exact(kinds.len()));
            for (at, ((bytes, spellings), walls)) in grid.zip(walls.iter_mut()).enumerate() {
                let (bytes, mut planes) = (u8x64::from_slice(simd, bytes), [0; 3]);
                (earlier, last) = (earlier & last, !all);
                for (k, (kind, spelling)) in kinds.iter().zip(spellings).enumerate() {
                    let equal = bytes.simd_eq(u8x64::from_slice(simd, spelling));
                    last |= equal;
                    if !IS_PLAIN {
                        let equal = equal.to_bitmask() & self.cells[at];
                        planes
                            .iter_mut()
                            .zip(kind.planes)
                            .for_each(|(plane, has)| *plane |= equal & has);
                        present |= u32::from(equal != 0) << k;
                    } else if k == 0 {
                        planes[WALLS] = equal.to_bitmask();
                    }
                }
                walls[lane] = planes[WALLS];
                if !IS_PLAIN {
                    (starts[at][lane], goals[at][lane]) = (planes[STARTS], planes[GOALS]);
                }
            }
            let matches = earlier.all_true() && last.to_bitmask() | past_the_end == u64::MAX;
            if !matches || present & marks != marks {
                return lane;
            }
        }
        GROUP
    }

    /// Picks the cells out of a bit for each byte, into rows of bits. The loops over a group's
    /// grids are vectorised.
    #[inline(always)]
    fn gather(&self, bits: &[[u64; GROUP]], rows: &mut [u8]) {
        let each = self.grid_bytes();
        // A grid's last word may overrun into the next grid's first, so that is stored later.
        for pieces in self.pieces.chunk_by(|a, b| a.word == b.word).rev() {
            let mut words = [0; GROUP];
            for piece in pieces {
                let (bits, Piece { from, to, mask, .. }) = (&bits[piece.block], piece);
                let mut cells = *bits;
                for cells in &mut cells {
                    *cells = *cells >> from & mask;
                }
                if let Some(compress) = &piece.compress {
                    compress.apply(&mut cells);
                }
                for (word, cells) in words.iter_mut().zip(&cells) {
                    *word |= cells << to;
                }
            }
            for (lane, word) in words.iter().enumerate() {
                let at = lane * each + 8 * pieces[0].word;
                rows[at..at + 8].copy_from_slice(&u64::to_le_bytes(*word));
            }
        }
    }
}

/// The kinds of cell seen so far, walls first, if the parser would read a grid the same way
/// whichever stood where. It might not if they could spell a title, a numbering or a longer number.
fn interchangeable_kinds(size: Size, is_together: bool, rows: &Rows) -> Option<Vec<Kind>> {
    let (legend, inventory) = (&rows.legend, &rows.inventory);
    let bytes = inventory.values().filter_map(|value| u8::try_from(value.as_character()?).ok());
    let bytes: Vec<_> =
        bytes.filter(|b| b.is_ascii_alphanumeric() || PLAIN_SYMBOLS.contains(b)).collect();
    let letters = bytes.iter().filter(|&&b| b.is_ascii_alphabetic() && !legend.mentions(b.into()));
    let alphanumerics = bytes.iter().filter(|byte| byte.is_ascii_alphanumeric()).count();
    let may_count_up = alphanumerics >= 3 && size.rows().min(size.columns()) <= alphanumerics + 1;
    let may_be_number = inventory.has_digits && inventory.has_symbols
        || legend.plainly_names_values() && is_together;
    let has_marks = legend
        .marks
        .iter()
        .all(|mark| bytes.iter().any(|&b| Value::Character(b.into()) == mark.value));
    if bytes.is_empty() || letters.count() > 2 || may_count_up || may_be_number || !has_marks {
        return None;
    }
    let by_value = inventory.has_walls_by_value(legend);
    let kind = |byte: u8| {
        let class = legend.class(Value::Character(byte.into()));
        let planes = [if by_value { WALLS_BY_VALUE } else { WALLS }, STARTS, GOALS];
        let planes = planes.map(|plane| u64::from(class >> plane & 1).wrapping_neg());
        Kind { byte, planes }
    };
    let mut kinds: Vec<_> = bytes.into_iter().map(kind).collect();
    kinds.sort_by_key(|kind| kind.planes[WALLS] == 0);
    Some(kinds)
}

fn cut_into_pieces(offsets: &[usize], size: Size) -> Vec<Piece> {
    let row_bits = size.columns().next_multiple_of(8);
    let bit = |index: usize| index / size.columns() * row_bits + index % size.columns();
    let cells: Vec<_> =
        offsets.iter().enumerate().map(|(index, &offset)| (offset, bit(index))).collect();
    let place = |&(offset, bit): &(usize, usize)| (offset / BLOCK, bit / 64, bit / row_bits);
    let piece = |cells: &[(usize, usize)]| {
        let (first, bit) = cells[0];
        let mask = cells.iter().fold(0_u64, |mask, (offset, _)| mask | 1 << (offset - first));
        let compress = (mask.trailing_ones() != mask.count_ones()).then(|| Compress::of(mask));
        Piece {
            block: first / BLOCK,
            from: first % BLOCK,
            mask,
            compress,
            word: bit / 64,
            to: bit % 64,
        }
    };
    cells.chunk_by(|a, b| place(a) == place(b)).map(piece).collect()
}

impl Compress {
    fn of(mask: u64) -> Self {
        let (mut kept, mut gaps_below) = (mask, !mask << 1);
        Self(std::array::from_fn(|step| {
            let is_odd = (0..6).fold(gaps_below, |parity, k| parity ^ parity << (1 << k));
            let moving = is_odd & kept;
            kept = kept ^ moving | moving >> (1 << step);
            gaps_below &= !is_odd;
            moving
        }))
    }

    #[inline(always)]
    fn apply(&self, words: &mut [u64; GROUP]) {
        for (step, moves) in self.0.iter().enumerate() {
            for word in &mut *words {
                let moving = *word & moves;
                *word = *word ^ moving | moving >> (1 << step);
            }
        }
    }
}
