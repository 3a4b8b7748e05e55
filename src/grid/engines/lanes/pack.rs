//! The caller's grids and points into planes.
//!
//! Packing one row of every grid before the next row took up to 1.7x the time from RAM.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::prefetch::Stream;
use super::row::{Row, vectorized};
use crate::base::Prefetch;
use crate::grid::engines::job::Job;
use crate::grid::model::Encoding;
use crate::grid::{Ends, Grids, Size};

/// Bytes that are read to make one word.
const READ: usize = 64;

/// A grid for each of so many `lanes`: the `first`, and then one in every `apart`.
#[derive(Clone, Copy)]
pub(super) struct Selection<'a> {
    grids: Grids<'a>,
    first: usize,
    apart: usize,
    lanes: usize,
}

impl<'a> Selection<'a> {
    /// Some of `grids`, unless a lone one stands for all.
    #[inline(always)]
    pub fn of(grids: Grids<'a>, range: Range<usize>) -> Self {
        let apart = usize::from(grids.data.len() != grids.grid_bytes());
        Self { grids, first: range.start * apart, apart, lanes: range.len() }
    }
}

/// Fills planes, each of which has a vector for each row.
pub(super) struct Packer<R: Row> {
    simd: R::Simd,
    size: Size,
    /// A copy of grids that are too near the end of their slice to read whole vectors from.
    padded: Vec<u8>,
    /// The first word of every lane's grid, then the second, and so on.
    words: Vec<u64>,
}

impl<R: Row> Packer<R> {
    const ROWS_PER_WORD: usize = 64 / R::WIDTH;

    pub fn new(simd: R::Simd, size: Size) -> Self {
        let words = vec![0; size.rows().div_ceil(Self::ROWS_PER_WORD) * R::LANES];
        Self { simd, size, padded: Vec::new(), words }
    }

    /// Every cell of a row, in every lane.
    #[inline(always)]
    pub fn full_row(&self) -> R {
        R::repeat(self.simd, u64::MAX >> (64 - self.size.columns()))
    }

    /// Puts the cells that are not set in some grids in the first lanes of `plane`, and empties the
    /// others.
    ///
    /// One compare and movemask makes a word of 64 cells, which has several rows of a narrow grid.
    /// With such a word from each grid, each of those rows is a shift away.
    pub fn unset_cells(&mut self, selection: Selection<'_>, plane: &mut [R], stream: &mut Stream) {
        vectorized!(self.simd, {
            let Selection { grids, first, apart, lanes } = selection;
            let (simd, full, len) = (self.simd, self.full_row(), grids.grid_bytes());
            let (mut bytes, mut step) = (&grids.data[first * len..], apart * len);
            let span = (lanes - 1) * step + len;
            // Frames are far apart, and each grid's next one is what to ask for.
            let are_frames = apart > 1;
            let streamed = &bytes[..if are_frames { 0 } else { span }];
            let mut prefetches = stream.keep_ahead_of(streamed, self.words.len());
            if bytes.len() < span + READ {
                self.padded.clear();
                self.padded.reserve(lanes * len + READ);
                (0..lanes).for_each(|lane| self.padded.extend(&bytes[lane * step..][..len]));
                self.padded.resize(lanes * len + READ, 0);
                (bytes, step) = (&self.padded, len);
            }
            if lanes < R::LANES {
                self.words.fill(0);
            }
            let (words, row_bytes) = (&mut self.words, grids.row_bytes());
            let steps = [step, Self::ROWS_PER_WORD * row_bytes];
            let row_bits = match grids.encoding {
                Encoding::Bytes => {
                    Self::gather(
                        words,
                        bytes,
                        lanes,
                        steps,
                        #[inline(always)]
                        |cells| {
                            if are_frames {
                                simd.prefetch_to_l2(cells.as_ptr().wrapping_add(len));
                            } else {
                                prefetches.issue(simd);
                            }
                            u8x64::from_slice(simd, cells).simd_eq(0).to_bitmask()
                        },
                    );
                    row_bytes
                }
                Encoding::Bits => {
                    Self::gather(
                        words,
                        bytes,
                        lanes,
                        steps,
                        #[inline(always)]
                        |bits| !u64::from_le_bytes(*bits.first_chunk().expect("a read is longer")),
                    );
                    8 * row_bytes
                }
            };
            for (words, rows) in
                words.chunks_exact(R::LANES).zip(plane.chunks_mut(Self::ROWS_PER_WORD))
            {
                let cut = R::from_words(simd, words, row_bits as u32);
                // With a constant count, `cut` stays in registers.
                for (index, &cells) in cut[..Self::ROWS_PER_WORD].iter().enumerate() {
                    if let Some(row) = rows.get_mut(index) {
                        *row = cells & full;
                    }
                }
            }
        });
    }

