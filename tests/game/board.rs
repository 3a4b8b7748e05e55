//! One board: its picture, its frames, its route, and the replay of any route.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use wallfall::{Bitboard, Board, Cell, Move, ParseBoardError, ReplayError, Violation, reference};

use crate::common::{self, SLOWEST, any_board, seeded};

/// A board from its bottom rows.
fn board(rows: &str) -> Board {
    ("........ ".repeat(8 - rows.split_whitespace().count()) + rows).parse().unwrap()
}

fn moves(words: &str) -> Vec<Move> {
    words.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// The rules once more, for judging `replay`: how many moves are legal, and whether they win.
fn play(board: Board, moves: &[Move]) -> (usize, bool) {
    let wall = |second: i8, row: i8, column: i8| {
        row >= second && board.bits() >> (8 * (row - second) + column) & 1 == 1
    };
    let (mut row, mut column) = (7, 0);
    for (second, step) in (0..).zip(moves) {
        let won = (row, column) == (0, 7);
        (row, column) = (row + step.offset().0, column + step.offset().1);
        let on_board = (0..8).contains(&row) && (0..8).contains(&column);
        if won || !on_board || wall(second, row, column) || wall(second + 1, row, column) {
            return (second as usize, false);
        }
    }
    (moves.len(), (row, column) == (0, 7))
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn pictures_round_trip(board in any_board()) {
        prop_assert_eq!(board.to_string().parse(), Ok(board));
        prop_assert_eq!(format!("{board:?}").parse(), Ok(board));
        prop_assert_eq!(Board::from(board.walls().cells().collect::<Bitboard>()), board);
        prop_assert_eq!(board.walls().cells().count(), board.walls().len());
    }

    #[test]
    fn a_route_replays_and_is_as_short_as_the_queue_bfs_finds(board in any_board()) {
        let route = board.route();
        prop_assert_eq!(route.map(|route| route.len() as u8), reference::bfs_seconds(board));
        if let Some(route) = route {
            prop_assert_eq!(board.replay(&route), Ok(()));
            prop_assert_eq!(play(board, &route), (route.len(), true));
            prop_assert_eq!(route.cells().last(), Some(Cell::GOAL));
            prop_assert!(route.cells().zip(board.frames()).all(|(cell, frame)| frame.reach.contains(cell)));
        }
    }

    #[test]
    fn frames_end_when_the_game_does(board in any_board()) {
        let last = board.frames().last().unwrap();
        prop_assert_eq!(board.seconds(), last.reach.contains(Cell::GOAL).then_some(last.second));
        prop_assert_eq!(board.trapped_at(), last.reach.is_empty().then_some(last.second));
        prop_assert_eq!(last.walls.bits(), board.bits().unbounded_shl(8 * u32::from(last.second)));
    }

    #[test]
    fn replay_names_the_first_illegal_move_of_a_corrupted_route(
        board in any_board(), place: Index, step in select(&Move::ALL[..]), edit in 0..3,
    ) {
        let Some(mut moves) = board.route().map(|route| route.to_vec()) else { return Ok(()) };
        let place = place.index(moves.len());
        match edit {
            0 => moves[place] = step,
            1 => moves.insert(place + 1, step),
            _ => _ = moves.remove(place),
        }
        let judged = match board.replay(&moves) {
            Err(ReplayError::IllegalMove { second, .. }) => (second - 1, false),
            outcome => (moves.len(), outcome.is_ok()),
        };
        prop_assert_eq!(judged, play(board, &moves));
    }
}

#[test]
fn routes_that_wait_step_down_or_dodge_the_goals_wall() {
    let route = |board: Board| board.route().unwrap().to_string();
    assert_eq!(route(board("#....... .#...... .#......")), "stay NE NE NE NE NE NE NE");
    assert_eq!(route(Board::from_bits(SLOWEST)), "N E SE E NW SW NW NE NE NE NE NE NE E");
    // The only gap in the top row is the goal's own column.
    assert_eq!(Board::from_bits(0x7f).seconds(), Some(13));
    assert_eq!(Board::from_bits(0xff).trapped_at(), Some(7));
    assert_eq!(board("#.......").trapped_at(), Some(0));
}

#[test]
fn ties_go_to_the_best_last_move() {
    const BEST_FIRST: [&str; 9] = ["N", "E", "NE", "stay", "NW", "SE", "W", "S", "SW"];
    for board in common::mixed_walls(3000).into_iter().map(Board::from_bits) {
        let Some(route) = board.route() else { continue };
        for ((&taken, to), before) in route.iter().zip(route.cells().skip(1)).zip(board.frames()) {
            let possible = |word: &&str| {
                before.reach.cells().any(|from| from.step(word.parse().unwrap()) == Some(to))
            };
            assert_eq!(BEST_FIRST.into_iter().find(possible), Some(taken.name()), "{board:?}");
        }
    }
}

#[test]
fn replay_says_which_rule_is_broken() {
    let walled = board("#....... .#...... ........");
    for (words, second, violation) in [
        ("W", 1, Violation::OffBoard),
        ("NE", 1, Violation::IntoWall),
        ("stay stay", 2, Violation::Crushed),
        ("stay ne ne ne ne ne ne ne STAY", 9, Violation::AfterGoal),
    ] {
        let error = walled.replay(&moves(words)).unwrap_err();
        assert!(
            matches!(error, ReplayError::IllegalMove { second: s, violation: v, .. } if (s, v) == (second, violation)),
            "{error}"
        );
    }
    assert_eq!(
        walled.replay(&moves("stay NE")).unwrap_err().to_string(),
        "the route ends at (6,1), short of the goal"
    );
    assert_eq!(board("#.......").replay(&[]), Err(ReplayError::StartBlocked));
    assert!("up".parse::<Move>().unwrap_err().to_string().starts_with("\"up\" is not a move"));
}

#[test]
fn a_bad_picture_says_where() {
    let parse = |text: String| text.parse::<Board>().unwrap_err();
    let rows = |count| "........\n".repeat(count);
    assert_eq!(parse(rows(7)), ParseBoardError::RowCount { found: 7 });
    assert_eq!(parse(rows(9)), ParseBoardError::RowCount { found: 9 });
    assert_eq!(parse(rows(2) + "..."), ParseBoardError::RowLength { row: 2, found: 3 });
    assert_eq!(
        parse(rows(1) + "..#é...."),
        ParseBoardError::NotACell { row: 1, column: 3, found: 'é' }
    );
}

#[test]
fn a_bitboard_is_a_set_that_does_not_wrap_round() {
    for cell in (!Bitboard::EMPTY).cells() {
        let neighbours: Bitboard =
            Move::ALL.into_iter().filter_map(|step| cell.step(step)).collect();
        assert_eq!(Bitboard::from(cell).spread(), neighbours);
        assert_eq!(Bitboard::from(cell).fall(), cell.step(Move::South).into_iter().collect());
        for step in Move::ALL {
            assert_eq!(Bitboard::from(cell).step(step), cell.step(step).into_iter().collect());
        }
        assert_eq!(Bitboard::from_iter([cell, cell]), cell.into());
        assert_eq!((neighbours ^ cell.into()).len(), neighbours.len() - 1);
    }
    assert_eq!((Cell::new(8, 0), Cell::new(0, 8)), (None, None));
}

#[test]
fn things_print_plainly() {
    let board = board("#....... .#...... ........");
    assert_eq!(board.to_string(), "........\n".repeat(5) + "#.......\n.#......\n........");
    assert_eq!(format!("{:?}", board.route().unwrap()), "Route(stay NE NE NE NE NE NE NE)");
    assert_eq!(format!("{:?} {}", Cell::START, Cell::GOAL), "(7,0) (0,7)");
    assert_eq!(
        format!("{} {}", board.verdict(), Board::from_bits(!0).verdict()),
        "escapable trapped"
    );
}
