//! The searches of one grid, against plain ones that share no code with them.

mod allocations;
mod cases;
mod octile;
mod plain;
mod questions;

use proptest::collection::vec;
use proptest::prelude::*;
use wallfall::Board;
use wallfall::grid::{Falling, Grid, Moves, Point, Search, SizeError};

use crate::common;

proptest! {
    #![proptest_config(common::seeded(200))]

    #[test]
    fn the_standard_game_agrees_with_the_board(boards in vec(common::any_board(), 20)) {
        for board in boards.into_iter().chain([Board::from_bits(common::SLOWEST)]) {
            let grid = Grid::from_fn(8, 8, |at| board.bits() >> (8 * at.row + at.column) & 1 == 0);
            let grid = grid.unwrap();
            let game = Falling::new(&grid, &"8 stay".parse().unwrap()).unwrap();
            let seconds = game.distance(&[Point::new(7, 0)], Point::new(0, 7));
            prop_assert_eq!(seconds, board.seconds().map(u32::from), "{:?}", board);
        }
    }
}

#[test]
fn a_million_cell_corridor_is_safe_both_ways_round() {
    for (rows, columns) in [(1, 1_000_000), (1_000_000, 1)] {
        let grid = Grid::new(rows, columns).unwrap();
        let (start, end) = ([Point::new(0, 0)], Point::new(rows - 1, columns - 1));
        let mut search = Search::new(&grid, &Moves::four());
        assert_eq!(search.dfs(&start).enumerate().last(), Some((999_999, end)));
        assert_eq!(search.distance(&start, end), Some(999_999));
    }
}

#[test]
fn the_longest_vectors_go_nowhere() {
    let grid = Grid::new(3, 3).unwrap();
    let moves = Moves::new([(i32::MIN, i32::MAX), (0, i32::MIN), (1, 1)]);
    let (start, goal) = ([Point::new(0, 0), Point::new(usize::MAX, 0)], Point::new(2, 2));
    let mut search = Search::new(&grid, &moves);
    assert_eq!(search.reach(&start).len(), 3);
    assert!(search.regions().is_err());
    assert_eq!(Falling::new(&grid, &moves).unwrap().distance(&start, goal), Some(2));
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for (rows, columns) in [(32_769, 32_768), (1, Grid::MAX_SIDE + 1), (usize::MAX, usize::MAX)] {
        assert_eq!(Grid::new(rows, columns), Err(SizeError::TooLarge { rows, columns }));
    }
    assert_eq!(Grid::new(0, 5), Err(SizeError::Empty));
    let ragged = SizeError::Ragged { row: 2, found: 1, expected: 2 };
    assert_eq!(Grid::from_rows(&["..", "..", "."], b'.'), Err(ragged));
    let tall = Grid::new(100_000, 1).unwrap();
    let refusal = SizeError::TooLargeToFall { rows: 100_000, columns: 1 };
    assert_eq!(Falling::new(&tall, &Moves::four()).err(), Some(refusal));
}

#[test]
fn move_lists_parse_in_order() {
    let vectors = |list: &str| list.parse().map(|moves: Moves| moves.vectors().to_vec());
    assert_eq!(vectors(" 0,1 (-3, +2)\tSTAY 0,1 "), Ok(vec![(0, 1), (-3, 2), (0, 0)]));
    assert_eq!(vectors("4 8"), vectors("8"));
    for bad in ["", "5", "1,", "1,2,3", "(1,2", "4 rook", "0,99999999999"] {
        assert!(vectors(bad).is_err(), "{bad:?}");
    }
}
