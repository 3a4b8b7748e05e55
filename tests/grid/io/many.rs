//! Many grids in one text.

use std::io::{self, Read};

use proptest::prelude::*;
use wallfall::grid::io::ReadError;

use super::{check, options, picture, read_all, read_file};
use crate::common;

fn many(flags: &str, text: &str) -> String {
    read_all(&format!("many {flags}"), text.as_bytes()).join(" ")
}

#[test]
fn a_list_keeps_one_meaning_through_a_file() {
    let text = "0 1\n1 0\n\n0 10\n0 0\n\n0 1\n1 0\n";
    check(many, &[("wall=10", text, "write 10.0"), ("wall=10.0", text, "../.. .#/.. ../..")]);
}

#[test]
fn size_lines_count_the_blanks_of_a_floor() {
    check(
        many,
        &[
            ("wall=#", "2 4\n#  #\n####\n2 4\n#  #\n####\n", "#..#/#### #..#/####"),
            ("wall=#", "2 3\n # \n   \n2 3\n## \n # \n", ".#./... ##./.#."),
            ("wall=#", "2 2\n  \n  \n", "../.."),
            ("wall=1", "2 3\n0 1\n0 0\n1 0\n", ".#/../#."),
        ],
    );
}

#[test]
fn each_way_to_set_grids_apart() {
    let texts = [
        "01\n00\n\n110\n",
        "\n\n0 1\r\n0 0\r\n \r\n\r\n1 1 0",
        "Case 1:\n01\n00\nCase 2:\n110\n",
        "First\n\n01\n00\n\nSecond\n110\n",
        "2 2\n01\n00\n1 3\n110\n",
        "2\n2 2\n0 1\n0 0\n\n3 1\n1 1 0\n",
        "2 2\n0 1\n0 0\n3 1\n1 1 0\n0 0\n",
        "2\n2\n01\n00\n1 3 9\n110\n0\n",
        "[[0,1],[0,0]]\n[[1,1,0]]\n",
        "[\"01\", \"00\"]\n\n[\"110\"]",
        "[[[0, 1], [0, 0]], [[1, 1, 0]]]",
        "[\n [\"01\", \"00\"],\n [\"110\"]\n]\n",
        "{\"id\": 1, \"grid\": [[0,1],[0,0]], \"path\": [[0,0]]}\n{\"id\": 2, \"grid\": [[1,1,0]]}",
        "{\"mazes\": [[[0,1],[0,0]], [[1,1,0]]]}",
        "[{\"m\": [[0,1],[0,0]]}, {\"m\": [[1,1,0]]}]",
        "grid1 = [[0,1],[0,0]]\ngrid2 = [[1,1,0]]",
        "[0, 1]\n[0, 0]\n\n[1, 1, 0]",
        "\"01\"\n\"00\"\n\n\"110\"",
    ];
    check(many, &texts.map(|text| ("wall=1", text, ".#/.. ##.")));
    let map = "type octile\nheight 1\nwidth 2\nmap\nG@\n";
    check(
        many,
        &[
            ("", "", ""),
            ("", "[]", ""),
            ("", "2\n\n..#\n\n#..\n", "..# #.."),
            ("", &map.repeat(2), ".# .#"),
            ("", "[\".\", \"#\"]\n[\"#\", \".\"]", "./# #/."),
            ("wall=1", "1 1\n1\n2 1\n0 1\n0 0\n", "# .#"),
            ("wall=#", "; 1\n\n###\n#\n\n; 2\n\n# #\n   \n ##", "###/#.. #.#/.../.##"),
            ("wall=#", "3 2\n #\n\n#\n1 3\n# #\n", ".#/../#. #.#"),
            ("start=S goal=0,0", ".S\n\n.#S", "GS G#S"),
            ("start=S start=0,0", ".S\n\n.#S", "SS S#S"),
            // The first grid has shown that 10 is a number.
            ("wall=10", "0 10\n\n0 1", ".# .."),
        ],
    );
}

#[test]
fn every_grid_before_a_fault_is_handed_out() {
    check(
        many,
        &[
            ("", "..\n\n.#\n.\n", ".. line 4, column 2: expected 2 cells"),
            ("", "1 2\n..\n2 2\n.#\n", ".. line 3, column 1: this size fits neither"),
            ("", "1 2\n..\n2 2\n.#\n\n..", ".. line 5, column 1: expected 2 rows"),
            ("", "1 2\n..\n.#\n", ".. line 3, column 1: expected a size line"),
            ("", "1 2\n..\n1 2\n", ".. line 3, column 1: this size fits neither"),
            ("", "3\n1 2\n..\n1 1\n#\n", ".. # line 6, column 1: expected 3 grids"),
            ("", "1\n1 2\n..\n1 1\n#\n", ".. line 4, column 1: expected no more grids"),
            ("", "1 2\n..\n0 0\n1 1\n#\n", ".. line 4, column 1: expected nothing after the zeros"),
            ("", "[\"..\"]\nnull\n", ".. line 2, column 1: expected a matrix"),
            ("", "[\"..\"]\n[]\n[\"..\"]", ".. line 2, column 1: expected a matrix"),
            ("", "[[\"..\"], null]", ".. line 1, column 10: expected a matrix"),
            ("", "{\"map\": [\"..\"]}\n{\"id\": 2}", ".. line 2, column 9: expected a matrix"),
            ("start=S", "S.\n\n..\n", "S. line 3, column 1: no cell holds"),
            ("goal=0,1", "..\n\n.\n", ".G line 3, column 1: the goal 0,1 is off the grid"),
            ("", "Only a remark\n", "found no grid"),
        ],
    );
}

