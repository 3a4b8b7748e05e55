//! The rival: a BFS on a padded byte grid with an array for a queue, all allocated once.
//!
//! The usual form tests each neighbour. The `BRANCHLESS` one queues it in any case and then takes it
//! back, which is faster where the test is hard to predict. Each row of the race takes the faster.

use wallfall::grid::{Diagonals, Rules, Size};

pub struct Queue<const MOVES: usize, const BRANCHLESS: bool> {
    size: Size,
    /// The frame's width, and the distance between two rows.
    margin: usize,
    stride: usize,
    offsets: [isize; MOVES],
    /// For a diagonal step, the offsets of the cells beside it. For another, the cell that it leaves.
    beside: [[isize; 2]; MOVES],
    diagonals: Diagonals,
    free: Vec<u8>,
    unseen: Vec<u8>,
    queue: Vec<u16>,
    next: Vec<u16>,
    /// For each padded cell, its place in the caller's array.
    places: Vec<u16>,
}

impl<const MOVES: usize, const BRANCHLESS: bool> Queue<MOVES, BRANCHLESS> {
    pub fn new(rules: &Rules, size: Size) -> Self {
        let vectors: [(i32, i32); MOVES] = rules.moves().vectors().try_into().unwrap();
        let margin =
            vectors.iter().map(|(down, right)| down.abs().max(right.abs())).max().unwrap() as usize;
        let stride = size.columns() + margin;
        let offset = |(down, right): (i32, i32)| down as isize * stride as isize + right as isize;
        let len = (size.rows() + 2 * margin + 1) * stride;
        let mut queue = Self {
            size,
            margin,
            stride,
            offsets: vectors.map(offset),
            beside: vectors.map(|(down, right)| [(down, 0), (0, right)].map(offset)),
            diagonals: rules.diagonals(),
            free: vec![0; len],
            unseen: vec![0; len],
            queue: vec![0; len],
            next: vec![0; len],
            places: vec![0; len],
        };
        for place in 0..size.cells() {
            let at = queue.at(place / size.columns(), place % size.columns());
            queue.places[at] = place as u16;
        }
        queue
    }

    fn at(&self, row: usize, column: usize) -> usize {
        (row + self.margin) * self.stride + column + self.margin
    }

    fn load(&mut self, walls: &[u8]) {
        for (row, walls) in walls.chunks_exact(self.size.columns()).enumerate() {
            let first = self.at(row, 0);
            for (unseen, &wall) in self.unseen[first..].iter_mut().zip(walls) {
                *unseen = u8::from(wall == 0);
            }
        }
    }

    /// Shows `visit` each level, until `goal` is seen. Returns the last level's distance.
    #[inline(always)]
    fn search<const NEEDED: u8>(
        &mut self,
        start: usize,
        goal: Option<usize>,
        mut visit: impl FnMut(&[u16], i32),
    ) -> i32 {
        let (unseen, free, queue) = (&mut self.unseen[..], &self.free[..], &mut self.queue[..]);
        let (offsets, beside) = (self.offsets, self.beside);
        queue[0] = start as u16;
        let (mut head, mut tail, mut distance) =
            (0, usize::from(std::mem::take(&mut unseen[start])), -1);
        while head < tail {
            distance += 1;
            visit(&queue[head..tail], distance);
            if goal.is_some_and(|goal| unseen[goal] == 0) {
                break;
            }
            let level = std::mem::replace(&mut head, tail)..tail;
            for at in level {
                let cell = usize::from(queue[at]);
                for step in 0..MOVES {
                    let next = cell.wrapping_add_signed(offsets[step]);
                    let [a, b] = beside[step].map(|offset| cell.wrapping_add_signed(offset));
                    // The four straight moves come first.
                    let passes = || NEEDED == 0 || step < 4 || free[a] + free[b] >= NEEDED;
                    if BRANCHLESS {
                        let is_new = unseen[next] & u8::from(passes());
                        unseen[next] &= !u8::from(passes());
                        queue[tail] = next as u16;
                        tail += usize::from(is_new);
                    } else if unseen[next] != 0 && passes() {
                        (unseen[next], queue[tail]) = (0, next as u16);
                        tail += 1;
                    }
                }
            }
        }
        distance
    }

