//! BFS and DFS, visit by visit: the order, the tree, and the queue or the stack.
//!
//! The engine gives only the order, and the tree follows from it. Of the earlier cells with a move to
//! a cell, the first is the one that put it in the queue. In a DFS they are all still on the stack,
//! or one would have gone there already, and so the last is the one that entered it.

use std::iter;

use super::{EndCells, Key, Scene, count};
use crate::grid::memory::{with_capacity, zeroed};
use crate::grid::{Grid, Point, Rules, RulesError, Searcher};
use crate::picture::Subject;
use crate::picture::blocks::Blocks;
use crate::picture::frame::{Frame, Mark, arrow};
use crate::picture::svg::BANDS;

pub struct Order {
    is_depth_first: bool,
    columns: usize,
    visits: Vec<Visit>,
    /// The first visit to a goal.
    arrival: Option<usize>,
}

#[derive(Clone, Copy)]
struct Visit {
    /// Its place in reading order.
    cell: u32,
    /// The visit that found it. A root has its own.
    parent: u32,
}

impl Order {
    pub fn new(
        subject: Subject,
        rules: &Rules,
        grid: &Grid,
        ends: &EndCells,
    ) -> Result<Self, RulesError> {
        let (searcher, columns) = (Searcher::new(rules, grid.size())?, grid.columns());
        let is_depth_first = subject == Subject::Dfs;
        let order: Box<dyn Iterator<Item = Point>> = match is_depth_first {
            true => Box::new(searcher.dfs(grid, &ends.starts)?),
            false => Box::new(searcher.bfs(grid, &ends.starts)?),
        };
        let index = |cell: Point| cell.row * columns + cell.column;
        // For each cell, its visit plus one.
        let mut numbers: Vec<u32> = zeroed(grid.size().cells())?;
        let visit_to = |numbers: &[u32], cell| {
            grid.contains(cell).then(|| numbers[index(cell)].checked_sub(1)).flatten()
        };
        let mut visits = with_capacity(grid.size().cells())?;
        for (cell, visit) in order.zip(0..) {
            let sources = rules.moves().vectors().iter().filter_map(|&vector| {
                let from = cell.minus(vector);
                let earlier = visit_to(&numbers, from)?;
                rules.may_pass(from, vector, |beside| grid.is_free(beside)).then_some(earlier)
            });
            let parent = if is_depth_first { sources.max() } else { sources.min() };
            visits.push(Visit { cell: index(cell) as u32, parent: parent.unwrap_or(visit) });
            numbers[index(cell)] = visit + 1;
        }
        if !is_depth_first {
            // A BFS has all its starts in the queue before it begins.
            for root in ends.starts.iter().filter_map(|&start| visit_to(&numbers, start)) {
                visits[root as usize].parent = root;
            }
        }
        let arrival = ends.goals.iter().filter_map(|&goal| visit_to(&numbers, goal)).min();
        Ok(Self { is_depth_first, columns, visits, arrival: arrival.map(|visit| visit as usize) })
    }

    fn cell(&self, visit: usize) -> Point {
        let index = self.visits[visit].cell as usize;
        Point::new(index / self.columns, index % self.columns)
    }

    fn parent(&self, visit: usize) -> Option<usize> {
        Some(self.visits[visit].parent as usize).filter(|&parent| parent != visit)
    }

    /// From a visit back to its root.
    fn branch(&self, visit: Option<usize>) -> impl Iterator<Item = usize> {
        iter::successors(visit, |&visit| self.parent(visit))
    }

    /// How many cells are in the tree when a visit has been made.
    fn found_by(&self, visit: usize) -> usize {
        let made = self.visits.len().min(visit + 1);
        if self.is_depth_first {
            return made;
        }
        let later = (made..self.visits.len()).map(|later| self.parent(later));
        made + later.take_while(|parent| parent.is_none_or(|parent| parent <= visit)).count()
    }

    /// The queue, or the stack with the visit itself on top.
    fn pending(&self, visit: usize) -> Vec<usize> {
        match self.is_depth_first {
            true => self.branch(Some(visit)).collect(),
            false => (visit + 1..self.found_by(visit)).collect(),
        }
    }

    /// The move that led to a visit, as text.
    fn sign(&self, visit: usize) -> char {
        let Some(parent) = self.parent(visit) else { return 'S' };
        let (from, to) = (self.cell(parent), self.cell(visit));
        let vector = (to.row.cmp(&from.row) as i32, to.column.cmp(&from.column) as i32);
        arrow(vector).unwrap_or('+')
    }

