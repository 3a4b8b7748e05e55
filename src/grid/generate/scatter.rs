//! Walls scattered at random, 256 cells at a time.
//!
//! AND with random bits halves a density, and NOT takes it from 1. So `k` random vectors make any
//! multiple of 2^-k. The small remainder is *sprinkled*: a Poisson number of cells, picked at random,
//! are made walls or are freed. A Poisson process hits each cell independently, so nothing is lost.
//!
//! ```text
//!  0.35 = 11/32 and a little    1 → 1/2 → 3/4 → 5/8 → 11/16 → 11/32, then 2.5 walls sprinkled
//! ```
//!
//! The vectors are those of four xoshiro256+ generators (Blackman and Vigna, 2018), one to a lane,
//! which need no multiplication. Seeds depend on every detail here, so the floating-point
//! arithmetic uses only operations that IEEE 754 defines to the last bit.

use std::iter::successors;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use crate::base::density::Density;
use crate::base::random::Random;
use crate::base::{Isa, with_isa};

const VECTOR_CELLS: usize = 256;
/// Cells that are sprinkled together.
const BLOCK_CELLS: usize = 2048;
/// By then the remainder costs less than one more vector, whatever the density.
const MAX_VECTORS: u32 = 10;
const GUIDE_SHIFT: u32 = 54;

#[derive(Clone, Debug)]
pub(super) struct Scatter {
    isa: Isa,
    /// The cells before any vector is drawn: all ones or all zeros.
    first: u64,
    /// For each vector, all ones if a NOT follows its AND.
    flips: Vec<u64>,
    sprinkle: Option<Sprinkle>,
}

impl Scatter {
    pub fn new(isa: Isa, density: Density) -> Self {
        let chance = density.chance();
        let plans = (0..=MAX_VECTORS).map(|vectors| {
            let whole = f64::from(1 << vectors);
            let numerator = (chance * whole).round();
            let base = numerator / whole;
            // The share of the cells that must be hit, since some are already as they should be.
            let share = match chance - base {
                0.0 => 0.0,
                short @ 0.0.. => short / (1.0 - base),
                over => -over / base,
            };
            (vectors, numerator as u32, share, chance > base)
        });
        // A sprinkled cell takes about as long as a vector.
        let cost = |vectors: u32, share: f64| f64::from(vectors) + share * VECTOR_CELLS as f64;
        let cheapest = plans.min_by(|a, b| cost(a.0, a.2).total_cmp(&cost(b.0, b.2)));
        let (vectors, mut numerator, share, adds) = cheapest.expect("there are plans");

        // From the last vector back to the first, doubling the density each time.
        let mut flips = vec![0; vectors as usize];
        for (before, flip) in flips.iter_mut().enumerate().rev() {
            if numerator > 1 << before {
                (numerator, *flip) = ((2 << before) - numerator, u64::MAX);
            }
        }
        let sprinkle = (share > 0.0).then(|| Sprinkle::new(share, adds));
        Self { isa, first: u64::from(numerator).wrapping_neg(), flips, sprinkle }
    }

    /// Whether the density is 0 or 1, so that chance plays no part.
    pub fn is_certain(&self) -> bool {
        self.flips.is_empty() && self.sprinkle.is_none()
    }

    /// Sets each bit of `walls` with the chance of a wall.
    pub fn fill(&self, mut random: Random, walls: &mut [u8]) {
        with_isa!(self.isa, simd => {
            let mut bits = Xoshiro::new(simd, &mut random);
            // A length that the compiler knows unrolls the loop, which saves up to a fifth.
            match self.flips.as_slice() {
                flips @ [_, _] => bits.fill(self.first, flips, walls),
                flips @ [_, _, _, _] => bits.fill(self.first, flips, walls),
                flips @ [_, _, _, _, _] => bits.fill(self.first, flips, walls),
                flips @ [_, _, _, _, _, _] => bits.fill(self.first, flips, walls),
                flips => bits.fill(self.first, flips, walls),
            }
            match &self.sprinkle {
                Some(sprinkle) if sprinkle.adds => {
                    sprinkle.apply(random, walls, |cells, bit| *cells |= bit);
                }
                Some(sprinkle) => sprinkle.apply(random, walls, |cells, bit| *cells &= !bit),
                None => {}
            }
        });
    }
}

#[derive(Clone, Debug)]
struct Sprinkle {
    /// The chance, in 2^64, of at most 0 hits in a block, of at most 1, and so on.
    at_most: Vec<u64>,
    /// A guide table: where to start looking in that, for the top bits of a word.
    guide: Box<[u16; 1 << (64 - GUIDE_SHIFT)]>,
    /// Whether a hit makes a wall, or frees a cell.
    adds: bool,
}

