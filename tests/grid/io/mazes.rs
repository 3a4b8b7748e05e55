//! Mazes with a blank floor, and marks for starts and goals.

use wallfall::grid::Point;
use wallfall::grid::io::Endpoint;

use super::{SMALL, check, notes, options, picture, read};

#[test]
fn a_blank_is_a_cell_unless_every_row_has_one_between_all_its_cells() {
    check(
        picture,
        &[
            ("wall=#", "  #\n#  ", SMALL),
            ("wall=#", "\u{a0}\u{a0}#\n#\u{a0}\u{a0}", SMALL),
            ("wall=#", ". . #\n# . .", SMALL),
            ("wall=#", "# #\n###", "#.#\n###"),
            ("wall=#", "#   #\n# # #", "#...#\n#.#.#"),
            ("wall=#", ".,.,#\n#, ., .", SMALL),
            ("wall=#", "., ,#\n#, ,.", SMALL),
            ("wall=_", "## \n ##", SMALL),
            ("wall=1", "  1\n1 1\n111", "..#\n#.#\n###"),
            ("wall=#", "## #\n#\t#", "line 2, column 2: expected blanks, not a tab"),
        ],
    );
}

#[test]
fn trailing_blanks_may_be_trimmed_or_stray() {
    check(
        picture,
        &[
            ("wall=#", "  #\n#", SMALL),
            ("open=_", "  #\n#", SMALL),
            ("wall=#", "  #   \n#  ", SMALL),
            ("wall=#", "..# \n#..", SMALL),
            ("wall=#", "  #\n\n#\n\n", "..#\n...\n#.."),
            ("wall=#", "   \n# #\n   \n", "...\n#.#\n..."),
            ("wall=#", " \n  #\n#  \n \n", SMALL),
            ("open=_", "# \n# ", "#.\n#."),
            ("open=_", "  #\n\n#  ", SMALL),
            ("wall=#", "2 4\n  #\n#", "..#.\n#..."),
            // Where the floor is not blank, a short row is damaged.
            ("wall=#", "..#\n#.", "line 2, column 3: expected 3 cells"),
            ("wall=#", ". #\n..\n...", "line 2, column 3: expected 3 cells"),
            ("wall=#", "###\n# #\n\n###\n# #", "a gap or a remark"),
        ],
    );
    check(
        notes,
        &[
            ("wall=#", "  #\n#", "line 2: took a short row as one that lost its trailing blanks"),
            (
                "wall=#",
                "  #\n#    \n###",
                "line 2: took the blanks past the edge of the grid as stray",
            ),
            ("wall=#", "  ..#\n  #..", "took the blanks at the sides of the rows as cells"),
            ("wall=#", ". . #\n# .. ", "took blanks as cells, since not every row"),
            ("wall=#", "# # \n##  ", "took the blanks at the sides of the rows as cells"),
            ("wall=+-|", "+-+\n| |\n+-+", "distances count characters"),
            ("wall=#", "###\n# #", ""),
        ],
    );
}

#[test]
fn marks_are_free_and_stand_for_every_cell_that_has_them() {
    let maze = read("wall=#S start=S start=1,1 goal=E goal=7", "SE#\n#7S").unwrap();
    let cells = |cells: &[(usize, usize)]| Vec::from_iter(cells.iter().copied().map(Point::from));
    assert_eq!(maze.grid.to_string(), SMALL);
    assert_eq!(maze.starts, cells(&[(1, 1), (0, 0), (1, 2)]));
    assert_eq!(maze.goals, cells(&[(0, 1), (1, 1)]));
    assert_eq!(read("wall=1 goal=-1", "0 -1.0\n1 0").unwrap().goals, cells(&[(0, 1)]));
    check(
        picture,
        &[
            ("start=S start=S", "S.#\n#..", SMALL),
            ("start=2 goal=3", "2.#\n#.3", SMALL),
            ("start=S goal=G", "\nS.\n.E", "line 2, column 1: no cell holds the mark \"G\""),
            ("goal=2,1", SMALL, "if that was x,y it is 1,2"),
        ],
    );
    assert!(picture("start=3,3", SMALL).ends_with("rows are 0 to 1 and columns 0 to 2"));
}

