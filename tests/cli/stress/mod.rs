//! `wallfall stress` and `wallfall suite`, against real child processes.

mod advice;
mod levels;
mod like;
mod runner;

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use wallfall::Board;

use crate::common;
use crate::common::command::{Outcome, wallfall};
use crate::common::wrong::board_solver::{CATALOGUED, UNLISTED};
use crate::common::wrong::boards::{errs, is_minimal};

static SOLVER: LazyLock<String> = LazyLock::new(|| compile("board_solver"));

/// The path of a program made from one file of `common/wrong`.
fn compile(name: &str) -> String {
    let source = format!("{}/tests/common/wrong/{name}.rs", env!("CARGO_MANIFEST_DIR"));
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    let modified = |path: &str| fs::metadata(path).and_then(|file| file.modified()).ok();
    if modified(&path) > modified(&source) {
        return path;
    }
    // Built under a name of its own and then renamed, in case tests run as separate processes.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let built = folder.path().join(name);
    let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    rustc.args(["--edition=2024", "-Copt-level=1", "-Awarnings", &source, "-o"]).arg(&built);
    assert!(rustc.status().unwrap().success());
    fs::rename(built, &path).unwrap();
    path
}

/// The JSON summary and the whole outcome, whose stderr has the report.
fn stress(flags: &str, program: &[&str]) -> (Value, Outcome) {
    let outcome = wallfall(&format!("stress --json --seed 1 {flags} --")).args(program).run();
    let summary: Value =
        serde_json::from_slice(&outcome.stdout).unwrap_or_else(|_| panic!("{}", outcome.stderr));
    assert_eq!(outcome.code, i32::from(summary["passed"] == false));
    (summary, outcome)
}

fn found_board(summary: &Value) -> Board {
    Board::from_bits(u64::from_str_radix(&summary["board"].as_str().unwrap()[2..], 16).unwrap())
}

/// Checks that the command catches `bug` early and shrinks it fully, and what it names, if anything.
fn assert_caught(bug: &str, name: Option<&str>) {
    let (summary, Outcome { stderr: report, .. }) = stress("-n 200", &[&SOLVER, bug]);
    assert!(summary["kind"] == "wrong" && is_minimal(bug, found_board(&summary)), "{report}");
    let named = report.lines().find(|line| line.contains("behaves like a solver that"));
    match named.zip(name) {
        Some((line, name)) => assert!(line.contains(name) && !line.contains(", or that"), "{line}"),
        None => assert_eq!(named, name, "{report}"),
    }
}

#[test]
fn a_wrong_solver_is_caught_and_shrunk_and_named_only_if_its_mistake_is_known() {
    assert_caught("no-sw", Some("(SW)"));
    assert_caught("before-only", Some("only before"));
    assert_caught("no-sw-late", None);
}

/// `game/bugs.rs` catches them all in one process, which is far quicker.
#[test]
#[ignore = "it starts thousands of processes"]
fn the_command_catches_and_names_every_bug() {
    CATALOGUED.iter().for_each(|&(bug, name)| assert_caught(bug, Some(name)));
    UNLISTED.iter().for_each(|bug| assert_caught(bug, None));
}

#[test]
fn a_right_solver_passes_in_every_mode() {
    for (flags, batch, tried) in [
        ("-n 200", None, 200),
        ("--format statues -n 100", None, 100),
        ("--batch -n 4500", Some("batch"), 4500),
    ] {
        let program: Vec<&str> = [&SOLVER, "none"].into_iter().chain(batch).collect();
        let (summary, outcome) = stress(flags, &program);
        assert_eq!((&summary["passed"], &summary["tried"]), (&true.into(), &tried.into()));
        let seconds = |key: &str| summary[key].as_f64().unwrap();
        assert!(seconds("seconds_each") > 0.0 && seconds("wallfall_seconds_each") > 0.0);
        assert!(seconds("slowest_seconds") > 0.0);
        let answers = wallfall("").pipe(summary["slowest_input"].as_str().unwrap()).text();
        assert_eq!(answers.lines().count(), if batch.is_some() { 500 } else { 1 });
        let report = outcome.stderr;
        assert!(report.starts_with("Passed") && report.contains("; wallfall takes "), "{report}");
    }
}

