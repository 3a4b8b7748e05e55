//! The queues to beat: what a careful programmer writes without bitboards.

use wallfall::grid::{Grid, Moves, Point};

/// A BFS over one byte a cell, with a frame of walls and a queue that is allocated once.
pub struct ArrayQueue<const MOVES: usize> {
    pub stride: usize,
    pub offsets: [isize; MOVES],
    pub free: Vec<u8>,
    unseen: Vec<u8>,
    queue: Vec<u32>,
}

impl<const MOVES: usize> ArrayQueue<MOVES> {
    /// For moves of one cell.
    pub fn new(grid: &Grid, vectors: &[(i32, i32)]) -> Self {
        let stride = grid.columns() + 2;
        let at = |i: usize| Point::new((i / stride).wrapping_sub(1), (i % stride).wrapping_sub(1));
        let free: Vec<u8> =
            (0..(grid.rows() + 2) * stride).map(|i| grid.is_free(at(i)).into()).collect();
        let offset = |i: usize| vectors[i].0 as isize * stride as isize + vectors[i].1 as isize;
        let (unseen, queue) = (free.clone(), vec![0; free.len()]);
        Self { stride, offsets: std::array::from_fn(offset), free, unseen, queue }
    }

    pub fn index(&self, point: Point) -> usize {
        (point.row + 1) * self.stride + point.column + 1
    }

    pub fn without_frame(&self, numbers: &[i32]) -> Vec<i32> {
        let rows = numbers[self.stride..numbers.len() - self.stride].chunks(self.stride);
        rows.flat_map(|row| &row[1..self.stride - 1]).copied().collect()
    }

    /// Numbers the regions, and returns how many there are.
    pub fn labels(&mut self, labels: &mut Vec<i32>) -> usize {
        let (unseen, queue, offsets) = (&mut self.unseen[..], &mut self.queue[..], self.offsets);
        unseen.copy_from_slice(&self.free);
        labels.clear();
        labels.resize(unseen.len(), 0);
        let mut count = 0;
        for first in 0..unseen.len() {
            let (mut head, mut tail) = (0, usize::from(std::mem::take(&mut unseen[first])));
            (queue[0], count) = (first as u32, count + tail);
            while head < tail {
                let cell = queue[head] as usize;
                (labels[cell], head) = (count as i32, head + 1);
                for next in offsets.map(|offset| cell.wrapping_add_signed(offset)) {
                    queue[tail] = next as u32;
                    tail += usize::from(std::mem::take(&mut unseen[next]));
                }
            }
        }
        count
    }

    /// Writes every cell's distance from each of `starts`, which must be free, a map after another.
    pub fn distance_maps<const BRANCHLESS: bool>(&mut self, starts: &[Point], maps: &mut [i32]) {
        let (stride, offsets) = (self.stride, self.offsets);
        let place = |cell: usize| {
            (cell / stride)
                .wrapping_sub(1)
                .wrapping_mul(stride - 2)
                .wrapping_add(cell % stride)
                .wrapping_sub(1) as u32
        };
        let places: Vec<u32> = (0..self.free.len()).map(place).collect();
        let cells = maps.len() / starts.len();
        for (&start, map) in starts.iter().zip(maps.chunks_exact_mut(cells)) {
            let start = self.index(start);
            let (unseen, queue) = (&mut self.unseen[..], &mut self.queue[..]);
            unseen.copy_from_slice(&self.free);
            map.fill(-1);
            (unseen[start], queue[0]) = (0, start as u32);
            let (mut head, mut tail, mut distance) = (0, 1, 0);
            while head < tail {
                let level = std::mem::replace(&mut head, tail)..tail;
                for at in level {
                    let cell = queue[at] as usize;
                    map[places[cell] as usize] = distance;
                    for next in offsets.map(|offset| cell.wrapping_add_signed(offset)) {
                        if BRANCHLESS {
                            queue[tail] = next as u32;
                            tail += usize::from(std::mem::take(&mut unseen[next]));
                        } else if unseen[next] != 0 {
                            (unseen[next], queue[tail]) = (0, next as u32);
                            tail += 1;
                        }
                    }
                }
                distance += 1;
            }
        }
    }

    /// How many cells were queued, and the distance to `goal`, where the search stops.
    ///
    /// The usual form tests each neighbour. The `BRANCHLESS` one queues it in any case and then
    /// takes it back, which is faster where the test is hard to predict.
    pub fn search<const BRANCHLESS: bool>(
        &mut self,
        start: Point,
        goal: Option<Point>,
    ) -> (usize, Option<u32>) {
        let (start, goal) = (self.index(start), goal.map(|goal| self.index(goal)));
        let (unseen, queue, offsets) = (&mut self.unseen[..], &mut self.queue[..], self.offsets);
        unseen.copy_from_slice(&self.free);
        (unseen[start], queue[0]) = (0, start as u32);
        let (mut head, mut tail, mut distance) = (0, 1, 0);
        while head < tail {
            if goal.is_some_and(|goal| unseen[goal] == 0) {
                return (tail, Some(distance));
            }
            let level = head..tail;
            (head, distance) = (tail, distance + 1);
            for at in level {
                let cell = queue[at] as usize;
                for offset in offsets {
                    let next = cell.wrapping_add_signed(offset);
                    if BRANCHLESS {
                        queue[tail] = next as u32;
                        tail += usize::from(std::mem::take(&mut unseen[next]));
                    } else if unseen[next] != 0 {
                        (unseen[next], queue[tail]) = (0, next as u32);
                        tail += 1;
                    }
                }
            }
        }
        (tail, None)
    }
}

/// The same BFS for every cell's distance by eight moves that cut no corner.
pub struct FieldQueue {
    queue: ArrayQueue<8>,
    distances: Vec<i32>,
}

impl FieldQueue {
    pub fn new(grid: &Grid) -> Self {
        let queue = ArrayQueue::new(grid, Moves::eight().vectors());
        Self { distances: vec![-1; queue.free.len()], queue }
    }

    pub fn search<const BRANCHLESS: bool>(&mut self, start: Point) {
        let start = self.queue.index(start);
        let ArrayQueue { offsets, ref free, ref mut unseen, ref mut queue, .. } = self.queue;
        let (free, unseen, queue) = (&free[..], &mut unseen[..free.len()], &mut queue[..]);
        let distances = &mut self.distances[..free.len()];
        unseen.copy_from_slice(free);
        distances.fill(-1);
        (unseen[start], queue[0]) = (0, start as u32);
        let (mut head, mut tail, mut distance) = (0, 1, 0);
        while head < tail {
            let level = head..tail;
            head = tail;
            for at in level {
                let cell = queue[at] as usize;
                distances[cell] = distance;
                let [up, down, left, right] =
                    [0, 1, 2, 3].map(|at| free[cell.wrapping_add_signed(offsets[at])]);
                let legal = [1, 1, 1, 1, up & left, up & right, down & left, down & right];
                for (offset, legal) in offsets.into_iter().zip(legal) {
                    let next = cell.wrapping_add_signed(offset);
                    let is_new = unseen[next] & legal;
                    if BRANCHLESS {
                        (unseen[next], queue[tail]) = (unseen[next] ^ is_new, next as u32);
                        tail += usize::from(is_new);
                    } else if is_new != 0 {
                        (unseen[next], queue[tail]) = (0, next as u32);
                        tail += 1;
                    }
                }
            }
            distance += 1;
        }
    }

    /// The latest distances, without the frame.
    pub fn matrix(&self) -> Vec<i32> {
        self.queue.without_frame(&self.distances)
    }
}
