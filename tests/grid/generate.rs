//! Seeded grids, compared with a plain search and with the odds.

use std::collections::{HashMap, VecDeque};

use wallfall::Verdict;
use wallfall::grid::generate::{Density, GenerateError, Recipe};
use wallfall::grid::{
    Cost, Falling, Grid, Layer, Motion, Moves, Playback, Point, Rules, Size, Wrap,
};

use crate::common::generated;

fn recipe(rows: usize, columns: usize) -> Recipe {
    Recipe::new(Size::new(rows, columns).unwrap(), 1)
}

fn density(chance: f64) -> Density {
    Density::new(chance).unwrap()
}

/// Of every cell that four moves reach from the top left.
fn distances(grid: &Grid) -> HashMap<Point, u32> {
    let mut queue = VecDeque::from([(Point::new(0, 0), 0)]);
    let mut seen = HashMap::new();
    while let Some((at @ Point { row, column }, distance)) = queue.pop_front() {
        if grid.is_free(at) && !seen.contains_key(&at) {
            seen.insert(at, distance);
            let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            let next = [(up, column), (row + 1, column), (row, left), (row, column + 1)];
            queue.extend(next.map(|next| (Point::from(next), distance + 1)));
        }
    }
    seen
}

fn distance(grid: &Grid) -> Option<u32> {
    distances(grid).get(&Point::new(grid.rows() - 1, grid.columns() - 1)).copied()
}

fn walls(grid: &Grid) -> usize {
    grid.to_string().matches('#').count()
}

#[test]
fn seeds_are_pinned() {
    let pinned = [
        recipe(3, 9),
        recipe(3, 9).density(density(0.35)).verdict(Verdict::Escapable),
        recipe(3, 9).balanced(true),
        recipe(5, 9).maze(true),
    ];
    let found = pinned.map(|recipe| generated(&recipe, 5, 1)[0].to_string().replace('\n', " "));
    let expected = [
        "...#.###. ...#..... ...##..#.",
        ".#..#.... ......#.. .##......",
        "...#.###. ...#..... ...##..#.",
        ".#....... .#.#.###. ...#...#. .#####.## .....#...",
    ];
    assert_eq!(found, expected);
    // These take so many tries that they pin the longest segments too.
    let rare = generated(&recipe(30, 30).density(density(0.35)).min_distance(109), 0, 4);
    assert_eq!(rare.iter().map(walls).collect::<Vec<_>>(), [328, 331, 331, 330]);
}

#[test]
fn a_grid_depends_only_on_the_recipe_and_its_number() {
    for recipe in [
        recipe(1, 1),
        recipe(7, 3).density(density(0.3)),
        recipe(9, 17).min_distance(28),
        recipe(6, 6).balanced(true),
        recipe(9, 11).maze(true).min_distance(30),
    ] {
        let all = generated(&recipe, 0, 300);
        assert_eq!(generated(&recipe, 131, 169), all[131..]);
        let generator = recipe.max_tries(1 << 40).build().unwrap();
        assert!((0..300).step_by(37).all(|at| generator.grid(at as u64).unwrap() == all[at]));
    }
}

#[test]
fn each_cell_is_a_wall_as_often_as_asked_and_the_ends_never() {
    const COUNT: usize = 4000;
    let ends = [Point::new(1, 9), Point::new(4, 0), Point::new(2, 2)];
    for chance in [0.0, 0.01, 0.25, 0.35, 0.9, 1.0] {
        let recipe = recipe(5, 11).density(density(chance)).starts(ends[..1].to_vec());
        let grids = generated(&recipe.goals(ends[1..].to_vec()), 0, COUNT);
        for cell in (0..55).map(|at| Point::new(at / 11, at % 11)) {
            let chance = if ends.contains(&cell) { 0.0 } else { chance };
            let walls = grids.iter().filter(|grid| !grid.is_free(cell)).count() as f64;
            let deviation = (COUNT as f64 * chance * (1.0 - chance)).sqrt();
            assert!((walls - COUNT as f64 * chance).abs() <= 4.5 * deviation, "{chance} at {cell}");
        }
    }
}

/// At density 1/2, every grid that passes is as likely as any other.
#[test]
fn a_filter_keeps_the_odds_of_the_grids_that_pass() {
    let passes = |&bits: &usize| {
        let grid = Grid::from_fn(3, 3, |at| (bits << 1) >> (3 * at.row + at.column) & 1 == 0);
        distance(&grid.unwrap()).is_some()
    };
    let kinds = (0..1 << 7).filter(passes).count();
    let recipe = recipe(3, 3).density(density(0.5)).verdict(Verdict::Escapable);
    let mut counts = HashMap::new();
    for grid in generated(&recipe, 0, 400 * kinds) {
        *counts.entry(grid).or_insert(0) += 1;
    }
    assert_eq!(counts.len(), kinds);
    assert!(counts.values().all(|count| (320..=480).contains(count)), "{counts:?}");
}

