//! The boards in the command's own `csv` and `jsonl` answers. The answers themselves are ignored.
//!
//! ```text
//! board,escapable,seconds,route
//! 0x0000000f00000000,0,-1,
//! {"board":"0x0000000f00000000","escapable":false,"seconds":null,"route":null}
//! ```

use memchr::memmem;

use super::PieceError;
use super::cells::not_a_cell;
use super::csv::{fields, words};
use super::hex::{HexBoard, HexStart};
use super::prefix::Prefix;
use crate::format::Problem;

const BOARD_KEY: &[u8] = b"\"board\"";

/// Which column holds the boards, if `line` is the header. Columns may have been added or moved.
pub(super) fn board_column(line: &[u8]) -> Option<usize> {
    let column = |name: &[u8]| fields(line).position(|field| words(field).eq([name]));
    let may_be_header = line.len() >= "board,escapable".len() && find_hex(line).is_none();
    if may_be_header && column(b"escapable").is_some() { column(b"board") } else { None }
}

/// The board in that column of `line`; `None` if the line is no row of a table.
pub(super) fn csv_board(line: &[u8], column: usize) -> Option<Result<HexBoard, PieceError>> {
    fields(line).nth(1)?;
    let field = fields(line).nth(column).unwrap_or_default();
    let start = fields(line).take(column).map(|field| field.len() + 1).sum::<usize>();
    let (start, end) = (start.min(line.len()), line.len().min(start + field.len()));
    let digits = start + Prefix::of(field).len;
    // Two rows that have run together must not pass for one.
    Some(match (HexStart::find(&line[..end], digits), find_hex(&line[end..])) {
        (Some(hex), None) => hex.read(&line[..end]),
        (Some(_), Some(second)) => Err(Problem::NotACsvAnswer.at(end + second)),
        (None, _) => Err(Problem::NotACsvAnswer.at(digits)),
    })
}

fn find_hex(text: &[u8]) -> Option<usize> {
    memmem::find(text, b"0x")
}

/// The board of a JSON object that starts at `start`, is alone on its `line`, and has a `board` key.
pub(super) fn json_board(line: &[u8], start: usize) -> Result<u64, PieceError> {
    let Some(digits) = board_value(line) else { return Err(not_a_cell(line, start)) };
    let not_an_answer = |offset| Problem::NotAJsonAnswer.at(offset);
    let end = digits + memchr::memchr(b'"', &line[digits..]).ok_or(not_an_answer(line.len()))?;
    let hex = HexStart::find(&line[..end], digits).ok_or(not_an_answer(digits))?;
    let board = hex.read(&line[..end])?;
    // Two answers that have run together must not pass for one.
    if let Some(second) = memmem::find(&line[end..], BOARD_KEY) {
        return Err(not_an_answer(end + second));
    }
    if let Some(second) = memchr::memchr(b'{', &line[start + 1..]) {
        return Err(not_an_answer(start + 1 + second));
    }
    if !line.trim_ascii_end().ends_with(b"}") {
        return Err(not_an_answer(line.len()));
    }
    Ok(board.walls)
}

/// The offset of the text of the string that the `board` key has as its value.
fn board_value(line: &[u8]) -> Option<usize> {
    let after_key = &line[memmem::find(line, BOARD_KEY)? + BOARD_KEY.len()..];
    let value = after_key.trim_ascii_start().strip_prefix(b":")?.trim_ascii_start();
    Some(line.len() - value.strip_prefix(b"\"")?.len())
}

/// Whether a line that could not be read has the board or the verdict of a JSON answer.
pub(super) fn is_damaged_json(line: &[u8]) -> bool {
    let has_board = board_value(line).is_some_and(|at| HexStart::find(line, at).is_some());
    has_board || memmem::find(line, b"\"escapable\":").is_some()
}
