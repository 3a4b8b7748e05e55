//! What the report says of a program besides its failure.

use super::*;

fn report(flags: &str, script: &str) -> String {
    stress(flags, &["sh", "-c", script]).1.stderr
}

#[test]
fn a_program_with_two_bugs_gets_the_closest_mistake() {
    let report = stress("", &[&SOLVER, "no-sw-and-goal-free"]).1.stderr;
    let closest =
        report.split_once("closest known mistake is a solver that cannot ").expect(&report).1;
    assert!(closest.starts_with("move down and left"), "{report}");
    assert!(closest.contains("That explains this board and fits "), "{report}");
}

#[test]
fn a_wrong_escape_is_explained_by_an_illegal_step() {
    let report = stress("", &[&SOLVER, "no-crush-in-column-5"]).1.stderr;
    let step = report.split_once("One illegal step would explain its escape: ").expect(&report).1;
    assert!(step.lines().next().unwrap().contains("wall"), "{report}");
}

#[test]
fn a_right_output_with_an_exit_code_needs_any_exit() {
    assert!(report("-n 1", "echo 1; exit 3").contains("add --any-exit"));
    assert!(!report("-n 1", "echo 0; exit 3").contains("--any-exit"));
    assert!(report("-n 1 --any-exit", "echo 1; exit 3").starts_with("Passed"));
    assert!(report("-n 1 --any-exit", "echo 0; exit 3").starts_with("Wrong"));
    assert!(report("-n 1 --any-exit", "echo 1; kill -KILL $$").starts_with("Crash"));
}

#[test]
fn the_other_format_is_suggested() {
    assert!(report("", "echo WIN").contains("add --format statues"));
    assert!(report("--format statues", "echo 1").contains("leave out --format statues"));
}

#[test]
fn a_file_here_is_suggested_for_a_bare_name() {
    let folder = tempfile::tempdir().unwrap();
    let run = |name: &str| {
        fs::write(folder.path().join(name), "").unwrap();
        wallfall(&format!("stress -- {name}")).with(|command| command.current_dir(&folder)).run()
    };
    run("mine").assert_refused("did you mean ./mine?");
    run("./mine").assert_refused("make it executable");
    assert!(run("false").text().contains("Did you mean ./false?"));
}

#[test]
fn a_program_that_never_reads_is_not_blamed_for_walls() {
    let deaf = report("", "echo 1");
    assert!(deaf.contains("does not read stdin, and its output never changed"), "{deaf}");
    assert!(!deaf.contains("wall can") && !deaf.contains("solver that"), "{deaf}");
    let stubborn = stress("", &[&SOLVER, "cascade"]).1.stderr;
    assert!(stubborn.contains("output never changed") && !stubborn.contains("stdin"), "{stubborn}");
}

#[test]
fn the_cause_of_a_crash_is_not_buried() {
    let java = r#"echo 'Exception in thread "main" java.lang.StackOverflowError'
        printf '\tat java.base/java.util.List.add(List.java:1)\n'
        yes '	at Main.dfs(Main.java:7)' | head -n 1000"#;
    let python = r#"echo 'Traceback (most recent call last):'
        yes '  File "a.py", line 9, in dfs
    dfs(x)' | head -n 60
        printf '  File "a.py", line 4, in get\n    return a[i]\nIndexError: out of range\n'"#;
    for (script, kept) in [
        (java, "java.lang.StackOverflowError\n      at Main.dfs(Main.java:7)\n\n"),
        (
            python,
            "last):\n    File \"a.py\", line 4, in get\n      return a[i]\n  IndexError: out of range\n\n",
        ),
    ] {
        let report = report("", &format!("exec >&2; {script}; exit 1"));
        assert!(report.contains(kept) && !report.contains("second 0"), "{report}");
    }
}

#[test]
fn another_program_may_give_the_answers() {
    let against = |command: &str| {
        wallfall("stress --seed 1 -n 30 --against").args([command, "--", &SOLVER, "no-sw"]).run()
    };
    assert_eq!(against(&format!("'{}' no-sw", *SOLVER)).code, 0);
    assert!(against(&format!("'{}' none", *SOLVER)).text().contains("(SW)"));
    against("sh -c 'exit 4'").assert_refused("--against failed on the input above: Crash");
    against("'open").assert_refused("missing closing quote");
}
