//! What a cell holds.

use std::fmt;

use crate::base::npy::{Interval, Number};
use crate::grid::io::lines::has_width;

/// A lone digit is a [`Character`](Self::Character), and equals the number that it spells.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Value {
    Character(char),
    Number(Number),
    /// A pixel that is not grey.
    Colour([u8; 3]),
}

impl Value {
    /// A word that is one cell: a character, a number or a boolean.
    pub fn of_word(word: &str) -> Option<Self> {
        let mut characters = word.chars().filter(|&character| has_width(character));
        match (characters.next(), characters.next()) {
            (Some(character), None) => Some(Self::Character(character)),
            _ => number(word).map(Self::Number),
        }
    }

    /// A word as a user names a value: also a colour, as `#ff0000`.
    pub fn of_name(name: &str) -> Option<Self> {
        let hex = name.strip_prefix('#').filter(|hex| hex.len() == 6);
        let hex = hex.filter(|hex| hex.bytes().all(|byte| byte.is_ascii_hexdigit()));
        match hex.and_then(|hex| u32::from_str_radix(hex, 16).ok()).map(u32::to_be_bytes) {
            Some([_, red, green, blue]) if [green, blue] == [red; 2] => {
                Some(Self::Number(red.into()))
            }
            Some([_, colour @ ..]) => Some(Self::Colour(colour)),
            None => Self::of_word(name),
        }
    }

    pub fn as_number(self) -> Option<Number> {
        match self {
            Self::Character(character) => {
                character.to_digit(10).map(|digit| Number::from(digit as u8))
            }
            Self::Number(number) => Some(number),
            Self::Colour(_) => None,
        }
    }

    /// The ASCII character that equals it.
    pub fn as_byte(self) -> Option<u8> {
        match self {
            Self::Character(character) => u8::try_from(character).ok().filter(u8::is_ascii),
            _ => (b'0'..=b'9').find(|&digit| self == Self::Character(digit.into())),
        }
    }

    pub fn as_character(self) -> Option<char> {
        if let Self::Character(character) = self { Some(character) } else { None }
    }
}

/// A number or a boolean as any common language prints it. `011` is none: it is a piece of a row.
pub(crate) fn number(word: &str) -> Option<Number> {
    if let Some(boolean) = boolean(word) {
        return Some(u8::from(boolean).into());
    }
    let word = match word.trim_start_matches(['-', '+']).as_bytes() {
        [b'0', b'0'..=b'9', ..] => return None,
        // C and Java give a number's type in a suffix.
        [b'0'..=b'9', ..] => word.trim_end_matches(['f', 'F', 'L', 'u']),
        _ => word,
    };
    word.parse().map(Number::Integer).or_else(|_| word.parse().map(Number::Float)).ok()
}

/// A range of numbers as a user names it: `5..9`.
pub(crate) fn range(name: &str) -> Option<Interval> {
    let (low, high) = name.split_once("..")?;
    Some(Interval { low: number(low)?, high: number(high)? })
}

pub(crate) fn boolean(word: &str) -> Option<bool> {
    let is = |name: &str| word.eq_ignore_ascii_case(name);
    (is("true") || is("false")).then(|| is("true"))
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (*self, *other) {
            (Self::Character(a), Self::Character(b)) => a == b,
            (Self::Colour(a), Self::Colour(b)) => a == b,
            (a, b) => a.as_number().zip(b.as_number()).is_some_and(|(a, b)| a == b),
        }
    }
}

/// As [`of_name`](Self::of_name) reads it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Character(character) => character.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Colour([red, green, blue]) => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
        }
    }
}
