//! Waits for memory while the search runs.
//!
//! A block is read at its start and written at its end, and the memory bus would idle in between.
//! So each pass over the rows asks for a share of what will be needed next.

use std::ops::Range;

use crate::base::Prefetch;

const CACHE_LINE: usize = 64;

#[derive(Default)]
pub(super) struct Prefetcher {
    /// The addresses still to ask for, in the order of need.
    wanted: [Range<usize>; 2],
    /// Bytes to ask for in each pass.
    share: usize,
    /// Passes since the last plan.
    passes: usize,
}

impl Prefetcher {
    /// Spreads `wanted` over as many passes as the last block took.
    #[inline(always)]
    pub fn plan(&mut self, simd: impl Prefetch, wanted: [&[u8]; 2]) {
        self.share = self.wanted[1].len();
        self.wanted[0] = 0..0;
        let passes = self.passes.max(1);
        self.pass(simd);
        let share = (wanted[0].len() + wanted[1].len()).div_ceil(passes);
        let addresses = |bytes: &[u8]| bytes.as_ptr().addr()..bytes.as_ptr().addr() + bytes.len();
        *self = Self { wanted: wanted.map(addresses), share, passes: 0 };
    }

    /// Asks for one pass's share.
    #[inline(always)]
    pub fn pass(&mut self, simd: impl Prefetch) {
        self.passes += 1;
        let is_first_done = self.wanted[0].is_empty();
        let wanted = &mut self.wanted[usize::from(is_first_done)];
        let (mut address, end) = (wanted.start, wanted.end.min(wanted.start + self.share));
        while address < end {
            simd.prefetch_to_l2(std::ptr::without_provenance::<u8>(address));
            address += CACHE_LINE;
        }
        wanted.start = address;
    }
}
