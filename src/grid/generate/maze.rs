//! Perfect mazes, by randomised depth-first search.
//!
//! Rooms are the cells at even rows and columns. The search walks to a random room that it has not
//! seen, opening the door between, and goes back when there is none. So one route joins any two.

use super::maze_lanes::{LANES, MazeLanes};
use crate::base::random::Random;
use crate::grid::Size;

/// Every number of directions to choose from divides it.
pub(super) const CHOICES: usize = 12;

/// For each set of directions, as a bit for each, its members again and again.
pub(super) static DIRECTIONS: [[u8; CHOICES]; 16] = {
    let (mut table, mut set) = ([[0; CHOICES]; 16], 1);
    while set < 16 {
        let (mut filled, mut direction) = (0, 0);
        while filled < CHOICES {
            table[set][filled] = direction;
            filled += set >> direction & 1;
            direction = (direction + 1) % 4;
        }
        set += 1;
    }
    table
};

/// One of the [`CHOICES`], from a random word.
#[inline(always)]
pub(super) fn choice(word: u64) -> usize {
    ((u128::from(word) * CHOICES as u128) >> 64) as usize
}

/// All that decides one maze.
#[derive(Clone, Copy)]
pub(super) struct Plan {
    /// Of the first room, counted in rooms.
    pub row: usize,
    pub column: usize,
    /// It has a word for each step forward.
    pub random: Random,
}

impl Plan {
    /// Takes one maze's words from `random`. How many those are is known before it is carved.
    pub fn draw(size: Size, random: &mut Random) -> Self {
        let row = random.below(size.rows().div_ceil(2) as u64) as usize;
        let column = random.below(size.columns().div_ceil(2) as u64) as usize;
        let plan = Self { row, column, random: *random };
        random.skip(Self::steps(size) as u64);
        plan
    }

    /// One to each room but the first.
    pub fn steps(size: Size) -> usize {
        size.rows().div_ceil(2) * size.columns().div_ceil(2) - 1
    }
}

/// The memory of the search.
#[derive(Default)]
pub(super) struct Carver {
    /// For each room, 1 until it is seen. A border of zeros saves asking where the edges are.
    unseen: Vec<u8>,
    /// Rooms to go back to, by their places in `unseen` and in the walls. Under 2^30 cells, and 7
    /// spare bits in each of 2^24 rows, fit in 32 bits.
    stack: Vec<(u32, u32)>,
    /// It comes with the first mazes that are small and many.
    lanes: Option<MazeLanes>,
}

impl Carver {
    /// Replaces `walls`, a bit for each cell with each row starting a new byte, with a maze for each
    /// plan. Both sides are odd, and the same in every call.
    pub fn carve(&mut self, size: Size, mut plans: &[Plan], mut walls: &mut [u8]) {
        let bytes = walls.len() / plans.len();
        if self.lanes.is_none() && plans.len() >= LANES {
            self.lanes = MazeLanes::new(size);
        }
        while let (Some(lanes), Some((some, rest))) = (&mut self.lanes, plans.split_first_chunk()) {
            lanes.carve(
                size,
                some,
                walls.split_off_mut(..LANES * bytes).expect("each has its walls"),
            );
            plans = rest;
        }
        for (&plan, walls) in plans.iter().zip(walls.chunks_mut(bytes)) {
            self.carve_one(size, plan, walls);
        }
    }

    fn carve_one(&mut self, size: Size, Plan { row, column, mut random }: Plan, walls: &mut [u8]) {
        let (rows, columns) = (size.rows().div_ceil(2), size.columns().div_ceil(2));
        let (rooms_across, bits_across) = (columns + 1, size.columns().next_multiple_of(8));
        let steps = |across: usize| [across.wrapping_neg(), across, usize::MAX, 1];
        let (to_room, to_door) = (steps(rooms_across), steps(bits_across));

        walls.fill(u8::MAX);
        self.unseen.clear();
        self.unseen.resize((rows + 2) * rooms_across, 0);
        let inner = self.unseen.chunks_mut(rooms_across).skip(1).take(rows);
        inner.for_each(|row| row[..columns].fill(1));
        let unseen = self.unseen.as_mut_slice();
        let mut open = |bit: usize| walls[bit / 8] &= !(1 << (bit % 8));

        let mut room = (row + 1) * rooms_across + column;
        let mut bit = 2 * (row * bits_across + column);
        loop {
            unseen[room] = 0;
            open(bit);
            let directions = loop {
                let [up, down, left, right] = to_room.map(|step| unseen[room.wrapping_add(step)]);
                match up | down << 1 | left << 2 | right << 3 {
                    0 => {}
                    directions => break usize::from(directions),
                }
                let Some(earlier) = self.stack.pop() else { return };
                (room, bit) = (earlier.0 as usize, earlier.1 as usize);
            };
            self.stack.push((room as u32, bit as u32));
            let direction = usize::from(DIRECTIONS[directions % 16][choice(random.word())]) % 4;
            let door = bit.wrapping_add(to_door[direction]);
            open(door);
            (room, bit) =
                (room.wrapping_add(to_room[direction]), door.wrapping_add(to_door[direction]));
        }
    }
}
