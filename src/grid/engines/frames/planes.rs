//! Sets of cells as long numbers, and the one operation on them.
//!
//! The rows of a set lie end to end, with a gap after each, so to move every cell is to read the
//! number from another bit. All that happens in a second is then one formula:
//!
//! ```text
//!  next = (cells read at each move) & !(walls read at their offsets)
//! ```

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::base::{Isa, with_isa};
use crate::grid::memory::zeroed;
use crate::grid::{Point, Size, SizeError};

/// Words that are worked out together, and stay in registers until they are done.
pub const BLOCK: usize = VECTORS * LANES;
const VECTORS: usize = 4;
const LANES: usize = 8;

/// Runs of blocks, in order and apart.
pub type Spans = Vec<Range<usize>>;

/// Where the cells of a grid are in a plane.
#[derive(Clone, Copy)]
pub struct Layout {
    pub size: Size,
    /// Words in a row, with its gap.
    pub stride: usize,
    pub blocks: usize,
}

impl Layout {
    /// A shift of up to `gap` columns carries no cell into another row's.
    pub fn new(size: Size, gap: usize) -> Self {
        let stride = (size.columns() + gap).div_ceil(64);
        Self { size, stride, blocks: (size.rows() * stride).div_ceil(BLOCK) }
    }

    pub fn words(self) -> usize {
        self.blocks * BLOCK
    }

    /// The word and the bit of a cell that is on the grid.
    #[inline]
    pub fn locate(self, Point { row, column }: Point) -> (usize, u64) {
        (row * self.stride + column / 64, 1 << (column % 64))
    }

    /// The cells of one word, in reading order.
    pub fn points(self, word: usize, mut bits: u64) -> impl Iterator<Item = Point> {
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(Point::new(word / self.stride, word % self.stride * 64 + bit))
        })
    }

    /// How many bits a cell moves.
    #[inline]
    pub fn bits(self, (down, right): (isize, isize)) -> i64 {
        64 * down as i64 * self.stride as i64 + right as i64
    }
}

/// A set of cells, as the place of its first word in the [`Planes`].
#[derive(Clone, Copy)]
pub struct Plane(usize);

impl Plane {
    /// Its cells where they are.
    pub fn in_place(self) -> Term {
        self.moved(0)
    }

    /// Its cells after a move of so many `bits`, which its margin must allow.
    #[inline]
    pub fn moved(self, bits: i64) -> Term {
        let first = 64 * self.0 as i64 - bits;
        Term { word: (first >> 6) as usize, bit: (first & 63) as u32 }
    }
}

/// A plane, as read from some bit on.
#[derive(Clone, Copy)]
pub struct Term {
    word: usize,
    bit: u32,
}

/// Cells to leave out: those of any of `anywhere`, and in the `area` those of any of `drifting`.
#[derive(Clone, Copy, Default)]
pub struct Obstacles<'a> {
    pub anywhere: &'a [Term],
    pub drifting: &'a [Term],
    pub area: Option<Plane>,
}

/// Hands out planes before there is any memory for them.
pub struct Reservations {
    pub layout: Layout,
    words: usize,
}

impl Reservations {
    pub fn new(layout: Layout) -> Self {
        Self { layout, words: 0 }
    }

    /// A plane that can be moved by up to so many `rows`, and any number of columns.
    pub fn plane(&mut self, rows: usize) -> Plane {
        let margin = ((rows + 1) * self.layout.stride + 1).next_multiple_of(LANES);
        let plane = Plane(self.words + margin);
        self.words = plane.0 + self.layout.words() + margin;
        plane
    }

    pub fn allocate(self, isa: Isa) -> Result<Planes, SizeError> {
        let words: Vec<u64> = zeroed(self.words + LANES)?;
        let aligned = words.as_ptr().addr().wrapping_neg() % size_of::<[u64; LANES]>() / 8;
        Ok(Planes { isa, layout: self.layout, words, aligned })
    }
}

/// All the planes of a search, in one buffer, so that a [`Term`] is just a place in it.
#[derive(Clone)]
pub struct Planes {
    pub isa: Isa,
    pub layout: Layout,
    words: Vec<u64>,
    /// The first word that begins a cache line.
    aligned: usize,
}

