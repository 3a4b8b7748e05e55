//! `wallfall grid`, as a user runs it.

use std::fs;

use serde_json::Value;
use wallfall::graph;

use crate::common;
use crate::common::command::{Outcome, wallfall};

const MAZE: &str = ".#..\n...#\n##.#\n.#..\n";

fn run(args: &[&str], input: &str) -> Outcome {
    wallfall("grid").args(args).pipe(input)
}

fn answer(args: &[&str], input: &str) -> String {
    run(args, input).text()
}

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

#[test]
fn each_thing_to_print() {
    for (print, expected) in [
        ("distance", "6\n"),
        ("route", "0,0\n1,0\n1,1\n1,2\n2,2\n3,2\n3,3\n"),
        ("picture", "S#..\n***#\n##*#\n.#*G\n"),
        ("reach", "9\n"),
        ("distances", "0 -1 4 5\n1 2 3 -1\n-1 -1 4 -1\n-1 -1 5 6\n"),
        ("components", "2\n1\n9\n"),
        ("bfs", "0,0\n1,0\n1,1\n1,2\n0,2\n2,2\n0,3\n3,2\n3,3\n"),
        ("dfs", "0,0\n1,0\n1,1\n1,2\n0,2\n0,3\n2,2\n3,2\n3,3\n"),
    ] {
        let outcome = run(&["--print", print], MAZE);
        assert_eq!(outcome.stderr, "");
        assert_eq!(outcome.text(), expected);
    }
}

#[test]
fn moves_starts_and_goals() {
    assert_eq!(answer(&["--moves", "8"], MAZE), "3\n");
    assert_eq!(answer(&["--moves", "-1,0 0,-1", "--start", "3,3", "--goal", "0,0"], MAZE), "6\n");
    assert_eq!(answer(&["--start", "0,0", "--start", "2,2"], MAZE), "2\n");
    assert_eq!(answer(&["--goal", "3,0"], MAZE), "-1\n");
    let Outcome { code, stdout, stderr } = run(&["--start", "0,1", "--print", "route"], MAZE);
    assert!(code == 0 && stdout.is_empty() && stderr.contains("the start 0,1 is a wall"));
}

#[test]
fn falling_defaults_to_the_standard_game() {
    let board = wallfall::Board::from_bits(common::SLOWEST).to_string();
    assert_eq!(answer(&["--fall"], &board), "14\n");
    assert_eq!(answer(&["--fall", "--print", "route"], &board).lines().count(), 15);
}

#[test]
fn a_side_has_no_goal_on_a_fixed_wall_in_a_batch_either() {
    let flags = ["--start", "1,1", "--goal", "edge", "--print", "picture"];
    let room = "###\n#.#\n#.#\n";
    assert_eq!(answer(&flags, room), "###\n#S#\n#G#\n");
    assert_eq!(answer(&[&flags[..], &["--batch"]].concat(), room), "###\n#S#\n#G#\n");
}

#[test]
fn check_without_scenarios_earns_a_note() {
    let Outcome { stdout, stderr, .. } = run(&["--start", "0,0", "--check"], MAZE);
    assert!(stdout == b"6\n" && stderr.contains("--check-route"), "{stderr}");
}

#[test]
fn refusals_name_the_cause() {
    for (args, input, cause) in [
        (&[][..], "...\n..\n", "<stdin>:2:3: expected 3 cells"),
        (&["--start", "4,0"], MAZE, "--start 4,0 is off the grid"),
        (&["--goal", "0,4"], MAZE, "--goal 0,4 is off the grid"),
        (&["--moves", "4 1,1", "--print", "components"], MAZE, "-1,-1 is missing"),
        (&["--moves", "rook"], MAZE, "\"rook\" is not a move"),
        (&["--fall", "--print", "regions"], MAZE, "--fall"),
        (&["--weight", ".=2", "--weight", ".=3"], MAZE, "is given two weights"),
        (&["--cost", "octile", "--print", "diameter"], MAZE, "give --moves 8 and no --cost"),
        (&["--scen", "-"], MAZE, "cannot both be stdin"),
        (&[], "..\n.\x1b[2J\n", "\\u{1b}[2J"),
    ] {
        assert_eq!(run(args, input).assert_refused(cause), b"");
    }
}

