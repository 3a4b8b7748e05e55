//! What a picture of the 8x8 game shows.

use crate::{Bitboard, Board, Cell, Move, Route};

/// A board's game, with all that a picture of it shows.
#[derive(Clone, Debug)]
pub struct Story {
    pub(super) board: Board,
    pub(super) route: Option<Route>,
    pub(super) scenes: Vec<Scene>,
}

/// One second of a [`Story`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// How many seconds have passed.
    pub second: u8,
    /// Where the walls stand.
    pub walls: Bitboard,
    /// Every cell where the player can be, alive.
    pub reach: Bitboard,
    /// Where the player could step this second, only to be hit by a wall.
    pub crushed: Bitboard,
    /// Where the route is, if there is one.
    pub player: Option<Cell>,
    /// The move that took it there.
    pub step: Option<Move>,
}

impl Story {
    /// Plays the board.
    #[must_use]
    pub fn of(board: Board) -> Self {
        let route = board.route();
        let mut stepped = Bitboard::from(Cell::START);
        let scenes = board.frames().enumerate().map(|(index, frame)| {
            let crushed = stepped & frame.walls;
            stepped = frame.reach.spread() & !frame.walls;
            Scene {
                second: frame.second,
                walls: frame.walls,
                reach: frame.reach,
                crushed,
                player: route.and_then(|route| route.cells().nth(index)),
                step: route.and_then(|route| route.get(index.checked_sub(1)?).copied()),
            }
        });
        Self { board, route, scenes: scenes.collect() }
    }

    /// The route that is shown: [`Board::route`].
    #[must_use]
    pub const fn route(&self) -> Option<Route> {
        self.route
    }

    /// One for each second, from 0.
    #[must_use]
    pub fn scenes(&self) -> &[Scene] {
        &self.scenes
    }

    /// The verdict in a few words.
    pub(super) fn headline(&self) -> String {
        match self.board.trapped_at() {
            None => format!("Escapable in {} seconds", self.scenes.len() - 1),
            Some(second) => format!("Trapped at second {second}"),
        }
    }

    /// What the headline rests on.
    fn reason(&self) -> String {
        match self.route {
            Some(route) => route.to_string(),
            None if self.scenes.len() == 1 => "a wall stands on the start".into(),
            None => "walls fall on every cell in reach".into(),
        }
    }

    /// The verdict, with the route or the reason why there is none.
    #[must_use]
    pub fn sentence(&self) -> String {
        format!("{}: {}.", self.headline(), self.reason())
    }

    /// The game as an SVG, animated by CSS.
    #[must_use]
    pub fn svg(&self) -> String {
        super::story_svg::draw(self)
    }
}
