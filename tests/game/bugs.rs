//! The library's telling boards, shrinker and mistakes, set on every wrong solver in this process.

use wallfall::testing::{Mistake, random_board, shrink, telling_boards};

use crate::common::wrong::boards::{bugs, errs, is_minimal};

#[test]
fn every_bug_is_caught_within_200_boards_and_shrunk_fully() {
    let telling = telling_boards(false);
    for (bug, _) in bugs() {
        let found = telling[..200].iter().find(|&&board| errs(bug, board)).expect(bug);
        assert!(is_minimal(bug, shrink(*found, |board| errs(bug, board))), "{bug}");
    }
}

#[test]
fn a_mistake_fits_every_answer_of_the_solver_that_makes_it_and_of_no_other() {
    let random = (0..200).map(|index| random_board(1, index));
    let boards: Vec<_> = telling_boards(false).into_iter().take(200).chain(random).collect();
    for (bug, name) in bugs() {
        let fits =
            |mistake: &&Mistake| boards.iter().all(|&at| mistake.errs_on(at) == errs(bug, at));
        let named: Vec<_> = Mistake::ALL.iter().filter(fits).map(Mistake::description).collect();
        assert_eq!(named.len(), usize::from(name.is_some()), "{bug}: {named:?}");
        assert!(named.iter().zip(name).all(|(all, part)| all.contains(part)), "{bug}: {named:?}");
    }
}

/// It only forbids a step, and the telling boards hold every corridor, so this covers all boards.
#[test]
fn lacking_the_move_straight_down_is_no_mistake() {
    assert!(telling_boards(false).into_iter().all(|board| !errs("no-s", board)));
}
