//! Whatever could shift a later answer is an error with an exact place.

use std::io::{self, Read};

use wallfall::format::Format::{Hex, Json, Statues, Text};
use wallfall::format::{OpenDigit, Place, Problem, ReadOptions, Reader};

use super::*;

/// Checks how many boards come first, and how the message starts.
#[track_caller]
fn assert_refused_with(
    input: impl AsRef<[u8]>,
    options: ReadOptions,
    boards: usize,
    message: &str,
) -> String {
    let reading = read_with(input, options);
    let found = reading.fault.expect("an error").to_string();
    assert!(found.starts_with(message), "{found}");
    assert_eq!(reading.walls.len(), boards, "{found}");
    found
}

#[track_caller]
fn assert_refused(input: impl AsRef<[u8]>, boards: usize, message: &str) -> String {
    assert_refused_with(input, ReadOptions::new(), boards, message)
}

fn with_line(format: Format, number: usize, line: &str) -> String {
    let text = clean(format);
    let mut lines: Vec<&str> = text.lines().collect();
    lines[number - 1] = line;
    lines.join("\n") + "\n"
}

#[test]
fn a_damaged_row_is_never_a_remark() {
    let row_length = "expected a row of 8 cells or a board of 64, found";
    for (line, column, message) in [
        ("##..o...", 5, "expected a cell"),
        (". . o . . . . .", 5, "expected a cell"),
        ("é…..####", 1, "expected a cell"),
        ("\u{a0}.......é", 9, "expected a cell"),
        ("......abcdef", 8, "expected a cell"),
        ("a much longer line with a \"..#.....\" row", 4, "expected a cell"),
        ("....", 5, row_length),
        ("####", 5, row_length),
        ("……", 3, row_length),
        ("……#", 4, row_length),
        ("\\#\\#\\#\\#", 9, row_length),
        ("……o.", 3, "expected a cell"),
        (".#.#", 5, row_length),
        (".........", 10, row_length),
        ("........ ........", 10, row_length),
        ("\"....\",\"....\"", 6, row_length),
        ("\"........\",\"########\"", 13, row_length),
        ("#..S....", 4, "expected one spelling"),
        ("\"*........\"", 2, "expected a cell"),
        ("0x", 3, "expected 1 to 16 hex digits"),
        ("0xyz", 3, "expected one hex board"),
        ("1234567890123 units", 15, "expected one hex board"),
        ("01100110", 1, "these cells are digits"),
        ("a\0b", 2, "expected text, found a NUL"),
    ] {
        assert_refused(
            with_line(Text, 10, line),
            1,
            &format!("line 10, column {column}: {message}"),
        );
    }
    assert_refused("........,........", 0, &format!("line 1, column 10: {row_length} 16"));
    assert_refused("[*........]", 0, "line 1, column 2: expected a cell");
    let seven_then_nine = format!("....... ......... {}", "........ ".repeat(6));
    assert_refused(seven_then_nine, 0, &format!("line 1, column 18: {row_length} 9"));
    assert_refused(".".repeat(63), 0, &format!("line 1, column 64: {row_length} 63"));
    assert_refused(clean(Statues) + "SS.S", 3, &format!("line 27, column 5: {row_length} 4"));
    assert_refused("SSSSSSxA", 0, "line 1, column 7: expected a cell");
    assert_refused(clean(Statues) + "SSSSSxyzA", 3, "line 27, column 6: expected a cell");
    // Two markers are prose in a short line, but not in one that could hold both ends of a board.
    let both_markers = |width: usize| clean(Statues) + "AMx" + &"S".repeat(width - 3);
    assert_eq!(read(both_markers(31)).fault, None);
    assert_refused(both_markers(32), 3, "line 27, column 3: expected a cell");
    assert_refused("01".repeat(16), 0, "line 1, column 17: expected 1 to 16 hex digits");
    assert_refused("01".repeat(16) + "0", 0, "line 1, column 1: expected a cell");
    assert_refused("01".repeat(32), 0, "line 1, column 1: these cells are digits");
}

#[test]
fn a_board_cut_short() {
    let cut = "expected 8 rows, but the board from line 10 is cut short after";
    assert_refused(
        with_line(Text, 13, ""),
        1,
        &format!("line 13, column 1: {cut} 3 by a blank line"),
    );
    assert_refused(
        with_line(Text, 13, " hm"),
        1,
        &format!("line 13, column 2: {cut} 3 by a line that"),
    );
    assert_refused(with_line(Text, 13, "..oops"), 1, "line 13, column 3: expected a cell");
    assert_refused(with_line(Text, 13, "0x1"), 1, &format!("line 13, column 1: {cut} 3 by a hex"));
    assert_refused(
        with_line(Text, 11, ""),
        1,
        &format!("line 13, column 1: {cut} 1 by a gap that"),
    );
    assert_refused(
        with_line(Text, 13, &".".repeat(64)),
        1,
        &format!("line 13, column 1: {cut} 3 by the start"),
    );
    let message =
        assert_refused(&clean(Text)[..99], 1, &format!("line 12, column 9: {cut} 3 by the end"));
    assert!(!message.contains("earlier answer"));
    let spaced = "........\n\n".repeat(3) + &"........\n".repeat(5);
    assert_refused(
        spaced,
        0,
        "line 8, column 1: expected 8 rows, but the board from line 1 is cut short after 4",
    );
}

