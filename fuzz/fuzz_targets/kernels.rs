//! Every engine gives the queue BFS's verdicts and seconds, and every route replays.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wallfall::batch::{Engine, TRAPPED};
use wallfall::{Board, reference};

fuzz_target!(|input: &[u8]| {
    let walls: Vec<u64> = input.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
    let (mut verdicts, mut seconds) = (vec![0; walls.len().div_ceil(64)], Vec::new());
    for (index, board) in walls.iter().copied().map(Board::from_bits).enumerate() {
        let fewest = reference::bfs_seconds(board);
        verdicts[index / 64] |= u64::from(fewest.is_some()) << (index % 64);
        seconds.push(fewest.map_or(TRAPPED, u8::cast_signed));
        let replayed = board.route().map(|route| (route.len() as u8, board.replay(&route)));
        assert_eq!(replayed, fewest.map(|fewest| (fewest, Ok(()))), "{board:?}");
    }
    for engine in Engine::available().filter(|engine| engine.name() != "bfs") {
        let mut found = (vec![!0; verdicts.len()], vec![0; seconds.len()]);
        engine.solve_bits(&walls, &mut found.0);
        engine.solve_seconds(&walls, &mut found.1);
        assert_eq!((&found.0, &found.1), (&verdicts, &seconds), "{engine}");
    }
});
