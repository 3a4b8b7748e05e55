//! Plain rows, size lines and maps.

use std::io::{self, Read};

use proptest::collection::vec;
use proptest::prelude::*;
use wallfall::grid::io::{Note, Problem, ReadError, ReadOptions, Reading};
use wallfall::grid::{Grid, Point, SizeError};

use super::{check, fault, notes, picture};
use crate::common;

fn read(open: &str, source: impl Read) -> Result<Reading, ReadError> {
    let options = ReadOptions::new();
    if open.is_empty() { options } else { options.open(open) }.read(source)
}

#[test]
fn one_grid_in_many_spellings() {
    for (open, text) in [
        ("", "..#\n#.."),
        ("", "\u{feff}\r\n..#\r\n#..\r\n\r\n\x1a"),
        ("", "..#\r#..\r"),
        ("", "  ..#\u{a0}\n\t#.\u{200b}.  \n"),
        ("", "..#\n\n#..\n"),
        ("", ". . #\n#\t.\t.\n"),
        ("", ",,\n.;.;#;\n#, ., .\n,,\n"),
        ("", "2 3\n..#\n#..\n"),
        ("", "3 2\n\n..#\n#..\n"),
        ("", "..*\n*..\n"),
        ("", "..>\n>..\n"),
        ("", "..[\n[..\n"),
        ("", "## Sample 1\n```text\n..#\n#..\n```\nThe answer is 3.\n"),
        ("", "Input:\n2 3\n..#\n#..\n"),
        (" ", "  #\n#  \n"),
        ("⬜\u{fe0f}", "⬜\u{fe0f}⬜⬛\u{fe0f}\n⬛⬜⬜\n"),
        ("1", "110\n011\n"),
        ("0", "001\n100\n"),
        ("12", "1 2 0\n0 2 1\n"),
        ("1", "2,3\n1,1,0\n0,1,1\n"),
        ("1", "\"1\",\"1\",\"0\"\n\"0\",\"1\",\"1\"\n"),
        ("1", "[[1,1,0],[0,1,1]]"),
        ("1", "grid = [\n  [\"1\", \"1\", \"0\"],\n  ['0', '1', '1'],\n]\n"),
        ("1", "[[1. 1. 0.]\n [0. 1. 1.]]"),
        ("1", "[[true, true, false], [False, True, True]]"),
        ("", r#"["..\u2588", "\u2588.\u002e"]"#),
        ("", "type octile\nheight 2\nwidth 3\nmap\n.G@\nTS.\n"),
        ("W", "type octile\r\nwidth 3\r\nheight 2\r\nmap\r\nWW.\r\n.WW"),
    ] {
        let grid = read(open, text.as_bytes()).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(grid.grid.to_string(), "..#\n#..", "{text:?}");
    }
}

#[test]
fn a_first_line_of_digits_is_a_size_only_if_the_rest_fits_it() {
    let picture = |text: &str| read("1", text.as_bytes()).unwrap().grid.to_string();
    assert_eq!(picture("2\n10\n01"), ".#\n#.");
    assert_eq!(picture("10\n10\n01"), ".#\n.#\n#.");
    assert_eq!(picture("1 1\n0 1"), "..\n#.");
    assert_eq!(picture("1 2\n0 1"), "#.");
    assert_eq!(picture("1\n0\n1"), ".\n#\n.");
    assert_eq!(picture("101"), ".#.");
}

#[test]
fn faults_say_where() {
    let ragged = |expected, found| Problem::Ragged { expected, found, as_on_line: 1 };
    let map = |rows| format!("type octile\nheight 2\nwidth 1\nmap\n{rows}");
    let too_large = Problem::Size(SizeError::TooLarge { rows: 99_999, columns: 99_999 });
    for (open, text, expected) in [
        ("", "", (1, 1, Problem::NoGrid)),
        ("", "...\n..\n...", (2, 3, ragged(3, 2))),
        ("", "██.\n █..#", (2, 5, ragged(3, 4))),
        ("", "3 3\n..\n..", (1, 1, Problem::WrongSize { rows: 2, columns: 2 })),
        ("1", "2 3\n10\n01", (1, 1, Problem::WrongSize { rows: 2, columns: 2 })),
        ("1", "3\n101\n011", (1, 1, Problem::WrongSize { rows: 2, columns: 3 })),
        ("", "2 2\n01\n10", (2, 1, Problem::OpenNeeded)),
        ("", "[[0,1]]", (1, 3, Problem::OpenNeeded)),
        ("", "..# <- the first row\n...", (1, 2, Problem::WideCell)),
        ("0", "0,,0\n0,0", (1, 2, Problem::EmptyCell)),
        ("0", "[[0,,0]]", (1, 5, Problem::EmptyCell)),
        ("0", "[[0,0],[0]]", (1, 10, ragged(2, 1))),
        ("0", "[[]]", (1, 3, Problem::Size(SizeError::Empty))),
        ("", "..\n..\n\n..", (4, 1, Problem::Interrupted)),
        ("", "..\nand then\n..", (3, 1, Problem::Interrupted)),
        ("", "..\n.\0", (2, 2, Problem::NotText)),
        ("", &map(".\n"), (6, 1, Problem::WrongHeight { expected: 2, found: 1 })),
        ("", &map(".\n.\n.\n"), (7, 1, Problem::WrongHeight { expected: 2, found: 3 })),
        ("", "99999 99999\n", (1, 1, too_large.clone())),
        ("", "type octile\nheight 99999\nwidth 99999\n", (3, 1, too_large)),
    ] {
        assert_eq!(fault(read(open, text.as_bytes())), expected, "{text:?}");
    }
    for (text, place) in [
        ("[[0,1]", (2, 1)),
        ("[[0 1 ... 1]]", (1, 7)),
        ("[\"0 1\"]", (1, 2)),
        ("[\"01", (1, 2)),
        ("type octile\nheight 2\nmap\n", (3, 1)),
    ] {
        let (line, column, problem) = fault(read("0", text.as_bytes()));
        assert!(matches!(problem, Problem::Syntax { .. }), "{text:?}: {problem}");
        assert_eq!((line, column), place, "{text:?}");
    }
}

#[test]
fn an_endless_row_is_refused_at_the_limit() {
    let (line, column, problem) = fault(read("", io::repeat(b'.').take(Grid::MAX_SIDE as u64 + 9)));
    assert_eq!((line, column), (1, Grid::MAX_SIDE as u64 + 1));
    assert!(matches!(problem, Problem::Size(SizeError::TooLarge { .. })));
}

#[test]
fn what_was_decided_without_asking_is_noted() {
    let notes = |text: &str| read("", text.as_bytes()).unwrap().notes;
    assert_eq!(notes(".x\nx."), []);
    assert_eq!(notes("S.\n#E"), [Note::Walls(vec!['S', '#', 'E'])]);
    assert_eq!(notes("oo"), [Note::Walls(vec!['o'])]);
    assert_eq!(notes("\nA small maze\n.#"), [Note::Remarks { lines: 1, first_line: 2 }]);
}

proptest! {
    #![proptest_config(common::seeded(40))]

    /// Some of these span several of the reader's chunks.
    #[test]
    fn a_printed_grid_reads_back(
        (rows, columns) in prop_oneof![(1..10_usize, 1..200_usize), (300..400_usize, 250..260_usize)],
        pattern in vec(any::<bool>(), 1..100),
        end in prop::sample::select(&["\n", "\r\n", "\r"][..]),
    ) {
        let is_free = |at: Point| pattern[(at.row * 31 + at.column) % pattern.len()];
        let grid = Grid::from_fn(rows, columns, is_free).unwrap();
        let text = grid.to_string().replace('\n', end);
        prop_assert_eq!(&text.parse::<Grid>().unwrap(), &grid);
        let utf16: Vec<_> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        prop_assert_eq!(read("", &utf16[..]).unwrap().grid, grid);
    }
}

#[test]
fn an_endless_line_is_refused_at_64_mib() {
    let error = ReadOptions::new().read(std::io::repeat(b'.')).unwrap_err().to_string();
    assert_eq!(error, "line 1, column 1: the line is too long: the limit is 67108864 bytes");
}

#[test]
fn an_empty_matrix_or_an_empty_cell_between_tabs_is_refused() {
    assert_eq!(fault(read("", &b"[]"[..])).2, Problem::NoGrid);
    assert_eq!(fault(read("", &b".\t\t#\n.\t#\t\n"[..])), (1, 2, Problem::EmptyCell));
}

#[test]
fn later_rows_of_known_characters_read_as_the_first_did() {
    check(
        picture,
        &[
            ("open=12", "1200\n0021\n2010\n0102", "..##\n##..\n.#.#\n#.#."),
            ("open=12", "1 1 12\n1 1 1\n2 2 12", "##.\n###\n##."),
            ("open=-1", "5511\n1155\n1515", "####\n####\n####"),
            ("wall=1.0", "0011\n1100\n0101\n1000", "..##\n##..\n.#.#\n#..."),
            ("", "##\n#.\n..\n. ", "line 4, column 2: expected 2 cells"),
            ("", ".\n..", "expected 1 cell in this row"),
        ],
    );
}

#[test]
fn a_maps_usual_walls_earn_no_note() {
    let map = |row| format!("type octile\nheight 1\nwidth 3\nmap\n{row}");
    check(notes, &[("", &map(".@T"), ""), ("", &map(".@x"), "took '@' 'x' as walls")]);
}
