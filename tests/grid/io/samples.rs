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
