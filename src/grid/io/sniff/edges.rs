//! The one check for what may be decoration, of any kind that no rule has foreseen.
//!
//! An outer row or column is in doubt if its symbols occur nowhere else in the grid, and in no flag.
//! Edges are judged together, since a ruler on two sides has the same symbols on both:
//!
//! ```text
//!     01234     the top and the left are in doubt
//!   0 .#...
//!   1 .#.#.     the bottom and the right have `.`, which is a usual symbol
//! ```

use crate::base::npy::Number;
use crate::grid::io::cells::legend::Legend;
use crate::grid::io::cells::value::Value;
use crate::grid::io::layout::dialect::Dialect;
use crate::grid::io::layout::{Extent, Table};
use crate::grid::io::lines::Line;
use crate::grid::io::note::Notes;
use crate::grid::io::{Layout, Separator};

/// A set of edges has a bit for each.
type Edges = u8;
const TOP: Edges = 1;
const BOTTOM: Edges = 2;
const LEFT: Edges = 4;
const RIGHT: Edges = 8;
const ALL: Edges = TOP | BOTTOM | LEFT | RIGHT;

/// Among more kinds of cell than this, new ones are no surprise.
const MAX_KINDS: usize = 64;

/// The previewed rows of a grid.
pub(super) struct Cells<'a> {
    pub lines: &'a [Line<'a>],
    /// Whether the last of them is the grid's last.
    pub is_whole: bool,
    pub table: Table,
    pub skip_columns: usize,
    pub legend: &'a Legend,
}

/// A symbol, and where it occurs.
struct Kind {
    value: Value,
    /// A bit for each set of edges that one of its cells lies on.
    places: u16,
    cells: usize,
}

impl Kind {
    /// Whether one of its cells is on none of `edges`.
    fn is_off(&self, edges: Edges) -> bool {
        (0..=ALL).any(|place| self.places >> place & 1 == 1 && place & edges == 0)
    }

    fn is_on(&self, edge: Edges) -> bool {
        (0..=ALL).any(|place| self.places >> place & 1 == 1 && place & edge != 0)
    }
}

