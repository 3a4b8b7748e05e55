//! The three passes of a round. Each goes over all the windows before the next begins.

use std::mem;

use fearless_simd::prelude::*;
use fearless_simd::{u16x16, u64x4};

use super::window::{
    CORE, Neighbours, load, load_rows, part_offsets, parts, store, to_rows, to_tiles,
};
use super::{MOVES_PER_ROUND, WINDOWS_PER_WORD, Windowed};
use crate::grid::memory::grow_to;

impl Windowed {
    /// Makes all but the last move in each of this round's windows.
    ///
    /// It marks nothing as seen, or one window's third move could block another's first. Each move
    /// waits for the one before, so two windows take turns.
    #[inline(always)]
    pub(super) fn make_first_moves<S: Simd>(
        &mut self,
        simd: S,
        by: Neighbours,
        free: &[u64],
        len: usize,
    ) {
        let (seen, stride) = (&self.seen[..free.len()], self.stride);
        let core = u64x4::from_slice(simd, &CORE);
        let new = grow_to(&mut self.new, len.next_multiple_of(2)).as_chunks_mut().0;
        for (pair, [new_a, new_b]) in self.windows[0][..len].chunks(2).zip(new) {
            let (a, b) = (pair[0] as usize, pair[pair.len() - 1] as usize);
            let (seen_a, seen_b) = (load(simd, seen, a, stride), load(simd, seen, b, stride));
            let (free_a, free_b) = (load(simd, free, a, stride), load(simd, free, b, stride));
            let (room_a, room_b) = (to_rows(free_a ^ seen_a), to_rows(free_b ^ seen_b));
            let (mut cells_a, mut cells_b) = (to_rows(seen_a & core), to_rows(seen_b & core));
            for step in 0..MOVES_PER_ROUND - 1 {
                cells_a = by.spread(cells_a, to_rows(free_a)) & room_a;
                cells_b = by.spread(cells_b, to_rows(free_b)) & room_b;
                (new_a[step], new_b[step]) = (cells_a.to_array(), cells_b.to_array());
            }
        }
    }

    /// Makes the last move, marks all four as seen, and notes where the last found new cells.
    #[inline(always)]
    pub(super) fn make_last_move<S: Simd>(
        &mut self,
        simd: S,
        by: Neighbours,
        free: &[u64],
        len: usize,
    ) {
        let (seen, listed) = (&mut self.seen[..free.len()], &mut self.listed[..]);
        let stride = self.stride;
        let found = grow_to(&mut self.parts, len + WINDOWS_PER_WORD);
        found[len..].fill(0);
        let windows = self.windows[0][..len].iter().map(|&window| window as usize);
        for ((window, [.., near, all]), found) in windows.zip(&mut self.new).zip(found) {
            let free = to_rows(load(simd, free, window, stride));
            let (before, near) =
                (load_rows(simd, seen, window, stride), u16x16::from_slice(simd, near));
            let new = by.spread(near, free) & (free ^ before);
            store(seen, window, stride, to_tiles(before | new));
            (listed[window], *all, *found) = (false, new.to_array(), parts(new & !near));
        }
    }

    /// Lists, once each, the windows in whose cores the last move landed, and returns how many.
    #[inline(always)]
    pub(super) fn list_next(&mut self, len: usize) -> usize {
        let offsets = part_offsets(self.stride);
        let [windows, next] = &mut self.windows;
        let (list, listed) = (&mut next[..], &mut self.listed[..]);
        let words = self.parts[..len + WINDOWS_PER_WORD - 1].as_chunks::<WINDOWS_PER_WORD>().0;
        let mut count = 0;
        for (windows, &word) in windows.chunks(WINDOWS_PER_WORD).zip(words) {
            let mut parts: u64 = bytemuck::cast(word);
            while parts != 0 {
                let bit = parts.trailing_zeros() as usize;
                parts &= parts - 1;
                let window = windows[bit / 16].wrapping_add(offsets[bit % 16]);
                list[count] = window;
                count += usize::from(!mem::replace(&mut listed[window as usize], true));
            }
        }
        mem::swap(windows, next);
        count
    }
}
