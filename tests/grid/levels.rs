//! Levels with weights and moving walls, set on every wrong solver for them in this process.

use wallfall::grid::io::Side;
use wallfall::grid::testing::{
    Constraints, ConstraintsError, Level, LevelMistake, Levels, Placement, Question, Role, Shape,
    Terrain,
};
use wallfall::grid::{Layer, Motion, Playback, Point, Rules, Size, Wrap};

use crate::common::wrong::level_solver::{BUGS, solve};

fn plain() -> Terrain {
    Terrain::new().symbol(".", Role::Free, 8).symbol("#", Role::Wall, 3)
}

fn levels(problem: &str) -> Levels {
    let moving = |motion| Constraints::new(Rules::builder().motion(motion).build().unwrap());
    let levels = match problem {
        "fire" => {
            let terrain = plain().symbol("F", Role::Layer(0), 1).start_mark("J", Role::Free);
            let constraints = moving(Motion::default().with_layers([Layer::Spread]));
            constraints
                .starts(Placement::Anywhere(1))
                .build_levels(terrain.goal_sides([Side::Edge]))
        }
        "valley" => {
            let winds = [(">", 0, 1), ("<", 0, -1), ("v", 1, 0), ("^", -1, 0)];
            let layers = winds.map(|(_, down, right)| Layer::Drift { down, right });
            let mut terrain = Terrain::new().symbol(".", Role::Free, 8).symbol("#", Role::Wall, 0);
            for (index, (text, ..)) in winds.into_iter().enumerate() {
                terrain = terrain.symbol(text, Role::Layer(index), 2);
            }
            let terrain = terrain
                .border([(0, 1), (-1, -2)])
                .start_sides([Side::Top])
                .goal_sides([Side::Bottom]);
            moving(Motion::default().with_layers(layers).with_wrap(Wrap::Inside))
                .sides(3..=12)
                .build_levels(terrain)
        }
        _ => {
            let digit = |terrain: Terrain, digit: u8| {
                terrain.symbol(digit.to_string(), Role::Weight(digit.into()), 1)
            };
            Constraints::new(Rules::default()).build_levels((1..=9).fold(Terrain::new(), digit))
        }
    };
    levels.unwrap()
}

fn spell(problem: &str, level: &Level) -> String {
    let size = level.case().grid.size();
    let head = if problem == "fire" {
        format!("{} {}\n", size.rows(), size.columns())
    } else {
        String::new()
    };
    let cell = |at: Point| {
        level.symbol(0, at).text.clone() + if at.column + 1 == size.columns() { "\n" } else { "" }
    };
    head + &size.points().map(cell).collect::<String>()
}

#[test]
fn every_bug_is_caught_by_a_targeted_level_and_shrunk_and_a_known_one_is_modelled() {
    for name in ["fire", "valley", "risk"] {
        let levels = levels(name);
        let (targeted, mistakes) = (levels.targeted(), levels.mistakes(Question::Distance));
        assert!(targeted.len() <= 200);
        for &(problem, bug, words) in BUGS.iter().filter(|bug| bug.0 == name) {
            let output = |bug, level: &Level| solve(problem, bug, &spell(problem, level));
            let errs = |level: &Level| output(bug, level) != output("none", level);
            let shrunk =
                levels.shrink(targeted.iter().find(|level| errs(level)).expect(bug).clone(), errs);
            let most = if matches!(bug, "byte" | "gives-up") { 24 * 24 } else { 64 };
            assert!(
                errs(&shrunk) && shrunk.case().grid.size().cells() <= most,
                "{bug}: {shrunk:?}"
            );

            let outputs: Vec<_> = targeted.iter().map(|level| output(bug, level)).collect();
            let word = |mistake: &LevelMistake, level| match mistake.answer(level)[0] {
                -1 if problem == "fire" => "IMPOSSIBLE\n".to_owned(),
                moves => format!("{}\n", moves + i64::from(problem == "fire")),
            };
            let fits = |mistake: &&LevelMistake| {
                targeted.iter().zip(&outputs).all(|(level, output)| word(mistake, level) == *output)
            };
            let named: Vec<_> =
                mistakes.iter().filter(fits).map(LevelMistake::description).collect();
            assert_eq!(
                named.iter().any(|name| name.contains(words)),
                !words.is_empty(),
                "{bug}: {named:?}"
            );
        }
    }
}

