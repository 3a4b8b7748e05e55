//! A layout that is stated is followed, and one that is guessed never moves a cell in silence.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use wallfall::grid::io::{Layout, Note, Separator};
use wallfall::grid::{Ends, Grid, Point};

use super::{SMALL, check, notes, options, picture, read, read_all};

/// The flags, and how they spell a free cell and a wall.
const ALPHABETS: [(&str, [&str; 2]); 7] = [
    ("", [".", "#"]),
    ("wall=#", [".", "#"]),
    ("wall=#", [" ", "#"]),
    ("wall=1", ["0", "1"]),
    ("open=1", ["1", "0"]),
    ("wall=255", ["0", "255"]),
    ("wall=1", ["0.0", "1.0"]),
];

#[derive(Debug)]
struct Written {
    grid: Grid,
    layout: Layout,
    flags: &'static str,
    text: String,
}

fn written() -> impl Strategy<Value = Written> {
    let grid = (1..7_usize, 1..7_usize, any::<u64>()).prop_map(|(rows, columns, bits)| {
        Grid::from_fn(rows, columns, |at| bits >> (at.row * columns + at.column) & 1 == 1).unwrap()
    });
    let separator = select(&["none", " ", ",", ";", "tab", "|", ":"][..]);
    let parts = (grid, select(&ALPHABETS[..]), separator, 0..3_u64, 0..3_usize);
    parts.prop_filter_map("cells need a separator that they lack", |parts| {
        let (grid, (flags, [free, wall]), separator, lines, columns) = parts;
        if separator == "none" && wall.len() > 1 || separator == free {
            return None;
        }
        let layout = Layout::new().skip_lines(lines).skip_columns(columns);
        let layout = layout.separator(separator.parse().unwrap());
        let text = layout.write(&[grid.size()], |_, at| if grid.is_free(at) { free } else { wall });
        Some(Written { grid, layout, flags, text })
    })
}

