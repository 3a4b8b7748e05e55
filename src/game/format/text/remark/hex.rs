//! Lines that are remarks in most files, but damaged boards among hex boards.

use crate::format::Problem;
use crate::format::text::hex::{DIGITS, not_hex};
use crate::format::text::symbol::{Symbols, first_character};
use crate::format::text::{PieceError, csv};

/// Fewer digits than this are common in headings, years and answers.
const MANY_DIGITS: usize = 8;
/// As in `Case 1: 0xff`. A longer line is a sentence that mentions a number.
const MAX_LABELLED_WORDS: usize = 3;

/// What is wrong with `line`, whose content begins at `start`, if it may be a hex board.
/// `among_bare` says that the input's boards have no `0x`, so a spreadsheet may drop their zeros.
pub(in crate::game::format::text) fn damage(
    line: &[u8],
    start: usize,
    among_bare: bool,
) -> Option<PieceError> {
    let text = trim_end(&line[start..])?;
    let Some(stray) = text.iter().position(|byte| !byte.is_ascii_hexdigit()) else {
        let has_letter = text.iter().any(u8::is_ascii_alphabetic);
        let is_board = among_bare || text.len() >= MANY_DIGITS || (has_letter && text.len() > 1);
        return is_board.then(|| Problem::HexLength { found: text.len() }.at(start + text.len()));
    };
    if is_scientific(text) {
        return Some(Problem::RoundedNumber.at(start));
    }
    let is_board = is_mostly_digits(text)
        || is_one_slip_from_digits(text)
        || has_misspelt_prefix(text)
        || has_slip_in_prefix(text)
        || is_labelled(text)
        || csv::has_csv_answer(line);
    is_board.then(|| not_hex(line, start + stray))
}

/// `text` up to its last character that is not filler, if it has one.
fn trim_end(text: &[u8]) -> Option<&[u8]> {
    if text.last()?.is_ascii_alphanumeric() {
        return Some(text);
    }
    let (last, _) = Symbols::new(text, 0).filter(|(_, symbol)| !symbol.is_filler()).last()?;
    Some(&text[..last + first_character(&text[last..]).1])
}

/// `2.01E+12` or `2,01E+12`.
fn is_scientific(text: &[u8]) -> bool {
    let is_mantissa = |byte: &&u8| byte.is_ascii_digit() || b".,".contains(byte);
    let (mantissa, rest) = text.split_at(text.iter().take_while(is_mantissa).count());
    let [b'e' | b'E', exponent @ ..] = rest else { return false };
    let exponent = exponent.strip_prefix(b"+").unwrap_or(exponent);
    !mantissa.is_empty() && !exponent.is_empty() && exponent.iter().all(u8::is_ascii_digit)
}

/// `0003 0000 0000 0000`.
fn is_mostly_digits(text: &[u8]) -> bool {
    let needed = (DIGITS - 1).max(text.len().div_ceil(2));
    text.len() >= needed && text.iter().filter(|byte| byte.is_ascii_hexdigit()).count() >= needed
}

/// `00ff00fg`, `#00ff00ff`, `00ff_00ff` or `2,010,000,000`.
fn is_one_slip_from_digits(text: &[u8]) -> bool {
    let characters = text.iter().filter(|byte| !b",_".contains(byte));
    let strays = characters.clone().filter(|&&byte| !looks_like_digit(byte));
    let is_one_word = text.iter().all(|&byte| byte != b' ') && text.iter().any(u8::is_ascii_digit);
    is_one_word && strays.count() <= 1 && characters.count() >= MANY_DIGITS
}

/// `Oxff`, `xff`, `0zff`, or `0×ff` as an editor corrects it.
fn has_misspelt_prefix(text: &[u8]) -> bool {
    let after_zero = if let [b'0' | b'O' | b'o', rest @ ..] = text { rest } else { text };
    let (x, len) = first_character(after_zero);
    let digits = after_zero.get(len..).unwrap_or_default();
    let may_be_x = matches!(x, 'x' | 'X' | '×') || (text[0] == b'0' && x.is_alphabetic());
    may_be_x && !digits.is_empty() && digits.iter().copied().all(looks_like_digit)
}

/// `)x0f0f` or `0)0f0f`, but not the size `8x8` or the time `0.25`.
fn has_slip_in_prefix(text: &[u8]) -> bool {
    let (first, len) = first_character(text);
    let (second, more) = first_character(text.get(len..).unwrap_or_default());
    let digits = text.get(len + more..).unwrap_or_default();
    let has_letter = digits.iter().any(u8::is_ascii_alphabetic);
    let has_decimal = digits.iter().any(u8::is_ascii_digit);
    let is_hex = digits.starts_with(b"0") || has_letter && has_decimal;
    let is_slip = match (first, second) {
        (_, 'x' | 'X') => is_hex || !first.is_alphanumeric(),
        ('0', '.' | ',') => is_hex && has_letter,
        ('0', _) => is_hex && second != ' ',
        _ => false,
    };
    is_slip && !digits.is_empty() && digits.iter().all(u8::is_ascii_hexdigit)
}

/// `board: 0xff`, `3,0xff` or `(0xff)`, but not the comment `# 0xff`.
fn is_labelled(text: &[u8]) -> bool {
    let is_number =
        |word: &[u8]| matches!(word, [b'0', b'x' | b'X', next, ..] if next.is_ascii_hexdigit());
    let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    text.iter().any(|byte| b"xX".contains(byte))
        && text.split(|byte| !byte.is_ascii_alphanumeric()).any(is_number)
        && words.count() <= MAX_LABELLED_WORDS
        && !is_comment(text)
}

pub(in crate::game::format::text) fn is_comment(text: &[u8]) -> bool {
    text.starts_with(b"# ")
}

fn looks_like_digit(byte: u8) -> bool {
    byte.is_ascii_hexdigit() || b"Oo".contains(&byte)
}
