//! Lines above a grid that are no rows, though only the rows below can show it.

use std::collections::BTreeSet;

use crate::grid::io::Layout;
use crate::grid::io::cells::legend::Legend;
use crate::grid::io::cells::value::{self, Value};
use crate::grid::io::layout::dialect::Dialect;
use crate::grid::io::lines::{Line, is_separator};
use crate::grid::io::note::Notes;
use crate::grid::io::remark::{MAX_REMARK, MIN_LETTERS};

/// Whether a line is the `# 3 3` that `np.savetxt` puts above numbers, where `#` is no cell.
pub(super) fn is_numpy_header(
    line: Line,
    body: &[Line],
    legend: &Legend,
    notes: &mut Notes,
) -> bool {
    let is_comment = |line: &Line| line.text.starts_with(b"# ") || line.text == b"#";
    if !is_comment(&line) || legend.mentions('#') {
        return false;
    }
    let cells = |line| Dialect::default().cells(line, legend);
    let rows = || body.iter().copied().filter(|row| !is_comment(row));
    let Some(first) = rows().next() else { return false };
    let is_number = |cell: Option<Value>| cell.and_then(Value::as_number).is_some();
    if !cells(first).all(is_number) || rows().any(|row| row.text.contains(&b'#')) {
        return false;
    }
    let kinds: Vec<_> = rows().flat_map(cells).take(MAX_REMARK).collect();
    let measure = |line| Dialect::default().measure(line, legend);
    let is_known =
        |cell: Option<Value>| kinds.contains(&cell) || cell.is_some_and(|cell| legend.lists(cell));
    let may_be_row = measure(line) == measure(first) && cells(line).skip(1).all(is_known);
    if may_be_row {
        notes.guess(
            line.number,
            "this as a row, not as a comment",
            Layout::new().skip_lines(line.number),
        );
    }
    !may_be_row
}

/// Whether the line above `body` is its title: it is in another encoding, or it has a word.
pub(super) fn is_title(line: Line, body: &[Line], legend: &Legend, notes: &mut Notes) -> bool {
    if line.text.len() > MAX_REMARK || !line.text.iter().any(|&byte| byte >= b'A') {
        return false;
    }
    let is_text = |line: &Line| line.characters().all(|(_, c)| c != char::REPLACEMENT_CHARACTER);
    if !is_text(&line) && !body.is_empty() && body.iter().all(is_text) {
        return true;
    } else if !has_strange_word(line, body, legend) {
        return false;
    }
    // `@abc.` is as wide as the rows, and is more like them than like a word.
    let is_in_body = |symbol| body.iter().any(|&row| visible(row).any(|cell| cell == symbol));
    let may_be_row = body.first().is_some_and(|row| row.widths().whole == visible(line).count())
        && line.characters().next().is_some_and(|(_, first)| !first.is_alphabetic())
        && line.widths().whole == visible(line).count()
        && visible(line).any(is_in_body);
    if may_be_row {
        notes.guess(
            line.number,
            "this as a row, not as a title",
            Layout::new().skip_lines(line.number),
        );
    }
    !may_be_row
}

/// Whether a line has a word, and little that `body` has.
fn has_strange_word(line: Line, body: &[Line], legend: &Legend) -> bool {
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
