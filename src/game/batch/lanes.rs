//! Boards into vectors and back: the part of the kernel that knows about instruction sets.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x16};

use super::climb::Row;
use crate::Move;
use crate::base::Prefetch;

/// Interleaves the first four of eight vectors with the last four, `$rounds` times. Each round
/// rotates the bits of a byte's index, (vector, lane), left by one.
macro_rules! perfect_shuffle {
    ($rounds:literal, $vectors:expr, |$a:ident, $b:ident| $interleave:expr) => {{
        let mut vectors = $vectors;
        for _ in 0..$rounds {
            let before = vectors;
            for pair in 0..4 {
                let ($a, $b) = (before[pair], before[pair + 4]);
                (vectors[2 * pair], vectors[2 * pair + 1]) = $interleave;
            }
        }
        vectors
    }};
}

#[cfg(target_arch = "x86_64")]
pub(super) use perfect_shuffle;

/// The most boards that a vector can hold.
pub(super) const MAX_LANES: usize = 64;

/// An instruction set, and its best way to do the few things that differ between them.
pub(crate) trait Lanes: Simd + Prefetch {
    /// Whether a byte shuffle is a single instruction.
    const HAS_SHUFFLE: bool = true;

    /// Turns one vector's width of boards into their eight rows, a board to a byte lane.
    #[inline(always)]
    fn slice_rows(self, boards: &[u64]) -> [Self::u8s; 8] {
        // Each round sorts the bytes by one more bit of their row number.
        #[inline(always)]
        fn round<S: Simd>([a, b, c, d, e, f, g, h]: [S::u8s; 8]) -> [S::u8s; 8] {
            let (ab, cd) = (a.deinterleave(b), c.deinterleave(d));
            let (ef, gh) = (e.deinterleave(f), g.deinterleave(h));
            [ab.0, cd.0, ef.0, gh.0, ab.1, cd.1, ef.1, gh.1]
        }
        let mut rows = round::<Self>(round::<Self>(round::<Self>(load(self, boards))));
        if cfg!(target_endian = "big") {
            rows.reverse();
        }
        rows
    }

    /// The inverse of `slice_rows`: eight bytes for each board, in the order of the boards.
    #[inline(always)]
    fn join_rows(self, rows: [Self::u8s; 8]) -> [Self::u8s; 8] {
        perfect_shuffle!(3, rows, |a, b| a.interleave(b))
    }

    /// Puts a vector of answers in the order of the boards, if `slice_rows` did not keep it.
    #[inline(always)]
    fn restore_order(self, answers: Self::u8s) -> Self::u8s {
        answers
    }

    /// [`Row::spread`] for rows that are too wide for a 16-byte table.
    #[inline(always)]
    fn spread_wide<const LAST: u8>(self, rows: Self::u8s) -> Self::u8s {
        (rows + rows) | rows | (rows >> 1)
    }

    /// `table[index]` in each lane. Every index must be below 16.
    #[inline(always)]
    fn look_up(self, table: [u8; 16], indices: Self::u8s) -> Self::u8s {
        if Self::HAS_SHUFFLE {
            let table = Self::u8s::block_splat(u8x16::simd_from(self, table));
            return table.swizzle_dyn_within_blocks(indices);
        }
        let mut found = Self::u8s::splat(self, 0);
        for (index, entry) in table.into_iter().enumerate() {
            found |= indices
                .simd_eq(index as u8)
                .select(Self::u8s::splat(self, entry), Self::u8s::splat(self, 0));
        }
        found
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, boards: &[u64]) -> [S::u8s; 8] {
    let bytes: &[u8] = bytemuck::cast_slice(boards);
    let mut vectors = [S::u8s::splat(simd, 0); 8];
    for (vector, bytes) in vectors.iter_mut().zip(bytes.chunks_exact(S::u8s::LEN)) {
        *vector = S::u8s::from_slice(simd, bytes);
    }
    vectors
}

/// One row of as many boards as a vector has bytes.
#[derive(Clone, Copy)]
pub(super) struct VectorRow<S: Lanes>(pub S::u8s);

impl<S: Lanes> VectorRow<S> {
    #[inline(always)]
    pub fn slice(simd: S, boards: &[u64]) -> [Self; 8] {
        let [a, b, c, d, e, f, g, h] = simd.slice_rows(boards);
        [Self(a), Self(b), Self(c), Self(d), Self(e), Self(f), Self(g), Self(h)]
    }
}

/// What `N` rows, counting up from `first`, spread to.
pub(super) const fn spread_table<const N: usize>(first: u8) -> [u8; N] {
    let mut table = [0; N];
    let mut index = 0;
    while index < N {
        let row = first + index as u8;
        table[index] = row << 1 | row | row >> 1;
        index += 1;
    }
    table
}

/// For [`Lanes::look_up`]: the change of row that each index into `Move::ALL` makes, wrapping.
pub(super) const ROWS_DOWN: [u8; 16] = offset_tables().0;
/// Likewise, the change of column.
pub(super) const COLUMNS_RIGHT: [u8; 16] = offset_tables().1;
/// For [`Lanes::look_up`]: the bit of each column.
pub(super) const COLUMN_BITS: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];

const fn offset_tables() -> ([u8; 16], [u8; 16]) {
    let (mut down, mut right) = ([0; 16], [0; 16]);
    let mut index = 0;
    while index < Move::ALL.len() {
        let offset = Move::ALL[index].offset();
        (down[index], right[index]) = (offset.0.cast_unsigned(), offset.1.cast_unsigned());
        index += 1;
    }
    (down, right)
}

impl<S: Lanes> Row for VectorRow<S> {
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    fn constant(self, columns: u8) -> Self {
        Self(S::u8s::splat(self.0.token(), columns))
    }

    #[inline(always)]
    fn spread<const LAST: u8>(self) -> Self {
        let simd = self.0.token();
        if LAST > 3 || !S::HAS_SHUFFLE {
            return Self(simd.spread_wide::<LAST>(self.0));
        }
        Self(simd.look_up(const { spread_table(0) }, self.0))
    }
}

#[cfg(target_arch = "aarch64")]
impl Lanes for fearless_simd::Neon {}

impl Lanes for fearless_simd::Fallback {
    const HAS_SHUFFLE: bool = false;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Isa, with_isa};

    fn check<const LAST: u8, S: Lanes>(simd: S) {
        for row in 0..=0xff >> (7 - LAST) {
            // Unlike neighbours show a shift that leaks between lanes.
            let rows = S::u8s::from_fn(simd, |lane| if lane % 3 == 0 { row } else { row ^ 1 });
            let spread = VectorRow::<S>(rows).spread::<LAST>().0;
            let expected = rows.as_slice().iter().map(|row| row << 1 | row | row >> 1);
            assert!(spread.as_slice().iter().copied().eq(expected), "{row:#b} up to {LAST}");
        }
    }

    /// The proof takes `spread` at its word, so every table and trick is tried on every row.
    #[test]
    fn every_row_spreads_right_on_every_instruction_set() {
        for isa in Isa::available() {
            with_isa!(isa, simd => {
                check::<3, _>(simd);
                check::<4, _>(simd);
                check::<5, _>(simd);
                check::<6, _>(simd);
                check::<7, _>(simd);
            });
        }
    }
}
