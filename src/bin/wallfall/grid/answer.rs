//! Answers a task about some grids, and words the answers. One grid and many both come this way.

use std::io::{self, Write};
use std::num::NonZeroUsize;

use anyhow::Result;
use wallfall::grid::{Cost, Point, Question, Routes, RulesError, Searcher, Size};
use wallfall::picture::GridPicture;

use super::answers::{Answers, match_answers};
use super::number::{Number, push_point, push_points};
use super::puzzles::{Puzzle, Puzzles};
use super::steps::Notation;
use super::task::{Print, Task};
use super::wording::Template;

/// Text for a lone grid is written in pieces of about this many bytes, since it can outgrow memory.
const PIECE: usize = 32 << 10;

/// Text in the making. Each matrix or picture in it comes after a blank line, unless it is lone.
pub struct Text<'a> {
    pub bytes: &'a mut Vec<u8>,
    /// Where the bytes go when there are many. With none, they wait for their turn.
    pub overflow: Option<&'a mut dyn Write>,
}

impl Text<'_> {
    #[inline]
    fn end_line(&mut self) -> io::Result<()> {
        match &mut self.overflow {
            Some(out) if self.bytes.len() >= PIECE => {
                out.write_all(self.bytes.drain(..).as_slice())
            }
            _ => Ok(()),
        }
    }

    /// A line of whatever `push` appends, which must have a space after each item.
    fn line(&mut self, push: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let start = self.bytes.len();
        push(self.bytes);
        self.bytes.truncate(start.max(self.bytes.len().saturating_sub(1)));
        self.bytes.push(b'\n');
        self.end_line()
    }

    /// A lone grid's list has an item to a line, and that of one among many has one line.
    fn list<T>(
        &mut self,
        is_lone: bool,
        items: impl IntoIterator<Item = T>,
        push: impl Fn(T, &mut Vec<u8>, u8),
    ) -> io::Result<()> {
        if !is_lone {
            return self.line(|line| items.into_iter().for_each(|item| push(item, line, b' ')));
        }
        items.into_iter().try_for_each(|item| {
            push(item, self.bytes, b'\n');
            self.end_line()
        })
    }
}

impl Task {
    /// Asks the library about the first `grids` of `puzzles`, unless the answers are found as they
    /// are [written](Self::write).
    pub fn ask(
        &self,
        puzzles: Puzzles<'_>,
        grids: usize,
        answers: &mut Answers,
    ) -> Result<(), RulesError> {
        let question = self.print.question();
        let is_integer_total = question.is_total() && self.rules.cost() == Cost::Moves;
        if question.uses_cost() && !is_integer_total {
            puzzles.refuse_huge_weights(0..grids)?;
        }
        match self.print {
            Print::Answer(_) | Print::Moves | Print::Picture => {
                let query = puzzles.query(question.uses_cost());
                answers.ask(question, &self.rules, query, 0..grids)
            }
            Print::Farthest => {
                answers.ask(question, &self.rules, puzzles.query(true), 0..grids)?;
                answers.keep_farthest(puzzles.size().cells(), |index| puzzles.free_cells(index));
                Ok(())
            }
            Print::Components | Print::Bfs | Print::Dfs => Ok(()),
        }
    }

    /// Words the `answers` that were [asked](Self::ask) for.
    pub fn write(
        &self,
        puzzles: Puzzles<'_>,
        answers: &Answers,
        text: &mut Text<'_>,
    ) -> Result<()> {
        let is_lone = puzzles.is_lone();
        match (self.print, answers) {
            (Print::Picture, Answers::Routes(routes)) => {
                self.write_pictures(puzzles, routes, text)?
            }
            (Print::Answer(_) | Print::Moves | Print::Farthest, _) => match_answers!(answers,
                numbers => match &self.wording.answer {
                    Some(template) => self.write_filled_in(template, numbers, puzzles, text)?,
                    None => self.write_numbers(numbers, puzzles.size(), is_lone, text)?,
                },
                routes => self.write_routes(routes, is_lone, text)?,
            ),
            _ => self.write_lists(puzzles, text)?,
        }
        Ok(())
    }

    /// All that `wallfall grid` prints for some puzzles.
    pub fn text(&self, puzzles: Puzzles<'_>) -> Result<String> {
        let (mut answers, mut bytes) = (Answers::default(), Vec::new());
        self.ask(puzzles, puzzles.len(), &mut answers)?;
        self.write(puzzles, &answers, &mut Text { bytes: &mut bytes, overflow: None })?;
        Ok(String::from_utf8(bytes)?)
    }