impl Cells<'_> {
    /// Notes each edge that is in doubt, with the layout that would drop it.
    pub fn note_doubts(&self, notes: &mut Notes) {
        let (Some(&first), Some(&last)) = (self.lines.first(), self.lines.last()) else { return };
        let width = |line| self.table.dialect.cells(line, self.legend).count();
        // A ragged grid is refused, and needs no note as well.
        if self.table.floor.is_none() && width(first) != width(last) {
            return;
        }
        if let Some(sign) = self.sign_between_cells() {
            let took = "the sign in every second column as a cell";
            notes.guess(first.number, took, Layout::new().separator(Separator::Character(sign)));
        }
        if self.lines.len() < 2 {
            return;
        }
        let edges = self.in_doubt();
        // To skip two sides of a frame would leave the others.
        if edges == ALL && !self.row(first).any(is_label) && !self.row(last).any(is_label) {
            return notes.doubt(
                first.number,
                "the frame round the grid as cells",
                self.strict_layout(),
            );
        }
        let skip_line = || Layout::new().skip_lines(first.number);
        let skip_columns = |more| Layout::new().skip_columns(self.skip_columns + more);
        if edges & TOP != 0 {
            notes.guess(
                first.number,
                "this row as cells, though no other has its symbols",
                skip_line(),
            );
        } else if self.may_be_labels(self.row(first)) {
            notes.guess(first.number, "this row as cells, though it counts up from 0", skip_line());
        }
        if edges & LEFT != 0 {
            let [left, _] = self.side_widths();
            let blanks = self.row(last).skip(left).take_while(|&cell| is_blank(cell)).count();
            let took = "the first column as cells, though no other has its symbols";
            notes.guess(first.number, took, skip_columns(left + blanks));
        } else if self.may_be_labels(self.lines.iter().filter_map(|&line| self.row(line).next())) {
            let took = "the first column as cells, though it counts up from 0";
            notes.guess(first.number, took, skip_columns(1));
        }
        if edges & BOTTOM != 0 {
            let took = "this row as cells, though no row above has its symbols";
            notes.doubt(last.number, took, self.strict_layout());
        }
        if edges & RIGHT != 0 {
            let took = "the last column as cells, though no other has its symbols";
            notes.doubt(first.number, took, self.strict_layout());
        }
    }

    /// The strict layout that reads the same cells, if one does.
    fn strict_layout(&self) -> Option<Layout> {
        let Table { dialect, extent, .. } = self.table;
        let first = self.lines[0];
        let width = dialect.cells(first, self.legend).count();
        let reads_alike = |&separator: &Separator| {
            self.lines.iter().zip(first.number..).all(|(&line, number)| {
                let strictly = || Dialect::of(separator).cells(line, self.legend);
                line.number == number
                    && strictly().count() == width
                    && strictly().eq(dialect.cells(line, self.legend))
            })
        };
        let separators = [dialect.separator.unwrap_or(Separator::None), Separator::Blanks];
        // Grids that each have a size line cannot be read strictly.
        let separator = separators
            .into_iter()
            .find(reads_alike)
            .filter(|_| !matches!(extent, Extent::Rows(_)))?;
        let mut layout = Layout::new().skip_lines(first.number - 1).strict(true);
        layout.skip_columns = Some(self.skip_columns).filter(|&columns| columns > 0);
        layout.separator = Some(separator).filter(|&separator| separator != Separator::None);
        Some(layout)
    }

    fn row(&self, line: Line) -> impl Iterator<Item = Value> {
        self.table.dialect.cells(line, self.legend).skip(self.skip_columns).flatten()
    }

    /// Whether they count up from 0. That is everyday for two cells, unless any number could be a
    /// cell, or the others are no integers.
    fn may_be_labels(&self, mut cells: impl Iterator<Item = Value>) -> bool {
        let mut count = 0;
        let counts_up = cells.all(|cell| {
            count += 1;
            !is_float(cell) && cell.as_number() == Some(Number::Integer(count - 1))
        });
        let is_symbol = |cell: Value| cell.as_number().is_none() && !self.legend.mentions_digits();
        let is_no_integer = |cell| is_float(cell) || is_symbol(cell);
        let are_unlike_cells = || {
            let last = self.lines[self.lines.len() - 1];
            self.legend.has_weights || self.row(last).skip(1).any(is_no_integer)
        };
        counts_up && (count > 2 || count == 2 && are_unlike_cells())
    }

    /// A sign that no flag names, and that is every second cell of every row, as in `.|#|.`.
    fn sign_between_cells(&self) -> Option<char> {
        let sign = self.row(*self.lines.first()?).nth(1)?;
        let alternates = |&line: &Line| {
            let mut count = 0;
            let is_even = self.row(line).all(|cell| {
                count += 1;
                (cell == sign) == (count % 2 == 0)
            });
            is_even && count % 2 == 1
        };
        let is_likely_wall =
            self.legend.is_wall(sign) && !matches!(sign, Value::Character('|' | ':'));
        let is_between =
            !self.is_expected(sign) && !is_likely_wall && self.lines.iter().all(alternates);
        sign.as_character().filter(|sign| is_between && sign.is_ascii_punctuation())
    }

    /// Whether nobody would be surprised to find it in this grid.
    fn is_expected(&self, cell: Value) -> bool {
        let usual = if self.legend.names_only_numbers() { ".01" } else { ".#" };
        // A range says that there are many numbers.
        let is_any_number = !self.legend.ranges.is_empty() && cell.as_number().is_some();
        !is_blank(cell)
            && (is_any_number
                || self.legend.mentions_value(cell)
                || usual.chars().any(|c| cell == Value::Character(c)))
    }

    fn are_strange(&self, mut cells: impl Iterator<Item = Value>) -> bool {
        !cells.any(|cell| self.is_expected(cell))
    }

    /// How many columns the left and the right edge have. Labels that are aligned, as ` 9` is over `10`,
    /// take more than one, and an early row and the last show how many.
    fn side_widths(&self) -> [usize; 2] {
        let mut widths = [1; 2];
        for line in [self.lines[1], self.lines[self.lines.len() - 1]] {
            let mut row = Vec::from_iter(self.row(line));
            for width in &mut widths {
                *width = label_width(&row).max(*width);
                row.reverse();
            }
        }
        widths
    }

    fn in_doubt(&self) -> Edges {
        let (first, last) = (self.lines[0], self.lines[self.lines.len() - 1]);
        let rows = || self.lines.iter().map(|&line| self.row(line));
        let [left, right] = self.side_widths();
        let right_edge = |line| self.row(line).skip(self.row(line).count().saturating_sub(right));
        let suspects = [
            (TOP, self.are_strange(self.row(first))),
            (BOTTOM, self.is_whole && self.are_strange(self.row(last))),
            (LEFT, self.are_strange(rows().flat_map(|row| row.take(left)))),
            (RIGHT, self.are_strange(self.lines.iter().copied().flat_map(right_edge))),
        ];
        let mut edges = suspects.iter().filter(|(_, is)| *is).map(|(edge, _)| edge).sum();
        let Some(kinds) = (edges != 0).then(|| self.kinds()).flatten() else { return 0 };
        // Clearing an edge puts its symbols in the grid, which may clear another.
        while let Some(cleared) = [TOP, BOTTOM, LEFT, RIGHT].into_iter().find(|&edge| {
            let mut own = kinds.iter().filter(|kind| kind.is_on(edge)).peekable();
            edges & edge != 0 && (own.peek().is_none() || own.any(|kind| kind.is_off(edges)))
        }) {
            edges &= !cleared;
        }
        let (inner, outer): (Vec<_>, Vec<_>) = kinds.iter().partition(|kind| kind.is_off(edges));
        let inner_cells: usize = inner.iter().map(|kind| kind.cells).sum();
        let is_varied = inner.len() > 2 && 2 * inner.len() > inner_cells;
        let is_border = matches!(outer[..], [only] if edges.count_ones() > 1 && self.legend.is_wall(only.value));
        if inner.is_empty() || is_varied || is_border { 0 } else { edges }
    }

    /// The symbols other than blanks, unless there are many.
    fn kinds(&self) -> Option<Vec<Kind>> {
        let (mut kinds, [left, right]) = (Vec::<Kind>::new(), self.side_widths());
        for (index, &line) in self.lines.iter().enumerate() {
            let rows =
                (TOP * u8::from(index == 0)) | (BOTTOM * u8::from(index + 1 == self.lines.len()));
            let width = self.row(line).count();
            for (column, value) in self.row(line).enumerate() {
                if is_blank(value) {
                    continue;
                }
                let columns =
                    (LEFT * u8::from(column < left)) | (RIGHT * u8::from(column + right >= width));
                let at = kinds.iter().position(|kind| kind.value == value).unwrap_or_else(|| {
                    kinds.push(Kind { value, places: 0, cells: 0 });
                    kinds.len() - 1
                });
                kinds[at].places |= 1 << (rows | columns);
                kinds[at].cells += 1;
                if kinds.len() > MAX_KINDS {
                    return None;
                }
            }
        }
        Some(kinds)
    }
}

/// The cells up to the end of a number that begins `row` and has a blank beside it; or else none.
fn label_width(row: &[Value]) -> usize {
    let blanks = row.iter().take_while(|&&cell| is_blank(cell)).count();
    let digits = row[blanks..].iter().take_while(|cell| cell.as_number().is_some()).count();
    let is_set_apart = blanks > 0 || row.get(digits).copied().is_some_and(is_blank);
    if digits > 0 && is_set_apart { blanks + digits } else { 0 }
}

fn is_label(cell: Value) -> bool {
    cell.as_character().is_none_or(char::is_alphanumeric)
}

fn is_blank(cell: Value) -> bool {
    cell == Value::Character(' ')
}

fn is_float(cell: Value) -> bool {
    matches!(cell, Value::Number(Number::Float(number)) if number.is_finite())
}
