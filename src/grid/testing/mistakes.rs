//! Mistakes that people really make, each as a plain search that makes it.

use std::collections::VecDeque;

use super::{Case, domain};
use crate::grid::{Diagonals, Grid, Moves, Point, Rules};

/// With more moves than this, the lack of each is not modelled.
const MAX_MOVES: usize = 32;

/// What a solver is asked about a [`Case`], as a list of numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Question {
    /// The fewest moves to a goal, or -1.
    Distance,
    /// 1 if there is a route, or 0.
    Reachable,
    /// How many cells can be reached.
    Reach,
    /// How many regions there are.
    Regions,
    /// That, and then their sizes, ascending.
    RegionSizes,
    /// The most moves to a free cell, or -1 if one is not reached.
    Farthest,
}

/// A known mistake in answering one [`Question`] under some rules.
///
/// ```
/// use wallfall::grid::testing::{Case, Mistake, Question};
/// use wallfall::grid::Rules;
///
/// let case = Case { grid: ".#\n#.".parse()?, starts: vec![], goals: vec![] };
/// let mistakes = Mistake::all(&Rules::default(), Question::Regions);
/// let joins_them = mistakes.iter().find(|mistake| mistake.answer(&case) == [1]).unwrap();
/// assert_eq!(joins_them.description(), "also moves diagonally");
/// # Ok::<(), wallfall::grid::io::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mistake {
    description: String,
    question: Question,
    /// The rules that it plays by.
    rules: Rules,
    flaw: Option<Flaw>,
}

/// A mistake that no choice of rules describes.
#[derive(Clone, Copy, Debug)]
enum Flaw {
    /// It never steps onto these cells.
    Avoids(fn(Point, &Grid) -> bool),
    NegativeIndex,
    FlatIndex,
    /// It searches some other case.
    Misreads(fn(&Case) -> Case),
    /// It changes the sizes of the regions, which come in reading order, in place of sorting them.
    Lists(fn(&mut Vec<i64>)),
    ByteDistance,
    /// It gives the farthest of the cells that it reaches.
    ForgetsUnreached,
}

impl Mistake {
    /// The catalogue for these rules, the likeliest first. It may grow between releases.
    #[must_use]
    pub fn all(rules: &Rules, question: Question) -> Vec<Self> {
        let seeks_goal = matches!(question, Question::Distance | Question::Reachable);
        if rules.falls() && !seeks_goal {
            return Vec::new();
        }
        let misruled =
            wrong_rules(rules).into_iter().map(|(description, rules)| (description, rules, None));
        let flaws = flaws(question).into_iter().filter(|_| !rules.falls());
        let flawed =
            flaws.map(|(description, flaw)| (description.into(), rules.clone(), Some(flaw)));
        misruled
            .chain(flawed)
            .map(|(description, rules, flaw)| Self { description, question, rules, flaw })
            .collect()
    }

    /// A right solver.
    pub(super) fn none(rules: &Rules, question: Question) -> Self {
        Self { description: String::new(), question, rules: rules.clone(), flaw: None }
    }

    /// Words that complete "a solver that ...".
    #[must_use]
    pub fn description(&self) -> &str {
        &self.description
    }

    /// What a solver with this mistake, and no other, answers.
    ///
    /// # Panics
    ///
    /// If a start or goal is off the grid, or the grid is too large for the rules.
    #[must_use]
    pub fn answer(&self, case: &Case) -> Vec<i64> {
        let case = match self.flaw {
            Some(Flaw::Misreads(misread)) => &misread(case),
            _ => case,
        };
        let mut distances = vec![None; case.grid.size().cells()];
        match self.question {
            Question::Distance => vec![self.distance(case, &mut distances).map_or(-1, i64::from)],
            Question::Reachable => vec![self.distance(case, &mut distances).is_some().into()],
            Question::Reach => vec![self.flood(&case.grid, &case.starts, &mut distances)],
            Question::Farthest => {
                let reached = self.flood(&case.grid, &case.starts, &mut distances) as usize;
                let is_whole = reached + case.walls().count() == distances.len()
                    || matches!(self.flaw, Some(Flaw::ForgetsUnreached));
                let farthest = distances.into_iter().flatten().max().unwrap_or(0);
                vec![if is_whole { farthest.into() } else { -1 }]
            }
            Question::Regions | Question::RegionSizes => {
                let floods = case
                    .grid
                    .size()
                    .points()
                    .map(|at| self.flood(&case.grid, &[at], &mut distances));
                let mut sizes: Vec<_> = floods.filter(|&size| size > 0).collect();
                match self.flaw {
                    Some(Flaw::Lists(list)) => list(&mut sizes),
                    _ => sizes.sort_unstable(),
                }
                sizes.insert(0, sizes.len() as i64);
                sizes.truncate(if self.question == Question::Regions { 1 } else { usize::MAX });
                sizes
            }
        }
    }

