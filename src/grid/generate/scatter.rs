//! Walls scattered at random, 256 cells at a time.
//!
//! A cell is a wall if a random fraction of its own is below the density. The two are compared one
//! binary digit at a time, and a vector of random bits gives that digit for 256 cells. A cell is
//! settled at the first digit that differs, so 1/4 takes two vectors, and any density about twelve.
//!
//! The bits are those of four xoshiro256+ generators (Blackman and Vigna, 2018), one to a lane,
//! which needs no multiplication. Seeds depend on every detail here.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use crate::base::density::Density;
use crate::base::random::Random;
use crate::base::{Isa, with_isa};

/// Fifteen vectors in sixteen are settled after this many digits, so asking sooner would only
/// mispredict.
const UNCHECKED_DIGITS: usize = 12;

#[derive(Clone, Debug)]
pub(super) struct Scatter {
    isa: Isa,
    /// The density's digits up to its last 1, each as all ones or all zeros. `None` if it is 1.
    digits: Option<Vec<u64>>,
}

impl Scatter {
    pub fn new(isa: Isa, Density(chance): Density) -> Self {
        let digits = u32::try_from(chance).ok().map(|chance| {
            let places = (chance.trailing_zeros()..u32::BITS).rev();
            places.map(|place| u64::from(chance >> place & 1).wrapping_neg()).collect()
        });
        Self { isa, digits }
    }

    /// Whether the density is 0 or 1, so that chance plays no part.
    pub fn is_certain(&self) -> bool {
        self.digits.as_ref().is_none_or(Vec::is_empty)
    }

    /// Sets each bit of `walls` with the chance of a wall.
    pub fn fill(&self, random: Random, walls: &mut [u8]) {
        let Some(digits) = &self.digits else { return walls.fill(u8::MAX) };
        with_isa!(self.isa, simd => {
            let mut bits = Xoshiro::new(simd, random);
            let (whole, rest) = walls.as_chunks_mut();
            for chunk in whole {
                *chunk = bits.below(digits);
            }
            if !rest.is_empty() {
                rest.copy_from_slice(&bits.below(digits)[..rest.len()]);
            }
        });
    }
}

struct Xoshiro<S: Simd> {
    simd: S,
    state: [u64x4<S>; 4],
}

impl<S: Simd> Xoshiro<S> {
    #[inline(always)]
    fn new(simd: S, mut random: Random) -> Self {
        let mut state = [u64x4::splat(simd, 0); 4];
        for part in &mut state {
            let words = [random.word(), random.word(), random.word(), random.word()];
            *part = u64x4::from_slice(simd, &words);
        }
        Self { simd, state }
    }

    #[inline(always)]
    fn next(&mut self) -> u64x4<S> {
        let [a, b, c, d] = self.state;
        let (mixed_c, mixed_d) = (c ^ a, d ^ b);
        self.state = [a ^ mixed_d, b ^ mixed_c, mixed_c ^ b << 17, mixed_d << 45 | mixed_d >> 19];
        a + d
    }

    /// For each of 256 random fractions, whether it is below the one with these `digits`.
    #[inline(always)]
    fn below(&mut self, digits: &[u64]) -> [u8; 32] {
        let mut below = u64x4::splat(self.simd, 0);
        let mut unsettled = !below;
        for (place, &digit) in digits.iter().enumerate() {
            if place >= UNCHECKED_DIGITS && unsettled.simd_eq(0).all_true() {
                break;
            }
            let differs = unsettled & self.next();
            (below, unsettled) = (below | differs & digit, unsettled ^ differs);
        }
        bytemuck::cast(below.to_array().map(u64::to_le))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The generator as its authors give it, and the comparison for one lane at a time.
    fn plain(mut random: Random, chance: u32, vectors: usize) -> Vec<u8> {
        let words: [u64; 16] = std::array::from_fn(|_| random.word());
        let mut lanes: [[u64; 4]; 4] =
            std::array::from_fn(|lane| std::array::from_fn(|part| words[4 * part + lane]));
        let mut bytes = Vec::new();
        for _ in 0..vectors {
            let (mut below, mut unsettled) = ([0; 4], [u64::MAX; 4]);
            for place in 0..32 - chance.trailing_zeros() {
                if place >= 12 && unsettled == [0; 4] {
                    break;
                }
                for (lane, s) in lanes.iter_mut().enumerate() {
                    let (word, shifted) = (s[0].wrapping_add(s[3]), s[1] << 17);
                    s[2] ^= s[0];
                    s[3] ^= s[1];
                    s[1] ^= s[2];
                    s[0] ^= s[3];
                    s[2] ^= shifted;
                    s[3] = s[3].rotate_left(45);
                    if chance << place >> 31 == 1 {
                        below[lane] |= unsettled[lane] & word;
                    }
                    unsettled[lane] &= !word;
                }
            }
            bytes.extend(below.into_iter().flat_map(u64::to_le_bytes));
        }
        bytes
    }

    #[test]
    fn every_instruction_set_scatters_the_same_walls() {
        for isa in Isa::available() {
            for chance in [0, 1, 1 << 30, 0x5999_999a, u32::MAX] {
                let mut walls = [0; 100 * 32 - 5];
                Scatter::new(isa, Density(chance.into())).fill(Random::new(3), &mut walls);
                assert_eq!(walls, plain(Random::new(3), chance, 100)[..walls.len()], "{isa:?}");
            }
        }
    }
}
