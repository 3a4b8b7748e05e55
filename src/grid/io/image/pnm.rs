//! The Netpbm formats: PBM, PGM and PPM, each as text or as bytes.
//!
//! Image libraries rescale their samples. Here a cell has the value that stands in the file.

use super::Image;
use crate::grid::io::ReadError;
use crate::grid::io::error::{at_byte, syntax};
use crate::grid::io::lines::Input;

/// Whether another image starts here.
pub(super) fn is_next(input: &mut Input) -> Result<bool, ReadError> {
    Ok(matches!(input.scanner.fill(2)?, [b'P', b'1'..=b'6', ..]))
}

pub(super) fn decode(input: &mut Input) -> Result<Image, ReadError> {
    let magic = input.scanner.rest()[1] - b'1';
    let (is_bitmap, is_binary, channels) =
        (magic.is_multiple_of(3), magic >= 3, if magic % 3 == 2 { 3 } else { 1 });
    input.scanner.advance(2, 0);
    let width = number(input, u32::MAX, false)? as usize;
    let height = number(input, u32::MAX, false)? as usize;
    let max = if is_bitmap { 1 } else { number(input, u16::MAX.into(), false)? as u16 };
    if max == 0 {
        return Err(fault(input, "a greatest value above 0"));
    }
    let mut image = Image::new(height, width, channels, max)?;
    if is_bitmap {
        (image.black, image.white) = (1, 0);
    }

    if is_binary {
        let ends_in_cr = end_header(input)? == b'\r';
        let row_bytes = if is_bitmap { width.div_ceil(8) } else { width * image.pixel_bytes() };
        for _ in 0..height {
            let row = take(input, row_bytes)?;
            match is_bitmap {
                true => image.samples.extend((0..width).map(|at| row[at / 8] >> (7 - at % 8) & 1)),
                false => image.samples.extend(row),
            }
        }
        // After a CRLF every pixel has moved by a byte, and the last may pass for a blank.
        if ends_in_cr && !input.scanner.fill(1)?.is_empty() {
            return Err(fault(input, "nothing after the image: end its header with LF, not CRLF"));
        }
    } else {
        for _ in 0..image.size.cells() * channels {
            let sample = (number(input, max.into(), is_bitmap)? as u16).to_be_bytes();
            image.samples.extend(&sample[usize::from(!image.is_wide)..]);
        }
    }
    match skip_blanks(input)? {
        None => Ok(image),
        // Any text may follow a plain raster, but more samples say that the header is wrong.
        Some(next) if !is_binary && !next.is_ascii_digit() || is_next(input)? => Ok(image),
        Some(_) => Err(fault(input, "nothing after the image")),
    }
}

/// Passes the one blank before a binary raster, and gives it. By the specification it follows the line
/// end of any comment here, but Netpbm's own reader takes that line end for it.
fn end_header(input: &mut Input) -> Result<u8, ReadError> {
    let mut last = take(input, 1)?[0];
    if last == b'#' {
        while !b"\r\n".contains(&last) {
            last = take(input, 1)?[0];
        }
        if input.scanner.fill(1)?.first().is_some_and(u8::is_ascii_whitespace) {
            last = take(input, 1)?[0];
        }
    }
    Ok(last)
}

fn fault(input: &Input, expected: &'static str) -> ReadError {
    at_byte(input.scanner.position().offset, syntax(expected))
}

fn take<'a>(input: &'a mut Input, len: usize) -> Result<&'a [u8], ReadError> {
    let start = input.scanner.position().offset;
    if input.scanner.fill(len)?.len() < len {
        return Err(fault(input, "as many pixels as the header says"));
    }
    input.scanner.advance(len, 0);
    Ok(&input.scanner.since(start)[..len])
}

/// Passes white space and comments, and gives the next byte.
fn skip_blanks(input: &mut Input) -> Result<Option<u8>, ReadError> {
    let mut in_comment = false;
    loop {
        match input.scanner.fill(1)?.first() {
            Some(b'#') => in_comment = true,
            Some(b'\n' | b'\r') => in_comment = false,
            Some(byte) if in_comment || byte.is_ascii_whitespace() => {}
            next => return Ok(next.copied()),
        }
        input.scanner.advance(1, 0);
    }
}

fn number(input: &mut Input, max: u32, is_one_digit: bool) -> Result<u32, ReadError> {
    skip_blanks(input)?;
    let mut number = None;
    while let Some(digit) =
        input.scanner.fill(1)?.first().and_then(|&byte| char::from(byte).to_digit(10))
    {
        let longer = 10 * u64::from(number.unwrap_or(0)) + u64::from(digit);
        number = u32::try_from(longer).ok().filter(|&longer| longer <= max);
        if number.is_none() {
            return Err(fault(input, "a smaller number"));
        }
        input.scanner.advance(1, 0);
        if is_one_digit {
            break;
        }
    }
    number
        .ok_or_else(|| fault(input, "a number: the header has the size, and then come the pixels"))
}