#[test]
fn a_ninth_row_casts_doubt_on_the_answer_before() {
    for rest in ["", "Case 2\n", &format!("\n{}", clean(Text))] {
        let message = assert_refused("........\n".repeat(9) + rest, 1, "line ");
        assert!(message.ends_with("may be for the wrong rows"), "{message}");
    }
}

#[test]
fn with_no_gaps_a_missing_row_casts_doubt_on_every_answer() {
    for line_end in ["\n", "\n\n"] {
        let message = assert_refused(format!("........{line_end}").repeat(23), 2, "line ");
        assert!(message.contains("shifts all after it, so any earlier answer"), "{message}");
    }
}

#[test]
fn cells_that_come_one_to_a_line_make_rows_of_eight() {
    let row = |cells: usize, cell: &str| format!("[\n{}],\n", format!("{cell},\n").repeat(cells));
    let board = |first: String| format!("[\n{first}{}]", row(8, "\".\"").repeat(7));
    let wrong_length = "expected a row of 8 cells or a board of 64, found";
    assert_eq!(read(board(row(8, "\"#\""))).walls, [0xff]);
    assert_refused(board(row(7, "\".\"")), 0, &format!("line 10, column 1: {wrong_length} 7"));
    assert_refused(board(row(16, "\".\"")), 0, &format!("line 19, column 1: {wrong_length} 16"));
    assert_refused(board(row(65, "\".\"")), 0, &format!("line 67, column 2: {wrong_length} 65"));
    assert_refused(board(row(8, "0")), 0, "line 3, column 1: these cells are digits");
    assert_refused(board(String::new()), 0, "line 72, column 1: expected 8 rows");
    assert_refused("[\n'.',\n'........']", 0, &format!("line 3, column 2: {wrong_length} 1"));
}

#[test]
fn an_empty_array_is_a_lost_board_unless_it_stands_alone() {
    assert_refused(format!("[]\n{}", clean(Json)), 0, "line 1, column 2: expected a board");
    assert_refused("[[]]", 0, "line 1, column 3: expected a board");
    assert_refused("no boards\n[]\n", 0, "line 3, column 1: found no board");
}

#[test]
fn statues_markers_belong_on_their_corners() {
    assert_refused(
        with_line(Statues, 12, "..M....."),
        1,
        "line 12, column 3: 'M' is off its corner",
    );
    assert_refused(
        with_line(Statues, 10, "A......A"),
        1,
        "line 10, column 1: 'A' is off its corner",
    );
    assert_refused(with_line(Statues, 10, "........"), 1, "line 10, column 8: expected 'A' here");
    assert_refused(with_line(Statues, 17, " S......."), 1, "line 17, column 2: expected 'M' here");
    assert_refused(
        with_line(Statues, 12, "..#....."),
        1,
        "line 12, column 1: expected one spelling",
    );
}

#[test]
fn the_first_board_fixes_the_format() {
    for first in [Text, Statues, Hex, Json] {
        for second in [Text, Statues, Hex, Json].into_iter().filter(|&second| second != first) {
            let message = assert_refused(clean(first) + &clean(second), 3, "line ");
            let expected = format!("expected {first} boards throughout this input, found {second}");
            assert!(
                message.ends_with(&expected) || (first, second) == (Statues, Text),
                "{message}"
            );
            assert_refused_with(clean(second), ReadOptions::new().format(first), 0, "line 1");
        }
    }
}

#[test]
fn hex_has_the_right_number_of_digits() {
    assert_refused(
        with_line(Hex, 2, "0x00003000000000000"),
        1,
        "line 2, column 19: expected 1 to 16",
    );
    assert_refused(with_line(Hex, 2, "000030000000000"), 1, "line 2, column 16: expected 1 to 16");
    assert_refused(with_line(Hex, 2, "0x12 0x34"), 1, "line 2, column 6: expected one hex board");
    for (line, column) in [
        ("0003000O00000000", 8),
        ("0003 0000 0000 0000", 5),
        ("Ox0003000000000000", 1),
        ("board: 0x0003000000000000", 2),
    ] {
        assert_refused(
            with_line(Hex, 2, line),
            1,
            &format!("line 2, column {column}: expected one hex board"),
        );
    }
    let digits = ReadOptions::new().open_digit(OpenDigit::Zero);
    assert_refused_with("0000000000000001", digits, 0, "line 1, column 17: expected a row of 8");
    assert_refused_with("0001", digits.format(Text), 0, "line 1, column 5: expected a row of 8");
    assert_refused_with("0001x000", digits, 0, "line 1, column 5: expected a cell");
    assert_refused_with("....00", digits, 0, "line 1, column 5: expected one spelling");
}