    fn distance(&self, case: &Case, distances: &mut [Option<u32>]) -> Option<u32> {
        if self.rules.falls() {
            return domain::distance(&self.rules, case);
        }
        self.flood(&case.grid, &case.starts, distances);
        let to = |goal: &Point| distances[goal.row * case.grid.columns() + goal.column];
        let distance = case.goals.iter().filter_map(to).min()?;
        Some(if matches!(self.flaw, Some(Flaw::ByteDistance)) { distance % 256 } else { distance })
    }

    /// A breadth-first search of the cells that have no distance yet. Returns how many it found.
    fn flood(&self, grid: &Grid, starts: &[Point], distances: &mut [Option<u32>]) -> i64 {
        let mut queue: VecDeque<_> = starts.iter().map(|&start| (start, 0)).collect();
        let mut found = 0;
        while let Some((at, distance)) = queue.pop_front() {
            let known = &mut distances[at.row * grid.columns() + at.column];
            if known.is_none() && grid.is_free(at) {
                (*known, found) = (Some(distance), found + 1);
                let steps = self
                    .rules
                    .moves()
                    .vectors()
                    .iter()
                    .filter_map(|&step| self.step(grid, at, step));
                queue.extend(steps.map(|to| (to, distance + 1)));
            }
        }
        found
    }

    fn step(&self, grid: &Grid, from: Point, vector: (i32, i32)) -> Option<Point> {
        let (to, columns) = (from.plus(vector), grid.columns());
        let from_end =
            |line: usize, len| if line.cast_signed() < 0 { line.wrapping_add(len) } else { line };
        let to = match self.flaw {
            Some(Flaw::Avoids(avoids)) if grid.contains(to) && avoids(to, grid) => return None,
            Some(Flaw::NegativeIndex) => {
                Point::new(from_end(to.row, grid.rows()), from_end(to.column, columns))
            }
            Some(Flaw::FlatIndex) => {
                let index = to.row.wrapping_mul(columns).wrapping_add(to.column);
                Point::new(index / columns, index % columns)
            }
            _ => to,
        };
        (grid.is_free(to) && self.rules.may_pass(from, vector, |at| grid.is_free(at))).then_some(to)
    }
}

