//! `solve` and `convert`.

use std::io::{BufRead, BufReader, Write};

use wallfall::batch::Engine;

use crate::*;

#[test]
fn each_way_to_print_on_each_engine() {
    let waits = "stay NE NE NE NE NE NE NE";
    let slow = "E E E E E E NE N N N N N N";
    let words = |route: &str| route.replace(' ', "\",\"");
    let jsonl = format!(
        "{{\"board\":\"0x0002010000000000\",\"escapable\":true,\"seconds\":8,\"route\":[\"{}\"]}}\n\
         {{\"board\":\"0x0003000000000000\",\"escapable\":false,\"seconds\":null,\"route\":null}}\n\
         {{\"board\":\"0x000000000000007f\",\"escapable\":true,\"seconds\":13,\"route\":[\"{}\"]}}\n",
        words(waits),
        words(slow)
    );
    let csv = format!(
        "board,escapable,seconds,route\n0x0002010000000000,1,8,{waits}\n0x0003000000000000,0,-1,\n0x000000000000007f,1,13,{slow}\n"
    );
    let header = format!("{:117}\n", "{'descr': '|i1', 'fortran_order': False, 'shape': (3,), }");
    let expected: [(&str, Vec<u8>); 9] = [
        ("verdict", "1\n0\n1\n".into()),
        ("count", "2\n".into()),
        ("bits", vec![0b101]),
        ("seconds", "8\n-1\n13\n".into()),
        ("route", format!("{waits}\ntrapped\n{slow}\n").into()),
        ("best-moves", "stay\ntrapped\nNE E\n".into()),
        ("csv", csv.into()),
        ("jsonl", jsonl.into()),
        ("npy", [b"\x93NUMPY\x01\x00\x76\x00", header.as_bytes(), &[8, 0xff, 13]].concat()),
    ];
    for engine in Engine::available() {
        for (print, expected) in &expected {
            let found =
                wallfall(&format!("solve --print {print} --engine {engine}")).pipe(THREE).bytes();
            assert_eq!(
                found.escape_ascii().to_string(),
                expected.escape_ascii().to_string(),
                "{engine}"
            );
        }
    }
    wallfall("--engine mmx").run().assert_refused("portable, flood, bfs, dfs");
}

#[test]
fn each_input_has_its_own_format_and_its_own_note() {
    let folder = Folder::new();
    let statues = wallfall("convert --to statues").pipe(THREE).text();
    folder
        .write("a", format!("Title\n{statues}End\n"))
        .write("b.bin", 0xff_u64.to_le_bytes())
        .write("empty", "");
    let outcome = folder.wallfall("a - empty b.bin").pipe("0x0");
    assert_eq!(outcome.stderr, "note: a: skipped 2 lines of remarks, the first on line 1\n");
    assert_eq!(outcome.text(), "WIN\nLOSE\nWIN\n1\n0\n");
    assert_eq!(folder.wallfall("a b.bin a a --print bits").run().bytes(), [0b1101_0101, 0b10]);
    assert_eq!(
        folder.wallfall("b.bin missing").run().assert_refused("cannot read missing"),
        b"0\n"
    );
    folder.wallfall(".").run().assert_refused("cannot read .");
    assert_eq!(folder.wallfall("empty --print count").run().text(), "0\n");
}

#[test]
fn large_inputs_keep_their_order_on_any_threads_and_through_a_pipe() {
    let (folder, walls) = (Folder::new(), mixed_walls(200_003));
    let expected = verdicts(&walls);
    let bits: Vec<u8> = expected
        .as_bytes()
        .chunks(16)
        .map(|lines| lines.iter().step_by(2).rfold(0, |byte, digit| byte << 1 | digit & 1))
        .collect();
    folder.write("text", text(&walls));
    folder.wallfall("convert text --to npy -o npy").run().bytes();
    for name in ["text", "npy"] {
        let bytes = fs::read(folder.path(name)).unwrap();
        assert!(wallfall("").pipe(&bytes).text() == expected);
        let redirected = wallfall("-j2")
            .with(|command| command.stdin(fs::File::open(folder.path(name)).unwrap()));
        assert!(redirected.run().text() == expected);
        for threads in [1, 2, 9] {
            assert!(folder.wallfall(&format!("{name} -j{threads}")).run().text() == expected);
            assert!(
                folder.wallfall(&format!("{name} -j{threads} --print bits")).run().bytes() == bits
            );
            assert!(
                folder.wallfall(&format!("convert {name} -j{threads} --to text")).run().text()
                    == folder.read("text")
            );
        }
    }
}

