//! The vector path: runs of boards in their written form, with every byte checked.
//!
//! A record is valid exactly when each of its bytes equals the byte at that place in either the
//! empty board's record or the solid board's. So two compares a vector check the cells, line ends
//! and punctuation of any layout alike, and one more on the gathered rows gives the walls.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, u8x16, u8x64, u64x8};

use crate::base::{Isa, with_isa};
use crate::format::Format;

/// The size of a run.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub boards: usize,
    pub lines: usize,
    pub bytes: usize,
}

/// Appends the boards of the run that `bytes` start with, which may be empty. A record includes
/// the blank line before it, so that a run always ends at the end of a board.
#[inline]
pub(super) fn decode_run(
    isa: Isa,
    format: Format,
    strict: bool,
    bytes: &[u8],
    walls: &mut Vec<u64>,
) -> Run {
    macro_rules! boards {
        ($spelling:expr, $before:expr, $between:expr, $after:expr) => {{
            const TEMPLATE: Template = Template::new($spelling, $before, $between, $after);
            with_isa!(isa, simd => decode_records::<_, { TEMPLATE.len }>(simd, &TEMPLATE, bytes, walls))
        }};
    }
    // One look at where the first row ends picks the only layout that can fit.
    let byte = |offset: usize| bytes.get(offset).copied().unwrap_or(0);
    macro_rules! rows {
        ($spelling:expr) => {
            match (byte(0), byte(8)) {
                (b'\n', _) if byte(9) == b'\n' => boards!($spelling, "\n", "\n", "\n"),
                (b'\r', _) if byte(10) == b'\r' && !strict => {
                    boards!($spelling, "\r\n", "\r\n", "\r\n")
                }
                (b'.' | b'#' | b'S', b'\n') => boards!($spelling, "", "\n", "\n"),
                (b'.' | b'#' | b'S', b'\r') if !strict => boards!($spelling, "", "\r\n", "\r\n"),
                (b'.' | b'#', b'.' | b'#') if !strict => boards!($spelling, "", "", "\n"),
                _ => Run::default(),
            }
        };
    }
    match format {
        Format::Text => rows!(Format::Text),
        Format::Statues => rows!(Format::Statues),
        Format::Json => match (byte(0), byte(12) == b' ', byte(89) == b'\r' || byte(96) == b'\r') {
            (b'[', false, false) => boards!(Format::Json, "[\"", "\",\"", "\"]\n"),
            (b'[', true, false) => boards!(Format::Json, "[\"", "\", \"", "\"]\n"),
            (b'[', false, true) if !strict => boards!(Format::Json, "[\"", "\",\"", "\"]\r\n"),
            (b'[', true, true) if !strict => boards!(Format::Json, "[\"", "\", \"", "\"]\r\n"),
            _ => Run::default(),
        },
        Format::Hex => match byte(HEX_WIDTH) {
            b'\n' => {
                with_isa!(isa, simd => decode_hex::<_, { HEX_WIDTH + 1 }>(simd, strict, bytes, walls))
            }
            b'\r' if !strict => {
                with_isa!(isa, simd => decode_hex::<_, { HEX_WIDTH + 2 }>(simd, strict, bytes, walls))
            }
            _ => Run::default(),
        },
        Format::Npy | Format::Bin => Run::default(),
    }
}

/// Two of the widest vectors.
const MAX_RECORD: usize = 128;

/// One way to lay eight rows out in a record of fixed length.
struct Template {
    len: usize,
    lines: usize,
    first_row: usize,
    stride: usize,
    wall: u8,
    empty: [u8; MAX_RECORD],
    solid: [u8; MAX_RECORD],
}

