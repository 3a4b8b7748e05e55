//! `--svg`, `--play`, and `--print picture` among moving walls.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use crate::Folder;
use crate::common::command::wallfall;

const MAZE: &str = ".#..\n...#\n##.#\n.#..\n";
const FIRE: &str = "S..#\n.#.F\nE#..\n";

#[test]
fn each_subject_has_a_picture_of_its_own_with_no_script() {
    let pictures = [
        ("--print distance", "6 moves from 0,0 to 3,3"),
        ("--print bfs", "BFS visit 4: queue of 2"),
        ("--print dfs", "DFS visit 7: stack of 5"),
        ("--print labels", "2 regions"),
        ("--fall --start 0,0", "second 1"),
        ("--weight .=2", "at a cost of 12"),
    ]
    .map(|(flags, words)| {
        let svg = wallfall(&format!("grid --svg - {flags}")).pipe(MAZE).text();
        assert!(svg.starts_with("<svg ") && svg.contains(words), "{flags}");
        assert!(!["<script", "href", "NaN", "@import"].iter().any(|text| svg.contains(text)));
        svg
    });
    assert_eq!(BTreeSet::from(pictures).len(), 6);
}

#[test]
fn moving_walls_are_printed_second_by_second() {
    let expected = "\
second 0    second 1    second 2
@..#        oo.#        *oF#
.#.F        @#FF        *#FF
G#..        G#.F        @#FF

# wall  F spreading wall  o reachable  @ player  * route  G goal
2 seconds from 0,0 to 2,0
";
    let fire = "grid --start S --goal E --spread F";
    assert_eq!(wallfall(&format!("{fire} --print picture")).pipe(FIRE).text(), expected);
    let played = wallfall(&format!("{fire} --play")).pipe(FIRE);
    assert!(played.stderr.contains("--play needs stdout to be a terminal"));
    assert_eq!(played.text(), format!("{expected}2\n"));
}

#[test]
fn a_pipe_gets_one_picture_of_falling_walls_unless_they_are_played() {
    let still = wallfall("grid --fall --print picture").pipe("#.\n..\n..\n");
    assert!(still.stderr.contains("--play shows each second"));
    assert_eq!(still.text().lines().count(), 3);
    let played = wallfall("grid --fall --print picture --play").pipe("#.\n..\n..\n").text();
    assert!(played.starts_with("second 0") && played.contains("v falling wall"), "{played}");
}

#[test]
fn what_is_played_takes_the_place_of_its_list_unless_that_has_a_file() {
    let folder = Folder::new();
    let played = folder.wallfall("grid --print bfs --play").pipe(MAZE).text();
    assert!(played.ends_with("BFS visits 9 cells; its tree reaches 3,3 in 6 moves\n"));
    assert_eq!(
        folder.wallfall("grid --print bfs --play -o a --svg a.svg").pipe(MAZE).text(),
        played
    );
    assert_eq!(folder.read("a"), wallfall("grid --print bfs").pipe(MAZE).text());
    assert!(fs::metadata(folder.path("a.svg")).is_ok());
}

#[test]
fn what_cannot_be_played_is_refused() {
    for (flags, cause) in [
        ("", "--play needs --print bfs, --print dfs or moving walls"),
        ("--print labels", "--play needs"),
        ("--print dfs --svg -", "cannot both have stdout"),
        ("--print dfs --batch", "--play is for one grid"),
    ] {
        wallfall(&format!("grid --play {flags}")).pipe(MAZE).assert_refused(cause);
    }
}

#[test]
fn the_manuals_pictures_are_what_is_drawn() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let gusts = "--drift=>=0,1 --drift=<=0,-1 --drift=v=1,0 --drift=^=-1,0 --wrap=inside";
    for (name, flags) in [
        ("bfs", "room.txt --print bfs"),
        ("dfs", "room.txt --print dfs"),
        ("valley", &format!("valley.txt --start S --goal E {gusts}")),
    ] {
        let command = wallfall(&format!("grid --svg - examples/{flags}"));
        let drawn = command.with(|command| command.current_dir(root)).run().text();
        assert!(
            drawn == fs::read_to_string(root.join(format!("docs/{name}.svg"))).unwrap(),
            "{name}"
        );
    }
}