impl Sprinkle {
    /// Hits each cell, once or more, with the small chance `share`.
    fn new(share: f64, adds: bool) -> Self {
        // Each cell expects -ln(1 - share) hits. `ln` and `exp` differ between platforms.
        let powers = successors(Some(share), |power| Some(power * share));
        let per_cell: f64 = powers.zip(1..16).map(|(power, n)| power / f64::from(n)).sum();
        let mean = per_cell * BLOCK_CELLS as f64;
        let mut exactly = (0..BLOCK_CELLS.ilog2()).fold(1.0 - share, |none, _| none * none);
        let (mut at_most, mut sum) = (Vec::new(), 0.0);
        while sum + exactly > sum {
            sum += exactly;
            at_most.push((sum * u64::MAX as f64) as u64);
            exactly *= mean / at_most.len() as f64;
        }
        let fewest = |top| at_most.partition_point(|&chance| chance < (top as u64) << GUIDE_SHIFT);
        let guide = Box::new(std::array::from_fn(|top| fewest(top) as u16));
        Self { at_most, guide, adds }
    }

    /// The number of hits in a block, from a random word.
    #[inline(always)]
    fn hits(&self, word: u64) -> usize {
        let fewest = usize::from(self.guide[(word >> GUIDE_SHIFT) as usize]);
        fewest + self.at_most[fewest..].iter().take_while(|&&chance| chance < word).count()
    }

    /// Hits that fall past the end of a short last block are lost.
    #[inline(always)]
    fn apply(&self, mut random: Random, walls: &mut [u8], hit: impl Fn(&mut u8, u8)) {
        const PLACES_PER_WORD: usize = 4;
        let mut sprinkle = |block: &mut [u8]| {
            let hits = self.hits(random.word());
            for first in (0..hits).step_by(PLACES_PER_WORD) {
                let places = random.word();
                // Always four, with no bit in those too many, so that the loop unrolls.
                for at in 0..PLACES_PER_WORD {
                    let place = (places >> (16 * at)) as usize % BLOCK_CELLS;
                    if let Some(cells) = block.get_mut(place / 8) {
                        hit(cells, u8::from(first + at < hits) << (place % 8));
                    }
                }
            }
        };
        let (whole, rest) = walls.as_chunks_mut::<{ BLOCK_CELLS / 8 }>();
        whole.iter_mut().for_each(|block| sprinkle(block));
        if !rest.is_empty() {
            sprinkle(rest);
        }
    }
}

struct Xoshiro<S: Simd> {
    simd: S,
    state: [u64x4<S>; 4],
}

impl<S: Simd> Xoshiro<S> {
    #[inline(always)]
    fn new(simd: S, random: &mut Random) -> Self {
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

    #[inline(always)]
    fn fill(&mut self, first: u64, flips: &[u64], walls: &mut [u8]) {
        let (whole, rest) = walls.as_chunks_mut();
        for chunk in whole {
            *chunk = self.combine(first, flips);
        }
        if !rest.is_empty() {
            rest.copy_from_slice(&self.combine(first, flips)[..rest.len()]);
        }
    }

    #[inline(always)]
    fn combine(&mut self, first: u64, flips: &[u64]) -> [u8; VECTOR_CELLS / 8] {
        let mut cells = u64x4::splat(self.simd, first);
        for &flip in flips {
            cells = (cells & self.next()) ^ flip;
        }
        bytemuck::cast(cells.to_array().map(u64::to_le))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scattered(isa: Isa, chance: f64, bytes: usize) -> Vec<u8> {
        let mut walls = vec![0; bytes];
        Scatter::new(isa, Density::new(chance).unwrap()).fill(Random::new(3), &mut walls);
        walls
    }

    #[test]
    fn every_instruction_set_scatters_the_same_walls() {
        for (isa, chance) in Isa::available().flat_map(|isa| [(isa, 0.25), (isa, 0.35)]) {
            assert_eq!(scattered(isa, chance, 999), scattered(Isa::best(), chance, 999), "{isa:?}");
        }
    }

    /// A sprinkle that was a twentieth off would show.
    #[test]
    fn any_density_is_met() {
        const CELLS: usize = 1 << 25;
        for chance in (0..=40).map(|step| f64::from(step) / 40.0).chain([1e-6, 0.003, 0.9999]) {
            let walls = scattered(Isa::best(), chance, CELLS / 8);
            let words = walls.as_chunks().0.iter().map(|&word| u64::from_le_bytes(word));
            let count = f64::from(words.map(u64::count_ones).sum::<u32>());
            let deviation = (CELLS as f64 * chance * (1.0 - chance)).sqrt();
            assert!((count - CELLS as f64 * chance).abs() <= 4.0 * deviation, "{chance}: {count}");
        }
    }
}
