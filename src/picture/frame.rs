//! One moment of a picture, before it is text or SVG.

use std::ops::Range;

use super::svg::{BANDS, Ramp};
use super::{CARD, CUT_OFF, FREE, INK, ROUTE, WALL};
use crate::grid::Point;

/// These differ in lightness, or from blue to yellow, so none rests on telling red from green.
const EARLY_TO_LATE: Ramp = Ramp([[150, 226, 236], [70, 168, 226], [58, 106, 214], [92, 60, 178]]);
const CHEAP_TO_DEAR: Ramp = Ramp([[206, 228, 240], [122, 176, 216], [58, 118, 188], [38, 62, 134]]);
/// Each with whether it is light.
const REGIONS: [(&str, bool); REGION_COLOURS as usize] = [
    ("#56b4e9", true),
    ("#e69f00", true),
    ("#009e73", true),
    ("#f0e442", true),
    ("#3b6fd4", false),
    ("#e3b5d3", true),
    ("#b8480a", false),
];
pub const REGION_COLOURS: u8 = 7;
/// A multiple of the colours, so that two regions with one sign have one colour.
pub const REGION_SIGNS: &[u8; 35] = b"123456789abcdefghijklmnopqrstuvwxyz";

/// What a block of cells shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Floor,
    /// A wall, in a picture where none moves.
    Wall,
    /// A wall that stays, among others that do not.
    FixedWall,
    MovingWall,
    Fire,
    /// The player could be here.
    Reach,
    /// The player could have been here a moment ago, and now can be nowhere.
    Lost,
    /// A free cell that a search has yet to meet.
    Unvisited,
    /// In the queue, or on the stack.
    Pending,
    /// Being visited.
    Current,
    /// With its band of the order.
    Visited(u8),
    /// With its place in [`REGION_SIGNS`].
    Region(u8),
    /// With its band of the weights.
    Weight(u8),
}

impl Mark {
    pub fn sign(self) -> char {
        match self {
            Self::Floor | Self::Unvisited | Self::Weight(_) => '.',
            Self::Wall | Self::FixedWall | Self::MovingWall => '#',
            Self::Fire => 'F',
            Self::Reach | Self::Pending => 'o',
            Self::Lost => 'X',
            Self::Current => '@',
            Self::Visited(_) => '+',
            Self::Region(sign) => REGION_SIGNS[usize::from(sign)].into(),
        }
    }

    /// Whether dark ink is easier to read on it than light.
    pub fn is_light(self) -> bool {
        match self {
            Self::Region(sign) => REGIONS[usize::from(sign) % REGIONS.len()].1,
            Self::Weight(band) => usize::from(band) < BANDS * 5 / 8,
            _ => false,
        }
    }

    pub fn colour(self) -> String {
        let colour = match self {
            Self::Floor => FREE,
            Self::Wall => CARD,
            Self::FixedWall => "#69758c",
            Self::MovingWall => WALL,
            Self::Fire => "#d9601c",
            Self::Reach => "#1d5cb8",
            Self::Lost => INK,
            Self::Unvisited => CUT_OFF,
            Self::Pending => ROUTE,
            Self::Current => INK,
            Self::Visited(band) => return EARLY_TO_LATE.colour(band.into()),
            Self::Region(sign) => REGIONS[usize::from(sign) % REGIONS.len()].0,
            Self::Weight(band) => return CHEAP_TO_DEAR.colour(band.into()),
        };
        colour.into()
    }
}

/// Places are those of blocks. Only where a block is one cell are there drifts, safe cells and numbers.
#[derive(Default)]
pub struct Frame {
    /// How many seconds, or visits, have passed.
    pub moment: usize,
    pub title: String,
    /// In reading order.
    pub marks: Vec<Mark>,
    /// Signs that say more in text than those of the marks.
    pub signs: Vec<(Point, char)>,
    /// They lie over the marks.
    pub drifts: Vec<Drift>,
    /// Cells that nothing spreads to.
    pub safe: Vec<Point>,
    pub player: Option<Point>,
    /// The lines that are new in this frame, and stay: of a tree, or behind the player.
    pub links: Vec<[Point; 2]>,
    /// The numbers that are new in this frame, and stay.
    pub numbers: Vec<(Point, String)>,
    /// In the last frame, the whole route.
    pub route: Vec<Point>,
}

/// Walls that move as one.
pub struct Drift {
    /// Down and right, each second.
    pub vector: (i32, i32),
    /// The rows and columns that they wrap in, if they do.
    pub wrap: Option<[Range<usize>; 2]>,
    /// Where they are now.
    pub cells: Vec<Point>,
}

impl Frame {
    /// The title, and a line for each row.
    pub fn ascii(&self, columns: usize, goals: &[Point]) -> String {
        let index = |at: Point| at.row * columns + at.column;
        let mut signs = Vec::from_iter(self.marks.iter().map(|mark| mark.sign()));
        for at in self.safe.iter().copied().map(index) {
            if self.marks[at] == Mark::Floor {
                signs[at] = '_';
            }
        }
        for at in goals.iter().copied().map(index) {
            if matches!(self.marks[at], Mark::Floor | Mark::Unvisited) {
                signs[at] = 'G';
            }
        }
        for at in self.route.iter().copied().map(index) {
            if !matches!(self.marks[at].sign(), '#' | 'F') {
                signs[at] = '*';
            }
        }
        for Drift { vector, cells, .. } in &self.drifts {
            let shown = cells.iter().copied().map(index).filter(|&at| self.marks[at] != Mark::Lost);
            shown.for_each(|at| signs[at] = arrow(*vector).unwrap_or('%'));
        }
        for (at, sign) in self.signs.iter().copied().chain(self.player.map(|at| (at, '@'))) {
            signs[index(at)] = sign;
        }
        let rows = signs.chunks(columns).flat_map(|row| row.iter().copied().chain(['\n']));
        self.title.chars().chain(['\n']).chain(rows).collect()
    }
}

/// The sign of a move along a row or a column.
pub fn arrow((down, right): (i32, i32)) -> Option<char> {
    match (down.signum(), right.signum()) {
        (-1, 0) => Some('^'),
        (1, 0) => Some('v'),
        (0, -1) => Some('<'),
        (0, 1) => Some('>'),
        _ => None,
    }
}
