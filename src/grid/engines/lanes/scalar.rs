//! A [`Row`] with one lane, for a grid that is alone.
//!
//! Its planes are an eighth of the size, and need no special alignment. On one small grid,
//! allocating and clearing them is most of the work.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{u8x64, u64x8};

use super::row::Row;
use crate::base::Portable;

#[derive(Clone, Copy)]
pub(super) struct Scalar {
    simd: Portable,
    bits: u64,
}

impl Row for Scalar {
    type Simd = Portable;
    const WIDTH: usize = 64;
    const LANES: usize = 1;

    #[inline(always)]
    fn repeat(simd: Portable, bits: u64) -> Self {
        Self { simd, bits }
    }

    #[inline(always)]
    fn from_words(simd: Portable, words: &[u64], _: u32) -> [Self; 8] {
        [Self { simd, bits: words[0] }; 8]
    }

    #[inline(always)]
    fn simd(self) -> Portable {
        self.simd
    }

    #[inline(always)]
    fn bytes(self) -> u8x64<Portable> {
        u64x8::splat(self.simd, self.bits).bitcast()
    }

    #[inline(always)]
    fn lane(&self, _: usize) -> u64 {
        self.bits
    }

    #[inline(always)]
    fn set_lane(&mut self, _: usize, bits: u64) {
        self.bits = bits;
    }

    #[inline(always)]
    fn is_empty(self) -> Self {
        Self { bits: u64::from(self.bits == 0).wrapping_neg(), ..self }
    }

    #[inline(always)]
    fn occupied(self) -> u64 {
        self.any().into()
    }

    #[inline(always)]
    fn population(self) -> Self {
        Self { bits: self.bits.count_ones().into(), ..self }
    }

    #[inline(always)]
    fn greater(self, other: Self) -> Self {
        Self { bits: self.bits.max(other.bits), ..self }
    }

    #[inline(always)]
    fn any(self) -> bool {
        self.bits != 0
    }
}

/// Each operator wraps, as on a vector.
macro_rules! operators {
    ($($name:ident::$method:ident($bits:ident $(, $other:ident: $type:ty)?) $result:expr;)*) => {$(
        impl $name$(<$type>)? for Scalar {
            type Output = Self;

            #[inline(always)]
            fn $method(self $(, $other: $type)?) -> Self {
                let $bits = self.bits;
                Self { bits: $result, ..self }
            }
        }
    )*};
}

operators! {
    BitAnd::bitand(bits, other: Self) bits & other.bits;
    BitOr::bitor(bits, other: Self) bits | other.bits;
    BitXor::bitxor(bits, other: Self) bits ^ other.bits;
    Not::not(bits) !bits;
    Add::add(bits, other: Self) bits.wrapping_add(other.bits);
    Sub::sub(bits, other: Self) bits.wrapping_sub(other.bits);
    Shl::shl(bits, by: u32) bits.wrapping_shl(by);
    Shr::shr(bits, by: u32) bits.wrapping_shr(by);
}
