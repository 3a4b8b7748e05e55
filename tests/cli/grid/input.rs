//! What the command adds to the reader's errors and notes.

use std::fs;

use crate::common::command::wallfall;
use crate::common::data_folder;

#[test]
fn errors_and_notes_give_the_flags() {
    for (flags, input, advice) in [
        ("", "01\n10", "give --open 0 or --wall 0"),
        ("", "####\n#  #\n## #", "--wall"),
        ("", "..\n..\n\n..", "--batch reads them all"),
        ("", "[\"..\"]\n[\"..\"]", "--batch reads them all"),
        ("--goal 2,1", "...\n...", "--goal 2,1 is off the grid"),
        ("--open .SE", ".S\nE.", "the ends are the corners; --start S --goal E uses the marks"),
        ("", "o#\n..", "--open lists the characters that are free"),
        ("--batch", "..\n\n..\n.", "<stdin>:4:2: grid 2: expected 2 cells"),
    ] {
        let stderr = wallfall(&format!("grid {flags}")).pipe(input).stderr;
        assert!(stderr.contains(advice), "{input:?}: {stderr}");
    }
    assert_eq!(wallfall("grid --open .SE --print regions").pipe(".S\nE.").stderr, "");
}

#[test]
#[ignore = "needs WALLFALL_DATA"]
fn grids_as_people_bring_them() {
    let folder = data_folder().join("cases/brought");
    let run = |file: &str, flags: &str| {
        wallfall(&format!("grid {flags}")).args([folder.join(file)]).run()
    };
    let clean = run("clean.txt", "--print distances").text();
    let index = fs::read_to_string(folder.join("index.tsv")).unwrap();
    assert!(index.lines().count() > 1);
    for row in index.lines().skip(1) {
        let [file, flags, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        // The index says in its own words what a message is about.
        let topics = [
            ("three tones", "more than two tones"),
            ("an empty cell", "an empty cell"),
            ("--batch", "--batch"),
            ("gzip", "gzip"),
            ("no cell holds G", "no cell holds the mark \"G\""),
            ("--start S --goal E", "--start S --goal E"),
            ("drawn maze", "distances count characters"),
        ];
        let message = || topics.iter().find(|(topic, _)| expected.contains(topic)).expect(row).1;
        match expected.split_once(": ") {
            None => {
                assert_eq!(run(file, &format!("{flags} --print distances")).text(), clean, "{row}")
            }
            Some(("distance", distance)) => {
                assert_eq!(run(file, flags).text().trim(), distance, "{row}")
            }
            Some(("refuse", _)) => assert_eq!(run(file, flags).assert_refused(message()), b""),
            Some(("note", note)) => {
                let outcome = run(file, flags);
                assert!(outcome.stderr.contains(message()), "{row}: {}", outcome.stderr);
                let distance = format!("({})", outcome.text().trim());
                assert!(!note.contains('(') || note.contains(&distance), "{row}: {distance}");
            }
            Some(_) => panic!("{row}"),
        }
    }
}
