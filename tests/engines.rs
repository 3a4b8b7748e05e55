//! Every engine against the queue BFS.

mod common;

use std::io::Write;
use std::num::NonZeroUsize;

use common::{any_board, mixed_walls, seeded};
use proptest::prelude::*;
use wallfall::batch::{self, Engine};
use wallfall::{Board, reference};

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

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn engines_agree_at_all_densities(boards in prop::collection::vec(any_board(), 0..200)) {
        let walls: Vec<u64> = boards.iter().map(|board| board.bits()).collect();
        let expected = expected(&walls);
        for engine in Engine::available() {
            prop_assert_eq!(&answers(engine, &walls), &expected, "{}", engine);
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
fn engines_go_by_their_names() {
    for engine in Engine::available() {
        assert_eq!(engine.to_string().parse(), Ok(engine));
        assert_eq!(format!("{engine:?}"), format!("Engine({})", engine.name()));
    }
    assert_eq!("auto".parse(), Ok(Engine::default()));
    assert_ne!("bfs".parse(), Ok(Engine::default()));
    let error = "mmx".parse::<Engine>().unwrap_err().to_string();
    assert!(error.ends_with("portable, flood, bfs, dfs"), "{error}");
}
