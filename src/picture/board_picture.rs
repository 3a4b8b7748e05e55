//! What a picture of the 8x8 game shows.

use super::frame::{Frame, Mark};
use crate::grid::Point;
use crate::{Bitboard, Board, Cell, Route};

/// A board's game second by second, with its [route](Board::route).
///
/// ```
/// use wallfall::Board;
/// use wallfall::picture::BoardPicture;
///
/// let picture = BoardPicture::new(Board::from_bits(0xff));
/// assert_eq!(picture.caption(), "Trapped at second 7: walls fall on every cell in reach.");
/// assert!(picture.ascii_frames()[1].starts_with("second 1\n.......G\n########\n"));
/// assert!(picture.svg().starts_with("<svg"));
/// ```
#[derive(Clone, Debug)]
pub struct BoardPicture {
    pub(super) board: Board,
    pub(super) route: Option<Route>,
    /// One for each second, from 0.
    pub(super) states: Vec<State>,
}

/// A [`Frame`](crate::Frame), and what the fall of the walls has just done.
#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    pub second: u8,
    pub walls: Bitboard,
    pub reach: Bitboard,
    /// Where the player could step this second, only to be hit by a wall.
    pub crushed: Bitboard,
}

impl BoardPicture {
    /// Plays the board.
    #[must_use]
    pub fn new(board: Board) -> Self {
        let mut stepped = Bitboard::from(Cell::START);
        let states = board.frames().map(|frame| {
            let crushed = stepped & frame.walls;
            stepped = frame.reach.spread() & !frame.walls;
            State { second: frame.second, walls: frame.walls, reach: frame.reach, crushed }
        });
        Self { board, route: board.route(), states: states.collect() }
    }

    /// The verdict, with the route or the reason why there is none.
    #[must_use]
    pub fn caption(&self) -> String {
        let reason = match self.route {
            Some(route) => route.to_string(),
            None if self.states.len() == 1 => "a wall stands on the start".into(),
            None => "walls fall on every cell in reach".into(),
        };
        format!("{}: {reason}.", self.headline())
    }

    /// For each second from 0, a title line and the eight rows: `#` for a wall, `X` for one that ends
    /// the game, `o` for a cell in reach, `@` for the player, `*` for the route, `G` and `.`.
    #[must_use]
    pub fn ascii_frames(&self) -> Vec<String> {
        self.states.iter().map(|state| self.ascii(state)).collect()
    }

    /// The verdict in a few words.
    pub(super) fn headline(&self) -> String {
        match self.board.trapped_at() {
            None => format!("Escapable in {} seconds", self.states.len() - 1),
            Some(second) => format!("Trapped at second {second}"),
        }
    }

    fn ascii(&self, state: &State) -> String {
        let second = usize::from(state.second);
        let player = self.route.and_then(|route| route.cells().nth(second));
        // The last frame of an escape shows the whole way there.
        let finished = self.route.filter(|_| player == Some(Cell::GOAL));
        let point = |cell: Cell| Point::new(cell.row().into(), cell.column().into());
        let mark = |cell| match cell {
            _ if state.reach.is_empty() && state.crushed.contains(cell) => Mark::Lost,
            _ if state.walls.contains(cell) => Mark::Wall,
            _ if state.reach.contains(cell) => Mark::Reach,
            _ => Mark::Floor,
        };
        let title = match self.route.zip(second.checked_sub(1)) {
            Some((route, last)) => format!("second {second}: {}", route[last]),
            None => format!("second {second}"),
        };
        let frame = Frame {
            title,
            marks: (!Bitboard::EMPTY).cells().map(mark).collect(),
            player: player.map(point),
            route: finished.iter().flat_map(|route| route.cells()).map(point).collect(),
            ..Frame::default()
        };
        frame.ascii(8, &[point(Cell::GOAL)])
    }
}
