//! Searches among moving walls as a careful programmer would write them for one size of grid. The
//! player has four moves or may stay, and lands on a cell that is free at the next second.

use std::mem;

use fearless_simd::{Level, dispatch};

use super::walls::Walls;

/// A row and a column.
pub type Cell = (usize, usize);

/// Buffers for grids of one size. Cells are numbered inside a frame, with a column between rows.
pub struct Rival<const ROWS: usize, const COLUMNS: usize> {
    /// For each cell, the last round that met it. The frame has the greatest of all.
    met: Vec<u32>,
    round: u32,
    lists: [Vec<u32>; 2],
    /// Flags for each cell, or for each cell at each phase.
    bytes: Vec<u8>,
    bits: Vec<u64>,
    stacks: [Vec<[u16; 3]>; 3],
    copies: Vec<[[u8; COLUMNS]; 3]>,
}

impl<const ROWS: usize, const COLUMNS: usize> Rival<ROWS, COLUMNS> {
    const STRIDE: usize = COLUMNS + 1;
    const LEN: usize = (ROWS + 2) * Self::STRIDE;

    pub fn new() -> Self {
        let mut met = vec![u32::MAX; Self::LEN];
        (0..ROWS).for_each(|row| met[Self::number((row, 0))..][..COLUMNS].fill(0));
        Self {
            met,
            round: 0,
            lists: [(); 2].map(|()| vec![0; Self::LEN]),
            bytes: vec![0; 3 * Self::LEN],
            bits: Vec::new(),
            stacks: Default::default(),
            copies: Vec::new(),
        }
    }

    const fn number((row, column): Cell) -> usize {
        (row + 1) * Self::STRIDE + column
    }

    /// A list of cells for each second, with no branch on a wall. Like wallfall, it drops once a
    /// period the cells that it has had at that phase.
    pub fn queue(&mut self, walls: &impl Walls<COLUMNS>, start: Cell, goal: Cell) -> i32 {
        let ([cells, near], (settles, period)) = (&mut self.lists, walls.schedule());
        let (met, seen) = (&mut self.met[..Self::LEN], &mut self.bytes[..Self::LEN]);
        seen.fill(0);
        cells[0] = Self::number(start) as u32;
        let mut len = usize::from(!walls.is_wall(start.0, start.1, 0));
        if start == goal {
            return len as i32 - 1;
        }
        let mut second = 0;
        while len > 0 {
            second += 1;
            self.round += 1;
            let mut count = 0;
            for cell in cells[..len].iter().map(|&cell| cell as usize) {
                for next in [cell, cell - 1, cell + 1, cell - Self::STRIDE, cell + Self::STRIDE] {
                    near[count] = next as u32;
                    count += usize::from(met[next] < self.round);
                    met[next] = met[next].max(self.round);
                }
            }
            if met[Self::number(goal)] == self.round && !walls.is_wall(goal.0, goal.1, second) {
                return second as i32;
            }
            let begins_period = second >= settles && second.is_multiple_of(period);
            len = 0;
            for cell in near[..count].iter().map(|&cell| cell as usize) {
                let (row, column) = (cell / Self::STRIDE - 1, cell % Self::STRIDE);
                let mut is_kept = !walls.is_wall(row, column, second);
                if begins_period {
                    is_kept &= seen[cell] == 0;
                    seen[cell] |= u8::from(is_kept);
                }
                cells[len] = cell as u32;
                len += usize::from(is_kept);
            }
        }
        -1
    }

    /// A* with no heap: a move adds 0, 1 or 2 to the estimate, so three stacks keep it in order. Of
    /// equal estimates it takes the latest, and so heads straight for the goal.
    pub fn a_star(&mut self, walls: &impl Walls<COLUMNS>, start: Cell, goal: Cell) -> i32 {
        let (settles, period) = walls.schedule();
        // A state is closed when it is first met, which is sound if a period is over two seconds.
        let period = period.max(4);
        self.bits.clear();
        self.bits.resize(((settles + period) * ROWS * COLUMNS).div_ceil(64), 0);
        let [now, next, later] = &mut self.stacks;
        [&mut *now, next, later].into_iter().for_each(Vec::clear);
        if !walls.is_wall(start.0, start.1, 0) {
            now.push([start.0 as u16, start.1 as u16, 0]);
        }
        while !(now.is_empty() && next.is_empty() && later.is_empty()) {
            while let Some([row, column, second]) = now.pop() {
                let [row, column, second] = [row as usize, column as usize, second as usize];
                if (row, column) == goal {
                    return second as i32;
                }
                let second = second + 1;
                let phase = if second < settles { second } else { settles + second % period };
                let mut states =
                    Second::<_, ROWS, COLUMNS> { walls, second, phase, closed: &mut self.bits };
                states.visit(row, column, next);
                states.visit(row.wrapping_sub(1), column, if row > goal.0 { now } else { later });
                states.visit(row + 1, column, if row < goal.0 { now } else { later });
                states.visit(
                    row,
                    column.wrapping_sub(1),
                    if column > goal.1 { now } else { later },
                );
                states.visit(row, column + 1, if column < goal.1 { now } else { later });
            }
            mem::swap(now, next);
            mem::swap(next, later);
        }
        -1
    }

