//! The written forms, and the vector path that takes them.

use proptest::prelude::*;
use wallfall::Board;
use wallfall::format::Format::{Hex, Json, Npy, Statues, Text};
use wallfall::format::{Reader, WriteError};

use super::*;
use crate::common::{any_board, mixed_walls, seeded};

const CORNERS: u64 = 1 << 56 | 1 << 7;

#[test]
fn each_format_is_written_as_documented() {
    let written = |format| String::from_utf8(write(&[0x0200_0000_0000_0a01; 2], format)).unwrap();
    let text = format!("#.......\n.#.#....\n{}.#......\n", "........\n".repeat(5));
    let statues = format!("S......A\n.S.S....\n{}MS......\n", "........\n".repeat(5));
    assert_eq!(written(Text), format!("{text}\n{text}"));
    assert_eq!(written(Statues), format!("{statues}\n{statues}"));
    assert_eq!(written(Hex), "0x0200000000000a01\n".repeat(2));
    assert_eq!(written(Json), format!("[\"{}\"]\n", text.trim().replace('\n', "\",\"")).repeat(2));
    assert_eq!(written(Format::Bin), "\x01\x0a\0\0\0\0\0\x02".repeat(2));
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_format_round_trips(boards in prop::collection::vec(any_board(), 0..40), strict: bool) {
        for &format in Format::ALL {
            let spellable = if format == Statues { !CORNERS } else { !0 };
            let walls: Vec<u64> = boards.iter().map(|board| board.bits() & spellable).collect();
            let options = ReadOptions::new().strict(strict).format((format == Format::Bin).then_some(format));
            let file = write(&walls, format);
            let mut reader = options.read(&file[..]);
            prop_assert_eq!(reader.next_batch().unwrap().map(|batch| batch.format), walls.first().map(|_| format));
            prop_assert_eq!(read_with(&file, options), Reading { walls, fault: None, notes: vec![] });
        }
    }
}

/// Damages each byte of a record deep inside a clean run. Were the vector path to miss one, it
/// would disagree with the forgiving parser.
#[test]
fn the_vector_path_checks_every_byte() {
    let walls: Vec<u64> = mixed_walls(20).iter().map(|walls| walls & !CORNERS).collect();
    let text = |format| String::from_utf8(write(&walls, format)).unwrap();
    let layouts = [
        text(Text),
        text(Text).replace("\n\n", "\n"),
        text(Text).replace("\n\n", "~").replace('\n', "").replace('~', "\n"),
        text(Statues),
        text(Statues).replace("\n\n", "\n"),
        text(Hex),
        text(Json),
        text(Json).replace(',', ", "),
    ];
    for file in layouts.iter().flat_map(|layout| [layout.clone(), layout.replace('\n', "\r\n")]) {
        assert_eq!(read(&file).walls, walls);
        let record = file.len().div_ceil(walls.len());
        for offset in 3 * record..=4 * record {
            for byte in *b"\n #S/:`gG\xae" {
                let mut damaged = file.clone().into_bytes();
                damaged[offset] = byte;
                let options = ReadOptions::new().strict(offset % 2 == 0);
                let readings: Vec<_> =
                    reading_variants(options, usize::MAX).map(|v| read_once(&damaged, v)).collect();
                assert!(readings.iter().all(|reading| *reading == readings[0]), "{readings:?}");
            }
        }
    }
}

#[test]
fn statues_refuses_a_wall_on_a_corner_after_writing_those_before() {
    for corner in [1 << 56, 1 << 7] {
        let mut writer = Writer::new(Vec::new(), Statues).unwrap();
        writer.write(Board::from_bits(1)).unwrap();
        let error = writer.write_bits(&[2, corner, 3]).unwrap_err();
        assert!(
            matches!(error, WriteError::NoStatuesSpelling { number: 3, board } if board.bits() == corner)
        );
        assert_eq!(writer.finish().unwrap(), write(&[1, 2], Statues));
    }
}

#[test]
fn npy_needs_to_seek_and_may_start_anywhere() {
    assert!(matches!(Writer::new(Vec::new(), Npy), Err(WriteError::NeedsSeek)));
    let mut out = Cursor::new(b"before".to_vec());
    out.set_position(6);
    let mut writer = Writer::seekable(out, Npy).unwrap();
    writer.write_bits(&mixed_walls(5000)).unwrap();
    let out = writer.finish().unwrap();
    assert_eq!(out.position(), 6 + 128 + 40_000);
    assert_eq!(Reader::new(&out.get_ref()[6..]).map(Result::unwrap).count(), 5000);
}