#[test]
fn the_report_does_not_depend_on_threads_and_its_command_replays_the_failure() {
    let report = |threads| {
        wallfall(&format!("stress --seed 5 -j {threads} --")).args([&SOLVER, "no-sw"]).run().text()
    };
    let text = report(1);
    assert_eq!(text, report(5));
    assert!(
        text.contains("Expected output:\n  1\nActual output:\n  0\n") && text.contains("second 0"),
        "{text}"
    );
    let replayed = Command::new("sh").args(["-c", text.lines().last().unwrap()]).output().unwrap();
    assert_eq!(replayed.stdout, b"0\n");
}

#[test]
fn a_batch_is_narrowed_to_the_board_to_blame() {
    let alone = |bug| stress("-n 200", &[&SOLVER, bug]).0;
    let batched = |bug| stress("--batch -n 200", &[&SOLVER, bug, "batch"]);
    let single = alone("no-sw-late");
    assert_eq!((&single["kind"], &single), (&"wrong".into(), &batched("no-sw-late").0));

    // It prints nothing until the end, so its output does not say where it crashed.
    let (single, (batch, outcome)) = (alone("panics"), batched("panics"));
    assert_eq!(
        (&batch, &batch["kind"], found_board(&batch).bits()),
        (&single, &"crash".into(), 1 << 19 | 1 << 41)
    );
    assert!(outcome.stderr.contains(r"index out of \u{1b}[31mrange"), "{}", outcome.stderr);

    let report = batched("stale-row").1.stderr;
    assert!(
        report.contains("state kept between boards") && !report.contains("behaves like"),
        "{report}"
    );
    assert!(!report.contains("No mistake"), "none was tried: {report}");
}

#[test]
fn failures_are_saved_unshrunk_never_overwritten_and_tried_first() {
    let folder = tempfile::tempdir().unwrap();
    let (dir, flags) = (folder.path(), format!("--save {}", folder.path().display()));
    fs::write(dir.join("hack-001.out"), "mine").unwrap();
    let first = stress(&flags, &[&SOLVER, "no-sw-late"]).0;
    let saved: Board = fs::read_to_string(dir.join("hack-002.in")).unwrap().parse().unwrap();
    assert!(saved.walls().len() > found_board(&first).walls().len() && errs("no-sw-late", saved));
    assert_eq!(fs::read_to_string(dir.join("hack-002.out")).unwrap(), "1\n");

    assert_eq!(stress(&flags, &[&SOLVER, "no-sw-late"]).0["tried"], 0);
    stress(&flags, &[&SOLVER, "wins-at-7"]);
    let mut names: Vec<_> =
        fs::read_dir(dir).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    assert_eq!(
        names,
        ["hack-001.out", "hack-002.in", "hack-002.out", "hack-003.in", "hack-003.out"]
    );
    assert_eq!(fs::read_to_string(dir.join("hack-001.out")).unwrap(), "mine");
}

#[test]
fn the_suite_catches_the_whole_catalogue_and_overwrites_nothing() {
    for (flags, prefix, extension) in
        [("", "case-", "out"), ("--layout kattis --format statues", "", "ans")]
    {
        let folder = tempfile::tempdir().unwrap();
        let suite = || wallfall(&format!("suite {flags}")).args([folder.path()]).run();
        let table = suite().text();
        assert_eq!(table.lines().count(), CATALOGUED.len(), "a heading, and two bugs on one line");
        let cases = fs::read_dir(&folder).unwrap().count() / 2;
        assert!((2..=16).contains(&cases), "{table}");
        let boards: Vec<Board> = (1..=cases)
            .map(|number| {
                let input = folder.path().join(format!("{prefix}{number:02}.in"));
                assert_eq!(
                    wallfall("").args([&input]).run().stdout,
                    fs::read(input.with_extension(extension)).unwrap()
                );
                wallfall("convert --to text").args([input]).run().text().parse().unwrap()
            })
            .collect();
        for &(bug, name) in CATALOGUED {
            let marks: String =
                boards.iter().map(|&board| if errs(bug, board) { " x " } else { " . " }).collect();
            assert!(marks.contains('x') || (bug, extension) == ("goal-free", "ans"), "{bug}");
            assert!(
                table.lines().any(|line| line.starts_with(&marks) && line.contains(name)),
                "{bug}\n{table}"
            );
        }

        fs::remove_file(folder.path().join(format!("{prefix}01.in"))).unwrap();
        suite().assert_refused("exists, so nothing was written");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 2 * cases - 1);
    }
}
