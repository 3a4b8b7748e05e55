//! The `.scen` files of the Moving AI pathfinding benchmarks.

use std::borrow::Cow;
use std::fmt;
use std::io::Read;

use super::lines::{Line, Lines};
use super::{Problem, ReadError};
use crate::grid::{Grid, Point, Size};

/// Published lengths have as few as six significant digits.
const TOLERANCE: f64 = 1e-5;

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
    /// Half a unit of the last decimal that the length was printed with.
    rounding: f64,
}

impl Scenario {
    /// The published length, or `None` if that says there is no route: it is 0 between different
    /// cells, or negative.
    #[must_use]
    pub fn expected(&self) -> Option<f64> {
        let has_no_route = self.length < 0.0 || self.length == 0.0 && self.start != self.goal;
        (!has_no_route).then_some(self.length)
    }

    /// Whether `found` is what is [expected](Self::expected), to one part in 100,000, or to
    /// half a unit of the last decimal that the file prints.
    #[must_use]
    pub fn agrees_with(&self, found: Option<f64>) -> bool {
        match (found, self.expected()) {
            (Some(found), Some(expected)) => {
                (found - expected).abs() <= self.rounding.max(TOLERANCE * found)
            }
            (found, expected) => found.is_none() && expected.is_none(),
        }
    }
}

/// Reads all the scenarios for `grid` from a Moving AI `.scen` file.
///
/// # Errors
///
/// As a [`ScenarioReader`] has them.
pub fn read_scenarios(source: impl Read, grid: &Grid) -> Result<Vec<Scenario>, ReadError> {
    ScenarioReader::new(source, grid.size())?.collect()
}

/// The scenarios of a Moving AI `.scen` file, one at a time.
///
/// It fails if the source does, at a damaged line, at a scenario that does not fit the grid, and at
/// one that names another map than the first did. It ends after its first error.
pub struct ScenarioReader<R> {
    lines: Option<Lines<R>>,
    size: Size,
    line: u64,
    /// The file name of the first scenario's map, and its line.
    map: Option<(String, u64)>,
}

impl<R: Read> ScenarioReader<R> {
    /// Reads the scenarios for a grid of `size` from `source`, which needs no buffering.
    ///
    /// # Errors
    ///
    /// If the source fails.
    pub fn new(source: R, size: Size) -> Result<Self, ReadError> {
        Ok(Self { lines: Some(Lines::new(source)?), size, line: 0, map: None })
    }

    /// The line of the latest scenario, counted from 1.
    #[must_use]
    pub const fn line(&self) -> u64 {
        self.line
    }

    /// The name of the map that the scenarios are for, without its folders, once one has been read.
    #[must_use]
    pub fn map_name(&self) -> Option<&str> {
        self.map.as_ref().map(|(name, _)| &name[..])
    }

    fn read(&mut self) -> Result<Option<Scenario>, ReadError> {
        let Some(lines) = &mut self.lines else { return Ok(None) };
        while let Some(line) = lines.next()? {
            match line.words().next() {
                None => {}
                Some((_, word)) if self.map.is_none() && word.eq_ignore_ascii_case("version") => {}
                Some(_) => {
                    self.line = line.number;
                    return parse(line, self.size, &mut self.map).map(Some);
                }
            }
        }
        Ok(None)
    }
}

impl<R: Read> Iterator for ScenarioReader<R> {
    type Item = Result<Scenario, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.read().transpose();
        if !matches!(item, Some(Ok(_))) {
            self.lines = None;
        }
        item
    }
}

impl<R> fmt::Debug for ScenarioReader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ScenarioReader").field("line", &self.line).finish_non_exhaustive()
    }
}

fn parse(
    line: Line,
    size: Size,
    first_map: &mut Option<(String, u64)>,
) -> Result<Scenario, ReadError> {
    /// Room for a map's name of many words, but not for a line of millions.
    const MOST_WORDS: usize = 256;
    let syntax = |offset, expected| line.fault(offset, Problem::Syntax { expected });
    // A map's name may have spaces, so the numbers are counted from the end.
    let words: Vec<_> = line.words().take(MOST_WORDS + 1).collect();
    let expected = "bucket, map, width, height, start x, start y, goal x, goal y and length";
    let (map, sides, query) = match &words[..] {
        // The first version of the format has no size.
        [_bucket, map, query @ ..] if query.len() == 5 => (map, None, query),
        [_bucket, map, .., width, height, _, _, _, _, _] if words.len() <= MOST_WORDS => {
            (map, Some((width, height)), &words[words.len() - 5..])
        }
        _ => return Err(syntax(0, expected)),
    };
    let [start_x, start_y, goal_x, goal_y, length] = query else { return Err(syntax(0, expected)) };

    let path =
        String::from_utf8_lossy(&line.text[map.0..sides.map_or(start_x, |(width, _)| width).0]);
    let path = path
        .trim_end_matches(|character: char| character.is_whitespace() || ",;".contains(character));
    let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
    let (first, on_line) = first_map.get_or_insert_with(|| (name.to_owned(), line.number));
    if first != name {
        return Err(line.fault(map.0, Problem::MixedMaps { on_line: *on_line }));
    }

    let number = |(offset, word): &(usize, Cow<str>)| {
        word.parse::<usize>().map_err(|_| syntax(*offset, "a whole number"))
    };
    let (rows, columns) = (size.rows(), size.columns());
    if let Some((width, height)) = sides {
        let stated = (number(width)?, number(height)?);
        if stated != (columns, rows) {
            let problem = Problem::WrongMap { width: stated.0, height: stated.1, rows, columns };
            return Err(line.fault(width.0, problem));
        }
    }
    // A length with no point is whole, not rounded: that is how `%g` prints 4.
    let decimals = length.1.split_once('.').map(|(_, decimals)| decimals);
    let decimals =
        decimals.filter(|text| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()));
    let below = |limit, word| match number(word)? {
        found if found < limit => Ok(found),
        found => Err(line.fault(word.0, Problem::OffTheMap { found, limit })),
    };
    Ok(Scenario {
        start: Point { column: below(columns, start_x)?, row: below(rows, start_y)? },
        goal: Point { column: below(columns, goal_x)?, row: below(rows, goal_y)? },
        length: length.1.parse().map_err(|_| syntax(length.0, "a length"))?,
        rounding: decimals.map_or(0.0, |decimals| 0.5 * 0.1_f64.powi(decimals.len() as i32)),
    })
}
