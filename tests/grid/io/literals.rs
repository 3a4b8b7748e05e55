//! Matrices as programming languages write them.

use std::io::{self, Read};

use wallfall::grid::io::Problem;
use wallfall::grid::{Grid, SizeError};

use super::{SMALL, check, fault, notes, options, picture};

#[test]
fn one_matrix_in_many_languages() {
    let texts = [
        "array([[0, 0, 1],\n       [1, 0, 0]], dtype=uint8)",
        "array([[False, False,  True],\n       [ True, False, False]], shape=(2, 3))",
        "[[0. 0. 1.]\n [1. 0. 0.]]",
        "[array([0, 0, 1]), array([1, 0, 0])]",
        "maze = np.array([[0, 0, 1],  # top (first)\n  [1, 0, 0]]).astype(bool)",
        "maze = [  # the walls\n  (0, 0, 1),\n  (1, 0, 0),\n]",
        "((0, 0, 1), (1, 0, 0))",
        "tensor([[[0., 0., 1.],\n  [1., 0., 0.]]], device='cuda:0')",
        "const grid = [ [ 0, 0, 1 ], [ 1, 0, 0 ] ]; // walls",
        "int[][] grid = {\n  {0, 0, 1},\n  {1, 0, 0},\n};",
        "var grid = new int[][] {new int[]{0, 0, 1}, new int[]{1, 0, 0}};",
        "float g[2][N] = {{0.0f, 0.0f, 1.0f}, /* low */ {1.0f, 0.0f, 0.0f}};",
        "std::vector<std::vector<int>> g{{0, 0, 1}, {1, 0, 0}};",
        "let grid = vec![vec![0, 0, 1], vec![1, 0, 0]];",
        "grid := [][]int{{0, 0, 1}, {1, 0, 0}}",
        "val grid = listOf(listOf(0, 0, 1), listOf(1, 0, 0))",
        "{{0, 0, 1}, {1, 0, 0}}",
        "[0 0 1; 1 0 0]",
        "A = [0, 0, 1 % top\n     1, 0, 0];",
        "[0, 0, 1]\n[1, 0, 0]\n",
        "{0,0,1},\n{1,0,0},\n",
        "['0', '0', '1']\n['1', '0', '0']",
        "[[-0, 0e0, 1E+0], [10e-1, 0.00, 2]]",
        "Example 1:\nInput: grid = [[0,0,1],[1,0,0]], k = 1\nOutput: [[0,0],[0,1]]\nExplanation: go right",
        "Input: start = [0,0], mat = [[0,0,1],[1,0,0]], goal = [1,2]",
        "Input: [[0,0,1],[1,0,0]]",
        "grid =\n[[0,0,1],[1,0,0]]",
        "2 3\n[[0,0,1],[1,0,0]]",
        r#"{"id": 7, "size": [2, 3], "cells": [[0, 0, 1], [1, 0, 0]], "seen": []}"#,
        r#"{"path": [[0, 0], [0, 1]], "tags": ["big", "odd"], "level": {"Walls": ["001", "100"]}}"#,
        "{\n  name: 'a [cave]',\n  m: [\n    [0, 0, 1],\n    [1, 0, 0]\n  ]\n}",
        r#"{"maze": "001\n100\n"}"#,
        r"['001\n', '100\r\n']",
        "\"001\",\n\"100\",\n",
        "  \"001\" +\n  \"100\";",
        "[“001”, “100”]",
    ];
    check(picture, &texts.map(|text| ("wall=1", text, SMALL)));
}

