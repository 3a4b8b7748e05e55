//! The cells that wait to be expanded, in a ring of buckets by their totals (Dial, 1969).
//!
//! A bucket that is no wider than the lightest step cannot improve on its own cells, so all of them
//! are taken at once, in any order (Dinitz, 1978). Where the weights are too far apart for that,
//! the buckets are wider, and the lowest is put in order by a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::total::Total;
use crate::grid::{SizeError, memory};

/// A cell, as its index in the padded arrays of a search.
pub(super) type Cell = u32;

const MAX_BUCKETS: usize = 1024;
const WORD: usize = u64::BITS as usize;
/// Within this, the reciprocal of a bucket's width is a normal `f64`.
const MAX_EXPONENT: i32 = 1022;

#[derive(Clone, Default)]
pub(super) struct Queue<T: Total> {
    /// A bucket is 2 to this power wide.
    exponent: i32,
    needs_order: bool,
    /// The lowest bucket, counted from a total of zero.
    lowest: u64,
    /// A power of two of them, which span any one step.
    ring: Vec<Vec<Cell>>,
    /// A bit for each bucket of the ring that has cells.
    occupied: [u64; MAX_BUCKETS / WORD],
    /// The lowest bucket, if it needs order.
    heap: BinaryHeap<Reverse<(T::Bits, Cell)>>,
    /// Cells whose totals are too large for a float, which come last.
    overflowed: Vec<Cell>,
    /// The least and the greatest cell that was ever pushed.
    first: Cell,
    last: Cell,
}

impl<T: Total> Queue<T> {
    /// Empties it, for a search whose steps cost from `lightest` to `heaviest`, and makes room for
    /// its `origins`.
    pub fn reset(&mut self, lightest: f64, heaviest: f64, origins: usize) -> Result<(), SizeError> {
        // A bucket of one integer holds only ties, so it needs no order even if steps are free.
        let lightest = if T::IS_INTEGER { lightest.max(1.0) } else { lightest };
        // Rounding a sum can double a step, and a step can begin at the end of its bucket.
        let span = |exponent: i32| heaviest / 2f64.powi(exponent) * 2.0 + 2.0;
        let narrowest = exponent_of(heaviest) - (MAX_BUCKETS.ilog2() as i32 - 3);
        self.exponent = exponent_of(lightest).max(narrowest).clamp(-MAX_EXPONENT, MAX_EXPONENT);
        self.needs_order = lightest < 2f64.powi(self.exponent);

        self.heap.clear();
        self.overflowed.clear();
        while self.advance() {
            let slot = self.vacate_lowest();
            self.ring[slot].clear();
        }
        self.lowest = 0;
        (self.first, self.last) = (Cell::MAX, 0);
        let buckets = (span(self.exponent) as usize).clamp(WORD, MAX_BUCKETS);
        self.ring.resize_with(buckets.next_power_of_two(), Vec::new);
        if self.needs_order {
            let refusal = SizeError::OutOfMemory { bytes: origins * size_of::<(T, Cell)>() };
            self.heap.try_reserve(origins).map_err(|_| refusal)?;
        }
        memory::reserve(&mut self.ring[0], origins)
    }

    /// Each total must be within a step of the last that was taken.
    #[inline(always)]
    pub fn push_all(&mut self, cells: &[Cell], totals: &[T]) {
        let (ring, exponent) = (&mut self.ring[..], self.exponent);
        let (mut first, mut last) = (self.first, self.last);
        for &cell in cells {
            (first, last) = (first.min(cell), last.max(cell));
            let total = totals[cell as usize];
            if !T::IS_INTEGER && !total.is_finite() {
                self.overflowed.push(cell);
                continue;
            }
            let slot = total.shifted_down(exponent) as usize & (ring.len() - 1);
            ring[slot].push(cell);
            self.occupied[slot / WORD % (MAX_BUCKETS / WORD)] |= 1 << (slot % WORD);
        }
        (self.first, self.last) = (first, last);
    }

    /// A range that holds every cell that was pushed since the last reset.
    pub fn span(&self) -> Range<usize> {
        self.first.min(self.last) as usize..self.last as usize + 1
    }

    /// Replaces `cells` with some whose totals are final, unless all that wait are above `bound`.
    ///
    /// A cell that was pushed again with a lower total also comes out again.
    #[inline(always)]
    pub fn take(&mut self, totals: &[T], bound: T, cells: &mut Vec<Cell>) -> bool {
        cells.clear();
        if self.heap.is_empty() && !self.advance() {
            memory::swap(&mut self.overflowed, cells);
            return !cells.is_empty() && !bound.is_finite();
        }
        if bound.is_finite() && self.lowest > bound.shifted_down(self.exponent) {
            return false;
        }
        let slot = self.vacate_lowest();
        if !self.needs_order {
            memory::swap(&mut self.ring[slot], cells);
            return true;
        }
        for cell in self.ring[slot].drain(..) {
            self.heap.push(Reverse((totals[cell as usize].bits(), cell)));
        }
        let least = self.heap.pop().filter(|Reverse((total, _))| *total <= bound.bits());
        cells.extend(least.map(|Reverse((_, cell))| cell));
        least.is_some()
    }

    /// Moves on to the first bucket that has cells, if there is one.
    #[inline(always)]
    fn advance(&mut self) -> bool {
        if self.ring.is_empty() {
            return false;
        }
        for _ in 0..=self.ring.len() / WORD {
            let slot = self.lowest as usize & (self.ring.len() - 1);
            let ahead = self.occupied[slot / WORD] >> (slot % WORD);
            if ahead != 0 {
                self.lowest += u64::from(ahead.trailing_zeros());
                return true;
            }
            self.lowest += (WORD - slot % WORD) as u64;
        }
        false
    }

    /// Marks the lowest bucket as empty, and tells where it is in the ring.
    #[inline(always)]
    fn vacate_lowest(&mut self) -> usize {
        let slot = self.lowest as usize & (self.ring.len() - 1);
        self.occupied[slot / WORD] &= !(1 << (slot % WORD));
        slot
    }
}

/// The whole part of the logarithm to base 2, or -1023 for zero and subnormal numbers.
fn exponent_of(number: f64) -> i32 {
    (number.to_bits() >> 52) as i32 - (f64::MAX_EXP - 1)
}
