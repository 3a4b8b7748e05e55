//! Tells a file's format from its first bytes.

use std::io;

use super::error::at_byte;
use super::lines::Input;
use super::{Layout, Problem, ReadError};
use crate::base::npy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Text,
    Npy,
    Png,
    Pnm,
    /// One that is not read, and what to call it.
    Foreign(&'static str),
}

const XML: Format = Format::Foreign("XML: export a map editor's layer as CSV, or a drawing as PNG");

const SIGNATURES: [(&[u8], Format); 20] = [
    (npy::MAGIC, Format::Npy),
    (b"\x89PNG", Format::Png),
    (b"\x1f\x8b", Format::Foreign("gzip data: unpack it first")),
    (b"\x28\xb5\x2f\xfd", Format::Foreign("Zstandard data: unpack it first")),
    (b"\xfd7zXZ", Format::Foreign("xz data: unpack it first")),
    (b"BZh91AY", Format::Foreign("bzip2 data: unpack it first")),
    (
        b"PK\x03\x04",
        Format::Foreign(
            "a zip archive, as .npz, .xlsx and .pt files are: save one array as .npy, or one sheet as .csv",
        ),
    ),
    (
        b"\xff\xd8\xff",
        Format::Foreign("a JPEG image, whose tones are blurred: save it as a two-tone PNG"),
    ),
    (b"GIF87a", Format::Foreign("a GIF image: save it as PNG")),
    (b"GIF89a", Format::Foreign("a GIF image: save it as PNG")),
    (b"II*\0", Format::Foreign("a TIFF image: save it as PNG")),
    (b"MM\0*", Format::Foreign("a TIFF image: save it as PNG")),
    (b"<?xml", XML),
    (b"\xef\xbb\xbf<?xml", XML),
    (b"<svg ", XML),
    (b"%PDF-", Format::Foreign("a PDF document")),
    (b"\x89HDF", Format::Foreign("an HDF5 file: save one array as .npy")),
    (b"MATLAB 5", Format::Foreign("a MATLAB .mat file: save one matrix as .csv")),
    (b"\x80\x04\x95", Format::Foreign("a Python pickle: save one array as .npy")),
    (b"\x80\x05\x95", Format::Foreign("a Python pickle: save one array as .npy")),
];

/// The most bytes between a PNM's first two and its width, comments included.
const MAX_PNM_PREAMBLE: usize = 4096;

/// The input's format, given what is `stated` of its layout.
pub(super) fn format(input: &mut Input, stated: &Layout) -> Result<Format, ReadError> {
    let format = detect(input)?;
    let head = input.scanner.rest();
    let is_of_text =
        stated.skip_lines > 0 || stated.skip_columns.is_some() || stated.separator.is_some();
    Ok(match format {
        // A plain image's `P1` may be a row, or a line to skip.
        Format::Pnm if (is_of_text || stated.strict) && head[1] <= b'3' => Format::Text,
        XML if stated.skip_lines > 0 => Format::Text,
        Format::Npy | Format::Png | Format::Pnm if is_of_text => {
            return Err(at_byte(0, Problem::LayoutNotOfText));
        }
        _ => format,
    })
}

/// It waits for no more bytes than could still make a signature.
fn detect(input: &mut Input) -> io::Result<Format> {
    loop {
        let head = input.scanner.rest();
        let known = SIGNATURES.iter().find(|(signature, _)| head.starts_with(signature));
        let format = match (known, head) {
            (Some(&(_, format)), _) => Some(format),
            _ if SIGNATURES.iter().any(|(signature, _)| signature.starts_with(head)) => None,
            (_, [b'P', b'1'..=b'6', rest @ ..]) => {
                is_pnm(rest).map(|is| if is { Format::Pnm } else { Format::Text })
            }
            (_, [b'B', b'M', _, _, _, _, 0, 0, ..]) => {
                Some(Format::Foreign("a BMP image: save it as PNG"))
            }
            (_, [b'B'] | [b'B', b'M', ..]) if head.len() < 8 => None,
            _ => Some(Format::Text),
        };
        match format {
            Some(format) => return Ok(format),
            None if !input.scanner.read_more()? => return Ok(Format::Text),
            None => {}
        }
    }
}

/// Whether a width and a height follow the magic number, since `P1` could be a row. `None` if it is
/// too early to tell.
fn is_pnm(rest: &[u8]) -> Option<bool> {
    let (mut sides, mut in_comment, mut in_number) = (0, false, false);
    for (at, &byte) in rest.iter().take(MAX_PNM_PREAMBLE).enumerate() {
        match byte {
            b'\n' | b'\r' => in_comment = false,
            _ if in_comment || byte.is_ascii_whitespace() => {}
            b'#' if at > 0 => in_comment = true,
            b'0'..=b'9' if at > 0 => sides += usize::from(!in_number),
            _ => return Some(false),
        }
        in_number = byte.is_ascii_digit() && !in_comment;
        if sides == 2 {
            return Some(true);
        }
    }
    (rest.len() >= MAX_PNM_PREAMBLE).then_some(false)
}
