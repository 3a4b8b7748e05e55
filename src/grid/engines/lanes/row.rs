//! One row of each of many grids: the only part of the kernel that knows how wide a lane is.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u16x32, u32x16, u64x8};

use crate::base::Prefetch;

/// A vector of 64 bytes, whatever the CPU's own width: its parts hide each other's latency.
///
/// A lane holds a row of cells, with column `c` in bit `c`; or a count; or a *flag*, which is all
/// ones or all zeros.
pub(super) trait Row:
    Copy
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Simd: Simd + Prefetch;
    /// Bits in a lane.
    const WIDTH: usize;
    const LANES: usize = super::VECTOR_BITS / Self::WIDTH;

    /// The low bits of `lane`, in every lane.
    fn repeat(simd: Self::Simd, lane: u64) -> Self;
    /// Cuts a word for each lane into `64 / WIDTH` rows, which start `stride` bits apart. Each has
    /// junk above it, and the rest of the array is junk.
    fn from_words(simd: Self::Simd, words: &[u64], stride: u32) -> [Self; 8];
    fn simd(self) -> Self::Simd;
    fn bytes(self) -> u8x64<Self::Simd>;
    fn lane(&self, index: usize) -> u64;
    fn set_lane(&mut self, index: usize, bits: u64);
    /// Flags the lanes that are zero.
    fn is_empty(self) -> Self;
    /// A bit for each lane that is not zero.
    fn occupied(self) -> u64;
    /// How many bits each lane has.
    fn population(self) -> Self;
    fn greater(self, other: Self) -> Self;

    /// Zero. `self` only lends its instruction set.
    #[inline(always)]
    fn none(self) -> Self {
        Self::repeat(self.simd(), 0)
    }

    /// So many empty rows. Inlined, each use would be an unrolled loop in each of the kernels.
    #[inline(never)]
    fn plane(simd: Self::Simd, len: usize) -> Vec<Self> {
        vec![Self::repeat(simd, 0); len]
    }

    /// Whether any lane is not zero.
    #[inline(always)]
    fn any(self) -> bool {
        let (low, high) = self.bytes().split();
        (low | high).simd_eq(0).any_false()
    }

    /// One more, in the flagged lanes. A flag is minus one.
    #[inline(always)]
    fn count_up(self, flags: Self) -> Self {
        self - flags
    }

    /// The cells to the left and right of these.
    #[inline(always)]
    fn sideways(self) -> Self {
        (self + self) | self >> 1
    }
}

macro_rules! rows {
    ($($vector:ident of $lane:ident, |$simd:ident, $words:ident, $stride:ident| $from_words:expr;)*) => {$(
        impl<S: Simd + Prefetch> Row for $vector<S> {
            type Simd = S;
            const WIDTH: usize = $lane::BITS as usize;

            #[inline(always)]
            fn repeat(simd: S, lane: u64) -> Self {
                Self::splat(simd, lane as $lane)
            }

            #[inline(always)]
            fn from_words($simd: S, $words: &[u64], $stride: u32) -> [Self; 8] {
                $from_words
            }

            #[inline(always)]
            fn simd(self) -> S {
                self.simd
            }

            #[inline(always)]
            fn bytes(self) -> u8x64<S> {
                self.bitcast()
            }

            #[inline(always)]
            fn lane(&self, index: usize) -> u64 {
                self.as_slice()[index].into()
            }

            #[inline(always)]
            fn set_lane(&mut self, index: usize, bits: u64) {
                self.as_mut_slice()[index] = bits as $lane;
            }

            #[inline(always)]
            fn is_empty(self) -> Self {
                self.simd_eq(0).to_vector().bitcast()
            }

            #[inline(always)]
            fn occupied(self) -> u64 {
                self.simd_eq(0).to_bitmask() ^ u64::MAX >> (64 - Self::LANES)
            }

            #[inline(always)]
            fn population(self) -> Self {
                self.count_ones()
            }

            #[inline(always)]
            fn greater(self, other: Self) -> Self {
                self.max(other)
            }
        }
    )*};
}

rows! {
    u8x64 of u8, |simd, words, stride| narrow::<u16x32<S>>(simd, words, stride);
    u16x32 of u16, |simd, words, stride| narrow::<u32x16<S>>(simd, words, stride);
    u32x16 of u32, |simd, words, stride| narrow::<u64x8<S>>(simd, words, stride);
    u64x8 of u64, |simd, words, _stride| [Self::from_slice(simd, words); 8];
}

/// [`Row::from_words`] for lanes half as wide as those of `Wide`, each of which holds two rows.
#[inline(always)]
fn narrow<Wide: Row + SimdNarrow<<Wide as Row>::Simd>>(
    simd: <Wide as Row>::Simd,
    words: &[u64],
    stride: u32,
) -> [Wide::Narrowed; 8] {
    let (low, high) = words.split_at(Wide::LANES);
    let (low, high) =
        (Wide::from_words(simd, low, 2 * stride), Wide::from_words(simd, high, 2 * stride));
    let mut rows = [low[0].narrow(high[0]); 8];
    for pair in 0..64 / Wide::WIDTH {
        rows[2 * pair] = low[pair].narrow(high[pair]);
        rows[2 * pair + 1] = (low[pair] >> stride).narrow(high[pair] >> stride);
    }
    rows
}

/// Compiles `$body` for the instruction set of `$simd`. Every function that does vector arithmetic
/// needs this or `#[inline(always)]`: without, it is silently dozens of times slower.
macro_rules! vectorized {
    ($simd:expr, $body:expr) => {
        fearless_simd::Simd::vectorize(
            $simd,
            #[inline(always)]
            move || $body,
        )
    };
}

pub(crate) use vectorized;
