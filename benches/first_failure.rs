//! How soon the targeted cases catch each wrong solver, beside random testing: the tables in
//! docs/testing.md.

#[path = "../tests/common/walls.rs"]
mod walls;
#[path = "../tests/common/wrong/mod.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod wrong;

use wallfall::Board;
use wallfall::testing::telling_boards;
use wrong::{boards, grids};

const RANDOM_BOARDS: usize = 300_000;
/// A mean over this many failures is close enough, and ends the search early.
const ENOUGH_FAILURES: usize = 40;
const RANDOM_GRIDS: u64 = 20_000;

fn race_on_boards() {
    println!("| bug | targeted boards | random boards |\n|---|--:|--:|");
    let telling = telling_boards(false);
    let random = walls::mixed_walls(RANDOM_BOARDS);
    for (bug, _) in boards::bugs() {
        let first = telling.iter().position(|&board| boards::errs(bug, board)).expect(bug) + 1;
        let fails = |&tried: &usize| boards::errs(bug, Board::from_bits(random[tried - 1]));
        let failures: Vec<_> = (1..=RANDOM_BOARDS).filter(fails).take(ENOUGH_FAILURES).collect();
        let mean = match failures.len() {
            0 => "not caught".to_owned(),
            ENOUGH_FAILURES => (failures[ENOUGH_FAILURES - 1] / ENOUGH_FAILURES).to_string(),
            found => (RANDOM_BOARDS / found).to_string(),
        };
        println!("| {bug} | {first} | {mean} |");
    }
}

fn race_on_grids() {
    println!("\n| bug | targeted grids | shrunk to | random grids |\n|---|--:|--:|--:|");
    grids::each_catch(|(problem, bug, _), domain, cases, first| {
        let shrunk = domain.shrink(cases[first].clone(), |case| grids::errs(problem, bug, case));
        let fails = |&index: &u64| grids::errs(problem, bug, &domain.random(1, index));
        let mean = match (0..RANDOM_GRIDS).filter(fails).count() {
            0 => "not caught".to_owned(),
            found => format!("{:.1}", RANDOM_GRIDS as f64 / found as f64),
        };
        println!("| {problem} {bug} | {} | {} | {mean} |", first + 1, shrunk.grid.size());
    });
}

fn main() {
    // `cargo test --all-targets` runs this program too, unoptimised and without `--bench`.
    if std::env::args().any(|argument| argument == "--bench") {
        race_on_boards();
        race_on_grids();
    }
}
