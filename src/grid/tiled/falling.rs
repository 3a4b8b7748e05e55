//! The falling-walls game on any grid.
//!
//! While walls fall, a cell that was reached may be lost and won again, so there is no front to
//! follow: every second moves the whole set, as on the 8x8 board. That suits long rows of bits
//! better than tiles. The rows lie end to end with a gap between them, so a move is one shift of
//! one long number, and the walls never move at all: at second `t` they are read `t` rows higher.
//!
//! Once the last wall has left, the rest is an ordinary [`Search`] of an empty grid. That is what
//! makes the game end even when the moves cannot stay, or can never reach the goal.

use std::collections::BTreeMap;
use std::ops::Range;
use std::{fmt, iter, mem};

use crate::grid::search::trace_back;
use crate::grid::{Grid, Moves, Point, Search, SizeError};

/// The most that seconds x rows x words in a row can be: 8192x8192, which takes some 20 s.
const MAX_WORK: u64 = 1 << 33;

/// A grid whose walls fall one row each second, and the moves of its player.
///
/// Each second the player moves to a free cell, and wins at once if it is the goal. Then every
/// wall falls a row, those in the bottom row vanish, and one that lands on the player ends the
/// attempt. Standing still is allowed only if it is one of the moves.
///
/// A query takes up to rows² x columns / 64 word operations for each move.
///
/// ```
/// use wallfall::grid::{Falling, Grid, Moves, Point};
///
/// let grid = Grid::from_rows(&["...", "##.", "..."], b'.')?;
/// let (start, goal) = (Point::new(2, 1), Point::new(0, 0));
/// assert_eq!(Falling::new(&grid, &Moves::four())?.distance(&[start], goal), Some(5));
/// # Ok::<(), wallfall::grid::SizeError>(())
/// ```
#[derive(Clone)]
pub struct Falling<'g> {
    grid: &'g Grid,
    moves: Moves,
    sweeps: Vec<Sweep>,
    /// Words in a row, with a gap after its cells that is as wide as the longest move.
    stride: usize,
    /// An empty row, which stands for all that is above the grid, then the grid's rows.
    free: Vec<u64>,
    /// The second at which the last wall is gone.
    all_clear: u32,
}

/// Moves that form a product: each of `downs` with each of `rights`. The king's nine are one.
#[derive(Clone)]
struct Sweep {
    downs: Vec<isize>,
    rights: Vec<isize>,
}

/// Where the player can be at one second.
#[derive(Clone, Default)]
struct Frame {
    second: u32,
    /// No other row has a cell, and only these are stored.
    rows: Range<usize>,
    words: Vec<u64>,
}

/// What a second needs to work in.
#[derive(Default)]
struct Scratch {
    padded: Vec<u64>,
    widened: Vec<u64>,
    moved: Vec<u64>,
}

enum Ending {
    Won(u32),
    Lost,
    /// The walls are gone, and the player can be on the free cells of this grid.
    Clear(Grid),
}

impl<'g> Falling<'g> {
    /// Prepares a game that begins with the walls of `grid`.
    ///
    /// # Errors
    ///
    /// If rows² x columns is over 2³⁹, with the columns rounded up to a multiple of 64. The largest
    /// square is 8,192 by 8,192.
    pub fn new(grid: &'g Grid, moves: &Moves) -> Result<Self, SizeError> {
        let (rows, columns) = (grid.rows(), grid.columns());
        if (rows as u64).pow(2) * columns.div_ceil(64) as u64 > MAX_WORK {
            return Err(SizeError::TooLargeToFall { rows, columns });
        }
        let moves = moves.within(rows, columns);
        let gap = moves.vectors().iter().map(|(_, right)| right.unsigned_abs() as usize).max();
        let stride = (columns + gap.unwrap_or(0)).div_ceil(64);

        let mut free = vec![0; (rows + 1) * stride];
        let (sky, below) = free.split_at_mut(stride);
        (0..columns).for_each(|column| sky[column / 64] |= 1 << (column % 64));
        for (row, words) in below.chunks_mut(stride).enumerate() {
            for (at, byte) in grid.packed_row(row).enumerate() {
                words[at / 8] |= u64::from(byte) << (at % 8 * 8);
            }
        }
        let all_clear = below.chunks(stride).skip_while(|row| row == &sky).count() as u32;
        Ok(Self { grid, sweeps: sweeps(&moves), moves, stride, free, all_clear })
    }

