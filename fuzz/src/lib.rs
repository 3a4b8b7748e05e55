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

/// A clean file and then some damage: raw bytes seldom get as far as the vector path.
#[derive(Arbitrary, Debug)]
pub struct Damaged {
    format: u8,
    respellings: [bool; 4],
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
            let respellings = [("\n\n", "\n"), (",", ", "), ("]\n", "],"), ("\n", "\r\n")];
            let chosen =
                respellings.into_iter().zip(self.respellings).filter(|&(_, chosen)| chosen);
            let text = String::from_utf8(bytes).unwrap();
            bytes = chosen.fold(text, |text, ((from, to), _)| text.replace(from, to)).into_bytes();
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
