//! `stress --like`.

use tempfile::TempDir;

use super::*;
use crate::common::wrong::grid_solver;

static GRID_SOLVER: LazyLock<String> = LazyLock::new(|| compile("grid_solver"));

const MAZE: &str = "3 4\n1011\n1010\n1111\n";

/// A folder with `sample.in`, and `sample.out` unless the answer is empty.
pub fn sample(input: &str, answer: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("sample.in"), input).unwrap();
    if !answer.is_empty() {
        fs::write(folder.path().join("sample.out"), answer).unwrap();
    }
    folder
}

pub fn like(folder: &TempDir, flags: &str, program: &[&str]) -> Outcome {
    let command = wallfall(&format!("stress --like sample.in --seed 1 {flags} --")).args(program);
    command.with(|command| command.current_dir(folder)).run()
}

fn solve(problem: &str, bug: &str, more: &str) -> Outcome {
    let (folder, flags) = match problem {
        "maze" => (sample(MAZE, "6"), "--open 1 --plus 1 --solvable"),
        "matrix" => {
            (sample("[[0,1],[1,0]]", "2"), "--open 0 --plus 1 --moves 8 --square --sides 1..24")
        }
        _ => (sample("3\n110\n001\n101\n", "3 1 2 2"), "--open 1 --print components"),
    };
    like(&folder, &format!("{flags} {more}"), &[&GRID_SOLVER, problem, bug])
}

#[test]
fn right_solvers_pass() {
    for problem in ["maze", "matrix", "estates"] {
        let outcome = solve(problem, "none", "-n 170");
        assert!(outcome.stderr.contains("; wallfall takes "), "{}", outcome.stderr);
        assert!(outcome.text().starts_with("Passed"), "{problem}");
    }
}

#[test]
fn a_wrong_solver_is_shrunk_drawn_and_named() {
    let report = solve("maze", "down-and-right", "").text();
    for part in [
        "Expected output:\n  ",
        "A right route takes ",
        "\n  S # * * *\n",
        "moves only down and right",
    ] {
        assert!(report.contains(part), "{report}");
    }
    let replayed =
        Command::new("sh").args(["-c", report.lines().last().unwrap()]).output().unwrap();
    assert_eq!(replayed.stdout, b"-1\n");

    let outcome = solve("estates", "diagonal", "--json");
    let summary: Value = serde_json::from_slice(&outcome.stdout).unwrap();
    assert_eq!(
        (outcome.code, &summary["kind"], &summary["board"]),
        (1, &"wrong".into(), &Value::Null)
    );
    assert!(["2\n10\n01\n", "2\n01\n10\n"].contains(&summary["input"].as_str().unwrap()));
    assert!(outcome.stderr.contains("also moves diagonally"), "{}", outcome.stderr);
}

/// `grid_bugs` catches them all in this process, which is far quicker.
#[test]
#[ignore = "it starts thousands of processes"]
fn the_command_catches_and_names_every_bug() {
    for &(problem, bug, name) in grid_solver::BUGS {
        let outcome = solve(problem, bug, "-n 200");
        assert_eq!(outcome.code, 1, "{bug}");
        let report = outcome.text();
        let named = report.lines().find(|line| line.contains("behaves like"));
        assert!(
            named.map_or(name.is_empty(), |line| !name.is_empty() && line.contains(name)),
            "{report}"
        );
    }
}

