//! The parts of the rules that a board's verdict depends on, and so tests in a solver.

use super::illegal::IllegalStep;
use super::steps::Steps;
use crate::{Bitboard, Board, Cell, Move, Violation};

/// Enough to outlive the walls and then walk round a missing move or cell.
const HORIZON: u8 = 24;

/// A part of the rules that a board's verdict depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Feature {
    /// Every escape has a step like this.
    Needs(Steps),
    /// Every escape makes these two moves, one after the other.
    NeedsPair(Move, Move),
    /// A step like this would escape, but for this rule.
    Forbids(Violation, Steps),
    /// The verdict turns on whether this cell starts with a wall.
    DecidedBy { cell: Cell, escapable: bool },
    /// The game ends after this many seconds.
    Lasts { seconds: u8, escapable: bool },
}

impl Feature {
    /// The broader a mistake, the likelier it is, and the sooner it should be looked for.
    pub fn weight(self) -> u32 {
        match self {
            Self::Needs(steps) | Self::Forbids(_, steps) => 1 << (3 * (3 - steps.parts())),
            Self::NeedsPair(..) => 8,
            Self::DecidedBy { .. } => 32,
            Self::Lasts { .. } => 512,
        }
    }

    pub fn all_of(board: Board) -> Vec<Self> {
        let escapable = board.is_escapable();
        let flips =
            |&cell: &Cell| Board::from(board.walls() ^ cell.into()).is_escapable() != escapable;
        let mut features: Vec<Self> = (!Bitboard::EMPTY)
            .cells()
            .filter(flips)
            .map(|cell| Self::DecidedBy { cell, escapable })
            .collect();
        features.extend(
            board.frames().last().map(|last| Self::Lasts { seconds: last.second, escapable }),
        );
        if escapable {
            needs(board, &mut features);
        } else {
            let checks =
                IllegalStep::all_of(board).into_iter().flat_map(IllegalStep::missing_checks);
            features.extend(checks.map(|(violation, steps)| Self::Forbids(violation, steps)));
        }
        features
    }
}

/// What every escape needs, the fastest needs too, so only its steps are tried.
fn needs(board: Board, features: &mut Vec<Feature>) {
    let Some(route) = board.route() else { return };
    let mut forced_before = None;
    for ((second, from), &step) in (0..8).zip(route.cells()).zip(route.iter()) {
        let needed =
            Steps::around(second, from, step).filter(|&steps| !escapes_without(board, steps));
        features.extend(needed.map(Feature::Needs));
        let this_move =
            Feature::Needs(Steps { seconds: Some(1 << second), from: None, step: Some(step) });
        let forced = features.contains(&this_move).then_some(step);
        features
            .extend(forced_before.zip(forced).map(|(first, next)| Feature::NeedsPair(first, next)));
        forced_before = forced;
    }
}

fn escapes_without(board: Board, banned: Steps) -> bool {
    let (mut reach, mut walls) = (Bitboard::from(Cell::START), board.walls());
    for second in 0..HORIZON {
        let suspects = banned.origins(second, reach);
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