#[test]
fn a_number_equal_to_the_first_width_is_a_size_or_a_count() {
    check(
        many,
        &[
            ("", "2\n.#\n..\n\n#.\n..\n", ".#/.. #./.."),
            ("", "2\n.#\n\n###\n", ".# ###"),
            ("", "2\n.#\n..\n##\n\n#.\n", ".#/../## #."),
            ("", "2\n.x\n..\nCase two:\nx .\n", ".#/.. #."),
            ("wall=1", "2\n01\n00\n\n110\n", ".#/.. ##."),
            ("wall=1", "2\n01\n00\n11\n\n10\n", ".#/../## #."),
            ("", "2\n.x\n..\n\nx.#\n", ".#/.. #.#"),
            ("open=.o", "2\n.#\n..\n\no\n", ".#/.. ."),
            ("", "3\n.#.\n...\n##.\n\n#\n\n.\n", ".#./.../##. # ."),
            // These are sizes.
            ("wall=1", "1\n0\n1\n", ". line 3"),
            ("", "2\n.#\n..\n", ".#/.."),
            ("", "2\n.#\n..\n\nSecond\n1\n#\n", ".#/.. #"),
            ("wall=1", "2\n01\n00\n\n1\n0\n", ".#/.. ."),
            ("wall=1", "2\n01\n00\n\n0\n", ".#/.."),
            ("wall=#", "2\n #\n\n1\n#\n", ".#/.. #"),
            ("wall=#", "3\n # \n   \n## \n", ".#./.../##."),
            ("", "2\n.#\n..\n###\n", ".#/.. line 4, column 1: expected a size line"),
            // And these are counts before a size line.
            ("wall=1", "1\n1 2\n0 1\n", ".#"),
            ("wall=1", "2\n1 2\n01\n1 1\n1\n", ".# #"),
            ("wall=1", "2\n[[0]]\n[[1]]\n", ". #"),
        ],
    );
}

#[test]
fn zeros_alone_are_no_grids_unless_the_cells_are_digits() {
    check(
        many,
        &[
            ("", "0 0\n", ""),
            ("wall=#", "0\n\n", ""),
            ("wall=#", "0 0\n0 0\n", "../.."),
            ("wall=1", "0 0\n", ".."),
            ("wall=#", ".#\n\n0 0\n", ".# .."),
        ],
    );
    check(picture, &[("wall=#", "0 0", ".."), ("wall=1", "1 1\n0\n0", "line")]);
}

#[test]
fn notes_and_unused_marks_tell_of_grids_that_were_read() {
    let told = |flags, text: &str| {
        let mut reader = options(flags).many(true).reader(text.as_bytes()).unwrap();
        _ = reader.for_each_run(|_| Ok::<_, ReadError>(()));
        let notes: Vec<_> = reader.notes().iter().map(ToString::to_string).collect();
        format!("{notes:?} {:?}", reader.unused_marks())
    };
    check(
        told,
        &[
            ("wall=#", &"S.E\n#..\n\n".repeat(600), r#"[] (Some("S"), Some("E"))"#),
            ("", "xo\n.", "[] "),
            ("wall=0", "0 0\n", "took these zeros as a grid"),
            ("wall=0", "0 0\n0 0\n", "[] "),
        ],
    );
}

#[test]
fn later_grids_are_written_as_the_first() {
    check(
        many,
        &[
            ("", "..\n\n\"..\"\n", ".. line 3, column 1: expected rows, like"),
            ("wall=#", "# #\n###\n \n###\n# #\n", "#.#/### ###/#.#"),
            ("wall=#", "2 3\n  #\n\n2 3\n# #\n\n", "..#/... #.#/..."),
            ("", "['.', '#']\n['#', '.']", ".#/#."),
            ("", "3 2\n  ..#\n  #..\n", "..#/#.."),
            ("start=S start=1,10", "S..........\n...........\n", "S........../..........S"),
        ],
    );
}

/// Gives one piece at each read, and then fails.
struct Pieces<'a>(std::slice::Iter<'a, &'a str>);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.next().ok_or(io::ErrorKind::TimedOut)?.as_bytes().read(buffer)
    }
}