    /// A byte for each cell, in loops that the compiler vectorises for this CPU.
    pub fn flood(&mut self, walls: &impl Walls<COLUMNS>, start: Cell, goal: Cell) -> i32 {
        dispatch!(Level::new(), _ => self.flood_inline(walls, start, goal))
    }

    #[inline(always)]
    fn flood_inline(&mut self, walls: &impl Walls<COLUMNS>, start: Cell, goal: Cell) -> i32 {
        let (settles, period) = walls.schedule();
        walls.unroll(&mut self.copies);
        self.bytes.fill(0);
        let (seen, planes) = self.bytes.split_at_mut(Self::LEN);
        let (mut cells, mut next) = planes.split_at_mut(Self::LEN);
        cells[Self::number(start)] = u8::from(!walls.is_wall(start.0, start.1, 0));
        let mut second = 0_usize;
        while cells[Self::number(goal)] == 0 {
            if second >= settles && second.is_multiple_of(period) {
                for (cell, seen) in cells.iter_mut().zip(&mut *seen) {
                    (*cell, *seen) = (*cell & !*seen, *cell | *seen);
                }
            }
            second += 1;
            let mut alive = [0; COLUMNS];
            for row in start.0.saturating_sub(second)..ROWS.min(start.0 + second + 1) {
                let (first, walls) = (Self::number((row, 0)), walls.row(&self.copies, row, second));
                let read = |at: usize| &cells[at..][..COLUMNS];
                let (above, below) = (read(first - Self::STRIDE), read(first + Self::STRIDE));
                let (left, here, right) = (read(first - 1), read(first), read(first + 1));
                let mut landed = [0; COLUMNS];
                for at in 0..COLUMNS {
                    landed[at] =
                        (above[at] | below[at] | left[at] | here[at] | right[at]) & !walls[at];
                    alive[at] |= landed[at];
                }
                next[first..][..COLUMNS].copy_from_slice(&landed);
            }
            if alive == [0; COLUMNS] {
                return -1;
            }
            mem::swap(&mut cells, &mut next);
        }
        second as i32
    }

    /// The fewest moves to the edge, by a queue for the fire and one for the player. They take turns
    /// on one array, so the fire is followed only for as long as the player is.
    pub fn two_queues(&mut self, walls: &[u8], fire: &[u8], start: Cell) -> i32 {
        const WALKABLE: u8 = 1;
        const FLAMMABLE: u8 = 2;
        const EDGE: u8 = 4;
        let (cells, [burning, walking]) = (&mut self.bytes[..Self::LEN], &mut self.lists);
        let mut fires = 0..0;
        let rows = walls.as_chunks::<COLUMNS>().0.iter().zip(fire.as_chunks::<COLUMNS>().0);
        for (row, (walls, fire)) in rows.enumerate() {
            let first = Self::number((row, 0));
            let floor = WALKABLE | FLAMMABLE | if row == 0 || row == ROWS - 1 { EDGE } else { 0 };
            for ((cell, wall), fire) in cells[first..].iter_mut().zip(walls).zip(fire) {
                *cell = if wall | fire == 0 { floor } else { 0 };
            }
            cells[first] |= EDGE;
            cells[first + COLUMNS - 1] |= EDGE;
            if *fire != [0; COLUMNS] {
                for column in memchr::memchr_iter(1, fire) {
                    burning[fires.end] = (first + column) as u32;
                    fires.end += 1;
                }
            }
        }
        let around = |cell: u32| {
            let cell = cell as usize;
            [cell - 1, cell + 1, cell - Self::STRIDE, cell + Self::STRIDE]
        };
        let start = Self::number(start);
        let (mut players, mut met) = (0..usize::from(cells[start] & WALKABLE), 0);
        (walking[0], cells[start]) = (start as u32, cells[start] & !WALKABLE);
        let mut second = 0;
        while met & EDGE == 0 {
            if players.is_empty() {
                return -1;
            }
            second += 1;
            let end = fires.end;
            for place in mem::replace(&mut fires, end..end) {
                for next in around(burning[place]) {
                    burning[fires.end] = next as u32;
                    fires.end += usize::from(cells[next] & FLAMMABLE != 0);
                    cells[next] = 0;
                }
            }
            let end = players.end;
            for place in mem::replace(&mut players, end..end) {
                for next in around(walking[place]) {
                    let cell = cells[next];
                    walking[players.end] = next as u32;
                    players.end += usize::from(cell & WALKABLE);
                    met |= cell * (cell & WALKABLE);
                    cells[next] = cell & !WALKABLE;
                }
            }
        }
        second
    }
}

/// The states of A* at one second.
struct Second<'a, W, const ROWS: usize, const COLUMNS: usize> {
    walls: &'a W,
    second: usize,
    phase: usize,
    closed: &'a mut [u64],
}

impl<W: Walls<COLUMNS>, const ROWS: usize, const COLUMNS: usize> Second<'_, W, ROWS, COLUMNS> {
    #[inline(always)]
    fn visit(&mut self, row: usize, column: usize, stack: &mut Vec<[u16; 3]>) {
        if row >= ROWS || column >= COLUMNS {
            return;
        }
        let state = (self.phase * ROWS + row) * COLUMNS + column;
        let (word, bit) = (&mut self.closed[state / 64], 1 << (state % 64));
        if *word & bit == 0 && !self.walls.is_wall(row, column, self.second) {
            *word |= bit;
            stack.push([row as u16, column as u16, self.second as u16]);
        }
    }
}