    /// The fewest seconds from any start to `goal`; `None` if the player is trapped.
    #[must_use]
    pub fn distance(&self, starts: &[Point], goal: Point) -> Option<u32> {
        match self.play(starts, goal, |_| {}) {
            Ending::Won(second) => Some(second),
            Ending::Lost => None,
            Ending::Clear(alive) => {
                let rest = Search::new(&self.cleared(), &self.moves).distance_from(&alive, goal)?;
                Some(self.all_clear + rest)
            }
        }
    }

    /// Where the player stands at each second of a fastest escape; `None` if there is none.
    #[must_use]
    pub fn route(&self, starts: &[Point], goal: Point) -> Option<Vec<Point>> {
        // Keeping every second would take rows² x columns bits. Keep one in √rows instead, and
        // play each stretch again when the trace comes to it.
        let stretch = self.all_clear.isqrt().max(1);
        let mut saved = Vec::new();
        let save = |frame: &Frame| {
            saved.extend(frame.second.is_multiple_of(stretch).then(|| frame.clone()));
        };
        let (second, rest) = match self.play(starts, goal, save) {
            Ending::Won(second) => (second, vec![goal]),
            Ending::Lost => return None,
            Ending::Clear(alive) => (
                self.all_clear,
                Search::new(&self.cleared(), &self.moves).route_from(&alive, goal)?,
            ),
        };

        let (mut replay, mut scratch) = (Vec::<Frame>::new(), Scratch::default());
        let mut route = trace_back(&self.moves, rest[0], second, |point, second| {
            if replay.first().is_none_or(|first| first.second > second) {
                replay.clear();
                let mut frame = mem::take(&mut saved[(second / stretch) as usize]);
                while frame.second < second {
                    replay.push(frame.clone());
                    self.tick(&mut frame, &mut scratch, None);
                }
                replay.push(frame);
            }
            self.holds(&replay[(second % stretch) as usize], point)
        });
        route.extend(&rest[1..]);
        Some(route)
    }

    /// Shows `watch` each second until the game is decided or the walls are gone.
    fn play(&self, starts: &[Point], goal: Point, mut watch: impl FnMut(&Frame)) -> Ending {
        let rows = 0..self.grid.rows();
        let mut frame = Frame { second: 0, words: vec![0; rows.len() * self.stride], rows };
        for start in starts.iter().filter(|&&start| self.grid.is_free(start)) {
            frame.words[start.row * self.stride + start.column / 64] |= 1 << (start.column % 64);
        }
        let mut won = self.holds(&frame, goal);
        let mut scratch = Scratch::default();
        while !won {
            if frame.rows.is_empty() {
                return Ending::Lost;
            } else if frame.second == self.all_clear {
                return Ending::Clear(self.to_grid(&frame));
            }
            watch(&frame);
            won = self.tick(&mut frame, &mut scratch, Some(goal));
        }
        Ending::Won(frame.second)
    }

    /// Plays one second, and says whether the player can enter `goal` in it.
    fn tick(&self, frame: &mut Frame, scratch: &mut Scratch, goal: Option<Point>) -> bool {
        let before = frame.second as usize;
        self.spread(frame, scratch);
        frame.second += 1;
        let is_free = |goal: Point| {
            goal.row < before || self.grid.is_free(Point::new(goal.row - before, goal.column))
        };
        let won = goal.is_some_and(|goal| self.holds(frame, goal) && is_free(goal));

        // A player lives on a cell that is free both before the walls fall and after. The rows
        // that the walls have left need only their gap emptied.
        let stride = self.stride;
        let clear_rows = before.saturating_sub(frame.rows.start).min(frame.rows.len());
        let (clear, walled) = frame.words.split_at_mut(clear_rows * stride);
        for row in clear.chunks_exact_mut(stride) {
            let gap = self.grid.columns() / 64;
            iter::zip(&mut row[gap..], &self.free[gap..]).for_each(|(word, free)| *word &= free);
        }
        let after = &self.free[frame.rows.start.saturating_sub(before) * stride..];
        for (word, (after, now)) in walled.iter_mut().zip(iter::zip(after, &after[stride..])) {
            *word &= now & after;
        }

        let is_empty = |row: &&[u64]| row.iter().all(|&word| word == 0);
        frame.rows.end -= frame.words.rchunks(stride).take_while(is_empty).count();
        frame.words.truncate(frame.rows.len() * stride);
        let above = frame.words.chunks(stride).take_while(is_empty).count();
        frame.rows.start += above;
        frame.words.drain(..above * stride);
        won
    }

