//! Lengths of the form `straight + diagonal · √2`, compared exactly.

use std::cmp::Ordering;
use std::f64::consts::SQRT_2;
use std::fmt;

/// A length times [`STRAIGHT`], which is a whole number: the search adds and compares only these.
///
/// `DIAGONAL / STRAIGHT` is a convergent of √2, so no fraction with a smaller denominator lies between
/// the two. No route has as many as `STRAIGHT` steps, so costs are in the very order of the lengths.
pub type Cost = u64;
pub const STRAIGHT: Cost = 1_311_738_121;
pub const DIAGONAL: Cost = 1_855_077_841;

const _: () = {
    use crate::grid::Grid;
    assert!(DIAGONAL * DIAGONAL + 1 == 2 * STRAIGHT * STRAIGHT);
    // A route, one more jump, and the estimate of what is left.
    assert!(((Grid::MAX_CELLS + 3 * Grid::MAX_SIDE) as u64) < STRAIGHT);
};

/// The cost of going so many rows and columns with no wall in the way.
#[inline(always)]
pub fn unobstructed(rows: u32, columns: u32) -> Cost {
    Cost::from(rows.max(columns)) * STRAIGHT + Cost::from(rows.min(columns)) * (DIAGONAL - STRAIGHT)
}

/// The length of a route on which a diagonal step costs √2. Lengths compare exactly, and print with
/// 8 decimals unless a precision is given.
///
/// ```
/// use wallfall::grid::Length;
///
/// let length = Length { straight: 2, diagonal: 3 };
/// assert_eq!(length.to_string(), "6.24264069");
/// assert!(length < Length { straight: 5, diagonal: 1 });
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Length {
    /// Steps up, down, left or right.
    pub straight: u32,
    /// Diagonal steps.
    pub diagonal: u32,
}

impl Length {
    /// Modulo `STRAIGHT`, only the diagonal steps are left, and `DIAGONAL` squared is -1.
    pub(super) fn from_cost(cost: Cost) -> Self {
        let diagonal = (STRAIGHT - cost % STRAIGHT) * DIAGONAL % STRAIGHT;
        Self {
            straight: ((cost - diagonal * DIAGONAL) / STRAIGHT) as u32,
            diagonal: diagonal as u32,
        }
    }

    /// The length as a number, rounded.
    #[must_use]
    pub fn to_f64(self) -> f64 {
        f64::from(self.straight) + f64::from(self.diagonal) * SQRT_2
    }
}

impl Ord for Length {
    fn cmp(&self, other: &Self) -> Ordering {
        // Is `straight` more than `diagonal · √2`? Squaring keeps the order if it keeps the signs.
        let straight = i128::from(self.straight) - i128::from(other.straight);
        let diagonal = i128::from(other.diagonal) - i128::from(self.diagonal);
        (straight * straight.abs()).cmp(&(2 * diagonal * diagonal.abs()))
    }
}

impl PartialOrd for Length {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match f.precision() {
            Some(_) => self.to_f64().fmt(f),
            None => f.pad_integral(true, "", &format!("{:.8}", self.to_f64())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lengths that come closest are `p` straight steps and `q` diagonal ones, for the convergents
    /// `p / q` of √2. They fall on each side in turn, and soon an `f64` cannot tell them apart.
    #[test]
    fn the_closest_lengths_keep_their_order_and_their_steps() {
        let (mut p, mut q, mut order) = (1, 1, Ordering::Less);
        while p < 1 << 30 {
            let [one, other] = [(p + 5, 7), (5, q + 7)].map(|(straight, diagonal)| {
                let cost = Cost::from(straight) * STRAIGHT + Cost::from(diagonal) * DIAGONAL;
                assert_eq!(Length::from_cost(cost), Length { straight, diagonal });
                cost
            });
            assert_eq!(one.cmp(&other), order);
            assert_eq!(Length::from_cost(one).cmp(&Length::from_cost(other)), order);
            (p, q, order) = (p + 2 * q, p + q, order.reverse());
        }
    }
}