/// Other rules that a solver might play by.
pub(super) fn wrong_rules(rules: &Rules) -> Vec<(String, Rules)> {
    let vectors = rules.moves().vectors();
    let is_diagonal =
        |(down, right): (i32, i32)| down.unsigned_abs() == 1 && right.unsigned_abs() == 1;
    let only = |keeps: &dyn Fn((i32, i32)) -> bool| {
        Moves::new(vectors.iter().copied().filter(|&step| keeps(step)))
    };
    let mut wrong = vec![
        ("moves in four directions only".into(), only(&|step| !is_diagonal(step))),
        ("moves only down and right".into(), only(&|(down, right)| down >= 0 && right >= 0)),
        ("never moves upward".into(), only(&|(down, _)| down >= 0)),
        ("never moves downward".into(), only(&|(down, _)| down <= 0)),
        ("never moves leftward".into(), only(&|(_, right)| right >= 0)),
        ("never moves rightward".into(), only(&|(_, right)| right <= 0)),
    ];
    if vectors.len() == 4 && Moves::four().vectors().iter().all(|step| vectors.contains(step)) {
        wrong.insert(0, ("also moves diagonally".into(), Moves::eight()));
    }
    for &lacking @ (down, right) in vectors.iter().take(MAX_MOVES) {
        let description = match lacking {
            (0, 0) => "cannot stay in place".into(),
            _ => format!("lacks the move {down},{right} (rows down, columns right)"),
        };
        wrong.push((description, only(&|step| step != lacking)));
    }

    let with = |moves: Moves, diagonals: Diagonals| {
        let other = Rules::builder().moves(moves).diagonals(diagonals);
        other.motion(rules.motion().clone()).timing(rules.timing()).build().ok()
    };
    let moved =
        wrong.into_iter().map(|(description, moves)| (description, with(moves, rules.diagonals())));
    let descriptions = [
        "slips diagonally between two walls",
        "moves diagonally when, and only when, a cell beside the move is free",
        "moves diagonally only when both cells beside the move are free",
    ];
    let cornered = descriptions
        .into_iter()
        .zip(Diagonals::ALL)
        .filter(|_| vectors.iter().any(|&step| is_diagonal(step)));
    let cornered =
        cornered.map(|(description, rule)| (description.into(), with(rules.moves().clone(), rule)));
    let mut distinct: Vec<(String, Rules)> = Vec::new();
    for (description, other) in moved.chain(cornered) {
        let is_new =
            |other: &Rules| other != rules && distinct.iter().all(|(_, seen)| seen != other);
        distinct.extend(other.filter(is_new).map(|other| (description, other)));
    }
    distinct
}

fn flaws(question: Question) -> Vec<(&'static str, Flaw)> {
    use Flaw::{Avoids, Lists, Misreads};
    let mut flaws = vec![
        ("cannot enter row 0 or column 0", Avoids(|at, _| at.row == 0 || at.column == 0)),
        ("cannot enter row 0", Avoids(|at, _| at.row == 0)),
        ("cannot enter column 0", Avoids(|at, _| at.column == 0)),
        ("cannot enter the last row", Avoids(|at, grid| at.row + 1 == grid.rows())),
        ("cannot enter the last column", Avoids(|at, grid| at.column + 1 == grid.columns())),
        ("cannot enter the last row or column", Avoids(|at, grid| !grid.contains(at.plus((1, 1))))),
        (
            "swaps rows and columns in its bounds check",
            Avoids(|at, grid| !grid.contains(Point::new(at.column, at.row))),
        ),
        ("wraps round the top and left edges, as a negative index does", Flaw::NegativeIndex),
        ("runs from the end of a row into the next, as a flat index does", Flaw::FlatIndex),
        ("sees no walls", Misreads(|case| case.with_free(|_| true))),
        (
            "takes walls for free cells, and free cells for walls",
            Misreads(|case| case.with_free(|at| !case.grid.is_free(at))),
        ),
    ];
    if question == Question::Distance {
        flaws.push(("keeps distances in a byte", Flaw::ByteDistance));
    }
    if question == Question::Farthest {
        flaws.push(("overlooks the cells that it never reaches", Flaw::ForgetsUnreached));
    }
    if matches!(question, Question::Regions | Question::RegionSizes) {
        flaws.push((
            "leaves out regions of one cell",
            Lists(|sizes| {
                sizes.retain(|&size| size > 1);
                sizes.sort_unstable();
            }),
        ));
    } else {
        flaws.push((
            "searches only from the first start",
            Misreads(|case| Case {
                starts: case.starts.iter().copied().take(1).collect(),
                ..case.clone()
            }),
        ));
    }
    if question == Question::RegionSizes {
        flaws.extend([
            ("does not sort the sizes", Lists(|_| ())),
            ("sorts the sizes as text", Lists(|sizes| sizes.sort_by_key(i64::to_string))),
            ("sorts the sizes downward", Lists(|sizes| sizes.sort_by_key(|size| -size))),
        ]);
    }
    flaws
}