impl Written {
    /// Whether it is also a clean file of another grid, so that no reader could know.
    fn is_ambiguous(&self) -> bool {
        // The labels 0 and 1 are digits like any other.
        let has_few_labels = self.layout.skip_columns > Some(0) && self.grid.rows() < 3;
        // Rows and columns of blanks alone are what editors trim, and what people add.
        let is_blank = |line: &str| line.trim().is_empty();
        has_few_labels || self.text.lines().any(is_blank)
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4000,
        rng_seed: RngSeed::Fixed(24),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_grid_reads_back_in_the_layout_that_is_stated(case in written()) {
        let options = options(case.flags).layout(case.layout.strict(true));
        let reading = options.read(case.text.as_bytes()).unwrap();
        prop_assert_eq!(reading.grid, case.grid);
        prop_assert!(reading.notes.iter().all(|note| note.overruled_by().is_none()));
    }

    #[test]
    fn a_guess_is_right_or_is_not_silent(case in written().prop_filter("", |case| !case.is_ambiguous())) {
        if let Ok(reading) = read(case.flags, &case.text) {
            prop_assert!(reading.grid == case.grid || !reading.notes.is_empty());
        }
    }

    #[test]
    fn a_clean_file_earns_no_note_about_its_layout(case in written()) {
        let text = format!("{}\n", case.grid);
        let digits = text.replace('.', "0").replace('#', "1");
        let sized = format!("{} {}\n{text}", case.grid.rows(), case.grid.columns());
        for (flags, text) in [("", &text), ("wall=#", &sized), ("wall=1", &digits)] {
            let reading = read(flags, text).unwrap();
            // A lone 1 above one row may be its size.
            if flags != "wall=1" || case.grid.columns() > 1 {
                prop_assert_eq!(&reading.grid, &case.grid);
                prop_assert!(reading.notes.iter().all(|note| note.overruled_by().is_none()), "{}", text);
            }
        }
    }
}

#[test]
fn each_part_can_be_stated() {
    check(
        picture,
        &[
            ("skip-lines=2", "\0binary\n...\n..#\n#..", SMALL),
            ("skip-lines=1", "\u{feff}<?xml\n..#\n#..", SMALL),
            ("skip-lines=9", "..#\n#..", "found no grid"),
            ("skip-columns=2", "a ..#\nb #..", SMALL),
            ("skip-columns=2 wall=1", "a,10\nb,10", "at least one row and one column"),
            ("skip-columns=2 separator=none", "a ..#\nb #..", SMALL),
            ("wall=1 skip-columns=1", "north,0,0,1\nsouth,1,0,0", SMALL),
            ("wall=0 skip-columns=0", "1,1\n2,0\n3,1", "..\n.#\n.."),
            ("wall=# separator=,", " , ,#\n#, , ", SMALL),
            ("wall=1 separator=|", "|0|0|1|\n|1|0|0|", SMALL),
            ("wall=1 separator=tab", "0\t0\t1\n1\t0\t0", SMALL),
            ("wall=10 separator=_", "0   0 10\n10  0  0", SMALL),
            ("wall=10 separator=,", "0\n10", ".\n#"),
            ("wall=, separator=none", "..,\n,..", SMALL),
            ("wall=1 skip-lines=1", "P1\n1 1 0", "##."),
        ],
    );
}

#[test]
fn a_strict_layout_guesses_nothing() {
    check(
        picture,
        &[
            ("strict", "\u{feff}..#\r\n#..\r\n", SMALL),
            ("strict", "2 3\n..#\n#..", "###\n..#\n#.."),
            ("strict", "[.]\n[.]", "#.#\n#.#"),
            ("strict wall=#", "  #\n#", "expected 3 cells"),
            ("strict", "..#\n\n#..", "line 2"),
            ("strict wall=1 separator=,", "0,0,1\n1,0,", "an empty cell"),
        ],
    );
    assert_eq!(read_all("strict many wall=1", "10\n00\n\n1\n".as_bytes()), ["#./..", "#"]);
}

#[test]
fn what_is_surely_decoration_is_dropped() {
    check(
        picture,
        &[
            ("wall=1", "(\n(0, 0, 1),\n(1, 0, 0),\n)", SMALL),
            ("", "maze = \"\"\"\n..#\n#..\n\"\"\"", SMALL),
            ("wall=1", "# 2 3\n0 0 1\n1 0 0", SMALL),
            ("wall=1", "left side,middle,right side\n0,0,1\n1,0,0", SMALL),
            ("", "2 3\n0 0\n1 2\n..#\n#..", SMALL),
            ("wall=1", "2 3\n0 0 1 2\n0 0 1\n1 0 0", SMALL),
            ("wall=#", " ; \n#;#", "..\n##"),
            ("wall=inf", "[[1, 1, np.inf], [float(\"inf\"), 1, 1]]", SMALL),
            ("wall=5..9", "0,4,5\n9,10,1", SMALL),
            ("open=_", "1\n \n1", "#\n.\n#"),
            ("open=_", "; #\n;# ", ".#\n#."),
            ("", "<?xml version=\"1.0\"?>", "XML"),
        ],
    );
    assert_eq!(picture("", b"Caf\xe9\n..#\n#.."), SMALL);
}

#[test]
fn a_note_gives_the_layout_that_overrules_it() {
    let new = Layout::new;
    for (flags, text, instead) in [
        ("wall=#", "012\n..#\n#..", new().skip_lines(1)),
        ("wall=#", "a..#\nb#..", new().skip_columns(1)),
        ("wall=#", " 8 ..#\n 9 #..\n10 .#.", new().skip_columns(3)),
        ("wall=#", "0 ###\n1 #.#\n2 #.#\n3 ###", new().skip_columns(2)),
        ("wall=1", "0001\n1100\n2000", new().skip_columns(1)),
        ("wall=#", "@abc.\n..#..\n#....", new().skip_lines(1)),
        ("wall=#", "   ###\n   # #", new().skip_columns(3)),
        ("wall=#", ".|.|#\n#|.|.", new().separator(Separator::Character('|'))),
        ("wall=0", "1,1\n2,0\n3,1", new().skip_columns(0)),
    ] {
        let notes = read(flags, text).unwrap().notes;
        let layouts: Vec<_> = notes.iter().filter_map(Note::overruled_by).collect();
        assert_eq!(layouts, std::slice::from_ref(&instead), "{text:?}");
        let stated = options(flags).layout(instead).read(text.as_bytes()).unwrap();
        assert!(stated.notes.iter().all(|note| note.overruled_by().is_none()), "{text:?}");
    }
    check(notes, &[("wall=#", "..#\n#..\n===", "no row above has its symbols")]);
    let rulers = read("wall=#", "   012\n 0 ..#\n 1 #..\n 2 .#.").unwrap().notes;
    let layouts: Vec<_> = rulers.iter().filter_map(Note::overruled_by).collect();
    assert_eq!(layouts, [new().skip_lines(1), new().skip_columns(3)]);
    for labels in ["..#  1\n#..  2\n.#. 10", "..# 1 \n#.. 2 \n.#. 10"] {
        check(notes, &[("wall=#", labels, "the last column as cells")]);
    }
}

#[test]
fn what_no_layout_drops_can_be_confirmed() {
    let strict = || Layout::new().strict(true);
    for (text, layout) in [
        ("+---+\n|..#|\n|#..|\n+---+", Some(strict())),
        ("4 5\n┌───┐\n│. #│\n│#..│\n└───┘", Some(strict().skip_lines(1))),
        ("..#|\n#..|", Some(strict())),
        (". . #\n# . .\n= = =", Some(strict().separator(Separator::Blanks))),
        ("..#\n\n#..\n\n===", None),
    ] {
        let guessed = read("wall=#", text).unwrap();
        let of_edges = guessed.notes.iter().filter(|note| !matches!(note, Note::Remarks { .. }));
        let [Note::Doubt { confirmed_by, .. }] = Vec::from_iter(of_edges)[..] else {
            panic!("{text:?}: {:?}", guessed.notes)
        };
        assert_eq!(*confirmed_by, layout, "{text:?}");
        if let Some(layout) = layout {
            let stated = options("wall=#").layout(layout).read(text.as_bytes()).unwrap();
            assert_eq!((stated.grid, stated.notes), (guessed.grid, vec![]), "{text:?}");
        }
    }
}

#[test]
fn advice_leaves_out_a_frame_and_keeps_out_a_title() {
    let framed = read("wall=# skip-lines=1", "   012\n  +---+\n0 |..#|\n1 |#..|\n  +---+").unwrap();
    assert!(framed.notes.iter().filter_map(Note::overruled_by).all(|it| it.separator.is_none()));

    let text = "The first maze:\n2 2\n0 1\n1 0";
    let instead = read("wall=1", text).unwrap().notes[1].overruled_by().unwrap();
    let stated = options("wall=1").layout(instead).read(text.as_bytes()).unwrap();
    assert_eq!(stated.grid.to_string(), "..\n.#\n#.");
}

#[test]
fn a_size_line_counts_the_cells_that_the_layout_leaves() {
    for (flags, text) in [
        ("many wall=1 skip-columns=1", "3 2\na 0 1\nb 0 0\nc 1 0\n"),
        ("many wall=1 separator=:", "3 2\n0:1\n0:0\n1:0\n"),
        ("many skip-columns=2", "2 3\na .#\nb ..\nc #.\n"),
    ] {
        assert_eq!(read_all(flags, text.repeat(2).as_bytes()), [".#/../#."; 2], "{flags}");
    }
}

#[test]
fn a_first_row_that_may_count_the_grids_earns_a_note() {
    let text = format!("10\n{}", "00\n01\n\n".repeat(10));
    let mut reader = options("many wall=1").reader(text.as_bytes()).unwrap();
    reader.for_each_run(|_| Ok::<_, wallfall::grid::io::ReadError>(())).unwrap();
    assert_eq!(reader.notes()[0].overruled_by(), Some(Layout::new().skip_lines(1)));
}

#[test]
fn thousands_of_marks_can_stay_bits() {
    let text = format!("S{}\n", ".".repeat(99)).repeat(100);
    let options = options("start=S goal=. goal=0,0");
    let listed = options.read(text.as_bytes()).unwrap();
    let compact = options.compact_ends(true).read(text.as_bytes()).unwrap();
    assert_eq!((&compact.starts, compact.goals.len()), (&listed.starts, 0));
    let [Some(Ends::Same(_)), Some(goals @ Ends::Sets(_))] = compact.ends() else { panic!() };
    assert_eq!(goals.cells(0).collect::<Vec<Point>>(), listed.goals);
}
