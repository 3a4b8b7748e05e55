//! Strings in quotes, with the escapes of JSON and of Python.

use crate::base::text::first_character;
use crate::grid::io::error::syntax;
use crate::grid::io::lines::{Input, MAX_LINE, has_width};
use crate::grid::io::{Problem, ReadError};

/// The longest escape is a surrogate pair: `\ud83d\udfe9`.
const MAX_ESCAPE: usize = 12;

/// Reads the string that comes next into `text`. Returns whether that is its own bytes, all ASCII.
pub(super) fn read_string(input: &mut Input, text: &mut String) -> Result<bool, ReadError> {
    let start = input.scanner.position();
    let (opener, len) = first_character(input.scanner.rest());
    let closer = match opener {
        '“' => '”',
        '‘' => '’',
        straight => straight,
    };
    input.scanner.advance(len, 0);
    text.clear();
    let mut is_verbatim = opener.is_ascii();
    loop {
        let here = input.scanner.position();
        let rest = input.scanner.fill(1)?;
        let is_plain = |&&byte: &&u8| (b' '..0x80).contains(&byte) && !b"\\\"'".contains(&byte);
        let plain = rest.iter().take_while(is_plain).count();
        text.try_reserve(plain + 4).map_err(std::io::Error::from)?;
        text.extend(rest[..plain].iter().map(|&byte| char::from(byte)));
        let next = match rest.first() {
            _ if here.offset - start.offset > MAX_LINE as u64 => {
                Err((start, Problem::LineTooLong { limit: MAX_LINE }))
            }
            _ if plain > 0 => Ok((None, plain)),
            None | Some(b'\n' | b'\r') => Err((start, syntax("this string to end on its line"))),
            Some(0) => Err((here, Problem::NotText)),
            Some(b'\\') => {
                is_verbatim = false;
                let escape = unescape(input.head(MAX_ESCAPE)?).map(|(c, len)| (Some(c), len));
                escape.ok_or((here, syntax("an escape that JSON or Python knows")))
            }
            Some(&byte) => {
                let (character, len) =
                    first_character(if byte < 0x80 { rest } else { input.head(4)? });
                if character == closer {
                    input.scanner.advance(len, 0);
                    return Ok(is_verbatim);
                }
                is_verbatim &= character.is_ascii();
                Ok((Some(character), len))
            }
        };
        let (character, len) = next.map_err(|(at, problem)| input.fault(at, problem))?;
        text.extend(character.filter(|&character| has_width(character)));
        input.scanner.advance(len, 0);
    }
}

/// The character that an escape stands for, and the escape's length.
fn unescape(escape: &[u8]) -> Option<(char, usize)> {
    let code = |from: usize, digits: usize| {
        let digit = |code: u32, &byte: &u8| Some(16 * code + char::from(byte).to_digit(16)?);
        escape.get(from..from + digits)?.iter().try_fold(0, digit)
    };
    let hex = |digits| Some((char::from_u32(code(2, digits)?)?, 2 + digits));
    let character = match *escape.get(1)? {
        plain @ (b'\\' | b'/' | b'"' | b'\'') => plain.into(),
        b'b' => '\x08',
        b'f' => '\x0c',
        b'n' => '\n',
        b'r' => '\r',
        b't' => '\t',
        b'x' => return hex(2),
        b'U' => return hex(8),
        b'u' if escape.get(6..8) == Some(br"\u") && hex(4).is_none() => {
            let pair = [code(2, 4)? as u16, code(8, 4)? as u16];
            return Some((char::decode_utf16(pair).next()?.ok()?, MAX_ESCAPE));
        }
        b'u' => return hex(4),
        _ => return None,
    };
    Some((character, 2))
}
