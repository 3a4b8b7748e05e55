//! The NumPy arrays that hold boards.

use super::planes::{self, Planes};
use super::records::{Record, Records};
use super::{Format, InvalidInput, OpenDigit, Problem, ReadOptions};
use crate::base::npy::{Dtype, Header, HeaderError, Kind};

/// How the boards lie in an array.
pub(super) enum Body {
    Records(Records),
    Planes(Planes),
}

/// The body of a file that starts with `head`, and the length of its header; `None` if more of
/// the file is needed.
pub(super) fn read_header(
    options: ReadOptions,
    head: &[u8],
    at_end: bool,
) -> Result<Option<(Body, usize)>, Box<InvalidInput>> {
    let Some(header) = Header::read(head, at_end).map_err(header_fault)? else { return Ok(None) };
    let refuse = |problem| InvalidInput::at_byte(header.dictionary_start, problem);
    let (record, boards) = records_of(&header).map_err(refuse)?;
    let start = header.data_start;
    let body = match record {
        Record::Cells(_) if options.open_digit == Some(OpenDigit::One) => {
            return Err(InvalidInput::at_byte(0, Problem::NpyOpenDigit));
        }
        Record::Cells(dtype) if header.fortran_order && boards > 0 => {
            if boards > planes::MAX_BOARDS {
                return Err(refuse(Problem::NpyFortranOrder));
            }
            Body::Planes(Planes::new(dtype, boards, header.shape.ends_with(&[8, 8]), start))
        }
        Record::Bits(dtype) if boards == 64 && (dtype.kind, dtype.size) != (Kind::Unsigned, 8) => {
            match are_zeros_and_ones(dtype, &head[start as usize..]) {
                None if !at_end => return Ok(None),
                Some(true) => return Err(refuse(Problem::NpyBoardOrBoards)),
                _ => records(record, boards, start),
            }
        }
        _ => records(record, boards, start),
    };
    Ok(Some((body, start as usize)))
}

fn records(record: Record, boards: u64, start: u64) -> Body {
    let promised = Some(boards);
    Body::Records(Records { format: Format::Npy, record, start, promised, decoded: 0 })
}

fn header_fault(error: HeaderError) -> Box<InvalidInput> {
    match error {
        HeaderError::Malformed { offset, expected } => {
            InvalidInput::at_byte(offset, Problem::NpyHeader { expected })
        }
        HeaderError::TooLong { offset } => InvalidInput::at_byte(offset, Problem::NpyHeaderTooLong),
    }
}

/// What a board is in this array, and how many there are.
fn records_of(Header { dtype: spelling, shape, .. }: &Header) -> Result<(Record, u64), Problem> {
    let refusal = || Problem::NpyArray { dtype: spelling.clone(), shape: shape.clone() };
    let dtype = Dtype::parse(spelling).ok_or_else(refusal)?;
    match (dtype.kind, shape.as_slice()) {
        (_, [8, 8]) | (Kind::Bool, [64]) => Ok((Record::Cells(dtype), 1)),
        (_, &([boards, 8, 8] | [boards, 64])) => Ok((Record::Cells(dtype), boards)),
        (Kind::Bool, _) => Err(refusal()),
        (_, []) => Ok((Record::Bits(dtype), 1)),
        (_, &[boards]) => Ok((Record::Bits(dtype), boards)),
        _ => Err(refusal()),
    }
}

/// Whether 64 items look like the cells of one board; `None` if they have not all come.
fn are_zeros_and_ones(dtype: Dtype, items: &[u8]) -> Option<bool> {
    let mut is_cell = [false; 64];
    dtype.map(items.get(..64 * dtype.size)?, &mut is_cell, |value| value == 0.0 || value == 1.0);
    Some(is_cell == [true; 64])
}
