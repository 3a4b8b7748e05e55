//! What the reader decided without asking.

use std::fmt;

use super::Layout;
use super::lines::Line;
use crate::base::error::describe_remarks;

/// Something that was decided without asking.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Lines before or after the grid were skipped.
    Remarks {
        /// How many.
        lines: u64,
        /// The first, counted from 1.
        first_line: u64,
    },
    /// These characters, or the first few of them, were taken as walls, and some may not be meant
    /// as such: `S` and `E` often mark free cells.
    Walls(Vec<char>),
    /// No cell holds anything that was listed as free, or as a wall.
    #[non_exhaustive]
    NoneListed {
        /// What the cells hold.
        found: String,
    },
    /// A list that spells a number was taken as these digits, since every cell is one digit.
    Digits(Vec<char>),
    /// The input can be read in another way too.
    #[non_exhaustive]
    Guess {
        /// Where, counted from 1, unless it concerns the whole input.
        line: Option<u64>,
        /// What was taken as what.
        took: &'static str,
        /// What to state instead, if a layout can say it.
        instead: Option<Layout>,
    },
    /// What was taken as cells may be decoration, of a kind that no layout drops.
    #[non_exhaustive]
    Doubt {
        /// Where, counted from 1.
        line: u64,
        /// What was taken as what.
        took: &'static str,
        /// What to state if they are cells, where a strict layout reads the same.
        confirmed_by: Option<Layout>,
    },
    /// Nothing was listed, so `true` was taken as a wall.
    Booleans,
    /// The cells may not hold what the list of walls or free cells takes them to.
    #[non_exhaustive]
    Values {
        /// Why not.
        cause: String,
    },
}

impl Note {
    /// What a caller can state in order to overrule it, if it is about the layout.
    #[must_use]
    pub fn overruled_by(&self) -> Option<Layout> {
        match self {
            Self::Remarks { .. } => Some(Layout::new().strict(true)),
            Self::Guess { instead, .. } => instead.clone(),
            _ => None,
        }
    }

    pub(super) fn guess(
        line: impl Into<Option<u64>>,
        took: &'static str,
        instead: impl Into<Option<Layout>>,
    ) -> Self {
        Self::Guess { line: line.into(), took, instead: instead.into() }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |characters: &[char]| {
            characters.iter().map(|character| format!(" {character:?}")).collect::<String>()
        };
        match self {
            Self::Remarks { lines, first_line } => describe_remarks(*lines, *first_line, f),
            Self::Walls(walls) => write!(f, "took{} as walls", list(walls)),
            Self::NoneListed { found } => write!(f, "no cell holds what was listed: found {found}"),
            Self::Digits(digits) => {
                write!(f, "took the list as the digits{}, since no cell is longer", list(digits))
            }
            Self::Guess { line: Some(line), took, .. } => write!(f, "line {line}: took {took}"),
            Self::Guess { line: None, took, .. } => write!(f, "took {took}"),
            Self::Doubt { line, took, .. } => {
                write!(f, "line {line}: took {took}; cut off what is no part of the grid")
            }
            Self::Booleans => f.write_str("took true as a wall, and false as free"),
            Self::Values { cause } => f.write_str(cause),
        }
    }
}

/// The notes of one input. Of each kind only the first is kept, however many grids there are.
#[derive(Debug, Default)]
pub(crate) struct Notes(pub Vec<Note>);

impl Notes {
    pub fn guess(
        &mut self,
        line: impl Into<Option<u64>>,
        took: &'static str,
        instead: impl Into<Option<Layout>>,
    ) {
        if !self.has(took) {
            self.0.push(Note::guess(line, took, instead));
        }
    }

    pub fn doubt(&mut self, line: u64, took: &'static str, confirmed_by: Option<Layout>) {
        if !self.has(took) {
            self.0.push(Note::Doubt { line, took, confirmed_by });
        }
    }

    fn has(&self, taken: &str) -> bool {
        self.0.iter().any(|note| {
            matches!(note, Note::Guess { took, .. } | Note::Doubt { took, .. } if *took == taken)
        })
    }

    pub fn empty_edge(&mut self, row: Line) {
        let took = "the empty field at the edge of the row as no cell";
        self.guess(row.number, took, Layout::strict_from(1, row));
    }

    pub fn values(&mut self, cause: String) {
        if !self.0.iter().any(|note| matches!(note, Note::Values { .. })) {
            self.0.push(Note::Values { cause });
        }
    }

    pub fn remark(&mut self, line: u64) {
        match self.0.first_mut() {
            Some(Note::Remarks { lines, .. }) => *lines += 1,
            _ => self.0.insert(0, Note::Remarks { lines: 1, first_line: line }),
        }
    }
}
