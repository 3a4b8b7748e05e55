//! Several small mazes at once: the same ones as [`maze`](super::maze) carves one by one.
//!
//! A lone search waits for each step before it can make the next, and mispredicts every dead end.
//! Here a step forward and a step back are the same instructions, with no branch, and the steps of
//! [`LANES`] mazes overlap in the processor.

use std::hint::select_unpredictable;

use super::maze::{CHOICES, DIRECTIONS, Plan, choice};
use crate::grid::Size;

pub(super) const LANES: usize = 4;

/// The places in a row of cells. It is fixed, so that a room's neighbours cost no arithmetic.
const STRIDE: usize = 122;
const MAX_SIDE: usize = STRIDE - 3;
const LANE_LEN: usize = (MAX_SIDE + 3) * STRIDE;

/// A place in the cells of all the lanes.
type Place = u16;
/// With this on both sides of the places, no step from any can be out of bounds, and none is checked.
const MARGIN: usize = 256;
const PLACES: usize = (1 << Place::BITS) + 2 * MARGIN;
/// No room is beside this place, so a search that has ended stays on it.
const NOWHERE: Place = 0;
/// The fewest steps between two looks at whether all have ended.
const FEWEST_STEPS: u16 = 8;

/// For each choice and set of directions, the way from a room to the door; 0 if there is none.
static TO_DOOR: [i8; 256] = {
    let steps = [-(STRIDE as i8), STRIDE as i8, -1, 1];
    let (mut table, mut at) = ([0; 256], 0);
    while at < 16 * CHOICES {
        if at % 16 != 0 {
            table[at] = steps[DIRECTIONS[at % 16][at / 16] as usize];
        }
        at += 1;
    }
    table
};

pub(super) struct MazeLanes {
    /// 1 for a room that is unseen, and for a door that is open.
    cells: Box<[u8; PLACES]>,
    /// For each room, the last one on the way to it that had another way to go.
    forks: Box<[Place; PLACES]>,
    /// For each step forward, where its choice begins in [`TO_DOOR`].
    choices: Box<[u8; PLACES]>,
}

/// Where one search is.
#[derive(Clone, Copy)]
struct Cursor {
    room: Place,
    /// Its next choice.
    choice: Place,
}

impl MazeLanes {
    /// For mazes of one size; `None` if they are too large.
    pub fn new(size: Size) -> Option<Self> {
        let fits = size.rows().max(size.columns()) <= MAX_SIDE;
        fits.then(|| Self { cells: zeros(), forks: zeros(), choices: zeros() })
    }

    /// Replaces `walls` with one maze for each plan.
    pub fn carve(&mut self, size: Size, plans: &[Plan; LANES], walls: &mut [u8]) {
        let mut cursors = std::array::from_fn(|lane| self.begin(size, lane, plans[lane]));
        let ends = cursors.map(|cursor| cursor.choice + Plan::steps(size) as Place);
        loop {
            let left = cursors.iter().zip(ends).map(|(cursor, end)| end - cursor.choice).max();
            let Some(left @ 1..) = left else { break };
            self.run(&mut cursors, left.max(FEWEST_STEPS));
        }
        for (lane, walls) in walls.chunks_mut(walls.len() / LANES).enumerate() {
            self.pack(size, lane, walls);
        }
    }

    fn begin(&mut self, size: Size, lane: usize, plan: Plan) -> Cursor {
        let Plan { row, column, mut random } = plan;
        let width = size.columns().next_multiple_of(8);
        let rows = self.cells[MARGIN + origin(lane)..].chunks_mut(STRIDE).take(size.rows());
        for (cells, fresh) in rows.zip([[1, 0, 1, 0, 1, 0, 1, 0], [0; 8]].into_iter().cycle()) {
            cells[..width].as_chunks_mut().0.fill(fresh);
            cells[size.columns()..width].fill(0);
        }
        for entry in &mut self.choices[origin(lane)..][..Plan::steps(size)] {
            *entry = 16 * choice(random.word()) as u8;
        }
        let room = origin(lane) + 2 * (row * STRIDE + column);
        self.cells[MARGIN + room] = 0;
        self.forks[MARGIN + room] = NOWHERE;
        Cursor { room: room as Place, choice: origin(lane) as Place }
    }

    #[inline(never)]
    fn run(&mut self, cursors: &mut [Cursor; LANES], steps: u16) {
        let mut all = *cursors;
        for _ in 0..steps {
            for cursor in &mut all {
                *cursor = self.step(*cursor);
            }
        }
        *cursors = all;
    }

    /// Goes on to an unseen room, or else back to a fork. Going back opens the "door" from a room
    /// to itself, which changes nothing.
    #[inline(always)]
    fn step(&mut self, Cursor { room, choice }: Cursor) -> Cursor {
        let here = MARGIN + usize::from(room);
        let beside = [here - 2 * STRIDE, here + 2 * STRIDE, here - 2, here + 2];
        let [up, down, left, right] = beside.map(|place| usize::from(self.cells[place]));
        let directions = up + 2 * down + 4 * (left + 2 * right);
        let entry = usize::from(self.choices[usize::from(choice)]) + directions;
        let to_door = isize::from(TO_DOOR[entry % 256]);
        let next = here.wrapping_add_signed(2 * to_door);
        let fork = self.forks[here];
        let is_fork = directions & directions.wrapping_sub(1) != 0;
        self.cells[here.wrapping_add_signed(to_door)] = 1;
        self.cells[next] = 0;
        self.forks[next] = select_unpredictable(is_fork, room, fork);

        let goes_on = directions != 0;
        Cursor {
            room: select_unpredictable(goes_on, (next - MARGIN) as Place, fork),
            choice: choice.wrapping_add(goes_on.into()),
        }
    }

    /// Writes a lane's walls, a bit for each cell.
    fn pack(&self, size: Size, lane: usize, walls: &mut [u8]) {
        /// Multiplying by this moves the low bit of byte k to bit 56 + k.
        const GATHER: u64 = 0x0102_0408_1020_4080;
        const ROOMS: u8 = 0b0101_0101;
        let rows = self.cells[MARGIN + origin(lane)..].chunks(STRIDE);
        let packed = walls.chunks_mut(size.columns().div_ceil(8));
        for ((bytes, cells), uncarved) in packed.zip(rows).zip([!ROOMS, !0].into_iter().cycle()) {
            for (byte, &cells) in bytes.iter_mut().zip(cells.as_chunks().0) {
                *byte = uncarved ^ (u64::from_le_bytes(cells).wrapping_mul(GATHER) >> 56) as u8;
            }
        }
    }
}

/// The place of a lane's top left cell.
const fn origin(lane: usize) -> usize {
    4 * STRIDE + lane * LANE_LEN
}

fn zeros<T: Copy + Default>() -> Box<[T; PLACES]> {
    vec![T::default(); PLACES].try_into().ok().expect("it is of that length")
}
