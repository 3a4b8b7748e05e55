//! The falling-walls game on any grid.
//!
//! While walls fall, a cell that was reached may be lost and won again, so there is no frontier to
//! follow: every second moves the whole set, as on the 8x8 board. That suits long rows of bits
//! better than tiles. The rows lie end to end with a gap between them, so a move is one shift of
//! one long number, and the walls never move at all: at second `t` they are read `t` rows higher.
//!
//! Once the last wall has left, the rest is an ordinary search of an empty grid. That is what makes
//! the game end even when the moves cannot stay, or can never reach the goal.

mod dilation;
mod frame;

use std::iter;

use self::dilation::Dilation;
use self::frame::{Frame, Frames};
use super::tiles::Engine;
use super::tiles::tile::Starts;
use crate::grid::memory::{reserve, with_capacity, zeroed};
use crate::grid::{Grid, Moves, Point, Rules, Size, SizeError};

/// The buffers for games on grids of one size.
#[derive(Clone)]
pub(crate) struct FallingWalls {
    dilation: Dilation,
    /// The free cells at second 0, laid out like a frame, after one row with no walls that stands for
    /// all that is above the grid.
    free: Vec<u64>,
    /// The second at which the last wall is gone.
    all_clear: u32,
    frame: Frame,
    /// The grid from that second on, and where the player can be on it at first.
    cleared: Grid,
    survivors: Grid,
    /// For a route: every so many seconds, and all the seconds after one of those.
    checkpoints: Frames,
    replayed: Frames,
    /// The part of a route after the walls are gone.
    tail: Vec<Point>,
}

/// How the game stands when the walls no longer matter.
enum Outcome {
    /// The player enters this goal in the frame's second.
    Escaped(Point),
    /// No cell is left, or no time.
    Failed,
    /// The walls are gone, and the survivors are known.
    Survived,
}

impl FallingWalls {
    pub fn new(moves: &Moves, size: Size) -> Result<Self, SizeError> {
        let dilation = Dilation::new(moves, size)?;
        let stride = dilation.stride;
        let mut free = zeroed((size.rows() + 1) * stride)?;
        (0..size.columns()).for_each(|column| free[column / 64] |= 1 << (column % 64));
        Ok(Self {
            dilation,
            free,
            all_clear: 0,
            frame: Frame {
                stride,
                words: with_capacity(size.rows() * stride)?,
                ..Frame::default()
            },
            cleared: Grid::new(size.rows(), size.columns())?,
            survivors: Grid::try_solid(size)?,
            checkpoints: Frames::default(),
            replayed: Frames::default(),
            tail: Vec::new(),
        })
    }

    /// The fewest seconds from any start to a goal, if that is in `limit`.
    pub fn distance(
        &mut self,
        engine: &mut Engine,
        grid: &Grid,
        starts: &[Point],
        goals: &[Point],
        limit: u32,
    ) -> Option<u32> {
        let mut outcome = self.begin(grid, starts, goals);
        while outcome.is_none() {
            outcome = self.play_second(grid, goals, limit);
        }
        match outcome? {
            Outcome::Escaped(_) => Some(self.frame.second),
            Outcome::Failed => None,
            Outcome::Survived => {
                let (starts, limit) = (Starts::FreeCells(&self.survivors), limit - self.all_clear);
                Some(self.all_clear + engine.distance(&self.cleared, starts, goals, limit)?)
            }
        }
    }

    /// Replaces `route` with where the player stands at each second, and says whether there is one.
    ///
    /// Keeping every second would take rows² x columns bits. It keeps one in √rows instead, and plays
    /// each stretch again when the trace comes to it.
    pub fn route(
        &mut self,
        engine: &mut Engine,
        (rules, grid): (&Rules, &Grid),
        (starts, goals): (&[Point], &[Point]),
        limit: u32,
        route: &mut Vec<Point>,
    ) -> Result<bool, SizeError> {
        let mut outcome = self.begin(grid, starts, goals);
        let stretch = self.all_clear.isqrt().max(1);
        self.checkpoints.clear();
        while outcome.is_none() {
            if self.frame.second.is_multiple_of(stretch) {
                self.checkpoints.push(&self.frame)?;
            }
            outcome = self.play_second(grid, goals, limit);
        }
        self.tail.clear();
        match outcome {
            Some(Outcome::Escaped(goal)) => self.tail.push(goal),
            Some(Outcome::Survived) => {
                let (starts, limit) = (Starts::FreeCells(&self.survivors), limit - self.all_clear);
                engine.route((rules, &self.cleared), starts, goals, limit, &mut self.tail)?;
            }
            _ => {}
        }
        let Some(&first_of_tail) = self.tail.first() else { return Ok(false) };

        // The route is traced one stretch at a time, last first, each to where the later one began.
        let seconds = self.frame.second;
        route.clear();
        reserve(route, seconds as usize + self.tail.len())?;
        route.resize(seconds as usize, first_of_tail);
        route.extend(&self.tail);
        for first in (0..seconds).step_by(stretch as usize).rev() {
            let len = stretch.min(seconds - first);
            self.replay((first / stretch) as usize, len)?;
            let frames = self.replayed.as_slice();
            let is_at =
                |cell, second: u32| grid.contains(cell) && frames[second as usize].contains(cell);
            let part = &mut route[first as usize..][..=len as usize];
            rules.trace_back(part[len as usize], len, |_| true, is_at, &mut self.tail);
            part.copy_from_slice(&self.tail);
        }
        Ok(true)
    }

