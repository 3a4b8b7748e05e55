//! Reads the grids of a text. The sniffer gives each one's layout, and the reader for its form
//! follows that. A run of grids that are spelt alike is read by [template].

mod literal;
mod map;
mod table;
pub(super) mod template;

use self::literal::Literal;
use self::template::{Scratch, Template};
use super::cells::legend::Legend;
use super::cells::rows::Rows;
use super::error::syntax;
use super::layout::Form;
use super::lines::{Input, fault_on_line};
use super::note::Notes;
use super::run::RunBuffer;
use super::sniff::Sniffer;
use super::{Layout, Problem, ReadError, ReadOptions};
use crate::grid::Grid;
use crate::grid::model::Encoding;

/// A template that matches fewer grids than this has not repaid learning it.
const MIN_MATCHES: u64 = 8;
/// The most grids between two tries to learn one.
const MAX_BACKOFF: u64 = 1024;

const COORDINATES: &str = "this as a grid of two columns, though it may list coordinates";
const AMBIGUOUS_LIST: Problem = syntax(
    "the list of cells to be characters in every grid, or a number in every grid: to name ten, write 10.0",
);

#[derive(Debug)]
pub(super) struct TextSource {
    options: ReadOptions,
    pub sniffer: Sniffer,
    /// Of the last grid that was parsed.
    pub layout: Layout,
    literal: Literal,
    /// Of the last map.
    pub water: Option<Grid>,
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
        Self {
            options: options.clone(),
            sniffer: Sniffer::new(&options.layout, options.many || options.frames),
            layout: Layout::new(),
            literal: Literal::default(),
            water: None,
            template: None,
            streak: 0,
            next_try: 1,
            backoff: 1,
            scratch: Scratch::default(),
        }
    }

    /// How many more grids there may be, after `done`.
    pub fn remaining(&self, done: u64) -> u64 {
        self.sniffer.count.map_or(u64::MAX, |count| count.grids - done)
    }

    /// Walls that earn no note.
    pub fn usual_walls(&self) -> &'static str {
        if self.layout.form == Form::Map { map::WALLS } else { "#" }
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
            let mut buffer = RunBuffer::new(template.size, Encoding::Bits, rows.legend.planes);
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
        let start = input.scanner.position();
        let (state, literal) = (self.sniffer.state.clone(), self.literal.clone());
        let learns = self.template.is_none()
            && !rows.is_sample
            && done >= self.next_try
            && self.sniffer.is_many;
        if !rows.is_sample {
            rows.spans = learns.then(Vec::new);
        }
        let inventory = rows.inventory.summary();
        let by_value = rows.inventory.has_walls_by_value(&rows.legend);
        let Some(line) = self.next_grid(input, rows, notes, done)? else { return Ok(0) };
        if done > 0 && by_value != rows.inventory.has_walls_by_value(&rows.legend) {
            return Err(fault_on_line(line, AMBIGUOUS_LIST));
        }
        let size = rows.finish(runs, |problem| fault_on_line(line, problem))?;
        let may_guess = done == 0 && !self.layout.strict;
        if may_guess && rows.inventory.suggests_coordinates(size.columns(), &rows.legend) {
            notes.guess(line, COORDINATES, None);
        }

        // A template stands for the parser only as long as that is as it was.
        let is_steady = state == self.sniffer.state && literal == self.literal;
        if !is_steady || inventory != rows.inventory.summary() {
            self.forget_template(done);
        }
        if learns {
            self.backoff = MAX_BACKOFF.min(2 * self.backoff);
            self.next_try = done + self.backoff;
            let end = input.scanner.position();
            let text = input.scanner.behind(start.offset).filter(|_| is_steady);
            self.template = text.and_then(|text| {
                Template::learn(text, start.offset, end.line - start.line, size, rows)
            });
        }
        Ok(1)
    }

    /// Reads the next grid into `rows`, after `done` others, and gives the line that it starts on.
    fn next_grid(
        &mut self,
        input: &mut Input,
        rows: &mut Rows,
        notes: &mut Notes,
        done: u64,
    ) -> Result<Option<u64>, ReadError> {
        // A statement in a language may hold several grids, or none.
        let line = loop {
            if !self.literal.is_open() {
                let Some(layout) = self.sniffer.next(input, &rows.legend, notes, done)? else {
                    return Ok(None);
                };
                self.layout = layout;
            }
            if let Some(line) = self.follow_layout(input, rows, notes, done)? {
                break line;
            }
        };
        if rows.count == 0 {
            return Err(fault_on_line(line, Problem::NoGrid));
        } else if !self.sniffer.is_repeatable(&self.layout) {
            rows.forgo_template();
        }
        self.sniffer.confirm(rows.count, rows.columns(), done).map(|()| Some(line))
    }

    fn follow_layout(
        &mut self,
        input: &mut Input,
        rows: &mut Rows,
        notes: &mut Notes,
        done: u64,
    ) -> Result<Option<u64>, ReadError> {
        let line = input.scanner.position().line;
        if self.layout.form == Form::Map && done == 0 {
            let legend = Legend::new(&self.options, map::FREE);
            rows.set_legend(legend.expect("the options made a legend before"));
        }
        rows.skip_columns = self.layout.skip_columns.unwrap_or(0);
        match self.layout.form {
            Form::Table(table) if self.layout.strict => table::read_strictly(table, input, rows)?,
            Form::Table(table) => table::read(table, input, rows, notes)?,
            Form::Quoted => literal::read_quoted_rows(input, rows)?,
            Form::Map => self.water = map::read_map(input, rows, notes)?,
            Form::Literal => {
                let (many, refusal) = (self.sniffer.is_many, self.sniffer.refusal(done));
                let context = literal::Context { many, done, refusal };
                return self.literal.next_matrix(input, rows, notes, &context);
            }
        }
        Ok(Some(line))
    }
}
