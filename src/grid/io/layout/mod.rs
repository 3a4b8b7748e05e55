//! How a text spells a grid. The [sniffer](super::sniff) makes a [`Layout`], and the
//! [reader](super::text) and the [writer](write) follow one.

pub(super) mod dialect;
pub(super) mod sample;
mod write;

use std::fmt;
use std::str::FromStr;

use self::dialect::Dialect;
use self::write::Punctuation;
use super::cells::legend::Legend;
use super::lines::Line;

/// How a text spells a grid. What is not stated is guessed, and a [`Note`](super::Note) says so.
///
/// ```
/// use wallfall::grid::io::{Layout, ReadOptions, Separator};
///
/// let layout = Layout::new().skip_lines(1).skip_columns(2).separator(Separator::None).strict(true);
/// let maze = ReadOptions::new().layout(layout).read("  012\n0 ..#\n1 #..\n".as_bytes())?;
/// assert_eq!((maze.grid.to_string(), maze.notes), ("..#\n#..".into(), vec![]));
/// # Ok::<(), wallfall::grid::io::ReadError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Layout {
    /// How many lines at the start of the text are dropped unread.
    pub skip_lines: u64,
    /// How many cells at the start of each row are dropped unread, if that is known.
    pub skip_columns: Option<usize>,
    /// What stands between cells, if that is known.
    pub separator: Option<Separator>,
    /// Whether nothing is guessed. Every line is then a row, a short row is an error, and among many
    /// grids an empty line ends one. Unless a separator is stated, there is none.
    pub strict: bool,
    /// What the sniffer adds.
    pub(super) form: Form,
    /// What a sample has around its cells.
    punctuation: Option<Box<Punctuation>>,
}

impl Layout {
    /// Nothing is stated.
    pub fn new() -> Self {
        Self::default()
    }

    /// States [`skip_lines`](#structfield.skip_lines).
    pub fn skip_lines(self, skip_lines: u64) -> Self {
        Self { skip_lines, ..self }
    }

    /// States [`skip_columns`](#structfield.skip_columns).
    pub fn skip_columns(self, columns: usize) -> Self {
        Self { skip_columns: Some(columns), ..self }
    }

    /// States the [`separator`](#structfield.separator).
    pub fn separator(self, separator: Separator) -> Self {
        Self { separator: Some(separator), ..self }
    }

    /// States whether it is [`strict`](#structfield.strict).
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    /// The layout in which each line from the `first` on is a row like this one.
    pub(super) fn strict_from(first: u64, row: Line) -> Self {
        let inner = row.text.trim_ascii();
        let separator = match b"\t;,|".iter().find(|separator| inner.contains(separator)) {
            Some(&separator) => Some(Separator::Character(separator.into())),
            None => inner.contains(&b' ').then_some(Separator::Blanks),
        };
        Self { skip_lines: first - 1, separator, strict: true, ..Self::new() }
    }

    pub(super) fn stated_parts(self) -> Self {
        Self { form: Form::default(), punctuation: None, ..self }
    }

    pub(super) fn in_form(self, form: Form) -> Self {
        Self { form, ..self }
    }
}

/// What stands between the cells of a row. It parses from `none`, `tab` or one character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Separator {
    /// Nothing: every character is a cell.
    None,
    /// Any run of blanks. It parses from a space.
    Blanks,
    /// This character, once. A cell may have blanks or quotes around it.
    Character(char),
}

impl FromStr for Separator {
    type Err = ParseSeparatorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text {
            "none" => Ok(Self::None),
            " " => Ok(Self::Blanks),
            "tab" | "\\t" => Ok(Self::Character('\t')),
            "\n" | "\r" => Err(ParseSeparatorError(())),
            _ => text.parse().map(Self::Character).map_err(|_| ParseSeparatorError(())),
        }
    }
}

impl fmt::Display for Separator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Blanks => f.write_str(" "),
            Self::Character('\t') => f.write_str("tab"),
            Self::Character(character) => character.fmt(f),
        }
    }
}

/// Text that names no [`Separator`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a separator: one character, a space for any run of blanks, tab or none")]
pub struct ParseSeparatorError(());

/// Which reader takes a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    /// A row to a line.
    Table(Table),
    /// A row to a line, each a string in quotes.
    Quoted,
    #[default]
    Literal,
    /// A Moving AI map.
    Map,
}

/// How the lines of a grid are cut into cells, and where they end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Table {
    pub dialect: Dialect,
    pub floor: Option<Floor>,
    pub extent: Extent,
    /// The numbers of the lines that are passed over: a header, and Markdown's `|---|`.
    pub header: Option<u64>,
    pub rule: Option<u64>,
}

/// Where a grid's rows end, if no remark comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Extent {
    #[default]
    Input,
    BlankLine,
    /// After this many.
    Rows(usize),
}

/// How the rows of a maze whose blanks are cells are brought to one width. Editors trim such rows,
/// and people add stray blanks to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Floor {
    pub width: usize,
    /// Whether a short row has lost its trailing blanks. If not, it is damaged.
    pub pads: bool,
    /// Whether an empty line between rows is a row that lost all of them.
    pub has_empty_rows: bool,
}

impl Table {
    /// Whether a line lies between rows, and is none itself.
    pub fn is_gap(&self, line: Line, legend: &Legend) -> bool {
        let is_floor = |floor: Floor| {
            let whole = line.widths().whole;
            whole == floor.width || floor.pads && whole > floor.width
        };
        let has_blank_cells =
            || self.dialect.blank_is_cell && self.dialect.measure(line, legend).is_apart;
        legend.is_blank(line) && !self.floor.is_some_and(is_floor) && !has_blank_cells()
    }
}
