//! The NumPy arrays that hold boards.

use super::records::{Record, Records};
use super::{Format, InvalidInput, Problem};
use crate::base::npy::{Header, HeaderError};

/// The array that a file starting with `head` holds; `None` if more of the header is needed.
pub(super) fn read_header(head: &[u8]) -> Result<Option<Records>, Box<InvalidInput>> {
    let header = Header::read(head).map_err(|error| match error {
        HeaderError::Malformed { offset, expected } => {
            InvalidInput::at_byte(offset, Problem::NpyHeader { expected })
        }
        HeaderError::TooLong { offset } => InvalidInput::at_byte(offset, Problem::NpyHeaderTooLong),
    })?;
    let Some(header) = header else { return Ok(None) };
    let (dictionary_start, start) = (header.dictionary_start, header.data_start);
    let (record, count) =
        records(header).map_err(|problem| InvalidInput::at_byte(dictionary_start, problem))?;
    Ok(Some(Records { format: Format::Npy, record, start, promised: Some(count), taken: 0 }))
}

fn records(Header { dtype, fortran_order, shape, .. }: Header) -> Result<(Record, u64), Problem> {
    let is_bytes = matches!(dtype.trim_start_matches(['|', '<', '>']), "b1" | "u1");
    match (dtype.as_str(), shape.as_slice()) {
        ("<u8", &[count]) => Ok((Record::LittleEndian, count)),
        (">u8", &[count]) => Ok((Record::BigEndian, count)),
        (_, [_, 8, 8]) if is_bytes && fortran_order => Err(Problem::NpyFortranOrder),
        (_, &[count, 8, 8]) if is_bytes => Ok((Record::Cells, count)),
        _ => Err(Problem::NpyArray { dtype, shape }),
    }
}