impl Template {
    const fn new(format: Format, before: &str, between: &str, after: &str) -> Self {
        let is_statues = matches!(format, Format::Statues);
        let mut template = Self {
            len: 0,
            lines: 0,
            first_row: before.len(),
            stride: 8 + between.len(),
            wall: if is_statues { b'S' } else { b'#' },
            empty: [0; MAX_RECORD],
            solid: [0; MAX_RECORD],
        };
        template.push_fixed(before);
        let mut cell = 0;
        while cell < 64 {
            match cell {
                7 if is_statues => template.push_fixed("A"),
                56 if is_statues => template.push_fixed("M"),
                _ => template.push(b'.', template.wall),
            }
            cell += 1;
            if cell % 8 == 0 {
                template.push_fixed(if cell < 64 { between } else { after });
            }
        }
        template
    }

    const fn push(&mut self, empty: u8, solid: u8) {
        (self.empty[self.len], self.solid[self.len]) = (empty, solid);
        self.len += 1;
        self.lines += (empty == b'\n') as usize;
    }

    const fn push_fixed(&mut self, text: &str) {
        let mut rest = text.as_bytes();
        while let [byte, later @ ..] = rest {
            self.push(*byte, *byte);
            rest = later;
        }
    }
}

#[inline(always)]
fn decode_records<S: Simd, const LEN: usize>(
    simd: S,
    template: &Template,
    bytes: &[u8],
    walls: &mut Vec<u64>,
) -> Run {
    let width = S::u8s::LEN;
    let mut boards = 0;
    for record in bytes.as_chunks::<LEN>().0 {
        let mut valid = S::mask8s::splat(simd, true);
        for vector in 0..LEN.div_ceil(width) {
            // The last vector overlaps the one before, so as not to read past the record.
            let at = (vector * width).min(LEN - width);
            let found = S::u8s::from_slice(simd, &record[at..][..width]);
            let empty = S::u8s::from_slice(simd, &template.empty[at..][..width]);
            let solid = S::u8s::from_slice(simd, &template.solid[at..][..width]);
            valid &= found.simd_eq(empty) | found.simd_eq(solid);
        }
        if !valid.all_true() {
            break;
        }
        walls.push(match width {
            64 => shuffle_walls(simd, template, record),
            _ => blend_walls(simd, template, record),
        });
        boards += 1;
    }
    Run { boards, lines: boards * template.lines, bytes: boards * LEN }
}

/// Brings the rows together with one shuffle, where that can pick from a whole record.
#[inline(always)]
fn shuffle_walls<S: Simd>(simd: S, template: &Template, record: &[u8]) -> u64 {
    let overlap = MAX_RECORD - record.len();
    let front = u8x64::from_slice(simd, &record[..64]);
    let back = u8x64::from_slice(simd, &record[record.len() - 64..]);
    let cells = u8x64::from_fn(simd, |cell| {
        let at = template.first_row + cell / 8 * template.stride + cell % 8;
        (if at < 64 { at } else { at + overlap }) as u8
    });
    front.concat_swizzle_dyn(back, cells).simd_eq(template.wall).to_bitmask()
}

/// Brings the rows together without a shuffle: each is loaded from the offset that puts it in its
/// own lane, and the loads are blended.
#[inline(always)]
fn blend_walls<S: Simd>(simd: S, template: &Template, record: &[u8]) -> u64 {
    let (width, rows_per_vector) = (S::u8s::LEN, S::u64s::LEN);
    let lane_numbers = S::u64s::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7][..rows_per_vector]);
    let mut walls = 0;
    for vector in 0..8 / rows_per_vector {
        let mut rows = lane_numbers;
        for lane in 0..rows_per_vector {
            let row = template.first_row + (vector * rows_per_vector + lane) * template.stride;
            let loaded = S::u8s::from_slice(simd, &record[row - 8 * lane..][..width]);
            rows = lane_numbers.simd_eq(lane as u64).select(loaded.bitcast(), rows);
        }
        walls |= rows.bitcast::<S::u8s>().simd_eq(template.wall).to_bitmask() << (vector * width);
    }
    walls
}

/// `0x` and 16 digits.
const HEX_WIDTH: usize = 18;

