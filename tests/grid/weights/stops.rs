//! Searches that stop at their goal, and what one search leaves to the next.

use wallfall::grid::{
    Batch, Diagonals, Ends, Grid, Moves, Point, Query, Question, Rules, Searcher, Size, Weights,
};
use wallfall::internal::batch_variants;

use super::case::{Type, ask, routes};
use super::plain::{self, Map};
use crate::common::numbers;

/// A search that runs to its end mends any disorder in its queue, so these stop early.
#[test]
fn the_route_to_any_goal_is_that_of_a_whole_search() {
    let (rules, size, mut below) = (Rules::default(), Size::new(20, 20).unwrap(), numbers(4));
    let (floor, start) = (Grid::new(20, 20).unwrap(), [Point::new(9, 9)]);
    let goals = Vec::from_iter(size.points().step_by(7));
    for (kind, palette) in [
        (Type::U32, &[0., 1., 1., 2., 9.][..]),
        (Type::U32, &[3., 40., 500., 6000.]),
        (Type::U32, &[1., 2., 3., 70_000.]),
        (Type::F64, &[0., 0.3, 0.4, 7.]),
        (Type::F64, &[1., 1.5, 9., 255.]),
        (Type::F64, &[0.001, 0.02, 0.3, 0.99]),
        (Type::F64, &[3e3, 1e4, 7e4, 1e6]),
    ] {
        let weights = Vec::from_iter(size.points().map(|_| palette[below(palette.len())]));
        let words = Vec::from_iter(weights.iter().map(|&weight| weight as u32));
        let map = Map { rules: &rules, size, weights, sums_in_f32: false };
        let ranks = map.search(&start, false);
        let expected = Vec::from_iter(goals.iter().map(|&goal| Some(map.route(&ranks, goal))));

        let weights =
            if kind == Type::U32 { Weights::U32(&words) } else { Weights::F64(&map.weights) };
        let query = Query::on(&floor).starts(Ends::Same(&start)).goals(Ends::Each(&goals));
        for (name, batch) in batch_variants(Batch::of(&rules, query.weights(weights))) {
            assert_eq!(routes(batch).as_ref(), Ok(&expected), "{name}, weights from {palette:?}");
        }
    }
}

/// The first search stops while an overflowed cell waits. In the second grid, that cell is a wall.
#[test]
fn a_search_leaves_nothing_to_the_next() {
    let (rules, floor) = (Rules::default(), Grid::new(1, 5).unwrap());
    let weights = [[1.7e308, 1., 1e308, 1e308, 1.], [1., 1., 1., f64::INFINITY, 1.]];
    let (start, goals) = ([Point::new(0, 1)], [Point::new(0, 2), Point::new(0, 4)]);
    let query = Query::on(&floor).starts(Ends::Same(&start)).goals(Ends::Each(&goals));
    let batch = Batch::of(&rules, query.weights(Weights::F64(weights.as_flattened())));
    for (name, batch) in batch_variants(batch) {
        assert_eq!(ask(batch, Question::Distance, 2), Ok(vec![1e308, -1.]), "{name}");
    }
}

/// The moves go one way, so a search from the goal must make none of those from the start.
#[test]
fn a_searcher_takes_new_weights_and_searches_from_either_end() {
    let rules = Rules::new(Moves::new([(1, 0), (0, 1), (1, 1)]));
    let rules = rules.with_diagonals(Diagonals::BothFree).unwrap();
    let (floor, middle, mut below) = (Grid::new(5, 5).unwrap(), [Point::new(2, 2)], numbers(6));
    let (size, query) = (floor.size(), Query::on(&floor));
    let mut searcher = Searcher::new(&rules, size).unwrap();
    for _ in 0..3 {
        let weights = Vec::from_iter(size.points().map(|_| 1.0 + below(9) as f64));
        let map = Map { rules: &rules, size, weights, sums_in_f32: false };
        let query = query.starts(Ends::Same(&middle)).goals(Ends::Same(&middle));
        let query = query.weights(Weights::F64(&map.weights));
        let (mut totals, mut masks) = (vec![0.0; 25], vec![0_u32; 25]);
        searcher.ask(Question::Distances, query, &mut totals[..]).unwrap();
        searcher.ask(Question::BestMoves, query, &mut masks[..]).unwrap();
        let [from, to] = [false, true].map(|backwards| map.search(&middle, backwards));
        assert_eq!(
            totals,
            Vec::from_iter(size.points().map(|at| from.get(at).map_or(-1.0, plain::total)))
        );
        assert_eq!(masks, Vec::from_iter(size.points().map(|at| map.best_moves(&to, at))));
    }
}
