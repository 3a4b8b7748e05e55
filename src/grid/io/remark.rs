//! Lines around a grid that can be no rows, whatever its layout: prose, fences and comments.

use std::collections::BTreeSet;

use crate::grid::io::cells::legend::Legend;
use crate::grid::io::cells::value::{self, Value};
use crate::grid::io::lines::{Line, is_separator};
use crate::grid::io::options::Listing;

/// In bytes. A longer line is a row.
pub(crate) const MAX_REMARK: usize = 1024;
/// Fewer different letters than this are no word.
pub(crate) const MIN_LETTERS: usize = 3;

/// Whether a line, by itself, can be neither a row nor a damaged one.
pub(super) fn is_remark(line: Line, legend: &Legend) -> bool {
    if line.text.len() > MAX_REMARK || !has_words_or_quotes(line.text) || legend.spells(line.text) {
        return false;
    }
    let text = String::from_utf8_lossy(line.text);
    is_fence(text.trim_matches(is_separator))
        || is_comment(&text, legend)
        || is_prose(&text, legend)
}

/// Every row is asked whether it is a remark, and this rules out most with a look-up for each byte.
fn has_words_or_quotes(text: &[u8]) -> bool {
    const GAP: u8 = 1;
    const WORD: u8 = 2;
    static SIGNS: [u8; 256] = {
        let (mut signs, mut byte) = ([0; 256], 0);
        while byte < signs.len() {
            signs[byte] = match byte as u8 {
                b'`' | b'"' | b'\'' => GAP | WORD,
                b' ' | b':' => GAP,
                b'A'.. | b';' | b'/' => WORD,
                _ => 0,
            };
            byte += 1;
        }
        signs
    };
    text.iter().fold(0, |signs, &byte| signs | SIGNS[usize::from(byte)]) == GAP | WORD
}

/// Of a Markdown code block, or of a Python string: `maze = """`, and `""".split()`.
fn is_fence(text: &str) -> bool {
    let is_name = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "_.: (".contains(c));
    let is_python = |quotes| {
        let Some((before, after)) = text.split_once(quotes) else { return false };
        let assigns =
            before.split_once('=').is_some_and(|(name, call)| is_name(name) && is_name(call));
        let is_call = after.starts_with('.') && after.contains('(');
        (before.is_empty() || assigns) && (matches!(after, "" | "\\" | ")") || is_call)
    };
    text.strip_prefix("```").is_some_and(|tag| tag.chars().all(char::is_alphabetic))
        || ["\"\"\"", "'''"].into_iter().any(is_python)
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