    /// Makes every move from every cell of `frame`, with no regard for walls.
    fn spread(&self, frame: &mut Frame, Scratch { padded, widened, moved }: &mut Scratch) {
        let stride = self.stride;
        let shifted = |down: isize| {
            let clamp = |row: usize| row.saturating_add_signed(down).min(self.grid.rows());
            clamp(frame.rows.start)..clamp(frame.rows.end)
        };
        let downs = || self.sweeps.iter().flat_map(|sweep| &sweep.downs).copied();
        let rows =
            shifted(downs().min().unwrap_or(0)).start..shifted(downs().max().unwrap_or(0)).end;

        padded.clear();
        padded.resize(stride + 1, 0);
        padded.extend(&frame.words);
        padded.extend(iter::repeat_n(0, stride + 1));
        zero(moved, rows.len() * stride);
        for sweep in &self.sweeps {
            zero(widened, frame.words.len());
            for &right in &sweep.rights {
                let (words, bits) = (right.div_euclid(64), right.rem_euclid(64));
                let from = &padded[stride.wrapping_add_signed(-words)..];
                for (word, (low, high)) in widened.iter_mut().zip(iter::zip(from, &from[1..])) {
                    *word |= high << bits | low >> 1 >> (63 - bits);
                }
            }
            for (down, to) in sweep.downs.iter().map(|&down| (down, shifted(down))) {
                if !to.is_empty() {
                    let from = &widened
                        [(to.start.wrapping_add_signed(-down) - frame.rows.start) * stride..];
                    let to = &mut moved[(to.start - rows.start) * stride..][..to.len() * stride];
                    iter::zip(to, from).for_each(|(word, from)| *word |= from);
                }
            }
        }
        frame.rows = rows;
        mem::swap(&mut frame.words, moved);
    }

    fn holds(&self, frame: &Frame, point: Point) -> bool {
        self.grid.contains(point) && frame.rows.contains(&point.row) && {
            let row = &frame.words[(point.row - frame.rows.start) * self.stride..];
            row[point.column / 64] >> (point.column % 64) & 1 == 1
        }
    }

    fn to_grid(&self, frame: &Frame) -> Grid {
        let mut cells = Grid::solid(self.grid.size());
        for (row, words) in frame.rows.clone().zip(frame.words.chunks(self.stride)) {
            cells.set_row(row, words.iter().flat_map(|word| word.to_le_bytes()));
        }
        cells
    }

    fn cleared(&self) -> Grid {
        Grid::new(self.grid.rows(), self.grid.columns()).expect("a grid of this size exists")
    }
}

impl fmt::Debug for Falling<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Falling").field("moves", &self.moves).finish_non_exhaustive()
    }
}

/// Groups the rows that `moves` reach by which columns they reach there.
fn sweeps(moves: &Moves) -> Vec<Sweep> {
    let mut rights_by_down = BTreeMap::<_, Vec<_>>::new();
    for &(down, right) in moves.vectors() {
        rights_by_down.entry(down as isize).or_default().push(right as isize);
    }
    let mut downs_by_rights = BTreeMap::<_, Vec<_>>::new();
    for (down, mut rights) in rights_by_down {
        rights.sort_unstable();
        downs_by_rights.entry(rights).or_default().push(down);
    }
    downs_by_rights.into_iter().map(|(rights, downs)| Sweep { downs, rights }).collect()
}

fn zero(buffer: &mut Vec<u64>, len: usize) {
    buffer.clear();
    buffer.resize(len, 0);
}
