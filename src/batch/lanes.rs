//! Boards into vectors and back: the part of the kernel that knows about instruction sets.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x16};

use super::climb::Row;

/// An instruction set, and its best way to do the few things that differ between them.
pub(crate) trait Lanes: Simd {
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

    /// Puts a vector of answers in the order of the boards, if `slice_rows` did not keep it.
    #[inline(always)]
    fn restore_order(self, answers: Self::u8s) -> Self::u8s {
        answers
    }

    /// Asks for the cache line that holds `address`, which may be any address at all.
    #[inline(always)]
    fn prefetch(self, _address: *const u64) {}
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

/// What each four-column row spreads to.
const SPREAD_NARROW: [u8; 16] = {
    let mut table = [0; 16];
    let mut row = 0;
    while row < 16 {
        table[row as usize] = row << 1 | row | row >> 1;
        row += 1;
    }
    table
};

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
    fn spread(self) -> Self {
        Self((self.0 + self.0) | self.0 | (self.0 >> 1))
    }

    #[inline(always)]
    fn spread_narrow(self) -> Self {
        if !S::HAS_SHUFFLE {
            return self.spread();
        }
        let table = S::u8s::block_splat(u8x16::simd_from(self.0.token(), SPREAD_NARROW));
        Self(table.swizzle_dyn_within_blocks(self.0))
    }
}

#[cfg(target_arch = "aarch64")]
impl Lanes for fearless_simd::Neon {}

impl Lanes for fearless_simd::Fallback {
    const HAS_SHUFFLE: bool = false;
}
