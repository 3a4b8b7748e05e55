//! Mistakes that people really make, each as a small solver that makes it.

use std::collections::VecDeque;

use crate::Move::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, Stay, West};
use crate::{Bitboard, Board, Cell, Move};

/// A known mistake in solving the 8x8 game.
///
/// ```
/// use wallfall::testing::{Mistake, suite};
///
/// let boards = suite(false);
/// assert!(Mistake::ALL.iter().all(|mistake| boards.iter().any(|&board| mistake.errs_on(board))));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Mistake {
    description: &'static str,
    solve: fn(Board) -> bool,
}

impl Mistake {
    /// The catalogue, which may grow between releases.
    pub const ALL: &[Self] = CATALOGUE;

    /// Words that complete "a solver that ...".
    #[must_use]
    pub const fn description(&self) -> &'static str {
        self.description
    }

    /// Whether a solver with this mistake, and no other, gets `board` wrong.
    #[must_use]
    pub fn errs_on(&self, board: Board) -> bool {
        (self.solve)(board) != board.is_escapable()
    }
}

const TOP_ROW: Bitboard = Bitboard::from_bits(0xff);
const LEFT_COLUMN: Bitboard = Bitboard::from_bits(0x0101_0101_0101_0101);

macro_rules! catalogue {
    ($($description:literal => $solve:expr,)*) => {
        const CATALOGUE: &[Mistake] = &[$(Mistake { description: $description, solve: $solve }),*];
    };
}

// Lacking only the move straight down never changes a verdict: it merely keeps pace with the walls.
catalogue! {
    "cannot stay in place" => |board| without(board, &[Stay]),
    "cannot move up (N)" => |board| without(board, &[North]),
    "cannot move up and right (NE)" => |board| without(board, &[NorthEast]),
    "cannot move right (E)" => |board| without(board, &[East]),
    "cannot move down and right (SE)" => |board| without(board, &[SouthEast]),
    "cannot move down and left (SW)" => |board| without(board, &[SouthWest]),
    "cannot move left (W)" => |board| without(board, &[West]),
    "cannot move up and left (NW)" => |board| without(board, &[NorthWest]),
    "never moves downward" => |board| without(board, &[SouthEast, South, SouthWest]),
    "moves in four directions only" => |board| without(board, &[NorthEast, SouthEast, SouthWest, NorthWest]),
    "keeps a visited set without the time" => visited_without_time,
    "drops the walls once for each dequeued cell" => falls_for_each_cell,
    "copies each row down from the top, in place" => |board| {
        let smear = |walls: Bitboard| Bitboard::from_bits(((walls & TOP_ROW).bits() << 8).wrapping_mul(LEFT_COLUMN.bits()));
        play(board, smear, |reach, now, next| reach.spread() & !now & !next)
    },
    "checks its new cell only before the walls fall" => |board| play(board, Bitboard::fall, |reach, now, _| reach.spread() & !now),
    "checks its new cell only after the walls fall" => |board| play(board, Bitboard::fall, |reach, _, next| reach.spread() & !next),
    "gives up after second 8" => |board| board.seconds().is_some_and(|seconds| seconds <= 8),
    "loses the walls of row 0" => |board| Board::from(board.walls() & !TOP_ROW).is_escapable(),
    "cannot enter column 0" => |board| play(board, Bitboard::fall, |reach, now, next| reach.spread() & !LEFT_COLUMN & !now & !next),
    "lifts the player instead of dropping the walls, but not the floor" => forgets_the_floor,
    "cannot squeeze diagonally between two walls" => |board| play(board, Bitboard::fall, no_squeezing),
    "assumes that the goal is free" => |board| Board::from(board.walls() & !Bitboard::from(Cell::GOAL)).is_escapable(),
    "always escapes, as when walls vanish a row early or are moved top-down in place" => |_| true,
    "never escapes, as when row 0 or column 7 counts as off the board" => |_| false,
}

/// The game with any `fall`, and any `second`: a function of where the player can be, the walls
/// now and the walls next.
fn play(
    board: Board,
    fall: impl Fn(Bitboard) -> Bitboard,
    mut second: impl FnMut(Bitboard, Bitboard, Bitboard) -> Bitboard,
) -> bool {
    // Enough to outlive the walls, and then to walk round any missing move.
    const HORIZON: usize = 40;
    let (mut reach, mut walls) = (Bitboard::from(Cell::START), board.walls());
    for _ in 0..HORIZON {
        let next = fall(walls);
        (reach, walls) = (second(reach, walls, next), next);
        if reach.is_empty() || reach.contains(Cell::GOAL) {
            break;
        }
    }
    reach.contains(Cell::GOAL)
}

fn each_move(landings: impl Fn(Move) -> Bitboard) -> Bitboard {
    Move::ALL.into_iter().fold(Bitboard::EMPTY, |all, step| all | landings(step))
}

fn without(board: Board, missing: &[Move]) -> bool {
    play(board, Bitboard::fall, |reach, now, next| {
        each_move(|step| if missing.contains(&step) { Bitboard::EMPTY } else { reach.step(step) })
            & !now
            & !next
    })
}

fn no_squeezing(reach: Bitboard, now: Bitboard, next: Bitboard) -> Bitboard {
    let landings = each_move(|step| {
        let (upright, level) = match step {
            NorthEast => (North, East),
            SouthEast => (South, East),
            SouthWest => (South, West),
            NorthWest => (North, West),
            straight => return reach.step(straight),
        };
        reach.step(step) & !(now.step(upright) & now.step(level))
    });
    landings & !now & !next
}

fn visited_without_time(board: Board) -> bool {
    let mut visited = Bitboard::EMPTY;
    play(board, Bitboard::fall, |reach, now, next| {
        visited = visited | reach;
        reach.spread() & !visited & !now & !next
    })
}

fn falls_for_each_cell(board: Board) -> bool {
    let (mut queue, mut walls) = (VecDeque::from([Cell::START]), board.walls());
    while let Some(cell) = queue.pop_front() {
        if walls.is_empty() {
            return true;
        }
        if !walls.contains(cell) {
            queue.extend((Bitboard::from(cell).spread() & !walls).cells());
            walls = walls.fall();
        }
    }
    false
}

/// Searches the 64 cells with the walls at rest, where each move ends a row higher than it aims.
fn forgets_the_floor(board: Board) -> bool {
    let (mut reach, free) = (Bitboard::from(Cell::START), !board.walls());
    loop {
        let aimed = reach.spread() & free;
        let more = reach | aimed.step(North) & free;
        if !((aimed | more) & TOP_ROW).is_empty() || more == reach {
            return !((aimed | more) & TOP_ROW).is_empty();
        }
        reach = more;
    }
}
