//! A fastest route, traced back through the flood's saved bitboards.

use std::fmt;
use std::ops::Deref;

use crate::game::flood::Flood;
use crate::{Bitboard, Board, Cell, Move};

const MAX_MOVES: usize = Board::MAX_SECONDS as usize;

/// The tie-break. Tracing back along straight moves before diagonal ones never overshoots in a
/// direction with time to spare, so routes do not zigzag for nothing.
pub(crate) const PREFERENCE: [Move; 9] = [
    Move::North,
    Move::East,
    Move::NorthEast,
    Move::Stay,
    Move::NorthWest,
    Move::SouthEast,
    Move::West,
    Move::South,
    Move::SouthWest,
];

/// For each [`neighbourhood`], the preferred move that enters its centre from one of its cells.
const BEST_ARRIVAL: [Move; 512] = {
    let mut table = [Move::Stay; 512];
    let mut around = 1;
    while around < table.len() {
        let mut rank = 0;
        while {
            let (down, right) = PREFERENCE[rank].offset();
            around >> (3 * (1 - down) + (1 - right)) & 1 == 0
        } {
            rank += 1;
        }
        table[around] = PREFERENCE[rank];
        around += 1;
    }
    table
};

/// The three by three cells of `set` around `centre`, as nine bits in reading order.
#[inline]
fn neighbourhood(set: Bitboard, centre: Cell) -> usize {
    let near = set & Bitboard::from(centre).spread();
    let corner = near.bits().rotate_left(9).rotate_right(centre.index());
    (corner & 0o7 | corner >> 5 & 0o70 | corner >> 10 & 0o700) as usize
}

/// The moves of a fastest escape, from [`Board::route`].
///
/// It derefs to a slice of [`Move`]s, and prints as their words separated by spaces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Route {
    moves: [Move; MAX_MOVES],
    len: u8,
}

impl Route {
    /// Where the player stands at each second, from the start to the goal.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let mut moves = self.iter();
        std::iter::successors(Some(Cell::START), move |cell| cell.step(*moves.next()?))
    }
}

impl Deref for Route {
    type Target = [Move];

    #[inline]
    fn deref(&self) -> &[Move] {
        &self.moves[..usize::from(self.len)]
    }
}

impl<'a> IntoIterator for &'a Route {
    type Item = &'a Move;
    type IntoIter = std::slice::Iter<'a, Move>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        for step in self {
            write!(f, "{gap}{step}")?;
            gap = " ";
        }
        Ok(())
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Route({self})")
    }
}

impl Board {
    /// A fastest route to the goal; `None` if the board is trapped.
    ///
    /// Among equally fast routes it has the best last move, then the best move before that, and
    /// so on, where the order from best to worst is `N E NE stay NW SE W S SW`.
    ///
    /// ```
    /// # use wallfall::Board;
    /// let route = Board::from_bits(1 << 40 | 1 << 49).route().unwrap();
    /// assert_eq!(route.to_string(), "stay NE NE NE NE NE NE NE");
    /// ```
    #[must_use]
    pub fn route(self) -> Option<Route> {
        let mut saved = [Bitboard::EMPTY; MAX_MOVES];
        let mut flood = Flood::start(self.walls());
        let mut len = 0;
        while !flood.is_over() {
            saved[len] = flood.reach;
            flood = flood.tick();
            len += 1;
        }
        if !flood.is_won() {
            return None;
        }

        // Whether a move is legal depends only on where it lands, so any neighbour that was
        // reachable a second earlier will do.
        let mut moves = [Move::Stay; MAX_MOVES];
        let mut cell = Cell::GOAL;
        for (step, &before) in moves[..len].iter_mut().zip(&saved[..len]).rev() {
            *step = BEST_ARRIVAL[neighbourhood(before, cell)];
            let (down, right) = step.offset();
            cell = Cell::from_index(cell.index().wrapping_add_signed((-8 * down - right).into()));
        }
        let len = len as u8;
        Some(Route { moves, len })
    }

    /// Every move that begins some fastest escape, in the order of [`Move::ALL`]; none if the board
    /// is trapped.
    ///
    /// ```
    /// # use wallfall::{Board, Move};
    /// assert!(Board::from_bits(0).best_moves().eq([Move::NorthEast]));
    /// ```
    pub fn best_moves(self) -> impl Iterator<Item = Move> + Clone {
        let (seconds, start) = (self.seconds(), Flood::start(self.walls()));
        Move::ALL.into_iter().filter(move |&first| {
            let Flood { reach, walls } = start.tick();
            let after = Flood { reach: reach & start.reach.step(first), walls };
            let is_won_at = |second| (1..second).fold(after, |flood, _| flood.tick()).is_won();
            !after.is_over() && seconds.is_some_and(is_won_at)
        })
    }
}
