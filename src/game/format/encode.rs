//! Boards into bytes. Any thread can encode a batch, and a [`Writer`](super::Writer) joins them.

use super::Format;
use crate::{Board, Cell};

/// A batch of boards, ready to be written. Threads can each encode one while a single
/// [`Writer`](super::Writer) takes them in order.
///
/// ```
/// use wallfall::format::{Encoded, Format, Writer};
///
/// let (mut writer, mut encoded) = (Writer::new(Vec::new(), Format::Hex)?, Encoded::default());
/// encoded.encode(Format::Hex, &[0xff]);
/// encoded.write_to(&mut writer)?;
/// assert_eq!(writer.finish()?, b"0x00000000000000ff\n");
/// # Ok::<(), wallfall::format::WriteError>(())
/// ```
#[derive(Debug, Default)]
pub struct Encoded {
    /// Kept at its greatest length, so that it is not cleared for every batch.
    buffer: Vec<u8>,
    len: usize,
    pub(super) format: Option<Format>,
    pub(super) boards: u64,
    /// The board that cut the batch short, having no spelling in the format.
    pub(super) refused: Option<Board>,
}

impl Encoded {
    /// Replaces the contents with `walls` in `format`, and keeps the memory.
    pub fn encode(&mut self, format: Format, mut walls: &[u64]) {
        (self.format, self.refused) = (Some(format), None);
        if format == Format::Statues {
            let corners = 1 << Cell::START.index() | 1 << Cell::GOAL.index();
            if let Some(first) = walls.iter().position(|walls| walls & corners != 0) {
                (self.refused, walls) = (Some(Board::from_bits(walls[first])), &walls[..first]);
            }
        }
        self.boards = walls.len() as u64;
        match format {
            Format::Text => self.fill(walls, |walls, record| text(walls, &HASH_ROWS, record)),
            Format::Statues => self.fill(walls, statues),
            Format::Hex => self.fill(walls, hex_line),
            Format::Json => self.fill(walls, json),
            Format::Npy | Format::Bin => {
                self.fill(walls, |walls, record| *record = walls.to_le_bytes())
            }
        }
    }

    /// Text has a blank line before every board, even the first.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.buffer[..self.len]
    }

    fn fill<const LEN: usize>(&mut self, walls: &[u64], spell: impl Fn(u64, &mut [u8; LEN])) {
        self.len = LEN * walls.len();
        self.buffer.resize(self.len.max(self.buffer.len()), 0);
        for (&walls, record) in walls.iter().zip(self.buffer.as_chunks_mut().0) {
            spell(walls, record);
        }
    }
}

type RowTable = [[u8; 8]; 256];

static HASH_ROWS: RowTable = row_table(b'#');
static STATUE_ROWS: RowTable = row_table(b'S');

const fn row_table(wall: u8) -> RowTable {
    let mut table = [[b'.'; 8]; 256];
    let mut cell = 0;
    while cell < 256 * 8 {
        if (cell / 8) >> (cell % 8) & 1 == 1 {
            table[cell / 8][cell % 8] = wall;
        }
        cell += 1;
    }
    table
}

#[inline]
fn text(walls: u64, table: &RowTable, record: &mut [u8; 73]) {
    record[0] = b'\n';
    for (row, line) in walls.to_le_bytes().into_iter().zip(record[1..].as_chunks_mut::<9>().0) {
        line[..8].copy_from_slice(&table[usize::from(row)]);
        line[8] = b'\n';
    }
}

#[inline]
fn statues(walls: u64, record: &mut [u8; 73]) {
    text(walls, &STATUE_ROWS, record);
    (record[1 + 7], record[1 + 7 * 9]) = (b'A', b'M');
}

#[inline]
fn json(walls: u64, record: &mut [u8; 90]) {
    for (row, string) in walls.to_le_bytes().into_iter().zip(record.as_chunks_mut::<11>().0) {
        string[..2].copy_from_slice(b",\"");
        string[2..10].copy_from_slice(&HASH_ROWS[usize::from(row)]);
        string[10] = b'"';
    }
    (record[0], record[88], record[89]) = (b'[', b']', b'\n');
}

#[inline]
fn hex_line(walls: u64, record: &mut [u8; 19]) {
    record[..18].copy_from_slice(&to_hex(walls));
    record[18] = b'\n';
}

/// A board's [bits](Board::bits) as `0x` and 16 digits: `{:#018x}`, for loops that cannot afford it.
#[inline]
#[must_use]
pub fn to_hex(walls: u64) -> [u8; 18] {
    static PAIRS: [[u8; 2]; 256] = {
        let (mut pairs, digits) = ([[0; 2]; 256], b"0123456789abcdef");
        let mut byte = 0;
        while byte < 256 {
            pairs[byte] = [digits[byte / 16], digits[byte % 16]];
            byte += 1;
        }
        pairs
    };
    let mut text = [*b"0x"; 9];
    for (pair, byte) in text[1..].iter_mut().zip(walls.to_be_bytes()) {
        *pair = PAIRS[usize::from(byte)];
    }
    bytemuck::cast(text)
}