#[test]
fn json_holds_eight_rows_of_eight_in_each_array() {
    let rows = |count: usize, gap: &str| vec!["\"........\""; count].join(gap);
    let json = |line: &str| with_line(Json, 2, line);
    assert_refused(json(&format!("[{}]", rows(7, ","))), 1, "line 2, column 78: expected 8 rows");
    assert_refused(
        json(&format!("[{}]", rows(9, ","))),
        1,
        "line 2, column 99: expected a row of 8",
    );
    assert_refused(
        json(&format!("[{}]", rows(16, ",\n"))),
        2,
        "line 10, column 2: expected the board to end",
    );
    assert_refused(
        json(&format!("[{},\n[{}]]", rows(4, ","), rows(4, ","))),
        1,
        "line 3, column 3: expected 8 rows",
    );
    assert_refused(
        json(&format!("[\".......\",\".........\",{}]", rows(6, ","))),
        1,
        "line 2, column 10: expected a row",
    );
    assert_refused(json("[\"XOXOXOXO\"]"), 1, "line 2, column 3: expected a cell");
    assert_refused(json("[\"XOXOXOXO\","), 1, "line 2, column 3: expected a cell");
    assert_refused(json("[]"), 1, "line 2, column 2: expected a board of 8 row strings");
    assert_refused(
        format!("[\n{}]", json("null,")),
        1,
        "line 3, column 1: expected a board of 8 row strings",
    );
    assert_refused(format!("[{}", clean(Json)), 3, "line 4, column 1: expected ']'");
    let two_on_a_line = clean(Json).replacen('\n', "", 1);
    assert_refused(two_on_a_line + "[]", 3, "line 3, column 2: expected a board of 8 row strings");
    let one_line = clean(Json).replace('\n', ",").replace(".######.", ".###?##.");
    assert_refused(format!("[{one_line}]"), 2, "line 1, column 188: expected a cell");
}

#[test]
fn text_that_may_hide_a_board_or_holds_none() {
    assert_refused(
        clean(Text) + &"XOXOXOXO\n".repeat(8),
        3,
        "line 34, column 1: eight unreadable lines",
    );
    for row in ["XOXOXOXO\n\n", "X O X O X O X O\n\n"] {
        assert_refused(
            clean(Text) + &row.repeat(8),
            3,
            "line 41, column 1: eight unreadable lines",
        );
    }
    assert_refused("Dear diary,\nno boards today.\n", 0, "line 3, column 1: found no board");
    assert_refused(format!("4\n{}", clean(Hex)), 3, "line 5, column 1: expected 4 boards");
    assert_refused("9999999999999\n0x1", 0, "line 1, column 14: expected 1 to 16 hex digits");
    assert_refused("999999999999", 0, "line 1, column 13: expected 999999999999 boards");
}

#[test]
fn strict_names_the_first_byte_that_differs() {
    let strict = ReadOptions::new().strict(true);
    assert_refused_with(
        with_line(Text, 11, "........ "),
        strict,
        1,
        "line 11, column 9: expected a line feed",
    );
    assert_refused_with(
        with_line(Text, 9, "\n"),
        strict,
        1,
        "line 10, column 1: expected a row of 8",
    );
    assert_refused_with(
        with_line(Hex, 2, "0x3"),
        strict,
        1,
        "line 2, column 4: expected 0x and 16",
    );
    assert_refused_with(
        clean(Json).replace("]\n", "] \n"),
        strict,
        1,
        "line 1, column 90: expected a line feed",
    );
    assert_refused_with(clean(Json).replace(']', ""), strict, 0, "line 1, column 89: expected ']'");
}

#[test]
fn endless_input_is_refused_at_the_limit() {
    for (byte, column, problem) in [
        (b'.', 65537, Problem::LineTooLong),
        (b'[', 17, Problem::TooDeep),
        (0, 1, Problem::NotText),
    ] {
        let fault = fault_of(Reader::new(io::repeat(byte)).next().unwrap().unwrap_err());
        assert_eq!((fault.place, fault.problem), (Place::Text { line: 1, column }, problem));
    }
    assert_refused("[\n".repeat(99), 0, "line 17, column 2: brackets are nested too deep");
    assert_eq!(read("[".repeat(15) + &clean(Json) + &"]".repeat(15)).fault, None);
    assert_refused("[".repeat(16) + &".".repeat(65536), 0, "line 1, column 65537: the line is too");
    assert_eq!(read("x".repeat(65536) + "\n0x1").fault, None);
    assert_eq!(read("0x1\n".to_owned() + &"x".repeat(65536)).fault, None);
    assert_refused("x".repeat(65537) + "\n0x1", 0, "line 1, column 65537: the line is too long");
}

#[test]
fn a_source_that_fails_is_an_error_after_the_boards_before() {
    struct Failing(Vec<io::ErrorKind>);
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(self.0.remove(0).into())
        }
    }
    let source = b"0x1\n".chain(Failing(vec![io::ErrorKind::Interrupted, io::ErrorKind::TimedOut]));
    let results: Vec<_> = Reader::new(source).collect();
    assert!(
        matches!(&results[..], [Ok(_), Err(ReadError::Io(error))] if error.kind() == io::ErrorKind::TimedOut)
    );
}
