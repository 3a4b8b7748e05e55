//! The route check, against the searches: the routes that it accepts are exactly those they find.

use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::atomic::{AtomicUsize, Ordering};

use wallfall::grid::testing::{Constraints, Level, Levels, Role, Terrain};
use wallfall::grid::{
    Batch, CellFault, Cost, Diagonals, Ends, Grid, Grids, Layer, Motion, Moves, Playback, Point,
    Query, Replay, Rules, RulesBuilder, RulesError, Size, SizeError, Timing, Violation, Weights,
    Wrap,
};

const DEPARTURE: u32 = 3;

/// Every kind of rule, each with levels of the symbols that it needs.
fn problems(sides: std::ops::RangeInclusive<usize>) -> Vec<(Rules, Levels)> {
    let moving = |motion: Motion| Rules::builder().motion(motion);
    let layers = |layers: &[Layer]| Motion::default().with_layers(layers.iter().copied());
    let drifts = [Layer::Drift { down: 0, right: -1 }, Layer::Drift { down: 1, right: 2 }];
    let frames = |playback| Motion::frames(NonZeroU32::new(5).unwrap(), playback);
    let standing = [
        Rules::builder(),
        Rules::builder().moves("1,0 0,1 0,-4 knight".parse::<Moves>().unwrap()),
        Rules::builder().moves(Moves::eight()).diagonals(Diagonals::OneFree),
        Rules::builder().cost(Cost::Octile),
    ];
    let motions = [
        Motion::falling(),
        layers(&drifts),
        layers(&drifts).with_wrap(Wrap::Grid),
        layers(&drifts).with_wrap(Wrap::Inside),
        layers(&[Layer::Spread, Layer::Safe, drifts[0]]),
        frames(Playback::Hold),
        frames(Playback::Repeat),
    ];
    let timed = motions
        .into_iter()
        .flat_map(|motion| Timing::ALL.map(|at| moving(motion.clone()).timing(at)));
    let weighted = [(standing[0].clone(), true), (standing[3].clone(), true)];
    let problem = |(builder, has_weights): (RulesBuilder, bool)| {
        let rules = builder.build().unwrap();
        let mut terrain = Terrain::new().symbol(".", Role::Free, 20).symbol("#", Role::Wall, 3);
        for layer in 0..rules.motion().layers().len() {
            terrain = terrain.symbol(layer.to_string(), Role::Layer(layer), 2);
        }
        if has_weights {
            terrain = terrain.symbol("0", Role::Weight(0.0), 5).symbol("7", Role::Weight(7.0), 9);
        }
        let constraints = Constraints::new(rules.clone()).sides(sides.clone());
        (rules, constraints.build_levels(terrain.departure(DEPARTURE)).unwrap())
    };
    standing
        .into_iter()
        .chain(timed)
        .map(|builder| (builder, false))
        .chain(weighted)
        .map(problem)
        .collect()
}

fn check(rules: &Rules, level: &Level, routes: &[Vec<Point>]) -> Vec<Replay> {
    let (layers, case) = (level.layers(), level.case());
    let query = Query::new(level.frames()).layers(&layers).departures(&[DEPARTURE]);
    let query = query.starts(Ends::Same(&case.starts)).goals(Ends::Same(&case.goals));
    let query = level.weights().map_or(query, |weights| query.weights(weights));
    let mut replays = vec![Replay::default(); routes.len()];
    Batch::of(rules, query)
        .check(&|index, cells| cells.extend(&routes[index]), &mut replays)
        .unwrap();
    replays
}

fn cost(replay: &Replay) -> Option<f64> {
    if let Replay::Arrives { cost } = *replay { Some(cost) } else { None }
}

#[test]
fn no_route_that_is_accepted_beats_the_search_and_the_searchs_own_is_accepted() {
    for (rules, levels) in problems(3..=4) {
        let mut with_route = 0;
        for level in (0..25).map(|index| levels.random(1, index)) {
            let best = levels
                .route(&level)
                .map(|route| cost(&check(&rules, &level, &[route])[0]).unwrap());
            with_route += usize::from(best.is_some());
            // Every legal route is made longer by every move, but for those that come to one cell.
            let mut routes = vec![level.case().starts.clone()];
            for _ in 0..12 {
                let replays = check(&rules, &level, &routes);
                for found in replays.iter().filter_map(cost) {
                    assert!(best.is_some_and(|best| found > best - 1e-9), "{rules:?} {level:?}");
                }
                let mut is_legal =
                    replays.iter().map(|replay| !matches!(replay, Replay::Illegal { .. }));
                routes.retain(|_| is_legal.next().unwrap());
                routes.sort_by_key(|route| route[route.len() - 1]);
                routes.dedup_by_key(|route| route[route.len() - 1]);
                let longer = |route: &Vec<Point>, &(down, right): &(i32, i32)| {
                    let Point { row, column } = route[route.len() - 1];
                    let to = (row.wrapping_add(down as usize), column.wrapping_add(right as usize));
                    [&route[..], &[to.into()]].concat()
                };
                let moves = rules.moves().vectors();
                routes = routes
                    .iter()
                    .flat_map(|route| moves.iter().map(|step| longer(route, step)))
                    .collect();
            }
        }
        assert!(with_route > 0, "{rules:?}");
    }
}