#[test]
fn marks_that_go_unused_are_found() {
    let unused = |flags, text: &str| {
        let mut reader = options(flags).reader(text.as_bytes()).unwrap();
        reader.read_one().unwrap();
        let (start, goal) = reader.unused_marks();
        format!("[{} {}]", start.unwrap_or("-"), goal.unwrap_or("-"))
    };
    check(
        unused,
        &[
            ("", "E.#\n#.S", "[S E]"),
            ("start=A", "A.#\n#.B", "[- B]"),
            ("wall=1", "3 0 1\n1 0 2", "[2 3]"),
            ("start=0,0 goal=1,1", "E.#\n#.S", "[- -]"),
            ("", "S.#\n#..", "[- -]"),
            ("", "S.E\nS..", "[- -]"),
        ],
    );
}

#[test]
fn a_map_tells_its_water() {
    let water = |rows: &str| {
        read("", format!("type octile\nheight 2\nwidth 3\nmap\n{rows}")).unwrap().water
    };
    assert_eq!(water("WW.\n@WW").unwrap().to_string(), SMALL);
    assert_eq!(water("..@\nT.."), None);
}

#[test]
fn blanks_among_other_separators() {
    check(
        picture,
        &[
            ("open=_", ";  #\n;#  ", SMALL),
            ("open=_", "  #,\n#  ,", SMALL),
            ("open=_", "1\n \n1", "#\n.\n#"),
            ("open=_;", "; #\n#; ", SMALL),
            ("wall=;", "  ;\n;  ", SMALL),
            ("wall=#", ".\t.\t#\n#\t. \t.", SMALL),
            ("wall=#", ".,\" \",#\n#,.,.", SMALL),
            ("wall=#", ". , . , #\n# , . , .", SMALL),
            ("wall=#", ",,\n..#\n#..\n", SMALL),
            ("open=,", ",,\n#,", "..\n#."),
        ],
    );
}

#[test]
fn the_width_of_a_blank_floor() {
    check(
        picture,
        &[
            ("wall=#", "  \n  ", "..\n.."),
            ("wall=#", "###\n#", "###\n#.."),
            ("wall=#", "###\n#.", "line 2, column 3: expected 3 cells"),
            ("wall=1", "111\n1", "line 2, column 2: expected 3 cells"),
            ("wall=#", "  #\n \n \n \n#", "..#\n...\n...\n...\n#.."),
            ("wall=#", "#\n     \n     \n # ", "#.\n..\n..\n.#"),
            ("wall=#", "  #\n#  \n      ", "..#\n#..\n..."),
            ("wall=#", "..#.\n#...\n     ", "..#.\n#..."),
            ("wall=#", "2 2\n  #\n#", "fits neither way round"),
            ("wall=#", "5 4\n  #\n#", "is 2 high and 3 wide"),
            ("wall=#", "##### #\n######", "#####.#\n######."),
            ("wall=1", "00 1\n1 00", "...#\n#..."),
        ],
    );
    check(
        notes,
        &[
            ("wall=#", "  #\n\n# #", ""),
            ("wall=#", " ##\n # ", "took the blanks at the sides"),
            ("wall=#", " # #\n ## ", ""),
            ("open=_", " ##\n # ", ""),
            ("wall=#", "2 3\n ##\n # ", ""),
            ("wall=#", "#  #\n\n#", "line 2: took a short row"),
            ("wall=#", ". . #\n#.. .\n#.. .", ""),
        ],
    );
}

#[test]
fn an_end_prints_as_it_is_parsed() {
    for text in ["3,12", "S", "-1", "#ff0000"] {
        assert_eq!(text.parse::<Endpoint>().unwrap().to_string(), text);
    }
    assert!("start".parse::<Endpoint>().is_err());
}
