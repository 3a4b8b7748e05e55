//! A set of cells that makes every move at once: where the player can be, or the front of a fire.

use std::ops::Range;
use std::slice;

use super::planes::{
    BLOCK, Obstacles, Plane, Planes, Reservations, Spans, Term, add_span, words_of,
};
use crate::grid::memory;

/// The cells at one second.
#[derive(Clone)]
struct Set {
    plane: Plane,
    /// It has no cell outside these, so a thin front costs little on a large grid.
    spans: Spans,
    /// Its cells after each move.
    moved: Vec<Term>,
}

#[derive(Clone)]
pub struct Flood {
    /// At this second and the last, by turns.
    sets: [Set; 2],
    is_odd: bool,
    /// The most blocks that a move crosses.
    reach: usize,
    spare: Spans,
}

impl Flood {
    /// The `moves` must fit on the grid.
    pub fn new(reservations: &mut Reservations, moves: &[(isize, isize)]) -> Self {
        let layout = reservations.layout;
        let rise = moves.iter().map(|(down, _)| down.unsigned_abs()).max().unwrap_or(0);
        let bits = moves.iter().map(|&vector| layout.bits(vector).unsigned_abs()).max();
        let mut set = || {
            let plane = reservations.plane(rise);
            let moved = moves.iter().map(|&vector| plane.moved(layout.bits(vector))).collect();
            Set { plane, spans: Spans::new(), moved }
        };
        let reach = bits.unwrap_or(0).div_ceil(64 * BLOCK as u64) as usize;
        Self { sets: [set(), set()], is_odd: false, reach, spare: Spans::new() }
    }

    #[inline(always)]
    fn now(&self) -> &Set {
        &self.sets[usize::from(self.is_odd)]
    }

    pub fn plane(&self) -> Plane {
        self.now().plane
    }

    /// It has no cell outside these blocks.
    pub fn spans(&self) -> &[Range<usize>] {
        &self.now().spans
    }

    pub fn is_empty(&self) -> bool {
        self.now().spans.is_empty()
    }

    /// Words outside which neither it nor its next step has a cell.
    pub fn surroundings(&self) -> Range<usize> {
        let (Some(first), Some(last)) = (self.now().spans.first(), self.now().spans.last()) else {
            return 0..0;
        };
        words_of(&(first.start.saturating_sub(self.reach)..last.end + self.reach))
    }

    /// Empties it, and gives its plane to be filled.
    pub fn restart(&mut self, planes: &mut Planes) -> Plane {
        let now = &mut self.sets[usize::from(self.is_odd)];
        let words = planes.get_mut(now.plane);
        now.spans.drain(..).for_each(|span| words[words_of(&span)].fill(0));
        now.spans.push(0..planes.layout.blocks);
        now.plane
    }

    /// Replaces its cells with those one move away, less the `obstacles`.
    #[inline]
    pub fn step(&mut self, planes: &mut Planes, obstacles: Obstacles<'_>) {
        let [even, odd] = &mut self.sets;
        let (now, before) = if self.is_odd { (odd, even) } else { (even, odd) };
        self.spare.clear();
        for span in &now.spans {
            let end = planes.layout.blocks.min(span.end + self.reach);
            add_span(&mut self.spare, span.start.saturating_sub(self.reach)..end);
        }
        let Set { plane: next, spans: stale, .. } = before;
        let mut written = self.spare.iter().peekable();
        for span in &*stale {
            while written.next_if(|earlier| earlier.end < span.end).is_some() {}
            if written.peek().is_none_or(|cover| cover.start > span.start) {
                planes.get_mut(*next)[words_of(span)].fill(0);
            }
        }
        planes.assign(*next, &now.moved, obstacles, &self.spare, stale);
        self.is_odd = !self.is_odd;
    }

    /// Drops the cells that are `obstacles`.
    #[inline]
    pub fn remove(&mut self, planes: &mut Planes, obstacles: Obstacles<'_>) {
        let Set { plane, spans, .. } = &mut self.sets[usize::from(self.is_odd)];
        planes.assign(
            *plane,
            slice::from_ref(&plane.in_place()),
            obstacles,
            spans,
            &mut self.spare,
        );
        memory::swap(spans, &mut self.spare);
    }

    /// Adds its cells to `all`.
    pub fn add_to(&mut self, planes: &mut Planes, all: Plane) {
        let now = &self.sets[usize::from(self.is_odd)];
        let both = [all.in_place(), now.plane.in_place()];
        planes.assign(all, &both, Obstacles::default(), &now.spans, &mut self.spare);
    }
}
