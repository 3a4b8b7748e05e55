//! NumPy's `.npy` format: a magic string, a version, a length, a Python dictionary that gives the
//! array's type, order and shape, and then the items.

mod items;
mod number;

pub(crate) use items::{Dtype, Kind, gather_fortran};
pub(crate) use number::{Interval, Number};

pub(crate) const MAGIC: &[u8] = b"\x93NUMPY";
/// NumPy itself refuses headers of more than 10,000 bytes.
pub(crate) const MAX_HEADER: usize = 1 << 14;

/// What a file says of its array.
#[derive(Clone, Debug)]
pub(crate) struct Header {
    /// As NumPy spells it, such as `<f4`.
    pub dtype: String,
    pub fortran_order: bool,
    pub shape: Vec<u64>,
    /// The offsets of the dictionary, for errors about the array, and of the first item.
    pub dictionary_start: u64,
    pub data_start: u64,
}

/// Why a header cannot be read, and the offset of the fault.
#[derive(Clone, Copy, Debug)]
pub(crate) enum HeaderError {
    Malformed { offset: u64, expected: &'static str },
    TooLong { offset: u64 },
}

impl Header {
    /// The header of a file that starts with `head`; `None` if more of it is to come.
    pub fn read(head: &[u8], at_end: bool) -> Result<Option<Self>, HeaderError> {
        let malformed =
            |offset: usize, expected| HeaderError::Malformed { offset: offset as u64, expected };
        let cut_short = || match at_end {
            true => Err(malformed(head.len(), "more of the header before the end of the input")),
            false => Ok(None),
        };
        if !head.starts_with(MAGIC) && !MAGIC.starts_with(head) {
            return Err(malformed(0, "the magic string \\x93NUMPY"));
        }
        let (len, rest) = match head.get(MAGIC.len()..).unwrap_or_default() {
            [1, _, a, b, rest @ ..] => (u32::from_le_bytes([*a, *b, 0, 0]), rest),
            [2 | 3, _, a, b, c, d, rest @ ..] => (u32::from_le_bytes([*a, *b, *c, *d]), rest),
            [] | [1..=3, ..] => return cut_short(),
            _ => return Err(malformed(MAGIC.len(), "format version 1, 2 or 3")),
        };
        let offset = head.len() - rest.len();
        if len > MAX_HEADER as u32 {
            return Err(HeaderError::TooLong { offset: offset as u64 });
        }
        let Some(text) = rest.get(..len as usize) else { return cut_short() };
        let (dictionary_start, data_start) = (offset as u64, offset as u64 + u64::from(len));
        Self::parse(&String::from_utf8_lossy(text), dictionary_start, data_start).map(Some).ok_or(
            malformed(offset, "a dictionary of a plain 'descr', 'fortran_order' and 'shape'"),
        )
    }

    fn parse(text: &str, dictionary_start: u64, data_start: u64) -> Option<Self> {
        let (mut dtype, mut fortran_order, mut shape) = (None, None, None);
        let mut text = Cursor(text);
        text.skip("{")?;
        while text.skip("}").is_none() {
            let key = text.string()?;
            text.skip(":")?;
            match key {
                "descr" => dtype = Some(text.string()?.to_owned()),
                "fortran_order" => fortran_order = Some(text.boolean()?),
                "shape" => shape = Some(text.tuple()?),
                _ => return None,
            }
            text.skip(",");
        }
        let (dtype, fortran_order, shape) = (dtype?, fortran_order?, shape?);
        let header = Self { dtype, fortran_order, shape, dictionary_start, data_start };
        text.0.trim().is_empty().then_some(header)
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
