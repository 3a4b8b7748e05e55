//! The grids of a text: by [template](super::template) while one matches, and else by the parser.

use super::document::{Document, Form};
use super::error::syntax;
use super::lines::{Input, fault_on_line};
use super::note::Notes;
use super::rows::Rows;
use super::run::RunBuffer;
use super::template::{self, Scratch, Template};
use super::{Problem, ReadError, ReadOptions, map};
use crate::grid::Size;
use crate::grid::model::Encoding;

/// A template that matches fewer grids than this has not repaid learning it.
const MIN_MATCHES: u64 = 8;
/// The most grids between two tries to learn one.
const MAX_BACKOFF: u64 = 1024;

const AMBIGUOUS_LIST: Problem = syntax(
    "the list of cells to be characters in every grid, or a number in every grid: to name ten, write 10.0",
);

#[derive(Debug)]
pub(super) struct TextSource {
    pub document: Document,
    pub template: Option<Template>,
    /// How many grids it has matched in a row.
    pub streak: u64,
    /// After how many grids to learn the next template, and how long the last wait was.
    next_try: u64,
    backoff: u64,
    scratch: Scratch,
}

impl TextSource {
    pub fn new(options: &ReadOptions) -> Self {
        let (document, scratch) = (Document::new(options), Default::default());
        Self { document, template: None, streak: 0, next_try: 1, backoff: 1, scratch }
    }

    /// How many more grids there may be, after `done`.
    pub fn remaining(&self, done: u64) -> u64 {
        self.document.promised.map_or(u64::MAX, |promised| promised - done)
    }

    /// Walls that earn no note.
    pub fn usual_walls(&self) -> &'static str {
        if self.document.state.form == Some(Form::Map) { map::WALLS } else { "#" }
    }

    /// Adds one grid or more to `runs`, after `done` others, and counts them; none at the end.
    pub fn read(
        &mut self,
        input: &mut Input,
        rows: &mut Rows,
        notes: &mut Notes,
        runs: &mut Vec<RunBuffer>,
        done: u64,
    ) -> Result<u64, ReadError> {
        if let Some(template) = &self.template {
            let (len, text) = (template.text.len(), input.scanner.rest());
            let whole = self.remaining(done).min((text.len() / len) as u64) as usize;
            let mut buffer = RunBuffer::new(template.size, Encoding::Bits);
            let count = template.decode(&text[..whole * len], &mut buffer, &mut self.scratch);
            if count > 0 {
                input.scanner.advance(count * len, count as u64 * template.lines);
                runs.push(buffer);
                self.streak += count as u64;
                return Ok(count as u64);
            } else if whole > 0 {
                self.forget_template(done);
            }
        }
        self.parse(input, rows, notes, runs, done)
    }

    pub fn forget_template(&mut self, done: u64) {
        if self.streak >= MIN_MATCHES {
            (self.next_try, self.backoff) = (done, 1);
        }
        (self.template, self.streak) = (None, 0);
    }

    fn parse(
        &mut self,
        input: &mut Input,
        rows: &mut Rows,
        notes: &mut Notes,
        runs: &mut Vec<RunBuffer>,
        done: u64,
    ) -> Result<u64, ReadError> {
        let (start, state) = (input.scanner.position(), self.document.state.clone());
        let learns = self.template.is_none() && done >= self.next_try && self.document.is_many();
        rows.offsets = learns.then(Vec::new);
        let inventory = rows.inventory.summary();
        let by_value = rows.inventory.has_walls_by_value(&rows.legend);
        let Some(line) = self.document.next_grid(input, rows, notes, done)? else { return Ok(0) };
        if done > 0 && by_value != rows.inventory.has_walls_by_value(&rows.legend) {
            return Err(fault_on_line(line, AMBIGUOUS_LIST));
        }
        let size = rows.finish(runs, |problem| fault_on_line(line, problem))?;
        if done == 0 && rows.inventory.suggests_coordinates(size.columns(), &rows.legend) {
            notes.guess(line, "this as a grid of two columns, though it may list coordinates");
        }

        // A template stands for the parser only as long as that is as it was.
        let is_steady = state == self.document.state;
        if !is_steady || inventory != rows.inventory.summary() {
            self.forget_template(done);
        }
        if learns {
            self.backoff = MAX_BACKOFF.min(2 * self.backoff);
            self.next_try = done + self.backoff;
            let end = input.scanner.position();
            let text = input.scanner.behind(start.offset).filter(|_| is_steady);
            self.template =
                text.and_then(|text| learn(text, start.offset, end.line - start.line, size, rows));
        }
        Ok(1)
    }
}

fn learn(text: &[u8], start: u64, lines: u64, size: Size, rows: &Rows) -> Option<Template> {
    let offsets =
        rows.offsets.as_ref().filter(|_| text.len() <= template::MAX_TEXT && text.is_ascii())?;
    let offsets: Vec<_> = offsets.iter().map(|offset| (offset - start) as usize).collect();
    Template::learn(text, lines, &offsets, size, rows)
}