    /// A best route of the first of `puzzles`; empty if there is none.
    pub fn route(&self, puzzles: Puzzles<'_>) -> Result<Vec<Point>, RulesError> {
        puzzles.refuse_huge_weights(0..1)?;
        let mut answers = Answers::default();
        answers.ask(Question::Route, &self.rules, puzzles.query(true), 0..1)?;
        Ok(answers.routes().get(0).unwrap_or_default().to_vec())
    }

    pub fn picture<'a>(&self, puzzle: &'a Puzzle<'_>, route: &'a [Point]) -> GridPicture<'a> {
        let Puzzle { grid, starts, goals } = puzzle;
        GridPicture { grid, starts, goals, route, falls: self.rules.falls() }
    }

    fn write_numbers<T: Number>(
        &self,
        numbers: &[T],
        size: Size,
        is_lone: bool,
        text: &mut Text<'_>,
    ) -> io::Result<()> {
        let push_all = |numbers: &[T], bytes: &mut Vec<u8>, end| match self.wording.is_plain() {
            true => T::push_all(numbers, bytes, end),
            false => numbers.iter().for_each(|&number| self.wording.push(number, bytes, end)),
        };
        if !self.print.is_block() {
            push_all(numbers, text.bytes, b'\n');
            return text.end_line();
        }
        for matrix in numbers.chunks(size.cells()) {
            text.bytes.extend((!is_lone).then_some(b'\n'));
            for row in matrix.chunks(size.columns()) {
                text.line(|line| push_all(row, line, b' '))?;
            }
        }
        Ok(())
    }

    fn write_filled_in<T: Number>(
        &self,
        template: &Template,
        distances: &[T],
        puzzles: Puzzles<'_>,
        text: &mut Text<'_>,
    ) -> Result<()> {
        let (mut answers, mut number) = (Answers::default(), Vec::new());
        if template.shows_route() {
            answers.ask(Question::Route, &self.rules, puzzles.query(true), 0..distances.len())?;
        }
        for (index, &distance) in distances.iter().enumerate() {
            if distance.is_none() {
                self.wording.push(distance, text.bytes, b'\n');
                continue;
            }
            number.clear();
            self.wording.push(distance, &mut number, b'\n');
            number.pop();
            let route = template.shows_route().then(|| answers.routes().get(index)).flatten();
            template.push(&number, route.unwrap_or_default(), self.rules.moves(), text.bytes);
        }
        Ok(())
    }

    fn write_routes(&self, routes: &Routes, is_lone: bool, text: &mut Text<'_>) -> io::Result<()> {
        let notation = Notation::of_moves(self.rules.moves());
        routes.iter().try_for_each(|route| match (route, &self.wording.none) {
            (None, Some(none)) => writeln!(text.bytes, "{none}"),
            (Some(route), _) if self.print == Print::Moves => {
                notation.push(route, text.bytes);
                writeln!(text.bytes)
            }
            _ if is_lone => text.list(true, route.unwrap_or_default().iter().copied(), push_point),
            _ => text.line(|line| push_points(route.unwrap_or_default(), line, b' ')),
        })
    }

    fn write_pictures(
        &self,
        puzzles: Puzzles<'_>,
        routes: &Routes,
        text: &mut Text<'_>,
    ) -> io::Result<()> {
        for (index, route) in routes.iter().enumerate() {
            let puzzle = puzzles.get_with_layers(&self.rules, index);
            let picture = self.picture(&puzzle, route.unwrap_or_default());
            text.bytes.extend((!puzzles.is_lone()).then_some(b'\n'));
            text.bytes.extend(picture.ascii(NonZeroUsize::MIN, NonZeroUsize::MIN).bytes());
            text.end_line()?;
        }
        Ok(())
    }

    /// A [`Searcher`] finds these an item at a time.
    fn write_lists(&self, puzzles: Puzzles<'_>, text: &mut Text<'_>) -> Result<()> {
        let (mut searcher, is_lone) =
            (Searcher::new(&self.rules, puzzles.size())?, puzzles.is_lone());
        for index in 0..puzzles.len() {
            let Puzzle { grid, starts, .. } = &puzzles.get(&self.rules, index);
            match self.print {
                Print::Bfs => text.list(is_lone, searcher.bfs(grid, starts)?, push_point)?,
                Print::Dfs => text.list(is_lone, searcher.dfs(grid, starts)?, push_point)?,
                _ => {
                    let mut sizes =
                        Vec::from_iter(searcher.regions(grid)?.map(|region| region.size as i32));
                    sizes.sort_unstable();
                    text.list(
                        is_lone,
                        [sizes.len() as i32].into_iter().chain(sizes),
                        i32::push_to,
                    )?;
                }
            }
        }
        Ok(())
    }
}
