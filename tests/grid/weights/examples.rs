//! Weighted maps whose answers are known without a search.

use std::f64::consts::SQRT_2;

use wallfall::grid::generate::Recipe;
use wallfall::grid::{
    Batch, CellFault, Cost, Diagonals, Ends, Grid, Grids, Moves, Octile, Point, Query, Question,
    Rules, RulesError, Searcher, Size, Weights,
};
use wallfall::internal::batch_variants;

use super::case::{ask, routes};

fn octile() -> Rules {
    Rules::builder().cost(Cost::Octile).build().unwrap()
}

fn scattered_walls(size: Size, count: usize) -> Vec<u8> {
    let mut walls = vec![false; count * size.cells()];
    let recipe = Recipe::new(size, 1).density("1/4".parse().ok());
    recipe.build().unwrap().fill(0, &mut walls).unwrap();
    walls.into_iter().map(u8::from).collect()
}

/// Zeros leave only the number of steps to choose by.
#[test]
fn equal_weights_give_the_unweighted_answers() {
    let (size, count) = (Size::new(9, 14).unwrap(), 40);
    let (walls, len) = (scattered_walls(size, count), count * size.cells());
    let query = Query::new(Grids::from_bytes(size, &walls).unwrap());
    for moves in [Moves::four(), Moves::eight(), Moves::knight()] {
        let rules = Rules::new(moves).with_diagonals(Diagonals::OneFree).unwrap();
        let unweighted = Batch::of(&rules, query);
        for weight in [0, 1] {
            let weights = vec![weight; size.cells()];
            let scaled = |moves: i32| if moves < 0 { -1 } else { moves * i32::from(weight) };
            let distances = ask(unweighted, Question::Distances, len).unwrap();
            let distances: Vec<_> = distances.into_iter().map(scaled).collect();
            let best_moves = ask::<u32>(unweighted, Question::BestMoves, len);
            for (name, batch) in
                batch_variants(Batch::of(&rules, query.weights(Weights::U8(&weights))))
            {
                assert_eq!(ask(batch, Question::Distances, len).as_ref(), Ok(&distances), "{name}");
                assert_eq!(ask(batch, Question::BestMoves, len), best_moves, "{name}");
                assert_eq!(routes(batch), routes(unweighted), "{name}");
            }
        }
    }
}

#[test]
fn a_bad_weight_is_named_by_its_grid_and_cell_unless_it_is_a_wall() {
    // The faulty grid is in neither the first block nor the first share.
    let (size, count, faulty) = (Size::new(30, 40).unwrap(), 1100, 1061);
    let (cell, at) = (Point::new(7, 3), faulty * size.cells() + 7 * 40 + 3);
    let rules = Rules::default();
    for (weight, fault) in [
        (-1.0, CellFault::NegativeWeight),
        (f32::NEG_INFINITY, CellFault::NegativeWeight),
        (f32::NAN, CellFault::NanWeight),
        (-f32::NAN, CellFault::NanWeight),
    ] {
        let mut weights = vec![1.0; count * size.cells()];
        let mut walls = vec![0; count * size.cells()];
        weights[at] = weight;
        walls[at - 1] = 1;
        for expected in
            [Err(RulesError::Cell { grid: faulty, cell, fault }), Ok(vec![68.0_f32; count])]
        {
            let query = Query::new(Grids::from_bytes(size, &walls).unwrap());
            let batch = Batch::of(&rules, query.weights(Weights::F32(&weights)));
            assert_eq!(ask(batch, Question::Distance, count), expected);
            walls[at] = 1;
        }
    }
}

#[test]
fn a_bad_weight_in_the_first_lane_is_named() {
    let (grid, rules, cell) = (Grid::new(1, 2).unwrap(), Rules::default(), Point::new(0, 1));
    let query = Query::on(&grid).weights(Weights::F64(&[1.0, f64::NAN, 1.0, 1.0]));
    let expected = Err(RulesError::Cell { grid: 0, cell, fault: CellFault::NanWeight });
    for (name, batch) in batch_variants(Batch::of(&rules, query)) {
        assert_eq!(ask::<f64>(batch, Question::Distance, 2), expected, "{name}");
    }
}

#[test]
fn many_light_weights_may_outgrow_a_lane() {
    let (grid, rules) = (Grid::new(1, 100).unwrap(), Rules::default());
    let query = Query::on(&grid).weights(Weights::U32(&[1000; 100]));
    for (name, batch) in batch_variants(Batch::of(&rules, query)) {
        assert_eq!(ask(batch, Question::Distance, 1), Ok(vec![99_000]), "{name}");
    }
}

#[test]
fn only_a_total_that_is_returned_must_fit() {
    let (grid, rules) = (Grid::new(1, 3).unwrap(), Rules::default());
    let query = Query::on(&grid).weights(Weights::U32(&[u32::MAX, i32::MAX as u32, 1]));
    let (batch, middle) = (Batch::of(&rules, query), [Point::new(0, 1)]);
    let fault = CellFault::IntegerOverflow;
    let overflow = Err(RulesError::Cell { grid: 0, cell: Point::new(0, 2), fault });
    assert_eq!(ask::<i32>(batch, Question::Distance, 1), overflow);
    assert_eq!(ask::<i32>(batch, Question::Distances, 3), overflow);
    assert_eq!(ask(batch.goals(Ends::Same(&middle)), Question::Distance, 1), Ok(vec![i32::MAX]));
    assert_eq!(routes(batch), Ok(vec![Some(grid.size().points().collect())]));
}