#[test]
fn characters_and_escapes() {
    check(
        picture,
        &[
            ("", "[[., ., #], [#, ., .]]", SMALL),
            ("", "[., ., #]\n[#, ., .]", SMALL),
            ("", "char g[2][4] = {\"..#\", \"#..\"};", SMALL),
            ("open=🟩", r#"["\ud83d\udfe9🟩\ud83d\udfe5", "\\\U0001f7e9\uD83D\uDFE9"]"#, SMALL),
            ("", r#"["..\/", "\b\x2e."]"#, SMALL),
            ("wall=#", r##"["  #", "#  "]"##, SMALL),
            ("", r##"[".", "#"]"##, ".\n#"),
            // A bracket or a quote can be a wall.
            ("", "[].\n(..", "##.\n#.."),
            ("", "((.\n{..", "##.\n#.."),
            ("", "\".\"\n#..", "#.#\n#.."),
            ("", "Start: (0, 0), goal = [1, 2]\n..#\n#..", SMALL),
        ],
    );
}

#[test]
fn nothing_is_dropped_in_silence() {
    check(
        picture,
        &[
            (
                "wall=1",
                "array([[0, 0, ..., 1],\n [1, 0, ..., 0]])",
                "line 1, column 15: expected every cell",
            ),
            ("wall=1", "[[0, 1],\n ...,\n [1, 0]]", "line 2, column 2: expected every cell"),
            ("wall=1", "[[0, …, 1]]", "expected every cell"),
            ("wall=1", "[[0, 1], null, [1, 0]]", "column 10: expected a row"),
            ("wall=1", "[[0, null]]", "column 6: expected a cell"),
            ("wall=1", "[[0, 1}]", "column 7: expected an opening bracket"),
            ("wall=1", "[[0, 1]], [1, 0]]", "column 11: expected one grid, found more"),
            ("wall=1", "[[0, 1]] * 3", "not an operation"),
            ("wall=1", "[[0]] [[0]]", "column 7: expected one grid, found more"),
            ("wall=1", "[[[0]], [[1]]]", "column 9: expected one grid, found more"),
            ("wall=1", r#"{"easy": [[0]], "hard": [[1]]}"#, "expected one grid, found more"),
            ("wall=1", "List.of([0, 1], [1, 0])", "expected the rows in one list"),
            ("wall=1", "[0, 1]\n[1, 0\n", "a closing bracket"),
            ("wall=1", "[0, 1]\n[x1, 0]\n", "line 2"),
            ("wall=1", "[[0, 1]]\n01", "line 2, column 1: expected nothing after the matrix"),
            ("wall=1", r#"["0 1", "1 0"]"#, "nothing between the cells"),
            ("wall=1", r#"["\ud83d."]"#, "column 3: expected an escape"),
            ("wall=1", r#"{"width": 2, "data": [0, 1, 1, 0]}"#, "a matrix in this object"),
        ],
    );
    check(
        notes,
        &[
            ("wall=1", "[0, 1, 1, 0]", "took a flat list as one row"),
            ("wall=1", "maze = [[0]]\nwalls = [[1]]", "line 2: took this matrix as no grid"),
        ],
    );
}

#[test]
fn the_look_ahead_in_a_large_literal_ends_after_a_megabyte() {
    let gap = "\n".repeat(1 << 20);
    let problem = |text: String| fault(options("wall=1").read(text.as_bytes())).2;
    assert_eq!(problem(format!("{{a: [[0]],{gap} grid: [[1]]}}")), Problem::SeveralGrids);
    assert_eq!(problem(format!("[{gap}]")), Problem::NoGrid);
}

/// A text without end.
struct Endless(&'static [u8], usize);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.0.iter().cycle().skip(self.1 % self.0.len());
        buffer.iter_mut().zip(bytes).for_each(|(to, &byte)| *to = byte);
        self.1 += buffer.len();
        Ok(buffer.len())
    }
}

#[test]
fn endless_literals_are_refused() {
    let problem = |head: &[u8], rest| fault(options("wall=1").read(head.chain(Endless(rest, 0)))).2;
    let too_wide = SizeError::TooLarge { rows: 2, columns: Grid::MAX_SIDE + 1 };
    assert_eq!(problem(b"[[0],[", b"0,"), Problem::Size(too_wide));
    assert!(matches!(problem(b"[\"", b"0"), Problem::LineTooLong { .. }));
    assert!(matches!(problem(b"[[", b"7"), Problem::Syntax { .. }));
    assert!(matches!(problem(b"", b"["), Problem::Syntax { .. }));
}

#[test]
fn what_each_language_adds_is_passed_over() {
    let texts = [
        "[[0, 0, 1], // top]\n [1, 0, 0]]",
        "[[0, 0, // top]\n 1], [1, 0, 0]]",
        "[[0, 0,\r\n 1], [1, 0, 0]]\x1a",
        "\u{200b}[[0,\u{200b} 0, 1], [1, 0, 0]]",
        "[\n b'001', r'100']",
        "[0 0 1;\n 1 0 0;\n]",
        "[\n 0 0 1\n 1 0 0\n]",
        "['0', '0',\n '1']\n['1', '0', '0']",
        "[ // the walls\n[0, 0, 1], [1, 0, 0]]",
        "g = [ # the walls\n[0, 0, 1], [1, 0, 0]]",
        "maze := [][]int{{0, 0, 1}, {1, 0, 0}}\npath := [][]int{{0, 0}}",
        "grid = [[0, 0, 1], [1, 0, 0]], rules = {moves: 4}",
        "g = ( # the walls\n(0, 0, 1), (1, 0, 0))",
        "{maze: [[0, 0, 1], [1, 0, 0]]}",
        "tensor([[0, 0, 1], [1, 0, 0]], grad_fn=[[1]], shape=f([2], k=[3]))",
        "maze = [[0, 0, 1], [1, 0, 0]]; show(maze)",
        r#"{"a": {"b": 1}, "seen": [{"x": 1}], "grid": ["001", "100"], "c": {"d": 1}}"#,
        r#"{"map": "cave", "text": "a\nb", "grid": ["001", "100"]}"#,
        "{\"path\": [[0, 0]],\n \"grid\": [\"001\", \"100\"]}",
        r#"{"path": [[0, 0]], "grid": maze [[0, 0, 1], [1, 0, 0]]}"#,
        "[[0, 0, 1.0], [true, 0, 0]]",
    ];
    check(picture, &texts.map(|text| ("wall=1", text, SMALL)));
    check(
        picture,
        &[
            ("", "[[., ., /\n], [/, ., .]]", SMALL),
            ("", "[[., ., /], [/, ., .]]", SMALL),
            ("open=\t\x0c", r##"["\t\f#", "#\f\t"]"##, SMALL),
            ("", r#"["..\u0023\u0023"]"#, "..##"),
            ("", "\"..\\\"\"\n\"#..\"", SMALL),
            ("wall=12", "[[1.0, 12]]", ".#"),
            ("wall=12", "[[1.0, 2]]", ".."),
        ],
    );
    check(
        notes,
        &[
            ("wall=1", "[[0, 1]]", ""),
            ("wall=1", "[0, 1]\n[1, 0]", ""),
            ("wall=1", "maze = [[0]], path = [[1]], walls = [1]", ""),
        ],
    );
}

#[test]
fn faults_in_literals_say_where() {
    check(
        picture,
        &[
            ("", r#"[[".","."],["...","..."]]"#, "column 13: expected a cell: a number"),
            ("", "[[., .], [., ., ., 7, 0]]", "expected 2 cells"),
            ("", "[[0, 1]]", "column 3: these cells"),
            ("start=0", "[[0, 0, 1, 0]]", "column 9: these cells"),
            ("wall=1", "[[0,\n\0 1]]", "line 2, column 1: expected text"),
            ("wall=1", "[\"0\0\"]", "column 4: expected text"),
            ("wall=1", "[[0,\r\n 1],\r\n [0]]", "line 3, column 4: expected 2 cells"),
            ("wall=1", "[[0, 1], []]", "expected 2 cells in this row, as on line 1, found 0"),
            ("wall=1", "[0, 1]\n\n[1, 0]", "line 3, column 1: expected one grid"),
            ("wall=1", "\"01\" x\n\"10\"", "line 1"),
            ("wall=1", "[\"01\", x\"10\"]", "column 8: expected a row"),
            ("wall=1", "[[0, 1]] [oops]", "column 10: expected a matrix"),
            ("wall=1", "[[[0]], (oops)]", "column 9: expected a matrix"),
            ("wall=1", "[[[0]], [0]]", "column 9: expected a matrix"),
            ("wall=1", "a = [[0]]\nmaze = [[1]]", "line 2, column 8: expected one grid"),
            ("wall=1", "[0, 1] x\n[1, 0]", "line 2, column 1: expected one grid"),
            ("wall=1", "{size: 2}", "expected a matrix in this object"),
        ],
    );
}

#[test]
fn a_bracket_in_a_row_begins_no_literal() {
    for row in [
        "[x]", "[1]..", "[12]", "(x,y", "[ab:c", "{1 x", "{x 1", "[.(.", "{\"..", "abc([",
        ".ab.([", "..{{", "=.[[.",
    ] {
        let text = format!("{row}\n{}", ".".repeat(row.replace([' ', ','], "").len()));
        let message = picture("", &text);
        assert!(
            message.ends_with('.') || message.contains("all of a row's cells"),
            "{row}: {message}"
        );
    }
    check(picture, &[("wall=1", "[1]\n[0]", "#\n.")]);
}

/// Digits take a short cut only when several are in hand.
#[test]
fn what_follows_digits_does_not_depend_on_how_they_arrive() {
    assert!(picture("wall=1", "[[1,\n0, 0, ").contains("line 3"));
    assert_eq!(picture("wall=#", "[['.', 0, #], [#, 0, 0]]"), SMALL);
}
