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

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

use crate::base::{Isa, with_isa};
use crate::grid::Size;
use crate::grid::io::cells::inventory::MAX_KINDS;
use crate::grid::io::cells::legend::{Class, Legend, WALLS_BY_VALUE};
use crate::grid::io::cells::rows::{MAX_SPANS, Rows};
use crate::grid::io::cells::value::Value;
use crate::grid::io::cells::weights::{self, WeightList};
use crate::grid::io::run::RunBuffer;

/// The most bytes for one grid. Larger ones are quick enough a row at a time.
const MAX_TEXT: usize = MAX_SPANS;
/// Bytes compared at once.
const BLOCK: usize = 64;
/// Grids whose cells are gathered side by side.
const GROUP: usize = 16;
/// Characters that mean nothing but a cell, wherever a cell can be.
const PLAIN_SYMBOLS: &[u8] = b".#*@%$_+&^!?<>-~";

#[derive(Debug)]
pub(crate) struct Template {
    pub size: Size,
    /// One grid with all that goes with it, and how many lines end in that.
    pub text: Vec<u8>,
    pub lines: u64,
    legend: Arc<Legend>,
    kinds: Vec<Kind>,
    planes: Vec<Plane>,
    /// For each block of the text, its spelling in each kind.
    spellings: Vec<[u8; BLOCK]>,
    /// For each block, a bit for each byte that is a cell.
    cells: Vec<u64>,
    pieces: Vec<Piece>,
    /// The stretches of the text that are cells.
    spans: Vec<Range<usize>>,
    isa: Isa,
}

/// Room to work in.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    /// For each of the template's planes, each block and each grid of a group: a bit for each byte.
    bits: Vec<Vec<[u64; GROUP]>>,
    /// The weight that each byte would have as a cell.
    weights: Vec<u8>,
}

#[derive(Clone, Copy, Debug)]
struct Kind {
    byte: u8,
    class: Class,
    /// Whether every grid must have it.
    is_required: bool,
}

