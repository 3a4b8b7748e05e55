//! Judges a route that someone else has found. Any best route is right.

use std::slice;

use anyhow::Result;
use wallfall::grid::{AnswerType, Batch, Ends, Point, Query, Question, Replay, Violation};

use super::answers::{Answers, match_answers};
use super::puzzles::Puzzles;
use super::steps::Steps;
use super::task::{Print, Task};
use super::wording::{Piece, Template};

/// One grid, with what is known to be best on it.
pub struct Reviewer<'a> {
    task: &'a Task,
    query: Query<'a>,
    starts: Vec<Point>,
    /// A best route, and its cost.
    best: Option<(Vec<Point>, f64)>,
    /// As `--print distance` has it, without the line end.
    distance: Vec<u8>,
    total: AnswerType,
}

/// What an output has been found to say of one grid.
pub struct Review {
    /// The right answer that is most like it: with its route if that is a best one.
    pub answer: String,
    /// What is wrong with its route, if it has a wrong one.
    pub objection: Option<String>,
    /// How many steps its route takes, if it has one.
    pub moves: Option<usize>,
}

impl Task {
    /// How its answers look, if they show a route.
    pub fn route_template(&self) -> Option<Template> {
        match self.print {
            Print::Answer(Question::Route) => Some(Template(vec![Piece::Route])),
            Print::Moves => Some(Template(vec![Piece::Moves])),
            _ => self.wording.answer.clone().filter(Template::shows_route),
        }
    }
}

impl<'a> Reviewer<'a> {
    pub fn new(task: &'a Task, puzzles: Puzzles<'a>, index: usize) -> Result<Self> {
        puzzles.refuse_huge_weights(index..index + 1)?;
        let (rules, query) = (&task.rules, puzzles.query(true).only(index..index + 1));
        let starts = puzzles.get(rules, index).starts.into_owned();
        let total = Question::Distance.answer_type(rules, &query)?;
        let mut reviewer = Self { task, query, starts, best: None, distance: Vec::new(), total };

        let mut answers = Answers::default();
        answers.ask(Question::Distance, rules, query, index..index + 1)?;
        match_answers!(&answers,
            totals => task.wording.push(totals[0], &mut reviewer.distance, b'\n'),
            _ => unreachable!("a distance is a number"),
        );
        reviewer.distance.pop();
        answers.ask(Question::Route, rules, query, index..index + 1)?;
        if let Some(route) = answers.routes().get(0) {
            let Replay::Arrives { cost } = reviewer.replay(query, route)? else {
                unreachable!("wallfall's own route is legal")
            };
            reviewer.best = Some((route.to_vec(), cost));
        }
        Ok(reviewer)
    }

    /// The length of a best route, as the statement counts it.
    pub fn best_length(&self) -> Option<String> {
        self.best.as_ref().map(|&(_, cost)| self.length(cost))
    }

    /// `output` begins with this grid's answer. Unless that `is_last`, its route ends with its line.
    pub fn review(&self, template: &Template, output: &str, is_last: bool) -> Result<Review> {
        let steps = self.find_route(template, output, is_last);
        let moves = steps.as_ref().map(|steps| match steps {
            Steps::Cells(cells) => cells.len() - 1,
            Steps::Moves(moves) => moves.len(),
        });
        let is_stationary = self.best.as_ref().is_some_and(|(route, _)| route.len() == 1);
        // An empty answer leaves no trace, so what comes next may be the next grid's.
        let may_be_empty = !is_last && (is_stationary || self.best.is_none());
        let verdict =
            steps.filter(|_| !may_be_empty).map(|steps| self.judge(&steps)).transpose()?;
        let own = self.best.as_ref().map(|(route, _)| route);
        let route = verdict.as_ref().and_then(|verdict| verdict.as_ref().ok()).or(own);

        let Task { rules, wording, .. } = self.task;
        let mut answer = Vec::new();
        match route {
            Some(route) => template.push(&self.distance, route, rules.moves(), &mut answer),
            None if wording.none.is_none() && wording.answer.is_none() => {}
            None => answer = [&self.distance[..], b"\n"].concat(),
        }
        Ok(Review {
            answer: String::from_utf8(answer)?,
            objection: verdict.and_then(Result::err),
            moves,
        })
    }

