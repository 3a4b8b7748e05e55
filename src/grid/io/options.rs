//! What the caller says about a grid's file.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::value::Value;
use super::{Note, ReadError, Reader};
use crate::grid::{Grid, Point};

/// Settings for reading grids. The form of the input is told from its content.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) listed: Option<(Listing, Vec<String>)>,
    /// The starts, then the goals.
    pub(super) ends: [Vec<Endpoint>; 2],
    pub(super) many: bool,
}

/// Which cells a list names. All others are of the other kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Listing {
    Free,
    Walls,
}

/// A grid that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The grid.
    pub grid: Grid,
    /// The cells that [`ReadOptions::starts`] names: those given by place, then the marked ones in
    /// reading order.
    pub starts: Vec<Point>,
    /// The cells that [`ReadOptions::goals`] names, likewise.
    pub goals: Vec<Point>,
    /// If it is a Moving AI map with water: a grid whose free cells are the `W`s.
    pub water: Option<Grid>,
    /// What its owner may want to know about how it was read.
    pub notes: Vec<Note>,
}

impl ReadOptions {
    /// The default settings: `.` is free, and in a Moving AI map so are `G` and `S`. Among booleans
    /// `True` is a wall, and in a two-tone image the dark tone is.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes these characters free cells, and all others walls. A grid of digits needs it.
    ///
    /// A blank, comma or semicolon that is listed is a cell, and no longer stands between cells.
    pub fn open(self, characters: &str) -> Self {
        self.open_values([characters])
    }

    /// Makes these free, and all else walls. In a grid of characters each lists characters, and in
    /// a grid of numbers each names one value, such as `255`, `-1`, `True` or `#ff0000`.
    pub fn open_values(self, values: impl IntoIterator<Item: Into<String>>) -> Self {
        self.list(Listing::Free, values)
    }

    /// Makes these walls, and all else free, in place of [`open_values`](Self::open_values). A
    /// blank is then a cell, unless every row has one between all its cells.
    pub fn wall_values(self, values: impl IntoIterator<Item: Into<String>>) -> Self {
        self.list(Listing::Walls, values)
    }

    fn list(self, listing: Listing, values: impl IntoIterator<Item: Into<String>>) -> Self {
        Self { listed: Some((listing, values.into_iter().map(Into::into).collect())), ..self }
    }

    /// Finds these starts in each grid. One that a grid lacks is an error.
    pub fn starts(mut self, starts: impl IntoIterator<Item = Endpoint>) -> Self {
        self.ends[0] = starts.into_iter().collect();
        self
    }

    /// Finds these goals in each grid, as for [`starts`](Self::starts).
    pub fn goals(mut self, goals: impl IntoIterator<Item = Endpoint>) -> Self {
        self.ends[1] = goals.into_iter().collect();
        self
    }

    /// Whether a [`reader`](Self::reader) takes text as many grids. An array of three axes always
    /// is many.
    pub fn many(self, many: bool) -> Self {
        Self { many, ..self }
    }

    /// Reads the one grid in `source`, which needs no buffering.
    ///
    /// # Errors
    ///
    /// If the source fails, or at the first fault in it. A second grid is a fault.
    pub fn read(&self, source: impl Read) -> Result<Reading, ReadError> {
        self.clone().many(false).reader(source)?.read_one()
    }

    /// Starts to read the grids in `source`, which needs no buffering.
    ///
    /// # Errors
    ///
    /// If the source fails, or its first bytes show that it holds no grids.
    pub fn reader<R: Read>(&self, source: R) -> Result<Reader<R>, ReadError> {
        Reader::new(self, source)
    }
}

/// A start or a goal. It parses from `ROW,COLUMN`, or from a mark.
///
/// ```
/// use wallfall::grid::Point;
/// use wallfall::grid::io::ReadOptions;
///
/// let options = ReadOptions::new().starts(["S".parse()?]).goals(["0,2".parse()?]);
/// let maze = options.read(".#.\nS..".as_bytes())?;
/// assert_eq!((maze.starts[0], maze.goals[0]), (Point::new(1, 0), Point::new(0, 2)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Endpoint {
    /// This cell.
    Cell(Point),
    /// Every cell that holds this character or value. Those cells are free.
    Mark(String),
}

impl FromStr for Endpoint {
    type Err = ParseEndpointError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match Value::of_name(text) {
            Some(_) => Ok(Self::Mark(text.to_owned())),
            None => text.parse().map(Self::Cell).map_err(|_| ParseEndpointError(text.to_owned())),
        }
    }
}

impl fmt::Display for Endpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Mark(mark) => mark.fmt(f),
        }
    }
}

/// Text that names no [`Endpoint`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a cell: expected ROW,COLUMN, both counted from 0, such as 3,12, or the one \
     character or value that marks it"
)]
pub struct ParseEndpointError(String);
