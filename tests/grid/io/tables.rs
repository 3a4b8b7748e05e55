//! Tables of numbers, their labels, and the lines above a grid.

use super::{SMALL, check, notes, picture};

#[test]
fn numbers_of_any_length() {
    check(
        picture,
        &[
            ("open=255", "255,255,0\n0,255,255", SMALL),
            ("wall=-1", " 0  1 -1\n-1  0  1", SMALL),
            ("wall=1", "0.0,0.0,1.0\n1.0,0.0,0.0", SMALL),
            ("wall=1", "0.000e+00 0.000e+00 1.000e+00\n1.000e+00 0.000e+00 -0.000e+00", SMALL),
            ("wall=1", "False False True\nTRUE FALSE false", SMALL),
            ("wall=True", "0 0 1\n1 0 0", SMALL),
            ("wall=1", "0,0;0,5;1,0\n1,0;0,0;0,0", SMALL),
            ("wall=inf wall=nan", "1 2.5 Infinity\nnan 1 1", SMALL),
            ("open=255", "\"255\",\"255\",\"0\"\n\"0\",\"255\",\"255\"", SMALL),
            ("open=255 start=S", "S 255 0\n0 255 255", SMALL),
            ("wall=1", "0.0\n1.0", ".\n#"),
            ("open=255", "255\n0", ".\n#"),
            ("", "0.5 1\n1 1", "these cells are numbers"),
            ("open=1", "01 10\n11 00", "line 1, column 2: expected a character or a number"),
            ("wall=1", "0 0 1\n1 O0 0", "line 2, column 4: expected a character or a number"),
        ],
    );
}

#[test]
fn a_list_is_of_characters_or_of_one_value_as_the_cells_are() {
    check(
        picture,
        &[
            ("open=12", "1 2 0\n0 2 1", SMALL),
            ("open=12", "12 12 1\n2 12 12", SMALL),
            ("open=12", "[[1.0, 2.0, 0.0], [0.0, 2.0, 1.0]]", SMALL),
            ("wall=10", "1 0 10\n10 0 1", SMALL),
            ("wall=1,2", "0,0,1\n2,0,0", SMALL),
            // No cell is long, but nobody lists characters like this.
            ("wall=-1", "0 1\n1 0", "..\n.."),
            ("wall=1.0", "0 1\n1 0", ".#\n#."),
            ("open=255", "2 5\n5 0", "##\n##"),
            ("open=-1", "-1#\n#1-", SMALL),
        ],
    );
    check(
        notes,
        &[
            ("wall=10", "0 1\n1 0", "as the digits '1' '0'"),
            ("wall=1", "0 255\n255 0", "no cell holds what was listed: found 0, 255"),
            ("wall=1", "0 0\n0 0", ""),
            ("wall=1", "a1,a2\n-,-\n0,1", "took the symbols among these numbers as free"),
            ("open=7", "0 255\n255 0", "no cell holds what was listed"),
            ("wall=1", "-,1\n1,-", ""),
            ("wall=1", "0,1\n.,x", ""),
            ("wall=# start=@", "0,#\n@,0", ""),
            ("open=0", "0,-\n-,0", ""),
            ("wall=1", "0\t1\t\n1\t0\t", "took the empty field at the edge of the row as no cell"),
        ],
    );
}

