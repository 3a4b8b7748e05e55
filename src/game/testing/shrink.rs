//! Makes a failing board smaller.

use crate::base::shrink::{Passes, Shrinker};
use crate::{Bitboard, Board, Verdict};

/// Removes walls from `board` for as long as `fails` stays true, and returns a board from which no
/// single wall can be removed.
///
/// `fails` is taken to be true of `board`. Walls are tried in large groups first, so it is called
/// far fewer times than there are walls when most of them do not matter.
pub fn shrink(board: Board, mut fails: impl FnMut(Board) -> bool) -> Board {
    Shrinker::new(FewerWalls::keeping(None), board).run(|&board| fails(board))
}

/// Removes all the walls at once, then a quarter at a time, and so on down to single walls.
pub(super) struct FewerWalls {
    verdict: Option<Verdict>,
    /// How many walls went together in the last pass.
    group: Option<usize>,
}

impl FewerWalls {
    pub fn keeping(verdict: Option<Verdict>) -> Self {
        Self { verdict, group: None }
    }
}

impl Passes for FewerWalls {
    type Value = Board;
    type Edit = Bitboard;

    fn next(&mut self, board: &Board, changed: bool) -> Option<Vec<Bitboard>> {
        let walls: Vec<_> = board.walls().cells().collect();
        let group = match self.group {
            None => walls.len().max(1),
            // Removing one wall can make another removable, so the last pass removes none.
            Some(1) if !changed => return None,
            Some(group) => group.div_ceil(4),
        };
        self.group = Some(group);
        Some(walls.chunks(group).map(|cells| cells.iter().copied().collect()).collect())
    }

    fn apply(&self, board: &Board, removed: Bitboard) -> Option<Board> {
        let fewer = Board::from(board.walls() & !removed);
        self.verdict.is_none_or(|verdict| fewer.verdict() == verdict).then_some(fewer)
    }
}
