//! The tools for testing other solvers.

use std::collections::BTreeSet;

use proptest::prelude::*;
use wallfall::testing::{Mistake, illegal_step, random_board, shrink, telling_boards};
use wallfall::{Board, Cell, ReplayError, Violation};

use crate::common::{any_board, seeded};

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

/// Proptest allows four tests of smaller values for each case, so 128 here.
#[cfg(feature = "proptest")]
#[test]
fn strategies_shrink_fully_within_the_budget_of_32_cases() {
    use proptest::test_runner::{RngSeed, TestError, TestRunner};
    use wallfall::testing::strategy;

    let mut failures = 0;
    for (mistake, seed) in Mistake::ALL.iter().flat_map(|m| (0..10).map(move |seed| (m, seed))) {
        for boards in [strategy::any().boxed(), strategy::telling().boxed()] {
            let config = ProptestConfig { rng_seed: RngSeed::Fixed(seed), ..seeded(32) };
            let outcome = TestRunner::new(config).run(&boards, |board| {
                prop_assert!(!mistake.errs_on(board));
                Ok(())
            });
            if let Err(TestError::Fail(_, board)) = outcome {
                assert!(
                    is_minimal(board, |board| mistake.errs_on(board)),
                    "{}",
                    mistake.description()
                );
                failures += 1;
            }
        }
    }
    assert!(failures > 200, "{failures}");
}

#[test]
fn the_illegal_step_is_the_one_that_fits_the_other_verdicts() {
    for (words, broken) in
        [("only before", Violation::Crushed), ("only after", Violation::IntoWall)]
    {
        let mistake =
            Mistake::ALL.iter().find(|mistake| mistake.description().contains(words)).unwrap();
        let boards = || (0..300).map(|index| random_board(1, index));
        let verdicts =
            boards().map(|board| (board, board.is_escapable() != mistake.errs_on(board)));
        let found = boards().find(|&board| mistake.errs_on(board)).unwrap();
        let step = illegal_step(shrink(found, |board| mistake.errs_on(board)), verdicts);
        assert!(
            matches!(step, Some(ReplayError::IllegalMove { violation, .. }) if violation == broken)
        );
    }
    assert_eq!(illegal_step(Board::default(), []), None);
}
