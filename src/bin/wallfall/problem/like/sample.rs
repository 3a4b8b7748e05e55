//! The sample, and the check that the flags give its answer.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use wallfall::grid::io::{Layout, Problem, ReadError};

use super::statement::{Contents, Statement};
use super::suggest::suggestions;
use crate::grid::check_route::brief;
use crate::grid::input::{explain, print_notes};
use crate::io::input::Input;
use crate::io::report::advise;
use crate::problem::{are_close, normalized};
use crate::runner::judge::trusted_output;
use crate::runner::program::Program;

/// In bytes.
const MAX_SAMPLE: u64 = 4 << 20;
/// A longer sample is not worth solving in hundreds of ways.
const MAX_GUESSED: usize = 64 << 10;

const NO_SUGGESTION: &str = "no change to --plus, --none, --answer, --open, --moves or --print gives \
    the sample's answer; if `wallfall grid` cannot solve this problem, give `wallfall stress` a \
    correct program with --against";

pub struct Sample<'a> {
    input: Input<'a>,
    /// With plain line ends, one of them last.
    pub text: String,
    /// Its file, and its text.
    answer: Option<(PathBuf, String)>,
}

impl<'a> Sample<'a> {
    pub fn load(path: &'a Path) -> Result<Self> {
        let beside = ["out", "ans"].map(|extension| path.with_extension(extension));
        let answer = beside.into_iter().find(|other| other != path && other.is_file());
        let answer = answer.map(|path| read_text(&path).map(|text| (path, text)));
        Ok(Self {
            input: Input::new(Some(path), ""),
            text: read_text(path)?,
            answer: answer.transpose()?,
        })
    }

    /// How it is laid out, and the text of each of its cells.
    pub fn layout(&self, statement: &Statement) -> Result<(Layout, Vec<&str>)> {
        statement.options().sniff(&self.text).map_err(|error| match &error {
            ReadError::Invalid(fault) if fault.problem == Problem::UnevenSample => anyhow!(
                "its rows have labels, such as their numbers, or are not all formatted alike; give \
                 a sample whose rows hold only cells"
            ),
            _ => error.into(),
        })
    }

    /// Returns what the sample holds, if its answer is one that would be accepted.
    pub fn check(&self, statement: &Statement, reference: Option<&Program>) -> Result<Contents> {
        let advice = || {
            let is_worth_guessing = reference.is_none() && self.text.len() <= MAX_GUESSED;
            let (_, wanted) = self.answer.as_ref().filter(|_| is_worth_guessing)?;
            let flags = suggestions(statement, &self.text, wanted)?;
            Some(format!("{flags} would give the sample's answer"))
        };
        let blame = |error: ReadError| match advice() {
            Some(advice) => advise(self.input.blame(error), advice),
            None if statement.batch && has_lines_of_numbers(&self.text) => advise(
                self.input.blame(error),
                "--batch does not support lines of numbers between a size line and the rows; \
                 without --batch, a sample of one grid may have them",
            ),
            None => explain(self.input, error, statement.batch),
        };
        let read = statement.contents(&self.text);
        let (contents, reader) =
            read.map_err(|error| error.downcast().map_or_else(|other| other, blame))?;
        print_notes(self.input, &reader, statement.print.question().uses_starts());
        ensure!(!contents.grids.is_empty(), "{} has no grid", self.input.name());

        let Some((path, wanted)) = &self.answer else { return Ok(contents) };
        let is_right = |claim: &str| {
            let right = statement.output_like(&self.text, claim);
            right.is_ok_and(|right| normalized(right) == normalized(claim))
        };
        let (who, found) = match reference {
            Some(program) => {
                let output = trusted_output(program, self.text.as_bytes(), None)?;
                let differs_in_routes = is_right(&output) && is_right(wanted);
                (
                    "the program of --against gives",
                    if differs_in_routes { wanted.clone() } else { output },
                )
            }
            None => ("these flags give", statement.output_like(&self.text, wanted)?),
        };
        let (found, wanted) = (normalized(found), normalized(wanted));
        if found == wanted || contents.has_float_weights && are_close(&found, &wanted) {
            return Ok(contents);
        }
        let advice = advice().or(reference.is_none().then(|| NO_SUGGESTION.into()));
        let advice = advice.map_or(String::new(), |advice| format!("; {advice}"));
        bail!("{} says {}, but {who} {}{advice}", path.display(), brief(&wanted), brief(&found))
    }
}

/// Whether the first size line is followed by numbers that are no row, as `0 0 2 3` after `3 5`.
fn has_lines_of_numbers(text: &str) -> bool {
    let numbers = |line: &str| -> Option<Vec<usize>> {
        line.split_whitespace()
            .map(|word| Some(word.parse::<isize>().ok()?.unsigned_abs()))
            .collect()
    };
    let is_count = |line: &&str| numbers(line).is_some_and(|numbers| numbers.len() == 1);
    let mut lines = text.lines().filter(|line| !line.trim().is_empty()).peekable();
    lines.next_if(is_count);
    let (Some(size), Some(line)) = (lines.next().and_then(numbers), lines.next()) else {
        return false;
    };
    let Some(found) = numbers(line) else { return false };
    let cells = if found.len() == 1 { line.trim().len() } else { found.len() };
    let rows_are_symbols = lines.next().is_some_and(|next| numbers(next).is_none());
    !size.contains(&cells) || found.len() > 1 && rows_are_symbols
}

fn read_text(path: &Path) -> Result<String> {
    let (input, mut bytes) = (Input::new(Some(path), ""), Vec::new());
    let name = input.name();
    input
        .open()?
        .take(MAX_SAMPLE + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(
        bytes.len() as u64 <= MAX_SAMPLE,
        "{name} is over {} MiB; a small sample will do",
        MAX_SAMPLE >> 20
    );
    let text = String::from_utf8(bytes)
        .map_err(|_| anyhow!("{name} is not UTF-8 text, as a sample must be"))?;
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    Ok(format!("{}\n", text.trim_end_matches('\n')))
}
