//! Seeded randomness that never changes: seeds must give the same words in every release.
//!
//! It is SplitMix64 (Steele, Lea and Flood, 2014), whose nth word needs none of those before.

const STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// A stream of random words.
#[derive(Clone, Copy, Debug)]
pub struct Random(u64);

impl Random {
    /// The stream of this seed.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// The generator seeded with word `index` of this one.
    #[inline]
    #[must_use]
    pub fn fork(self, index: u64) -> Self {
        Self(Self(self.0.wrapping_add(index.wrapping_mul(STEP))).word())
    }

    /// The next word.
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(STEP);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    /// Passes over so many words.
    #[inline]
    pub fn skip(&mut self, words: u64) {
        self.0 = self.0.wrapping_add(words.wrapping_mul(STEP));
    }

    /// Exactly uniform below `bound`, which is not zero.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        let mask = u64::MAX >> bound.leading_zeros();
        loop {
            let number = self.word() & mask;
            if number < bound {
                return number;
            }
        }
    }

    /// A word whose bits are each set with probability `chance / 2^32`, for `chance` up to `2^32`.
    ///
    /// Each bit compares a random fraction of its own with the chance, one binary digit a word,
    /// and is settled at the first digit that differs. So 3/8 takes three words, and any chance
    /// about eight.
    #[inline]
    pub fn bits(&mut self, chance: u64) -> u64 {
        if chance >> 32 != 0 {
            return u64::MAX;
        }
        let (mut set, mut unsettled, mut digits) = (0, u64::MAX, chance << 32);
        while digits != 0 && unsettled != 0 {
            let differs = self.word();
            set |= unsettled & differs & (digits.cast_signed() >> 63).cast_unsigned();
            unsettled &= !differs;
            digits <<= 1;
        }
        set
    }
}