#[test]
fn a_searcher_takes_any_type_of_weights_in_turn() {
    let mut grid: Grid = "...\n.#.".parse().unwrap();
    let mut searcher = Searcher::new(&Rules::default(), grid.size()).unwrap();
    let (mut integer, mut float) = ([0], [0.0_f64]);
    for (is_open, by_integers, by_floats) in [(false, 11, 9.75), (true, 3, 0.75), (false, 11, 9.75)]
    {
        grid.set_free(Point::new(1, 1), is_open);
        let query = Query::on(&grid).weights(Weights::U8(&[7, 9, 1, 1, 1, 1]));
        searcher.ask(Question::Distance, query, &mut integer[..]).unwrap();
        let query = query.weights(Weights::F64(&[7.0, 9.25, 0.25, 0.25, 0.25, 0.25]));
        searcher.ask(Question::Distance, query, &mut float[..]).unwrap();
        assert_eq!((integer, float), ([by_integers], [by_floats]));
    }
}

/// Every step from every cell of the first row is a gain, which is the most that there can be.
#[test]
fn a_whole_row_may_be_the_starts() {
    let (grid, rules) = (Grid::new(2, 300).unwrap(), Rules::new(Moves::new([(1, 0)])));
    let starts = [[1; 300], [0; 300]].concat();
    let query =
        Query::on(&grid).starts(Ends::Sets(Grids::from_bytes(grid.size(), &starts).unwrap()));
    for (name, batch) in batch_variants(Batch::of(&rules, query.weights(Weights::U8(&[5; 600])))) {
        assert_eq!(
            ask(batch, Question::Distances, 600),
            Ok([[0; 300], [5; 300]].concat()),
            "{name}"
        );
    }
}

#[test]
fn a_long_search_can_be_cancelled() {
    let (grid, rules) = (Grid::new(600, 600).unwrap(), octile());
    let calls = std::sync::atomic::AtomicUsize::new(0);
    let is_cancelled = || calls.fetch_add(1, std::sync::atomic::Ordering::Relaxed) >= 3;
    let batch = Batch::of(&rules, Query::on(&grid)).cancel_if(&is_cancelled);
    assert_eq!(ask::<f64>(batch, Question::Distances, 600 * 600), Err(RulesError::Cancelled));
}

#[test]
fn octile_maps_agree_with_the_exact_lengths() {
    let (size, count, rules) = (Size::new(11, 13).unwrap(), 9, octile());
    let walls = scattered_walls(size, count);
    let walls = Grids::from_bytes(size, &walls).unwrap();
    for (name, batch) in batch_variants(Batch::new(&rules, walls)) {
        let maps = ask::<f64>(batch, Question::Distances, count * size.cells()).unwrap();
        for (index, map) in maps.chunks(size.cells()).enumerate() {
            let mut exact = Octile::new(&walls.grid(index), rules.diagonals()).unwrap();
            for (cell, &found) in size.points().zip(map) {
                let length = exact.distance(&[Point::default()], &[cell]);
                let expected = length.map_or(-1.0, |length| length.to_f64());
                assert!((found - expected).abs() <= 1e-12 * expected.abs(), "{name}: {cell}");
            }
        }
    }
}

/// Added one at a time, 300,000 square roots of 2 are off by more than one part in 10¹².
#[test]
fn a_very_long_octile_route_gathers_no_rounding_errors() {
    let columns = 300_001;
    let zigzag = Grid::from_fn(2, columns, |cell| cell.row == cell.column % 2).unwrap();
    let rules = octile().with_diagonals(Diagonals::Always).unwrap();
    let map = ask::<f64>(Batch::of(&rules, Query::on(&zigzag)), Question::Distances, 2 * columns)
        .unwrap();
    assert!((map[columns - 1] / (300_000.0 * SQRT_2) - 1.0).abs() < 1e-13);
    assert_eq!(map[1], -1.0);
}

/// In the open, a straight step and a diagonal one can be made in either order.
#[test]
fn octile_best_moves_keep_every_tie() {
    let (grid, rules) = (Grid::new(40, 40).unwrap(), octile());
    let batch =
        Batch::of(&rules, Query::on(&grid)).goals(Ends::Same(&[Point { row: 0, column: 0 }]));
    let masks = ask::<u32>(batch, Question::BestMoves, 1600).unwrap();
    for (cell, mask) in grid.size().points().zip(masks) {
        let (up, left) = (cell.row > cell.column, cell.column > cell.row);
        let diagonal = cell.row.min(cell.column) > 0;
        assert_eq!(mask, u32::from(up) | u32::from(left) << 2 | u32::from(diagonal) << 4, "{cell}");
    }
}
