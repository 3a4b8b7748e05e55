//! `bin`, and the kinds of `npy` that NumPy writes.

use wallfall::format::OpenDigit;

use crate::*;

fn npy(version: u8, dictionary: &str, body: &[u8]) -> Vec<u8> {
    let len = (dictionary.len() as u32).to_le_bytes();
    let len = &len[..if version == 1 { 2 } else { 4 }];
    [b"\x93NUMPY", &[version, 0][..], len, dictionary.as_bytes(), body].concat()
}

fn array(dtype: &str, shape: &str, body: &[u8]) -> Vec<u8> {
    npy(1, &format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': {shape}, }}  \n"), body)
}

fn cells(wall: u8) -> Vec<u8> {
    (0..3 * 64).map(|cell| wall * (WALLS[cell / 64] >> (cell % 64) & 1) as u8).collect()
}

#[test]
fn npy_in_both_shapes_and_byte_orders() {
    let little = WALLS.map(u64::to_le_bytes).concat();
    let reordered = r#"{"shape":(3L,),"fortran_order":True,"descr":"<u8"}"#;
    for file in [
        array("<u8", "(3,)", &little),
        array(">u8", "(3,)", &WALLS.map(u64::to_be_bytes).concat()),
        array("|b1", "(3, 8, 8)", &cells(1)),
        array("|u1", "(3, 8, 8)", &cells(0x80)),
        array("|u1", "(3, 8, 8)", &cells(0xff)),
        npy(2, reordered, &little),
        npy(3, reordered, &little),
    ] {
        assert_eq!(read(file), Reading { walls: WALLS.to_vec(), fault: None, notes: vec![] });
    }
}

#[test]
fn bad_binary_input_names_its_byte() {
    let fortran = "{'descr': '|b1', 'fortran_order': True, 'shape': (3, 8, 8)}";
    let (any, bin) = (ReadOptions::new(), ReadOptions::new().format(Format::Bin));
    for (file, options, boards, message) in [
        (
            vec![0; 21],
            bin,
            2,
            "byte 16: the last board is cut short: expected a multiple of 8 bytes, found 5",
        ),
        (array("<u8", "(2,)", &[0; 15]), any, 1, "byte 78: expected 2 boards"),
        (array("<u8", "(2,)", &[0; 17]), any, 2, "byte 86: expected the input to end"),
        (array("<u8", "(2,)", &[0; 24]), any, 2, "byte 86: expected the input to end"),
        (
            array("<u8", "(100000000000000,)", &[]),
            any,
            0,
            "byte 84: expected 100000000000000 boards",
        ),
        (array("<f8", "(2,)", &[0; 16]), any, 0, "byte 10: expected uint64"),
        (array("<u8", "(1, 8, 8)", &[0; 512]), any, 0, "byte 10: expected uint64"),
        (array("|u1", "(64,)", &[0; 64]), any, 0, "byte 10: expected uint64"),
        (array("<u8", "(-1,)", &[]), any, 0, "byte 10: not a readable npy header"),
        (
            array("|b1", "(3, 8, 8)", &cells(1)),
            any.open_digit(OpenDigit::One),
            0,
            "byte 0: 1 cannot be the free digit",
        ),
        (array("<u8", "(0,)", &[]), any.format(Format::Text), 0, "byte 0: expected text boards"),
        (npy(1, fortran, &cells(1)), any, 0, "byte 10: expected C order"),
        (npy(4, fortran, &[]), any, 0, "byte 6: not a readable npy header"),
        (npy(2, &" ".repeat(16385), &[]), any, 0, "byte 12: the npy header is too long"),
        (npy(2, &" ".repeat(16384), &[]), any, 0, "byte 12: not a readable npy header"),
        (npy(1, fortran, &[])[..20].to_vec(), any, 0, "byte 20: not a readable npy header"),
        (b"0x1\n".to_vec(), any.format(Format::Npy), 0, "byte 0: not a readable npy header"),
    ] {
        let reading = read_with(file, options);
        let found = reading.fault.unwrap().to_string();
        assert!(found.starts_with(message), "{found}");
        assert_eq!(reading.walls.len(), boards, "{found}");
    }
}

#[test]
fn a_name_says_bin_unless_the_magic_says_npy() {
    let folder = tempfile::tempdir().unwrap();
    for (name, format) in [("a.bin", Format::Bin), ("a.U64", Format::Bin), ("b.bin", Format::Npy)] {
        let path = folder.path().join(name);
        std::fs::write(&path, write(&WALLS, format)).unwrap();
        let mut reader = ReadOptions::new().open(path).unwrap();
        assert_eq!(reader.next_batch().unwrap().unwrap().walls, WALLS);
        assert_eq!(reader.format(), Some(format));
    }
}

#[test]
fn text_that_is_named_bin_is_refused() {
    let file = tempfile::Builder::new().suffix(".bin").tempfile().unwrap();
    let first = |options: ReadOptions| options.open(&file).unwrap().next().unwrap();
    for format in [Format::Text, Format::Statues, Format::Hex, Format::Json] {
        std::fs::write(&file, write(&WALLS, format)).unwrap();
        for options in reading_variants(ReadOptions::new(), 5) {
            assert!(first(options).unwrap_err().to_string().starts_with("byte 0: this is text"));
            assert_eq!(first(options.format(format)).unwrap().bits(), WALLS[0]);
        }
    }
    for raw in [[b'.'; 24], [b'0'; 24], *b"0x0123456789abcdef01234\0"] {
        std::fs::write(&file, raw).unwrap();
        assert!(first(ReadOptions::new()).is_ok());
    }
}
