//! Grids in files: rows and tables, matrix literals, Moving AI maps and scenarios, `npy` arrays
//! and, with the feature `images`, PNG and PNM images.
//!
//! Like the [board reader](crate::format), it forgives what editors do to a file and refuses
//! whatever could move a cell. Unlike that one it strips nothing from the front of a row, since
//! here any character may be a wall. Where it has to guess, a [`Note`] says so, and a caller can
//! state the [`Layout`] instead.
//!
//! ```
//! use wallfall::grid::io::ReadOptions;
//!
//! let read = |text: &str| ReadOptions::new().open("1").read(text.as_bytes());
//! assert_eq!(read("2 3\r\n110\r\n011\r\n")?.grid.to_string(), "..#\n#..");
//! assert_eq!(read("[[1, 1, 0], [0, 1, 1]]")?.grid.to_string(), "..#\n#..");
//! # Ok::<(), wallfall::grid::io::ReadError>(())
//! ```
//!
//! A [`Reader`] streams an input of many grids.

mod array;
mod cells;
mod error;
#[cfg(feature = "images")]
mod image;
mod layout;
mod lines;
mod note;
mod options;
mod parallel;
mod reader;
mod remark;
mod run;
mod scenario;
mod side;
mod signature;
mod sniff;
mod text;

use std::str::FromStr;

pub use error::{Problem, ReadError};
pub use layout::{Layout, ParseSeparatorError, Separator};
pub use note::Note;
pub use options::{Endpoint, ParseEndpointError, ReadOptions, Reading};
pub use reader::Reader;
pub use run::Run;
pub use scenario::{Scenario, ScenarioReader, read_scenarios};
pub use side::Side;

use super::Grid;

/// Reads with the default [`ReadOptions`].
impl FromStr for Grid {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(ReadOptions::new().read(text.as_bytes())?.grid)
    }
}