/// Decodes eight lines at a time, which is 128 digits in and one full vector of boards out.
#[inline(always)]
fn decode_hex<S: Simd, const LEN: usize>(
    simd: S,
    strict: bool,
    bytes: &[u8],
    walls: &mut Vec<u64>,
) -> Run {
    let line_end = &b"\r\n"[HEX_WIDTH + 2 - LEN..];
    let fold_case = if strict { 0 } else { b'a' - b'A' };
    let mut boards = 0;
    for lines in bytes.as_chunks::<LEN>().0.as_chunks::<8>().0 {
        let mut framed = true;
        for line in lines {
            framed &= (line[..2] == *b"0x") & (line[HEX_WIDTH..] == *line_end);
        }
        let (early, early_valid) = nibbles(simd, &lines[..4], fold_case);
        let (late, late_valid) = nibbles(simd, &lines[4..], fold_case);
        if !(framed & early_valid & late_valid) {
            break;
        }
        let (high, low) = early.deinterleave(late);
        let big_endian: u64x8<S> = (high << 4 | low).bitcast();
        walls.extend_from_slice(&big_endian.to_array().map(u64::from_be));
        boards += 8;
    }
    Run { boards, lines: boards, bytes: boards * LEN }
}

/// The values of the digits of four lines, and whether all of them are hex digits.
#[inline(always)]
fn nibbles<S: Simd, const LEN: usize>(
    simd: S,
    lines: &[[u8; LEN]],
    fold_case: u8,
) -> (u8x64<S>, bool) {
    let [a, b, c, d] = [
        u8x16::from_slice(simd, &lines[0][2..HEX_WIDTH]),
        u8x16::from_slice(simd, &lines[1][2..HEX_WIDTH]),
        u8x16::from_slice(simd, &lines[2][2..HEX_WIDTH]),
        u8x16::from_slice(simd, &lines[3][2..HEX_WIDTH]),
    ];
    let text = a.combine(b).combine(c.combine(d));
    let (digit, letter) = (text - b'0', (text | fold_case) - b'a');
    let valid = digit.simd_le(9) | letter.simd_le(5);
    // Whichever reading does not apply has wrapped round or overshot.
    (digit.min(letter + 10), valid.all_true())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::Writer;

    /// The forgiving parser would give the same answers, so only this can tell that a layout has
    /// dropped off the vector path.
    #[test]
    fn every_layout_is_decoded_whole_and_in_strict_only_the_written_ones() {
        let boards: Vec<u64> = (1..=16_u64)
            .map(|i| i.wrapping_mul(0x9e37_79b9_7f4a_7c15) & !(1 << 56 | 1 << 7))
            .collect();
        let written = |format| {
            let mut writer = Writer::new(Vec::new(), format).unwrap();
            writer.write_bits(&boards).unwrap();
            String::from_utf8(writer.finish().unwrap()).unwrap()
        };
        let mut layouts = vec![
            (Format::Text, written(Format::Json).replace(['[', '"', ',', ']'], ""), false),
            (Format::Hex, written(Format::Hex).to_uppercase().replace('X', "x"), false),
        ];
        for format in [Format::Text, Format::Statues, Format::Hex, Format::Json] {
            let gap = if matches!(format, Format::Text | Format::Statues) { "\n" } else { "" };
            for text in [
                format!("{gap}{}", written(format)),
                written(format).replace("\n\n", "\n").replace(',', ", "),
            ] {
                layouts.extend([(format, text.replace('\n', "\r\n"), false), (format, text, true)]);
            }
        }
        for (format, text, is_written_form) in layouts {
            for (isa, strict) in Isa::available().flat_map(|isa| [(isa, false), (isa, true)]) {
                let mut walls = Vec::new();
                let run = decode_run(isa, format, strict, text.as_bytes(), &mut walls);
                let expected = match is_written_form || !strict {
                    true => (&boards[..], text.len(), text.lines().count()),
                    false => (&[][..], 0, 0),
                };
                assert_eq!(
                    (&walls[..], run.bytes, run.lines),
                    expected,
                    "{isa:?}, {strict}: {text}"
                );
            }
        }
    }
}
