//! Every engine against the queue BFS.

use std::io::Write;
use std::num::NonZeroUsize;

use proptest::prelude::*;
use wallfall::batch::{self, Engine, NO_MOVE};
use wallfall::{Board, Move, Verdict, reference};

use crate::common::{any_board, mixed_walls, seeded};
use crate::{common, plain};

fn expected(walls: &[u64]) -> (Vec<u64>, Vec<i8>) {
    let seconds: Vec<i8> = walls
        .iter()
        .map(|&walls| reference::bfs_seconds(Board::from_bits(walls)).map_or(-1, |s| s as i8))
        .collect();
    let mut verdicts = vec![0; walls.len().div_ceil(64)];
    for (i, &seconds) in seconds.iter().enumerate() {
        verdicts[i / 64] |= u64::from(seconds > 0) << (i % 64);
    }
    (verdicts, seconds)
}

/// Starts from dirty buffers, so that an answer left unwritten shows.
fn answers(engine: Engine, walls: &[u64]) -> (Vec<u64>, Vec<i8>) {
    let (mut verdicts, mut seconds) = (vec![!0; walls.len().div_ceil(64)], vec![99; walls.len()]);
    engine.solve_bits(walls, &mut verdicts);
    engine.solve_seconds(walls, &mut seconds);
    (verdicts, seconds)
}

