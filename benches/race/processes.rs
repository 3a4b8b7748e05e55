//! The command against the system's own tools, as whole processes, on files in the page cache.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::process::Stdio;

use wallfall::Board;

use crate::common::Workload;
use crate::scratch::{Scratch, WALLFALL};
use crate::stopwatch::{duel, heading};

const TEN_MILLION: usize = 10_000_000;
const SEED: &str = "--seed 16954";

impl Scratch {
    fn write(&self, name: &str, walls: &[u64], record: impl Fn(usize, Board) -> String) {
        let mut file =
            BufWriter::with_capacity(1 << 20, File::create(self.0.path().join(name)).unwrap());
        for (index, &walls) in walls.iter().enumerate() {
            file.write_all(record(index + 1, Board::from_bits(walls)).as_bytes()).unwrap();
        }
        file.into_inner().unwrap();
    }
}

pub fn files() {
    let (scratch, walls) = (Scratch::new(), Workload::Balanced.walls(TEN_MILLION));
    for format in ["text", "hex", "bin"] {
        scratch.output(&format!(
            "wallfall generate -n {TEN_MILLION} {SEED} --to {format} -o 10M.{format}"
        ));
    }
    for format in ["bin", "npy"] {
        scratch.output(&format!(
            "wallfall generate -n {} {SEED} --to {format} -o 100M.{format}",
            10 * TEN_MILLION
        ));
    }
    scratch.write("10M.crlf", &walls, |_, board| format!("{board}\n\n").replace('\n', "\r\n"));
    scratch.write("10M.untidy", &walls, |number, board| format!("Case {number}\n{board}\n\n"));
    scratch.write("10M.wordy", &walls, |number, board| {
        let word =
            ["north", "south", "east", "west", "upper", "lower", "old"][board.bits() as usize % 7];
        format!("Case {number}, {word}\n{board}\n\n")
    });
    scratch.output("sync");

    let verdicts: Vec<u8> = walls
        .iter()
        .flat_map(|&walls| [b'0' + u8::from(Board::from_bits(walls).is_escapable()), b'\n'])
        .collect();
    for line in [
        "10M.text",
        "10M.crlf",
        "10M.untidy",
        "10M.wordy",
        "10M.hex",
        "10M.bin",
        "< 10M.text | cat",
    ] {
        assert!(scratch.output(&format!("wallfall {line}")) == verdicts, "{line}");
    }
    let count = scratch.output("wallfall 100M.bin --print count --engine flood");
    assert!(["bin", "npy"].iter().all(|format| scratch.output(&format!("wallfall 100M.{format} --print count")) == count));

    heading();
    for (work, ours, theirs) in [
        ("text", "wallfall 10M.text", "wc -l 10M.text"),
        ("text", "wallfall 10M.text", "cat 10M.text"),
        ("text, to a file", "wallfall 10M.text > out", "wc -l 10M.text"),
        ("text, one thread", "wallfall -j1 10M.text", "wc -l 10M.text"),
        ("CRLF", "wallfall 10M.crlf", "wc -l 10M.crlf"),
        ("a pipe", "cat 10M.text | wallfall", "cat 10M.text | wc -l"),
        ("a numbered heading for each board", "wallfall 10M.untidy", "wallfall 10M.text"),
        ("headings whose words vary", "wallfall 10M.wordy", "wallfall 10M.text"),
        ("hex", "wallfall 10M.hex", "wc -l 10M.hex"),
        ("bin", "wallfall 100M.bin --print count", "cat 100M.bin"),
        ("npy", "wallfall 100M.npy --print count", "cat 100M.npy"),
        (
            "ten times the boards",
            "wallfall 100M.bin --print count",
            "wallfall 10M.bin --print count",
        ),
        ("two threads", "wallfall -j2 10M.bin", "wallfall -j1 10M.bin"),
    ] {
        scratch.duel(9, work, ours, theirs);
    }
}

pub fn memory() {
    let scratch = Scratch::new();
    let sizes = [TEN_MILLION, 10 * TEN_MILLION];
    println!("| peak MiB | 10M boards | 100M boards |\n|---|---|---|");
    for line in [
        "generate -n N --to bin -o N.bin",
        "generate -n N --verdict balanced",
        "N.bin",
        "N.bin --print jsonl",
        "convert N.bin --to hex -o N.hex",
        "convert N.bin --to json",
        "N.hex",
    ] {
        println!(
            "| `wallfall {line}` | {} |",
            sizes
                .map(|size| scratch.peak_memory(&line.replace('N', &size.to_string())))
                .join(" | ")
        );
    }
}

pub fn startup() {
    let scratch = Scratch::new();
    scratch.output(&format!("wallfall generate -n 1 {SEED} --verdict escapable -o one.txt"));
    assert_eq!(scratch.output("wallfall one.txt"), b"1\n");
    heading();
    scratch.duel(101, "one board", "wallfall one.txt", "cat one.txt");

    // The quickest right solver to hand is the command itself.
    let (board, mut solver) =
        (fs::read(scratch.0.path().join("one.txt")).unwrap(), scratch.command("wallfall"));
    solver.stdin(Stdio::piped()).stdout(Stdio::piped());
    let spawn = &mut || {
        for _ in 0..1000 {
            let mut child = solver.spawn().unwrap();
            child.stdin.take().unwrap().write_all(&board).unwrap();
            assert_eq!(child.wait_with_output().unwrap().stdout, b"1\n");
        }
    };
    let mut stress = scratch.command("wallfall stress -j1 --");
    stress.arg(&*WALLFALL).stdout(Stdio::null());
    let stress = &mut || assert!(stress.status().unwrap().success());
    duel(
        3,
        1,
        ("`wallfall stress -j1`, 1000 boards", stress),
        ("spawning the solver 1000 times", spawn),
    );
}
