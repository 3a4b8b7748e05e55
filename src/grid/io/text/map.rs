//! The `.map` files of the Moving AI pathfinding benchmarks.

use super::table;
use crate::grid::io::cells::rows::{Rows, Width};
use crate::grid::io::error::syntax;
use crate::grid::io::layout::dialect::Dialect;
use crate::grid::io::lines::{Input, Line, fault_on_line, is_separator};
use crate::grid::io::note::Notes;
use crate::grid::io::{Problem, ReadError};
use crate::grid::{Grid, Point, Size, SizeError};

/// Ground and swamp can be walked on. Out of bounds, trees and water cannot.
pub(super) const FREE: &str = ".GS";
pub(super) const WALLS: &str = "@OTW";
const WATER: u8 = b'W';

const HEADER: Problem = syntax("a map's header to go on 'height N', 'width N', 'map'");

fn words(line: Line) -> Vec<String> {
    line.words().take(3).map(|(_, word)| word.to_lowercase()).collect()
}

/// Reads a map, up to the next or the end of the input. Returns its water, if it has any.
pub(super) fn read_map(
    input: &mut Input,
    rows: &mut Rows,
    notes: &mut Notes,
) -> Result<Option<Grid>, ReadError> {
    let (mut height, mut width, mut size, mut water) = (None, None, None, None);
    let line = input.scanner.position().line;
    let kind = input.next()?.and_then(|line| line.value_of("type")).unwrap_or_default();
    while let Some(line) = input.next()? {
        if line.is_blank() {
            continue;
        } else if height == Some(rows.count) && line.value_of("type").is_some() {
            let start = line.start();
            input.scanner.rewind(start);
            break;
        } else if rows.width.is_some() {
            table::push_row(Dialect::default(), line, rows)?;
            if let Some(expected) = height.filter(|&height| rows.count > height) {
                return Err(line.fault(0, Problem::WrongHeight { expected, found: rows.count }));
            }
            if let Some(size) = size.filter(|_| line.text.contains(&WATER)) {
                add_water(line, rows.count - 1, size, &mut water)
                    .map_err(|error| line.fault(0, Problem::Size(error)))?;
            }
            continue;
        }
        let words = words(line);
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let number = words.get(1).and_then(|word| word.parse().ok());
        match (&words[..], number, height, width) {
            (["height", _], Some(number), None, _) => height = Some(number),
            (["width", _], Some(number), _, None) => {
                width = Some(Width { cells: number, line: line.number })
            }
            (["map"], _, Some(_), Some(_)) => rows.width = width,
            _ => return Err(line.fault(0, HEADER)),
        }
        if let (Some(rows), Some(Width { cells: columns, .. })) = (height, width) {
            size = Some(
                Size::new(rows, columns).map_err(|error| line.fault(0, Problem::Size(error)))?,
            );
        }
    }
    if kind != "octile" && rows.legend.lacks_walls() && rows.inventory.has_digits {
        return Err(fault_on_line(line, Problem::MapType(kind)));
    } else if kind != "octile" && rows.legend.is_default {
        notes.values(format!(
            "took this map of type {kind:?} as an octile one, in which . G S are free"
        ));
    }
    match height.filter(|_| rows.width.is_some()) {
        Some(0) | None => Err(input.fault_at_end(HEADER)),
        Some(expected) if rows.count < expected => {
            Err(input.fault_at_end(Problem::WrongHeight { expected, found: rows.count }))
        }
        Some(_) => Ok(water),
    }
}

fn add_water(
    line: Line,
    row: usize,
    size: Size,
    water: &mut Option<Grid>,
) -> Result<(), SizeError> {
    let water = match water {
        Some(water) => water,
        None => water.insert(Grid::try_solid(size)?),
    };
    let cells = line.characters().filter(|&(_, character)| !is_separator(character));
    for (column, (_, cell)) in cells.take(size.columns()).enumerate() {
        water.set_free(Point::new(row, column), cell == WATER.into());
    }
    Ok(())
}
