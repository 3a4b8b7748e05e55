//! A priority queue for keys that are never below the last one taken out, as in A*.
//!
//! An entry waits in the bucket for the highest bit in which its key differs from that last one. So a
//! push is one append, and only the lowest bucket is ever looked through. Equal keys come out newest
//! first, which takes A* straight along a run of ties.

use std::mem;

#[derive(Clone)]
pub struct RadixHeap<T> {
    last: u64,
    buckets: [Vec<(u64, T)>; 64],
    /// A bit for each bucket that may have entries.
    occupied: u64,
}

impl<T> RadixHeap<T> {
    pub fn new() -> Self {
        Self { last: 0, buckets: std::array::from_fn(|_| Vec::new()), occupied: 0 }
    }

    pub fn clear(&mut self) {
        while self.occupied != 0 {
            self.buckets[self.occupied.trailing_zeros() as usize].clear();
            self.occupied &= self.occupied - 1;
        }
        self.last = 0;
    }

    /// The key must be below 2⁶³.
    #[inline(always)]
    pub fn push(&mut self, key: u64, value: T) {
        debug_assert!(key >= self.last);
        let bucket = ((key ^ self.last) << 1 | 1).ilog2();
        self.buckets[bucket as usize].push((key, value));
        self.occupied |= 1 << bucket;
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, T)> {
        if let Some(entry) = self.buckets[0].pop() {
            return Some(entry);
        }
        let lowest = (self.occupied & !1).trailing_zeros() as usize;
        let mut entries = mem::take(self.buckets.get_mut(lowest)?);
        self.occupied ^= 1 << lowest;
        self.last = entries.iter().map(|entry| entry.0).min()?;
        for (key, value) in entries.drain(..) {
            self.push(key, value);
        }
        self.buckets[lowest] = entries;
        self.buckets[0].pop()
    }
}

#[cfg(test)]
mod tests {
    use super::RadixHeap;

    #[test]
    fn keys_that_differ_by_one_come_out_in_order_and_ties_newest_first() {
        let mut heap = RadixHeap::new();
        for (key, name) in [(1 << 62, 'f'), (2, 'd'), (0, 'a'), (1, 'c'), (3, 'e'), (1, 'b')] {
            heap.push(key, name);
        }
        let names: String = std::iter::from_fn(|| Some(heap.pop()?.1)).collect();
        assert_eq!(names, "abcdef");
    }
}
