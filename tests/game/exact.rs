//! Counts against brute force, and generated boards against the queue BFS.

use std::collections::{BTreeMap, BTreeSet};

use wallfall::Verdict::{Escapable, Trapped};
use wallfall::exact::{Census, Filter};
use wallfall::generate::{Density, GenerateError, Recipe};
use wallfall::{Board, reference};

const START: u64 = 1 << 56;
const GOAL: u64 = 1 << 7;

/// Every board with a free start and exactly this many walls.
fn all_with(walls: u8) -> Vec<Board> {
    let add_one = |boards: Vec<u64>, _| {
        let above = |bits: u64| (64 - bits.leading_zeros()..64).map(move |bit| bits | 1 << bit);
        boards.into_iter().flat_map(above).filter(|bits| bits & START == 0).collect()
    };
    (0..walls).fold(vec![0], add_one).into_iter().map(Board::from_bits).collect()
}

fn take(recipe: Recipe, count: usize) -> Vec<Board> {
    recipe.build().unwrap().boards().take(count).collect()
}

/// Pearson's statistic must be within five standard deviations of what chance gives.
#[track_caller]
fn assert_drawn_from(weights: &BTreeMap<Board, f64>, boards: impl Iterator<Item = Board>) {
    let mut seen: BTreeMap<Board, f64> = weights.keys().map(|&board| (board, 0.0)).collect();
    boards.for_each(|board| *seen.get_mut(&board).expect("a board of the class") += 1.0);
    let scale = seen.values().sum::<f64>() / weights.values().sum::<f64>();
    let statistic: f64 = weights
        .iter()
        .map(|(board, weight)| (seen[board] - weight * scale).powi(2) / (weight * scale))
        .sum();
    let freedom = weights.len() as f64 - 1.0;
    assert!((statistic - freedom).abs() < 5.0 * (2.0 * freedom).sqrt(), "{statistic} on {freedom}");
}

#[test]
fn counts_agree_with_the_queue_bfs_up_to_four_walls() {
    let censuses = [Census::new(false), Census::new(true)];
    for walls in 0..=4 {
        let mut counts = BTreeMap::new();
        for board in all_with(walls) {
            *counts
                .entry((reference::bfs_seconds(board), board.bits() & GOAL == 0))
                .or_insert(0) += 1;
        }
        let brute = |seconds, goal_free| counts.get(&(seconds, goal_free)).copied().unwrap_or(0);
        for seconds in (0..=16).map(Some).chain([None]) {
            let expected = [brute(seconds, true) + brute(seconds, false), brute(seconds, true)];
            assert_eq!(censuses.each_ref().map(|census| census.count(seconds, walls)), expected);
            if walls == 4 {
                let filter = Filter::new()
                    .walls(4)
                    .seconds(seconds)
                    .verdict(seconds.map_or(Trapped, |_| Escapable));
                assert_eq!([false, true].map(|free| filter.free_goal(free).count()), expected);
            }
        }
    }
}

#[test]
fn counts_sum_to_2_to_the_63() {
    let census = Census::new(false);
    let times = || (7..=14).map(Some).chain([None]);
    let by_time = |seconds| (0..=70).map(|walls| census.count(seconds, walls)).sum::<u64>();
    // The census finds its classes by subtraction, so its own total proves nothing. A filter counts
    // each class by itself, and those sum right only if the classes are disjoint and complete.
    let classes = (7..=14).map(|seconds| Filter::new().seconds(seconds));
    let counts: Vec<u64> =
        classes.chain([Filter::new().verdict(Trapped)]).map(|class| class.count()).collect();
    assert_eq!(counts.iter().sum::<u64>(), 1 << 63);
    assert_eq!(counts, times().map(by_time).collect::<Vec<_>>());
    // The one way to escape in 7 seconds is the diagonal, so its cells alone must be clear.
    let clear_for_diagonal =
        (0..64).filter(|&cell| reference::bfs_seconds(Board::from_bits(1 << cell)) != Some(7));
    assert_eq!(by_time(Some(7)), 1 << (64 - clear_for_diagonal.count()));
    assert_eq!(Filter::new().count(), 1 << 63);
    assert_eq!(Filter::new().seconds(9).verdict(Trapped).count(), 0);
    for walls in [31, 50, 63, 64, 255] {
        assert_eq!(
            Filter::new().walls(walls).count(),
            times().map(|seconds| census.count(seconds, walls)).sum::<u64>()
        );
    }
}

#[test]
fn every_board_meets_its_conditions() {
    let classes = [
        (None, None, None),
        (Some(Trapped), None, None),
        (Some(Escapable), None, Some(55)),
        (Some(Trapped), None, Some(3)),
        (None, Some(14), None),
        (None, Some(8), None),
        (None, Some(14), Some(9)),
        (None, None, Some(62)),
    ];
    for (index, (verdict, seconds, walls)) in classes.into_iter().enumerate() {
        let filter =
            Filter::new().verdict(verdict).seconds(seconds).walls(walls).free_goal(index % 2 == 1);
        for board in [false, true]
            .into_iter()
            .flat_map(|unique| take(Recipe::new(3).filter(filter).unique(unique), 300))
        {
            let found = reference::bfs_seconds(board);
            assert!(
                verdict.is_none_or(|verdict| (verdict == Escapable) == found.is_some()),
                "{board:?}"
            );
            assert!(seconds.is_none() || seconds == found, "{board:?}");
            assert!(
                walls.is_none_or(|walls| board.bits().count_ones() == u32::from(walls)),
                "{board:?}"
            );
            assert!(
                board.bits() & (START | (GOAL * (index as u64 % 2))) == 0 && filter.matches(board)
            );
        }
    }
    assert!(
        !Filter::new().walls(1).matches(Board::default())
            && !Filter::new().matches(Board::from_bits(START))
    );
}

