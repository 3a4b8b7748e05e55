//! The `.scen` files of the Moving AI pathfinding benchmarks.

use std::io::Read;

use super::lines::{Line, Lines};
use super::{Problem, ReadError};
use crate::grid::{Grid, Point};

/// One query of a Moving AI `.scen` file.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// Where it starts.
    pub start: Point,
    /// Where it ends.
    pub goal: Point,
    /// The published length, in which a diagonal costs √2 and cuts no corner. So it is no count of
    /// moves, but the distance by [`Moves::four`](crate::grid::Moves::four) is never less.
    pub length: f64,
}

/// Reads the scenarios for `grid` from a Moving AI `.scen` file.
///
/// # Errors
///
/// If the source fails, at a damaged line, and at a scenario that does not fit the grid.
pub fn read_scenarios(source: impl Read, grid: &Grid) -> Result<Vec<Scenario>, ReadError> {
    let mut lines = Lines::new(source)?;
    let mut scenarios = Vec::new();
    while let Some(line) = lines.next()? {
        match line.words().next() {
            None => {}
            Some((_, word)) if scenarios.is_empty() && word.eq_ignore_ascii_case("version") => {}
            Some(_) => scenarios.push(scenario(line, grid)?),
        }
    }
    Ok(scenarios)
}

fn scenario(line: Line, grid: &Grid) -> Result<Scenario, ReadError> {
    let syntax = |offset, expected| line.fault(offset, Problem::Syntax { expected });
    // A map's name may have spaces, so the numbers are counted from the end.
    let words: Vec<_> = line.words().collect();
    let [_bucket, _map, .., width, height, start_x, start_y, goal_x, goal_y, length] = &words[..]
    else {
        let expected = "bucket, map, width, height, start x, start y, goal x, goal y and length";
        return Err(syntax(0, expected));
    };
    let number = |(offset, word): &(usize, String)| {
        word.parse::<usize>().map_err(|_| syntax(*offset, "a whole number"))
    };
    let (rows, columns) = (grid.rows(), grid.columns());
    let size = (number(width)?, number(height)?);
    if size != (columns, rows) {
        let problem = Problem::WrongMap { width: size.0, height: size.1, rows, columns };
        return Err(line.fault(width.0, problem));
    }
    let below = |limit, word| match number(word)? {
        found if found < limit => Ok(found),
        found => Err(line.fault(word.0, Problem::OffTheMap { found, limit })),
    };
    Ok(Scenario {
        start: Point { column: below(columns, start_x)?, row: below(rows, start_y)? },
        goal: Point { column: below(columns, goal_x)?, row: below(rows, goal_y)? },
        length: length.1.parse().map_err(|_| syntax(length.0, "a length"))?,
    })
}