/// A plane, and the kinds of cell that are in it, by their indexes.
#[derive(Debug)]
struct Plane {
    index: usize,
    kinds: Vec<usize>,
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
    /// From the text of the grid that `rows` has just finished, which begins at the offset `start`.
    pub fn learn(text: &[u8], start: u64, lines: u64, size: Size, rows: &Rows) -> Option<Self> {
        let spans = rows.spans.as_ref().filter(|_| text.len() <= MAX_TEXT && text.is_ascii())?;
        let offset =
            |span: &Range<u64>| (span.end == span.start + 1).then(|| (span.start - start) as usize);
        let offsets = &spans.iter().map(offset).collect::<Option<Vec<_>>>()?;
        let kinds = interchangeable_kinds(rows)?;
        // A line feed after a carriage return would be part of the same line end.
        if text.ends_with(b"\r") || blanks_depend_on_cells(text, rows) {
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
        let legend = rows.legend.clone();
        let plane = |index| {
            let is_in = |&kind: &usize| legend.planes_of(kinds[kind].class).any(|at| at == index);
            Plane { index, kinds: (0..kinds.len()).filter(is_in).collect() }
        };
        let planes = legend.used_planes().into_iter().filter(|&plane| plane != WALLS_BY_VALUE);
        let spans = offsets.chunk_by(|at, next| at + 1 == *next);
        Some(Self {
            planes: planes.map(plane).collect(),
            spans: spans.map(|span| span[0]..span[0] + span.len()).collect(),
            legend,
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
        let is_plain =
            self.kinds.len() == 2 && self.planes.len() == 1 && self.planes[0].kinds == [0];
        let bits = &mut scratch.bits;
        bits.resize(self.planes.len(), Vec::new());
        bits.iter_mut().for_each(|bits| bits.resize(self.cells.len(), [0; GROUP]));
        let mut count = 0;
        with_isa!(self.isa, simd => loop {
            let rest = &text[count * len..];
            let matched = match is_plain {
                true => self.compare::<_, true>(simd, rest, bits),
                false => self.compare::<_, false>(simd, rest, bits),
            };
            for (plane, bits) in self.planes.iter().zip(&*bits).filter(|_| matched > 0) {
                let rows = &mut buffer.planes[plane.index];
                // A whole group, and the word that its last grid may overrun.
                rows.resize(rows.len().max((count + GROUP) * each + 8), 0);
                self.gather(bits, &mut rows[count * each..]);
            }
            count += matched;
            if matched < GROUP {
                break;
            }
        });
        self.planes.iter().for_each(|plane| buffer.planes[plane.index].truncate(count * each));
        if self.legend.has_weights {
            let weights = buffer.weights.get_or_insert_default();
            self.weigh(&text[..count * len], weights, &mut scratch.weights);
        }
        count
    }

    /// Replaces `weights` with those of the grids in `text`, which all match.
    fn weigh(&self, text: &[u8], weights: &mut WeightList, of_bytes: &mut Vec<u8>) {
        /// Most spans are copied as this many bytes, which takes no call. The next hides the excess.
        const COPY: usize = 32;
        of_bytes.clear();
        weights::of_text(text, &self.legend, of_bytes);
        of_bytes.extend([0; COPY]);
        let count = text.len() / self.text.len();
        weights.replace_with_bytes(&self.legend, |cells| {
            cells.resize(count * self.size.cells() + COPY, 0);
            let mut len = 0;
            for grid in (0..count).map(|index| &of_bytes[index * self.text.len()..]) {
                for span in &self.spans {
                    match span.len() {
                        ..=COPY => {
                            cells[len..][..COPY].copy_from_slice(&grid[span.start..][..COPY])
                        }
                        long => cells[len..][..long].copy_from_slice(&grid[span.clone()]),
                    }
                    len += span.len();
                }
            }
            cells.truncate(len);
        });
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
        bits: &mut [Vec<[u64; GROUP]>],
    ) -> usize {
        let (len, blocks) = (self.text.len(), self.cells.len());
        let kinds = if IS_PLAIN { &self.kinds[..2] } else { &self.kinds[..] };
        let is_required = |kind: &Kind| u32::from(!IS_PLAIN && kind.is_required);
        let marks = kinds.iter().rev().fold(0, |all, kind| all << 1 | is_required(kind));
        let past_the_end = !(u64::MAX >> (blocks * BLOCK - len));
        let Some((walls, others)) = bits.split_first_mut() else { return 0 };
        let (walls, spellings) = (&mut walls[..blocks], &self.spellings[..blocks * kinds.len()]);
        let (mut padded, mut found) = (Vec::new(), [0; MAX_KINDS]);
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
                let bytes = u8x64::from_slice(simd, bytes);
                (earlier, last) = (earlier & last, !all);
                for (k, (spelling, found)) in spellings.iter().zip(&mut found).enumerate() {
                    let equal = bytes.simd_eq(u8x64::from_slice(simd, spelling));
                    last |= equal;
                    if !IS_PLAIN {
                        *found = equal.to_bitmask() & self.cells[at];
                        present |= u32::from(*found != 0) << k;
                    } else if k == 0 {
                        walls[lane] = equal.to_bitmask();
                    }
                }
                if !IS_PLAIN {
                    let cells =
                        |plane: &Plane| plane.kinds.iter().fold(0, |all, &k| all | found[k]);
                    walls[lane] = cells(&self.planes[0]);
                    for (plane, bits) in self.planes[1..].iter().zip(&mut *others) {
                        bits[at][lane] = cells(plane);
                    }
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

/// Whether other cells could turn the blanks of `text` into cells. Uneven blanks are gaps only in a
/// row that has a number.
fn blanks_depend_on_cells(text: &[u8], rows: &Rows) -> bool {
    let is_mixed = rows.inventory.has_digits && rows.inventory.has_symbols;
    let is_uneven = |pair: &[u8]| matches!(pair, [b' ' | b'\n' | b'\r', b' ']);
    is_mixed
        && rows.legend.blank_may_be_cell()
        && (text.starts_with(b" ") || text.windows(2).any(is_uneven))
}

/// The kinds of cell seen so far, walls first, if the parser would read a grid the same way
/// whichever stood where. It might not if they could spell a title.
fn interchangeable_kinds(rows: &Rows) -> Option<Vec<Kind>> {
    let (legend, inventory) = (&rows.legend, &rows.inventory);
    let bytes = inventory.values().filter_map(|value| u8::try_from(value.as_character()?).ok());
    let bytes = bytes.filter(|b| b.is_ascii_alphanumeric() || PLAIN_SYMBOLS.contains(b));
    let bytes: Vec<_> = bytes.filter(|&byte| weights::of_byte(byte, legend).is_some()).collect();
    let letters = bytes.iter().filter(|&&b| b.is_ascii_alphabetic() && !legend.mentions(b.into()));
    let has_marks = legend
        .marks
        .iter()
        .filter(|mark| mark.is_required)
        .all(|mark| bytes.iter().any(|&b| Value::Character(b.into()) == mark.value));
    if bytes.is_empty() || letters.count() > 2 || !has_marks {
        return None;
    }
    let by_value = inventory.has_walls_by_value(legend);
    let kind = |byte: u8| {
        let class = legend.class(Value::Character(byte.into()));
        let is_wall = if by_value { class.is_wall_by_value } else { class.is_wall };
        let is_required = class.mark.is_some_and(|mark| legend.marks[mark].is_required);
        Kind { byte, class: Class { is_wall, ..class }, is_required }
    };
    let mut kinds: Vec<_> = bytes.into_iter().map(kind).collect();
    kinds.sort_by_key(|kind| !kind.class.is_wall);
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
