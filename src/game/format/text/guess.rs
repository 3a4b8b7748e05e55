//! Guesses where a board ends in a chunk from the middle of a file.
//!
//! A wrong guess costs time and nothing else: the chunk is then parsed again, in order.

use super::symbol::Symbols;
use crate::format::Format;

/// Enough lines to pass a whole board and the gap after it.
const LINES_TO_SEARCH: usize = 11;

/// The offset in `chunk` of the end of an early board. A board is known to have ended `since_board`
/// bytes before the chunk, which is all there is to go by when boards have no gaps between them.
pub(in crate::game::format) fn end_of_board(
    chunk: &[u8],
    format: Format,
    since_board: u64,
) -> Option<usize> {
    let mut ends = memchr::memchr_iter(b'\n', chunk).map(|line_feed| line_feed + 1);
    let first = ends.next()?;
    if matches!(format, Format::Hex | Format::Json) {
        return Some(first);
    }
    let (mut start, mut rows, mut width) = (first, 0, 0);
    for end in ends.take(LINES_TO_SEARCH) {
        match cells(&chunk[start..end]) {
            64.. => return Some(end),
            8.. => (rows, width) = (rows + 1, end - start),
            _ if rows > 0 => return Some(start),
            _ => {}
        }
        start = end;
    }
    if rows < LINES_TO_SEARCH {
        return None;
    }
    let period = 8 * width;
    Some(period - (since_board % period as u64) as usize).filter(|&end| end <= chunk.len())
}

fn cells(line: &[u8]) -> usize {
    Symbols::new(line, 0).map(|(_, symbol)| symbol.cells()).sum()
}
