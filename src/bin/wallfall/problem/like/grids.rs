//! A grid problem, as the commands that test a program need to know it.

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use wallfall::grid::io::Layout;
use wallfall::grid::testing::{self, Domain, Level, LevelMistake, Levels, Role};
use wallfall::grid::{CellFault, Cost, Layer, Point, Question, RulesError};

use super::alphabet::{Alphabet, with_symbols};
use super::statement::{Content, Contents, Statement};
use crate::grid::check_route::strip_words;
use crate::grid::input::explain;
use crate::grid::puzzles::Puzzles;
use crate::grid::review::{Review, Reviewer};
use crate::grid::task::{Print, Task};
use crate::grid::wording::Wording;
use crate::io::input::Input;
use crate::io::report;
use crate::problem::{Answer, Model, Problem, are_close, normalized};

/// The most rows, and columns, of a grid that is drawn.
const MAX_DRAWN: usize = 38;

pub struct Grids {
    pub(super) statement: Statement,
    /// Those that give `wallfall grid` the same statement.
    pub(super) arguments: Vec<String>,
    pub task: Task,
    pub(super) layout: Layout,
    pub(super) alphabet: Alphabet,
    pub levels: Levels,
    pub(super) sample: Contents,
}

/// A caption, and what to draw in each cell, in reading order.
type Drawing = (String, Vec<String>);

impl Grids {
    /// The question that the known mistakes answer, if it is theirs or follows from theirs.
    pub fn modelled_question(&self) -> Option<testing::Question> {
        Some(match self.task.print {
            Print::Answer(Question::Distance | Question::Route) | Print::Moves => {
                testing::Question::Distance
            }
            Print::Answer(Question::Reachable) => testing::Question::Reachable,
            Print::Answer(Question::Reach) => testing::Question::Reach,
            Print::Answer(Question::Regions) => testing::Question::Regions,
            Print::Components => testing::Question::RegionSizes,
            Print::Farthest => testing::Question::Farthest,
            _ => return None,
        })
    }

    /// Another question under the same rules, without the statement's wording.
    fn plain_task(&self, print: Print) -> Task {
        Task { print, wording: Wording::default(), ..self.task.clone() }
    }

    fn with_puzzles<T>(&self, level: &Level, work: impl FnOnce(Puzzles<'_>) -> T) -> T {
        work(Puzzles::of_level(level, &level.layers(), &self.statement.departure()))
    }

    /// Whether a route's number of steps is its cost, so that it can stand for the route.
    fn has_countable_routes(&self) -> bool {
        let counts_moves =
            self.task.rules.cost() == Cost::Moves && !self.statement.cells.has_weights();
        counts_moves && self.task.route_template().is_some()
    }

    /// The [gist](Problem::gist) of a right answer that has these numbers.
    pub(super) fn gist_of_numbers(&self, numbers: &[i64]) -> String {
        let Task { wording, rules, .. } = &self.task;
        let word = |&number: &i64| {
            let total = (number + i64::from(wording.plus)).to_string();
            match &wording.answer {
                _ if number < 0 => wording.none.clone().unwrap_or("-1".into()),
                Some(template) if !template.shows_route() => {
                    let mut text = Vec::new();
                    template.push(total.as_bytes(), &[], rules.moves(), &mut text);
                    normalized(text)
                }
                _ => total,
            }
        };
        normalized(numbers.iter().map(word).collect::<Vec<_>>().join(" "))
    }

    fn review_one(&self, level: &Level, output: &str, is_last: bool) -> Result<Review> {
        if let Some(template) = self.task.route_template() {
            return self.with_puzzles(level, |puzzles| {
                Reviewer::new(&self.task, puzzles, 0)?.review(&template, output, is_last)
            });
        }
        let own = self.answer(level)?;
        let claim: Vec<_> =
            output.split_whitespace().take(own.split_whitespace().count()).collect();
        let claim = claim.join(" ") + "\n";
        Ok(Review {
            answer: if are_close(&own, &claim) { claim } else { own },
            objection: None,
            moves: None,
        })
    }

    fn route(&self, level: &Level) -> Option<Drawing> {
        self.with_puzzles(level, |puzzles| {
            let route = self.task.route(puzzles).ok()?;
            let mut puzzle = puzzles.get_with_layers(&self.task.rules, 0);
            // Ends all along a side would hide its walls.
            let ends = [&mut puzzle.starts, &mut puzzle.goals];
            for (flags, ends) in self.statement.ends().into_iter().zip(ends) {
                if flags.iter().any(|flag| flag.side().is_some()) {
                    let is_shown = |end: &Point| match route[..] {
                        [] => puzzle.grid.is_free(*end),
                        _ => route.contains(end),
                    };
                    ends.to_mut().retain(is_shown);
                }
            }
            let picture = self.task.picture(&puzzle, &route);
            let ascii = picture.ascii(NonZeroUsize::MIN, NonZeroUsize::MIN);
            let lead = if route.is_empty() { "There is" } else { "A right route takes" };
            let mut caption = format!("{lead} {}", picture.caption());
            // No still picture shows a wait, or when a cell is crossed.
            if self.task.rules.walls_move() && route.len() > 1 {
                let moves = self.plain_task(Print::Moves).text(puzzles).ok()?;
                caption += &format!(" ({}), drawn over the walls as they begin", moves.trim());
            }
            Some((caption, ascii.lines().flat_map(str::chars).map(String::from).collect()))
        })
    }

    /// The numbers behind a count of regions or of cells, or behind the greatest distance.
    fn matrix(&self, level: &Level) -> Option<Drawing> {
        let (caption, question) = match self.task.print {
            Print::Answer(Question::Regions) | Print::Components => {
                ("The regions", Question::Labels)
            }
            Print::Answer(Question::Reach) | Print::Farthest => {
                ("The distances of the cells that can be reached", Question::Distances)
            }
            _ => return None,
        };
        let task = self.plain_task(Print::Answer(question));
        let numbers = self.with_puzzles(level, |puzzles| task.text(puzzles)).ok()?;
        let grid = &level.case().grid;
        let cell = |(at, number)| match number {
            _ if !grid.is_free(at) => "#".into(),
            "-1" => ".".into(),
            _ => number.into(),
        };
        Some((
            caption.into(),
            grid.size().points().zip(numbers.split_whitespace()).map(cell).collect(),
        ))
    }

    fn count(&self, level: &Level, has: impl Fn(Role) -> bool) -> usize {
        let cells = level.case().grid.size().points();
        cells.filter(|&at| has(level.symbol(0, at).role)).count()
    }
}

impl Problem for Grids {
    type Case = Level;

