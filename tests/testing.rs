//! The tools for testing other solvers.

mod common;

use std::collections::BTreeSet;

use common::{any_board, seeded};
use proptest::prelude::*;
use wallfall::testing::{shrink, telling_boards};
use wallfall::{Board, Cell};

fn is_minimal(board: Board, fails: impl Fn(Board) -> bool) -> bool {
    fails(board) && board.walls().cells().all(|wall| !fails((board.walls() ^ wall.into()).into()))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn shrinking_ends_where_no_single_wall_can_go(board in any_board(), modulus in 2..5_u64) {
        let erratic = |other: Board| other.bits() % modulus == board.bits() % modulus;
        let same_time = |other: Board| other.seconds() == board.seconds();
        prop_assert!(is_minimal(shrink(board, erratic), erratic));
        prop_assert!(is_minimal(shrink(board, same_time), same_time));
        prop_assert_eq!(shrink(board, same_time).bits() & !board.bits(), 0);
    }
}

#[test]
fn the_first_hundred_telling_boards_have_every_ending() {
    for free_goal in [false, true] {
        let boards = telling_boards(free_goal);
        let endings: BTreeSet<_> =
            boards[..100].iter().map(|board| (board.seconds(), board.trapped_at())).collect();
        let all: BTreeSet<_> = (7..=14)
            .map(|won| (Some(won), None))
            .chain((1..=7).map(|lost| (None, Some(lost))))
            .collect();
        assert_eq!(endings, all);
        assert!(boards.len() < 900 && boards.iter().collect::<BTreeSet<_>>().len() == boards.len());
        assert!(boards.iter().all(|board| !board.walls().contains(Cell::START)));
        assert_eq!(boards.iter().any(|board| board.walls().contains(Cell::GOAL)), !free_goal);
    }
}

#[cfg(feature = "proptest")]
#[test]
fn strategies_keep_their_class_and_shrink_fully() {
    use proptest::test_runner::{TestError, TestRunner};
    use wallfall::testing::strategy;

    let find = |boards: BoxedStrategy<Board>, fails: fn(Board) -> bool| {
        let test = |board| if fails(board) { Err(TestCaseError::fail("")) } else { Ok(()) };
        match TestRunner::new(seeded(2000)).run(&boards, test) {
            Err(TestError::Fail(_, board)) => Some(board),
            _ => None,
        }
    };
    assert_eq!(find(strategy::escapable().boxed(), |board| !board.is_escapable()), None);
    assert_eq!(find(strategy::trapped().boxed(), Board::is_escapable), None);
    assert_eq!(find(strategy::any().boxed(), |board| board.walls().contains(Cell::START)), None);
    assert!(is_minimal(find(strategy::trapped().boxed(), |_| true).unwrap(), |board| !board
        .is_escapable()));
    let slowest = |board: Board| board.seconds() == Some(14);
    assert!(is_minimal(find(strategy::telling().boxed(), slowest).unwrap(), slowest));
}