#[test]
fn scenarios_come_out_in_order_on_any_number_of_threads() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let lines: String = (0..500).map(|x| format!("0 a.map 500 1 0 0 {x} 0 {x}\n")).collect();
    fs::write(&file, format!("version 1\n{lines}")).unwrap();
    for threads in ["1", "5"] {
        let args = ["--scen", file.path().to_str().unwrap(), "-j", threads];
        assert_eq!(numbers(&answer(&args, &".".repeat(500))), Vec::from_iter(0..500));
    }
}

#[test]
fn the_svg_has_the_route_and_the_distances() {
    let svg = answer(&["--svg", "-"], MAZE);
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"));
    assert!(svg.contains(r#"points="0,0 0,1 1,1 2,1 2,2 2,3 3,3 ""#));
    assert!(svg.contains("6 moves from 0,0 to 3,3") && svg.contains(">5</text>"));
}

/// The numbers that a judge expects for `input`.
fn solve_published(problem: &str, input: &str) -> Vec<i64> {
    let ask = |args: &[&str]| numbers(&answer(args, input));
    let in_cells = |moves: Vec<i64>| vec![if moves[0] < 0 { -1 } else { moves[0] + 1 }];
    let given = || numbers(input).into_iter().map(|number| number as usize).collect::<Vec<_>>();
    match problem {
        "Baekjoon 2178" => in_cells(ask(&["--open", "1"])),
        "LeetCode 1091" => in_cells(ask(&["--open", "0", "--moves", "8"])),
        "Baekjoon 2667" => ask(&["--open", "1", "--print", "components"]),
        "LeetCode 200" => ask(&["--open", "1", "--print", "components"])[..1].to_vec(),
        "Baekjoon 7562" => {
            let knight = |case: &[usize]| {
                let [start, goal] = [1, 3].map(|at| format!("{},{}", case[at], case[at + 1]));
                let board = (".".repeat(case[0]) + "\n").repeat(case[0]);
                numbers(&answer(&["--moves", "knight", "--start", &start, "--goal", &goal], &board))
            };
            given()[1..].chunks(5).flat_map(knight).collect()
        }
        "Baekjoon 1697" => {
            let (line, ends) =
                (graph::dense(100_001, |x| [x.wrapping_sub(1), x + 1, 2 * x]), given());
            vec![graph::shortest_path(line, [ends[0]], |&x| x == ends[1]).unwrap().len() as i64 - 1]
        }
        "Baekjoon 1260" => {
            let given = given();
            let mut lists = vec![Vec::new(); given[0] + 1];
            for edge in given[3..].chunks(2) {
                lists[edge[0]].push(edge[1]);
                lists[edge[1]].push(edge[0]);
            }
            lists.iter_mut().for_each(|list| list.sort_unstable());
            let orders = graph::dfs(&lists, [given[2]]).chain(graph::bfs(&lists, [given[2]]));
            orders.map(|node| node as i64).collect()
        }
        _ => panic!("no rule for {problem}"),
    }
}

#[test]
#[ignore = "needs WALLFALL_DATA"]
fn published_samples() {
    let cases = fs::read_to_string(common::data_folder().join("cases/grids.jsonl")).unwrap();
    assert!(!cases.is_empty());
    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let [problem, input, expected] =
            ["problem", "input", "expected"].map(|key| case[key].as_str().unwrap());
        assert_eq!(solve_published(problem, input), numbers(expected), "{line}");
    }
}

/// A published length prices a diagonal at √2 and cuts no corner. Two straight moves can replace
/// each diagonal, so the distance by four moves is from one to √2 times as long.
#[test]
#[ignore = "needs WALLFALL_DATA"]
fn published_scenarios() {
    for name in ["maze512-1-0", "8room_000", "random512-25-0", "Berlin_0_1024"] {
        let map = format!("{}/maps/{name}.map", common::data_folder().display());
        let scen = format!("{map}.scen");
        let text = fs::read_to_string(&scen).unwrap();
        let length = |line: &str| line.split_whitespace().last().unwrap().parse().unwrap();
        let lengths: Vec<f64> = text.lines().skip(1).map(length).collect();
        let distances = numbers(&answer(&[&map, "--scen", &scen], ""));
        assert!(!lengths.is_empty() && distances.len() == lengths.len());
        let stretch = if name == "maze512-1-0" { 1.0 } else { 2_f64.sqrt() };
        for (distance, length) in distances.into_iter().zip(lengths) {
            let bounds = length - 0.01..=length * stretch + 0.01;
            assert!(bounds.contains(&(distance as f64)), "{name}: {distance} for {length}");
        }
    }
}

#[test]
fn moves_that_all_leave_the_grid_get_a_note() {
    for (moves, noted) in [("4,8", true), ("-4,0 0,4", true), ("4,8 -3,3", false)] {
        assert_eq!(run(&["--moves", moves], MAZE).stderr.contains("leaves the grid"), noted);
    }
}

#[test]
fn diagonal_rules_costs_and_several_goals() {
    for (flags, expected) in [
        ("--moves 8 --diagonals one-free", "3\n"),
        ("--moves 8 --diagonals both-free", "6\n"),
        ("--cost octile", "6.00000000\n"),
        ("--cost octile --diagonals always", "4.24264069\n"),
        ("--cost octile --goal 3,0", "-1\n"),
        ("--goal 3,3 --goal 0,3 --goal 3,0", "5\n"),
    ] {
        assert_eq!(wallfall(&format!("grid {flags}")).pipe(MAZE).text(), expected, "{flags}");
    }
}

#[test]
fn the_picture_and_the_answer_are_both_written_or_neither() {
    let folder = tempfile::tempdir().unwrap();
    let run = |flags: &str| {
        let command = wallfall(&format!("grid {flags}"));
        command.with(|command| command.current_dir(&folder)).pipe(MAZE)
    };
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(run("--svg - -o answer").text().starts_with("<svg "));
    assert_eq!(read("answer"), "6\n");
    run("--svg answer -o ./answer").assert_refused("the same file");
    run("--svg answer --moves 0,1 --print components").assert_refused("is missing");
    assert_eq!(read("answer"), "6\n");
    assert!(run("-o answer.svg").stderr.contains("--svg FILE"));
}

#[test]
fn a_margin_is_noted_or_walled_off() {
    // The right corners are rounded, and the doors are three cells wide.
    let maze = "...........\n.#...####..\n.#.......#.\n.#######.#.\n.#.......#.\n.#.#######.\n\
                .#.......#.\n.#.......#.\n.#.......#.\n.#.......#.\n.#.......#.\n.#.......#.\n\
                .#.......#.\n.####...#..\n...........\n";
    let run = |flags: &str| wallfall(&format!("grid {flags}")).pipe(maze);
    let outside = run("");
    assert!(outside.stdout == b"24\n" && outside.stderr.contains("--no-margin"), "{outside:?}");
    let inside = run("--no-margin");
    assert!(inside.stdout == b"25\n" && inside.stderr.contains("door at 13,6"), "{inside:?}");
    assert_eq!(run("--no-margin --start 0,2 --goal 14,7").text(), "29\n");
    assert_eq!(run("--no-margin --start 14,7").text(), "27\n");
    assert_eq!(run("--no-margin --print regions").text(), "3\n");
    run("--no-margin --start 4,4").assert_refused("2 unused doors, not 1");
    assert_eq!(run("--no-margin --start 4,4 --print reach").text(), "71\n");
    assert!(wallfall("grid").pipe(".......\n.##.##.\n.......").stderr.is_empty());
}

#[test]
fn scenarios_without_their_map_get_the_usage() {
    for arguments in
        ["grid tests/released/files/yard.scen", "grid --scen tests/released/files/yard.scen"]
    {
        wallfall(arguments).run().assert_refused("X.map --cost octile --scen");
    }
}