impl Planes {
    #[inline]
    pub fn get(&self, plane: Plane) -> &[u64] {
        &self.words[self.aligned + plane.0..][..self.layout.words()]
    }

    #[inline]
    pub fn get_mut(&mut self, plane: Plane) -> &mut [u64] {
        &mut self.words[self.aligned + plane.0..][..self.layout.words()]
    }

    pub fn copy(&mut self, from: Plane, to: Plane) {
        let from = self.aligned + from.0;
        self.words.copy_within(from..from + self.layout.words(), self.aligned + to.0);
    }

    /// A plane with its margin of so many `words` before it.
    pub fn with_margin(&mut self, plane: Plane, words: usize) -> &mut [u64] {
        &mut self.words[self.aligned + plane.0 - words..][..words + self.layout.words()]
    }

    /// In the blocks of `spans`, makes `target` the cells of any of `terms`, less the `obstacles`.
    /// `occupied` becomes those blocks that then have a cell. It may read `target` only in place.
    pub fn assign(
        &mut self,
        target: Plane,
        terms: &[Term],
        obstacles: Obstacles<'_>,
        spans: &[Range<usize>],
        occupied: &mut Spans,
    ) {
        occupied.clear();
        let words = &mut self.words[self.aligned..];
        with_isa!(self.isa, simd => for span in spans {
            for block in span.clone() {
                let at = block * BLOCK;
                let (block_words, mut cells) = (&words[at..], [u64x8::splat(simd, 0); VECTORS]);
                fold(&mut cells, block_words, terms, Fold::Add);
                fold(&mut cells, block_words, obstacles.anywhere, Fold::Remove);
                match obstacles.area {
                    None => fold(&mut cells, block_words, obstacles.drifting, Fold::Remove),
                    Some(Plane(area)) => {
                        let area = block_words[area..].first_chunk().expect("it is a plane");
                        fold(&mut cells, block_words, obstacles.drifting, Fold::RemoveIn(area));
                    }
                }

                let mut any = u64x8::splat(simd, 0);
                let (out, _) = words[target.0 + at..][..BLOCK].as_chunks_mut::<LANES>();
                for vector in 0..VECTORS {
                    cells[vector].store_slice(&mut out[vector]);
                    any |= cells[vector];
                }
                if any.simd_eq(0).any_false() {
                    add_span(occupied, block..block + 1);
                }
            }
        });
    }
}

/// What a term does to the cells so far. There is one set of them, since AVX2 has no registers for two.
#[derive(Clone, Copy)]
enum Fold<'a> {
    Add,
    Remove,
    /// Only within this block of an area.
    RemoveIn(&'a [u64; BLOCK]),
}

/// Folds in one block of each of `terms`. `words` begin as far into the buffer as it is into a plane.
#[inline(always)]
fn fold<S: Simd>(cells: &mut [u64x8<S>; VECTORS], words: &[u64], terms: &[Term], how: Fold<'_>) {
    let simd = cells[0].simd;
    for &Term { word, bit } in terms {
        let words: &[u64; BLOCK + 1] = words[word..].first_chunk().expect("a plane has a margin");
        for (vector, cells) in cells.iter_mut().enumerate() {
            let first = vector * LANES;
            let mut term = u64x8::from_slice(simd, &words[first..][..LANES]);
            if bit > 0 {
                let high = u64x8::from_slice(simd, &words[first + 1..][..LANES]);
                term = term >> bit | high << (64 - bit);
            }
            *cells = match how {
                Fold::Add => *cells | term,
                Fold::Remove => *cells & !term,
                Fold::RemoveIn(area) => {
                    *cells & !(term & u64x8::from_slice(simd, &area[first..][..LANES]))
                }
            };
        }
    }
}

/// Adds a span that begins no earlier than the last, and joins the two if they touch.
#[inline(always)]
pub fn add_span(spans: &mut Spans, span: Range<usize>) {
    match spans.last_mut() {
        Some(last) if last.end >= span.start => last.end = span.end,
        _ => spans.push(span),
    }
}

/// The words of some blocks.
#[inline]
pub fn words_of(blocks: &Range<usize>) -> Range<usize> {
    blocks.start * BLOCK..blocks.end * BLOCK
}