/// The program fails at once, so the input is the smallest grid, and it is empty.
#[test]
fn inputs_are_formatted_like_the_sample() {
    for (text, flags, expected) in [
        ("2 3\r\n101\r\n111", "--open 1", "2 2\n11\n11\n"),
        ("4 2\n0 1 0 0\n0 0 0 1\n", "--wall 1 --goal 1,2", "3 2\n0 0 0\n0 0 0\n"),
        ("2 4 7\n.#..\n....\n", "--goal 1,2", "2 3 7\n...\n...\n"),
        ("2 4\n1 1\n2 3\n.#..\n....\n", "--goal 1,2", "2 3\n1 1\n2 3\n...\n...\n"),
        ("2 4\n7\n0 1 0 0\n0 0 0 0\n", "--open 0", "2 2\n7\n0 0\n0 0\n"),
        ("4\n2\n1 1\n1011\n1111\n", "--open 1 --goal 1,2", "3\n2\n1 1\n111\n111\n"),
        ("2 3 0\n0 0 0\n0 1 0\n0 0 0\n", "--wall 1", "2 0\n0 0\n"),
        ("3\n000\n000\n000\n", "--open 0", "2\n00\n00\n"),
        ("[[0, 1, 0], [0, 0, 0]]", "--open 0", "[[0, 0], [0, 0]]\n"),
        (
            "[\n  [\"1\",\"0\"],\n  [\"1\",\"1\"]\n]\n",
            "--open 1",
            "[\n  [\"1\",\"1\"],\n  [\"1\",\"1\"]\n]\n",
        ),
        ("255,0,255\n255,255,255\n", "--open 255", "255,255\n255,255\n"),
        ("..#.\n", "", "..\n..\n"),
        ("S.#\n..E\n", "--open .SE", "S.\n.E\n"),
    ] {
        let outcome = like(&sample(text, ""), &format!("--json {flags}"), &["false"]);
        let summary: Value = serde_json::from_slice(&outcome.stdout).expect(&outcome.stderr);
        assert_eq!(summary["input"], expected, "{text}");
    }
}

/// wallfall reads each input back, and its answers are compared with its own.
#[test]
fn marks_batches_and_every_kind_of_rule_survive_the_round_trip() {
    for (text, flags) in [
        ("3 4\n#A.#\n..#.\nB...\n", "--start A --goal B"),
        ("%%%%%\n%P .%\n%. %%\n%%%%%\n", "--wall % --start P --goal ."),
        ("1 0 9\n0 9 1\n", "--wall 1 --start 9 --print reach"),
        ("..#\n...\n", "--fall --print route"),
        ("..#\n...\n", "--cost octile"),
        ("..#\n...\n", "--moves knight --print distances --sides 3..40"),
        ("2\n2 3\n.#.\n...\n2 2\n..\n#.\n", "--batch"),
        ("3 2\n1 0 1\n0 1 0\n2 2\n1 1\n0 1\n0 0\n", "--batch --open 1 --moves 8 --print regions"),
        (".#.\n...\n\n..\n#.\n", "--batch --print diameter"),
    ] {
        let own = flags.split(" --sides").next().unwrap().split(' ');
        let program: Vec<_> =
            [env!("CARGO_BIN_EXE_wallfall"), "grid"].into_iter().chain(own).collect();
        let count = if flags.contains("--batch") { 200 } else { 25 };
        let outcome = like(&sample(text, ""), &format!("-n {count} {flags}"), &program);
        let report = String::from_utf8_lossy(&outcome.stdout) + outcome.stderr.as_str();
        assert!(report.contains("; wallfall takes "), "{flags}: {report}");
    }
}

#[test]
fn lines_of_numbers_may_follow_the_size_line() {
    let folder = sample("4 5\n2 2\n3 4\n#####\n#...#\n#.#.#\n#####\n", "3");
    let ends = "--start 1,1 --goal 2,3";
    let script = format!("tail -n +4 | \"$0\" grid {ends}");
    let program = ["sh", "-c", &script, env!("CARGO_BIN_EXE_wallfall")];
    let outcome = like(&folder, &format!("-n 20 {ends}"), &program);
    assert!(outcome.stderr.contains("; wallfall takes "), "{outcome:?}");

    let ragged = sample("2 3\n1 1\n...\n....\n", "");
    like(&ragged, "", &["true"]).assert_refused("sample.in:4:4: ");
    like(&folder, "--batch", &["true"]).assert_refused("--batch does not support lines of numbers");
    for text in ["1\n2 3\n0 0 1 2\n0 0 0\n0 1 0\n", "1\n3 4\n7\n....\n.#..\n....\n"] {
        like(&sample(text, ""), "--batch", &["true"]).assert_refused("lines of numbers");
    }
}

#[test]
fn what_keeps_a_sample_from_being_used_is_named() {
    for (text, flags, cause) in [
        ("  0 1 2\n0 . . #\n1 . # .\n2 . . .\n", "", "sample.in: its rows have labels"),
        ("...\n.#.\n", "--rows 5..3", "--rows, --columns and --sides"),
    ] {
        like(&sample(text, ""), flags, &["true"]).assert_refused(cause);
    }
    let own = [env!("CARGO_BIN_EXE_wallfall"), "grid", "--weights"];
    like(&sample("1000000000,5\n3,2\n", ""), "--weights --sides 3", &own)
        .assert_refused("the sample's weights add up to over 2147483647");
}