#[test]
fn headers_and_index_columns_are_not_cells() {
    check(
        picture,
        &[
            ("wall=1", ",0,1,2\n0,0,0,1\n1,1,0,0", SMALL),
            ("wall=1", "0,1,2\n0,0,1\n1,0,0", SMALL),
            ("wall=1", "1,2,3\n0,0,1\n1,0,0", SMALL),
            ("wall=1", "A,B,C\n0,0,1\n1,0,0", SMALL),
            ("wall=1", "col1,col2,col3\n0,0,1\n1,0,0", SMALL),
            ("wall=1", "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,0,1\n\"2\",1,0,0", SMALL),
            ("wall=1", "name,c0,c1,c2\ntop,0,0,1\nlow,1,0,0", SMALL),
            ("wall=#", "   0  1  2\n0  .  .  #\n1  #  .  .", SMALL),
            ("wall=1", "0,0,1\n1,1,0\n2,0,0", ".#\n#.\n.."),
            ("wall=1", "id,0,1,2\n0,0,0,1\n1,1,0,0\n2,0,0,0", "..#\n#..\n..."),
            ("wall=1", "| a | b | c |\n|---|:-:|---|\n| 0 | 0 | 1 |\n| 1 | 0 | 0 |", SMALL),
            ("wall=1", "| | | |\n|---|---|---|\n|0|0|1|\n|1|0|0|", SMALL),
            ("wall=1", "| 0 | 0 | 1 |\n|---|---|---|\n| 1 | 0 | 0 |", SMALL),
            (
                "wall=1",
                "|   | 0 | 1 | 2 |\n|--:|--:|--:|--:|\n| 0 | 0 | 0 | 1 |\n| 1 | 1 | 0 | 0 |",
                SMALL,
            ),
            ("wall=1", "\u{feff}sep=|\r\n0|0|1\r\n1|0|0\r\n", SMALL),
            ("wall=1", "sep=;\n0;0;1\n1;0;0\n;;\n;;\n", SMALL),
            // These only look like labels.
            ("open=0", "0,1,2\n2,0,0", ".##\n#.."),
            ("open=0 start=2", "0,1,2\n1,0,0", ".#.\n#.."),
            ("open=0", "0 1 2\n1 0 0", ".##\n#.."),
            ("open=159", "1,2,3\n4,5,6\n7,8,9", ".##\n#.#\n##."),
            ("", "|..|\n|--|\n|..|", "#..#\n####\n#..#"),
        ],
    );
    check(
        notes,
        &[
            ("wall=1", "0,1,2\n0,0,1\n1,0,0", "line 1: took this row as a header"),
            ("wall=1", ",0,1\n0,0,0\n1,1,0", "line 2: took the first column as an index"),
            ("wall=1", "0 1 2\n1 0 0", "as cells, not as a numbering"),
        ],
    );
}

#[test]
fn an_empty_cell_at_the_edge_of_a_row_is_refused() {
    check(
        picture,
        &[
            ("", ".,.,\n,.,.", "line 2, column 1: expected a cell here"),
            ("", ".,.,#\n,.,.", "line 2, column 1: expected a cell here"),
            ("", ".,.,#\n.,.,", "line 2, column 4: expected a cell here"),
            ("", ",.,.\n.,.,", "line 2, column 1: expected a cell here"),
            ("", ".,\n,#", "line 2, column 1: expected a cell here"),
            ("", ".\t.\t\n\t.\t.", "line 2, column 1: expected a cell here"),
            ("", "\".\",\"\"\n\".\",\".\"", "line 1, column 5: expected a cell here"),
            ("", "|a|b|\n|--|--|\n|.|.|\n|.| |", "line 4, column 3: expected a cell here"),
            // Nothing is shifted in these.
            ("", ",.,.,#\n,#,.,.", SMALL),
            ("", ".,.,#,\n#,.,.", SMALL),
        ],
    );
    check(notes, &[("", ".,#,\n#,.,", "took the empty field at the edge of the row as no cell")]);
}

#[test]
fn a_size_line_may_have_more_numbers() {
    check(
        picture,
        &[
            ("", "2 3 7\n..#\n#..", SMALL),
            ("", "3 2 0 0 -1\n..#\n#..", SMALL),
            ("wall=1", "2 3 1\n001\n100", SMALL),
            ("wall=1", "2 3 15\n0 0 1\n1 0 0", SMALL),
            ("open=0", "2 3 1\n0 0 1\n1 0 0", "###\n..#\n#.."),
            ("open=255", "255 255\n0 255", "..\n#."),
            ("", "1 2\n..\n.#", "fits neither way round"),
            ("", "4 3 9\n..#\n#..", "fits neither way round"),
            ("wall=1", "10 2\n0 1\n1 0", "fits neither way round"),
            ("wall=1", "1 1 0\n0 1", "expected 3 cells"),
            ("", "1 2\n..\n1 2\n.#", "line 3, column 1: expected one grid, found more"),
            ("", "1,2\n3,4\n5,6", "a list of coordinates"),
            ("", "[(10, 2), (3, 14), (5, 6)]", "a list of coordinates"),
        ],
    );
    check(
        notes,
        &[
            ("open=3", "1 2\n3 4", "line 1: took this as the size, not as a row"),
            ("wall=1", "2 3 1\n0 0 1\n1 0 0", "line 1: took this as a row, not as the size"),
            ("wall=1", "0,2\n3,4\n5,1", "may list coordinates"),
            ("", "2 3\n..#\n#..", ""),
        ],
    );
}

