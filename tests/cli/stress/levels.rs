//! `stress --like` and `suite --like`, with more symbols than two and with routes that may differ.

use super::like::{like, sample};
use super::*;
use crate::common::wrong::level_solver;

static LEVEL_SOLVER: LazyLock<String> = LazyLock::new(|| compile("level_solver"));

const WALLFALL: &str = env!("CARGO_BIN_EXE_wallfall");

/// Its sample and its flags.
fn statement(problem: &str) -> (&'static str, Vec<&'static str>) {
    let (text, flags) = match problem {
        "fire" => (
            "4 5\n#####\n#.J.#\n#F...\n#.###\n",
            "--start J --goal edge --spread F --plus 1 --none IMPOSSIBLE",
        ),
        "valley" => (
            "#.#####\n#>..v<#\n#.^.>.#\n#<...v#\n#####.#\n",
            "--drift >=0,1 --drift <=0,-1 --drift v=1,0 --drift ^=-1,0 --wrap inside --start top --goal bottom --sides 3..12",
        ),
        "risk" => ("11963\n38172\n54118\n", "--weights"),
        _ => (
            "3 5\n.A#..\n.#..B\n....#\n",
            "--start A --goal B --none NO --answer YES\n{distance}\n{moves}",
        ),
    };
    (text, flags.split(' ').collect())
}

fn solve(problem: &str, bug: &str, count: u32) -> Outcome {
    let (text, flags) = statement(problem);
    let folder = sample(text, &level_solver::solve(problem, "none", text));
    let command = wallfall(&format!("stress --like sample.in --seed 1 -n {count}")).args(flags);
    command
        .args(["--", &LEVEL_SOLVER, problem, bug])
        .with(|command| command.current_dir(&folder))
        .run()
}

#[test]
fn right_solvers_pass_whatever_best_route_they_print() {
    for problem in ["fire", "valley", "risk", "labyrinth"] {
        let outcome = solve(problem, "none", 130);
        assert!(outcome.stderr.contains("; wallfall takes "), "{problem}: {outcome:?}");
    }
}

#[test]
fn a_wrong_route_is_told_why_and_a_wrong_timing_is_named() {
    for (problem, bug, words) in [
        ("labyrinth", "backwards", "The route is illegal: step 1"),
        ("labyrinth", "stack", "The route is legal, but its length is"),
        ("labyrinth", "parent-overwritten", "The route is legal, but its length is"),
        (
            "fire",
            "same-second",
            "behaves like a solver that checks a move against the walls as they were",
        ),
        ("fire", "through-walls", "No mistake that wallfall knows"),
    ] {
        let report = solve(problem, bug, 200).text();
        assert!(report.contains(words), "{report}");
    }
}

/// The library's tests catch them in one process, which is far quicker.
#[test]
#[ignore = "it starts thousands of processes"]
fn the_command_catches_every_bug_within_200_grids() {
    for &(problem, bug, name) in level_solver::BUGS {
        let report = solve(problem, bug, 200).text();
        assert!(report.starts_with("Wrong answer") && report.contains(name), "{bug}: {report}");
    }
}

