//! The single steps against the rules that would open a trapped board.

use std::collections::HashMap;

use super::steps::Steps;
use crate::{Bitboard, Board, Cell, Move, ReplayError, Violation};

#[derive(Clone, Copy)]
pub(super) struct IllegalStep {
    /// How many seconds have passed before it.
    second: u8,
    from: Cell,
    step: Move,
    violation: Violation,
}

impl IllegalStep {
    /// Every step that breaks one rule and lands where the game could be won.
    pub fn all_of(board: Board) -> Vec<Self> {
        // Where a player would go on to escape from, at each second, even from inside a wall.
        let mut winning = [!Bitboard::EMPTY; 9];
        for second in (0..8).rev() {
            let walls = Bitboard::from_bits(board.bits() << (8 * second));
            winning[second] = (winning[second + 1] & !walls & !walls.fall()).spread();
        }
        let mut found = Vec::new();
        for frame in board.frames() {
            let steps = frame.reach.cells().flat_map(|from| Move::ALL.map(|step| (from, step)));
            for (from, step) in steps {
                let Some((to, violation)) = one_violation(frame.walls, from, step) else {
                    continue;
                };
                if winning[usize::from(frame.second) + 1].contains(to) {
                    found.push(Self { second: frame.second, from, step, violation });
                }
            }
        }
        found
    }

    /// The checks whose lack would allow it: its rule, for some set of steps.
    pub fn missing_checks(self) -> impl Iterator<Item = (Violation, Steps)> {
        Steps::around(self.second, self.from, self.step).map(move |steps| (self.violation, steps))
    }
}

/// Where a step lands and the rule that it breaks, if it breaks just one. A step off the board is
/// taken to wrap round, as a negative index does.
fn one_violation(walls: Bitboard, from: Cell, step: Move) -> Option<(Cell, Violation)> {
    let (down, right) = step.offset();
    let wrap = |line: u8, by: i8| u32::from(line.wrapping_add_signed(by) % 8);
    let to = Cell::from_index(8 * wrap(from.row(), down) + wrap(from.column(), right));
    match (from.step(step), walls.contains(to), walls.fall().contains(to)) {
        (None, false, false) => Some((to, Violation::OffBoard)),
        (Some(_), true, false) => Some((to, Violation::IntoWall)),
        (Some(_), false, true) => Some((to, Violation::Crushed)),
        _ => None,
    }
}

/// The verdict of a solver that lets `steps` break one rule, as often as they like.
fn escapes_despite(board: Board, (unchecked, steps): (Violation, Steps)) -> bool {
    let (mut reach, mut walls) = (Bitboard::from(Cell::START), board.walls());
    for second in 0..8 {
        let lax =
            steps.among(second, reach).filter_map(|(from, step)| one_violation(walls, from, step));
        let landings: Bitboard =
            lax.filter(|&(_, broken)| broken == unchecked).map(|(to, _)| to).collect();
        (reach, walls) = (reach.spread() & !walls & !walls.fall() | landings, walls.fall());
    }
    !reach.is_empty()
}

/// One illegal step that would escape from the trapped `board`, as a [`ReplayError::IllegalMove`].
/// `None` if the board is escapable, or no single step would do.
///
/// There are often many. This is the one that best fits a solver's `verdicts` on other boards,
/// where `true` is escapable.
///
/// ```
/// use wallfall::Board;
/// use wallfall::testing::illegal_step;
///
/// let step = illegal_step(Board::from_bits(0xff), []).unwrap();
/// assert_eq!(step.to_string(), "move 4 (N from (4,0)) walks into a wall");
/// ```
pub fn illegal_step(
    board: Board,
    verdicts: impl IntoIterator<Item = (Board, bool)>,
) -> Option<ReplayError> {
    if board.is_escapable() {
        return None;
    }
    let trapped: Vec<_> = verdicts.into_iter().filter(|(board, _)| !board.is_escapable()).collect();
    let mut mismatches = HashMap::new();
    let mut mismatches_of = |missing_check| {
        let differs = |&&(board, escapes): &&_| escapes_despite(board, missing_check) != escapes;
        *mismatches.entry(missing_check).or_insert_with(|| trapped.iter().filter(differs).count())
    };
    let mut fewest_mismatches = |step: &IllegalStep| {
        step.missing_checks().chain([(step.violation, Steps::ALL)]).map(&mut mismatches_of).min()
    };
    // Wrapping round opens nearly every board, so it is the last resort.
    let IllegalStep { second, from, step, violation } = IllegalStep::all_of(board)
        .into_iter()
        .min_by_key(|step| (fewest_mismatches(step), step.violation == Violation::OffBoard))?;
    Some(ReplayError::IllegalMove { second: usize::from(second) + 1, step, from, violation })
}
