//! A keyed permutation of `0..count` that needs no memory.

use crate::base::random::Random;

const ROUNDS: u64 = 8;
/// Halves any narrower than this mix too poorly.
const MIN_HALF_BITS: u32 = 4;

/// Where `index` goes. A Feistel network permutes all numbers of some even width; applying it until
/// the result is below `count` again permutes just those.
pub(super) fn shuffled(index: u64, count: u64, key: Random) -> u64 {
    let half = (u64::BITS - count.leading_zeros()).div_ceil(2).max(MIN_HALF_BITS);
    let mask = (1 << half) - 1;
    let mut number = index;
    loop {
        let (mut high, mut low) = (number >> half, number & mask);
        for round in 0..ROUNDS {
            (high, low) = (low, high ^ key.fork(low * ROUNDS + round).word() & mask);
        }
        number = high << half | low;
        if number < count {
            return number;
        }
    }
}
