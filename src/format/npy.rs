//! The header of NumPy's `.npy` format: a magic string, a version, a length, and a Python
//! dictionary that gives the array's type, order and shape.

use std::io::{self, Seek, SeekFrom, Write};

use super::records::{Record, Records};
use super::{Format, InvalidInput, Problem};

pub(super) const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy itself refuses headers of more than 10,000 bytes.
pub(super) const MAX_HEADER: usize = 1 << 14;
/// The size of the headers we write, whatever the count, so that one can be patched in place.
const WRITTEN_LEN: usize = 128;

/// Writes the header of a one-dimensional array of `count` items of type `dtype`.
///
/// # Errors
///
/// If `out` fails.
pub fn write_npy_header(out: &mut impl Write, dtype: &str, count: u64) -> io::Result<()> {
    const DICTIONARY_LEN: usize = WRITTEN_LEN - MAGIC.len() - 4;
    let dictionary =
        format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({count},), }}");
    let padded = format!("{dictionary:<0$}\n", DICTIONARY_LEN - 1);
    out.write_all(&[MAGIC, &[1, 0, DICTIONARY_LEN as u8, 0], padded.as_bytes()].concat())
}

/// Rewrites the header at `start` now that the count is known, and returns to the end.
///
/// # Errors
///
/// If `out` fails.
pub fn patch_npy_header(
    out: &mut (impl Write + Seek),
    start: u64,
    dtype: &str,
    count: u64,
) -> io::Result<()> {
    let end = out.stream_position()?;
    out.seek(SeekFrom::Start(start))?;
    write_npy_header(out, dtype, count)?;
    out.seek(SeekFrom::Start(end)).map(drop)
}

/// The array that a file starting with `head` holds; `None` if more of the header is needed.
pub(super) fn read_header(head: &[u8]) -> Result<Option<Records>, Box<InvalidInput>> {
    let malformed = |offset: usize, expected| {
        InvalidInput::at_byte(offset as u64, Problem::NpyHeader { expected })
    };
    if !head.starts_with(MAGIC) && !MAGIC.starts_with(head) {
        return Err(malformed(0, "the magic string \\x93NUMPY"));
    }
    let (len, rest) = match head.get(MAGIC.len()..).unwrap_or_default() {
        [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
        [] | [1..=3, ..] => return Ok(None),
        _ => return Err(malformed(MAGIC.len(), "format version 1, 2 or 3")),
    };
    let offset = head.len() - rest.len();
    let refuse = |problem| InvalidInput::at_byte(offset as u64, problem);
    if len > MAX_HEADER as u32 {
        return Err(refuse(Problem::NpyHeaderTooLong));
    }
    let Some(text) = rest.get(..len as usize) else { return Ok(None) };
    let text = String::from_utf8_lossy(text);
    let array = Array::parse(&text).ok_or_else(|| {
        malformed(offset, "a dictionary of a plain 'descr', 'fortran_order' and 'shape'")
    })?;
    let (record, count) = array.records().map_err(refuse)?;
    let start = offset as u64 + u64::from(len);
    Ok(Some(Records { format: Format::Npy, record, start, promised: Some(count), taken: 0 }))
}

struct Array<'a> {
    dtype: &'a str,
    fortran_order: bool,
    shape: Vec<u64>,
}

impl<'a> Array<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let (mut dtype, mut fortran_order, mut shape) = (None, None, None);
        let mut text = Cursor(text);
        text.skip("{")?;
        while text.skip("}").is_none() {
            let key = text.string()?;
            text.skip(":")?;
            match key {
                "descr" => dtype = Some(text.string()?),
                "fortran_order" => fortran_order = Some(text.boolean()?),
                "shape" => shape = Some(text.tuple()?),
                _ => return None,
            }
            text.skip(",");
        }
        text.0.trim().is_empty().then_some(Self {
            dtype: dtype?,
            fortran_order: fortran_order?,
            shape: shape?,
        })
    }

    fn records(self) -> Result<(Record, u64), Problem> {
        let is_bytes = matches!(self.dtype.trim_start_matches(['|', '<', '>']), "b1" | "u1");
        match (self.dtype, self.shape.as_slice()) {
            ("<u8", &[count]) => Ok((Record::LittleEndian, count)),
            (">u8", &[count]) => Ok((Record::BigEndian, count)),
            (_, [_, 8, 8]) if is_bytes && self.fortran_order => Err(Problem::NpyFortranOrder),
            (_, &[count, 8, 8]) if is_bytes => Ok((Record::Cells, count)),
            _ => Err(Problem::NpyArray { dtype: self.dtype.to_owned(), shape: self.shape }),
        }
    }
}

/// The few Python literals that a header is made of.
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn skip(&mut self, token: &str) -> Option<()> {
        self.0 = self.0.trim_start().strip_prefix(token)?;
        Some(())
    }

    fn until(&mut self, end: &str) -> Option<&'a str> {
        let before;
        (before, self.0) = self.0.split_once(end)?;
        Some(before)
    }

    fn string(&mut self) -> Option<&'a str> {
        let quote = ["'", "\""].into_iter().find(|quote| self.skip(quote).is_some())?;
        self.until(quote)
    }

    fn boolean(&mut self) -> Option<bool> {
        self.skip("True").map(|()| true).or_else(|| self.skip("False").map(|()| false))
    }

    fn tuple(&mut self) -> Option<Vec<u64>> {
        self.skip("(")?;
        let sizes = self.until(")")?.trim().split_terminator(',');
        // Python 2 wrote an `L` after a long integer.
        sizes.map(|size| size.trim().trim_end_matches('L').parse().ok()).collect()
    }
}