#[test]
fn best_routes_are_accepted_on_grids_wider_than_a_word() {
    for (rules, levels) in problems(62..=66) {
        for level in (0..2).map(|index| levels.random(2, index)) {
            let Some(route) = levels.route(&level) else { continue };
            assert!(cost(&check(&rules, &level, &[route])[0]).is_some(), "{rules:?} {level:?}");
        }
    }
}

fn replay(rules: &Rules, query: Query<'_>, cells: &[(usize, usize)]) -> Replay {
    let mut replays = [Replay::default()];
    let route = |_, route: &mut Vec<Point>| route.extend(cells.iter().copied().map(Point::from));
    Batch::of(rules, query).check(&route, &mut replays).unwrap();
    replays[0]
}

fn illegal(step: usize, violation: Violation) -> Replay {
    Replay::Illegal { step, violation }
}

#[test]
fn each_violation_is_named_with_its_step() {
    let (four, grid): (_, Grid) = (Rules::default(), ".#\n..".parse().unwrap());
    let strict = Rules::new(Moves::eight()).with_diagonals(Diagonals::BothFree).unwrap();
    for (rules, cells, expected) in [
        (&four, &[(0, 0), (1, 0), (1, 1)][..], Replay::Arrives { cost: 2.0 }),
        (&four, &[(0, 0), (1, 0), (1, 1), (1, 0), (1, 1)], Replay::Arrives { cost: 4.0 }),
        (&four, &[], Replay::EndsShort),
        (&four, &[(0, 0), (1, 0)], Replay::EndsShort),
        (&four, &[(1, 0), (1, 1)], illegal(0, Violation::NotAStart)),
        (&four, &[(0, 0), (0, 0)], illegal(1, Violation::NotAMove)),
        (&four, &[(0, 0), (1, 0), (2, 0)], illegal(2, Violation::OffGrid)),
        (&four, &[(0, 0), (5, 5)], illegal(1, Violation::OffGrid)),
        (&four, &[(0, 0), (0, 1)], illegal(1, Violation::IntoWall)),
        (&strict, &[(0, 0), (1, 1)], illegal(1, Violation::CutsCorner)),
        (&Rules::falling(None), &[(1, 0), (1, 1)], illegal(1, Violation::Hit)),
        (
            &Rules::falling(None),
            &[(1, 0), (0, 0), (0, 1), (0, 0)],
            illegal(3, Violation::AfterGoal),
        ),
    ] {
        assert_eq!(replay(rules, Query::on(&grid), cells), expected, "{cells:?}");
    }
    let weights = Weights::F64(&[1.0, 1.0, f64::INFINITY, 1.0]);
    let found = replay(&four, Query::on(&grid).weights(weights), &[(0, 0), (1, 0)]);
    assert_eq!(found, illegal(1, Violation::IntoWall));
}

#[test]
fn a_start_that_is_off_the_grid_is_no_start() {
    let (grid, start) = (Grid::new(2, 2).unwrap(), [Point::new(2, 0)]);
    let found = replay(&Rules::default(), Query::on(&grid).starts(Ends::Same(&start)), &[(2, 0)]);
    assert_eq!(found, illegal(0, Violation::NotAStart));
}

#[test]
fn the_timing_means_nothing_among_walls_that_stand() {
    let rules = Rules::builder().timing(Timing::PlayerFirst).build().unwrap();
    let found =
        replay(&rules, Query::on(&Grid::new(1, 2).unwrap()), &[(0, 0), (0, 1), (0, 0), (0, 1)]);
    assert_eq!(found, Replay::Arrives { cost: 3.0 });
}

/// Short moves are looked up in one way, and long ones in another.
#[test]
fn no_move_passes_for_another() {
    let (grid, middle) = (Grid::new(11, 11).unwrap(), [Point::new(5, 5)]);
    let query = Query::on(&grid).starts(Ends::Same(&middle)).goals(Ends::Same(&[]));
    for legal in grid.size().points() {
        let rules = Rules::new(Moves::new([(legal.row as i32 - 5, legal.column as i32 - 5)]));
        for to in grid.size().points() {
            let expected =
                if to == legal { Replay::EndsShort } else { illegal(1, Violation::NotAMove) };
            assert_eq!(
                replay(&rules, query, &[(5, 5), (to.row, to.column)]),
                expected,
                "{legal} {to}"
            );
        }
    }
}

