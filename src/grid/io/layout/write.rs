//! Spells grids in a [`Layout`]: as a sample is spelt, or else as the stated parts say.

use super::{Layout, Separator};
use crate::grid::{Point, Size};

/// All of a text but its cells.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Punctuation {
    /// All that comes before a grid's first cell.
    pub head: Vec<Piece>,
    pub labels: Labels,
    pub between_cells: String,
    pub between_rows: String,
    pub tail: String,
    pub list: List,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    Text(String),
    Rows,
    Columns,
}

/// What stands before the first cell of each row, in the columns that are skipped.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Labels {
    #[default]
    None,
    /// These in turn, over and over.
    Repeated(Vec<String>),
    Counted(Counter),
}

/// A row's number, with text around it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Counter {
    pub before: String,
    pub first: u32,
    /// Blanks pad it to this width. If it `must_fit`, it loses any digits that do not.
    pub width: usize,
    pub must_fit: bool,
    pub after: String,
}

impl Labels {
    pub fn of_row(&self, row: usize) -> String {
        match self {
            Self::None => String::new(),
            Self::Repeated(labels) => labels[row % labels.len()].clone(),
            Self::Counted(Counter { before, first, width, must_fit, after }) => {
                let digits = (u64::from(*first) + row as u64).to_string();
                let kept = if *must_fit { digits.len().min(*width) } else { digits.len() };
                let padding = " ".repeat(width.saturating_sub(kept));
                format!("{before}{padding}{}{after}", &digits[digits.len() - kept..])
            }
        }
    }
}

/// What surrounds the grids of a text that has many.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct List {
    pub has_count_line: bool,
    pub between_grids: &'static str,
    /// Such as `0 0`.
    pub last_line: String,
}

impl Layout {
    /// Spells grids of these sizes. `symbol` gives the text of a cell of the grid with that index.
    ///
    /// A layout from [`ReadOptions::sniff`](crate::grid::io::ReadOptions::sniff) writes as its sample
    /// is written, with each grid's own size. In any other, the skipped lines give the size, and the
    /// skipped columns number the rows.
    ///
    /// ```
    /// use wallfall::grid::Size;
    /// use wallfall::grid::io::ReadOptions;
    ///
    /// let (layout, _) = ReadOptions::new().wall_values(["1"]).sniff("2 3\n[[0,0,1],[1,0,0]]\n")?;
    /// assert_eq!(layout.write(&[Size::new(3, 1)?], |_, _| "0"), "3 1\n[[0],[0],[0]]\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write<S: AsRef<str>>(
        &self,
        sizes: &[Size],
        symbol: impl Fn(usize, Point) -> S,
    ) -> String {
        let plain = self.plain_punctuation();
        let Punctuation { head, labels, between_cells, between_rows, tail, list } =
            self.punctuation.as_deref().unwrap_or(&plain);
        let mut text = String::new();
        if list.has_count_line {
            text += &format!("{}\n", sizes.len());
        }
        for (index, size) in sizes.iter().enumerate() {
            text += if index > 0 { list.between_grids } else { "" };
            for piece in head.iter().filter(|_| index == 0 || self.punctuation.is_some()) {
                text += &match piece {
                    Piece::Text(text) => text.clone(),
                    Piece::Rows => size.rows().to_string(),
                    Piece::Columns => size.columns().to_string(),
                };
            }
            for at in size.points() {
                if at.column > 0 {
                    text += between_cells;
                } else {
                    text += if at.row > 0 { between_rows } else { "" };
                    text += &labels.of_row(at.row);
                }
                text += symbol(index, at).as_ref();
            }
            text += tail;
        }
        text + &list.last_line
    }

    /// How many numbers give a grid's size in a sample's layout: 1 if grids must be square.
    #[must_use]
    pub fn size_numbers(&self) -> usize {
        let head = self.punctuation.iter().flat_map(|punctuation| &punctuation.head);
        head.filter(|piece| !matches!(piece, Piece::Text(_))).count()
    }

    fn plain_punctuation(&self) -> Punctuation {
        let text = |text: &str| Piece::Text(text.to_owned());
        let size_line = [Piece::Rows, text(" "), Piece::Columns, text("\n")];
        let between_cells = match self.separator {
            None | Some(Separator::None) => String::new(),
            Some(Separator::Blanks) => ' '.into(),
            Some(Separator::Character(separator)) => separator.into(),
        };
        let label =
            |digit| format!("{digit}{between_cells}").repeat(self.skip_columns.unwrap_or(0));
        Punctuation {
            head: (0..self.skip_lines).flat_map(|_| size_line.clone()).collect(),
            labels: Labels::Repeated((0..10).map(label).collect()),
            between_cells,
            between_rows: '\n'.into(),
            tail: '\n'.into(),
            list: List { between_grids: "\n", ..List::default() },
        }
    }
}
