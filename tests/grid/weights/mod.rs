//! Weighted cells, on both engines and every instruction set, against a plain Dijkstra.

mod case;
mod examples;
mod plain;
mod stops;

use proptest::prelude::*;
use proptest::sample::select;
use wallfall::grid::{Cost, Diagonals, Moves, Rules, Size};

use self::case::Type;
use crate::common::{self, numbers};

/// The last stands for eight moves at octile costs.
const MOVES: [&str; 10] = [
    "4",
    "8",
    "0,1 1,0 stay 0,-1 -1,0",
    "1,1 -1,-1 1,-1 -1,1 4",
    "knight",
    "1,0 0,1 1,1",
    "4 jump2",
    "8 knight 0,9 0,-9 70,0 -70,0",
    "-1,1 0,-2 2,0",
    "octile",
];

fn rules(moves: &str, diagonals: Diagonals) -> Rules {
    let builder = match moves {
        "octile" => Rules::builder().cost(Cost::Octile),
        _ => Rules::builder().moves(moves.parse::<Moves>().unwrap()),
    };
    builder.diagonals(diagonals).build().unwrap()
}

proptest! {
    #![proptest_config(common::seeded(500))]

    /// Counts lie on both sides of each block's, and cells on both sides of each tile's.
    #[test]
    fn every_question_matches_a_plain_dijkstra(
        moves in prop_oneof![select(&MOVES[..]), select(&["4", "8", "octile"][..])],
        diagonals in select(&Diagonals::ALL[..]),
        kind in select(&Type::ALL[..]),
        rows in 1..9_usize,
        columns in 1..12_usize,
        count in select(&[1, 2, 7, 8, 9, 16, 17, 32, 33, 70][..]),
        seed: u64,
    ) {
        let size = Size::new(rows, columns).unwrap();
        case::check(&rules(moves, diagonals), kind, size, count, numbers(seed));
    }
}

/// Winding corridors outlast their lanes, wide fronts fill the buckets, and the last has no lanes.
#[test]
fn larger_maps_match_a_plain_dijkstra() {
    for (rows, columns, count) in [(3, 300, 5), (30, 30, 5), (105, 105, 1)] {
        for (seed, kind) in (0..).zip(Type::ALL) {
            for (moves, diagonals) in [("4", Diagonals::Always), ("octile", Diagonals::OneFree)] {
                let (size, numbers) =
                    (Size::new(rows, columns).unwrap(), numbers(seed + rows as u64));
                case::check(&rules(moves, diagonals), kind, size, count, numbers);
            }
        }
    }
}

/// The leap is the 17th move, whose bit does not fit in a lane of integers.
#[test]
fn many_moves_match_a_plain_dijkstra() {
    let rules = rules("8 knight 0,9", Diagonals::Always);
    for seed in 0..6 {
        case::check(&rules, Type::U8, Size::new(3, 14).unwrap(), 4, numbers(seed));
    }
}
