//! A* over jump points.
//!
//! No table holds the best cost of each cell. A jump point may be queued more than once, the first to
//! come out is the best, and one bit closes its cell. A diagonal jump does not end where a straight
//! one branches off it, so an edge is a diagonal run followed by a straight one.

use super::length::{Cost, DIAGONAL, STRAIGHT, unobstructed};
use super::lines::{Cell, Lines, has_bit, set_bit};
use super::pruning::{Heading, NO_HEADING, STEPS, Successors};
use super::radix_heap::RadixHeap;
use crate::grid::engines::tiles::Limit;
use crate::grid::memory::zeroed;
use crate::grid::{Point, SizeError};

/// Of [`Lines::each_way`], the one that is in reading order. Sets of cells use its bits.
pub const READING_ORDER: usize = 1;

/// A [bounded](Jumps::Bounded) jump may be this much longer than the whole route is thought to be.
const SPARE_STEPS: u32 = 4;

/// How far a jump may go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Jumps {
    /// To the next jump point, which on an open map may be across all of it.
    Whole,
    /// No further than the route is long, so that a short query takes the same time on any map
    /// (Sturtevant and Rabin's bounded JPS). Of equal routes it may find another.
    Bounded,
}

/// A place in the list of closed nodes.
pub type NodeId = u32;

/// A jump point, and how it was reached. A start has no heading, and no parent.
#[derive(Clone, Copy)]
struct Node {
    cell: Cell,
    parent: NodeId,
    heading: u8,
}

/// The smallest rectangle that holds every goal. The way to it is never longer than to any of them.
#[derive(Clone, Copy, Default)]
struct Bounds {
    first: Cell,
    last: Cell,
}

impl Bounds {
    fn of(cells: &[Cell]) -> Option<Self> {
        cells.iter().map(|&cell| Self { first: cell, last: cell }).reduce(|a, b| Self {
            first: (a.first.0.min(b.first.0), a.first.1.min(b.first.1)),
            last: (a.last.0.max(b.last.0), a.last.1.max(b.last.1)),
        })
    }

    #[inline(always)]
    fn estimate(self, (row, column): Cell) -> Cost {
        let outside = |at: i32, first: i32, last: i32| (first - at).max(at - last).max(0) as u32;
        unobstructed(
            outside(row, self.first.0, self.last.0),
            outside(column, self.first.1, self.last.1),
        )
    }
}

/// The buffers of a search.
#[derive(Clone)]
pub struct JumpSearch {
    successors: &'static Successors,
    bounds: Bounds,
    /// The steps after which a jump from the latest node may end.
    longest_jump: u32,
    is_goal: Vec<u8>,
    is_closed: Vec<u8>,
    closed: Vec<Node>,
    open: RadixHeap<Node>,
}

impl JumpSearch {
    pub fn new(map: &[Lines; 4], successors: &'static Successors) -> Result<Self, SizeError> {
        let bytes = map[READING_ORDER].bits() / 8;
        Ok(Self {
            successors,
            bounds: Bounds::default(),
            longest_jump: u32::MAX,
            is_goal: zeroed(bytes)?,
            is_closed: zeroed(bytes)?,
            closed: Vec::new(),
            open: RadixHeap::new(),
        })
    }

    /// The nearest goal and its cost. The starts and the goals must be free.
    pub fn run(
        &mut self,
        map: &mut [Lines; 4],
        [starts, goals]: [&[Cell]; 2],
        jumps: Jumps,
        limit: Limit,
    ) -> Option<(NodeId, Cost)> {
        self.bounds = Bounds::of(goals)?;
        for node in self.closed.drain(..) {
            set_bit(&mut self.is_closed, map[READING_ORDER].bit(node.cell), false);
        }
        self.open.clear();
        starts.iter().for_each(|&start| self.push(map, start, 0, NO_HEADING, 0));

        goals.iter().for_each(|&goal| self.set_goal(map, goal, true));
        let found = self.nearest_goal(map, jumps, limit);
        goals.iter().for_each(|&goal| self.set_goal(map, goal, false));
        found
    }

    fn set_goal(&mut self, map: &mut [Lines; 4], goal: Cell, is_goal: bool) {
        set_bit(&mut self.is_goal, map[READING_ORDER].bit(goal), is_goal);
        map.iter_mut().for_each(|lines| lines.set_goal(goal, is_goal));
    }