#[test]
fn titles_are_skipped_even_if_as_wide_as_the_grid() {
    check(
        picture,
        &[
            ("", "Map\n..#\n#..", SMALL),
            ("", "LABYRINTH\n2 3\n..#\n#..", SMALL),
            ("", "Cave 1\n===\n..#\n#..", SMALL),
            ("", "Cave\n----\n\n..#\n#..", SMALL),
            ("", "; 7\n..#\n#..", SMALL),
            ("", "// a\n..#\n#..", SMALL),
            ("wall=#", "# Level 1\n  #\n#", SMALL),
            ("wall=1", "mask\nFalse,False,True\nTrue,False,False", SMALL),
            // These are rows.
            ("wall=1", "#DIV/0!,0,1\n1,0,0", "line 1, column 2: expected a character"),
            ("", "SXE\n#..", "###\n#.."),
            ("open=abc", "abc\nxyz", "...\n###"),
            ("open=a", "the\ncat\nsat", "###\n#.#\n#.#"),
            ("", "A cave\n---\n.-.", "###\n.#."),
        ],
    );
    check(notes, &[("", "Cave\n====\n.#", "skipped 2 lines of remarks")]);
}

#[test]
fn other_formats_are_named() {
    for (head, name) in [
        (&b"\x1f\x8b\x08\0"[..], "gzip"),
        (b"\xff\xd8\xff\xe0", "JPEG"),
        (b"PK\x03\x04", ".npz"),
        (b"GIF89a", "GIF"),
        (b"BM\x46\0\0\0\0\0", "BMP"),
    ] {
        assert!(picture("", head).contains(name), "{name}");
    }
    for text in ["P1\n..", "BM\n..", "P1\n#2"] {
        assert!(picture("open=.2", text).starts_with("##\n"), "{text:?}");
    }
    check(
        picture,
        &[
            ("open=.", "P1 22", "line 1"),
            ("open=.", "P12 3\n.....", "line 1"),
            ("open=.", "P1#\n2 3", "line 2"),
        ],
    );
}

#[test]
fn booleans_need_no_flag() {
    check(
        picture,
        &[
            ("", "False,False,True\nTRUE,FALSE,FALSE", SMALL),
            ("", "[[false, false, true], [true, false, false]]", SMALL),
            ("", "array([[False, False,  True],\n       [ True, False, False]])", SMALL),
            ("open=true", "[[true, true, false], [false, true, true]]", SMALL),
            ("goal=true", "[[false, true]]", ".."),
            ("", "[[false, 0]]", "column 10: these cells are numbers"),
        ],
    );
    check(notes, &[("", "[[true, false]]", "took true as a wall")]);
}

#[test]
fn fields_and_their_separators() {
    check(
        picture,
        &[
            ("wall=1", "sep=;;;\n0;0;1\n1;0;0", SMALL),
            ("", "sep=|.\n.|.", ".#."),
            ("", "sep=x\n.x...", ".#..."),
            ("wall=1", "0;0;1\n1,0,0;", SMALL),
            ("wall=1", "0;0;1\n1;0,0,0", "line 2"),
            ("wall=1", "█,0,0x", "line 1, column 6: expected a character"),
            ("", ".;.;#\n#;.,.", SMALL),
            ("wall=1", "0,0,1\n1,0,x\u{200b}", SMALL),
            ("wall=1", "0,0,1\u{200b}.0\n1,0,0", SMALL),
            ("wall=1", "0,0,1\n1,0,\"\u{200b}\"", "line 2, column 5: expected a cell here"),
            ("wall=1", "0, 0, 1\n1, 0, 0x", "line 2, column 8: expected a character"),
            ("", ".\t.\t#\n#\t.\t", "line 2, column 4: expected a cell here"),
            ("", "..#\n\t#.", "line 2, column 4: expected 3 cells"),
            ("", "\t.\t.\t#\n#\t.\t.", SMALL),
            ("", ".\t.\t#\t\n#\t.\t.", SMALL),
            ("open=a,b", "a,x\nxb,", SMALL),
            ("wall=1", "0\n0\n1", ".\n.\n#"),
            ("wall=255", "10\n01", "..\n.."),
            ("wall=10", "10\n11", "##\n##"),
            ("wall=1.0", "1\n10", "line 2"),
        ],
    );
}