#[test]
fn filters_hold() {
    let found = |recipe| generated(&recipe, 0, 60).iter().map(distance).collect::<Vec<_>>();
    assert_eq!(found(recipe(10, 12).min_distance(26)).into_iter().min(), Some(Some(26)));
    assert_eq!(found(recipe(10, 12).verdict(Verdict::Trapped)), [None; 60]);
    let balanced = found(recipe(10, 12).balanced(true));
    assert!(balanced.chunks(2).all(|pair| pair[0].is_some() != pair[1].is_some()));
    assert!(balanced.chunks(2).any(|pair| pair[0].is_some() != balanced[0].is_some()));

    let rules = Rules::falling(None);
    for grid in generated(&recipe(6, 5).rules(rules.clone()).min_distance(7), 0, 20) {
        let game = Falling::new(&grid, rules.moves()).unwrap();
        assert!(game.distance(&[Point::new(5, 0)], Point::new(0, 4)) >= Some(7));
    }
}

/// One at a time they are carved by a plain search, and small ones in a batch by lanes.
#[test]
fn mazes_are_the_same_alone_and_in_a_batch() {
    for (rows, columns) in [(1, 1), (1, 119), (119, 1), (9, 17), (31, 31), (119, 119), (5, 121)] {
        let mazes = recipe(rows, columns).maze(true);
        let generator = mazes.clone().build().unwrap();
        let alone = Vec::from_iter((0..9).map(|index| generator.grid(index).unwrap()));
        assert_eq!(generated(&mazes, 0, 9), alone);
    }
}

/// Connected, with one door fewer than it has rooms, so a tree.
#[test]
fn mazes_are_perfect() {
    for (rows, columns) in [(1, 1), (1, 9), (7, 1), (3, 3), (9, 17), (21, 71)] {
        let rooms = (rows / 2 + 1) * (columns / 2 + 1);
        for maze in generated(&recipe(rows, columns).maze(true), 0, 10) {
            let reached = distances(&maze);
            assert_eq!([reached.len(), rows * columns - walls(&maze)], [2 * rooms - 1; 2]);
            assert_eq!(reached.keys().filter(|at| (at.row | at.column) % 2 == 0).count(), rooms);
            assert!(reached.keys().all(|at| (at.row & at.column) % 2 == 0));
        }
    }
}

#[test]
fn what_cannot_be_made_is_refused() {
    let moving = |motion| recipe(5, 5).rules(Rules::builder().motion(motion).build().unwrap());
    let octile = Rules::builder().cost(Cost::Octile).build().unwrap();
    for (recipe, words) in [
        (moving(Motion::default().with_layers([Layer::Spread])), "no layers or frames"),
        (moving(Motion::frames(2.try_into().unwrap(), Playback::Hold)), "no layers or frames"),
        (moving(Motion::falling().with_wrap(Wrap::Grid)), "none that wrap"),
        (recipe(5, 5).rules(octile).min_distance(3), "counts moves"),
        (recipe(4, 5).maze(true), "odd number"),
        (recipe(5, 5).maze(true).starts([Point::new(1, 2)]), "1,2 is not one"),
        (recipe(5, 5).maze(true).density(density(0.5)), "no density"),
        (recipe(5, 5).maze(true).balanced(true), "always has a route"),
        (recipe(5, 5).goals([Point::new(5, 0)]), "5,0 is off a 5x5 grid"),
        (recipe(5, 5).balanced(true).min_distance(3), "both verdicts"),
        (recipe(5, 5).verdict(Verdict::Trapped).min_distance(3), "no distance"),
        (recipe(5, 5).min_distance(25), "too few cells"),
        (recipe(1, 1).verdict(Verdict::Trapped), "a start is a goal"),
        (recipe(5, 5).min_distance(24).max_tries(5000), "in 5000 tries"),
        (recipe(5, 5).density(density(1.0)).min_distance(1), "in 1 try; the density is 1: "),
        (recipe(9, 9).min_distance(50).max_tries(9), "is 0.25: long routes are commonest in mazes"),
        (
            recipe(9, 9).density(density(0.9)).verdict(Verdict::Escapable).max_tries(9),
            "is 0.9: a lower one",
        ),
        (recipe(5, 5).maze(true).min_distance(24).max_tries(9), "tries; ask for a shorter route"),
        (recipe(2, 2).rules(Rules::new(Moves::knight())).min_distance(1).max_tries(9), "9 tries"),
    ] {
        let error = recipe.build().and_then(|generator| generator.grid(0)).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
    let generator = recipe(1, 1).build().unwrap();
    assert_eq!(generator.fill(u64::MAX, &mut [true]), Ok(()));
    let past_the_last = generator.fill(u64::MAX, &mut [true; 2]);
    assert_eq!(past_the_last, Err(GenerateError::TooMany));
}
