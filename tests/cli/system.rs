//! Descriptors, signals, terminals and limits: nothing may be lost to the operating system.
#![cfg(target_os = "linux")]

use std::io::{Read, Write, pipe};
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::io::ioctl_fionbio;

use crate::common::command::{Outcome, Wallfall, signal};
use crate::*;

const ANSWERS: &str = "1\n0\n1\n";
const NOBODY: u32 = 65534;

impl Folder {
    /// A shell script in this folder, in which `$W` is the command.
    fn shell(&self, script: &str) -> Wallfall {
        let mut shell = Command::new("sh");
        shell.args(["-c", script]).env("W", env!("CARGO_BIN_EXE_wallfall")).current_dir(&self.0);
        shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        Wallfall(shell)
    }

    fn set_mode(&self, name: &str, mode: u32) {
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(mode)).unwrap();
    }
}

#[test]
fn a_path_to_one_of_our_descriptors_shares_its_offset() {
    let folder = Folder::new();
    folder.write("boards", THREE);
    symlink("/dev/stdout", folder.path("link")).unwrap();
    for path in ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1", "link", "/dev/stderr 2>&1"] {
        folder.shell(&format!("{{ echo a; $W boards -o {path}; echo z; }} >log")).run().bytes();
        assert_eq!(folder.read("log"), format!("a\n{ANSWERS}z\n"), "{path}");
    }
    folder.shell("$W boards -o /dev/fd/7 7>>log").run().bytes();
    assert_eq!(folder.read("log"), format!("a\n{ANSWERS}z\n{ANSWERS}"));
}

#[test]
fn another_hard_link_keeps_the_old_content() {
    let folder = Folder::new();
    folder.write("out", "old").shell("ln out twin && $W -o out").pipe(THREE).bytes();
    assert_eq!([folder.read("out"), folder.read("twin")], [ANSWERS, "old"]);
}

#[test]
fn a_write_that_fails_part_way_leaves_the_old_file() {
    let folder = Folder::new();
    let limited = folder.write("out", "old").shell("trap '' XFSZ; ulimit -f 1; $W -o out");
    limited.pipe(THREE.repeat(1000)).assert_refused("cannot write out: File too large");
    assert_eq!((folder.read("out"), folder.len()), ("old".into(), 1));
}

#[test]
#[ignore = "needs root"]
fn root_leaves_a_file_to_its_owner() {
    let folder = Folder::new();
    folder.write("out", "old").set_mode("out", 0o600);
    chown(folder.path("out"), Some(NOBODY), Some(NOBODY)).unwrap();
    folder.wallfall("-o out").pipe(THREE).bytes();
    let new = folder.path("out").metadata().unwrap();
    assert_eq!((new.uid(), new.gid(), new.mode() & 0o777), (NOBODY, NOBODY, 0o600));
    assert_eq!(folder.read("out"), ANSWERS);
}

#[test]
#[ignore = "needs root"]
fn a_file_that_cannot_be_renamed_over_is_overwritten() {
    let folder = Folder::new();
    folder.write("real", "old and long").write("mounted", "");
    let mounted = "unshare -m sh -c 'mount --bind real mounted && $W -o mounted'";
    assert_eq!(folder.shell(mounted).pipe(THREE).code, 0);
    assert_eq!((folder.read("real"), folder.len()), (ANSWERS.into(), 2));

    let as_nobody = format!("setpriv --reuid {NOBODY} --regid {NOBODY} --clear-groups ./w -o out");
    fs::copy(env!("CARGO_BIN_EXE_wallfall"), folder.path("w")).unwrap();
    for sticky_or_closed in [0o1777, 0o755] {
        folder.set_mode("", sticky_or_closed);
        folder.write("out", "old").set_mode("out", 0o666);
        folder.shell(&as_nobody).pipe("0xg").assert_refused("<stdin>:1:3");
        assert_eq!(folder.read("out"), "old");
        assert_eq!(folder.shell(&as_nobody).pipe(THREE).code, 0);
        assert_eq!((folder.read("out"), folder.len()), (ANSWERS.into(), 4));
        assert_eq!(folder.path("out").metadata().unwrap().uid(), 0);
    }
}