#[test]
fn among_walls_that_repeat_some_level_takes_more_seconds_than_it_has_cells() {
    let [right, left] = [1, -1].map(|right| Layer::Drift { down: 0, right });
    let road = |layers: &[Layer]| {
        Motion::default().with_layers(layers.iter().copied()).with_wrap(Wrap::Grid)
    };
    let open = Terrain::new().symbol(".", Role::Free, 8);
    for (motion, terrain) in [
        (road(&[right]), plain().symbol(">", Role::Layer(0), 2)),
        (road(&[right, left]), open.symbol(">", Role::Layer(0), 2).symbol("<", Role::Layer(1), 1)),
        (Motion::frames(3.try_into().unwrap(), Playback::Repeat), plain()),
    ] {
        let rules = Rules::builder().motion(motion).build().unwrap();
        let levels = Constraints::new(rules.clone()).sides(2..=9).build_levels(terrain).unwrap();
        let outlasts = |level: &Level| {
            levels
                .route(level)
                .is_some_and(|route| route.len() - 1 > level.case().grid.size().cells())
        };
        assert!(levels.targeted().iter().any(outlasts), "{rules:?}");
    }
}

#[test]
fn a_suite_of_only_large_levels_is_not_mostly_solid() {
    let constraints = Constraints::new(Rules::default()).sides(70..=70);
    let suite = constraints.build_levels(plain()).unwrap().suite(Question::Distance);
    assert!(
        suite.len() > 5 && suite.iter().all(|level| level.case().walls().count() < 70 * 70 / 2)
    );
}

#[test]
fn with_one_free_symbol_and_one_wall_the_levels_are_the_domains_cases() {
    for constraints in [
        Constraints::new(Rules::default()).solvable(true),
        Constraints::new(Rules::falling(None)),
        Constraints::new(Rules::default())
            .starts(Placement::Anywhere(2))
            .goals(Placement::Anywhere(1)),
    ] {
        let constraints = constraints.sides(2..=9);
        let (domain, levels) =
            (constraints.clone().build().unwrap(), constraints.build_levels(plain()).unwrap());
        assert!(levels.targeted().iter().map(Level::case).eq(&domain.targeted()));
        assert!((0..100).all(|index| *levels.random(7, index).case() == domain.random(7, index)));
    }
}

#[test]
fn symbols_come_in_about_their_proportions_and_within_the_rows_and_columns() {
    let terrain = plain().symbol("~", Role::Free, 2);
    let constraints = Constraints::new(Rules::default()).rows(3..=5).columns(20..=30);
    let (levels, mut counts) = (constraints.build_levels(terrain).unwrap(), [0, 0]);
    for level in (0..100).map(|index| levels.random(1, index)) {
        let size = level.case().grid.size();
        assert!((3..=5).contains(&size.rows()) && (20..=30).contains(&size.columns()));
        for (count, text) in counts.iter_mut().zip([".", "~"]) {
            *count += size.points().filter(|&at| level.symbol(0, at).text == text).count();
        }
    }
    assert!((35..45).contains(&(10 * counts[0] / counts[1])), "{counts:?}");
}

#[test]
fn shapes_have_routes_at_odd_and_even_sides() {
    let levels = Constraints::new(Rules::default()).sides(2..=40).build_levels(plain()).unwrap();
    for side in 33..=36 {
        let moves = |shape| {
            let level = levels.shaped(shape, Size::new(side, side).unwrap(), 1).unwrap();
            levels.route(&level).map(|route| route.len() - 1)
        };
        assert_eq!((moves(Shape::Open), moves(Shape::Full)), (Some(2 * side - 2), None));
        assert!(moves(Shape::Scattered).is_some() && moves(Shape::Maze) > moves(Shape::Open));
        assert!(moves(Shape::Snake) > Some(side * side * 2 / 5));
    }
}

#[test]
fn a_terrain_that_does_not_suit_the_rules_is_refused() {
    let only_walls = Terrain::new().symbol("#", Role::Wall, 1);
    for terrain in [
        only_walls,
        plain().symbol("F", Role::Layer(0), 1),
        plain().symbol("-1", Role::Weight(-1.0), 1),
    ] {
        let error = Constraints::new(Rules::default()).build_levels(terrain).unwrap_err();
        assert!(matches!(error, ConstraintsError::Terrain(_)));
    }
}

#[cfg(feature = "proptest")]
#[test]
fn the_strategy_finds_and_shrinks_a_second_source_of_fire() {
    use proptest::test_runner::{TestError, TestRunner};

    let outcome =
        TestRunner::new(crate::common::seeded(500)).run(&levels("fire").strategy(), |level| {
            let input = spell("fire", &level);
            proptest::prop_assert_eq!(
                solve("fire", "one-source", &input),
                solve("fire", "none", &input)
            );
            Ok(())
        });
    let Err(TestError::Fail(_, level)) = outcome else { panic!("it passed") };
    assert_eq!(spell("fire", &level).matches('F').count(), 2, "{level:?}");
}
