//! Walls that move, from the command's flags.

use crate::common::command::Outcome;
use crate::*;

const GATE: &str = ".#.\n###\n\n.#.\n###\n\n...\n###\n";

fn grid(flags: &str, input: &str) -> Outcome {
    wallfall(&format!("grid {flags}")).pipe(input)
}

#[test]
fn each_motion_and_timing_has_its_flags() {
    for (flags, input, expected) in [
        ("--drift <=0,-1 --print distances", ".<.\n", "0 1 2\n"),
        ("--drift <=0,-1 --timing player-first", ".<.\n", "-1\n"),
        ("--drift <=0,-1 --goal 0,1", "..<\n", "2\n"),
        ("--drift <=0,-1 --goal 0,1 --timing player-first", "..<\n", "1\n"),
        ("--drift >=0,1 --wrap grid --goal 2,0 --depart 2", "...\n>.>\n...\n", "4\n"),
        ("--drift >=0,1 --wrap inside --start top --goal bottom", "#.#\n#>#\n#.#\n", "-1\n"),
        ("--drift >=0,1 --start top --goal bottom", "#.#\n#>#\n#.#\n", "2\n"),
        ("--spread * --print reach", "..*\n...\n", "2\n"),
        ("--spread * --safe o --plus 1", "..*\nooo\n", "4\n"),
        ("--spread * --batch --none NO", "..*\n...\n\n...\n...\n", "NO\n3\n"),
        ("--frames hold --goal 0,2 --print route", GATE, "0,0\n0,0\n0,1\n0,2\n"),
        ("--frames hold --goal 0,2 --depart 3", GATE, "2\n"),
        ("--frames repeat --goal 0,2 --depart 2", GATE, "4\n"),
        ("--batch --goal 0,2", GATE, "-1\n-1\n2\n"),
    ] {
        assert_eq!(grid(flags, input).text(), expected, "{flags}");
    }
}

#[test]
fn flags_that_do_not_go_together_are_named() {
    for (flags, input, message) in [
        ("--frames hold", "..\n..\n\n...\n...\n", "every frame to be 2x2"),
        ("--frames hold --spread *", GATE, "--spread"),
        ("--drift >=0,1 --wrap inside", ".>.\n...\n...\n", "cell 0,1: a drifting wall"),
        ("--drift >=0,1 --spread >", ".>.\n", "two motions"),
        ("--drift >=0,1 --drift >=1,0", ".>.\n", "two motions"),
        ("--drift >=0", ".>.\n", "MARK=DOWN,RIGHT"),
        ("--spread * --wrap grid", ".*.\n", "--wrap goes with --drift"),
        ("--depart 3", "...\n", "--depart needs walls that move"),
        ("--spread * --moves 8 --diagonals one-free", ".*.\n", "--diagonals does not go"),
        ("--spread * --cost octile", ".*.\n", "--cost octile has its own"),
        ("--spread * --weights", ".*.\n", "stand still"),
    ] {
        grid(flags, input).assert_refused(message);
    }
}

#[test]
#[ignore = "needs WALLFALL_DATA"]
fn published_puzzles_get_their_answers() {
    let cases = fs::read_to_string(common::data_folder().join("cases/puzzles.jsonl")).unwrap();
    let cases = cases.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let cases: Vec<_> = cases.collect();
    for group in ["moving", "weights"] {
        assert!(cases.iter().any(|case| case["group"] == group));
        for case in cases.iter().filter(|case| case["group"] == group) {
            let flags = case["flags"].as_array().unwrap().iter().map(|flag| flag.as_str().unwrap());
            let found = wallfall("grid").args(flags).pipe(case["input"].as_str().unwrap()).text();
            let expected = case["output"].as_str().unwrap().split_whitespace();
            assert!(found.split_whitespace().eq(expected), "{}: {found}", case["source"]);
        }
    }
}