#[test]
fn a_small_class_is_drawn_uniformly_and_dealt_out_whole() {
    let class: BTreeMap<Board, f64> = all_with(3)
        .into_iter()
        .filter(|&board| !reference::bfs(board))
        .map(|board| (board, 1.0))
        .collect();
    let recipe = |seed| Recipe::new(seed).filter(Filter::new().walls(3).verdict(Trapped));
    assert_drawn_from(&class, take(recipe(1), 20_000).into_iter());

    let dealt = take(recipe(1).unique(true), usize::MAX);
    assert!(
        dealt.len() == class.len()
            && dealt.iter().collect::<BTreeSet<_>>() == class.keys().collect()
    );

    // Over seeds, any one place in the deal is uniform too.
    let single_walls = all_with(1).into_iter().map(|board| (board, 1.0)).collect();
    let fifth = |seed| take(Recipe::new(seed).filter(Filter::new().walls(1)).unique(true), 5)[4];
    assert_drawn_from(&single_walls, (0..4000).map(fifth));
}

/// The rare class is walked in its diagram. Sieving plain boards must give the same distribution.
#[test]
fn a_rare_class_keeps_the_density_as_its_weights() {
    let recipe = Recipe::new(4).density(Density::new(0.3).unwrap());
    let walked = take(recipe.filter(Filter::new().seconds(11)), 40_000);
    let plain = recipe.build().unwrap();
    let sieved: Vec<Board> =
        plain.boards().filter(|board| board.seconds() == Some(11)).take(40_000).collect();
    for bit in 0..64 {
        let share = |boards: &[Board]| {
            boards.iter().filter(|board| board.bits() >> bit & 1 == 1).count() as f64 / 40_000.0
        };
        assert!((share(&walked) - share(&sieved)).abs() < 0.015, "bit {bit}");
    }
}

#[test]
fn plain_boards_have_their_density() {
    for chance in [0.0, 0.01, 0.3, 0.375, 0.5, 0.99, 1.0] {
        let boards = take(Recipe::new(5).density(Density::new(chance).unwrap()), 20_000);
        let share = boards.iter().map(|board| board.walls().len()).sum::<usize>() as f64
            / (63.0 * 20_000.0);
        assert!(
            (share - chance).abs() <= 5.0 * (chance * (1.0 - chance) / 1.26e6).sqrt(),
            "{share} for {chance}"
        );
    }
    for (chance, verdict) in [(1e-300, Trapped), (1.0 - 1e-15, Escapable)] {
        let recipe = Recipe::new(5)
            .density(Density::new(chance).unwrap())
            .filter(Filter::new().verdict(verdict));
        assert_eq!(take(recipe, 1)[0].verdict(), verdict);
    }
    for text in ["-0.1", "1.01", "nan", "1/0", "0/0", "half", ""] {
        assert!(text.parse::<Density>().is_err(), "{text}");
    }
}

#[test]
fn balanced_pairs_hold_one_of_each_in_either_order() {
    for unique in [false, true] {
        let verdicts: Vec<bool> = take(Recipe::new(6).balanced(true).unique(unique), 2000)
            .into_iter()
            .map(reference::bfs)
            .collect();
        assert!(verdicts.chunks(2).all(|pair| pair[0] != pair[1]));
        assert!((430..570).contains(&verdicts.iter().step_by(2).filter(|&&first| first).count()));
    }
    let two_walls =
        Recipe::new(6).filter(Filter::new().walls(2)).balanced(true).unique(true).build().unwrap();
    assert_eq!(
        two_walls.fill(1, &mut [0; 2]),
        Err(GenerateError::TooFew { wanted: 3, available: 2 })
    );
}

/// A change to any of these numbers breaks the promise that seeds keep their boards.
#[test]
fn seeds_are_pinned() {
    let (recipe, any) = (Recipe::new(2026), Filter::new());
    let recipes = [
        recipe,
        recipe.density(Density::new(0.3).unwrap()).filter(any.free_goal(true)),
        recipe.filter(any.verdict(Trapped)),
        recipe.filter(any.seconds(14)),
        recipe.filter(any.walls(20).verdict(Escapable)),
        recipe.unique(true),
        recipe.balanced(true),
        recipe.balanced(true).unique(true).filter(any.walls(24)),
    ];
    let digests = recipes.map(|recipe| {
        let (generator, mut walls) = (recipe.build().unwrap(), [0; 500]);
        generator.fill(1 << 30, &mut walls).unwrap();
        assert_eq!(generator.boards().nth((1 << 30) + 7).unwrap().bits(), walls[7]);
        format!("{:016x}", walls.iter().fold(0_u64, |digest, walls| digest.rotate_left(5) ^ walls))
    });
    assert_eq!(
        digests,
        [
            "c1a02df37d417567",
            "3d19ad460dfdfbc5",
            "56f7199351c7baa7",
            "fe159ab68bdee994",
            "cb9f7e619b672062",
            "42de6518d95dc3a1",
            "05641bc8674af3ed",
            "3544d15c4d125497"
        ]
    );
}
