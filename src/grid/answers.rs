//! What a [`Search`](super::Search) gives back.

use std::fmt;

use super::Point;
use super::tiled::tile::{TileId, Tiling};
use super::tiled::wave::{Level, Wave};

/// The cells that can be reached, from [`Search::reach`](super::Search::reach).
///
/// It is a view of the search's own bitboards, so it lasts until the next query.
#[derive(Clone, Copy)]
pub struct Reach<'s> {
    pub(super) wave: &'s Wave<'s>,
    pub(super) len: usize,
}

impl Reach<'_> {
    /// How many cells there are.
    #[must_use]
    pub const fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none, because no start was free.
    #[must_use]
    pub const fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Whether `point` is one of them.
    #[inline]
    #[must_use]
    pub fn contains(&self, point: Point) -> bool {
        let (tile, bit) = self.wave.tiling().locate(point);
        self.wave.seen(tile) & bit != 0
    }

    /// The cells, in no promised order.
    pub fn cells(&self) -> impl Iterator<Item = Point> {
        let wave = self.wave;
        wave.extent().flat_map(|tile| wave.tiling().points(tile as TileId, wave.seen(tile)))
    }
}

impl fmt::Debug for Reach<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.cells()).finish()
    }
}

/// Every cell's distance from the nearest start, from
/// [`Search::distances`](super::Search::distances).
///
/// ```
/// # use wallfall::grid::{Grid, Moves, Point, Search};
/// let grid = Grid::from_rows(&[".#.", "..."], b'.')?;
/// let map = Search::new(&grid, &Moves::four()).distances(&[Point::new(0, 0)]);
/// assert_eq!(map.get(Point::new(0, 1)), None);
/// assert_eq!(map.farthest(), Some((Point::new(0, 2), 4)));
/// # Ok::<(), wallfall::grid::SizeError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Distances {
    tiling: Tiling,
    /// Tile by tile, like the search. Each is one more than the distance, so that "not reached"
    /// is zero and the system need not supply the pages that a search never comes to.
    counts: Vec<u32>,
}

impl Distances {
    pub(super) fn new(tiling: Tiling) -> Self {
        Self { tiling, counts: vec![0; 64 * tiling.len()] }
    }

    #[inline(always)]
    pub(super) fn record(&mut self, level: Level) {
        let tiles = self.counts.as_chunks_mut::<64>().0;
        for (tile, mut cells) in level.tiles() {
            let counts = &mut tiles[tile as usize];
            while cells != 0 {
                counts[cells.trailing_zeros() as usize] = level.distance + 1;
                cells &= cells - 1;
            }
        }
    }

    /// The fewest moves to `point`; `None` if it cannot be reached.
    #[inline]
    #[must_use]
    pub fn get(&self, point: Point) -> Option<u32> {
        // A point off the grid is located in the frame, which holds only zeros.
        let (tile, bit) = self.tiling.locate(point);
        self.counts[64 * tile + bit.trailing_zeros() as usize % 64].checked_sub(1)
    }

    /// The first cell in reading order that is farthest away, and its distance; `None` if no start
    /// was free.
    #[must_use]
    pub fn farthest(&self) -> Option<(Point, u32)> {
        let most = *self.counts.iter().max()?;
        let distance = most.checked_sub(1)?;
        let places = self.counts.iter().enumerate().filter(|&(_, &count)| count == most);
        let points =
            places.flat_map(|(at, _)| self.tiling.points((at / 64) as TileId, 1 << (at % 64)));
        Some((points.min()?, distance))
    }
}

/// A line for each row, with -1 where a cell cannot be reached.
impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in 0..self.tiling.size.rows() {
            writeln!(f)?;
            for column in 0..self.tiling.size.columns() {
                write!(f, "{:3} ", self.get(Point::new(row, column)).map_or(-1, i64::from))?;
            }
        }
        Ok(())
    }
}

/// Free cells that can all reach each other, from [`Search::regions`](super::Search::regions).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Region {
    /// One of its cells. [`Search::reach`](super::Search::reach) from there gives them all.
    pub cell: Point,
    /// How many cells it has.
    pub size: usize,
}

/// Floods from the first unseen cell, again and again, and never clears in between.
pub(super) struct Regions<'s, 'g> {
    wave: &'s mut Wave<'g>,
    /// No earlier tile has an unseen cell.
    tile: usize,
}

impl<'s, 'g> Regions<'s, 'g> {
    pub fn new(wave: &'s mut Wave<'g>) -> Self {
        wave.restart(&[][..]);
        Self { wave, tile: 0 }
    }
}

impl Iterator for Regions<'_, '_> {
    type Item = Region;

    fn next(&mut self) -> Option<Region> {
        let tiling = self.wave.tiling();
        self.tile = (self.tile..tiling.len()).find(|&tile| self.wave.unseen(tile) != 0)?;
        let first = 1 << self.wave.unseen(self.tile).trailing_zeros();
        let cell = tiling.points(self.tile as TileId, first).next()?;
        self.wave.seed(self.tile, first);
        Some(Region { cell, size: self.wave.flood() })
    }
}