    /// Keeps `len` seconds, from a checkpoint on.
    fn replay(&mut self, checkpoint: usize, len: u32) -> Result<(), SizeError> {
        self.frame.copy_from(&self.checkpoints.as_slice()[checkpoint])?;
        self.replayed.clear();
        self.replayed.push(&self.frame)?;
        for _ in 1..len {
            self.dilation.apply(&mut self.frame);
            self.drop_walls();
            self.replayed.push(&self.frame)?;
        }
        Ok(())
    }

    /// Sets up second 0, at which the player may already be on a goal.
    fn begin(&mut self, grid: &Grid, starts: &[Point], goals: &[Point]) -> Option<Outcome> {
        let stride = self.frame.stride;
        let (no_walls, rows) = self.free.split_at_mut(stride);
        rows.fill(0);
        for (row, words) in rows.chunks_mut(stride).enumerate() {
            for (at, byte) in grid.packed_row(row).enumerate() {
                words[at / 8] |= u64::from(byte) << (at % 8 * 8);
            }
        }
        self.all_clear = rows.chunks(stride).skip_while(|row| row == &no_walls).count() as u32;

        self.frame.second = 0;
        self.frame.reset(0..grid.rows());
        for start in starts.iter().filter(|&&start| grid.is_free(start)) {
            self.frame.words[start.row * stride + start.column / 64] |= 1 << (start.column % 64);
        }
        self.goal_entered(grid, goals).map(Outcome::Escaped)
    }

    /// Lets the player move and the walls fall, unless the walls no longer matter.
    fn play_second(&mut self, grid: &Grid, goals: &[Point], limit: u32) -> Option<Outcome> {
        if self.frame.rows.is_empty() || self.frame.second == limit {
            return Some(Outcome::Failed);
        } else if self.frame.second == self.all_clear {
            self.survivors.free.fill(0);
            for (row, words) in
                self.frame.rows.clone().zip(self.frame.words.chunks(self.frame.stride))
            {
                self.survivors.set_row(row, words.iter().flat_map(|word| word.to_le_bytes()));
            }
            return Some(Outcome::Survived);
        }
        self.dilation.apply(&mut self.frame);
        let entered = self.goal_entered(grid, goals);
        self.drop_walls();
        entered.map(Outcome::Escaped)
    }

    /// The first goal in reading order that is in the frame, and has no wall on it now.
    fn goal_entered(&self, grid: &Grid, goals: &[Point]) -> Option<Point> {
        let fallen = self.frame.second as usize;
        let is_free =
            |Point { row, column }| row < fallen || grid.is_free(Point::new(row - fallen, column));
        let is_entered =
            |&goal: &Point| grid.contains(goal) && self.frame.contains(goal) && is_free(goal);
        goals.iter().copied().filter(is_entered).min()
    }

    /// Ends a second. The player lives on the cells that are free both before the walls fall and after.
    fn drop_walls(&mut self) {
        let Frame { second, ref rows, stride, ref mut words } = self.frame;
        let fallen = second as usize;
        // The rows that the walls have left need only their gaps emptied.
        let clear_rows = fallen.saturating_sub(rows.start).min(rows.len());
        let (clear, walled) = words.split_at_mut(clear_rows * stride);
        let gap = self.cleared.columns() / 64;
        for row in clear.chunks_exact_mut(stride) {
            iter::zip(&mut row[gap..], &self.free[gap..]).for_each(|(word, free)| *word &= free);
        }
        let after = &self.free[rows.start.saturating_sub(fallen) * stride..];
        for (word, (after, before)) in walled.iter_mut().zip(iter::zip(after, &after[stride..])) {
            *word &= before & after;
        }
        self.frame.second += 1;
        self.frame.trim();
    }
}
