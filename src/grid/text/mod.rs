//! Grids in files: rows of characters, JSON matrices, and Moving AI maps and scenarios.
//!
//! Like the [board reader](crate::format), it forgives what editors do to a file and refuses
//! whatever could move a cell. Unlike that one it strips nothing from the front of a row, since
//! here any character may be a wall.
//!
//! ```
//! use wallfall::grid::text::ReadOptions;
//!
//! let read = |text: &str| ReadOptions::new().open("1").read(text.as_bytes());
//! assert_eq!(read("2 3\r\n110\r\n011\r\n")?.grid.to_string(), "..#\n#..");
//! assert_eq!(read("[[1, 1, 0], [0, 1, 1]]")?.grid.to_string(), "..#\n#..");
//! # Ok::<(), wallfall::grid::text::ReadError>(())
//! ```

mod error;
mod json;
mod lines;
mod map;
mod moving_ai;
mod plain;
mod rows;

use std::io::Read;
use std::str::FromStr;

pub use error::{Note, Problem, ReadError};
pub use moving_ai::{Scenario, read_scenarios};

use super::Grid;

/// Settings for reading a grid. The form of the input is told from its content.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    open: Option<String>,
}

/// A grid that has been read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading {
    /// The grid.
    pub grid: Grid,
    /// What its owner may want to know about how it was read.
    pub notes: Vec<Note>,
}

impl ReadOptions {
    /// The default settings: `.` is free, and in a Moving AI map so are `G` and `S`.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes these characters free cells, and all others walls. A grid of digits needs it.
    ///
    /// A blank, comma or semicolon that is listed is a cell, and no longer stands between cells.
    pub fn open(mut self, characters: &str) -> Self {
        self.open = Some(characters.to_owned());
        self
    }

    /// Reads the one grid in `source`, which needs no buffering.
    ///
    /// # Errors
    ///
    /// If the source fails, or at the first fault in it.
    pub fn read(&self, mut source: impl Read) -> Result<Reading, ReadError> {
        plain::read(&mut lines::Lines::new(&mut source)?, self.open.as_deref())
    }
}

/// Reads with the default [`ReadOptions`].
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(ReadOptions::new().read(text.as_bytes())?.grid)
    }
}
