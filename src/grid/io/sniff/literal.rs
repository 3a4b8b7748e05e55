//! Whether a line begins a literal. A bracket can also be a wall, or a part of prose.

use crate::grid::io::ReadError;
use crate::grid::io::cells::legend::Legend;
use crate::grid::io::cells::value::number;
use crate::grid::io::lines::{Input, is_separator, visible_text};

/// How much of a line is looked at.
const HEAD: usize = 1024;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 4] = ['"', '\'', '“', '‘'];

/// Whether the next line begins a literal.
pub(super) fn is_next(input: &mut Input, legend: &Legend) -> Result<bool, ReadError> {
    let head = input.head(HEAD)?;
    if memchr::memchr3(b'[', b'{', b'(', head).is_none() || legend.spells(head) {
        return Ok(false);
    } else if head.trim_ascii() == b"(" {
        // It opens a tuple of rows, or is a row of one wall.
        return input.look_ahead(|input| {
            input.skip_line()?;
            Ok(begins_bare(String::from_utf8_lossy(input.head(HEAD)?).trim())
                || is_quoted_row(input.head(HEAD)?))
        });
    }
    let text = visible_text(head);
    let text = text.trim_matches(is_separator);
    Ok(begins_bare(text) || text.match_indices(OPENERS).any(|(at, _)| begins_named(text, at)))
}

/// `"..#",`.
fn is_quoted_row(line: &[u8]) -> bool {
    matches!(
        line.trim_ascii(),
        [b'"', _, .., b'"'] | [b'"', _, .., b'"', b','] | [b'\'', _, .., b'\'', b',']
    )
}

/// `[[0, 1], ...`, `{0, 1},` or `{"grid": ...`.
fn begins_bare(text: &str) -> bool {
    let inside = text.trim_start_matches(|c: char| OPENERS.contains(&c) || c.is_whitespace());
    if inside.len() == text.len() {
        return false;
    }
    if let Some(rest) = text.strip_prefix('[').map(|rest| rest.trim_start_matches(is_separator))
        && (rest.is_empty() || rest == "]" || rest.starts_with('[') || rest.starts_with(QUOTES))
    {
        return true;
    }
    let ends_word = |c: char| is_separator(c) || OPENERS.contains(&c) || "]}):".contains(c);
    let (word, after) = inside.split_at(inside.find(ends_word).unwrap_or(inside.len()));
    let next_word = after.trim_start().split(ends_word).next().unwrap_or_default();
    let is_number = number(word).is_some();
    match after.chars().next() {
        _ if inside.is_empty() => !text.contains('('),
        _ if is_comment(inside) => true,
        _ if inside.starts_with(QUOTES) => {
            inside.matches(QUOTES).count() > 1 || inside.contains(['”', '’'])
        }
        Some(',' | ';') => is_number || word.chars().count() == 1 && text.contains(CLOSERS),
        Some('(') => is_name(word, 4),
        Some(':') => text.starts_with(['{', '[']) && is_name(word, 2) && text.contains('{'),
        Some(']' | '}') => {
            is_number && word.len() == 1 && after.chars().all(|c| CLOSERS.contains(&c))
        }
        _ => is_number && number(next_word).is_some(),
    }
}

/// `grid = [[`, `array([[` or `Input: [[`, where the bracket is the one at `at`.
fn begins_named(text: &str, at: usize) -> bool {
    let (before, bracket, rest) = (&text[..at], &text[at..=at], text[at + 1..].trim_start());
    let is_value = is_assigned(before, '=');
    // A row may have a constructor of its own, as in `vec![vec![`.
    let has_constructor = rest.split_once(OPENERS).is_some_and(|(name, _)| is_name(name, 1));
    if is_value && (has_constructor || rest.starts_with(OPENERS) || is_comment(rest)) {
        return true;
    }
    let has_rows = rest.is_empty() || rest.starts_with(['[', '{']);
    if bracket == "(" {
        let function = before.rsplit([' ', '=', ':']).next().unwrap_or_default();
        return is_name(function, 4) && is_code(before) && (has_rows || rest.starts_with('('));
    }
    // In MATLAB a semicolon, or the end of a line, ends a row.
    let first_list = rest.split(']').next().unwrap_or_default();
    let is_matlab = begins_bare(&text[at..]) && (first_list.contains(';') || first_list == rest);
    let is_declared = before.contains(' ') && is_code(before) && text[at..].starts_with("{{");
    (is_value || is_assigned(before, ':')) && (has_rows || rest.starts_with(QUOTES))
        || is_value && is_matlab
        || is_declared
}

/// Whether `text` ends with a name, then `sign`, then at most a type or a function.
fn is_assigned(text: &str, sign: char) -> bool {
    text.rsplit_once(sign).is_some_and(|(name, after)| {
        let ends_name = |c: char| c.is_alphanumeric() || "_]>:\"'".contains(c);
        (name.trim_end().ends_with(ends_name) || name.trim().is_empty() && after.trim().is_empty())
            && (after.trim().is_empty()
                || is_code(after.trim_start().trim_start_matches(['&', '[', ']'])))
    })
}

fn is_code(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "_.!&<>()[]:= ".contains(c))
}

fn is_name(word: &str, min_len: usize) -> bool {
    word.len() >= min_len && is_code(word)
}

fn is_comment(text: &str) -> bool {
    let rest = ["// ", "/* ", "# "].iter().find_map(|start| text.strip_prefix(start));
    rest.is_some_and(|rest| rest.split(' ').any(|word| is_name(word, 3)))
}
