//! The route check, against the searches: the routes that it accepts are exactly those they find.

use std::num::{NonZeroU32, NonZeroUsize};

use wallfall::grid::testing::{Constraints, Level, Levels, Role, Terrain};
use wallfall::grid::{
    Batch, Cost, Diagonals, Ends, Grid, Grids, Layer, Motion, Moves, Playback, Point, Query,
    Replay, Rules, RulesBuilder, Size, Timing, Violation, Weights, Wrap,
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
fn fire_crosses_from_word_to_word_and_never_from_row_to_row() {
    let rules =
        Rules::builder().motion(Motion::default().with_layers([Layer::Spread])).build().unwrap();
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