#[test]
fn the_whole_alphabet_is_sent_and_a_note_says_so() {
    let blind = ["sh", "-c", r#"tr '~' '#' | "$0" grid"#, WALLFALL];
    let outcome = like(&sample("2 4 7\n..~#\n....\n", ""), "--wall #", &blind);
    let note = "varied: the size, and the cells . (free, 75%), '#' (wall, 12%), '~' (free, 12%); copied: the layout, the numbers 7";
    assert!(outcome.stderr.contains(note), "{}", outcome.stderr);
    assert!(outcome.text().contains("a solver that takes ~ for a wall"));
}

#[test]
fn other_rules_and_samples_survive_the_round_trip() {
    for (text, flags, other) in [
        ("2\n2 2\n..\n#.\n3 2\n...\n.#.\n", "--batch --print moves", "--moves=0,1\t4"),
        ("2\n1 1\n.\n2 3\n...\n.#.\n", "--batch", ""),
        ("0 0 0\n0 0 0\n", "--wall=-1", ""),
        ("1.5 2 3\n2 0.25 7\n", "--weights", ""),
        ("..~\n.#.\n", "--weight ~=5 --print route", "--moves=0,1\t4"),
        ("S.#\n..E\n\n.#.\n...\n", "--frames repeat --start S --goal E", ""),
        ("3 2\n1 0 0\n0 -1 1\n", "--wall=-1 --start 1 --print farthest", ""),
    ] {
        let own = [WALLFALL, "grid"].into_iter().chain(flags.split(' '));
        let program: Vec<_> = own.chain((!other.is_empty()).then_some(other)).collect();
        let outcome = like(&sample(text, ""), &format!("-n 30 --sides 2..6 {flags}"), &program);
        assert!(outcome.stderr.contains("; wallfall takes "), "{flags}: {outcome:?}");
    }
}

#[test]
fn a_size_lines_order_comes_from_any_grid_and_a_listed_wall_is_whole() {
    let sent = |text, flags: &str, program: &[&str]| {
        let outcome = like(&sample(text, ""), &format!("--json {flags}"), program);
        serde_json::from_slice::<Value>(&outcome.stdout).expect(&outcome.stderr)["input"].clone()
    };
    let batch = "2\n2 2\n..\n#.\n3 2\n...\n.#.\n";
    assert_eq!(sent(batch, "--batch --rows 2 --columns 4", &["false"]), "1\n4 2\n....\n....\n");
    let no_wall = sent("0 0 0\n0 0 0\n", "--wall=-1 --sides 2", &["echo", "2"]);
    assert_eq!(no_wall, "0 -1\n-1 0\n");
}

#[test]
fn a_program_that_ignores_a_blocked_start_fails_only_with_blocked_ends() {
    let (folder, careless) =
        (sample("...\n.#.\n", ""), ["sh", "-c", r#"sed '1s/^#/./' | "$0" grid"#, WALLFALL]);
    assert_eq!(like(&folder, "-n 30", &careless).code, 0);
    assert!(like(&folder, "--blocked-ends", &careless).text().contains("a start that is a wall"));
    like(&sample("A.\n.B\n", ""), "--start A --goal B --blocked-ends", &["true"])
        .assert_refused("never a wall");
}

#[test]
fn a_verdict_as_the_samples_answer_gets_the_flags_that_print_it() {
    let refused = |answer, advice| {
        like(&sample("4 4\n.#..\n.#..\n.#..\n....\n", answer), "", &["true"]).assert_refused(advice)
    };
    refused("Yes", "; `--answer Yes --none No` would");
    refused("YES\n6\nDDDRRR", "; `--answer 'YES {distance} {moves}' --none NO` would");
    refused("Maybe", "no change to");
}

#[test]
fn a_saved_level_is_tried_first() {
    let (text, flags) = statement("fire");
    let (folder, flags) = (sample(text, ""), flags.join(" ") + " --save hacks --sides 2..6");
    let run = || like(&folder, &flags, &[&LEVEL_SOLVER, "fire", "one-source"]).text();
    assert!(!run().contains("1 saved") && run().contains("on grid 1 (grids tried: 1 saved;"));
}

#[test]
fn a_suite_catches_the_known_bugs_and_reaches_the_largest_size() {
    for problem in ["fire", "risk"] {
        let (text, flags) = statement(problem);
        let folder = sample(text, "");
        let suite = || {
            let command =
                wallfall("suite set --like sample.in --rows 2..9 --columns 2..30").args(&flags);
            command.with(|command| command.current_dir(&folder)).run()
        };
        let table = suite().text();
        assert!(table.contains("9x30") && table.contains("the largest size, snake"), "{table}");
        let read = |number, end| {
            fs::read_to_string(folder.path().join(format!("set/case-{number:02}.{end}")))
        };
        let cases: Vec<_> = (1..)
            .map_while(|number| read(number, "in").ok().zip(read(number, "out").ok()))
            .collect();
        assert_eq!(cases.len(), table.lines().count());
        let passes = |bug| {
            cases.iter().all(|(input, output)| level_solver::solve(problem, bug, input) == *output)
        };
        assert!(passes("none"));
        for &(_, bug, _) in
            level_solver::BUGS.iter().filter(|bug| bug.0 == problem && !bug.2.is_empty())
        {
            assert!(!passes(bug), "{bug}");
        }
        suite().assert_refused("exists, so nothing was written");
    }
}

#[test]
fn a_suites_checker_accepts_any_best_route_as_each_judge_calls_it() {
    let (text, flags) = statement("labyrinth");
    let folder = sample(text, "");
    fs::write(folder.path().join("open.in"), "2 2\nA.\n.B\n").unwrap();
    for (layout, call, codes) in [
        ("oj", "oj/check open.in out", [0, 0, 1]),
        ("kattis", "kattis/check open.in ans . < out", [42, 42, 43]),
    ] {
        let command =
            wallfall(&format!("suite {layout} --layout {layout} --like sample.in --sides 2..5"));
        let table = command.args(&flags).with(|command| command.current_dir(&folder)).run().text();
        assert!(table.contains(&format!("{layout}/check")), "{table}");
        let judge = |output| {
            fs::write(folder.path().join("out"), output).unwrap();
            Command::new("sh")
                .args(["-c", call])
                .current_dir(&folder)
                .output()
                .unwrap()
                .status
                .code()
                .unwrap()
        };
        assert_eq!(["YES\n2\nRD\n", "YES\n2\nDR\n", "YES\n2\nRR\n"].map(judge), codes);
    }
}
