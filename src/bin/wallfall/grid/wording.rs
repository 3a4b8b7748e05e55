//! The words in which a problem's statement wants its answers.

use std::convert::Infallible;

use anyhow::{Result, ensure};
use wallfall::grid::{Moves, Point, Question};

use super::number::Number;
use super::steps::Notation;
use super::task::Print;
use crate::io::report;

#[derive(clap::Args, Clone, Debug, Default)]
pub struct Wording {
    /// Add N to a distance; 1 counts the cells of a route, not its moves
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    pub plus: i32,
    /// What to print if there is no route [default: -1]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub none: Option<String>,
    /// What to print if there is a route, with {distance}, {route} and {moves} filled in
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "print", value_parser = Template::parse)]
    pub answer: Option<Template>,
}

impl Wording {
    pub fn is_plain(&self) -> bool {
        self.plus == 0 && self.none.is_none() && self.answer.is_none()
    }

    pub fn check(&self, print: Print) -> Result<()> {
        use Question::{Distance, Distances, Route};
        let is_total = matches!(print, Print::Answer(question) if question.is_total());
        let may_be_none = matches!(
            print,
            Print::Answer(Distance | Distances | Route) | Print::Farthest | Print::Moves
        );
        ensure!(
            self.plus == 0 || is_total || print == Print::Farthest,
            "--plus goes only with --print distance, distances, farthest or diameter"
        );
        ensure!(
            self.none.is_none() || may_be_none,
            "--none goes only with --print distance, distances, farthest, route or moves"
        );
        ensure!(
            self.answer.is_none() || print == Print::Answer(Distance),
            "--answer does not go with --print"
        );
        Ok(())
    }

    /// Other braces are text, as JSON needs, but a name in them is most likely a slip.
    pub fn note_unknown_field(&self) {
        if let Some(name) = self.answer.as_ref().and_then(Template::unknown_field) {
            report::note(format_args!(
                "{{{name}}} is printed as it is; --answer fills in only {{distance}}, {{route}} and {{moves}}"
            ));
        }
    }

    /// Appends a total as the statement wants it, and then `end`.
    pub fn push<T: Number>(&self, total: T, bytes: &mut Vec<u8>, end: u8) {
        match &self.none {
            _ if !total.is_none() => return total.push_plus(self.plus, bytes, end),
            Some(none) => bytes.extend(none.bytes()),
            None => bytes.extend(b"-1"),
        }
        bytes.push(end);
    }
}

/// The text of an answer that has a route.
#[derive(Clone, Debug)]
pub struct Template(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Piece {
    Text(String),
    Distance,
    Route,
    Moves,
}

impl Piece {
    /// How it spells a route, if it stands for one.
    pub fn notation(&self, moves: &Moves) -> Option<Notation> {
        match self {
            Self::Route => Some(Notation::Cells),
            Self::Moves => Some(Notation::of_moves(moves)),
            Self::Text(_) | Self::Distance => None,
        }
    }
}

impl Template {
    /// Other braces are text.
    pub fn parse(mut text: &str) -> Result<Self, Infallible> {
        const FIELDS: [(&str, Piece); 3] =
            [("{distance}", Piece::Distance), ("{route}", Piece::Route), ("{moves}", Piece::Moves)];
        let mut pieces = Vec::new();
        loop {
            let found = FIELDS.into_iter().filter_map(|field| Some((text.find(field.0)?, field)));
            let Some((at, (name, field))) = found.min_by_key(|&(at, _)| at) else { break };
            pieces.extend([Piece::Text(text[..at].into()), field]);
            text = &text[at + name.len()..];
        }
        pieces.push(Piece::Text(text.into()));
        Ok(Self(pieces))
    }

    /// The first word that stands alone in braces, and is not filled in.
    fn unknown_field(&self) -> Option<&str> {
        let is_word = |name: &&str| {
            let name = name.trim();
            name.starts_with(char::is_alphabetic) && !name.contains(char::is_whitespace)
        };
        self.0.iter().find_map(|piece| {
            let Piece::Text(text) = piece else { return None };
            text.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).find(is_word)
        })
    }

    pub fn shows_route(&self) -> bool {
        self.0.contains(&Piece::Route) || self.0.contains(&Piece::Moves)
    }

    /// Appends it, filled in, as a line.
    pub fn push(&self, distance: &[u8], route: &[Point], moves: &Moves, bytes: &mut Vec<u8>) {
        for piece in &self.0 {
            match (piece, piece.notation(moves)) {
                (_, Some(notation)) => notation.push(route, bytes),
                (Piece::Text(text), _) => bytes.extend(text.bytes()),
                _ => bytes.extend(distance),
            }
        }
        bytes.push(b'\n');
    }
}
