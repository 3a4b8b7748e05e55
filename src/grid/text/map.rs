//! The `.map` files of the Moving AI pathfinding benchmarks.

use std::io::Read;

use super::lines::{Line, Lines};
use super::rows::Rows;
use super::{Problem, ReadError, Reading};
use crate::grid::Size;

/// Ground and swamp can be walked on. Out of bounds, trees and water cannot.
const FREE: &str = ".GS";
const WALLS: &str = "@OTW";

pub(super) fn starts_map(line: Line) -> bool {
    let words: Vec<_> = line.words().take(3).map(|(_, word)| word.to_lowercase()).collect();
    words == ["type", "octile"]
}

/// Reads what follows the line that [`starts_map`].
pub(super) fn read_map(
    lines: &mut Lines<impl Read>,
    open: Option<&str>,
) -> Result<Reading, ReadError> {
    let (mut height, mut width) = (None, None);
    let mut rows = Rows::new(open, FREE);
    while let Some(line) = lines.next()? {
        if line.is_blank() {
            continue;
        } else if rows.width.is_some() {
            rows.push_line(line).map_err(|(offset, problem)| line.fault(offset, problem))?;
            if let Some(expected) = height.filter(|&height| rows.count > height) {
                return Err(line.fault(0, Problem::WrongHeight { expected, found: rows.count }));
            }
            continue;
        }
        let words: Vec<_> = line.words().take(3).map(|(_, word)| word.to_lowercase()).collect();
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let number = words.get(1).and_then(|word| word.parse().ok());
        match (&words[..], number, height, width) {
            (["height", _], Some(number), None, _) => height = Some(number),
            (["width", _], Some(number), _, None) => width = Some((number, line.number)),
            (["map"], _, Some(_), Some(_)) => rows.width = width,
            _ => return Err(line.fault(0, HEADER)),
        }
        if let (Some(rows), Some((columns, _))) = (height, width) {
            Size::new(rows, columns).map_err(|error| line.fault(0, Problem::Size(error)))?;
        }
    }
    let expected =
        height.filter(|_| rows.width.is_some()).ok_or_else(|| lines.fault_at_end(HEADER))?;
    if rows.count < expected {
        return Err(lines.fault_at_end(Problem::WrongHeight { expected, found: rows.count }));
    }
    let (grid, walls) = rows.finish(WALLS)?;
    Ok(Reading { grid, notes: walls.into_iter().collect() })
}

const HEADER: Problem =
    Problem::Syntax { expected: "a map's header to go on 'height N', 'width N', 'map'" };
