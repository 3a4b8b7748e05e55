//! What the caller says about a grid's file.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::cells::legend::{GOALS, LAYERS, STARTS, WALLS};
use super::cells::value::Value;
use super::run::RunBuffer;
use super::{Layout, Note, ReadError, Reader, Side};
use crate::grid::{Ends, Grid, Grids, Layer, Point, Weights};

/// Settings for reading grids. The form of the input is told from its content.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    pub(super) listed: Option<(Listing, Vec<String>)>,
    /// The starts, then the goals.
    pub(super) ends: [Vec<Endpoint>; 2],
    pub(super) sides: [Vec<Side>; 2],
    pub(super) layers: Vec<(String, Layer)>,
    pub(super) weights: bool,
    pub(super) mark_weights: Vec<(String, f64)>,
    pub(super) layout: Layout,
    pub(super) many: bool,
    pub(super) frames: bool,
    pub(super) falling: bool,
    pub(super) compact_ends: bool,
}

/// Which cells a list names. All others are of the other kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Listing {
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
    /// reading order, then the free ones on [`ReadOptions::start_sides`]. If that makes none, or
    /// if the walls fall or are frames, the walls on those sides are there too.
    pub starts: Vec<Point>,
    /// The cells that [`ReadOptions::goals`] names, likewise.
    pub goals: Vec<Point>,
    /// If it is a Moving AI map with water: a grid whose free cells are the `W`s.
    pub water: Option<Grid>,
    /// What its owner may want to know about how it was read.
    pub notes: Vec<Note>,
    /// The grid, or all the frames. It has walls only if they are frames.
    pub(super) cells: RunBuffer,
}

impl Reading {
    /// The starts and the goals, if the options name any. Unlike the fields, these also have what
    /// [`ReadOptions::compact_ends`] keeps as bits.
    #[must_use]
    pub fn ends(&self) -> [Option<Ends<'_>>; 2] {
        [(STARTS, &self.starts), (GOALS, &self.goals)]
            .map(|(plane, listed)| self.cells.ends(plane, listed))
    }

    /// For each of [`ReadOptions::layers`], in order: one grid, in which the marked cells are set.
    #[must_use]
    pub fn layers(&self) -> Vec<Grids<'_>> {
        self.cells.planes[LAYERS..].iter().map(|plane| self.cells.view(plane)).collect()
    }

    /// Each cell's weight, if [`ReadOptions::weights`] asked for them.
    #[must_use]
    pub fn weights(&self) -> Option<Weights<'_>> {
        Some(self.cells.weights.as_ref()?.view())
    }

    /// The walls of every frame, if [`ReadOptions::frames`] asked for them.
    #[must_use]
    pub fn frames(&self) -> Option<Grids<'_>> {
        Some(self.cells.view(&self.cells.planes[WALLS])).filter(|frames| !frames.is_empty())
    }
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
    /// a grid of numbers each names one value, such as `255`, `-1`, `True` or `#ff0000`, or a
    /// range such as `5..9`, which includes both ends.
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

    /// Also starts from the cells along these sides of each grid, but not from its fixed walls.
    pub fn start_sides(mut self, sides: impl IntoIterator<Item = Side>) -> Self {
        self.sides[0] = sides.into_iter().collect();
        self
    }

    /// Also ends at the cells along these sides of each grid, but not at its fixed walls.
    pub fn goal_sides(mut self, sides: impl IntoIterator<Item = Side>) -> Self {
        self.sides[1] = sides.into_iter().collect();
        self
    }

    /// Whether the walls fall. None of them is then fixed, so a side has all its cells.
    pub fn falling(self, falling: bool) -> Self {
        Self { falling, ..self }
    }

    /// Finds the cells that hold each of these marks, a character or a value each, and makes them
    /// free. A mark may be absent from a grid. It is an error to give it two kinds of layer, or for
    /// it to mark an end as well, unless it is [safe](Layer::Safe).
    ///
    /// ```
    /// use wallfall::grid::{Layer, Point};
    /// use wallfall::grid::io::ReadOptions;
    ///
    /// let options = ReadOptions::new().layers([("*", Layer::Spread), ("~", Layer::Safe)]);
    /// let cave = options.read("#.*".as_bytes())?;
    /// assert_eq!(cave.grid.to_string(), "#..");
    /// assert!(cave.layers()[0].set_cells(0).eq([Point::new(0, 2)]));
    /// assert_eq!(cave.layers()[1].set_cells(0).count(), 0);
    /// # Ok::<(), wallfall::grid::io::ReadError>(())
    /// ```
    pub fn layers<M: Into<String>>(self, pairs: impl IntoIterator<Item = (M, Layer)>) -> Self {
        let layers = pairs.into_iter().map(|(mark, layer)| (mark.into(), layer)).collect();
        Self { layers, ..self }
    }

    /// Whether a cell's number, or digit, is the cost of entering it. Numbers are then free unless
    /// a list says otherwise, `inf` is a wall, and a free cell that is no number costs 1. A free
    /// number that is negative or NaN is an error.
    ///
    /// Integers come as [`Weights::U8`] if they fit, and else as [`Weights::U32`], saturating. A
    /// `float32` array comes as [`Weights::F32`]. Other floats come as [`Weights::F64`], and so
    /// does a grid of text in which a free cell has a point or an exponent.
    pub fn weights(self, weights: bool) -> Self {
        Self { weights, ..self }
    }

    /// Makes the cells that hold each mark free, at that cost. It implies [`weights`](Self::weights).
    /// A mark may be absent from a grid. To give it two weights is an error.
    pub fn mark_weights<M: Into<String>>(self, pairs: impl IntoIterator<Item = (M, f64)>) -> Self {
        let mark_weights = pairs.into_iter().map(|(mark, weight)| (mark.into(), weight)).collect();
        Self { mark_weights, ..self }
    }

    /// Whether the input's grids, set apart as for [`many`](Self::many), are one [`Reading`] with
    /// [`frames`](Reading::frames). They must have one size. The ends' marks are read in the first,
    /// and are free in all.
    pub fn frames(self, frames: bool) -> Self {
        Self { frames, ..self }
    }

    /// Whether a [`Reading`] keeps thousands of marked starts or goals as a bit for each cell, rather
    /// than as a list. They are then only in [`Reading::ends`], in reading order.
    pub fn compact_ends(self, compact_ends: bool) -> Self {
        Self { compact_ends, ..self }
    }

    /// States how the text is laid out, or some of that. The rest is guessed.
    pub fn layout(self, layout: Layout) -> Self {
        Self { layout: layout.stated_parts(), ..self }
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

    /// Learns how `sample` is laid out, so that other grids can be [written](Layout::write) like it.
    /// Also gives the text of each cell, grid after grid, in reading order.
    ///
    /// # Errors
    ///
    /// At the first fault in it, if its rows are not all written alike, or if it has labels that
    /// the [layout](Self::layout) does not skip.
    pub fn sniff<'a>(&self, sample: &'a str) -> Result<(Layout, Vec<&'a str>), ReadError> {
        let sample = sample.trim_start_matches('\u{feff}');
        self.reader(sample.as_bytes())?.sniff(sample)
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