#[test]
fn a_fault_deep_in_a_file_comes_after_all_earlier_answers_with_its_exact_place() {
    let (folder, walls) = (Folder::new(), mixed_walls(50_000));
    let mut bytes = text(&walls).into_bytes();
    bytes[40_001 * 73 + 9..][..8].copy_from_slice(b"..\x1b[2J..");
    folder.write("deep", bytes);
    for threads in [1, 2, 5] {
        let outcome = folder.wallfall(&format!("deep -j{threads}")).run();
        assert!(
            outcome.stderr.ends_with(" 360011 | ..\\u{1b}[2J..\n        |   ^\n"),
            "{}",
            outcome.stderr
        );
        assert!(
            outcome.assert_refused("error: deep:360011:3: expected a cell")
                == verdicts(&walls[..40_001]).as_bytes()
        );
    }
    assert_eq!(folder.wallfall("deep --print bits").run().assert_refused("deep:").len(), 5001);
    for command in ["--print count", "--print npy", "convert --to npy"] {
        assert_eq!(folder.wallfall(&format!("{command} deep")).run().assert_refused("deep:"), b"");
    }
}

#[test]
fn a_program_that_keeps_the_pipe_open_gets_each_answer_at_once() {
    for (board, answer) in
        [(text(&[0]), "1\n"), (text(&[0xff]).replace('\n', "\r"), "0\n"), ("0x1\n".into(), "1\n")]
    {
        let mut child = wallfall("").0.spawn().unwrap();
        let (mut stdin, mut stdout) =
            (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
        for _ in 0..3 {
            stdin.write_all(board.as_bytes()).unwrap();
            let mut line = String::new();
            stdout.read_line(&mut line).unwrap();
            assert_eq!(line, answer);
        }
        if cfg!(target_os = "linux") {
            assert_eq!(fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count(), 1);
        }
        stdin.write_all(b"....\n").unwrap();
        assert_eq!(child.wait().unwrap().code(), Some(2));
    }
}

#[test]
fn its_own_tables_of_answers_can_be_read_again() {
    let boards = wallfall("convert --to hex").pipe(text(&mixed_walls(500))).text();
    for print in ["csv", "jsonl"] {
        let answers = wallfall(&format!("--print {print}")).pipe(&boards).text();
        let again = wallfall("convert --to hex").pipe(answers);
        assert_eq!((again.stderr.clone(), again.text()), (String::new(), boards.clone()));
    }
}

#[test]
fn reading_flags() {
    let digits = "11111110\n".repeat(8);
    wallfall("").pipe(&digits).assert_refused("--open 0 or --open 1");
    assert_eq!(wallfall("--open 1").pipe(&digits).text(), "1\n");
    assert_eq!(wallfall("--open 0").pipe(&digits).text(), "0\n");
    assert_eq!(wallfall("--from bin").pipe([0; 16]).text(), "1\n1\n");
    wallfall("").pipe([0; 16]).assert_refused("--from bin");
    wallfall("--from bin").pipe([0; 9]).assert_refused("<stdin>: byte 8:");
    wallfall("--strict").pipe("0x1\n").assert_refused("<stdin>:1:4:");
    wallfall("-j 0").run().assert_refused("--jobs");
}

#[test]
fn a_maze_that_is_no_board_is_sent_to_the_grid_command() {
    const HINT: &str = "; for other mazes, use `wallfall grid FILE`";
    for maze in [
        &b"#S###########\n#...........E\n"[..],
        b"3 5\n..#..\n.....\n#....\n",
        b"+--+--+\n|     |\n+--+--+\n",
        b"[[0,1,0],[0,0,0]]",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    ] {
        for command in ["", "show", "convert --to hex"] {
            wallfall(command).pipe(maze).assert_refused(HINT);
        }
    }
    for command in ["", "show --board 2"] {
        let outcome = wallfall(command).pipe(text(&[0]) + "\n....\n");
        assert!(outcome.code == 2 && !outcome.stderr.contains(HINT), "{}", outcome.stderr);
    }
}

#[test]
fn convert_keeps_one_verdict_and_refuses_what_statues_cannot_spell() {
    let lines: Vec<&str> = THREE.split_inclusive('\n').collect();
    assert_eq!(wallfall("convert --to hex --only trapped").pipe(THREE).text(), lines[1]);
    assert_eq!(
        wallfall("convert --to hex --only escapable").pipe(THREE).text(),
        [lines[0], lines[2]].concat()
    );
    let written = wallfall("convert --to statues")
        .pipe("0x0\n0x80\n0x0\n")
        .assert_refused("board 2 (0x0000000000000080)");
    assert_eq!(written.len(), 72);
}

#[test]
fn a_subcommand_taken_for_a_file_is_pointed_out() {
    let folder = Folder::new();
    folder.wallfall("sovle").run().assert_refused("did you mean `wallfall solve`?");
    folder.wallfall("-j2 convert").run().assert_refused("did you mean `wallfall convert`?");
    for missing in ["solve.txt", "zzz"] {
        assert!(!folder.wallfall(missing).run().stderr.contains("did you mean"), "{missing}");
    }
}
