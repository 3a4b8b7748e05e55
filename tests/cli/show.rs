//! `show`.

use crate::*;

#[test]
fn a_trapped_game_in_plain_ascii() {
    let expected = "\
second 0           second 1
. . . . . . . G    . . . . . . . G
. . . . . . . .    . . . . . . . .
. . . . . . . .    . . . . . . . .
. . . . . . . .    . . . . . . . .
. . . . . . . .    . . . . . . . .
. . . . . . . .    . . . . . . . .
# # . . . . . .    . . . . . . . .
o . . . . . . .    X X . . . . . .

# wall  X wall that ends the game  o reachable  G goal
Trapped at second 1: walls fall on every cell in reach.
";
    assert_eq!(wallfall("show --board 2").pipe(THREE).text(), expected);
    assert_eq!(wallfall("show --board 2 --play").pipe(THREE).text(), expected);
    assert!(
        wallfall("show")
            .pipe("0x0100000000000000")
            .text()
            .ends_with("a wall stands on the start.\n")
    );
    wallfall("show --board 4").pipe(THREE).assert_refused("cannot show board 4: <stdin> has 3");
}

#[test]
fn frames_wrap_to_the_width_and_colour_is_only_on_request() {
    let show = |variables: &[(&str, &str)]| {
        wallfall("show").with(|command| command.envs(variables.to_vec())).pipe(THREE).text()
    };
    for (columns, rows_of_frames) in [(33, 9), (34, 5), (80, 3), (200, 1)] {
        let text = show(&[("COLUMNS", &columns.to_string())]);
        assert_eq!(text.lines().filter(|line| line.starts_with("second")).count(), rows_of_frames);
        assert!(text.lines().rev().skip(1).all(|line| line.len() <= columns), "{text}");
        assert!(text.ends_with("Escapable in 8 seconds: stay NE NE NE NE NE NE NE.\n"));
    }
    assert!(show(&[("CLICOLOR_FORCE", "1")]).contains('\x1b'));
    assert_eq!(show(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), show(&[]));
}

#[test]
fn what_follows_the_board_in_a_file_is_mentioned() {
    let folder = Folder::new();
    folder.write("three", THREE).write("nine-rows", "........\n".repeat(9));
    assert!(folder.wallfall("show three").run().stderr.contains("--board N"));
    assert_eq!(folder.wallfall("show three --board 1").run().stderr, "");
    folder.wallfall("show nine-rows").run().assert_refused("wrong rows");
}

#[test]
fn the_svg_replaces_its_file_only_if_all_goes_well() {
    let folder = Folder::new();
    folder.write("nine-rows", "........\n".repeat(9)).write("a.svg", "old");
    folder.wallfall("show nine-rows --svg a.svg").run().assert_refused("cut short");
    assert_eq!(folder.read("a.svg"), "old");
    if cfg!(unix) {
        let stdout = fs::File::options().append(true).open(folder.path("a.svg")).unwrap();
        let both = folder.wallfall("show --svg a.svg").with(|command| command.stdout(stdout));
        both.pipe(THREE).assert_refused("a.svg is also stdout");
    }
}

#[test]
fn the_readers_notes_are_passed_on() {
    let stderr = wallfall("show").pipe(format!("Case 1\n{THREE}")).stderr;
    assert_eq!(stderr, "note: <stdin>: skipped a remark on line 1\n");
}

#[test]
fn the_svg_is_self_contained_and_its_keyframes_never_collide() {
    for (board, verdict) in [
        (common::SLOWEST, "Escapable in 14 seconds"),
        (0xff, "Trapped at second 7"),
        (!0, "Trapped at second 0"),
    ] {
        let svg = wallfall("show --svg -").pipe(format!("{board:#x}")).text();
        assert!(svg.starts_with("<svg") && svg.contains(&format!(">{verdict}<")));
        assert!(!["<script", "href", "NaN", "@import"].iter().any(|text| svg.contains(text)));
        for keyframes in svg.lines().filter(|line| line.starts_with("@keyframes")) {
            let times: Vec<f32> = keyframes
                .split(['{', '}'])
                .filter_map(|part| part.strip_suffix('%')?.parse().ok())
                .collect();
            assert!(
                times.is_sorted_by(|a, b| a < b) && times.last() == Some(&100.0),
                "{keyframes}"
            );
        }
    }
}
