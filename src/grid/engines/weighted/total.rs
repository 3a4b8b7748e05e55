//! The numbers in which weights are summed.

use std::fmt::Debug;

use bytemuck::Pod;

use crate::grid::{CellFault, Weights};

/// A weight, or a sum of weights.
pub(crate) trait Total: Pod + PartialOrd + Debug + Default + Send + Sync {
    /// Its bits, which are in the order of the numbers. NaN and negative floats come after all.
    type Bits: Copy + Ord + Default + Send + Sync;
    /// What a caller is given.
    type Answer: Pod;

    const ZERO: Self;
    /// The weight of a wall.
    const WALL: Self;
    /// The total of a cell that no route reaches: all ones. A float that overflowed is below it.
    const UNREACHED: Self;
    const IS_INTEGER: bool;
    /// What is wrong with a total that does not [fit](Self::fits).
    const OVERFLOW: CellFault;

    fn bits(self) -> Self::Bits;
    fn with_bits(bits: Self::Bits) -> Self;
    fn from_count(count: u32) -> Self;
    fn to_f64(self) -> f64;
    /// The sum, which saturates.
    fn plus(self, cost: Self) -> Self;
    /// The same unless `cost` is that of a wall, and quicker.
    fn wrapping_plus(self, cost: Self) -> Self;
    /// The cost of a diagonal step. Integers are only used where the factor is 1.
    fn times(self, factor: f64) -> Self;
    fn over(self, divisor: u32) -> Self;
    /// The whole part of `self / 2^exponent`.
    fn shifted_down(self, exponent: i32) -> u64;
    /// Itself, or -1 if it is not finite. It must [fit](Self::fits).
    fn answer(self) -> Self::Answer;
    /// Whether it is unreached, or an answer can hold it.
    fn fits(self) -> bool;
    /// Converts `weights`, which are of a type that is summed in this one.
    fn convert(weights: Weights<'_>, into: &mut [Self]);

    #[inline(always)]
    fn is_finite(self) -> bool {
        self.bits() < Self::WALL.bits()
    }

    #[inline(always)]
    fn is_reached(self) -> bool {
        self.bits() != Self::UNREACHED.bits()
    }
}

#[inline(always)]
fn map_into<W: Copy, T>(weights: &[W], into: &mut [T], convert: impl Fn(W) -> T) {
    for (place, &weight) in into.iter_mut().zip(weights) {
        *place = convert(weight);
    }
}

macro_rules! integer_totals {
    ($($integer:ident),*) => {$(
        impl Total for $integer {
            type Bits = Self;
            type Answer = i32;

            const ZERO: Self = 0;
            const WALL: Self = Self::MAX;
            const UNREACHED: Self = Self::MAX;
            const IS_INTEGER: bool = true;
            const OVERFLOW: CellFault = CellFault::IntegerOverflow;

            #[inline(always)]
            fn bits(self) -> Self {
                self
            }

            #[inline(always)]
            fn with_bits(bits: Self) -> Self {
                bits
            }

            #[inline(always)]
            fn from_count(count: u32) -> Self {
                count as Self
            }

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self as f64
            }

            #[inline(always)]
            fn plus(self, cost: Self) -> Self {
                self.saturating_add(cost)
            }

            #[inline(always)]
            fn wrapping_plus(self, cost: Self) -> Self {
                self.wrapping_add(cost)
            }

            #[inline(always)]
            fn times(self, _factor: f64) -> Self {
                self
            }

            #[inline(always)]
            fn over(self, divisor: u32) -> Self {
                self / divisor as Self
            }

            #[inline(always)]
            fn shifted_down(self, exponent: i32) -> u64 {
                u64::from(self) >> exponent
            }

            #[inline(always)]
            fn answer(self) -> i32 {
                if self.is_finite() { self as i32 } else { -1 }
            }

            #[inline(always)]
            fn fits(self) -> bool {
                !self.is_reached() || i32::try_from(self).is_ok()
            }

            #[inline(always)]
            fn convert(weights: Weights<'_>, into: &mut [Self]) {
                // A weight that is cut short here saturates its lane, and so is read again.
                let heaviest = Self::WALL - 1;
                let narrow = |weight| Self::try_from(weight).unwrap_or(heaviest).min(heaviest);
                match weights {
                    Weights::U8(weights) => map_into(weights, into, Self::from),
                    Weights::U32(weights) => map_into(weights, into, narrow),
                    _ => unreachable!("floats are summed as floats"),
                }
            }
        }
    )*};
}

integer_totals!(u16, u32, u64);

macro_rules! float_totals {
    ($($float:ident of $bits:ident, $own:ident, and $($integers:ident)*;)*) => {$(
        impl Total for $float {
            type Bits = $bits;
            type Answer = Self;

            const ZERO: Self = 0.0;
            const WALL: Self = Self::INFINITY;
            const UNREACHED: Self = Self::from_bits($bits::MAX);
            const IS_INTEGER: bool = false;
            const OVERFLOW: CellFault = CellFault::FloatOverflow;

            #[inline(always)]
            fn bits(self) -> $bits {
                self.to_bits()
            }

            #[inline(always)]
            fn with_bits(bits: $bits) -> Self {
                Self::from_bits(bits)
            }

            #[inline(always)]
            fn from_count(count: u32) -> Self {
                count as Self
            }

            #[inline(always)]
            fn to_f64(self) -> f64 {
                self.into()
            }

            #[inline(always)]
            fn plus(self, cost: Self) -> Self {
                self + cost
            }

            #[inline(always)]
            fn wrapping_plus(self, cost: Self) -> Self {
                self + cost
            }

            #[inline(always)]
            fn times(self, factor: f64) -> Self {
                self * factor as Self
            }

            #[inline(always)]
            fn over(self, divisor: u32) -> Self {
                self / divisor as Self
            }

            #[inline(always)]
            fn shifted_down(self, exponent: i32) -> u64 {
                let scale = f64::from_bits(((f64::MAX_EXP - 1 - exponent) as u64) << 52);
                (f64::from(self) * scale) as i64 as u64
            }

            #[inline(always)]
            fn answer(self) -> Self {
                if Total::is_finite(self) { self } else { -1.0 }
            }

            #[inline(always)]
            fn fits(self) -> bool {
                self != Self::INFINITY
            }

            #[inline(always)]
            fn convert(weights: Weights<'_>, into: &mut [Self]) {
                match weights {
                    // Adding zero turns -0 into 0, whose bits are in order.
                    Weights::$own(weights) => map_into(weights, into, |weight| weight + 0.0),
                    $(Weights::$integers(weights) => map_into(weights, into, Self::from),)*
                    _ => unreachable!("floats are summed in their own type"),
                }
            }
        }
    )*};
}

float_totals! {
    f32 of u32, F32, and;
    f64 of u64, F64, and U8 U32;
}