/// Starts `script`, and returns once it has read some boards and waits for more.
fn under_way(folder: &Folder, script: &str) -> Child {
    let mut child = folder.shell(script).0.spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(THREE.repeat(50_000).as_bytes()).unwrap();
    child
}

#[test]
fn it_dies_of_a_signal_so_that_a_shell_loop_stops() {
    for (name, number) in [("INT", 2), ("TERM", 15), ("HUP", 1)] {
        // `stress` has a handler, to end its solvers. This solver sends it the signal.
        let solver = format!("sh -c 'kill -{name} $PPID; sleep 5'");
        let script = format!("exec env --default-signal $W stress -j 1 --seed 1 -- {solver}");
        let status = Folder::new().shell(&script).0.status().unwrap();
        assert_eq!(status.signal(), Some(number), "{name}");
    }
}

#[test]
fn a_signal_that_the_parent_ignored_stays_ignored() {
    let folder = Folder::new();
    let mut child = under_way(&folder, "trap '' INT HUP; exec $W --print count -o out");
    ["INT", "HUP"].into_iter().for_each(|name| signal(&child, name));
    assert!(child.wait().unwrap().success());
    assert_eq!(folder.read("out"), "100000\n");

    let solver = "sh -c 'kill -INT $PPID'";
    let stress = folder.shell(&format!("trap '' INT; exec $W stress --seed 1 -- {solver}")).run();
    assert_eq!(stress.code, 1, "{}", stress.stderr);
}

#[test]
fn streams_in_non_blocking_mode_are_waited_for() {
    let ((stdin, mut feed), (mut drain, stdout)) = (pipe().unwrap(), pipe().unwrap());
    ioctl_fionbio(&stdin, true).and_then(|()| ioctl_fionbio(&stdout, true)).unwrap();
    let mut child = wallfall("").0.stdin(stdin).stdout(stdout).spawn().unwrap();
    let mut answers = String::new();
    std::thread::scope(|scope| {
        // First the input is empty for a while, and then the output is full.
        sleep(Duration::from_millis(100));
        scope.spawn(move || feed.write_all(THREE.repeat(50_000).as_bytes()));
        sleep(Duration::from_millis(200));
        drain.read_to_string(&mut answers).unwrap();
    });
    assert!(child.wait().unwrap().success() && answers == ANSWERS.repeat(50_000));
}

#[test]
fn a_file_that_shrinks_is_an_error_on_any_number_of_threads() {
    let folder = Folder::new();
    for threads in [1, 2] {
        folder.write("boards.bin", vec![0; 8 << 20]);
        let mut child = folder.wallfall(&format!("boards.bin -j {threads}")).0.spawn().unwrap();
        // The answers overflow the pipe, so most of the file is still unread.
        child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
        folder.write("boards.bin", "");
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(output.stderr.ends_with(b"the file shrank while it was read\n"));
    }
}

#[test]
fn a_failed_allocation_is_exit_2_with_a_message() {
    let folder = Folder::new();
    let starved = folder
        .write("out", "old")
        .shell("ulimit -d 1000; $W generate -n 1 --seconds 14 --walls 20 -o out")
        .run();
    starved.assert_refused("memory");
    assert_eq!((folder.read("out"), folder.len()), ("old".into(), 1));
}

/// Runs `script` on a terminal of its own, and types `keys` after the first frame.
fn on_terminal(script: &str, keys: &str) -> Outcome {
    let folder = Folder::new();
    folder.write("boards", THREE).write("play", format!("stty rows 24 cols 80; {script}"));
    let typist = format!("until grep -qs second log; do sleep 0.05; done; printf '{keys}'");
    folder.shell(&format!("({typist}) | NO_COLOR=1 script -qefc 'sh play' log")).run()
}

#[test]
#[ignore = "needs the `script` program"]
fn play_moves_the_cursor_only_where_it_can_and_hides_typing() {
    let dumb = on_terminal("TERM=dumb $W show boards --board 2 --play", "").text();
    assert!(dumb.contains("here are all the frames") && !dumb.contains('\x1b'), "{dumb}");

    let played =
        on_terminal("TERM=xterm $W show boards --board 2 --play; stty -a", "zzz\\n").text();
    assert!(played.contains("\x1b[9A") && !played.contains("zzz"), "{played}");
    assert!(played.contains(" echo "), "{played}");
}
