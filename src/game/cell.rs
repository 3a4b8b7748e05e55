//! Places on the board, and the moves between them.

use std::fmt;
use std::str::FromStr;

/// One of the 64 cells. Row 0 is the top, column 0 the left.
///
/// ```
/// use wallfall::{Cell, Move};
///
/// assert_eq!(Cell::START.step(Move::NorthEast), Cell::new(6, 1));
/// assert_eq!(Cell::START.step(Move::West), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// Where the player starts: bottom left.
    pub const START: Self = Self(56);
    /// Where the player is going: top right.
    pub const GOAL: Self = Self(7);

    /// The cell at `row` and `column`, if both are below 8.
    #[must_use]
    pub const fn new(row: u8, column: u8) -> Option<Self> {
        if row < 8 && column < 8 { Some(Self(8 * row + column)) } else { None }
    }

    /// The row, from 0 at the top to 7.
    #[must_use]
    pub const fn row(self) -> u8 {
        self.0 / 8
    }

    /// The column, from 0 at the left to 7.
    #[must_use]
    pub const fn column(self) -> u8 {
        self.0 % 8
    }

    /// Where `direction` leads from here, if that is on the board.
    #[must_use]
    pub const fn step(self, direction: Move) -> Option<Self> {
        let (down, right) = direction.offset();
        Self::new(self.row().wrapping_add_signed(down), self.column().wrapping_add_signed(right))
    }

    /// The cell's bit in a bitboard: `8 * row + column`.
    pub(crate) const fn index(self) -> u32 {
        self.0 as u32
    }

    /// The cell whose bit is `index`, taken modulo 64.
    pub(crate) const fn from_index(index: u32) -> Self {
        Self((index % 64) as u8)
    }
}

/// Prints `(row,column)`.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({},{})", self.row(), self.column())
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What the player does in one second. It prints as, and parses from, its [name](Self::name).
///
/// ```
/// use wallfall::Move;
///
/// assert_eq!("NE".parse(), Ok(Move::NorthEast));
/// assert_eq!(Move::NorthEast.offset(), (-1, 1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Up.
    North,
    /// Up and right.
    NorthEast,
    /// Right.
    East,
    /// Down and right.
    SouthEast,
    /// Down.
    South,
    /// Down and left.
    SouthWest,
    /// Left.
    West,
    /// Up and left.
    NorthWest,
    /// Stand still.
    Stay,
}

impl Move {
    /// All nine: clockwise from north, then staying.
    pub const ALL: [Self; 9] = [
        Self::North,
        Self::NorthEast,
        Self::East,
        Self::SouthEast,
        Self::South,
        Self::SouthWest,
        Self::West,
        Self::NorthWest,
        Self::Stay,
    ];

    /// The change of row and of column.
    #[must_use]
    pub const fn offset(self) -> (i8, i8) {
        match self {
            Self::North => (-1, 0),
            Self::NorthEast => (-1, 1),
            Self::East => (0, 1),
            Self::SouthEast => (1, 1),
            Self::South => (1, 0),
            Self::SouthWest => (1, -1),
            Self::West => (0, -1),
            Self::NorthWest => (-1, -1),
            Self::Stay => (0, 0),
        }
    }

    /// One of `N NE E SE S SW W NW stay`.
    #[must_use]
    pub const fn name(self) -> &'static str {
        ["N", "NE", "E", "SE", "S", "SW", "W", "NW", "stay"][self as usize]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Takes the word in either case.
impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        Self::ALL
            .into_iter()
            .find(|known| known.name().eq_ignore_ascii_case(word))
            .ok_or_else(|| ParseMoveError(word.to_owned()))
    }
}

/// A word that names no [`Move`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a move: expected one of N NE E SE S SW W NW stay")]
pub struct ParseMoveError(String);
