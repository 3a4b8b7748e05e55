//! Where x86 does better than the generic [`Lanes`].
//!
//! With AVX-512, spreading by shifts or GFNI in place of tables took 1.2x the time, and transposing
//! by masked shuffles or across two vectors 1.1x.

use std::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Avx512, Sse2, kernel, u8x16, u8x32, u8x64};

use super::lanes::{Lanes, load, perfect_shuffle, spread_table};

/// Transposes with interleaves, since x86 has no quick way to undo one. Four rounds take the index
/// of a byte from (vector, board, row) to (row, vector, board), and three more take it back.
impl Lanes for Sse2 {
    const HAS_SHUFFLE: bool = false;

    #[inline(always)]
    fn slice_rows(self, boards: &[u64]) -> [u8x16<Self>; 8] {
        perfect_shuffle!(4, load(self, boards), |a, b| a.interleave(b))
    }
}

/// AVX2 shuffles are cheap only within a 16-byte half, so each half is transposed by itself, and
/// the one vector of answers is put back in order instead of the eight vectors of rows.
impl Lanes for Avx2 {
    #[inline(always)]
    fn slice_rows(self, boards: &[u64]) -> [u8x32<Self>; 8] {
        perfect_shuffle!(4, load(self, boards), |a, b| interleave_halves(self, a, b))
    }

    #[inline(always)]
    fn join_rows(self, rows: [u8x32<Self>; 8]) -> [u8x32<Self>; 8] {
        perfect_shuffle!(3, rows, |a, b| interleave_halves(self, a, b))
    }

    #[inline(always)]
    fn restore_order(self, answers: u8x32<Self>) -> u8x32<Self> {
        merge_halves(self, answers)
    }

    #[inline(always)]
    fn spread_wide<const LAST: u8>(self, rows: u8x32<Self>) -> u8x32<Self> {
        (rows + rows) | rows | halve(self, rows)
    }
}

kernel!(
    /// Interleaves the bytes of two vectors, within each half.
    #[inline(always)]
    fn interleave_halves(avx2: Avx2, a: u8x32<Avx2>, b: u8x32<Avx2>) -> (u8x32<Avx2>, u8x32<Avx2>) {
        (
            _mm256_unpacklo_epi8(a.into(), b.into()).simd_into(avx2),
            _mm256_unpackhi_epi8(a.into(), b.into()).simd_into(avx2),
        )
    }
);

kernel!(
    /// Takes two bytes from each half in turn, as each load put two boards in each.
    #[inline(always)]
    fn merge_halves(avx2: Avx2, answers: u8x32<Avx2>) -> u8x32<Avx2> {
        let quarters = _mm256_permute4x64_epi64::<0b11_01_10_00>(answers.into());
        let pairs = _mm_setr_epi8(0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15);
        _mm256_shuffle_epi8(quarters, _mm256_broadcastsi128_si256(pairs)).simd_into(avx2)
    }
);

kernel!(
    /// Stands in for the byte shift that x86 lacks. It rounds up, which changes only the bits of a
    /// run that starts in column 0, and a spread sets those anyway.
    #[inline(always)]
    fn halve(avx2: Avx2, rows: u8x32<Avx2>) -> u8x32<Avx2> {
        _mm256_avg_epu8(rows.into(), _mm256_setzero_si256()).simd_into(avx2)
    }
);

/// Transposes as AVX2 does, by quarters. Its shuffles across a whole vector are slower, but make
/// tables of 64 or 128 bytes, which hold every spread but that of a whole row.
impl Lanes for Avx512 {
    #[inline(always)]
    fn slice_rows(self, boards: &[u64]) -> [u8x64<Self>; 8] {
        perfect_shuffle!(4, load(self, boards), |a, b| interleave_quarters(self, a, b))
    }

    #[inline(always)]
    fn join_rows(self, rows: [u8x64<Self>; 8]) -> [u8x64<Self>; 8] {
        perfect_shuffle!(3, rows, |a, b| interleave_quarters(self, a, b))
    }

    #[inline(always)]
    fn restore_order(self, answers: u8x64<Self>) -> u8x64<Self> {
        // Each load put two boards in each quarter.
        let lanes =
            u8x64::from_fn(self, |board| (board / 2 % 4 * 16 + board / 8 * 2 + board % 2) as u8);
        answers.swizzle_dyn(lanes)
    }

    #[inline(always)]
    fn spread_wide<const LAST: u8>(self, rows: u8x64<Self>) -> u8x64<Self> {
        let low = u8x64::simd_from(self, const { spread_table(0) });
        let high = u8x64::simd_from(self, const { spread_table(64) });
        match LAST {
            ..6 => low.swizzle_dyn(rows),
            6 => low.concat_swizzle_dyn(high, rows),
            _ => (rows + rows) | rows | (rows >> 1),
        }
    }
}

kernel!(
    /// Interleaves the bytes of two vectors, within each quarter.
    #[inline(always)]
    fn interleave_quarters(
        avx512: Avx512,
        a: u8x64<Avx512>,
        b: u8x64<Avx512>,
    ) -> (u8x64<Avx512>, u8x64<Avx512>) {
        (
            _mm512_unpacklo_epi8(a.into(), b.into()).simd_into(avx512),
            _mm512_unpackhi_epi8(a.into(), b.into()).simd_into(avx512),
        )
    }
);
