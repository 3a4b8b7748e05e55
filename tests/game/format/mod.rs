//! The readers and writers.

mod answers;
mod binary;
mod chunks;
mod forgiven;
mod headings;
mod hex;
mod refused;
mod written;

use std::io::Cursor;

use wallfall::format::{Format, InvalidInput, Note, ReadError, ReadOptions, Writer};
use wallfall::internal::reading_variants;

/// Three boards with no wall on the start or goal, so that every format can spell them.
const WALLS: [u64; 3] = [0x0202_0100_0000_0000, 0x0003_0000_0000_0000, 0x100c_4200_0900_047e];

/// All that reading an input gives.
#[derive(Debug, Default, PartialEq)]
struct Reading {
    walls: Vec<u64>,
    fault: Option<Box<InvalidInput>>,
    notes: Vec<Note>,
}

fn fault_of(error: ReadError) -> Box<InvalidInput> {
    match error {
        ReadError::Invalid(fault) => fault,
        other => panic!("{other}"),
    }
}

fn read_once(input: &[u8], options: ReadOptions) -> Reading {
    let mut reader = options.read(input);
    let mut walls = Vec::new();
    let fault = reader
        .try_for_each(|board| board.map(|board| walls.push(board.bits())))
        .err()
        .map(fault_of);
    assert!(reader.next().is_none());
    Reading { walls, fault, notes: reader.notes() }
}

/// Reads whole and byte by byte, on every vector path and on none, and insists that all agree.
#[track_caller]
fn read_with(input: impl AsRef<[u8]>, options: ReadOptions) -> Reading {
    let reading = read_once(input.as_ref(), options);
    for variant in
        [1, 61, usize::MAX].into_iter().flat_map(|chunk| reading_variants(options, chunk))
    {
        assert_eq!(read_once(input.as_ref(), variant), reading, "{variant:?}");
    }
    reading
}

#[track_caller]
fn read(input: impl AsRef<[u8]>) -> Reading {
    read_with(input, ReadOptions::new())
}

fn write(walls: &[u64], format: Format) -> Vec<u8> {
    let mut writer = Writer::seekable(Cursor::new(Vec::new()), format).unwrap();
    writer.write_bits(walls).unwrap();
    writer.finish().unwrap().into_inner()
}

/// The three boards in their written form.
fn clean(format: Format) -> String {
    String::from_utf8(write(&WALLS, format)).unwrap()
}

/// The three boards as text, with each row, and each board's rows together, spelled anew.
fn respelled(row: impl Fn(&str) -> String, board: impl Fn(usize, Vec<String>) -> String) -> String {
    let text = clean(Format::Text);
    text.split("\n\n")
        .enumerate()
        .map(|(i, rows)| board(i + 1, rows.lines().map(&row).collect()))
        .collect()
}

fn each_row(row: impl Fn(&str) -> String) -> String {
    respelled(row, |_, rows| rows.join("\n") + "\n\n")
}

fn each_board(board: impl Fn(usize, Vec<String>) -> String) -> String {
    respelled(str::to_owned, board)
}

fn apart(row: &str, gap: &str) -> String {
    row.chars().map(String::from).collect::<Vec<_>>().join(gap)
}
