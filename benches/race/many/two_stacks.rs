//! The best scalar rival from corner to corner among scattered walls: A* with two stacks (Hadlock).
//!
//! A move right or down keeps A*'s estimate, and one up or left adds 2. So it needs no heap: it goes
//! depth first by the former, and only when those run out does it try the latter from where it has been.

use wallfall::grid::Size;

pub struct TwoStacks {
    size: Size,
    /// With a row of walls above and below, and a wall between the rows.
    unseen: Vec<u8>,
    stack: Vec<u16>,
    /// The cells that have left the stack since the last detour.
    left: Vec<u16>,
    /// Each cell's step toward the diagonal. Trying that first makes it likelier to meet the goal soon.
    step_to_diagonal: Vec<u16>,
}

impl TwoStacks {
    pub fn new(size: Size) -> Self {
        let (rows, stride) = (size.rows(), size.columns() + 1);
        let len = (rows + 2) * stride;
        let is_below = |cell: usize| cell / stride * size.columns() > (cell % stride + 1) * rows;
        let step_to_diagonal =
            (0..len).map(|cell| if is_below(cell) { 1 } else { stride as u16 }).collect();
        Self {
            size,
            unseen: vec![0; len],
            stack: vec![0; len],
            left: vec![0; len],
            step_to_diagonal,
        }
    }

    pub fn distance(&mut self, walls: &[u8]) -> i32 {
        let (rows, columns) = (self.size.rows(), self.size.columns());
        let (unseen, stack, left) = (&mut self.unseen[..], &mut self.stack[..], &mut self.left[..]);
        let stride = columns + 1;
        for (unseen, walls) in unseen[stride..].chunks_mut(stride).zip(walls.chunks_exact(columns))
        {
            unseen.iter_mut().zip(walls).for_each(|(unseen, &wall)| *unseen = u8::from(wall == 0));
        }
        let (start, goal) = (stride, rows * stride + columns - 1);
        stack[0] = start as u16;
        let mut height = usize::from(unseen[goal] & std::mem::take(&mut unseen[start]));
        let mut distance = (rows + columns - 2) as i32;
        while height > 0 {
            let mut count = 0;
            while height > 0 {
                height -= 1;
                let cell = usize::from(stack[height]);
                if cell == goal {
                    return distance;
                }
                (left[count], count) = (cell as u16, count + 1);
                let last = usize::from(self.step_to_diagonal[cell]);
                for next in [cell + stride + 1 - last, cell + last] {
                    stack[height] = next as u16;
                    height += usize::from(std::mem::take(&mut unseen[next]));
                }
            }
            for cell in left[..count].iter().map(|&cell| usize::from(cell)) {
                for next in [cell - stride, cell - 1] {
                    stack[height] = next as u16;
                    height += usize::from(std::mem::take(&mut unseen[next]));
                }
            }
            distance += 2;
        }
        -1
    }
}
