//! `wallfall bench`. Times are only checked for being there.

use serde_json::Value;

use crate::common::command::Outcome;
use crate::*;

const WALLFALL: &str = env!("CARGO_BIN_EXE_wallfall");

fn bench(folder: &Folder, flags: &str, commands: &[&str]) -> (Vec<Value>, Outcome) {
    folder.write("sample.in", "2 3\n..#\n...\n");
    let outcome = folder.wallfall(&format!("bench --json --runs 1 {flags}")).args(commands).run();
    let json: Value = serde_json::from_slice(&outcome.stdout).expect(&outcome.stderr);
    (json["results"].as_array().unwrap().clone(), outcome)
}

fn column(results: &[Value], command: &str, key: &str) -> String {
    let own = results.iter().filter(|result| result["command"] == command);
    own.map(|result| result[key].to_string()).collect::<Vec<_>>().join(" ").replace('"', "")
}

#[test]
fn every_program_runs_every_workload_and_a_wrong_answer_is_exit_1() {
    let (folder, right, wrong) =
        (Folder::new(), format!("'{WALLFALL}' grid"), "sh -c 'echo 16' '<a&b>'");
    let (results, outcome) =
        bench(&folder, "--like sample.in --sides 12,9 --svg chart.svg", &[&right, wrong]);
    assert_eq!(outcome.code, 1);
    assert_eq!(
        column(&results, "wallfall", "workload"),
        "open open scattered scattered maze maze snake snake"
    );
    assert_eq!(column(&results, &right, "side"), ["9 12"; 4].join(" "));
    assert_eq!(column(&results, &right, "correct"), ["true"; 8].join(" "));
    assert!(column(&results, wrong, "correct").starts_with("true false"));
    for result in &results {
        assert!(
            result["cpu_seconds"].as_f64() > Some(0.0)
                && result["peak_bytes"].as_u64() > Some(100_000)
        );
    }
    assert!(
        outcome.stderr.contains("start-up") && outcome.stderr.contains("wrong"),
        "{}",
        outcome.stderr
    );
    let chart = folder.read("chart.svg");
    assert!(
        chart.contains("&lt;a&amp;b&gt;") && chart.matches("<polyline").count() == 12,
        "{chart}"
    );
}

#[test]
fn a_program_that_times_out_gets_no_larger_grid_and_is_not_wrong() {
    let script = r#"sh -c 'read size; [ "$size" = "5 5" ] && sleep 60; exec "$0" grid'"#;
    let (folder, slow) = (Folder::new(), format!("{script} '{WALLFALL}'"));
    let (results, outcome) = bench(&folder, "--like sample.in --sides 4,5,6 --timeout 1", &[&slow]);
    assert_eq!(outcome.code, 0, "{}", outcome.stderr);
    assert_eq!(column(&results, &slow, "fault"), ["null timeout"; 4].join(" "));
    assert_eq!(column(&results, "wallfall", "side"), ["4 5 6"; 4].join(" "));
}

#[test]
fn boards_have_their_own_workloads_and_a_crash_is_a_failure() {
    let (folder, crash) = (Folder::new(), "sh -c 'kill -KILL $$'");
    let (results, outcome) = bench(&folder, "--format statues --any-exit", &[crash]);
    assert_eq!(column(&results, "wallfall", "workload"), "sparse balanced dense slowest");
    assert_eq!(column(&results, "wallfall", "correct"), ["true"; 4].join(" "));
    assert_eq!((outcome.code, column(&results, crash, "fault")), (1, ["crash"; 4].join(" ")));
}

#[test]
fn what_cannot_be_timed_is_refused() {
    wallfall("bench ./missing").run().assert_refused("cannot run ./missing");
    wallfall("bench -- true missing.py").run().assert_refused("its arguments are one string");
    wallfall("bench --sides 16 true").run().assert_refused("boards are 8x8");
    wallfall("bench --open 1 true").run().assert_refused("--like");
    wallfall("bench").args([" "]).run().assert_refused("it needs a command");
}
