//! Other people's cases, from the folder that `WALLFALL_DATA` names. Run them with `--ignored`.

use wallfall::batch::Engine;

use crate::*;

fn files(folder: &str) -> Vec<PathBuf> {
    let files: Vec<_> = fs::read_dir(common::data_folder().join(folder))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(!files.is_empty());
    files
}

#[test]
#[ignore = "needs WALLFALL_DATA"]
fn judges_answers_are_matched_in_both_spellings_on_every_engine() {
    let cases = fs::read_to_string(common::data_folder().join("cases/published.jsonl")).unwrap();
    assert!(!cases.is_empty());
    for case in cases.lines().map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()) {
        let (input, expected) =
            (case["input"].as_str().unwrap(), case["expected"].as_str().unwrap().trim());
        assert_eq!(wallfall("").pipe(input).text(), format!("{expected}\n"), "{input}");
        let (input, expected) = (
            input.replace('S', "#").replace(['M', 'A'], "."),
            expected.replace("WIN", "1").replace("LOSE", "0"),
        );
        for engine in Engine::available() {
            assert_eq!(
                wallfall(&format!("--engine {engine}")).pipe(&input).text().trim(),
                expected,
                "{input}"
            );
        }
    }
}

#[test]
#[ignore = "needs WALLFALL_DATA"]
fn pasted_files_are_read_and_damaged_ones_refused() {
    for file in files("cases/pasted") {
        assert_eq!(wallfall("").args([&file]).run().text(), "1\n0\n1\n", "{file:?}");
    }
    for file in files("cases/refused") {
        let cause = match file.file_stem().unwrap().to_str().unwrap() {
            "count-too-high" => "expected 4 boards",
            "cut-short" | "seven-rows-then-nine" => "cut short",
            "digits" => "--open",
            "seventeen-hex-digits" => "found 17",
            "short-row" => "found 7",
            "sixty-three-cells" => "found 63",
            "stray-letter" => "found 'o'",
            other => panic!("no cause is listed for {other}"),
        };
        wallfall("").args([&file]).run().assert_refused(cause);
    }
}
