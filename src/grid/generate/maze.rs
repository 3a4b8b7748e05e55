//! Perfect mazes, by randomised depth-first search.
//!
//! Rooms are the cells at even rows and columns. The search walks to a random room that it has not
//! seen, opening the door between, and goes back when there is none. So one route joins any two.

use crate::base::random::Random;
use crate::grid::Size;

/// Every number of directions to choose from divides it.
const CHOICES: usize = 12;

/// For each set of directions, as a bit for each, its members again and again.
static DIRECTIONS: [[u8; CHOICES]; 16] = {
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

/// The memory of the search.
#[derive(Default)]
pub(super) struct Carver {
    /// For each room, 1 until it is seen. A border of zeros saves asking where the edges are.
    unseen: Vec<u8>,
    /// Rooms to go back to, by their places in `unseen` and in the walls. Under 2^30 cells, and 7
    /// spare bits in each of 2^24 rows, fit in 32 bits.
    stack: Vec<(u32, u32)>,
}

impl Carver {
    /// Replaces `walls`, a bit for each cell with each row starting a new byte, with a maze. Both
    /// sides are odd.
    pub fn carve(&mut self, size: Size, random: &mut Random, walls: &mut [u8]) {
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

        let (row, column) = (random.below(rows as u64), random.below(columns as u64));
        let mut room = (row as usize + 1) * rooms_across + column as usize;
        let mut bit = 2 * (row as usize * bits_across + column as usize);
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
            let choice = ((u128::from(random.word()) * CHOICES as u128) >> 64) as usize;
            let direction = usize::from(DIRECTIONS[directions % 16][choice]) % 4;
            let door = bit.wrapping_add(to_door[direction]);
            open(door);
            (room, bit) =
                (room.wrapping_add(to_room[direction]), door.wrapping_add(to_door[direction]));
        }
    }
}