    const NOUN: &str = "grid";
    const HEADING: &str = "Input";
    const TARGETED: &str = "targeted";
    /// Statements seldom allow many more.
    const BATCH: u64 = 20;

    fn targeted(&self) -> Vec<Level> {
        self.levels.targeted()
    }

    fn random(&self, seed: u64, index: u64) -> Level {
        self.levels.random(seed, index)
    }

    fn load(&self, path: &Path) -> Result<Vec<Level>> {
        let input = Input::new(Some(path), "");
        let text = std::fs::read_to_string(path)
            .with_context(|| format!("cannot read {}", input.name()))?;
        let blame = |error: anyhow::Error| {
            error.downcast().map_or_else(|other| other, |e| explain(input, e, self.statement.batch))
        };
        let (contents, _) = self.statement.contents(&text).map_err(blame)?;
        // A grid of one row has no layout to learn, and is then spelt by what its cells mean.
        let symbols =
            self.statement.options().sniff(&text).map_or(Vec::new(), |(_, symbols)| symbols);
        let mut own = with_symbols(&contents, &symbols).map(|(_, symbols)| symbols);
        let admit =
            |grid: &Content| self.levels.admit(grid.size, &self.alphabet.spell(grid, own.next())?);
        let levels: Vec<_> = contents.grids.iter().filter_map(admit).collect();
        if levels.len() < contents.grids.len() {
            report::note(format_args!(
                "{}: skipped a grid that the flags do not allow",
                input.name()
            ));
        }
        Ok(levels)
    }

    fn shrink(&self, level: Level, fails: impl FnMut(&Level) -> bool) -> Level {
        self.levels.shrink(level, fails)
    }

    fn input(&self, levels: &[Level]) -> Vec<u8> {
        let frames = self.sample.frames;
        let sizes = levels.iter().flat_map(|level| vec![level.case().grid.size(); frames]);
        let symbol =
            |index: usize, at: Point| &levels[index / frames].symbol(index % frames, at).text;
        self.layout.write(&sizes.collect::<Vec<_>>(), symbol).into_bytes()
    }

    fn answer(&self, level: &Level) -> Result<String> {
        let answer = self.with_puzzles(level, |puzzles| self.task.text(puzzles));
        answer.map_err(|error| match error.downcast_ref() {
            Some(RulesError::Cell { fault: CellFault::IntegerOverflow, .. }) => anyhow!(
                "on a {} grid, the sample's weights add up to over {}; make them smaller, or write \
                 one as a float, such as 5.0, to have totals compared as floats",
                level.case().grid.size(),
                i32::MAX
            ),
            _ => error,
        })
    }

