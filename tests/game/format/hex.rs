//! Among hex boards, a line that may be one is read or refused, and never skipped.

use super::*;

const PREFIXED: &str = "0x00ff00ff00ff00fe\n";
const BARE: &str = "00ff00ff00ff00fe\n";

/// `line` before, among and after enough boards for the vector path, with how many come first.
fn placed(line: &str, board: &str) -> [(usize, String); 3] {
    [0, 10, 20].map(|before| {
        (before, format!("{}{line}\n{}", board.repeat(before), board.repeat(20 - before)))
    })
}

#[track_caller]
fn assert_refused_anywhere(line: &str, board: &str, cause: &str) {
    for (before, input) in placed(line, board) {
        let reading = read(&input);
        let message = reading.fault.unwrap_or_else(|| panic!("skipped in:\n{input}")).to_string();
        assert!(message.starts_with(&format!("line {},", before + 1)), "{line}: {message}");
        assert!(message.contains(cause), "{line}: {message}");
        assert_eq!(reading.walls.len(), before, "{line}");
    }
}

#[test]
fn a_damaged_board_is_refused_wherever_it_stands() {
    for board in [PREFIXED, BARE] {
        for line in [
            "Ox00ff00ff",
            "oxFF",
            "x7f",
            "0zff",
            "0×ff",
            "OxOO",
            "00ff00fg",
            "#00ff00ff",
            "00ff_00ff",
            "2,010,000,000",
            "30000000000.0",
            "board: 0xff",
            "Case 1: 0xff",
            "3,0xff",
            "(0xff)",
            "-0x1",
            "Ox00ff,1,8,stay NE NE NE NE NE NE NE",
            ",0,-1,",
        ] {
            assert_refused_anywhere(line, board, "expected one hex board");
        }
        for line in ["2.01E+12", "2,01E+12", "\"1E+15\"", "2.01e12"] {
            assert_refused_anywhere(line, board, "a spreadsheet has rounded it");
        }
        for line in ["ff", "ff00ff", "> 7f", "030000000", "\"3a00000000\","] {
            assert_refused_anywhere(line, board, "or exactly 16 without it");
        }
    }
}

#[test]
fn no_slip_of_one_character_makes_a_board_vanish() {
    for board in [PREFIXED, BARE, "0x0002010000000000\n", "0000000000000007\n"] {
        for (at, slip) in (0..board.len() - 1).flat_map(|at| (b' '..=b'~').map(move |b| (at, b))) {
            let (before, after) = board.as_bytes().split_at(at);
            for parts in [[before, &[slip], after], [before, &[slip], &after[1..]]] {
                let input = [&parts.concat(), board.as_bytes()].concat();
                let reading = read_once(&input, ReadOptions::new());
                let shown = String::from_utf8_lossy(&input);
                assert!(reading.fault.is_some() || reading.walls.len() == 2, "{shown}");
            }
        }
    }
}

#[test]
fn a_slip_in_the_prefix_of_a_short_board_is_an_error() {
    for slip in [")x0f0f", "0)0f0f", "9x0f0f"] {
        let reading = read(format!("0x0f0f\n{slip}\n0x0f0f\n"));
        assert_eq!((reading.walls.len(), reading.fault.is_some()), (1, true), "{slip}");
    }
}

#[test]
fn among_bare_boards_any_number_may_have_lost_its_zeros() {
    for (number, cause) in [("0", "may be a wrong count"), ("300", "expected 300 boards")] {
        let [first, middle, last] = placed(number, BARE).map(|(_, input)| read(input));
        assert!(first.fault.unwrap().to_string().contains(cause));
        assert_eq!((middle.walls.len(), middle.fault.is_some()), (10, true));
        assert_eq!((last.walls.len(), last.fault.is_some()), (20, true));
    }
    assert_eq!(read(format!("2\n{BARE}{BARE}")).fault, None);
}

#[test]
fn headings_answers_and_comments_are_still_remarks() {
    for line in [
        "Case1",
        "#12",
        "A",
        "2026-12-25",
        "10x10",
        "1 8",
        "1st",
        "3e place",
        "# 0xff",
        "The mask 0xff is the top row",
        "Examples",
    ] {
        for (before, input) in placed(line, PREFIXED) {
            let remark = Note::Remarks { lines: 1, first_line: before as u64 + 1 };
            let reading = read(input);
            assert_eq!((reading.fault, reading.notes), (None, vec![remark]), "{line}");
        }
    }
    assert_eq!(read(format!("{PREFIXED}1\n{PREFIXED}1000000\n")).fault, None);
    assert_eq!(read(format!("# seed 0x0123456789abcdef\n{PREFIXED}")).fault, None);
    assert_eq!(read(format!("ff00ff\n{}2.01E+12\n", clean(Format::Text))).fault, None);
}

#[test]
fn a_last_board_that_may_be_cut_off_earns_a_note() {
    let cut = read(PREFIXED.repeat(20) + "0x00ff");
    assert_eq!(
        (cut.walls[20], &cut.notes[..]),
        (0xff, &[Note::ShortLastBoard { line: 21, digits: 4 }][..])
    );
    for whole in ["0x00ff", "0x00ff00\n0x00ff\n", "0x00ff00\n0x7f\n0xff", "'0x00ff00'\n'0xff'"] {
        assert_eq!(read(whole).notes, [], "{whole}");
    }
}

#[test]
fn boards_that_may_be_decimal_earn_a_note() {
    let decimal = "1234567890123456\n".repeat(2);
    let reading = read(&decimal);
    assert_eq!(
        (reading.walls[0], reading.notes),
        (0x1234_5678_9012_3456, vec![Note::MayBeDecimal])
    );
    for surely_hex in [BARE, &"0x1234567890123456\n".repeat(8)] {
        assert_eq!(read(decimal.clone() + surely_hex).notes, []);
    }
}
