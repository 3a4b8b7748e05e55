//! Pictures of a board or a grid, with its route. Each SVG is self-contained, and has no script.

mod board_picture;
mod board_svg;
mod grid_picture;
mod grid_svg;

pub use board_picture::BoardPicture;
pub use grid_picture::GridPicture;

const CARD: &str = "#131a26";
const FREE: &str = "#1e2838";
const WALL: &str = "#b4c0d4";
const ROUTE: &str = "#ffc247";
const INK: &str = "#eef2f8";
const FAINT: &str = "#8e9bb1";