    fn name(&self) -> &'static str {
        if self.is_depth_first { "DFS" } else { "BFS" }
    }

    fn container(&self) -> &'static str {
        if self.is_depth_first { "stack" } else { "queue" }
    }

    fn pending_meaning(&self) -> &'static str {
        if self.is_depth_first { "on the stack" } else { "in the queue" }
    }

    /// Adds the queue or the stack, and the cell that is being visited.
    fn show_progress(&self, frame: &mut Frame, blocks: Blocks<'_>) {
        let pending = self.pending(frame.moment);
        for &visit in &pending {
            frame.marks[blocks.index_of(self.cell(visit))] = Mark::Pending;
        }
        frame.marks[blocks.index_of(self.cell(frame.moment))] = Mark::Current;
        let (name, container) = (self.name(), self.container());
        frame.title =
            format!("{name} visit {}: {container} of {}", frame.moment + 1, pending.len());
    }

    /// Adds the branch that leads to a goal.
    fn show_result(&self, frame: &mut Frame, blocks: Blocks<'_>) {
        frame.route = blocks.along(self.branch(self.arrival).map(|visit| self.cell(visit)));
        frame.route.reverse();
        frame.signs.extend(frame.route.iter().skip(1).map(|&block| (block, '*')));
        frame.signs.extend(frame.route.first().map(|&block| (block, 'S')));
        frame.signs.extend(frame.route.last().map(|&block| (block, 'G')));
        frame.title = format!("{} done", self.name());
    }
}

impl Scene for Order {
    fn caption(&self) -> String {
        let visits = format!("{} visits {}", self.name(), count(self.visits.len(), "cell"));
        let Some(arrival) = self.arrival else { return visits };
        let moves = count(self.branch(Some(arrival)).count() - 1, "move");
        format!("{visits}; its tree reaches {} in {moves}", self.cell(arrival))
    }

    /// The frame after the last visit has an empty queue or stack.
    fn last_moment(&self) -> usize {
        self.visits.len()
    }

    fn unit(&self) -> &'static str {
        "visit"
    }

    fn keys(&self) -> Vec<(Key, String)> {
        let keys = [
            (Key::Ramp(Mark::Visited), "first to last visit"),
            (Key::Tile(Mark::Current), "being visited"),
            (Key::Tile(Mark::Pending), self.pending_meaning()),
            (Key::Tile(Mark::Unvisited), "not met"),
            (Key::Tile(Mark::Wall), "wall"),
            (Key::Tree, "tree"),
            (Key::Route, "branch to the goal"),
            (Key::Start, "start"),
            (Key::Goal, "goal"),
        ];
        keys.map(|(key, meaning)| (key, meaning.into())).into()
    }

    fn signs(&self) -> Vec<(&'static str, &'static str)> {
        vec![
            ("#", "wall"),
            ("S", "start"),
            ("@", "being visited"),
            ("o", self.pending_meaning()),
            ("^v<>", "visited, by that move"),
            ("+", "visited"),
            ("*", "branch to the goal"),
            ("G", "goal"),
        ]
    }

    fn record(
        &self,
        blocks: Blocks<'_>,
        moments: &[usize],
        draw: &mut dyn FnMut(Frame),
    ) -> Result<(), RulesError> {
        let blank = |block| if blocks.is_wall(block) { Mark::Wall } else { Mark::Unvisited };
        let mut marks = Vec::from_iter(blocks.points().map(blank));
        let has_numbers = blocks.fit_numbers();
        let (mut drawn_visits, mut drawn_tree) = (0, 0);
        for &moment in moments {
            let mut frame = Frame { moment, ..Frame::default() };
            let visits = self.visits.len().min(moment + 1);
            for visit in drawn_visits..visits {
                let mark = &mut marks[blocks.index_of(self.cell(visit))];
                if matches!(mark, Mark::Wall | Mark::Unvisited) {
                    *mark = Mark::Visited(
                        (visit as u64 * BANDS as u64 / self.visits.len() as u64) as u8,
                    );
                }
                let number = || (self.cell(visit), (visit + 1).to_string());
                frame.numbers.extend(has_numbers.then(number));
            }
            drawn_visits = visits;
            frame.marks = marks.clone();
            if moment < self.visits.len() {
                self.show_progress(&mut frame, blocks);
            }
            if blocks.are_cells() {
                let found = self.found_by(moment);
                let link = |visit| Some([self.cell(self.parent(visit)?), self.cell(visit)]);
                frame.links = (drawn_tree..found).filter_map(link).collect();
                drawn_tree = found;
                let done = (0..visits).filter(|&visit| {
                    matches!(frame.marks[self.visits[visit].cell as usize], Mark::Visited(_))
                });
                frame.signs = done.map(|visit| (self.cell(visit), self.sign(visit))).collect();
            }
            if moment == self.visits.len() {
                self.show_result(&mut frame, blocks);
            }
            draw(frame);
        }
        Ok(())
    }
}
