//! What each kind of picture shows. A scene makes [`Frame`]s, and knows nothing of text or SVG.

mod moving;
mod order;
mod stills;

pub use moving::Moving;
pub use order::Order;
pub use stills::{Labels, WeightedRoute};

use super::blocks::Blocks;
use super::frame::{Frame, Mark};
use crate::grid::{Point, RulesError};

pub trait Scene {
    fn caption(&self) -> String;

    /// The moment of its last frame. That of its first is 0.
    fn last_moment(&self) -> usize {
        0
    }

    /// What passes from one moment to the next.
    fn unit(&self) -> &'static str {
        "second"
    }

    /// The legend of its SVG.
    fn keys(&self) -> Vec<(Key, String)>;

    /// The legend of its text.
    fn signs(&self) -> Vec<(&'static str, &'static str)>;

    /// Gives `draw` the frames of some `moments`, which ascend.
    fn record(
        &self,
        blocks: Blocks<'_>,
        moments: &[usize],
        draw: &mut dyn FnMut(Frame),
    ) -> Result<(), RulesError>;
}

/// Something that a legend explains.
#[derive(Clone, Copy)]
pub enum Key {
    /// It is left out if no frame has the mark.
    Tile(Mark),
    /// A mark in each of its bands.
    Ramp(fn(u8) -> Mark),
    Drift,
    Safe,
    Player,
    Tree,
    Route,
    Start,
    Goal,
}

/// A search's ends, without any that are off the grid.
#[derive(Clone, Default)]
pub struct EndCells {
    pub starts: Vec<Point>,
    pub goals: Vec<Point>,
}

/// Such as "1 move" or "2 moves".
pub fn count(number: usize, unit: &str) -> String {
    format!("{number} {unit}{}", if number == 1 { "" } else { "s" })
}
