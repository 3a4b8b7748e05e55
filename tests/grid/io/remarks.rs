//! Lines that are skipped, and damaged rows that must not be.

use super::{SMALL, check, picture};

#[test]
fn prose_and_comments_are_skipped() {
    check(
        picture,
        &[
            ("", "..#\n#..\n; 7", SMALL),
            ("", "..#\n#..\n// 7", SMALL),
            ("", "..#\n#..\nThe end", SMALL),
            ("", "..#\n#..\nthat is a map", SMALL),
            ("", "..#\n#..\nIt is a B movie", SMALL),
            ("", "..#\n#..\nOutput:", SMALL),
            ("", "..#\n#..\nTook 1234 ms", SMALL),
            ("open=T.", "..#\n#..\nThe end", SMALL),
            ("wall=#", "..#\n#..\nThe end", SMALL),
        ],
    );
}

#[test]
fn a_last_line_that_may_be_a_row_is_never_skipped() {
    let long = format!("..#\n#..\n{}", "many words ".repeat(100));
    check(
        picture,
        &[
            ("", "..#\n#..\n; --", "line 3"),
            ("", "..#\n#..\n; a;b", "line 3"),
            ("", "..#\n#..\n Output", "line 3"),
            ("", "..#\n#..\nabc ......", "line 3"),
            ("", "..#\n#..\na b cd ef", "line 3"),
            ("", "..#\n#..\na b c de fg hi", "line 3"),
            ("wall=1", "0 1\n1 0\ntrue false oops", "line 3"),
            ("wall=1", "0 1\n1 0\nnan infinity", ".#\n#.\n.."),
            ("wall=#", "..#\n#..\nabc ......", "line 3"),
            ("wall=T", "..T\nT..\nThe end", "line 3"),
            ("open=_", "  #\n#  \nab cd", "..#..\n#....\n##.##"),
            ("", &long, "line 3"),
        ],
    );
}

#[test]
fn a_title_has_little_that_the_grid_has() {
    check(
        picture,
        &[
            ("", &format!("{}\n..#\n#..", "Cave".repeat(300)), "line 2"),
            ("", "Cave**\n..*\n*..", SMALL),
            ("", "Cave****\n..*\n*..", "line 2"),
            ("", "*a*Cave**\n..*\n*..", SMALL),
            ("", "Cave*****\n..*\n*..", "line 2"),
        ],
    );
}
