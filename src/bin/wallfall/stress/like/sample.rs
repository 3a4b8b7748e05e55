//! The sample, and the check that the flags give its answer.

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use wallfall::grid::testing::Case;
use wallfall::grid::{Diagonals, Moves, Question};

use super::header;
use super::statement::{Statement, cases, name, printed};
use crate::grid::input::{explain, flags_for_marks, print_notes};
use crate::grid::task::{Print, Wording};
use crate::io::input::Input;
use crate::io::report::{advise, quoted};
use crate::stress::judge::trusted_output;
use crate::stress::problem::normalized;
use crate::stress::program::Program;

/// In bytes.
const MAX_SAMPLE: u64 = 4 << 20;
/// A longer sample is not worth solving in hundreds of ways.
const MAX_GUESSED: usize = 64 << 10;
const MAX_SUGGESTIONS: usize = 3;
/// Of an answer, in a message.
const MAX_QUOTED: usize = 40;

pub struct Sample<'a> {
    input: Input<'a>,
    /// With plain line ends, one of them last.
    pub text: String,
    /// Its file, and its tokens.
    answer: Option<(PathBuf, String)>,
}

/// Flags to give, and the statement that they make.
#[derive(Clone)]
struct Guess {
    flags: Vec<String>,
    statement: Statement,
}

impl<'a> Sample<'a> {
    pub fn load(path: &'a Path) -> Result<Self> {
        let beside = ["out", "ans"].map(|extension| path.with_extension(extension));
        let answer = beside.into_iter().find(|other| other != path && other.is_file());
        let answer = answer.map(|path| anyhow::Ok((path.clone(), normalized(read_text(&path)?))));
        Ok(Self {
            input: Input::new(Some(path), ""),
            text: read_text(path)?,
            answer: answer.transpose()?,
        })
    }

    /// Returns the sample's grids, if its answer is the one that would be expected.
    pub fn check(&self, statement: &Statement, reference: Option<&Program>) -> Result<Vec<Case>> {
        let advice = || {
            let flags = reference.is_none().then(|| self.suggestions(statement)).flatten()?;
            Some(format!("{flags} would give the sample's answer"))
        };
        let read = statement.reader(self.text.as_bytes()).and_then(|mut reader| {
            let cases = cases(&mut reader)?;
            print_notes(self.input, &reader, statement.print.question().uses_starts());
            Ok(cases)
        });
        let cases = read.map_err(|error| match advice() {
            Some(advice) => advise(self.input.blame(error), advice),
            None if statement.batch && header::has_extra_lines(&self.text) => advise(
                self.input.blame(error),
                "--batch does not support lines of numbers between a size line and the rows",
            ),
            None => explain(self.input, error),
        })?;
        let Some((path, wanted)) = &self.answer else { return Ok(cases) };
        let (who, found) = match reference {
            Some(program) => (
                "the program of --against gives",
                trusted_output(program, self.text.as_bytes(), None)?,
            ),
            None => ("these flags give", statement.reword(&print_all(statement, &cases)?)),
        };
        let found = normalized(found);
        if found == *wanted {
            return Ok(cases);
        }
        let advice = advice().or(reference.is_none().then(|| {
            "no change to --plus, --none, --open, --moves or --print gives the sample's answer; if `wallfall grid` cannot solve this problem, give a correct program with --against".into()
        }));
        let advice = advice.map_or(String::new(), |advice| format!("; {advice}"));
        bail!("{} says {}, but {who} {}{advice}", path.display(), brief(wanted), brief(&found))
    }

    /// Its [`flags_for_marks`].
    pub fn flags_for_marks(&self, statement: &Statement) -> Result<Option<String>> {
        let mut reader = statement.reader(self.text.as_bytes())?;
        cases(&mut reader)?;
        Ok(flags_for_marks(&reader))
    }

