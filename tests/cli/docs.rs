//! Runs every `console` block of the README and the docs, and checks the command's own manuals.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::common::command::wallfall;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// In expected output, a line that stands for any lines at all.
const ELIDED: &str = "[...]\n";

fn fits(mut found: &str, expected: &str) -> bool {
    let parts: Vec<&str> = expected.split(ELIDED).collect();
    let [first, middle @ .., last] = parts.as_slice() else { return found == expected };
    found.starts_with(first)
        && middle.iter().all(|part| found.split_once(part).map(|(_, rest)| found = rest).is_some())
        && found.ends_with(last)
}

#[test]
fn console_examples_print_what_they_say() {
    let docs =
        fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension().unwrap() == "md")
        .chain([Path::new(ROOT).join("README.md")]);
    let binaries = Path::new(env!("CARGO_BIN_EXE_wallfall")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap());
    let mut commands = 0;
    for page in pages {
        let (folder, text) = (tempfile::tempdir().unwrap(), fs::read_to_string(&page).unwrap());
        std::os::unix::fs::symlink(
            Path::new(ROOT).join("examples"),
            folder.path().join("examples"),
        )
        .unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let example = format!("{example}\n");
            let (command, expected) = example.split_once('\n').unwrap();
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1; {command}")])
                .current_dir(&folder)
                .env("PATH", &path);
            let output = shell.env("NO_COLOR", "1").env_remove("COLUMNS").output().unwrap();
            let found = String::from_utf8(output.stdout).unwrap();
            assert!(fits(&found, expected), "{}: `{command}` printed\n{found}", page.display());
            commands += 1;
        }
    }
    assert!(commands > 15);
}

#[test]
fn the_readmes_picture_is_what_show_draws() {
    let drawn = wallfall("show examples/boards.txt --board 3 --svg -")
        .with(|command| command.current_dir(ROOT))
        .run()
        .text();
    assert!(drawn == fs::read_to_string(Path::new(ROOT).join("docs/escape.svg")).unwrap());
}

#[test]
fn help_completions_and_the_man_page_cover_every_subcommand() {
    let (completions, page) =
        (wallfall("completions bash").run().text(), wallfall("man").run().text());
    for (name, flag) in [
        ("solve", "engine"),
        ("convert", "only"),
        ("show", "play"),
        ("generate", "unique"),
        ("count", "walls"),
        ("stress", "timeout"),
        ("suite", "layout"),
        ("bench", "sides"),
        ("grid", "scen"),
    ] {
        let help = wallfall(&format!("{name} --help")).run().text();
        assert!(
            help.contains("Examples:\n  wallfall") && help.contains(&format!("--{flag}")),
            "{help}"
        );
        let examples = help.split_once("Examples:\n").unwrap().1;
        assert!(examples.lines().all(|line| line.len() < 80), "it would wrap: {examples}");
        assert!(
            completions.contains(&format!("--{flag}")) && page.contains(&format!("\\-\\-{flag}"))
        );
    }
    let kernel = wallfall::batch::Engine::default();
    assert!(wallfall("--version").run().text().ends_with(&format!("(kernel: {kernel})\n")));
    assert!(!page.contains("(kernel: "));
}