#[test]
fn a_grid_is_handed_out_before_more_is_read() {
    for grid in ["..\n#.\n\n", "2 2\n..\n#.\n", "[\"..\", \"#.\"]\n"] {
        let pieces = [grid; 9];
        let mut reader = options("many").reader(Pieces(pieces.iter())).unwrap();
        let mut lens = Vec::new();
        let outcome = reader.for_each_run(|run| {
            lens.push(run.walls.len());
            Ok(())
        });
        assert!(matches!(outcome, Err(ReadError::Io(_))));
        assert_eq!(lens, [1; 9], "{grid:?}");
    }
}

/// What stands before a grid, between cells, between rows and after it; `{}` is its size.
pub const SPELLINGS: [[&str; 4]; 9] = [
    ["[\n [\n        \"", "\",\n        \"", "\"\n ],\n [\n        \"", "\"\n ]\n]\n"],
    ["", "", "\n", "\n\n"],
    ["", "", "\r\n", "\r\n\r\n"],
    ["", " ", "\n", "\n\n\n"],
    ["{}\n", "", "\n", "\n"],
    ["{}\n", ",", "\n", "\n"],
    ["[\"", "", "\",\"", "\"]\n"],
    ["[[\"", "\", \"", "\"], [\"", "\"]]\n"],
    ["{\"grid\": [\"", "", "\", \"", "\"], \"seen\": true}\n"],
];

/// Grids of random walls, with a start and a goal, as [`read_all`] draws them.
pub fn random_grids(count: usize, (rows, columns): (usize, usize), seed: u64) -> Vec<String> {
    let mut state = seed;
    let mut next = |below: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % below
    };
    let mut grid = || {
        let mut cells: Vec<_> = (0..rows * columns).map(|_| ['.', '#'][next(2)]).collect();
        cells[next(rows) * columns + 1 + next(columns - 1)] = 'S';
        cells[next(rows) * columns] = 'G';
        cells.chunks(columns).map(String::from_iter).collect::<Vec<_>>().join("/")
    };
    (0..count).map(|_| grid()).collect()
}

pub fn spell(grid: &str, [before, between_cells, between_rows, after]: [&str; 4]) -> String {
    let row = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(between_cells);
    let rows: Vec<_> = grid.split('/').map(row).collect();
    let size = format!("{} {}", rows.len(), grid.find('/').unwrap_or(grid.len()));
    before.replace("{}", &size) + &rows.join(between_rows) + after
}

proptest! {
    #![proptest_config(common::seeded(60))]

    /// Stretches of one size are read by template, and then on threads.
    #[test]
    fn grids_read_back_however_they_are_spelt(
        sizes in prop::collection::vec((1..6_usize, prop_oneof![2..20_usize, 50..140_usize]), 1..4),
        spelling in prop::sample::select(&SPELLINGS[..]),
        (seed, has_marks, threads) in (any::<u64>(), any::<bool>(), 1..4_usize),
        damaged in any::<prop::sample::Index>(),
    ) {
        let stretch = |&size: &(usize, usize)| random_grids(50_000 / (size.0 * size.1 + 20), size, seed);
        let mut grids: Vec<_> = sizes.iter().flat_map(stretch).collect();
        let flags = if has_marks { "many start=S goal=G" } else { "many" };
        if !has_marks {
            grids.iter_mut().for_each(|grid| *grid = grid.replace(['S', 'G'], "."));
        }
        let mut texts: Vec<_> = grids.iter().map(|grid| spell(grid, spelling)).collect();
        prop_assert_eq!(&read_file(flags, texts.concat().as_bytes(), threads), &grids);

        let index = damaged.index(grids.len());
        let line = 1 + texts[..index].concat().matches('\n').count();
        texts[index].insert(0, '\0');
        let text = texts.concat();
        grids.splice(index.., [format!("line {line}, column 1: expected text, found a NUL byte (UTF-16 needs a byte-order mark)")]);
        prop_assert_eq!(&read_file(flags, text.as_bytes(), threads), &grids);
        prop_assert_eq!(&read_all(flags, text.as_bytes()), &grids);
    }
}

#[test]
fn a_long_array_on_one_line_keeps_its_count_and_its_columns() {
    let matrices = "[[0,1,1],[1,0,0]],".repeat(60_000);
    let all = read_file("many wall=1", format!("[{matrices}[[0],[]]]").as_bytes(), 2);
    assert_eq!((all.len(), &*all[59_999]), (60_001, ".##/#.."));
    assert!(
        all[60_000].starts_with(&format!("line 1, column {}:", matrices.len() + 8)),
        "{}",
        all[60_000]
    );

    let all = read_file("many", format!("59999\n{}", "1 3\n..#\n".repeat(60_000)).as_bytes(), 2);
    assert_eq!(
        all[59_999..],
        ["line 120000, column 1: expected no more grids than the count says"]
    );
}
