//! `--check-route`: says whether a file holds a best route.

use std::io::Read;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use wallfall::format::Place;

use super::puzzles::Puzzles;
use super::review::Reviewer;
use super::steps::Notation;
use super::task::Task;
use super::wording::{Piece, Template};
use crate::io::input::Input;
use crate::io::output::print_styled;
use crate::io::report::{Located, printable, unless_closed_pipe};

/// Of an answer, in a message.
const MAX_QUOTED: usize = 60;

/// A file with a route, or with the answers about many grids.
pub struct RouteFile<'a> {
    task: &'a Task,
    input: Input<'a>,
    text: String,
    /// How much of the text has been found right, and for how many grids.
    read: usize,
    grids: u64,
    objection: Option<String>,
}

impl<'a> RouteFile<'a> {
    pub fn open(path: &'a Path, task: &'a Task) -> Result<Self> {
        let (input, mut bytes) = (Input::new(Some(path), ""), Vec::new());
        let read = input.open()?.read_to_end(&mut bytes);
        read.with_context(|| format!("cannot read {}", input.name()))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0.into_owned();
        Ok(Self { task, input, text, read: 0, grids: 0, objection: None })
    }

    /// Judges the file as the answer about a lone grid.
    pub fn check_one(mut self, puzzles: Puzzles<'_>) -> Result<ExitCode> {
        let reviewer = Reviewer::new(self.task, puzzles, 0)?;
        self.objection = match &self.task.wording.answer {
            Some(template) => self.take_answer(&reviewer, template, true)?.or(self.surplus()),
            None => self.judge_bare_route(&reviewer)?,
        };
        self.finish(&match reviewer.best_length() {
            Some(length) => format!("It is a best route, of length {length}."),
            None => "Right: there is no route.".into(),
        })
    }

    /// Judges its next answers, a line for each of `puzzles`.
    pub fn check_next(&mut self, puzzles: Puzzles<'_>) -> Result<()> {
        let bare = if self.notation() == Notation::Cells { Piece::Route } else { Piece::Moves };
        let template = self.task.wording.answer.clone().unwrap_or(Template(vec![bare]));
        for index in 0..puzzles.len() {
            if self.objection.is_some() {
                break;
            }
            self.grids += 1;
            let reviewer = Reviewer::new(self.task, puzzles, index)?;
            let objection = self.take_answer(&reviewer, &template, false)?;
            self.objection = objection.map(|why| format!("Grid {}: {why}", self.grids));
        }
        Ok(())
    }

    /// After the last of many grids.
    pub fn finish_many(mut self) -> Result<ExitCode> {
        self.objection = self.objection.take().or(self.surplus());
        self.finish(&format!("Every answer is right, of {}.", self.grids))
    }

    fn finish(&self, praise: &str) -> Result<ExitCode> {
        let verdict = self.objection.as_deref().unwrap_or(praise);
        print_styled(&format!("{}\n", printable(verdict))).or_else(unless_closed_pipe)?;
        Ok(if self.objection.is_some() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
    }

    /// Cells, if the first route in the file begins with a digit.
    fn notation(&self) -> Notation {
        let is_cell = |word: &str| word.starts_with(|c: char| c.is_ascii_digit() || c == '(');
        let mut words = self.text.split_whitespace();
        // Among many answers the first may be a number that stands for no route.
        let first_word = words.clone().next().filter(|_| self.task.wording.none.is_none());
        match words.find(|word| word.contains(',')).or(first_word).is_some_and(is_cell) {
            true => Notation::Cells,
            false => Notation::of_moves(self.task.rules.moves()),
        }
    }

    /// What is wrong with the whole file as a route, in either spelling.
    fn judge_bare_route(&self, reviewer: &Reviewer<'_>) -> Result<Option<String>> {
        let none = self.task.wording.none.as_deref().unwrap_or("-1");
        let is_empty = self.text.trim().is_empty();
        let says_none = !is_empty && self.text.split_whitespace().eq(none.split_whitespace());
        match reviewer.best_length() {
            None if is_empty || says_none => return Ok(None),
            Some(best) if says_none => {
                return Ok(Some(format!(
                    "The route does not arrive: the file says there is none, but the best is {best}."
                )));
            }
            _ => {}
        }
        let notation = self.notation();
        let (steps, rest) = notation.parse(&self.text);
        if !rest.is_empty() {
            let before = &self.text[..self.text.len() - rest.len()];
            let line = before.split('\n').count() as u64;
            let column = before.chars().rev().take_while(|&c| c != '\n').count() as u64 + 1;
            let found = brief(rest.split_whitespace().next().unwrap_or(rest));
            let message = format!("expected {}, found {found}", notation.example());
            let place = Place::Text { line, column };
            bail!(Located { input: self.input.name(), place, message, excerpt: None });
        }
        Ok(reviewer.judge(&steps)?.err())
    }

    /// Reads past one grid's answer, or says what is wrong with it.
    fn take_answer(
        &mut self,
        reviewer: &Reviewer<'_>,
        template: &Template,
        is_last: bool,
    ) -> Result<Option<String>> {
        let output = &self.text[self.read..];
        let review = reviewer.review(template, output, is_last)?;
        if let Some(rest) = strip_words(output, &review.answer) {
            self.read = self.text.len() - rest.len();
            return Ok(None);
        }
        let (expected, found) = (brief(review.answer.trim()), brief(output.trim()));
        Ok(review.objection.or(Some(format!("A right answer is {expected}, but found {found}."))))
    }

    fn surplus(&self) -> Option<String> {
        let rest = self.text[self.read..].trim();
        (!rest.is_empty()).then(|| format!("After the last answer comes {}.", brief(rest)))
    }
}

/// What follows the words of `prefix`, if `text` begins with those.
pub fn strip_words<'t>(text: &'t str, prefix: &str) -> Option<&'t str> {
    let is_blank = |c: char| c.is_ascii_whitespace();
    prefix.split_ascii_whitespace().try_fold(text, |rest, word| {
        let after = rest.trim_start_matches(is_blank).strip_prefix(word)?;
        (after.is_empty() || after.starts_with(is_blank)).then_some(after)
    })
}

/// In quotes, and cut if it is long.
pub fn brief(answer: &str) -> String {
    match answer.char_indices().nth(MAX_QUOTED) {
        Some((end, _)) => format!("\"{}\" (cut)", &answer[..end]),
        None => format!("\"{answer}\""),
    }
}