#[test]
fn a_sample_whose_start_is_a_wall_earns_a_note() {
    let notes = |flags| like(&sample("#..\n...\n", ""), flags, &["true"]).stderr;
    assert!(notes("--sides 2").contains("the sample's start is a wall"));
    assert!(!notes("--sides 2 --blocked-ends").contains("is a wall"));
}

#[test]
fn a_reference_that_fails_for_want_of_marks_gets_their_flags() {
    let folder = sample("#A.#\n..B.\n", "");
    like(&folder, "--against false", &["true"])
        .assert_refused("lack the sample's marks unless you give --start A --goal B\n");
    like(&folder, "--against false --start A --goal B", &["true"]).assert_refused("--solvable");
}

#[test]
fn a_mistake_that_fits_no_better_than_a_right_solver_is_not_named() {
    let script =
        r#"grid=$(cat); [ "$grid" = "$1" ] && echo -1 || echo "$grid" | "$0" grid --open 1"#;
    let program = ["sh", "-c", script, env!("CARGO_BIN_EXE_wallfall"), "2 2\n11\n01"];
    let report = like(&sample(MAZE, ""), "--open 1 --solvable", &program).text();
    assert!(report.contains("fits well.\n") && !report.contains("solver that"), "{report}");
}

#[test]
fn flags_that_miss_the_samples_answer_are_refused_with_those_that_give_it() {
    for (text, answer, flags, advice) in [
        (MAZE, "6", "--open 1", "says \"6\", but these flags give \"5\"; `--plus 1` would"),
        (MAZE, "6", "--open 0", "`--open 1 --plus 1` would"),
        (MAZE, "6", "", "`--open 1 --plus 1` would"),
        ("[[0,1],[1,0]]", "2", "--open 0 --plus 1", "`--moves 8` would"),
        (".#\n#.\n", "no way", "", "`--none 'no way'` would"),
        ("3\n110\n001\n101\n", "3\n1\n2\n2\n", "--open 1", "`--print components` would"),
        (MAZE, "77", "--open 1", "a correct program with --against"),
        (MAZE, "6", "--open 1 --against true", "the program of --against gives \"\""),
    ] {
        like(&sample(text, answer), flags, &["true"]).assert_refused(advice);
    }
}

#[test]
fn with_no_answer_to_check_the_report_suggests_the_flag() {
    let report = |flags| like(&sample(MAZE, ""), flags, &[&GRID_SOLVER, "maze", "none"]).text();
    assert!(report("--open 1").contains("give --plus 1."));
    assert!(report("--open 1 --plus 1 --none 0").contains("add --none -1 or --solvable."));
}

#[test]
fn a_saved_failure_is_tried_first() {
    let folder = sample(MAZE, "");
    let run = || like(&folder, "--open 1 --plus 1 --save hacks", &[&GRID_SOLVER, "maze", "stack"]);
    assert!(!run().text().contains("on grid 1 "));
    assert!(run().text().contains("on grid 1 (grids tried: 1 saved;"));
    let read = |name| fs::read_to_string(folder.path().join("hacks").join(name)).unwrap();
    assert_eq!(grid_solver::solve("maze", "none", &read("hack-001.in")), read("hack-001.out"));
}

#[test]
fn what_cannot_be_tested_is_refused() {
    for (text, flags, message) in [
        ("", "", "no grid"),
        ("[[0,1,0]]", "--open 0", "cannot format other grids"),
        (MAZE, "--open 1 --sides 9..3", "the smaller first"),
        (MAZE, "--open 1 --goal 2,3 --sides 2..3", "2,3 is off the largest grid"),
        (MAZE, "--open 1 --solvable --moves -1,0", "no grid of these sides"),
        (MAZE, "--open 1 --print regions --plus 1", "--plus goes only with"),
        (MAZE, "--open 1 --format statues", "cannot be used with"),
        ("A.\n.B\n", "--start A --start B", "one mark"),
    ] {
        like(&sample(text, ""), flags, &["true"]).assert_refused(message);
    }
    wallfall("stress --plus 1 -- true").run().assert_refused("--like");
}
