//! The nouns of a search. Nothing here knows an engine.

mod cells;
mod grids;
mod moves;
mod point;
mod rules;
mod size;
mod weights;

pub use cells::{Grid, SizeError};
pub(crate) use grids::Encoding;
pub use grids::Grids;
pub use moves::{Moves, OneWayError, ParseMovesError};
pub use point::{ParsePointError, Point};
pub use rules::{Diagonals, Rules, RulesError};
pub use size::Size;
pub use weights::Weights;
