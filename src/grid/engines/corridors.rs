//! Distance maps of a small maze by the four moves, a cell at a time.
//!
//! Where most cells have only a way in and a way on, a word of cells has one on the frontier, and a
//! plain queue is twice as fast as the tiles. This one knows each cell's *exits* in advance, and leaves
//! out the one by which it came. So in a corridor it makes one test a cell, which always passes.
//!
//! It [gives up](super::fallback) at once on any other grid, where those tests are coin tosses.

use super::job::{Engine, Job};
use crate::grid::model::tiling::RIGHT;
use crate::grid::{Answers, Grid, Point, Question, RulesError, Size};

/// A cell's exits up, down, left and right take so many bits. Opposite ones are next to each other.
const EXIT_BITS: u32 = 4;
/// A perfect maze has 1.75 exits a cell within its tiles, and the free cells among 40% of scattered
/// walls have 2.1.
const MOST_EXITS_PER_HUNDRED_CELLS: u64 = 195;

pub(crate) struct Corridors {
    size: Size,
    grid: Option<Grid>,
    /// 1 for each free cell, with a frame of walls.
    free: Vec<u8>,
    exits: Vec<u8>,
    /// Of the grid whose exits those are; `None` before the first.
    is_maze: Option<bool>,
    /// Cells, each with the exits that are left to try in its low bits.
    queue: Vec<u32>,
    unanswered: Vec<usize>,
}

impl Engine for Corridors {
    fn answer(
        &mut self,
        question: Question,
        job: &Job<'_>,
        answers: Answers<'_>,
    ) -> Result<(), RulesError> {
        let Answers::I32(maps) = answers else {
            unreachable!("the plan gives corridors no {question}")
        };
        self.unanswered.clear();
        for (index, map) in maps.chunks_exact_mut(self.size.cells()).enumerate() {
            job.cancellation.check()?;
            if job.grid.is_none() || self.is_maze.is_none() {
                let mut buffer = self.grid.take();
                let grid = job.tiles(index, &mut buffer)?;
                self.is_maze = Some(is_mostly_corridors(grid));
                if self.is_maze == Some(true) {
                    self.find_exits(grid);
                }
                self.grid = buffer;
            }
            if self.is_maze == Some(true) {
                self.search(job.starts.cells(index), map);
            } else {
                self.unanswered.push(index);
            }
        }
        Ok(())
    }

    fn unanswered(&self) -> &[usize] {
        &self.unanswered
    }
}

impl Corridors {
    /// The size must be one that lanes take, so that a cell fits in the queue beside its exits.
    pub fn new(size: Size) -> Self {
        assert!(size.cells() <= 1 << (u32::BITS - EXIT_BITS));
        Self {
            size,
            grid: None,
            free: vec![0; (size.rows() + 2) * Self::stride(size)],
            exits: vec![0; size.cells()],
            is_maze: None,
            queue: vec![0; size.cells()],
            unanswered: Vec::new(),
        }
    }

    /// Bytes in a framed row, which has room for whole tiles.
    fn stride(size: Size) -> usize {
        size.columns().next_multiple_of(8) + 2
    }

    fn find_exits(&mut self, grid: &Grid) {
        let (columns, stride) = (self.size.columns(), Self::stride(self.size));
        for (row, free) in self.free.chunks_exact_mut(stride).skip(1).take(grid.rows()).enumerate()
        {
            for (free, bits) in free[1..].as_chunks_mut().0.iter_mut().zip(grid.packed_row(row)) {
                *free = bits_as_bytes(bits);
            }
        }
        for (row, exits) in self.exits.chunks_exact_mut(columns).enumerate() {
            let from = |at: usize| &self.free[row * stride + at..][..exits.len()];
            let (up, down) = (from(1), from(2 * stride + 1));
            let (left, right) = (from(stride), from(stride + 2));
            for column in 0..exits.len() {
                exits[column] =
                    up[column] | down[column] << 1 | left[column] << 2 | right[column] << 3;
            }
        }
    }

    fn search(&mut self, starts: impl Iterator<Item = Point>, map: &mut [i32]) {
        let (columns, stride) = (self.size.columns(), Self::stride(self.size));
        let (exits, queue) = (&self.exits[..map.len()], &mut self.queue[..]);
        let offsets = [-(columns as isize), columns as isize, -1, 1];
        let entry = |cell: usize, exits: u8| (cell as u32) << EXIT_BITS | u32::from(exits);
        let (mut head, mut tail) = (0, 0);
        map.fill(-1);
        for Point { row, column } in starts.filter(|&start| self.size.contains(start)) {
            let cell = row * columns + column;
            if self.free[(row + 1) * stride + column + 1] == 1 && map[cell] < 0 {
                (map[cell], queue[tail]) = (0, entry(cell, exits[cell]));
                tail += 1;
            }
        }
        while head < tail {
            let (cell, mut untried) =
                ((queue[head] >> EXIT_BITS) as usize, queue[head] % (1 << EXIT_BITS));
            let mut distance = map[cell] + 1;
            head += 1;
            let is_whole_frontier = head == tail && untried.is_power_of_two();
            while untried != 0 {
                let exit = untried.trailing_zeros() as usize % offsets.len();
                let (offset, way_on, way_back) = (offsets[exit], 1 << exit, 1 << (exit ^ 1));
                let mut next = cell.wrapping_add_signed(offset);
                untried &= untried - 1;
                // With no other cell waiting, each turn of the queue would wait for the last.
                while is_whole_frontier && map[next] < 0 && exits[next] == way_on | way_back {
                    map[next] = distance;
                    (next, distance) = (next.wrapping_add_signed(offset), distance + 1);
                }
                if map[next] < 0 {
                    (map[next], queue[tail]) = (distance, entry(next, exits[next] & !way_back));
                    tail += 1;
                }
            }
        }
    }
}

/// It counts only the exits that stay in their tile.
fn is_mostly_corridors(grid: &Grid) -> bool {
    let (mut cells, mut pairs) = (0, 0);
    for &tile in &grid.free {
        cells += u64::from(tile.count_ones());
        pairs += u64::from((tile & tile >> 1 & !RIGHT).count_ones());
        pairs += u64::from((tile & tile >> 8).count_ones());
    }
    // Each pair of neighbours is an exit for both.
    100 * 2 * pairs <= MOST_EXITS_PER_HUNDRED_CELLS * cells
}

/// 1 or 0 for each bit, lowest first.
#[inline]
fn bits_as_bytes(bits: u8) -> [u8; 8] {
    const ONES: u64 = 0x0101_0101_0101_0101;
    const BIT_OF_EACH_BYTE: u64 = 0x8040_2010_0804_0201;
    let apart = (u64::from(bits) * ONES) & BIT_OF_EACH_BYTE;
    // Adding 127 carries any set bit to the top of its byte.
    ((apart + 0x7f * ONES) >> 7 & ONES).to_le_bytes()
}
