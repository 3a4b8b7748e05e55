//! Programs that misbehave.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use super::*;

fn shell(flags: &str, script: &str) -> (Value, String) {
    let (summary, outcome) = stress(flags, &["sh", "-c", script]);
    (summary, outcome.stderr)
}

#[test]
fn each_kind_of_failure_is_told_apart() {
    for (flags, script, kind, title) in [
        ("", "echo 1 1", "wrong", "Wrong answer"),
        ("", "printf '\\377\\033[2J'", "wrong", "Wrong answer"),
        ("", "true", "wrong", "Wrong answer"),
        ("", "echo 1; exit 3", "crash", "Crash (exit status: 3)"),
        ("", "kill -KILL $$", "crash", "Crash (signal: 9"),
        ("--timeout 0.1", "echo 1; exec >&- 2>&-; sleep 60", "timeout", "Timeout (0.1 s)"),
        ("--timeout 0.1", "yes >&2", "timeout", "Timeout (0.1 s)"),
        ("--timeout 60", "yes", "output-limit", "Output limit (1 MiB)"),
    ] {
        let (summary, report) = shell(flags, script);
        assert_eq!((&summary["kind"], found_board(&summary).bits()), (&kind.into(), 0), "{script}");
        assert!(
            report.starts_with(title) && report.len() < 6000 && !report.contains('\x1b'),
            "{report}"
        );
    }
}

#[test]
fn noise_that_is_not_a_wrong_answer_passes() {
    // The first telling board is empty, so 1 is right without reading it.
    for script in
        ["printf '\\r\\n 1 \\t'", "head -c 3000000 /dev/zero >&2; echo 1", "sleep 60 & echo 1"]
    {
        assert_eq!(shell("-n 1 --timeout 50", script).0["passed"], true, "{script}");
    }
    // A batch is more than a pipe holds, and this program never reads it.
    assert_eq!(shell("--batch -n 4000", "echo 7").0["kind"], "wrong");
}

#[test]
fn a_flaky_program_is_called_so() {
    let folder = tempfile::tempdir().unwrap();
    let (summary, report) =
        shell("-n 1", &format!("mkdir {}/once && echo 0 || echo 1", folder.path().display()));
    assert_eq!(summary["flaky"], true);
    assert!(report.contains("flaky") && !report.contains("behaves like"), "{report}");
}

#[test]
fn arguments_are_passed_and_shown_as_text() {
    let report = stress("", &["echo", "it's $HOME; *", "", "\x1b]0;x\x07"]).1.stderr;
    assert!(report.contains(r"it's $HOME; *  \u{1b}]0;x\u{7}"), "{report}");
    assert!(report.ends_with("| echo 'it'\\''s $HOME; *' '' $'\\x1b]0;x\\x07'\n"), "{report}");
    wallfall("stress -- ./no-such-program").run().assert_refused("cannot run ./no-such-program");
    wallfall("stress --timeout nan -- true").run().assert_refused("expected seconds");
}

/// A grandchild holds a FIFO open, so the FIFO's end shows that the whole group has died.
#[test]
#[cfg(target_os = "linux")]
fn a_timeout_or_ctrl_c_kills_the_whole_group() {
    for (timeout, signal, ending) in [
        ("0.5", None, (Some(1), None)),
        ("600", Some("INT"), (None, Some(2))),
        ("600", Some("QUIT"), (None, Some(3))),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let fifo = folder.path().join("fifo");
        assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        let script = format!("(echo up; exec sleep 600) >{} & wait", fifo.display());
        // A shell runs background jobs with these signals ignored, and they would stay so.
        let mut stress = Command::new("env");
        stress.args(["--default-signal", env!("CARGO_BIN_EXE_wallfall"), "stress", "-j1"]);
        stress.args(["--timeout", timeout, "--", "sh", "-c", &script]);
        // Any core dump goes with the folder.
        let mut stress = stress
            .current_dir(&folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut reader = fs::File::open(&fifo).unwrap();
        reader.read_exact(&mut [0; 3]).unwrap();
        if let Some(name) = signal {
            common::command::signal(&stress, name);
        }
        let status = stress.wait().unwrap();
        assert_eq!((status.code(), status.signal()), ending);
        reader.read_to_end(&mut Vec::new()).unwrap();
    }
}

#[test]
fn exit_codes_survive_a_parent_that_ignores_sigchld() {
    let script = r#"trap '' CHLD; exec "$0" stress --json -n 1 -- sh -c "$1""#;
    for (program, words) in [("echo 1", "Passed"), ("exit 3", "Crash (exit status: 3)")] {
        let mut bash = Command::new("bash");
        let output = bash.args(["-c", script, env!("CARGO_BIN_EXE_wallfall"), program]).output();
        let report = String::from_utf8(output.unwrap().stderr).unwrap();
        assert!(report.contains(words), "{report}");
    }
}

/// The program stops wallfall for longer than the timeout, and cannot finish meanwhile: nobody
/// drains its stderr.
#[test]
fn time_spent_suspended_is_not_the_programs() {
    let script =
        "kill -STOP $PPID; (sleep 1.5; kill -CONT $PPID) & head -c 3000000 /dev/zero >&2; echo 1";
    let (summary, report) = shell("-n 1 --timeout 1", script);
    assert_eq!(summary["passed"], true, "{report}");
}

#[test]
fn a_slow_start_earns_more_time_than_the_default() {
    let (summary, report) = shell("-n 1", "sleep 2.1; echo 1");
    assert_eq!(summary["passed"], true);
    assert!(report.contains("s to start, so a run may take"), "{report}");
}