    fn review(&self, levels: &[Level], mut output: &str) -> Result<Option<Vec<Review>>> {
        if self.task.route_template().is_none() && !self.sample.has_float_weights {
            return Ok(None);
        }
        let review = |(index, level)| {
            let review = self.review_one(level, output, index + 1 == levels.len())?;
            output = strip_words(output, &review.answer).unwrap_or_default();
            Ok(review)
        };
        levels.iter().enumerate().map(review).collect::<Result<_>>().map(Some)
    }

    /// A route stands for its length, since a mistake says nothing of how a solver breaks ties.
    fn gist(&self, level: &Level, output: &str) -> String {
        let review = self.has_countable_routes().then(|| self.review_one(level, output, true).ok());
        let says_none = output.trim().is_empty() && self.task.wording.none.is_none();
        match review.flatten() {
            Some(Review { moves: Some(moves), .. }) => self.gist_of_numbers(&[moves as i64]),
            Some(_) if says_none => self.gist_of_numbers(&[-1]),
            _ => normalized(output),
        }
    }

    fn own_arguments(&self) -> Vec<String> {
        ["grid".into()].into_iter().chain(self.arguments.iter().cloned()).collect()
    }

    fn advice_on_inputs(&self) -> Option<String> {
        Some(match &self.sample.flags_for_marks {
            Some(flags) => format!("the inputs lack the sample's marks unless you give {flags}"),
            None => "--solvable and --sides narrow the inputs".into(),
        })
    }

    fn mistakes(&self) -> Vec<Model<'_, Level>> {
        let is_comparable = self.task.route_template().is_none() || self.has_countable_routes();
        let question = self.modelled_question().filter(|_| is_comparable);
        let model = |mistake: LevelMistake| Model {
            description: mistake.description().into(),
            output: Box::new(move |level: &Level| self.gist_of_numbers(&mistake.answer(level))),
        };
        question
            .into_iter()
            .flat_map(|question| self.levels.mistakes(question))
            .map(model)
            .collect()
    }

    fn label(&self, level: &Level) -> String {
        let layers = self.task.rules.motion().layers();
        let moves = |role| matches!(role, Role::Layer(at) if layers[at] != Layer::Safe);
        let size = level.case().grid.size();
        match self.count(level, |role| role == Role::Wall || moves(role)) {
            0 if self.statement.cells.has_weights() => size.to_string(),
            1 => format!("{size}, 1 wall"),
            walls => format!("{size}, {walls} walls"),
        }
    }

    fn json_field(&self, levels: &[Level]) -> (&'static str, String) {
        ("input", String::from_utf8_lossy(&self.input(levels)).into())
    }

    fn shrinking(&self, original: &Level, shrunk: &Level) -> String {
        let kinds = match self.count(shrunk, |role| role != Role::Free) {
            1..=Domain::MAX_SHRUNK_WALLS if self.statement.cells.has_weights() => {
                "row, column or weight"
            }
            1..=Domain::MAX_SHRUNK_WALLS => "row, column or wall",
            _ => "row or column",
        };
        let (before, after) = (self.label(original), self.label(shrunk));
        let change = match original == shrunk {
            true => format!("It is {after}"),
            false if before == after => format!("Shrunk to a plainer {after}"),
            false => format!("Shrunk from {before} to {after}"),
        };
        format!("{change}; no single {kinds} can be removed.")
    }

    /// With a right route, or with the regions numbered.
    fn picture(&self, level: &Level) -> Option<String> {
        let size = level.case().grid.size();
        if size.rows().max(size.columns()) > MAX_DRAWN {
            return None;
        }
        let uses_goals = self.task.print.question().uses_goals();
        let (caption, cells) = if uses_goals { self.route(level)? } else { self.matrix(level)? };
        let width = cells.iter().map(String::len).max()?;
        let line = |row: &[String]| -> String {
            row.iter().map(|cell| format!(" {cell:>width$}")).collect()
        };
        let rows = cells.chunks(size.columns());
        Some(rows.fold(format!("{caption}:"), |text, row| format!("{text}\n {}", line(row))))
    }

    fn advice(&self, wrong: &Answer<Level>, all: &[Answer<Level>]) -> Option<String> {
        let prints_distance = self.task.print == Print::Answer(Question::Distance);
        (prints_distance && self.task.route_template().is_none())
            .then(|| self.advise_on_distances(wrong, all))?
    }
}
