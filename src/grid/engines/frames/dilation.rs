//! Every move from every cell of a frame, with no regard for walls.
//!
//! A move to the side is a shift of the whole frame, and a move up or down is a change of index. Rows
//! that have the same moves to the side share the shifts: the king's nine moves are three shifts,
//! copied to three heights.

use std::collections::BTreeMap;
use std::ops::Range;
use std::{iter, mem};

use super::frame::Frame;
use crate::grid::memory::with_capacity;
use crate::grid::{Moves, Size, SizeError};

/// Each of `downs` with each of `rights`.
#[derive(Clone)]
struct MoveProduct {
    downs: Vec<isize>,
    rights: Vec<isize>,
}

#[derive(Clone)]
pub struct Dilation {
    products: Vec<MoveProduct>,
    rows: usize,
    /// Words in a row. After its cells comes a gap as wide as the longest move, so that no shift
    /// carries a cell into another row's.
    pub stride: usize,
    /// The frame, with a margin of zeros at each end for the shifts to read.
    padded: Vec<u64>,
    /// The frame after one product's moves to the side.
    shifted: Vec<u64>,
    result: Frame,
}

impl Dilation {
    pub fn new(moves: &Moves, size: Size) -> Result<Self, SizeError> {
        let gap = moves.within(size).map(|(_, right)| right.unsigned_abs() as usize).max();
        let stride = (size.columns() + gap.unwrap_or(0)).div_ceil(64);
        let words = size.rows() * stride;
        Ok(Self {
            products: products(moves.within(size)),
            rows: size.rows(),
            stride,
            padded: with_capacity(words + 2 * (stride + 1))?,
            shifted: with_capacity(words)?,
            result: Frame { stride, words: with_capacity(words)?, ..Frame::default() },
        })
    }

    /// Replaces the cells of `frame` with those one move away, some of which may be in the gaps.
    pub fn apply(&mut self, frame: &mut Frame) {
        let stride = self.stride;
        let lowered = |down: isize| -> Range<usize> {
            let clamp = |row: usize| row.saturating_add_signed(down).min(self.rows);
            clamp(frame.rows.start)..clamp(frame.rows.end)
        };
        let downs = || self.products.iter().flat_map(|product| &product.downs).copied();
        let (highest, lowest) = (downs().min().unwrap_or(0), downs().max().unwrap_or(0));
        self.result.reset(lowered(highest).start..lowered(lowest).end);

        let margin = iter::repeat_n(0, stride + 1);
        self.padded.clear();
        self.padded.extend(margin.clone());
        self.padded.extend(&frame.words);
        self.padded.extend(margin);
        for MoveProduct { downs, rights } in &self.products {
            self.shifted.clear();
            self.shifted.resize(frame.words.len(), 0);
            for &right in rights {
                // Each word takes bits from two: `high` is `words` before it, and `low` one more.
                let (words, bits) = (right.div_euclid(64), right.rem_euclid(64));
                let from = &self.padded[stride.wrapping_add_signed(-words)..];
                for (word, (low, high)) in self.shifted.iter_mut().zip(iter::zip(from, &from[1..]))
                {
                    // Two shifts, since one by 64 would overflow.
                    *word |= high << bits | low >> 1 >> (63 - bits);
                }
            }
            for &down in downs {
                let rows = lowered(down);
                if !rows.is_empty() {
                    let from = (rows.start.wrapping_add_signed(-down) - frame.rows.start) * stride;
                    let to = (rows.start - self.result.rows.start) * stride;
                    let to = &mut self.result.words[to..][..rows.len() * stride];
                    iter::zip(to, &self.shifted[from..]).for_each(|(word, moved)| *word |= moved);
                }
            }
        }
        self.result.second = frame.second;
        mem::swap(frame, &mut self.result);
    }
}

/// Groups the rows that the moves reach by which columns they reach there.
fn products(vectors: impl Iterator<Item = (i32, i32)>) -> Vec<MoveProduct> {
    let mut rights_by_down = BTreeMap::<_, Vec<_>>::new();
    for (down, right) in vectors {
        rights_by_down.entry(down as isize).or_default().push(right as isize);
    }
    let mut downs_by_rights = BTreeMap::<_, Vec<_>>::new();
    for (down, mut rights) in rights_by_down {
        rights.sort_unstable();
        downs_by_rights.entry(rights).or_default().push(down);
    }
    downs_by_rights.into_iter().map(|(rights, downs)| MoveProduct { downs, rights }).collect()
}
