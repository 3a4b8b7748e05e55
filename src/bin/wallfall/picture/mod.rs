//! Pictures of a game: frames for a terminal, and an animated SVG.

pub mod svg;
pub mod terminal;

use wallfall::{Bitboard, Board, Cell, Move, Route};

/// A board's game, with all that a picture of it shows.
pub struct Story {
    pub board: Board,
    pub route: Option<Route>,
    /// One for each second, from 0.
    pub scenes: Vec<Scene>,
}

pub struct Scene {
    pub second: u8,
    pub walls: Bitboard,
    pub reach: Bitboard,
    /// Where the player could step this second, only to be hit by a wall.
    pub crushed: Bitboard,
    /// Where the route is, and the move that took it there.
    pub player: Option<Cell>,
    pub step: Option<Move>,
}

impl Story {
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

    /// The verdict in a few words.
    pub fn headline(&self) -> String {
        match self.board.trapped_at() {
            None => format!("Escapable in {} seconds", self.scenes.len() - 1),
            Some(second) => format!("Trapped at second {second}"),
        }
    }

    /// What the headline rests on.
    pub fn reason(&self) -> String {
        match self.route {
            Some(route) => route.to_string(),
            None if self.scenes.len() == 1 => "a wall stands on the start".into(),
            None => "walls fall on every cell in reach".into(),
        }
    }

    pub fn sentence(&self) -> String {
        format!("{}: {}.", self.headline(), self.reason())
    }
}

fn all_cells() -> impl Iterator<Item = Cell> {
    (!Bitboard::EMPTY).cells()
}
