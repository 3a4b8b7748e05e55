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
        ("--wall #", "012\n.#.\n...", "--skip-lines 1 overrides this"),
        ("--wall #", ".|#\n.|.", "--separator '|' overrides this"),
        ("--wall 0", "1,1\n2,1\n3,1", "--skip-columns 0 overrides this"),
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

#[test]
fn many_marks_answer_as_few_do() {
    let floor = format!("S{}\n", "#".repeat(99)) + &format!("o{}\n", ".".repeat(99)).repeat(99);
    let run = |flags: &str| wallfall(&format!("grid --wall # {flags}")).pipe(&floor).text();
    assert_eq!(run("--start S --goal ."), "2\n");
    assert_eq!(run("--start S --goal . --goal 1,0"), "1\n");
    assert_eq!(run("--start . --goal S --print route"), "1,1\n1,0\n0,0\n");
    assert!(run("--start 0,0 --start . --print dfs").starts_with("0,0\n1,0\n"));
}

#[test]
#[ignore = "needs WALLFALL_DATA"]
fn files_that_are_easy_to_misread() {
    let folder = data_folder().join("cases/misread");
    let index = fs::read_to_string(folder.join("index.tsv")).unwrap();
    assert!(index.lines().count() > 1);
    for row in index.lines().skip(1) {
        let [file, flags, expected] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{row}")
        };
        let command = wallfall(format!("grid {file} {flags}").trim_end());
        let outcome = command.with(|command| command.current_dir(&folder)).run();
        let printed = String::from_utf8_lossy(&outcome.stdout);
        let is_answer = |answer: &str| {
            outcome.code == 0 && printed.split_whitespace().eq(answer.split_whitespace())
        };
        let message = outcome.stderr.replace(file, "");
        let names_a_flag =
            ["--skip-", "--separator", "--strict"].iter().any(|flag| message.contains(flag));
        let is_right = match expected.split_once(':').unwrap_or((expected, "")) {
            ("answer", answer) => is_answer(answer),
            ("doubt", answer) => is_answer(answer) || names_a_flag,
            ("message", words) => message.contains(words.trim()),
            ("refuse", _) => outcome.code == 2,
            _ => panic!("{row}"),
        };
        assert!(is_right, "{row}: {printed}{}", outcome.stderr);
    }
}
