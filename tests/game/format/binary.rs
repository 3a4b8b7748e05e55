//! `bin`, and the kinds of `npy` that NumPy writes.

use wallfall::format::OpenDigit;

use super::*;

fn npy(version: u8, dictionary: &str, body: &[u8]) -> Vec<u8> {
    let len = (dictionary.len() as u32).to_le_bytes();
    let len = &len[..if version == 1 { 2 } else { 4 }];
    [b"\x93NUMPY", &[version, 0][..], len, dictionary.as_bytes(), body].concat()
}

pub fn array(dtype: &str, shape: &str, body: &[u8]) -> Vec<u8> {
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

fn floats(shape: &str, values: &[f32]) -> Vec<u8> {
    array("<f4", shape, &values.iter().flat_map(|value| value.to_le_bytes()).collect::<Vec<_>>())
}

/// Each dtype, with the little-endian bytes of a free cell and of a wall.
const DTYPES: [(&str, &[u8], &[u8]); 8] = [
    ("b1", &[0], &[1]),
    ("i1", &[0], &[0xff]),
    ("u2", &[0; 2], &256_u16.to_le_bytes()),
    ("i4", &[0; 4], &1_i32.to_le_bytes()),
    ("i8", &[0; 8], &i64::MIN.to_le_bytes()),
    ("f2", &[0; 2], &[0x00, 0x3c]),
    ("f4", &(-0.0_f32).to_le_bytes(), &1_f32.to_le_bytes()),
    ("f8", &[0; 8], &0.5_f64.to_le_bytes()),
];

#[test]
fn cells_of_any_dtype_shape_and_order() {
    // The board and the cell of each item, in the order of the file.
    type Locate = fn(usize) -> (usize, usize);
    let layouts: [(&str, &str, usize, Locate); 6] = [
        ("(3, 8, 8)", "False", 3, |item| (item / 64, item % 64)),
        ("(3, 64)", "False", 3, |item| (item / 64, item % 64)),
        ("(8, 8)", "False", 1, |item| (0, item)),
        ("(3, 8, 8)", "True", 3, |item| (item % 3, item / 3 % 8 * 8 + item / 24)),
        ("(3, 64)", "True", 3, |item| (item % 3, item / 3)),
        ("(8, 8)", "True", 1, |item| (0, item % 8 * 8 + item / 8)),
    ];
    for (shape, fortran, boards, locate) in layouts {
        for ((dtype, free, wall), order) in DTYPES.into_iter().flat_map(|d| [(d, '<'), (d, '>')]) {
            let item = |(board, cell): (usize, usize)| {
                let mut bytes = if WALLS[board] >> cell & 1 == 1 { wall } else { free }.to_vec();
                if order == '>' {
                    bytes.reverse();
                }
                bytes
            };
            let body: Vec<u8> = (0..64 * boards).map(locate).flat_map(item).collect();
            let header = format!(
                "{{'descr': '{order}{dtype}', 'fortran_order': {fortran}, 'shape': {shape}}}"
            );
            let expected = Reading { walls: WALLS[..boards].to_vec(), ..Reading::default() };
            assert_eq!(read(npy(1, &header, &body)), expected, "{header}");
        }
    }
    assert_eq!(read(array("|b1", "(64,)", &cells(1)[..64])).walls, WALLS[..1]);
}

#[test]
fn bits_of_any_dtype() {
    let signed = read(array(">i8", "(64,)", &(-2_i64).to_be_bytes().repeat(64)));
    assert_eq!(signed, Reading { walls: vec![u64::MAX - 1; 64], ..Reading::default() });
    assert_eq!(read(array("<u8", "()", &7_u64.to_le_bytes())).walls, [7]);
    for narrow in [array(">u2", "(2,)", &[0, 0, 1, 2]), floats("(2,)", &[0.0, 258.0])] {
        let notes = vec![Note::NarrowItems];
        assert_eq!(read(narrow), Reading { walls: vec![0, 258], fault: None, notes });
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
        (array("<c8", "(2,)", &[0; 16]), any, 0, "byte 10: expected uint64"),
        (array("|b1", "(2,)", &[0; 2]), any, 0, "byte 10: expected uint64"),
        (array("|u1", "(2, 8)", &[0; 16]), any, 0, "byte 10: expected uint64"),
        (array("|u1", "(64,)", &[1; 64]), any, 0, "byte 10: 64 zeros and ones may be one board"),
        (array("|i1", "(3,)", &[7, 255, 8]), any, 1, "byte 71: expected the bits of a board"),
        (floats("(2,)", &[1.0, 0.5]), any, 1, "byte 74: expected the bits of a board"),
        (floats("(2,)", &[16_777_215.0, 16_777_216.0]), any, 1, "byte 74: expected the bits"),
        (floats("(8, 8)", &[f32::NAN; 64]), any, 0, "byte 72: expected a zero or non-zero"),
        (array("<u8", "(-1,)", &[]), any, 0, "byte 10: not a readable npy header"),
        (
            array("|b1", "(3, 8, 8)", &cells(1)),
            any.open_digit(OpenDigit::One),
            0,
            "byte 0: 1 cannot be the free digit",
        ),
        (array("<u8", "(0,)", &[]), any.format(Format::Text), 0, "byte 0: expected text boards"),
        (npy(1, fortran, &[0; 191]), any, 0, "byte 260: expected 3 boards"),
        (npy(1, fortran, &[0; 193]), any, 3, "byte 261: expected the input to end"),
        (npy(1, &fortran.replace('3', "999999999"), &[]), any, 0, "byte 10: expected C order"),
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
