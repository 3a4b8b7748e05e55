//! Checks anyone's route against the rules.

use crate::{Board, Cell, Move};

/// Why a list of moves is not an escape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// A wall stands on the start, so no route exists.
    #[error("a wall stands on the start")]
    StartBlocked,
    /// A move breaks a rule. All the moves before it are legal.
    #[error("move {second} ({step} from {from}) {violation}")]
    IllegalMove {
        /// Which move it is, counted from 1.
        second: usize,
        /// The move.
        step: Move,
        /// Where the player stood.
        from: Cell,
        /// The rule that it breaks.
        violation: Violation,
    },
    /// Every move is legal, but they do not reach the goal.
    #[error("the route ends at {at}, short of the goal")]
    EndsShort {
        /// Where the player is left.
        at: Cell,
    },
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// Its target is not on the board.
    #[error("leaves the board")]
    OffBoard,
    /// Its target holds a wall.
    #[error("walks into a wall")]
    IntoWall,
    /// A wall then falls onto its target.
    #[error("ends under a falling wall")]
    Crushed,
    /// The game was already won.
    #[error("comes after the goal was reached")]
    AfterGoal,
}

impl Board {
    /// Plays `moves`, and succeeds if the last of them enters the goal. They need not be the
    /// fastest way.
    ///
    /// # Errors
    ///
    /// Names the first illegal move, or where the route stops short.
    ///
    /// ```
    /// # use wallfall::{Board, Move};
    /// let board = Board::from_bits(1 << 40 | 1 << 49);
    /// assert_eq!(board.replay(&board.route().unwrap()), Ok(()));
    ///
    /// let error = board.replay(&[Move::North]).unwrap_err();
    /// assert_eq!(error.to_string(), "move 1 (N from (7,0)) ends under a falling wall");
    /// ```
    pub fn replay(self, moves: &[Move]) -> Result<(), ReplayError> {
        let (mut at, mut walls) = (Cell::START, self.walls());
        if walls.contains(at) {
            return Err(ReplayError::StartBlocked);
        }
        for (&step, second) in moves.iter().zip(1..) {
            let landing = match at.step(step) {
                _ if at == Cell::GOAL => Err(Violation::AfterGoal),
                None => Err(Violation::OffBoard),
                Some(to) if walls.contains(to) => Err(Violation::IntoWall),
                Some(to) if walls.fall().contains(to) => Err(Violation::Crushed),
                Some(to) => Ok(to),
            };
            at = landing.map_err(|violation| ReplayError::IllegalMove {
                second,
                step,
                from: at,
                violation,
            })?;
            walls = walls.fall();
        }
        match at {
            Cell::GOAL => Ok(()),
            at => Err(ReplayError::EndsShort { at }),
        }
    }
}
