//! The tools for testing other grid solvers. `bugs.rs` sets them on real ones.

use std::collections::HashSet;

use wallfall::grid::testing::{Case, Constraints, ConstraintsError, Domain, Placement};
use wallfall::grid::{Diagonals, Grid, Moves, Point, Rules, Searcher};

fn standing(moves: &str) -> Constraints {
    Constraints::new(Rules::new(moves.parse::<Moves>().unwrap()))
}

fn no_ends(constraints: Constraints) -> Constraints {
    constraints.starts(Placement::At(vec![])).goals(Placement::At(vec![]))
}

type Holds = fn(&Case) -> bool;

/// Each with what it asks of a case, said another way.
fn domains() -> Vec<(Domain, Holds)> {
    let fixed = Placement::At(vec![Point::new(3, 1)]);
    let games = Rules::new(Moves::eight()).with_diagonals(Diagonals::BothFree).unwrap();
    let all: [(Constraints, Holds); 7] = [
        (standing("4"), |case| {
            let (rows, columns) = (case.grid.rows(), case.grid.columns());
            (case.starts == [Point::new(0, 0)] && case.goals == [Point::new(rows - 1, columns - 1)])
                && rows.min(columns) >= 2
                && rows.max(columns) <= 24
        }),
        (standing("8").sides(1..=9).square(true), |case| case.grid.rows() == case.grid.columns()),
        (standing("knight").sides(3..=8).solvable(true), |case| {
            let mut search = Searcher::new(&Rules::new(Moves::knight()), case.grid.size()).unwrap();
            search.reachable(&case.grid, &case.starts, &case.goals)
        }),
        (no_ends(standing("4").sides(5..=9)), |case| {
            case.starts.is_empty() && case.grid.rows() > 4
        }),
        (Constraints::new(games).sides(2..=9).goals(fixed), |case| {
            case.goals == [Point::new(3, 1)]
        }),
        (Constraints::new(Rules::falling(None)).sides(2..=9), |case| case.goals[0].row == 0),
        (
            standing("4").sides(1..=9).starts(Placement::Anywhere(3)).goals(Placement::Anywhere(1)),
            |case| {
                (1..=3).contains(&case.starts.len())
                    && matches!(case.goals[..], [goal] if !case.starts.contains(&goal))
            },
        ),
    ];
    all.map(|(constraints, holds)| (constraints.build().unwrap(), holds)).into()
}

#[test]
fn every_case_that_is_made_or_tried_meets_the_constraints() {
    for (domain, holds) in domains() {
        let check = |case: &Case| {
            let is_free = |&end: &Point| case.grid.is_free(end);
            assert!(holds(case) && case.starts.iter().chain(&case.goals).all(is_free), "{case:?}");
            assert_eq!(domain.admit(case).as_ref(), Some(case));
        };
        let targeted = domain.targeted();
        assert!((40..=200).contains(&targeted.len()), "{}", targeted.len());
        assert!(targeted.is_sorted_by_key(|case| case.grid.size().cells()));
        targeted.iter().for_each(check);
        let random: Vec<_> = (0..200).map(|index| domain.random(1, index)).collect();
        random.iter().for_each(check);
        assert!(random.iter().collect::<HashSet<_>>().len() > 120);
        for case in random.into_iter().take(10) {
            let walls = case.walls().count();
            domain.shrink(case, |smaller| {
                check(smaller);
                2 * smaller.walls().count() >= walls
            });
        }
    }
}

/// A solver that cannot make one move onto one edge is wrong on some targeted case.
#[test]
fn corridors_need_each_move_along_each_edge() {
    let (domain, mut found) = (standing("4").build().unwrap(), HashSet::new());
    for case in domain.targeted() {
        let mut search = Searcher::new(&Rules::default(), case.grid.size()).unwrap();
        let route =
            search.route(&case.grid, &case.starts, &case.goals).unwrap().unwrap_or_default();
        if route.len() + case.walls().count() == case.grid.size().cells() {
            for [from, to] in route.array_windows() {
                let edges = [
                    to.row,
                    to.column,
                    case.grid.rows() - 1 - to.row,
                    case.grid.columns() - 1 - to.column,
                ];
                let step = (to.row.cmp(&from.row), to.column.cmp(&from.column));
                found.extend((0..4).filter(|&edge| edges[edge] == 0).map(|edge| (step, edge)));
            }
        }
    }
    // No move lands on the edge that it comes away from, and a route between the corners that went
    // backward along an edge would cut itself off.
    assert_eq!(found.len(), 16 - 4 - 4);
}

