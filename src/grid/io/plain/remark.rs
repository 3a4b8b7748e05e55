//! Lines around a grid that are not rows: prose, fences, comments and titles.

use std::collections::BTreeSet;

use crate::grid::io::legend::Legend;
use crate::grid::io::lines::{Line, is_separator};
use crate::grid::io::options::Listing;
use crate::grid::io::value::{self, Value};

/// In bytes. A longer line is a row.
const MAX_REMARK: usize = 1024;
/// Fewer different letters than this are no word.
const MIN_LETTERS: usize = 3;

/// Whether a line, by itself, can be neither a row nor a damaged one.
pub(in crate::grid::io) fn is_remark(line: Line, legend: &Legend) -> bool {
    let has_words = |text: &[u8]| {
        text.iter().any(|byte| b" :".contains(byte))
            && text.iter().any(|&byte| byte >= b'A' || byte == b';' || byte == b'/')
    };
    if line.text.len() > MAX_REMARK || !(has_words(line.text) || line.text.contains(&b'`')) {
        return false;
    }
    let text = String::from_utf8_lossy(line.text);
    is_fence(text.trim_matches(is_separator))
        || is_comment(&text, legend)
        || is_prose(&text, legend)
}

/// Of a Markdown code block.
fn is_fence(text: &str) -> bool {
    text.strip_prefix("```").is_some_and(|tag| tag.chars().all(char::is_alphabetic))
}

/// As in C, or in a collection of Sokoban levels.
fn is_comment(text: &str, legend: &Legend) -> bool {
    let rest = text.strip_prefix("// ").or_else(|| text.strip_prefix("; "));
    rest.is_some_and(|rest| rest.contains(char::is_alphanumeric) && !rest.contains(';'))
        && !text.starts_with(|first| legend.mentions(first))
}

fn is_prose(text: &str, legend: &Legend) -> bool {
    let words: Vec<_> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
    let Some(&first) = words.first() else { return false };
    let lists_walls = legend.listing == Listing::Walls;
    let is_cell =
        |c: char| c == '#' || c.is_ascii_digit() || legend.mentions(c) || lists_walls && c == '.';
    let is_short = |word: &str| word.chars().count() == 1 || value::boolean(word).is_some();

    let mostly_cells = 2 * text.chars().filter(|&c| is_cell(c)).count() >= text.chars().count();
    let starts_as_row = first.len() >= 3 && first != "###" && first.chars().all(is_cell);
    let short_words = words.iter().filter(|word| is_short(word)).count();
    let cells_apart = short_words >= 2 && 2 * short_words >= words.len()
        || words.iter().all(|word| Value::of_word(word).is_some());
    // Where a blank is a cell, a row may well look like words.
    let may_be_row =
        legend.mentions(' ') || lists_walls && first.starts_with(|c| legend.mentions(c));
    let has_words = words.len() > 1 && !may_be_row || text.trim_end().ends_with(':');
    let letters: BTreeSet<_> = text.chars().filter(|c| c.is_alphabetic()).collect();
    letters.len() >= MIN_LETTERS && has_words && !(mostly_cells || starts_as_row || cells_apart)
}

/// Whether the line above `body` is its title: it has a word, and little that the body has.
pub(super) fn is_title(line: Line, body: &[Line], legend: &Legend) -> bool {
    if line.text.len() > MAX_REMARK || !line.text.iter().any(|&byte| byte >= b'A') {
        return false;
    }
    let text = String::from_utf8_lossy(line.text);
    let is_as_wide = body.first().is_some_and(|row| row.text.len() == line.text.len());
    let is_word = |word: &str| {
        let letters: BTreeSet<_> = word.chars().filter(|&c| !legend.mentions(c)).collect();
        // Three capitals are as likely to be marks.
        let is_doubtful = is_as_wide && !word.contains(char::is_lowercase);
        letters.len() >= MIN_LETTERS + usize::from(is_doubtful) && Value::of_word(word).is_none()
    };
    if !text.split(|c: char| !c.is_alphabetic()).any(is_word) {
        return false;
    }
    let cells = || body.iter().flat_map(|&row| visible(row));
    let kinds: BTreeSet<_> = cells().collect();
    let is_cell = |c: &char| kinds.contains(c) || legend.mentions(*c) || ".#".contains(*c);
    // A row with a remark after it, or a word for one cell, is damaged and is not to be skipped.
    let leading_cells = visible(line).take_while(is_cell).count();
    let cell_words = line.words().filter(|(_, word)| Value::of_word(word).is_some()).count();
    let is_damaged = |&row: &Line| {
        let words = row.words().count();
        leading_cells >= visible(row).count().max(2) || words > 1 && cell_words + 1 >= words.max(3)
    };
    if body.first().is_some_and(is_damaged) {
        return false;
    }
    let has_booleans = body.first().is_some_and(|row| {
        row.words().all(|(_, word)| value::boolean(&word).is_some())
            && !line.words().any(|(_, word)| value::boolean(&word).is_some())
    });
    let is_lettered =
        2 * cells().filter(|c| c.is_alphabetic() && !legend.mentions(*c)).count() > cells().count();
    has_booleans
        || !is_lettered && 2 * visible(line).filter(is_cell).count() < visible(line).count()
}

/// Whether the line between a title and `body` only underlines the title.
pub(super) fn is_underline(line: Line, body: &[Line], legend: &Legend) -> bool {
    let [stroke @ (b'=' | b'-' | b'~'), _, _, ..] = *line.text.trim_ascii() else { return false };
    line.text.trim_ascii().iter().all(|&byte| byte == stroke)
        && !legend.mentions(stroke.into())
        && body.iter().all(|row| !row.text.contains(&stroke))
}

fn visible(line: Line) -> impl Iterator<Item = char> {
    line.characters().map(|(_, character)| character).filter(|&character| !is_separator(character))
}
