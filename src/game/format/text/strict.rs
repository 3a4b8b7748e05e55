//! The written form, for readers that take nothing else.

use super::PieceError;
use super::piece::End;
use crate::format::Problem;

/// In a pattern `c` is a cell, `h` a hex digit, and a space is optional.
const ROW: (&[u8], &str) = (b"cccccccc", "a row of 8 cells");
const HEX: (&[u8], &str) = (b"0xhhhhhhhhhhhhhhhh", "0x and 16 lower-case hex digits");
const JSON: (&[u8], &str) = (
    br#"["cccccccc", "cccccccc", "cccccccc", "cccccccc", "cccccccc", "cccccccc", "cccccccc", "cccccccc""#,
    "an array of 8 row strings",
);
const NOTHING: (&[u8], &str) = (b"", LINE_FEED);
const LINE_FEED: &str = "a line feed";

/// Checks a piece that is not the blank line between two boards.
pub(super) fn check(piece: &[u8], end: End, starts_line: bool) -> Result<(), PieceError> {
    let (pattern, expected) = match piece.first() {
        _ if !starts_line => NOTHING,
        Some(b'[') => JSON,
        Some(b'0') => HEX,
        _ => ROW,
    };
    let mut offset = 0;
    for &wanted in pattern {
        let fits = piece.get(offset).is_some_and(|found| match wanted {
            b'c' => b".#SMA".contains(found),
            b'h' => matches!(found, b'0'..=b'9' | b'a'..=b'f'),
            _ => wanted == *found,
        });
        if !fits && wanted != b' ' {
            return Err(Problem::NotStrict { expected }.at(offset));
        }
        offset += usize::from(fits);
    }
    let (wanted_end, expected) =
        if pattern == JSON.0 { (End::Bracket, "']'") } else { (End::LineFeed, LINE_FEED) };
    if offset < piece.len() || end != wanted_end {
        return Err(Problem::NotStrict { expected }.at(offset));
    }
    Ok(())
}