/// Of a route that makes one move right.
fn outcome(batch: Batch<'_>) -> Result<(), RulesError> {
    let route = |_, cells: &mut Vec<Point>| cells.extend([Point::new(0, 0), Point::new(0, 1)]);
    batch.check(&route, &mut [Replay::default()])
}

#[test]
fn what_a_search_refuses_the_check_refuses() {
    let (four, pair) = (Rules::default(), Grid::new(1, 2).unwrap());
    for (weight, fault) in [(f64::NAN, CellFault::NanWeight), (-0.5, CellFault::NegativeWeight)] {
        let found =
            outcome(Batch::of(&four, Query::on(&pair).weights(Weights::F64(&[1.0, weight]))));
        assert_eq!(found, Err(RulesError::Cell { grid: 0, cell: Point::new(0, 1), fault }));
    }
    let found = outcome(Batch::of(&spreading(), Query::on(&pair)));
    assert_eq!(found, Err(RulesError::Layers { expected: 1, found: 0 }));
    let (falling, tall) = (Rules::falling(None), Grid::new(100_000, 2).unwrap());
    let too_tall = SizeError::TooLargeToFall { rows: 100_000, columns: 2 };
    assert_eq!(outcome(Batch::of(&falling, Query::on(&tall))), Err(too_tall.into()));
}

#[test]
fn a_check_can_be_cancelled_at_once_or_while_it_waits_for_the_departure() {
    let (rules, corridor) = (spreading(), Grid::new(1, 2000).unwrap());
    let cells: Vec<_> = (0..2000).map(|column| u8::from(column == 1999)).collect();
    let fire = [Grids::from_bytes(corridor.size(), &cells).unwrap()];
    for (departure, call) in [([0], 0), ([1900], 3)] {
        let calls = AtomicUsize::new(0);
        let is_cancelled = || calls.fetch_add(1, Ordering::Relaxed) >= call;
        let batch = Batch::of(&rules, Query::on(&corridor).layers(&fire).departures(&departure));
        assert_eq!(outcome(batch.cancel_if(&is_cancelled)), Err(RulesError::Cancelled));
    }
}

fn spreading() -> Rules {
    Rules::builder().motion(Motion::default().with_layers([Layer::Spread])).build().unwrap()
}

#[test]
fn fire_crosses_from_word_to_word_and_never_from_row_to_row() {
    let rules = spreading();
    for (columns, source, waits_at) in
        [(130, 60, 129), (130, 129, 0), (64, 63, 0), (63, 0, 62), (16, 15, 0), (9, 8, 0)]
    {
        let room = Grid::new(2, columns).unwrap();
        let cells: Vec<_> = (0..2 * columns).map(|at| u8::from(at == source)).collect();
        let (fire, start) =
            ([Grids::from_bytes(room.size(), &cells).unwrap()], [Point::new(1, waits_at)]);
        let query = Query::on(&room).layers(&fire).starts(Ends::Same(&start));
        let burns_at = source.abs_diff(waits_at) + 1;
        assert_eq!(
            replay(&rules, query, &[(1, waits_at); 140]),
            illegal(burns_at, Violation::Engulfed)
        );
    }
}

#[test]
fn twin_fires_a_word_apart_both_spread() {
    let (corridor, start) = (Grid::new(1, 128).unwrap(), [Point::new(0, 15)]);
    let cells: Vec<_> = (0..128).map(|column| u8::from(column % 64 == 10)).collect();
    let fire = [Grids::from_bytes(corridor.size(), &cells).unwrap()];
    let query = Query::on(&corridor).layers(&fire).starts(Ends::Same(&start));
    assert_eq!(replay(&spreading(), query, &[(0, 15); 9]), illegal(5, Violation::Engulfed));
}

#[test]
fn each_of_many_grids_gets_its_own_route_on_any_thread() {
    const GRIDS: usize = 3000;
    let (rules, size) = (Rules::default(), Size::new(1, 1024).unwrap());
    let mut walls = vec![0; GRIDS * 128];
    (0..GRIDS).for_each(|index| walls[index * 128] = 2 << (index % 7));
    let batch = Batch::new(&rules, Grids::from_bits(size, &walls).unwrap());
    let route = |index: usize, cells: &mut Vec<Point>| cells.extend(size.points().take(index % 9));
    let mut replays = vec![Replay::default(); GRIDS];
    batch.threads(NonZeroUsize::new(2).unwrap()).check(&route, &mut replays).unwrap();
    for (index, replay) in replays.into_iter().enumerate() {
        let wall = 1 + index % 7;
        let expected =
            if wall < index % 9 { illegal(wall, Violation::IntoWall) } else { Replay::EndsShort };
        assert_eq!(replay, expected);
    }
}