#[track_caller]
fn check_moves_and_routes(walls: &[u64]) {
    let masks: Vec<_> = walls.iter().copied().map(plain::best_moves).collect();
    let routes: Vec<_> = walls.iter().copied().map(plain::route).collect();
    for engine in Engine::available() {
        let mut found = (vec![99; walls.len()], vec![[99; 14]; walls.len()]);
        engine.best_moves(walls, &mut found.0);
        engine.routes(walls, &mut found.1);
        assert_eq!((&found.0, &found.1), (&masks, &routes), "{engine}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn engines_agree_at_all_densities(boards in prop::collection::vec(any_board(), 0..200)) {
        let walls: Vec<u64> = boards.iter().map(|board| board.bits()).collect();
        let expected = expected(&walls);
        for engine in Engine::available() {
            prop_assert_eq!(&answers(engine, &walls), &expected, "{}", engine);
        }
        check_moves_and_routes(&walls);
    }

    /// Each route is a fastest one, delayed or damaged, so that many get far or escape.
    #[test]
    fn engines_replay_as_the_rules_say(
        cases in prop::collection::vec((any_board(), 0..20_usize, 0..30_usize, -3..11_i8), 0..150),
        width in prop_oneof![0..35_usize, Just(300)],
    ) {
        let (mut walls, mut moves, mut expected) = (Vec::new(), Vec::new(), Vec::new());
        for (board, stays, place, damage) in cases {
            let mut route = plain::route(board.bits()).to_vec();
            let stays = if width == 300 { 15 * stays } else { stays.saturating_sub(10) };
            route.splice(6..6, vec![Move::Stay as i8; stays]);
            route.resize(width, NO_MOVE);
            if let Some(step) = route.get_mut(place) {
                *step = damage;
            }
            walls.push(board.bits());
            expected.push(plain::replay(board.bits(), &route));
            moves.extend(route);
        }
        for engine in Engine::available() {
            let (mut seconds, mut illegal) = (vec![99; walls.len()], vec![99; walls.len()]);
            engine.replay(&walls, &moves, &mut seconds, &mut illegal);
            let found: Vec<_> = seconds.into_iter().zip(illegal).collect();
            prop_assert_eq!(&found, &expected, "{}", engine);
        }
    }
}

#[test]
fn engines_agree_at_every_length_and_alignment() {
    let walls = mixed_walls(270);
    for len in 0..=260 {
        let walls = &walls[len % 8..][..len];
        let expected = expected(walls);
        for engine in Engine::available() {
            assert_eq!(answers(engine, walls), expected, "{engine}, {len} boards");
        }
    }
    // Straight to the stream, since the harness hides what a passing test prints.
    let names: Vec<_> = Engine::available().map(Engine::name).collect();
    writeln!(std::io::stderr(), "engines tested: {}", names.join(" ")).unwrap();
}

#[test]
fn engines_agree_on_every_escape_time_in_every_lane() {
    // Random boards are seldom slow, but a top row with one gap far to the right is.
    let mut walls: Vec<u64> = (0..8).map(|gap| 0xff ^ 1 << gap).collect();
    walls.extend(mixed_walls(3000));
    walls.push(common::SLOWEST);
    let mut one_of_each = Vec::new();
    for time in (7..=14).map(Some).chain([None]) {
        let takes_it = |&&walls: &&u64| reference::bfs_seconds(Board::from_bits(walls)) == time;
        one_of_each.push(*walls.iter().find(takes_it).expect("a board of each time"));
    }
    let walls = one_of_each.repeat(64);
    for engine in Engine::available() {
        assert_eq!(answers(engine, &walls), expected(&walls), "{engine}");
    }
    check_moves_and_routes(&walls);
}

/// These boards have few routes each, and between them need every move.
#[test]
fn engines_agree_on_the_moves_and_routes_of_telling_boards() {
    check_moves_and_routes(Board::slice_bits(&wallfall::testing::telling_boards(false)));
}

#[test]
fn threads_change_nothing() {
    for (engine, count) in [("auto", 800_001), ("flood", 12_345), ("auto", 5), ("auto", 0)] {
        let (engine, walls): (Engine, _) = (engine.parse().unwrap(), mixed_walls(count));
        for threads in [1, 2, 3, 64].map(|n| NonZeroUsize::new(n).unwrap()) {
            let (mut verdicts, mut seconds) = (vec![!0; count.div_ceil(64)], vec![99; count]);
            engine.solve_bits_threaded(&walls, &mut verdicts, threads);
            engine.solve_seconds_threaded(&walls, &mut seconds, threads);
            assert!((verdicts, seconds) == answers(engine, &walls), "{engine}, {threads} threads");
        }
    }
}

#[test]
fn boards_give_bools() {
    for count in [0, 1, 64, 1023, 1024, 1025, 2500] {
        let boards: Vec<Board> = mixed_walls(count).into_iter().map(Board::from_bits).collect();
        let expected: Vec<bool> = boards.iter().copied().map(reference::bfs).collect();
        assert_eq!(batch::solve(&boards), expected);
    }
}

#[test]
#[should_panic(expected = "wrong length of output for 65 boards")]
fn too_few_verdict_words_panic() {
    batch::solve_bits(&[0; 65], &mut [0]);
}

#[test]
#[should_panic(expected = "wrong length of output for 2 boards")]
fn too_many_seconds_panic() {
    batch::solve_seconds(&[0; 2], &mut [0; 3]);
}

#[test]
#[should_panic(expected = "wrong length of routes for 2 boards")]
fn ragged_routes_panic() {
    batch::replay(&[0; 2], &[0; 3], &mut [0; 2], &mut [0; 2]);
}

#[test]
fn verdicts_go_by_their_names() {
    assert_eq!("escapable".parse(), Ok(Verdict::Escapable));
    assert_eq!("Trapped".parse(), Ok(Verdict::Trapped));
    let error = "1".parse::<Verdict>().unwrap_err().to_string();
    assert_eq!(error, r#""1" is not a verdict: expected escapable or trapped"#);
}

#[test]
fn engines_go_by_their_names() {
    for engine in Engine::available() {
        assert_eq!(engine.to_string().parse(), Ok(engine));
        assert_eq!(format!("{engine:?}"), format!("Engine({})", engine.name()));
    }
    let kernels = [Engine::avx512(), Engine::avx2(), Engine::neon(), Some(Engine::portable())];
    let typed = kernels.into_iter().flatten().chain([Engine::FLOOD, Engine::BFS, Engine::DFS]);
    assert!(typed.eq(Engine::available()));
    assert_eq!("auto".parse(), Ok(Engine::default()));
    assert_ne!("bfs".parse(), Ok(Engine::default()));
    let error = "mmx".parse::<Engine>().unwrap_err().to_string();
    assert!(error.ends_with("portable, flood, bfs, dfs"), "{error}");
}