    /// The steps that stand where `template` has its route, if `output` follows it so far.
    fn find_route(&self, template: &Template, output: &str, is_last: bool) -> Option<Steps> {
        let mut rest = output;
        for piece in &template.0 {
            rest = rest.trim_start();
            if let Some(notation) = piece.notation(self.task.rules.moves()) {
                let text = if is_last { rest } else { rest.lines().next()? };
                let (steps, after) = notation.parse(text);
                return (after.len() < text.len()).then_some(steps);
            }
            rest = match piece {
                Piece::Text(text) => text
                    .split_whitespace()
                    .try_fold(rest, |rest, word| rest.trim_start().strip_prefix(word))?,
                _ => rest.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == '-'),
            };
        }
        None
    }

    /// The cells of `steps` if they are a best route, and otherwise why not. Moves are tried from
    /// every start, and the best outcome counts.
    pub fn judge(&self, steps: &Steps) -> Result<Result<Vec<Point>, String>> {
        let (route, replay) = match steps {
            Steps::Cells(cells) => (cells.clone(), self.replay(self.query, cells)?),
            Steps::Moves(moves) => {
                let mut best: Option<(Vec<Point>, Replay)> = None;
                for start in &self.starts {
                    let query = self.query.starts(Ends::Same(slice::from_ref(start)));
                    let route = follow(*start, moves);
                    let replay = self.replay(query, &route)?;
                    if best.as_ref().is_none_or(|&(_, old)| merit(replay) > merit(old)) {
                        best = Some((route, replay));
                    }
                }
                best.unwrap_or_default()
            }
        };
        Ok(self.objection(&route, replay).map_or(Ok(route), Err))
    }

    fn objection(&self, route: &[Point], replay: Replay) -> Option<String> {
        let cell = |at: usize| format!("{},{}", route[at].row as isize, route[at].column as isize);
        Some(match replay {
            Replay::Illegal { step: 0, violation } => {
                let why = match violation {
                    Violation::NotAStart => "is not a start",
                    Violation::OffGrid => "is off the grid",
                    _ => "holds a wall",
                };
                format!("The route is illegal at step 0: it begins at {}, which {why}.", cell(0))
            }
            Replay::Illegal { step, violation } => {
                let (from, to) = (cell(step - 1), cell(step));
                format!("The route is illegal: step {step}, from {from} to {to}, {violation}.")
            }
            Replay::EndsShort if route.is_empty() => {
                "The route does not arrive: it is empty.".into()
            }
            Replay::EndsShort => {
                format!("The route does not arrive: it ends at {}.", cell(route.len() - 1))
            }
            Replay::Arrives { cost } => {
                let &(_, best) =
                    self.best.as_ref().expect("a route exists, since this one arrives");
                // The same weights, summed in another order, may round another way.
                let rounding = if self.total == AnswerType::F32 { 1e-6 } else { 1e-12 };
                if cost <= best * (1.0 + rounding) {
                    return None;
                }
                let (length, best) = (self.length(cost), self.length(best));
                format!("The route is legal, but its length is {length}, and the best is {best}.")
            }
        })
    }

    fn replay(&self, query: Query<'_>, route: &[Point]) -> Result<Replay> {
        let mut replays = [Replay::default()];
        Batch::of(&self.task.rules, query).check(&|_, cells| cells.extend(route), &mut replays)?;
        Ok(replays[0])
    }

    fn length(&self, cost: f64) -> String {
        let decimals = if self.total == AnswerType::I32 { 0 } else { 8 };
        format!("{:.decimals$}", cost + f64::from(self.task.wording.plus))
    }
}

fn follow(start: Point, moves: &[(i32, i32)]) -> Vec<Point> {
    let later = moves.iter().scan(start, |at, &(down, right)| {
        at.row = at.row.wrapping_add_signed(down as isize);
        at.column = at.column.wrapping_add_signed(right as isize);
        Some(*at)
    });
    [start].into_iter().chain(later).collect()
}

/// To arrive is best, and the cheaper the better. Of illegal routes, that which gets furthest is.
fn merit(replay: Replay) -> (u8, f64) {
    match replay {
        Replay::Illegal { step, .. } => (0, step as f64),
        Replay::EndsShort => (1, 0.0),
        Replay::Arrives { cost } => (2, -cost),
    }
}