#[test]
fn labels_take_evidence() {
    check(
        picture,
        &[
            ("wall=1", ",1,2,3\n1,0,0,1\n2,1,0,0", SMALL),
            ("wall=1", "0 1 2 3\n0 0 1 0\n1 0 0 0", "..#.\n#..."),
            ("wall=1", "c0,c1\n0,1", ".#"),
            ("wall=1", "| 0 |\n|---|\n| 1 |", "#"),
            ("wall=1", "| 0 | 1 |\n|---|---|\n| 1 | 0 |", ".#\n#."),
            ("wall=1", "| 7 | 1 |\n|---|---|\n| 1 | 0 |", ".#\n#."),
            ("", "|.|\n|-|\n|.|", "#.#\n###\n#.#"),
            ("", "|.|\n---\n|.|", "#.#\n###\n#.#"),
            ("", "|..\n|x-\n|..", "#..\n###\n#.."),
            ("", ".|.\n-|-\n.|.", ".#.\n###\n.#."),
            ("wall=1", "5,6,7\n0,0,1", "...\n..#"),
            ("wall=1", "b,c,d\n0,0,1", "...\n..#"),
            ("wall=1", "a,b,c\n0,0,1\n0,2,0", "...\n..#\n..."),
            ("wall=1 start=c", "a,b,c\n0,0,1", "...\n..#"),
            ("wall=12", "0,1,2\n0,0,1", ".##\n..#"),
        ],
    );
    check(notes, &[("wall=1", "a,b,c\n0,0,1\n0,2,0", "no other has its symbols")]);
}

#[test]
fn a_first_line_of_numbers_is_a_size_or_a_row() {
    check(
        picture,
        &[
            ("", ",2,3\n..#\n#..", SMALL),
            ("", "2 3 0 0 0 0 0 0\n..#\n#..", SMALL),
            ("", "2 3 0 0 0 0 0 0 0\n..#\n#..", "line 2, column 4: expected 9 cells"),
            ("", "2 3 x\n..#\n#..", "###\n..#\n#.."),
            ("wall=1", "99999999\n00000001", "........\n.......#"),
            ("wall=1", "99999999\n01", "fits neither way round"),
            ("wall=1", "5 2\n\n0 1\n1 0", "fits neither way round"),
            ("wall=1", "\n\n5 2\n\n0 1\n\n1 0", "..\n.#\n#."),
            ("wall=1", "7 7\n0 1 0", "fits neither way round"),
            ("wall=1", "7 7 7\n01", "fits neither way round"),
            ("wall=1", "7 7 7\n0 1", "line 2"),
            ("wall=1", "1 2 3\n0 1", ".#"),
            ("wall=1", "1 2\n0 1 0", "fits neither way round"),
            ("wall=1", "2 1 3\n0 1 0 0", "line 2"),
            ("wall=1", "2 2\n0 1\n1 0\n1 2", "..\n.#\n#.\n#."),
        ],
    );
    check(
        notes,
        &[
            ("wall=1", "2 2 7\n0 1\n1 0", "took this as the size"),
            ("wall=1", "2 3\n0 0 1\n1 0 0", ""),
            ("wall=1", "2 2 17\n0 1\n1 0", ""),
            ("wall=1", "2 2 7\n01\n10", ""),
            ("wall=1", "5 2\n0 1\n1 0", "took this as a row"),
            ("wall=1", "5 5\n0 0\n1 1", "no other has its symbols"),
            ("wall=1", "5 3 0\n0 1 0", ""),
            ("wall=1", "0 2\n0 1", ""),
            ("wall=1", "0,2\n3.5,4\n5,1", ""),
        ],
    );
}

#[test]
fn a_large_grid_is_judged_by_its_first_megabyte() {
    let rows = format!("{}\n", "01".repeat(500)).repeat(1100);
    let size = |text: String| super::read("wall=1", text).unwrap().grid.size().to_string();
    assert_eq!(size(format!("1100 1000\n{rows}")), "1100x1000");
    let rows = format!("0 {}\n", " ".repeat(999) + "1").repeat(1100);
    assert_eq!(size(format!("1100 2\n{rows}")), "1100x2");
    assert_eq!(size(format!("9 2\n{rows}")), "1101x2");
}