#[test]
fn shrinking_ends_where_no_line_or_wall_can_go() {
    let domain = standing("4").build().unwrap();
    let fails = |case: &Case| {
        domain.distance(case) > Some((case.grid.rows() + case.grid.columns() - 2) as u32)
    };
    let found: Vec<_> = (0..3000).map(|index| domain.random(2, index)).filter(fails).collect();
    assert!(found.len() > 30);
    for case in found.into_iter().take(30) {
        let shrunk = domain.shrink(case, fails);
        assert!(fails(&shrunk) && shrunk.grid.size().cells() <= 64, "{shrunk:?}");
        for wall in shrunk.walls() {
            let mut fewer = shrunk.clone();
            fewer.grid.set_free(wall, true);
            assert!(!fails(&fewer), "{shrunk:?}");
        }
        let (rows, columns) = (shrunk.grid.rows(), shrunk.grid.columns());
        for gone in 1..rows - 1 {
            let old = |at: Point| Point::new(at.row + usize::from(at.row >= gone), at.column);
            let grid = Grid::from_fn(rows - 1, columns, |at| shrunk.grid.is_free(old(at))).unwrap();
            let goals = vec![Point::new(rows - 2, columns - 1)];
            assert!(!fails(&Case { grid, goals, ..shrunk.clone() }), "{shrunk:?}");
        }
    }
}

/// No cut of an empty grid keeps its distance, but a small grid with a detour has it too.
#[test]
fn a_failure_that_cannot_be_cut_down_is_sought_afresh_in_a_small_grid() {
    let domain = standing("4").square(true).build().unwrap();
    let large = domain.targeted().into_iter().rfind(|case| case.walls().count() == 0).unwrap();
    let shrunk = domain.shrink(large, |case| domain.distance(case) >= Some(22));
    assert!(shrunk.grid.size().cells() <= 64, "{shrunk:?}");
}

#[test]
fn constraints_that_nothing_meets_are_refused() {
    let error = |constraints: Constraints| constraints.build().unwrap_err();
    assert_eq!(error(standing("4").sides(0..=3)), ConstraintsError::Sides);
    assert_eq!(error(standing("4").sides(3..=2001)), ConstraintsError::Sides);
    let far = Point::new(0, 24);
    let off_grid = ConstraintsError::OffGrid { point: far, side: 24 };
    assert_eq!(error(standing("4").goals(Placement::At(vec![far]))), off_grid);
    for impossible in [
        standing("-1,0").solvable(true),
        no_ends(standing("4")).solvable(true),
        standing("4").sides(1..=1).starts(Placement::Anywhere(1)),
    ] {
        assert_eq!(error(impossible), ConstraintsError::Unsatisfiable);
    }
}

/// Proptest allows four tests of smaller values for each case, so 256 here.
#[cfg(feature = "proptest")]
#[test]
fn the_strategy_shrinks_fully_within_the_budget_of_64_cases() {
    use proptest::test_runner::{Config, RngSeed, TestCaseError, TestError, TestRunner};
    use wallfall::grid::testing::{Mistake, Question};

    let domain = standing("4").build().unwrap();
    let (cases, mut failures, mut minimal) = (domain.strategy(), 0, 0);
    for (mistake, seed) in Mistake::all(&Rules::default(), Question::Distance)
        .iter()
        .flat_map(|m| [(m, 1), (m, 2), (m, 3)])
    {
        let fails =
            |case: &Case| mistake.answer(case) != [domain.distance(case).map_or(-1, i64::from)];
        let config = Config {
            cases: 64,
            rng_seed: RngSeed::Fixed(seed),
            failure_persistence: None,
            ..Config::default()
        };
        let test = |case| if fails(&case) { Err(TestCaseError::fail("")) } else { Ok(()) };
        if let Err(TestError::Fail(_, case)) = TestRunner::new(config).run(&cases, test) {
            failures += 1;
            minimal += usize::from(
                case.grid.size().cells() > 64 || domain.shrink(case.clone(), fails) == case,
            );
        }
    }
    assert!(failures > 40 && minimal == failures, "{minimal} of {failures}");
}