    /// Adds the set cells of some grids to `plane`. `spare` is another plane, and gets junk.
    pub fn add_set_cells(&mut self, selection: Selection<'_>, plane: &mut [R], spare: &mut [R]) {
        self.unset_cells(selection, spare, &mut Stream::default());
        vectorized!(self.simd, {
            let mut used = self.full_row();
            (selection.lanes..R::LANES).for_each(|lane| used.set_lane(lane, 0));
            for (cells, &unset) in plane.iter_mut().zip(&*spare) {
                *cells = *cells | used & !unset;
            }
        });
    }

    /// Puts the free cells of one `frame` of each grid of `job` in some `rows` of `plane`, or in all.
    pub fn frame(&mut self, job: &Job<'_>, frame: usize, plane: &mut [R], rows: Range<usize>) {
        let (grids, is_shared) = (job.walls, job.has_one_map());
        if !is_shared || grids.encoding == Encoding::Bytes {
            let apart = if is_shared { 0 } else { job.frames };
            let selection = Selection { grids, first: frame, apart, lanes: job.len };
            return self.unset_cells(selection, plane, &mut Stream::default());
        }
        vectorized!(self.simd, {
            let (full, row_bytes) = (self.full_row(), grids.row_bytes());
            let mut bytes = &grids.data[frame * grids.grid_bytes()..];
            if bytes.len() < grids.grid_bytes() + 8 {
                self.padded.clear();
                self.padded.extend(bytes.iter().chain(&[0; 8]));
                bytes = &self.padded;
            }
            for row in rows {
                let walls = bytes[row * row_bytes..].first_chunk().expect("it is padded");
                plane[row] = full & !R::repeat(self.simd, u64::from_le_bytes(*walls));
            }
        });
    }

    /// Makes each of `words` from some of `bytes`. The steps are from grid to grid, and from word
    /// to word. Each grid is read from start to end, as the hardware prefetcher expects.
    #[inline(always)]
    fn gather(
        words: &mut [u64],
        bytes: &[u8],
        lanes: usize,
        [grid_step, word_step]: [usize; 2],
        mut make_word: impl FnMut(&[u8]) -> u64,
    ) {
        let last = bytes.len().checked_sub(READ).expect("it is padded");
        for lane in 0..lanes {
            let (mut place, mut at) = (lane, lane * grid_step);
            // The second test always holds, and saves two bounds checks.
            while place < words.len() && at <= last {
                words[place] = make_word(&bytes[at..at + READ]);
                (place, at) = (place + R::LANES, at + word_step);
            }
        }
    }

    /// Puts the ends of `lanes` grids in `plane`, and returns the rows outside which there are none.
    /// The other lanes may hold anything.
    pub fn ends(&mut self, ends: Ends<'_>, lanes: usize, plane: &mut [R]) -> Range<usize> {
        vectorized!(self.simd, {
            let (Ends::Same(points) | Ends::Each(points)) = ends else {
                let Ends::Sets(sets) = ends else { unreachable!() };
                self.unset_cells(Selection::of(sets, 0..lanes), plane, &mut Stream::default());
                for row in &mut *plane {
                    *row = *row ^ self.full_row();
                }
                return 0..plane.len();
            };
            plane.fill(R::repeat(self.simd, 0));
            let (mut top, mut bottom) = (plane.len(), 0);
            for (lane, point) in
                points.iter().enumerate().filter(|(_, at)| self.size.contains(**at))
            {
                let (row, cell) = (&mut plane[point.row], 1 << point.column);
                match ends {
                    Ends::Each(_) => row.set_lane(lane, cell),
                    _ => *row = *row | R::repeat(self.simd, cell),
                }
                (top, bottom) = (top.min(point.row), bottom.max(point.row + 1));
            }
            top.min(bottom)..bottom
        })
    }
}
