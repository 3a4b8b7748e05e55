//! Dijkstra's algorithm as a careful programmer would write it for one kind of map: the moves are
//! constants, the grid has a frame of walls, and no buffer is made twice.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// More than the heaviest weight, which is under 10.
const BUCKETS: usize = 16;
const UNREACHED: u32 = u32::MAX;

/// A weight, or a total. Both kinds are kept as bits, which are in the order of the numbers.
pub trait Number: Copy {
    type Total: Copy;
    const IS_INTEGER: bool;

    fn bits(self) -> u32;
    fn sum(total: u32, weight: u32) -> u32;
    fn whole_part(total: u32) -> usize;
    /// -1 for a cell that was not reached.
    fn total(bits: u32) -> Self::Total;
}

impl Number for u8 {
    type Total = i32;
    const IS_INTEGER: bool = true;

    fn bits(self) -> u32 {
        self.into()
    }

    fn sum(total: u32, weight: u32) -> u32 {
        total + weight
    }

    fn whole_part(total: u32) -> usize {
        total as usize
    }

    fn total(bits: u32) -> i32 {
        bits.cast_signed()
    }
}

impl Number for f32 {
    type Total = Self;
    const IS_INTEGER: bool = false;

    fn bits(self) -> u32 {
        self.to_bits()
    }

    fn sum(total: u32, weight: u32) -> u32 {
        (Self::from_bits(total) + Self::from_bits(weight)).to_bits()
    }

    fn whole_part(total: u32) -> usize {
        Self::from_bits(total) as u32 as usize
    }

    fn total(bits: u32) -> Self {
        if bits == UNREACHED { -1.0 } else { Self::from_bits(bits) }
    }
}

/// Searches square maps from the top left, with the first `MOVES` of the eight moves.
pub struct Rival<const MOVES: usize> {
    side: usize,
    offsets: [isize; MOVES],
    /// Zero for a wall.
    weights: Vec<u32>,
    /// Zero for a wall, so that nothing improves on it.
    totals: Vec<u32>,
    heap: BinaryHeap<Reverse<u64>>,
    /// `BUCKETS` lists, each with room for every cell.
    buckets: Vec<u32>,
}

impl<const MOVES: usize> Rival<MOVES> {
    pub fn new(side: usize) -> Self {
        let (row, len) = (side as isize + 2, (side + 2).pow(2));
        let eight = [-row, row, -1, 1, -row - 1, -row + 1, row - 1, row + 1];
        Self {
            side,
            offsets: std::array::from_fn(|index| eight[index]),
            weights: vec![0; len],
            totals: vec![0; len],
            heap: BinaryHeap::new(),
            buckets: vec![0; BUCKETS * 2 * len],
        }
    }

    /// Returns the start.
    fn load<N: Number>(&mut self, walls: &[u8], weights: &[N]) -> usize {
        let stride = self.side + 2;
        for (row, (walls, given)) in
            walls.chunks(self.side).zip(weights.chunks(self.side)).enumerate()
        {
            let first = (row + 1) * stride + 1;
            let cells = self.weights[first..].iter_mut().zip(&mut self.totals[first..]);
            for ((weight, total), (&wall, given)) in cells.zip(walls.iter().zip(given)) {
                *weight = if wall == 0 { given.bits() } else { 0 };
                *total = if wall == 0 { UNREACHED } else { 0 };
            }
        }
        self.totals[stride + 1] = 0;
        stride + 1
    }

    fn write<N: Number>(&self, answers: &mut [N::Total]) {
        for (row, answers) in answers.chunks_mut(self.side).enumerate() {
            let first = (row + 1) * (self.side + 2) + 1;
            let cells = self.totals[first..].iter().zip(&self.weights[first..]);
            for (answer, (&total, &weight)) in answers.iter_mut().zip(cells) {
                *answer = N::total(if weight == 0 { UNREACHED } else { total });
            }
        }
    }

    /// With weights on cells the first total that a cell is offered is its least, so it is queued once.
    pub fn heap<N: Number>(&mut self, walls: &[u8], weights: &[N], answers: &mut [N::Total]) {
        let start = self.load(walls, weights);
        self.heap.push(Reverse(start as u64));
        while let Some(Reverse(entry)) = self.heap.pop() {
            let (total, cell) = ((entry >> 32) as u32, entry as u32 as usize);
            for offset in self.offsets {
                let next = cell.wrapping_add_signed(offset);
                if self.totals[next] == UNREACHED {
                    self.totals[next] = N::sum(total, self.weights[next]);
                    self.heap.push(Reverse(u64::from(self.totals[next]) << 32 | next as u64));
                }
            }
        }
        self.write::<N>(answers);
    }

    /// Dial's buckets, one unit wide. Every neighbour is written to a bucket, and counted if it gained.
    pub fn buckets<N: Number>(&mut self, walls: &[u8], weights: &[N], answers: &mut [N::Total]) {
        let start = self.load(walls, weights);
        let (weights, buckets) = (&self.weights[..], &mut self.buckets[..]);
        let totals = &mut self.totals[..weights.len()];
        // A float may be improved, and so queued again. An odd length spreads the lists over the cache.
        let room = 2 * weights.len() - 1;
        let mut lens = [0; BUCKETS];
        (buckets[0], lens[0]) = (start as u32, 1);
        let (mut level, mut waiting) = (0, 1);
        while waiting > 0 {
            let bucket = level % BUCKETS;
            let len = lens[bucket];
            for place in 0..len {
                let cell = buckets[bucket * room + place] as usize;
                let total = if N::IS_INTEGER { level as u32 } else { totals[cell] };
                for offset in self.offsets {
                    let next = cell.wrapping_add_signed(offset);
                    let (offered, known) = (N::sum(total, weights[next]), totals[next]);
                    let (later, gains) =
                        (N::whole_part(offered) % BUCKETS, usize::from(offered < known));
                    totals[next] = offered.min(known);
                    buckets[later * room + lens[later]] = next as u32;
                    lens[later] += gains;
                    waiting += gains;
                }
            }
            lens[bucket] = 0;
            waiting -= len;
            level += 1;
        }
        self.write::<N>(answers);
    }
}