    fn nearest_goal(
        &mut self,
        map: &[Lines; 4],
        jumps: Jumps,
        limit: Limit,
    ) -> Option<(NodeId, Cost)> {
        let mut rounds = 0;
        let mut found: Option<(NodeId, Cost)> = None;
        while let Some((estimate, node)) = self.open.pop() {
            if found.is_some_and(|(_, cost)| estimate > cost)
                || limit.is_cancelled_after(&mut rounds)
            {
                break;
            }
            let bit = map[READING_ORDER].bit(node.cell);
            if has_bit(&self.is_closed, bit) {
                continue;
            }
            set_bit(&mut self.is_closed, bit, true);
            let id = self.closed.len() as NodeId;
            self.closed.push(node);
            if has_bit(&self.is_goal, bit) {
                if found.is_none_or(|(other, _)| node.cell < self.closed[other as usize].cell) {
                    found = Some((id, estimate));
                }
                // Another goal may be as near, and before this one in reading order.
                if node.cell == self.bounds.first {
                    break;
                }
                continue;
            }

            self.longest_jump = match jumps {
                Jumps::Whole => u32::MAX,
                Jumps::Bounded => (estimate / STRAIGHT) as u32 + SPARE_STEPS,
            };
            let cost = estimate - self.bounds.estimate(node.cell);
            let mut headings =
                self.successors[usize::from(node.heading)][map[READING_ORDER].around(bit)];
            while headings != 0 {
                let heading = headings.trailing_zeros() as Heading;
                headings &= headings - 1;
                if heading.is_multiple_of(2) {
                    self.jump_straight(map, node.cell, cost, heading, id);
                } else {
                    self.jump_diagonally(map, node.cell, cost, heading, id);
                }
            }
        }
        found
    }

    #[inline(always)]
    fn jump_straight(
        &mut self,
        map: &[Lines; 4],
        from: Cell,
        cost: Cost,
        heading: Heading,
        parent: NodeId,
    ) {
        if let Some(steps) = map[heading / 2].jump(from, self.longest_jump) {
            let (down, right) = STEPS[heading];
            let cell = (from.0 + down * steps as i32, from.1 + right * steps as i32);
            self.push(map, cell, cost + Cost::from(steps) * STRAIGHT, heading, parent);
        }
    }

    /// The first step must be legal.
    #[inline(always)]
    fn jump_diagonally(
        &mut self,
        map: &[Lines; 4],
        mut cell: Cell,
        mut cost: Cost,
        heading: Heading,
        parent: NodeId,
    ) {
        let (down, right) = STEPS[heading];
        let branches = [heading - 1, (heading + 1) % 8];
        let natural = 1 << heading | 1 << branches[0] | 1 << branches[1];
        for steps in 1.. {
            (cell, cost) = ((cell.0 + down, cell.1 + right), cost + DIAGONAL);
            let bit = map[READING_ORDER].bit(cell);
            let headings = self.successors[heading][map[READING_ORDER].around(bit)];
            let is_jump_point = headings & !natural != 0 || has_bit(&self.is_goal, bit);
            if is_jump_point || steps > self.longest_jump {
                return self.push(map, cell, cost, heading, parent);
            }
            for branch in branches {
                self.jump_straight(map, cell, cost, branch, parent);
            }
            if headings & 1 << heading == 0 {
                return;
            }
        }
    }

    #[inline(always)]
    fn push(&mut self, map: &[Lines; 4], cell: Cell, cost: Cost, heading: Heading, parent: NodeId) {
        if !has_bit(&self.is_closed, map[READING_ORDER].bit(cell)) {
            let node = Node { cell, parent, heading: heading as u8 };
            self.open.push(cost + self.bounds.estimate(cell), node);
        }
    }

    /// Replaces `route` with every cell from a start to a closed node.
    pub fn trace_back(&self, end: NodeId, route: &mut Vec<Point>) {
        let point = |(row, column): Cell| Point::new(row as usize, column as usize);
        let mut node = self.closed[end as usize];
        route.clear();
        route.push(point(node.cell));
        while usize::from(node.heading) != NO_HEADING {
            let (mut cell, parent) = (node.cell, self.closed[node.parent as usize]);
            // Backwards, an edge is straight along its longer side until the rest is a diagonal.
            while cell != parent.cell {
                let (rows, columns) = (parent.cell.0 - cell.0, parent.cell.1 - cell.1);
                cell.0 += if rows.abs() >= columns.abs() { rows.signum() } else { 0 };
                cell.1 += if columns.abs() >= rows.abs() { columns.signum() } else { 0 };
                route.push(point(cell));
            }
            node = parent;
        }
        route.reverse();
    }
}

#[cfg(test)]
mod tests {
    use crate::grid::{Diagonals, Grid, Octile, Point};

    /// Plain Dijkstra finds the same lengths, so only the work shows that the search prunes.
    #[test]
    fn only_the_ends_and_the_corners_of_walls_on_the_way_are_closed() {
        let is_wall = |Point { row, column }| match column {
            20..23 => (3..10).contains(&row),
            50..53 => (12..25).contains(&row),
            _ => false,
        };
        let grid = Grid::from_fn(40, 100, |at| !is_wall(at)).unwrap();
        let (start, goal) = (Point::new(20, 30), Point::new(22, 90));
        for rule in Diagonals::ALL {
            let mut map = Octile::new(&grid, rule).unwrap();
            map.route(&[start], &[goal]).unwrap();
            let closed: Vec<_> = map.search.closed.iter().map(|node| node.cell).collect();
            let corner = if rule == Diagonals::BothFree { (25, 53) } else { (25, 52) };
            assert_eq!(closed, [(20, 30), corner, (22, 90)], "{rule}");
        }
    }
}
