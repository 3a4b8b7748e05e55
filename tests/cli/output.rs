//! `-o`, closed pipes and full disks.

use std::io::{Read, Write};

use crate::*;

#[test]
fn a_file_is_replaced_only_on_success_even_if_it_is_the_input() {
    let folder = Folder::new();
    folder.write("old", "old").write("boards", THREE);
    folder.wallfall("-o old").pipe("0x1\n0xg\n").assert_refused("<stdin>:2:3");
    folder.wallfall("-o new").pipe("0x1\n0xg\n").assert_refused("<stdin>:2:3");
    assert_eq!((folder.read("old"), folder.len()), ("old".into(), 2));
    assert_eq!(folder.wallfall("boards -o boards").run().text(), "");
    assert_eq!((folder.read("boards"), folder.len()), ("1\n0\n1\n".into(), 2));
    folder.wallfall("-o missing/file").run().assert_refused("cannot write missing/file");
    folder.wallfall("-o .").run().assert_refused("cannot write .");
}

#[test]
fn a_reader_that_leaves_ends_the_run_quietly() {
    let folder = Folder::new();
    folder.write("boards", THREE.repeat(100_000));
    for command in [
        "boards --print csv",
        "convert boards --to text",
        "convert boards --to npy",
        "generate --seed 1 -n 100000000000",
    ] {
        let mut child = folder.wallfall(command).0.spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{command}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = || fs::File::options().write(true).open("/dev/full").unwrap();
    for command in [
        "",
        "--print count",
        "--print bits",
        "--print npy",
        "convert --to text",
        "show",
        "count --walls 1",
        "generate -n 1",
        "--help",
        "--version",
        "show --help",
    ] {
        wallfall(command)
            .with(|command| command.stdout(full()))
            .pipe(THREE)
            .assert_refused("cannot write <stdout>: No space");
    }
    wallfall("-o /dev/full").pipe(THREE).assert_refused("cannot write /dev/full");
}

#[cfg(unix)]
#[test]
fn links_permissions_and_fifos_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    symlink("target", folder.path("link")).unwrap();
    folder.wallfall("-o link").pipe("0x0").bytes();
    fs::set_permissions(folder.path("target"), fs::Permissions::from_mode(0o640)).unwrap();
    folder.wallfall("-o link").pipe(THREE).bytes();
    assert!(folder.path("link").is_symlink());
    assert_eq!(
        (
            folder.read("target"),
            folder.path("target").metadata().unwrap().permissions().mode() & 0o777
        ),
        ("1\n0\n1\n".into(), 0o640)
    );

    assert!(
        std::process::Command::new("mkfifo").arg(folder.path("fifo")).status().unwrap().success()
    );
    let through_fifo = std::thread::scope(|scope| {
        scope.spawn(|| folder.wallfall("convert --to npy -o fifo").pipe(THREE).bytes());
        fs::read(folder.path("fifo")).unwrap()
    });
    assert_eq!(wallfall("convert --to hex").pipe(through_fifo).text(), THREE);
}

#[cfg(unix)]
#[test]
fn a_redirected_stream_is_added_to_and_never_read_back() {
    let folder = Folder::new();
    let appending = |arguments| {
        let log = fs::File::options().append(true).open(folder.path("log")).unwrap();
        folder.wallfall(arguments).with(|command| command.stdout(log))
    };
    folder.write("log", "0x1\n");
    appending("convert log --to hex").run().assert_refused("log is also the output");
    appending("-o /dev/stdout").pipe("0xff").bytes();
    assert_eq!(folder.read("log"), "0x1\n0\n");
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_the_old_file_and_no_litter() {
    let folder = Folder::new();
    let mut child = folder.write("old", "old").wallfall("-o old").0.spawn().unwrap();
    // More than a pipe holds, so the command is under way when this returns.
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(THREE.repeat(50_000).as_bytes()).unwrap();
    // Like Ctrl-C, but a shell that runs the tests in the background does not have it ignored.
    common::command::signal(&child, "TERM");
    assert!(!child.wait().unwrap().success());
    assert_eq!((folder.read("old"), folder.len()), ("old".into(), 1));
}

#[test]
fn the_name_of_the_output_picks_its_format_unless_a_flag_does() {
    let folder = Folder::new();
    folder.write("boards", THREE);
    for (named, flagged) in [
        ("boards -o a.csv", "boards --print csv"),
        ("boards -o a.JSONL", "boards --print jsonl"),
        ("boards -o a.npy", "boards --print npy"),
        ("boards -o a.txt", "boards"),
        ("boards --print seconds -o a.csv", "boards --print seconds"),
        ("convert boards -o a.npy", "convert boards --to npy"),
        ("convert boards -o a.txt", "convert boards --to text"),
        ("convert boards --to hex -o a.bin", "convert boards --to hex"),
        ("generate -n 3 --seed 1 -o a.u64", "generate -n 3 --seed 1 --to bin"),
    ] {
        folder.wallfall(named).run().bytes();
        let written = std::fs::read(folder.path(named.rsplit(' ').next().unwrap())).unwrap();
        assert_eq!(written, folder.wallfall(flagged).run().bytes(), "{named}");
    }
    folder.wallfall("convert boards -o a").run().assert_refused("say which format");
}

#[test]
fn a_name_that_promises_other_content_earns_a_note() {
    let folder = Folder::new();
    let note = |arguments| folder.wallfall(arguments).pipe(THREE).stderr;
    for (arguments, expected) in [
        ("-o a.npz", "a.npz gets plain text, whatever its name says; for a NumPy array"),
        ("-o a.parquet", "for a table, use `wallfall solve --print csv`"),
        ("-o a.svg", "--svg FILE"),
        ("--print bits -o a.npy", "a.npy gets raw bytes"),
        ("convert -o a.json", "a.json gets JSON Lines"),
        ("show --board 1 --svg a.png", "a.png gets SVG"),
    ] {
        assert!(note(arguments).contains(expected), "{arguments}: {}", note(arguments));
    }
    assert_eq!(folder.read("a.npz"), "1\n0\n1\n");
    for fitting in ["-o a.csv", "-o a.npy", "-o a.out", "convert -o a.jsonl", "show --svg a.svg"] {
        assert_eq!(note(fitting), "", "{fitting}");
    }
}

#[test]
fn a_usage_error_shows_control_characters_as_text() {
    for arguments in [&["--print", "\x1b[2J"][..], &["--\x1b[2J"], &["show", "a", "\x1b[2J"]] {
        let coloured = wallfall("").with(|command| command.env("CLICOLOR_FORCE", "1"));
        let stderr = coloured.args(arguments).run().stderr;
        assert!(stderr.contains("\\u{1b}[2J") && !stderr.contains('\x1b'), "{stderr:?}");
    }
}
