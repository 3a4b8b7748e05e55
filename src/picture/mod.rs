//! Pictures of a game or a grid, with its route. Each SVG is self-contained, and has no script.
//!
//! ```
//! use wallfall::Board;
//! use wallfall::picture::Story;
//!
//! let story = Story::of(Board::from_bits(0xff));
//! assert_eq!(story.sentence(), "Trapped at second 7: walls fall on every cell in reach.");
//! assert!(story.svg().starts_with("<svg"));
//! ```

mod grid_picture;
mod grid_svg;
mod story;
mod story_svg;

pub use grid_picture::GridPicture;
pub use story::{Scene, Story};

const CARD: &str = "#131a26";
const FREE: &str = "#1e2838";
const WALL: &str = "#b4c0d4";
const ROUTE: &str = "#ffc247";
const INK: &str = "#eef2f8";
const FAINT: &str = "#8e9bb1";
