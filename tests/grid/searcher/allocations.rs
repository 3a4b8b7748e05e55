//! What a search asks of the allocator.

use allocation_counter::measure;
use wallfall::grid::{Diagonals, Grid, Moves, Point, Rules, Search, Searcher};

#[test]
fn a_game_loop_allocates_nothing_after_its_first_frame() {
    let both_free = Rules::new(Moves::eight()).with_diagonals(Diagonals::BothFree).unwrap();
    for rules in [both_free, Rules::new(Moves::knight())] {
        let mut map =
            Grid::from_fn(200, 300, |at| (at.row * 59 + at.column).pow(3) % 101 > 20).unwrap();
        let mut searcher = Searcher::new(&rules, map.size()).unwrap();
        let (mut matrix, mut masks) = (vec![0; 60_000], vec![0; 60_000]);
        // The first frame is the least work, so later ones cannot just fit in what it left.
        let mut frame = |frame: usize| {
            let (player, guard) = ([Point::new(100, 10 + 9 * frame)], [Point::new(5, 5)]);
            [player, guard].iter().for_each(|at| map.set_free(at[0], true));
            searcher.set_limit(Some(10 * frame as u32).filter(|_| frame < 20));
            let field = searcher.flow_field(&map, &player).unwrap();
            field.distances().write_to(&mut matrix);
            let moves = field.best_steps(guard[0]).count();
            assert_eq!(searcher.reachable(&map, &guard, &player), moves > 0);
            searcher.best_moves(&map, &player, &mut masks).unwrap();
            searcher.labels(&map, &mut matrix).unwrap();
            searcher.reach(&map, &player).unwrap().len()
        };
        assert_eq!(frame(0), 1);
        assert_eq!(
            measure(|| assert!((1..25).map(&mut frame).max() > Some(40_000))).count_total,
            0
        );
    }
}

#[test]
fn distances_on_a_grid_one_cell_wide_take_four_bytes_a_cell() {
    for (rows, columns) in [(100_000, 1), (1, 100_000)] {
        let grid = Grid::new(rows, columns).unwrap();
        let map = Search::new(&grid, &Moves::four()).distances(&[Point::new(0, 0)]);
        assert_eq!(map.farthest(), Some((Point::new(rows - 1, columns - 1), 99_999)));
        assert_eq!(measure(|| drop(std::hint::black_box(map.clone()))).bytes_total, 400_000);
    }
}

#[test]
fn dfs_takes_no_memory_for_each_move() {
    let grid = Grid::new(60, 60).unwrap();
    let search = Search::new(&grid, &Moves::new((0..2500).map(|at| (at / 50 - 25, at % 50 - 25))));
    let used = measure(|| assert_eq!(search.dfs(&[Point::new(0, 0)]).count(), 3600));
    assert!(used.bytes_max < 3 * 3600, "{used:?}");
}