    /// The fewest changes to the flags that give the sample's answer.
    fn suggestions(&self, statement: &Statement) -> Option<String> {
        let (_, wanted) = self.answer.as_ref().filter(|_| self.text.len() <= MAX_GUESSED)?;
        let mut fitting = Vec::new();
        for reading in self.readings(&Guess { flags: Vec::new(), statement: statement.clone() }) {
            let Ok(cases) = reading.statement.read(self.text.as_bytes()) else { continue };
            for asking in reading.questions() {
                let Ok(printed) = print_all(&asking.statement, &cases) else { continue };
                let fits = |guess: &Guess| {
                    guess.statement.question().is_ok()
                        && normalized(guess.statement.reword(&printed)) == *wanted
                };
                fitting.extend(asking.wordings(&printed, wanted).into_iter().filter(fits));
            }
        }
        // Any flags at all can be made to find no route, and to call that by the sample's answer.
        let cost = |guess: &Guess| {
            let is_far_fetched = |flag: &&String| {
                flag.starts_with("--none") && wanted.parse::<u64>().is_ok_and(|n| n > 0)
            };
            guess.flags.len() + 10 * guess.flags.iter().filter(is_far_fetched).count()
        };
        let least = fitting.iter().map(cost).min().filter(|&cost| cost < 10)?;
        let best = fitting.iter().filter(|guess| cost(guess) == least).take(MAX_SUGGESTIONS);
        Some(
            best.map(|guess| format!("`{}`", guess.flags.join(" ")))
                .collect::<Vec<_>>()
                .join(" or "),
        )
    }

    /// As given, and with each of the commonest characters as the only free one.
    fn readings(&self, given: &Guess) -> Vec<Guess> {
        let mut counts = HashMap::new();
        for symbol in self.text.chars().filter(|&c| !c.is_whitespace() && !"[],\"'".contains(c)) {
            *counts.entry(symbol).or_insert(0) += 1;
        }
        let mut symbols: Vec<char> = counts.keys().copied().collect();
        symbols.sort_by_key(|symbol| (-counts[symbol], *symbol));
        let opened = symbols.into_iter().take(3).map(|symbol| {
            given.with("open", &symbol.to_string(), |statement| {
                (statement.cells.open, statement.cells.wall) = (vec![symbol.into()], Vec::new());
            })
        });
        [given.clone()].into_iter().chain(opened).collect()
    }
}

impl Guess {
    fn with(&self, flag: &str, value: &str, change: impl FnOnce(&mut Statement)) -> Self {
        let mut guess = self.clone();
        guess.flags.push(format!("--{flag} {}", quoted(value)));
        change(&mut guess.statement);
        guess
    }

    /// As it is, and with each of the usual moves and questions.
    fn questions(&self) -> Vec<Self> {
        let named = [("4", Moves::four()), ("8", Moves::eight()), ("knight", Moves::knight())];
        let mut guesses = vec![self.clone()];
        guesses
            .extend(named.map(|(name, moves)| {
                self.with("moves", name, |new| new.rules.moves = Some(moves))
            }));
        guesses.extend(Diagonals::ALL.map(|rule| {
            self.with("diagonals", rule.name(), |new| new.rules.diagonals = Some(rule))
        }));
        let prints = [
            Print::Answer(Question::Distance),
            Print::Answer(Question::Regions),
            Print::Components,
            Print::Answer(Question::Distances),
        ];
        let asked = guesses.iter().flat_map(|guess| {
            prints.map(|print| guess.with("print", &name(&print), |new| new.print = print))
        });
        [guesses.clone(), asked.collect()].concat()
    }

    /// As it is, with each usual `--plus`, and with the `--none` that the `wanted` answer seems to use.
    fn wordings(&self, printed: &str, wanted: &str) -> Vec<Self> {
        let mut guesses = vec![self.clone()];
        guesses.extend(
            [0, 1, -1].map(|plus| self.with("plus", &plus.to_string(), |new| new.plus = plus)),
        );
        let none = match printed.split_whitespace().position(|number| number == "-1") {
            Some(_) if printed.trim() == "-1" => Some(wanted),
            place => place.and_then(|place| wanted.split(' ').nth(place)),
        };
        // Several numbers are an answer to some other question.
        let is_word = |none: &&str| {
            none.len() <= MAX_QUOTED && !(none.contains(' ') && none.contains(char::is_numeric))
        };
        let Some(none) = none.filter(is_word) else { return guesses };
        let reworded = guesses
            .iter()
            .map(|guess| guess.with("none", none, |new| new.none = Some(none.into())));
        [guesses.clone(), reworded.collect()].concat()
    }
}

fn print_all(statement: &Statement, cases: &[Case]) -> Result<String> {
    let question = statement.task(Wording::default())?;
    cases.iter().map(|case| printed(&question, &statement.with_corners(&question, case))).collect()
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

fn brief(answer: &str) -> String {
    match answer.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("\"{}\" (cut)", &answer[..end]),
        None => format!("\"{answer}\""),
    }
}
