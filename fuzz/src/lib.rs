//! What the fuzz targets share.

use std::io::{Cursor, Read};

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use wallfall::format::{
    Format, InvalidInput, Note, OpenDigit, ReadError, ReadOptions, Reader, Writer,
};

/// All that reading an input gives.
#[derive(Debug, PartialEq)]
pub struct Reading {
    pub walls: Vec<u64>,
    pub fault: Option<Box<InvalidInput>>,
    pub notes: Vec<Note>,
}

impl Reading {
    pub fn of(mut reader: Reader<impl Read>) -> Self {
        let mut walls = Vec::new();
        let outcome = reader.try_for_each(|board| board.map(|board| walls.push(board.bits())));
        Self::new(&reader, walls, outcome)
    }

    pub fn new(
        reader: &Reader<impl Read>,
        walls: Vec<u64>,
        outcome: Result<(), ReadError>,
    ) -> Self {
        let fault = outcome.err().map(|error| match error {
            ReadError::Invalid(fault) => fault,
            other => panic!("{other}"),
        });
        Self { walls, fault, notes: reader.notes() }
    }
}

pub fn options(choice: u8) -> ReadOptions {
    let digit = [None, None, Some(OpenDigit::Zero), Some(OpenDigit::One)][usize::from(choice % 4)];
    let format = Format::ALL.get(usize::from(choice / 16)).copied();
    ReadOptions::new().open_digit(digit).strict(choice & 12 == 12).format(format)
}

/// The file for `walls`, once any that `format` cannot spell have been taken off the corners.
pub fn write(walls: &mut [u64], format: Format) -> Vec<u8> {
    if format == Format::Statues {
        walls.iter_mut().for_each(|walls| *walls &= !(1 << 56 | 1 << 7));
    }
    let mut writer = Writer::seekable(Cursor::new(Vec::new()), format).unwrap();
    writer.write_bits(walls).unwrap();
    writer.finish().unwrap().into_inner()
}

/// An `npy` file that has `items` as its body.
fn array(items: &[u8], dtype: u8, is_fortran: bool, shape: u8) -> Vec<u8> {
    let (dtype, size) = [("|b1", 1), ("|i1", 1), (">u2", 2), ("<f2", 2), ("<f4", 4), (">i8", 8)]
        [usize::from(dtype % 6)];
    let (len, order) = (items.len() / size, if is_fortran { "True" } else { "False" });
    let shape = match shape % 3 {
        0 => format!("{len},"),
        1 => format!("{}, 64", len / 64),
        _ => format!("{}, 8, 8", len / 64),
    };
    let header = format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': ({shape})}}");
    [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), items].concat()
}

/// Replacements that turn a written form into others that are read, or nearly.
const RESPELLINGS: [(&str, &str); 11] = [
    ("\n\n", "\n"),
    ("\n0x", ",0,-1,\n0x"),
    ("\n0x0", "\nboard,escapable\n0x0"),
    ("0x1", "{\"board\":\"0x1\",\"route\":[]}\n0x"),
    ("0x", ""),
    ("...", "…"),
    ("#", "\\#"),
    ("[\"", "[[\n'.',\n'#',\n'.',\n'.',\n'.',\n'.',\n'#',\n'.'\n],\""),
    (",", ", "),
    ("]\n", "],"),
    ("\n", "\r\n"),
];

/// A clean file and then some damage: raw bytes seldom get as far as the vector path.
#[derive(Arbitrary, Debug)]
pub struct Damaged {
    format: u8,
    respellings: [bool; RESPELLINGS.len()],
    /// Picks another dtype, order and shape for the bytes of an array.
    array: Option<(u8, bool, u8)>,
    /// Put before every board, with each `@` a digit that changes.
    heading: Vec<u8>,
    boards: u8,
    seed: u64,
    edits: Vec<(u16, u8, Vec<u8>)>,
}

impl Damaged {
    pub fn bytes(&self) -> Vec<u8> {
        let format = Format::ALL[usize::from(self.format) % Format::ALL.len()];
        let mut walls: Vec<u64> =
            (1..=self.boards % 32).map(|i| self.seed.wrapping_pow(i.into())).collect();
        let mut bytes = write(&mut walls, format);
        if !format.is_binary() {
            let chosen =
                RESPELLINGS.into_iter().zip(self.respellings).filter(|&(_, chosen)| chosen);
            let text = String::from_utf8(bytes).unwrap();
            bytes = chosen.fold(text, |text, ((from, to), _)| text.replace(from, to)).into_bytes();
        }
        if let (Format::Npy, Some((dtype, is_fortran, shape))) = (format, self.array) {
            bytes = array(&write(&mut walls, Format::Bin).repeat(8), dtype, is_fortran, shape);
        }
        if matches!(format, Format::Text | Format::Statues) && !self.heading.is_empty() {
            bytes.clear();
            for walls in walls {
                let mut digits = walls
                    .to_le_bytes()
                    .into_iter()
                    .cycle()
                    .map(|byte| b"0001112359"[usize::from(byte % 10)]);
                bytes.extend(
                    self.heading
                        .iter()
                        .filter_map(|&byte| if byte == b'@' { digits.next() } else { Some(byte) }),
                );
                bytes.push(b'\n');
                bytes.extend(write(&mut [walls], format));
            }
        }
        for (place, removed, inserted) in &self.edits {
            let start = usize::from(*place) % (bytes.len() + 1);
            let end = bytes.len().min(start + usize::from(removed % 12));
            bytes.splice(start..end, inserted.iter().copied());
        }
        bytes
    }
}
