//! Numbers that compare exactly, whether they are integers or floats.

use std::cmp::Ordering;
use std::fmt;

/// `2` equals `2.0`, but 2⁶³ - 1 does not equal the float nearest to it. Unlike floats, NaN equals
/// NaN, so that it can be named.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    Integer(i128),
    Float(f64),
}

impl Number {
    pub const INFINITY: Self = Self::Float(f64::INFINITY);

    /// The nearest float.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            // Converting 64 bits is one instruction, and converting 128 is a call.
            Self::Integer(integer) => i64::try_from(integer).map_or(integer as f64, |n| n as f64),
            Self::Float(float) => float,
        }
    }

    pub fn is_nan(self) -> bool {
        matches!(self, Self::Float(float) if float.is_nan())
    }

    /// The nearest integer in the direction of `round`.
    fn to_integer(self, round: fn(f64) -> f64) -> i128 {
        match self {
            Self::Integer(integer) => integer,
            Self::Float(float) => round(float) as i128,
        }
    }
}

impl From<u8> for Number {
    fn from(byte: u8) -> Self {
        Self::Integer(byte.into())
    }
}

impl PartialEq for Number {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (*self, *other) {
            (Self::Integer(a), Self::Integer(b)) => Some(a.cmp(&b)),
            _ if self.is_nan() && other.is_nan() => Some(Ordering::Equal),
            (Self::Float(a), Self::Float(b)) => a.partial_cmp(&b),
            // Rounding keeps the order, so only a tie needs a closer look.
            (a, b) => match a.to_f64().partial_cmp(&b.to_f64())? {
                Ordering::Equal => Some(a.to_integer(f64::trunc).cmp(&b.to_integer(f64::trunc))),
                order => Some(order),
            },
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(integer) => integer.fmt(f),
            Self::Float(float) => float.fmt(f),
        }
    }
}

/// The numbers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub low: Number,
    pub high: Number,
}

impl Interval {
    pub fn only(number: Number) -> Self {
        Self { low: number, high: number }
    }

    #[inline]
    pub fn contains(self, number: Number) -> bool {
        self.low <= number && number <= self.high
    }

    /// The least and the greatest of its integers that lie in `min..=max`.
    pub fn integers(self, min: i128, max: i128) -> Option<(i128, i128)> {
        let low = self.low.to_integer(f64::ceil).max(min);
        let high = self.high.to_integer(f64::floor).min(max);
        (low <= high && !self.low.is_nan() && !self.high.is_nan()).then_some((low, high))
    }
}
