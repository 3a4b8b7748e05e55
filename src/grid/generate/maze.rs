//! Perfect mazes, by randomised depth-first search.
//!
//! Rooms are the cells at even rows and columns. The search walks to a random room that it has not
//! seen, opening the door between, and goes back when there is none. So one route joins any two.

use crate::base::random::Random;
use crate::grid::Size;

/// Replaces `walls`, a bit for each cell with each row starting a new byte, with a maze. Both sides
/// are odd. `stack` is only lent for its memory.
pub(super) fn carve(size: Size, random: &mut Random, walls: &mut [u8], stack: &mut Vec<u32>) {
    let stride = size.columns().next_multiple_of(8);
    let is_wall = |walls: &[u8], at: usize| walls[at / 8] >> (at % 8) & 1 == 1;
    let open = |walls: &mut [u8], at: usize| walls[at / 8] &= !(1 << (at % 8));
    let mut room = |side: usize| 2 * random.below(side.div_ceil(2) as u64) as usize;
    let (row, column) = (room(size.rows()), room(size.columns()));

    walls.fill(u8::MAX);
    open(walls, row * stride + column);
    stack.clear();
    // Under 2^30 cells, and 7 spare bits in each of 2^24 rows, fit in 32 bits.
    stack.push((row * stride + column) as u32);
    while let Some(&here) = stack.last() {
        let (row, column) = ((here / stride as u32) as usize, (here % stride as u32) as usize);
        let here = here as usize;
        let neighbours = [
            (row > 0, here.wrapping_sub(2 * stride)),
            (row + 1 < size.rows(), here + 2 * stride),
            (column > 0, here.wrapping_sub(2)),
            (column + 1 < size.columns(), here + 2),
        ];
        // Without a branch, since each is as likely as not. `here` is open, so it never counts.
        let (mut unseen, mut count) = ([here; 4], 0);
        for (exists, room) in neighbours {
            unseen[count % 4] = room;
            count += usize::from(is_wall(walls, if exists { room } else { here }));
        }
        if count == 0 {
            stack.pop();
            continue;
        }
        let next = unseen[((u128::from(random.word()) * count as u128) >> 64) as usize];
        open(walls, here.midpoint(next));
        open(walls, next);
        stack.push(next as u32);
    }
}
