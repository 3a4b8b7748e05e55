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
use super::shrink::FewerWalls;
use crate::base::random::Random;
use crate::base::shrink::Tree;
use crate::{Board, Verdict};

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
    type Tree = Tree<FewerWalls>;
    type Value = Board;

    fn new_tree(&self, runner: &mut TestRunner) -> NewTree<Self> {
        static TELLING: LazyLock<Vec<Board>> = LazyLock::new(|| super::telling_boards(false));
        let seed = proptest::num::u64::ANY.new_tree(runner)?.current();
        let (board, verdict) = match *self {
            Self::Random(verdict) => {
                let mut boards = (0..=u64::MAX).map(|index| random_board(seed, index));
                let fits = |board: &Board| verdict.is_none_or(|verdict| board.verdict() == verdict);
                (boards.find(fits).expect("both verdicts are common"), verdict)
            }
            Self::Telling => {
                let mut random = Random::new(seed);
                let mut draw = || random.below(TELLING.len() as u64) as usize;
                (TELLING[draw().min(draw())], None)
            }
        };
        Ok(Tree::new(FewerWalls::keeping(verdict), board))
    }
}
