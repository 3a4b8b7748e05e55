//! The game, one second at a time.
//!
//! A search follows one player. The flood follows all of them at once: `reach` holds every cell
//! where some player could be alive right now, and one second does to the whole set what the
//! rules do to one player. Here is the first second on the bottom-left corner of a board, with
//! `#` for `walls` and `o` for `reach`:
//!
//! ```text
//!  second 0    spread     & !walls   walls fall  & !walls
//!   # . . .    # . . .    # . . .    . . . .     . . . .
//!   . # . .    o x . .    o # . .    x . . .     # . . .      x is both at once,
//!   o . . .    o o . .    o o . .    o x . .     o # . .      and is about to be lost
//! ```
//!
//! Only staying put survived. In the next second the same five operations find the way out,
//! diagonally between the two walls:
//!
//! ```text
//!  second 1    spread     & !walls   walls fall  & !walls
//!   . . . .    . . . .    . . . .    . . . .     . . . .
//!   # . . .    x o . .    # o . .    . o . .     . o . .
//!   o # . .    o x . .    o # . .    x . . .     # . . .
//! ```
//!
//! There is no queue and no visited set, and nothing to branch on. After eight seconds the last
//! wall has left, so a player who is still alive can walk to the goal.

use std::iter;

use crate::game::bitboard::Cells;
use crate::{Bitboard, Board, Cell, Verdict};

/// After this many seconds no wall is left.
pub(crate) const LAST_FALL: usize = 8;

/// Everything that can be true at one second of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flood<C = Bitboard> {
    /// Where the player can be, alive.
    pub reach: C,
    pub walls: C,
}

impl<C: Cells> Flood<C> {
    #[inline(always)]
    pub fn start(walls: C) -> Self {
        let reach = C::constant(1 << Cell::START.index()) & !walls;
        Self { reach, walls }
    }

    /// One second: step to a free cell or stay, then the walls fall.
    #[inline(always)]
    pub fn tick(self) -> Self {
        let moved = self.reach.spread() & !self.walls;
        let walls = self.walls.fall();
        let reach = moved & !walls;
        Self { reach, walls }
    }

    /// Where the player can be once the walls are gone: nowhere, if the board is trapped.
    ///
    /// Stopping early on an empty set costs more in mispredicted branches than it saves.
    #[inline(always)]
    pub fn survivors(self) -> C {
        (0..LAST_FALL).fold(self, |flood, _| flood.tick()).reach
    }
}

impl Flood {
    /// No wall can fall onto the top row, so whoever enters the goal is still there to be seen.
    #[inline]
    pub fn is_won(self) -> bool {
        self.reach.contains(Cell::GOAL)
    }

    #[inline]
    pub fn is_over(self) -> bool {
        self.is_won() || self.reach.is_empty()
    }
}

/// One second of a game, from [`Board::frames`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// How many seconds have passed, and so how many rows the walls have fallen.
    pub second: u8,
    /// Where the walls stand.
    pub walls: Bitboard,
    /// Every cell where the player can be, alive.
    pub reach: Bitboard,
}

impl Board {
    /// The fewest seconds that an escape can take: the diagonal of an empty board.
    pub const MIN_SECONDS: u8 = 7;
    /// The most seconds that a fastest escape can take.
    pub const MAX_SECONDS: u8 = 14;

    /// Whether the player can reach the goal. For many boards, [`batch`](crate::batch) is faster.
    #[inline]
    #[must_use]
    pub fn is_escapable(self) -> bool {
        !Flood::start(self.walls()).survivors().is_empty()
    }

    /// [`is_escapable`](Self::is_escapable), by name.
    #[inline]
    #[must_use]
    pub fn verdict(self) -> Verdict {
        if self.is_escapable() { Verdict::Escapable } else { Verdict::Trapped }
    }

    /// The fewest moves, stays included, that reach the goal; `None` if the board is trapped.
    ///
    /// ```
    /// # use wallfall::Board;
    /// assert_eq!(Board::from_bits(0).seconds(), Some(7));
    /// assert_eq!(Board::from_bits(0xff).seconds(), None);
    /// ```
    #[inline]
    #[must_use]
    pub fn seconds(self) -> Option<u8> {
        let (second, flood) = self.play_to_end();
        flood.is_won().then_some(second)
    }

    /// The second at which the player loses the last cell; `None` if the board is escapable.
    ///
    /// It is 0 when a wall stands on the start.
    ///
    /// ```
    /// # use wallfall::Board;
    /// // A full top row takes seven seconds to reach the floor.
    /// assert_eq!(Board::from_bits(0xff).trapped_at(), Some(7));
    /// ```
    #[inline]
    #[must_use]
    pub fn trapped_at(self) -> Option<u8> {
        let (second, flood) = self.play_to_end();
        (!flood.is_won()).then_some(second)
    }

    /// The game second by second, from 0 until the goal is reached or the last cell is lost.
    ///
    /// ```
    /// # use wallfall::Board;
    /// let sizes: Vec<usize> = Board::from_bits(0).frames().map(|f| f.reach.len()).collect();
    /// assert_eq!(sizes, [1, 4, 9, 16, 25, 36, 49, 64]);
    /// ```
    pub fn frames(self) -> impl Iterator<Item = Frame> + Clone {
        let next = |flood: &Flood| (!flood.is_over()).then(|| flood.tick());
        iter::successors(Some(Flood::start(self.walls())), next)
            .zip(0..)
            .map(|(Flood { reach, walls }, second)| Frame { second, walls, reach })
    }

    #[inline]
    fn play_to_end(self) -> (u8, Flood) {
        let (mut second, mut flood) = (0, Flood::start(self.walls()));
        while !flood.is_over() {
            (second, flood) = (second + 1, flood.tick());
        }
        (second, flood)
    }
}
