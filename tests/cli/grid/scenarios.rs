//! `wallfall grid --scen`, as a user runs it.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::common::command::{Outcome, wallfall};

const YARD: &str = "type octile\nheight 3\nwidth 6\nmap\n...@WW\n.@.@WW\n...@.W\n";

/// Runs with `yard.map`, and scenarios that are each given from their start's x on.
fn run(flags: &str, map_name: &str, scenarios: &[&str]) -> Outcome {
    let lines: String =
        scenarios.iter().map(|line| format!("0\t{map_name}\t6\t3\t{line}\n")).collect();
    run_text(flags, &format!("version 1\n{lines}"))
}

fn run_text(flags: &str, scenarios: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("yard.map"), YARD).unwrap();
    let command = wallfall(format!("grid yard.map --scen - {flags}").trim_end());
    command.with(|command| command.current_dir(&folder)).pipe(scenarios)
}

fn stdout(outcome: &Outcome) -> &str {
    std::str::from_utf8(&outcome.stdout).unwrap()
}

#[test]
fn lengths_follow_the_diagonal_rule_and_water_is_searched_apart() {
    let scenarios = ["0 0 2 2 4", "4 0 5 2 2.41421356", "2 1 2 1 0"];
    let outcome = run("--cost octile", "maps/yard.map", &scenarios);
    assert_eq!((stdout(&outcome), &*outcome.stderr), ("4.00000000\n2.41421356\n0.00000000\n", ""));
    let outcome = run("--cost octile --diagonals one-free", "yard.map", &scenarios);
    assert_eq!(stdout(&outcome), "3.41421356\n2.41421356\n0.00000000\n");

    let outcome = run("--moves 8", "yard.map", &scenarios);
    assert_eq!((outcome.code, stdout(&outcome)), (0, "3\n2\n0\n"));
    assert!(outcome.stderr.contains("counts of moves") && outcome.stderr.contains("--cost octile"));
}

#[test]
fn check_prints_only_the_lines_that_differ() {
    let right = ["0 0 2 2 4.00003", "0 0 4 2 0", "4 0 5 1 1.41421"];
    let outcome = run("--cost octile --check", "yard.map", &right);
    assert_eq!((outcome.code, stdout(&outcome)), (0, ""));
    assert!(outcome.stderr.contains("3 of 3 lengths agree"));

    let wrong = ["0 0 2 2 4.00005", "0 0 1 0 1", "0 0 2 0 0", "0 0 4 2 5", "0 0 1 0 inf"];
    let outcome = run("--cost octile --check", "yard.map", &wrong);
    let expected = "\
<stdin>:2: x=0 y=0 to x=2 y=2: expected 4.00005, found 4.00000000
<stdin>:4: x=0 y=0 to x=2 y=0: expected -1, found 2.00000000
<stdin>:5: x=0 y=0 to x=4 y=2: expected 5, found -1
<stdin>:6: x=0 y=0 to x=1 y=0: expected inf, found 1.00000000
";
    assert_eq!((outcome.code, stdout(&outcome)), (1, expected));
}

#[test]
fn a_walled_end_and_another_map_get_notes_and_mixed_maps_are_refused() {
    let outcome = run("", "old town.map", &["0 0 1 0 1", "0 0 1 1 0", "4 2 4 1 0"]);
    assert_eq!((outcome.code, stdout(&outcome)), (0, "1\n-1\n-1\n"));
    for note in
        ["<stdin>:3: an end is on a wall", "2 of 3", "is for old town.map, but the map is yard.map"]
    {
        assert!(outcome.stderr.contains(note), "{}", outcome.stderr);
    }
    let mixed = run_text("", "0 yard.map 6 3 0 0 1 0 1\n0 park.map 6 3 0 0 1 0 1\n");
    assert!(
        mixed
            .assert_refused("<stdin>:2:3: this scenario is for another map than line 1")
            .is_empty()
    );
    run_text("--cost octile --check", "version 1\n").assert_refused("no scenarios to check");
}

#[test]
fn distances_lead_to_each_goal() {
    let outcome = run("--print distances", "yard.map", &["0 0 2 2 4", "4 0 5 2 3"]);
    let expected = "\
4 3 2 -1 -1 -1\n3 -1 1 -1 -1 -1\n2 1 0 -1 -1 -1\n
-1 -1 -1 -1 3 2\n-1 -1 -1 -1 2 1\n-1 -1 -1 -1 -1 0\n";
    assert_eq!((stdout(&outcome), &*outcome.stderr), (expected, ""));
    let one_way = run("--print distances --moves 0,1", "yard.map", &["0 0 1 0 1"]);
    assert!(stdout(&one_way).starts_with("1 0 -1 -1 -1 -1\n-1 -1"));
    let octile = run("--print distances --cost octile", "yard.map", &["4 0 5 1 0"]);
    assert!(stdout(&octile).starts_with("-1 -1 -1 -1 1.41421356 1.00000000\n"));
    run("--print distances --fall", "yard.map", &[]).assert_refused("stand still");
    run("--print distances --check", "yard.map", &[]).assert_refused("--check goes only");
}

#[test]
fn check_allows_for_rounding_and_needs_lengths() {
    let code = |scenario| run("--cost octile --check", "yard.map", &[scenario]).code;
    assert_eq!(
        ["4 0 5 1 1.41", "4 0 5 1 1.42", "4 0 5 1 1.410", "4 0 5 1 1"].map(code),
        [0, 1, 1, 1]
    );
    run("--cost octile --check", "yard.map", &["0 0 1 0 0", "0 0 2 0 0"])
        .assert_refused("no lengths");
    assert_eq!(stdout(&run_text("", "0 yard.map 0 0 2 2 4\n")), "4\n");
}

#[test]
fn answers_come_before_an_endless_file_ends() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("yard.map"), YARD).unwrap();
    let mut command = wallfall("grid yard.map --scen - -j 1024").0;
    let mut child =
        command.current_dir(&folder).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let block = "0 yard.map 6 3 0 0 2 2 4\n".repeat(1000);
    let writer = std::thread::spawn(move || while stdin.write_all(block.as_bytes()).is_ok() {});
    let answers = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(answers.take(70_000).filter(|line| line.as_ref().unwrap() == "4").count(), 70_000);
    assert!(child.wait().unwrap().success());
    writer.join().unwrap();
}
