//! `--print moves` and `farthest`, `--answer`, and `--check-route`.

use crate::*;

const MAZE: &str = "S.#\n..E\n";
const ENDS: &str = "grid --start S --goal E";

#[test]
fn moves_are_spelt_as_the_rules_allow() {
    for (flags, expected) in [
        ("", "RDR\n"),
        ("--moves 1,1 --goal 1,1", "SE\n"),
        ("--moves knight", "+1,+2\n"),
        ("--goal S", "\n"),
        ("--moves 0,1", ""),
        ("--moves 0,1 --none NO", "NO\n"),
    ] {
        let found = wallfall(&format!("{ENDS} --print moves {flags}")).pipe(MAZE).text();
        assert_eq!(found, expected, "{flags}");
    }
    let waits = wallfall("grid --drift >=0,1 --print moves").pipe(".>..\n").text();
    assert_eq!(waits, "RRR\n");
    assert_eq!(
        wallfall("grid --batch --print moves").pipe("..\n\n.#\n\n.\n.\n").text(),
        "R\n\nD\n"
    );
}

#[test]
fn the_farthest_cell_counts_only_if_all_are_reached() {
    let farthest =
        |flags: &str, input| wallfall(&format!("grid --print farthest {flags}")).pipe(input).text();
    assert_eq!(farthest("--start S", "S..\n.#S\n"), "1\n");
    assert_eq!(farthest("--batch --plus 1 --none no", "...\n\n.#.\n\n.#\n"), "3\nno\n1\n");
    assert_eq!(farthest("--weights", "19\n12\n"), "9\n");
    assert_eq!(farthest("--cost octile", "..\n..\n"), "1.41421356\n");
    wallfall("grid --print farthest --fall")
        .pipe("..\n")
        .assert_refused("moving walls go only with");
}

#[test]
fn an_answer_is_filled_in() {
    let answer = |text: &str, flags: &str, input| {
        wallfall(&format!("grid {flags} --answer")).args([text]).pipe(input).text()
    };
    let all = "{distance}: {route} [{moves}] {other}";
    assert_eq!(answer(all, "--plus 1", ".#\n..\n"), "3: 0,0 1,0 1,1 [DR] {other}\n");
    assert_eq!(answer("Yes", "--batch --none No", "..\n\n.#\n"), "Yes\nNo\n");
    assert_eq!(answer("{moves}", "", ".#\n"), "-1\n");
    wallfall("grid --answer Yes --print route").pipe("..\n").assert_refused("cannot be used with");
}

fn check(flags: &str, more: &[&str], grid: &str, route: &str) -> (i32, String) {
    let folder = Folder::new();
    folder.write("route", route);
    let outcome = folder.wallfall(&format!("{flags} --check-route route")).args(more).pipe(grid);
    (outcome.code, String::from_utf8(outcome.stdout).unwrap() + &outcome.stderr)
}

#[test]
fn a_route_is_best_or_is_told_why_not() {
    let fire = "grid --start J --goal edge --spread F";
    for (flags, grid, route, code, words) in [
        (ENDS, MAZE, "DRR\n", 0, "best route, of length 3"),
        (ENDS, MAZE, "\u{feff}0,0\r\n0,1\r\n1,1\r\n1,2\r\n", 0, "best route"),
        (ENDS, MAZE, "(0, 0) (1, 0) (1,1) 1, 2", 0, "best route"),
        (ENDS, MAZE, "RR", 1, "step 2, from 0,1 to 0,2, lands on a wall"),
        (ENDS, MAZE, "UR", 1, "step 1, from 0,0 to -1,0, is off the grid"),
        (ENDS, MAZE, "1,0 1,1", 1, "begins at 1,0, which is not a start"),
        (ENDS, MAZE, "R", 1, "does not arrive: it ends at 0,1"),
        (ENDS, MAZE, "", 1, "does not arrive"),
        (ENDS, MAZE, "DURDR", 1, "its length is 5, and the best is 3"),
        (ENDS, MAZE, "DR\nRX", 2, "route:2:2: expected one of the moves U, D, L, R and S"),
        ("grid --none NO", ".#\n", "NO\n", 0, "there is no route"),
        ("grid", ".#\n", "", 0, "there is no route"),
        ("grid --none NO", "..\n", "NO\n", 1, "the best is 1"),
        ("grid --start left --goal right", ".#\n..\n", "R", 0, "best route"),
        ("grid --moves 8 --diagonals one-free", ".#\n#.\n", "SE", 1, "cuts a corner"),
        ("grid --moves knight", "...\n...\n", "+1,+2", 0, "best route"),
        ("grid --weights", "19\n11\n", "RD", 1, "its length is 10, and the best is 2"),
        (fire, "#.F\n#J#\n#.#\n", "U", 1, "caught by the spreading walls"),
        (fire, "#.F\n#J#\n#.#\n", "D", 0, "best route"),
        ("grid --batch", "..\n..\n\n.#\n\n.\n\n..\n", "DR\n\n\nR\n", 0, "right, of 4"),
        ("grid --batch", "..\n..\n\n..\n", "RD\nL\n", 1, "Grid 2: The route is illegal"),
        ("grid --batch", "..\n", "R\nR\n", 1, "After the last answer"),
    ] {
        let (found, message) = check(flags, &[], grid, route);
        assert!(found == code && message.contains(words), "{flags} {route:?}: {message}");
    }
    let worded = |route| check(ENDS, &["--answer", "YES {distance} {moves}"], MAZE, route).0;
    let outputs = ["YES\n3\nDRR\n", "YES 3 RDR", "YES 4 DRR", "YES3 DRR", "YES 3 DRR 1", "DRR"];
    assert_eq!(outputs.map(worded), [0, 0, 1, 1, 1, 1]);
}

#[test]
fn short_help_fits_a_screen_and_long_help_has_every_flag() {
    let (short, long) = (wallfall("grid -h").run().text(), wallfall("grid --help").run().text());
    assert!(short.starts_with("Search one grid") && short.lines().count() <= 45, "{short}");
    assert!(short.contains("Walls that move:") && !short.contains("--skip-lines"), "{short}");
    assert!(long.contains("Layout of the file:") && long.contains("--skip-lines"), "{long}");
}

#[test]
#[ignore = "needs WALLFALL_DATA"]
fn published_answers_are_matched() {
    let cases = fs::read_to_string(common::data_folder().join("cases/puzzles.jsonl")).unwrap();
    let cases = cases.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap());
    let cases: Vec<_> = cases.filter(|case| case["group"] == "answers").collect();
    assert!(!cases.is_empty());
    for case in cases {
        let flags = case["flags"].as_array().unwrap().iter().map(|flag| flag.as_str().unwrap());
        let found = wallfall("grid").args(flags).pipe(case["input"].as_str().unwrap()).text();
        let expected = case["output"].as_str().unwrap();
        assert!(found.split_whitespace().eq(expected.split_whitespace()), "{}", case["source"]);
    }
}

#[test]
fn a_name_in_braces_that_is_not_filled_in_earns_a_note() {
    let answer = |text: &str| wallfall("grid --answer").args([text]).pipe("..\n");
    for slip in ["{dist}", "{moves} {Distance}", "{distance:.2f}", "{ route }"] {
        let notes = answer(slip).stderr;
        assert!(notes.contains("only {distance}, {route} and {moves}"), "{slip}: {notes}");
    }
    let json = answer(r#"{"moves":{distance},"rest":{}}"#);
    assert_eq!(json.stderr, "");
    assert_eq!(json.text(), "{\"moves\":1,\"rest\":{}}\n");
}
