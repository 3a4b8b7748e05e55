//! What a program read or wrote, cut and escaped for a report.

use crate::io::report::{BOLD, printable};

/// How many lines are shown of an output and of an input, and how many characters of each.
const OUTPUT_LINES: usize = 12;
const INPUT_LINES: usize = 40;
const CHARACTERS: usize = 160;

/// Words, in lower case, of the line that says why a program died.
const CAUSES: [&str; 6] = ["error", "exception", "panic", "terminate called", "assert", "overflow"];

pub fn input_block(title: &str, input: &[u8]) -> String {
    lines_from(title, &String::from_utf8_lossy(input), 0, INPUT_LINES)
}

/// The expected output and the actual one, from just before the first line in which they differ.
pub fn output_blocks(expected: &str, actual: &[u8]) -> String {
    let actual = String::from_utf8_lossy(actual);
    let is_same = |(one, other): &(&str, &str)| one.split_whitespace().eq(other.split_whitespace());
    let same = expected.lines().zip(actual.lines()).take_while(is_same).count();
    let first = if same < OUTPUT_LINES { 0 } else { same - OUTPUT_LINES / 2 };
    lines_from("Expected output", expected, first, OUTPUT_LINES)
        + &lines_from("Actual output", &actual, first, OUTPUT_LINES)
}

/// The part of `stderr` with the cause of a crash, or else its end.
pub fn stderr_block(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    let lines = without_outer_frames(&text);
    if lines.is_empty() {
        return String::new();
    }
    let is_cause = |line: &&str| CAUSES.iter().any(|cause| line.to_lowercase().contains(cause));
    let cause = lines.iter().position(is_cause).map(|line| line.saturating_sub(OUTPUT_LINES / 3));
    let first = lines.len().saturating_sub(OUTPUT_LINES).min(cause.unwrap_or(usize::MAX));
    lines_from("Its stderr", &lines.join("\n").replace('\t', "    "), first, OUTPUT_LINES)
}

/// Keeps one frame of each stack trace: the innermost that is not in a runtime's own code.
fn without_outer_frames(text: &str) -> Vec<&str> {
    let (mut kept, mut lines) = (Vec::new(), text.trim_end().lines().peekable());
    while let Some(line) = lines.next() {
        if line.starts_with("  File \"") {
            // Python's last frame is the innermost, and has its source on the lines under it.
            let mut frame = vec![line];
            while let Some(line) = lines.next_if(|line| line.starts_with("  ")) {
                if line.starts_with("  File \"") {
                    frame.clear();
                }
                frame.push(line);
            }
            kept.extend(frame);
        } else if is_frame(line) {
            let rest = std::iter::from_fn(|| lines.next_if(|line| is_frame(line)));
            let trace: Vec<_> = [line].into_iter().chain(rest).collect();
            let is_runtime = |line: &str| {
                ["at java.", "at jdk.", "node:", "/rustc/", "at System."]
                    .iter()
                    .any(|mark| line.contains(mark))
            };
            let has_place = |line: &str| line.contains(['.', '/']);
            kept.push(
                trace.into_iter().find(|line| has_place(line) && !is_runtime(line)).unwrap_or(line),
            );
        } else {
            kept.push(line);
        }
    }
    kept
}

/// An indented `at ...` (Java, JavaScript, C#), `from ...` (Ruby), `#3 ...` (sanitizers) or `3: ...`
/// (Rust).
fn is_frame(line: &str) -> bool {
    let Some((word, _)) = line.trim_start().split_once(' ') else { return false };
    let number = word.strip_prefix('#').or(word.strip_suffix(':'));
    line.starts_with(char::is_whitespace)
        && (matches!(word, "at" | "from" | "...")
            || number.is_some_and(|number| number.parse::<u32>().is_ok()))
}

/// A titled, indented and escaped copy of `most` lines.
fn lines_from(title: &str, text: &str, first: usize, most: usize) -> String {
    let indented = |line: &str| match line.char_indices().nth(CHARACTERS) {
        Some((end, _)) => format!("  {} (cut)\n", printable(&line[..end])),
        None => format!("  {}\n", printable(line)),
    };
    let shown: String = text.lines().skip(first).take(most).map(indented).collect();
    let remark = match text.lines().count() {
        0 => " nothing".into(),
        count if first == 0 && count <= most => String::new(),
        count => format!(" (lines {} to {} of {count})", first + 1, count.min(first + most)),
    };
    format!("{BOLD}{title}:{BOLD:#}{remark}\n{shown}")
}
