//! What `stress` tells the user. It holds no times, so one seed always gives one report.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::styling::{AnsiColor, Style};
use indicatif::HumanCount;

use super::child::Ending;
use super::diagnose::Diagnosis;
use super::judge::{Failure, Judge, Kind, MAX_OUTPUT};
use super::plan::Plan;
use super::reduce::Reduced;
use crate::io::report::printable;
use crate::picture::{Story, terminal};

const PASSED: Style = AnsiColor::Green.on_default().bold();
const FAILED: Style = AnsiColor::Red.on_default().bold();
const BOLD: Style = Style::new().bold();

/// How much of the program's own output is shown: lines, and characters of each.
const SHOWN: (usize, usize) = (12, 160);
/// A longer input is too much for a command line.
const MAX_REPLAYED_BOARDS: usize = 8;

pub struct Report<'a> {
    pub judge: &'a Judge<'a>,
    pub plan: &'a Plan,
    /// How many boards were answered rightly before the first failure, or in all.
    pub tried: u64,
    pub finding: Option<Finding>,
}

pub struct Finding {
    pub reduced: Reduced,
    pub diagnosis: Option<Diagnosis>,
    pub saved_as: Option<PathBuf>,
}

impl Report<'_> {
    pub fn json(&self) -> String {
        let failure = self.finding.as_ref().map(|Finding { reduced, .. }| {
            let kind = match reduced.failure.kind {
                Kind::Wrong => "wrong",
                Kind::Crash => "crash",
                Kind::Timeout => "timeout",
                Kind::OutputLimit => "output-limit",
            };
            let board = reduced.failure.last_board().bits();
            format!(r#","kind":"{kind}","board":"{board:#018x}","flaky":{}"#, reduced.flaky)
        });
        let (passed, tried, seed) = (failure.is_none(), self.tried, self.plan.seed);
        format!(
            "{{\"passed\":{passed},\"tried\":{tried},\"seed\":{seed}{}}}\n",
            failure.unwrap_or_default()
        )
    }

    pub fn text(&self) -> String {
        let kinds = self.plan.breakdown(self.tried + u64::from(self.finding.is_some()));
        let kinds: Vec<String> =
            kinds.iter().map(|&(count, kind)| format!("{} {kind}", HumanCount(count))).collect();
        let tried = format!("(boards tried: {}; seed {})", kinds.join(", "), self.plan.seed);
        let Some(Finding { reduced, diagnosis, saved_as }) = &self.finding else {
            return format!("{PASSED}Passed:{PASSED:#} every answer was right {tried}.\n");
        };
        let failure = &reduced.failure;
        let mut parts = vec![
            format!(
                "{FAILED}{}{FAILED:#} on board {} {tried}.\n{}\n",
                self.title(failure),
                HumanCount(self.tried + 1),
                shrinking(reduced)
            ),
            self.exchange(failure),
            terminal::frames(&Story::of(failure.last_board()), terminal::width()),
        ];
        parts.extend(diagnosis.as_ref().map(|Diagnosis { mistakes, answers }| {
            let habits: Vec<&str> = mistakes.iter().map(|mistake| mistake.habit()).collect();
            format!(
                "On all {} boards tried, it {BOLD}behaves like a solver that {}{BOLD:#}.\n",
                HumanCount(*answers),
                habits.join(", or that ")
            )
        }));
        if diagnosis.is_none() && reduced.trusted_evidence().is_some() {
            parts.push("No mistake that wallfall knows explains its answers.\n".into());
        }
        parts.extend(saved_as.as_ref().map(|path| {
            format!("Saved, before shrinking, as {}\n", printable(&path.to_string_lossy()))
        }));
        parts.push(self.replay(failure));
        parts.join("\n")
    }

    fn title(&self, failure: &Failure) -> String {
        match failure.run.ending {
            Ending::TimedOut => {
                format!("Timeout ({} s)", self.judge.time_for(&failure.boards).as_secs_f64())
            }
            Ending::TooMuchOutput => format!("Output limit ({} MiB)", MAX_OUTPUT >> 20),
            Ending::Exited(status) if failure.kind == Kind::Crash => format!("Crash ({status})"),
            Ending::Exited(_) => "Wrong answer".into(),
        }
    }

    /// The board, and what should have and did come back.
    fn exchange(&self, failure: &Failure) -> String {
        let expected = self.judge.spelling.answers(&failure.boards);
        let mut text = block("Board", &self.judge.spelling.rows(&[failure.last_board()]), false);
        text += &block("Expected output", expected.as_bytes(), failure.boards.len() > 1);
        text += &block("Actual output", &failure.run.stdout, failure.boards.len() > 1);
        if !failure.run.stderr.is_empty() {
            text += &block("Its stderr", &failure.run.stderr, true);
        }
        text
    }

    fn replay(&self, failure: &Failure) -> String {
        if failure.boards.len() > MAX_REPLAYED_BOARDS {
            return format!(
                "To replay it, run again with --seed {0}; with --save DIR the input is kept.\n",
                self.plan.seed
            );
        }
        let input =
            String::from_utf8_lossy(&self.judge.input(&failure.boards)).replace('\n', "\\n");
        let command: Vec<String> = self.judge.command.iter().map(|word| quoted(word)).collect();
        format!("To replay it:\n  printf '{input}' | {}\n", command.join(" "))
    }
}

fn shrinking(Reduced { failure, original, flaky, .. }: &Reduced) -> String {
    let (before, after) = (original.walls().len(), failure.last_board().walls().len());
    let walls = match after {
        _ if *flaky => {
            "The program is flaky: on the same input it did not fail like this every time.".into()
        }
        0 => "It fails on the empty board.".into(),
        _ if before == after => "No single wall can be removed.".into(),
        _ => format!("Shrunk from {before} walls to {after}; no single wall can be removed."),
    };
    match failure.boards.len() - 1 {
        0 => walls,
        earlier => format!(
            "{walls}\nIt fails only as the last of {} boards in one run: is the count line read, is state kept between boards, or is time short?",
            earlier + 1
        ),
    }
}

/// A titled, indented and escaped copy of the first or the `last` few lines of `bytes`.
fn block(title: &str, bytes: &[u8], last: bool) -> String {
    let text = String::from_utf8_lossy(bytes);
    let lines: Vec<&str> = text.lines().collect();
    let skipped = if last { lines.len().saturating_sub(SHOWN.0) } else { 0 };
    let indented = |line: &&str| match line.char_indices().nth(SHOWN.1) {
        Some((end, _)) => format!("  {} (cut)\n", printable(&line[..end])),
        None => format!("  {}\n", printable(line)),
    };
    let shown: String = lines.iter().skip(skipped).take(SHOWN.0).map(indented).collect();
    let remark = match lines.len() {
        0 => " nothing",
        count if count <= SHOWN.0 => "",
        _ if last => " (its end)",
        _ => " (its start)",
    };
    format!("{BOLD}{title}:{BOLD:#}{remark}\n{shown}")
}

/// `word` as one word of a shell command, with nothing in it that a terminal would act on.
fn quoted(word: &OsStr) -> String {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-+./:,@%".contains(byte);
    match word.to_str().filter(|&text| printable(text) == text) {
        Some(text) if !text.is_empty() && text.as_bytes().iter().all(is_plain) => text.into(),
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        None => format!("$'{}'", word.as_encoded_bytes().escape_ascii()),
    }
}
