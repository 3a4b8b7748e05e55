//! Other grids, written as a sample is.

use wallfall::grid::Size;

use super::{check, options};

/// Grids of 1x2 and 2x1, or only the first, in the sample's layout and its first symbol.
fn rewritten(flags: &str, sample: &str) -> String {
    let sizes = [Size::new(1, 2).unwrap(), Size::new(2, 1).unwrap()];
    let sizes = &sizes[..if flags.contains("many") { 2 } else { 1 }];
    match options(flags).sniff(sample) {
        Ok((layout, symbols)) => format!("<{}>", layout.write(sizes, |_, _| symbols[0])),
        Err(error) => error.to_string(),
    }
}

#[test]
fn all_but_the_cells_and_the_size_is_copied() {
    check(
        rewritten,
        &[
            ("", "..#\n#..\n", "<..\n>"),
            ("", "3 2 7\n..#\n#..\n", "<2 1 7\n..\n>"),
            ("", "2 3\n0 0\n..#\n#..\n", "<1 2\n0 0\n..\n>"),
            ("wall=-1", "0 0 -1\n-1 0 0", "<0 0>"),
            ("wall=1", "g = [[\"0\", \"1\"], [\"1\", \"0\"]]\n", "<g = [[\"0\", \"0\"]]\n>"),
            ("wall=1", ",0,1\n0,0,1\n1,1,0\n", "with no labels"),
        ],
    );
}

#[test]
fn labels_that_are_skipped_go_on_as_in_the_sample() {
    let tail = |flags, sample: &str| {
        let (layout, symbols) = options(flags).sniff(sample).unwrap();
        let text = layout.write(&[Size::new(11, 2).unwrap()], |_, _| symbols[0]);
        let grid = options(flags).read(text.as_bytes()).unwrap().grid;
        assert_eq!((grid.rows(), grid.columns()), (11, 2), "{text}");
        Vec::from_iter(text.lines().rev().take(3)).join("/")
    };
    assert_eq!(tail("skip-columns=2", "2 3\n0 ..#\n1 #..\n"), "0 ../9 ../8 ..");
    assert_eq!(tail("skip-columns=3", " 1 ..#\n 2 #..\n"), "11 ../10 ../ 9 ..");
    assert_eq!(tail("wall=1 skip-columns=1", "r1,0,1\nr2,1,0\n"), "r11,0,0/r10,0,0/r9,0,0");
    assert_eq!(tail("wall=1 skip-columns=1", "up,0,1\ndown,1,0\n"), "up,0,0/down,0,0/up,0,0");
    check(rewritten, &[("wall=0", "1,1\n2,0\n3,1\n", "stated as skipped")]);
}

#[test]
fn a_batch_is_learnt_from_all_its_grids() {
    check(
        rewritten,
        &[
            ("many", "..\n.#\n\n.\n", "<..\n\n.\n.\n>"),
            ("many", "2\n2 2\n..\n.#\n3 2\n..#\n#..\n", "<2\n2 1\n..\n1 2\n.\n.\n>"),
            ("many wall=1", "1 1\n0\n2 2\n0 1\n1 0\n0 0\n", "<1 2\n0 0\n2 1\n0\n0\n0 0\n>"),
            ("many wall=1", "[[0,1],[1,0]]\n[[0]]\n", "<[[0,0]]\n[[0],[0]]\n>"),
        ],
    );
    let (layout, symbols) = options("many").sniff("1\n#\n2\n.*\n..\n").unwrap();
    assert_eq!((layout.size_numbers(), symbols.concat()), (1, "#.*..".into()));
}
