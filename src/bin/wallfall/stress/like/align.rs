//! Finds where in a text the cells of its grid are.
//!
//! The reader has said which cells are free. So among the symbols of the text, the cells are a run
//! in which no symbol is both free and a wall, and whose gaps are the same in every row:
//!
//! ```text
//!  2 3 ⏎ [ 1 , 0 , 1 ] ⏎ [ 1 , 1 , 0 ]
//!          .   #   .       .   .   #
//! ```

use std::collections::HashMap;
use std::ops::Range;

use wallfall::grid::{Grid, Point};

/// What may stand between cells, besides blanks.
const PUNCTUATION: &str = ",;[]{}()\"'|";
/// The most symbols that may come before the first cell.
const MAX_LEADING: usize = 2000;

/// The place of each cell in a text, in reading order.
pub struct Alignment<'a> {
    pub text: &'a str,
    pub cells: Vec<Range<usize>>,
    pub columns: usize,
}

impl<'a> Alignment<'a> {
    pub fn symbol(&self, at: Point) -> &'a str {
        &self.text[self.cells[at.row * self.columns + at.column].clone()]
    }

    pub fn between_cells(&self) -> &'a str {
        gap(self.text, &self.cells, 1)
    }

    pub fn between_rows(&self) -> &'a str {
        gap(self.text, &self.cells, self.columns)
    }

    pub fn before(&self) -> &'a str {
        &self.text[..self.cells[0].start]
    }

    pub fn after(&self) -> &'a str {
        &self.text[self.cells[self.cells.len() - 1].end..]
    }
}

/// Every way that `grid`, which has at least two rows and columns, could lie in `text`. Punctuation
/// that is `listed` may be a cell.
pub fn alignments<'a>(text: &'a str, grid: &Grid, listed: &str) -> Vec<Alignment<'a>> {
    let is_symbol =
        |c: char| !c.is_whitespace() && (!PUNCTUATION.contains(c) || listed.contains(c));
    let characters = |is_cell: &dyn Fn(char) -> bool| -> Vec<_> {
        let cells = text.char_indices().filter(|&(_, c)| is_cell(c));
        cells.map(|(at, c)| at..at + c.len_utf8()).collect()
    };
    let mut words: Vec<Range<usize>> = Vec::new();
    for character in characters(&is_symbol) {
        match words.last_mut() {
            Some(word) if word.end == character.start => word.end = character.end,
            _ => words.push(character),
        }
    }
    let with_blanks = characters(&|c| c == ' ' || is_symbol(c));
    let mut found = Vec::new();
    for symbols in [words, characters(&is_symbol), with_blanks, characters(&|c| c != '\n')] {
        let runs = symbols.windows(grid.size().cells()).take(MAX_LEADING);
        let fitting = runs.filter(|cells| fits(text, cells, grid));
        found.extend(fitting.take(8).map(|cells| Alignment {
            text,
            cells: cells.into(),
            columns: grid.columns(),
        }));
    }
    found
}

/// The text just before cell `index`.
fn gap<'a>(text: &'a str, cells: &[Range<usize>], index: usize) -> &'a str {
    &text[cells[index - 1].end..cells[index].start]
}

fn fits(text: &str, cells: &[Range<usize>], grid: &Grid) -> bool {
    let (columns, mut is_free) = (grid.columns(), HashMap::new());
    // Blanks may pad the cells into columns.
    let unpadded = |index| gap(text, cells, index).chars().filter(|&c| c != ' ');
    cells.iter().enumerate().all(|(index, cell)| {
        let at = Point::new(index / columns, index % columns);
        let first_like_it = if at.column == 0 { columns } else { 1 };
        *is_free.entry(&text[cell.clone()]).or_insert(grid.is_free(at)) == grid.is_free(at)
            && (index == 0 || unpadded(index).eq(unpadded(first_like_it)))
    }) && !unpadded(1).eq(unpadded(columns))
}
