//! Waits for memory while the search runs.
//!
//! A block is read at its start and written at its end, and the memory bus would idle in between.
//! A burst of prefetches is no cure, since it stalls once the CPU's few miss buffers are full. So the
//! kernel's loops each ask for a cache line or two at every turn.
//!
//! Prefetching only while packing, or in bursts between sweeps, took 1.1x to 1.25x the time.

use std::ops::Range;
use std::ptr;

use crate::base::Prefetch;

const CACHE_LINE: usize = 64;
/// How far prefetches stay ahead of the reads or writes, at the least.
const LEAD: usize = 8192;

/// Memory that is used from front to back, as the addresses to ask for before its next block.
#[derive(Clone, Default)]
pub(crate) struct Stream(Range<usize>);

impl Stream {
    /// For the loop that reads or writes `block`, in so many `turns`: what is still to ask for.
    #[inline(always)]
    pub fn keep_ahead_of<T>(&mut self, block: &[T], turns: usize) -> Prefetches {
        // On a 32-bit system, a stack can be at the very top of the address space.
        let (first, len) = (block.as_ptr().addr().saturating_add(LEAD), size_of_val(block));
        let due = first.saturating_add(len);
        let address = self.0.start.clamp(first, due);
        self.0 = due..due.saturating_add(len);
        Prefetches { address, step: (due - address) / turns }
    }
}

/// The walls of a job, and its answers if they are matrices.
#[derive(Clone, Default)]
pub(crate) struct Prefetcher {
    pub input: Stream,
    pub output: Stream,
}

impl Prefetcher {
    /// For a loop of the search: so many `lines`, from the stream that has more left.
    #[inline(always)]
    pub fn take(&mut self, lines: usize) -> Prefetches {
        let (input, output) = (&mut self.input.0, &mut self.output.0);
        let wanted = if output.len() > input.len() { output } else { input };
        let (address, step) =
            (wanted.start, if wanted.start < wanted.end { CACHE_LINE } else { 0 });
        wanted.start = address.saturating_add(lines * step);
        Prefetches { address, step }
    }
}

/// One loop's addresses. With a step of 0 it asks again for a line that it has, which costs less
/// than a branch.
pub(crate) struct Prefetches {
    address: usize,
    step: usize,
}

impl Prefetches {
    #[inline(always)]
    pub fn issue(&mut self, simd: impl Prefetch) {
        simd.prefetch_to_l2(ptr::without_provenance::<u8>(self.address));
        self.address = self.address.wrapping_add(self.step);
    }
}