    /// From corner to corner.
    pub fn distance(&mut self, walls: &[u8]) -> i32 {
        self.load(walls);
        let (start, goal) = (self.at(0, 0), self.at(self.size.rows() - 1, self.size.columns() - 1));
        if self.unseen[goal] == 0 {
            return -1;
        }
        if self.diagonals != Diagonals::Always {
            self.free.copy_from_slice(&self.unseen);
        }
        let distance = match self.diagonals {
            Diagonals::Always => self.search::<0>(start, Some(goal), |_, _| {}),
            Diagonals::OneFree => self.search::<1>(start, Some(goal), |_, _| {}),
            Diagonals::BothFree => self.search::<2>(start, Some(goal), |_, _| {}),
        };
        if self.unseen[goal] == 0 { distance } else { -1 }
    }

    pub fn distances(&mut self, walls: &[u8], map: &mut [i32]) {
        self.load(walls);
        map.fill(-1);
        let places = std::mem::take(&mut self.places);
        self.search::<0>(self.at(0, 0), None, |level, distance| {
            level.iter().for_each(|&cell| map[usize::from(places[usize::from(cell)])] = distance);
        });
        self.places = places;
    }

    pub fn regions(&mut self, walls: &[u8]) -> i32 {
        self.load(walls);
        let (mut count, mut from) = (0, 0);
        while let Some(more) = memchr::memchr(1, &self.unseen[from..]) {
            (count, from) = (count + 1, from + more);
            self.search::<0>(from, None, |_, _| {});
        }
        count
    }

    pub fn diameter(&mut self, walls: &[u8]) -> i32 {
        self.load(walls);
        self.free.copy_from_slice(&self.unseen);
        let mut diameter = 0;
        for start in 0..self.free.len() {
            if self.free[start] != 0 {
                self.unseen.copy_from_slice(&self.free);
                diameter = diameter.max(self.search::<0>(start, None, |_, _| {}));
            }
        }
        diameter
    }

    /// From bottom left to top right, among falling walls, by moves that include staying.
    pub fn falling(&mut self, walls: &[u8]) -> i32 {
        self.load(walls);
        self.free.copy_from_slice(&self.unseen);
        let (rows, columns, stride) = (self.size.rows(), self.size.columns(), self.stride);
        let (top, start, goal) = (self.at(0, 0), self.at(rows - 1, 0), self.at(0, columns - 1));
        let last = self.at(rows - 1, columns - 1);
        self.queue[0] = start as u16;
        let (mut len, mut second) = (usize::from(self.free[start]), 0);
        while len > 0 {
            self.unseen.copy_from_slice(&self.free);
            self.free.copy_within(top..=last - stride, top + stride);
            self.free[top..top + columns].fill(1);
            let (unseen, next, goal_is_free) =
                (&mut self.unseen[..], &mut self.next[..], second > 0 || walls[columns - 1] == 0);
            let mut tail = 0;
            for &cell in &self.queue[..len] {
                for offset in self.offsets {
                    let to = usize::from(cell).wrapping_add_signed(offset);
                    if BRANCHLESS {
                        next[tail] = to as u16;
                        tail += usize::from(std::mem::take(&mut unseen[to]) & self.free[to]);
                    } else if unseen[to] != 0 {
                        (unseen[to], next[tail]) = (0, to as u16);
                        tail += usize::from(self.free[to]);
                    }
                }
            }
            second += 1;
            if goal_is_free && unseen[goal] == 0 {
                return second;
            }
            std::mem::swap(&mut self.queue, &mut self.next);
            len = tail;
        }
        -1
    }
}
