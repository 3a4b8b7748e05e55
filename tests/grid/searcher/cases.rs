//! Random grids, rules and queries.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use wallfall::grid::{Diagonals, Moves, Rules};

use super::plain::{Case, Query};

fn side() -> impl Strategy<Value = usize> {
    prop_oneof![select(&[1, 7, 8, 9, 63, 64, 65, 72][..]), 1..24_usize]
}

pub fn any_moves() -> impl Strategy<Value = Moves> {
    let lists = &["4", "8", "8 stay", "4 stay", "jump2", "4 jump2", "knight", "stay", "1,0 0,1"];
    let vectors = |far: i32| vec((-far..=far, -far..=far), 0..6).prop_map(Moves::new);
    let any = || prop_oneof![vectors(2), vectors(10), vectors(70)];
    let both_ways = |moves: Moves| {
        Moves::new(
            moves.vectors().iter().flat_map(|&(down, right)| [(down, right), (-down, -right)]),
        )
    };
    prop_oneof![
        4 => select(&["4", "8", "8"][..]).prop_map(|list| list.parse().unwrap()),
        2 => select(&lists[..]).prop_map(|list| list.parse().unwrap()),
        1 => any(),
        1 => any().prop_map(both_ways),
        1 => any().prop_map(|moves| moves.and(Moves::four())),
        1 => vectors(1),
    ]
}

pub fn standing(moves: impl Strategy<Value = Moves>) -> impl Strategy<Value = Rules> {
    (moves, select(&Diagonals::ALL[..]))
        .prop_map(|(moves, rule)| Rules::new(moves).with_diagonals(rule).unwrap())
}

/// Cases of one size and one set of rules, each with a query, to be put to one searcher in a row. A
/// few of the points are just off the grid.
pub fn series(rules: impl Strategy<Value = Rules>) -> impl Strategy<Value = Vec<(Case, Query)>> {
    let density = select(&[0.0, 0.03, 0.15, 0.3, 0.4, 0.6][..]);
    let columns = prop_oneof![9 => side(), 1 => 120..200_usize];
    (side(), columns, density, rules).prop_flat_map(|(rows, columns, walls, rules)| {
        let free = vec(vec(prop::bool::weighted(1.0 - walls), columns), rows);
        let case = free.prop_map(move |free| Case { free, rules: rules.clone() });
        let points = move || {
            let point = prop_oneof![19 => (0..rows, 0..columns), 1 => (0..=rows, Just(columns))];
            prop_oneof![Just(1), 0..5_usize]
                .prop_flat_map(move |len| vec(point.clone().prop_map_into(), len))
        };
        let query = (points(), points(), prop::option::weighted(0.3, 0..30_u32))
            .prop_map(|(starts, goals, limit)| Query { starts, goals, limit });
        vec((case, query), 2)
    })
}
