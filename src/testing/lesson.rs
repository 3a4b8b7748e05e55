//! What a board can find out about a solver.

use crate::{Bitboard, Board, Cell, Move, Violation};

/// Enough to outlive the walls and then walk round a missing move or cell.
const HORIZON: u8 = 24;

/// A part of the rules that a board's verdict depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Lesson {
    /// Every escape has a step like this.
    Needs(Steps),
    /// Every escape makes these two moves, one after the other.
    NeedsPair(Move, Move),
    /// A step like this would escape, but for this rule.
    Forbids(Violation, Steps),
    /// The verdict turns on whether this cell starts with a wall.
    Hinges {
        cell: Cell,
        escapable: bool,
    },
    Lasts {
        seconds: u8,
        escapable: bool,
    },
}

/// A set of steps. A part that is `None` may be anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Steps {
    /// A bit for each second.
    seconds: Option<u32>,
    from: Option<Cell>,
    step: Option<Move>,
}

impl Steps {
    /// Every way to describe one step by some of its parts.
    fn around(second: u8, from: Cell, step: Move) -> impl Iterator<Item = Self> {
        // At any time, at this second, from it on, and up to it.
        let times = [None, Some(1 << second), Some(u32::MAX << second), Some((2 << second) - 1)];
        (1..16).map(move |parts: usize| Self {
            seconds: times[parts % 4],
            from: (parts & 4 != 0).then_some(from),
            step: (parts & 8 != 0).then_some(step),
        })
    }

    fn parts(self) -> u32 {
        u32::from(self.seconds.is_some())
            + u32::from(self.from.is_some())
            + u32::from(self.step.is_some())
    }
}

impl Lesson {
    /// The broader a mistake, the likelier it is, and the sooner it should be looked for.
    pub fn weight(self) -> u32 {
        match self {
            Self::Needs(steps) | Self::Forbids(_, steps) => 1 << (3 * (3 - steps.parts())),
            Self::NeedsPair(..) => 8,
            Self::Hinges { .. } => 32,
            Self::Lasts { .. } => 512,
        }
    }

    pub fn all_of(board: Board) -> Vec<Self> {
        let escapable = board.is_escapable();
        let flips =
            |&cell: &Cell| Board::from(board.walls() ^ cell.into()).is_escapable() != escapable;
        let mut lessons: Vec<Self> = (!Bitboard::EMPTY)
            .cells()
            .filter(flips)
            .map(|cell| Self::Hinges { cell, escapable })
            .collect();
        lessons.extend(
            board.frames().last().map(|last| Self::Lasts { seconds: last.second, escapable }),
        );
        if escapable {
            needs(board, &mut lessons)
        } else {
            forbids(board, &mut lessons)
        }
        lessons
    }
}

/// What every escape needs, the fastest needs too, so only its steps are tried.
fn needs(board: Board, lessons: &mut Vec<Lesson>) {
    let Some(route) = board.route() else { return };
    let mut forced_before = None;
    for ((second, from), &step) in (0..8).zip(route.cells()).zip(route.iter()) {
        let needed =
            Steps::around(second, from, step).filter(|&steps| !escapes_without(board, steps));
        lessons.extend(needed.map(Lesson::Needs));
        let this_move =
            Lesson::Needs(Steps { seconds: Some(1 << second), from: None, step: Some(step) });
        let forced = lessons.contains(&this_move).then_some(step);
        lessons
            .extend(forced_before.zip(forced).map(|(first, next)| Lesson::NeedsPair(first, next)));
        forced_before = forced;
    }
}

fn escapes_without(board: Board, banned: Steps) -> bool {
    let (mut reach, mut walls) = (Bitboard::from(Cell::START), board.walls());
    for second in 0..HORIZON {
        let suspects = match banned.from {
            _ if banned.seconds.is_some_and(|seconds| seconds >> second & 1 == 0) => {
                Bitboard::EMPTY
            }
            Some(cell) => reach & cell.into(),
            None => reach,
        };
        let mut moved = (reach ^ suspects).spread();
        if let Some(banned) = banned.step.filter(|_| !suspects.is_empty()) {
            let others = Move::ALL.into_iter().filter(|&step| step != banned);
            moved = others.fold(moved, |moved, step| moved | suspects.step(step));
        }
        (reach, walls) = (moved & !walls & !walls.fall(), walls.fall());
        if reach.is_empty() || reach.contains(Cell::GOAL) {
            break;
        }
    }
    reach.contains(Cell::GOAL)
}

/// Every step that breaks one rule and lands where the game could be won. A step off the board is
/// taken to wrap round, as a negative index does.
fn forbids(board: Board, lessons: &mut Vec<Lesson>) {
    // Where a player would go on to escape from, at each second, even from inside a wall.
    let mut winning = [!Bitboard::EMPTY; 9];
    for second in (0..8).rev() {
        let walls = Bitboard::from_bits(board.bits() << (8 * second));
        winning[second] = (winning[second + 1] & !walls & !walls.fall()).spread();
    }
    for frame in board.frames() {
        for (from, step) in frame.reach.cells().flat_map(|from| Move::ALL.map(|step| (from, step)))
        {
            let (down, right) = step.offset();
            let wrap = |line: u8, by: i8| u32::from(line.wrapping_add_signed(by) % 8);
            let to = Cell::from_index(8 * wrap(from.row(), down) + wrap(from.column(), right));
            let violation = match (
                from.step(step),
                frame.walls.contains(to),
                frame.walls.fall().contains(to),
            ) {
                (None, false, false) => Violation::OffBoard,
                (Some(_), true, false) => Violation::IntoWall,
                (Some(_), false, true) => Violation::Crushed,
                _ => continue,
            };
            if winning[usize::from(frame.second) + 1].contains(to) {
                lessons.extend(
                    Steps::around(frame.second, from, step)
                        .map(|steps| Lesson::Forbids(violation, steps)),
                );
            }
        }
    }
}
