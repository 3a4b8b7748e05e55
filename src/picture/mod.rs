//! Pictures of a board or a grid, and of a search on it. Each SVG is self-contained, has no script,
//! and brings its own dark card, so it looks the same on any page.
//!
//! | to draw | use |
//! |---|---|
//! | the 8x8 game | [`BoardPicture`] |
//! | a search: a route among moving walls or weights, BFS, DFS or regions | [`SearchPicture`] |
//! | a grid, with a route of your own | [`GridPicture`] |

mod animation;
mod blocks;
mod board_picture;
mod board_svg;
mod frame;
mod grid_picture;
mod grid_svg;
mod overlay;
mod scenes;
mod search_picture;
mod svg;
mod timeline;

pub use board_picture::BoardPicture;
pub use grid_picture::GridPicture;
pub use search_picture::{AsciiFrames, SearchPicture, Subject};

const CARD: &str = "#131a26";
const FREE: &str = "#1e2838";
const WALL: &str = "#b4c0d4";
/// Between bands of colour, walls recede and the cells that have no colour stand out.
const CUT_OFF: &str = "#4a5568";
const ROUTE: &str = "#ffc247";
const INK: &str = "#eef2f8";
const FAINT: &str = "#8e9bb1";
