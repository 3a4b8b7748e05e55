//! [`proptest`] strategies for boards. They shrink by removing walls, and a failure prints as a
//! picture that parses back. The start is free on every board.
//!
//! ```
//! use proptest::prelude::*;
//! use wallfall::testing::strategy;
//!
//! proptest!(|(board in strategy::telling())| {
//!     prop_assert_eq!(wallfall::reference::dfs(board), board.is_escapable());
//! });
//! ```

use std::sync::LazyLock;

use proptest::strategy::{NewTree, Strategy, ValueTree};
use proptest::test_runner::TestRunner;

use super::random_board;
use crate::base::random::Random;
use crate::{Bitboard, Board, Cell, Verdict};

/// Boards of any density, most of them near where half are escapable.
pub fn any() -> impl Strategy<Value = Board> + Clone {
    Boards::Random(None)
}

/// Escapable boards.
pub fn escapable() -> impl Strategy<Value = Board> + Clone {
    Boards::Random(Some(Verdict::Escapable))
}

/// Trapped boards, which stay trapped as they shrink.
pub fn trapped() -> impl Strategy<Value = Board> + Clone {
    Boards::Random(Some(Verdict::Trapped))
}

/// The [telling boards](super::telling_boards), the earlier more often.
pub fn telling() -> impl Strategy<Value = Board> + Clone {
    Boards::Telling
}

#[derive(Clone, Copy, Debug)]
enum Boards {
    Random(Option<Verdict>),
    Telling,
}

impl Strategy for Boards {
    type Tree = FewerWalls;
    type Value = Board;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        static TELLING: LazyLock<Vec<Board>> = LazyLock::new(|| super::telling_boards(false));
        let mut random = Random::new(proptest::num::u64::ANY.new_tree(runner)?.current());
        let (board, verdict) = match *self {
            Self::Random(verdict) => loop {
                let board = random_board(&mut random);
                if verdict.is_none_or(|verdict| board.verdict() == verdict) {
                    break (board, verdict);
                }
            },
            Self::Telling => {
                let mut draw = || random.below(TELLING.len() as u64) as usize;
                (TELLING[draw().min(draw())], None)
            }
        };
        Ok(FewerWalls { board, verdict, untried: board.walls(), last: None })
    }
}

/// Shrinks until no single wall can be removed.
#[derive(Debug)]
struct FewerWalls {
    board: Board,
    verdict: Option<Verdict>,
    /// The walls not tried since the last removal that was kept.
    untried: Bitboard,
    /// The wall just removed, until the runner says whether the test still fails.
    last: Option<Cell>,
}

impl ValueTree for FewerWalls {
    type Value = Board;

    fn current(&self) -> Board {
        self.board
    }

    fn simplify(&mut self) -> bool {
        if self.last.take().is_some() {
            self.untried = self.board.walls();
        }
        for cell in self.untried.cells() {
            self.untried = self.untried ^ cell.into();
            let fewer = Board::from(self.board.walls() ^ cell.into());
            if self.verdict.is_none_or(|verdict| fewer.verdict() == verdict) {
                (self.board, self.last) = (fewer, Some(cell));
                return true;
            }
        }
        false
    }

    fn complicate(&mut self) -> bool {
        let Some(cell) = self.last.take() else { return false };
        self.board = (self.board.walls() | cell.into()).into();
        true
    }
}
