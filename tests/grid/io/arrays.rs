//! Grids in `npy` files.

use wallfall::grid::io::ReadError;

use super::{SMALL, options, picture, read_all, read_file};

pub fn npy(dtype: &str, order: &str, shape: &str, items: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let header =
        format!("{{'descr': '{dtype}', 'fortran_order': {order}, 'shape': ({shape}), }}\n");
    let start = [b"\x93NUMPY\x01\0", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()];
    start.concat().into_iter().chain(items).collect()
}

#[test]
fn any_dtype_order_and_byte_order() {
    const WALLS: [u8; 6] = [0, 0, 1, 1, 0, 0];
    let small = |dtype, items: &dyn Fn(u8) -> Vec<u8>| {
        npy(dtype, "False", "2, 3", WALLS.into_iter().flat_map(items))
    };
    for (flags, file) in [
        ("", small("|b1", &|wall| vec![wall])),
        ("open=True", small("|b1", &|wall| vec![1 - wall])),
        ("open=255", small("|u1", &|wall| vec![255 - wall])),
        ("wall=-1", small("|i1", &|wall| vec![255 * wall])),
        ("wall=258", small(">u2", &|wall| vec![wall, 2])),
        ("wall=1", small("<i8", &|wall| i64::from(wall).to_le_bytes().to_vec())),
        ("wall=0.1", small(">f4", &|wall| (0.1 * f32::from(wall)).to_be_bytes().to_vec())),
        (
            "wall=nan",
            small("<f8", &|wall| [1.0, f64::NAN][usize::from(wall)].to_le_bytes().to_vec()),
        ),
        ("wall=1", small("<f2", &|wall| vec![0, 0x3c * wall])),
        ("wall=1 wall=2", npy("|u1", "True", "2, 3", [0, 1, 0, 3, 2, 0])),
        ("", npy("|b1", "False", "1, 1, 2, 3", WALLS)),
    ] {
        assert_eq!(picture(flags, &file), SMALL, "{flags}");
    }
    let fortran = npy("|b1", "True", "2, 1, 3", [0, 1, 0, 0, 1, 0]);
    assert_eq!(read_all("", &fortran[..]), ["..#", "#.."]);
    assert_eq!(read_all("", &npy("|b1", "False", "0, 2, 2", [])[..]), [""; 0]);
}

#[test]
fn refusals_name_the_cause() {
    let bytes = |shape, len| npy("|u1", "False", shape, (0..len).map(|at| at % 2 * 255));
    for (flags, file, cause) in [
        ("", bytes("2, 2", 4), "numbers (0, 255): say which"),
        ("wall=#", bytes("2, 2", 4), "\"#\" is not one"),
        ("wall=0", bytes("4,", 4), "shaped [4]"),
        ("wall=0", npy("<U1", "False", "1, 1", [0; 4]), "found \"<U1\""),
        ("wall=0", bytes("2, 2", 3), "as many items as the header says"),
        ("wall=0", bytes("2, 2", 5), "nothing after the array"),
        ("wall=0", bytes("2, 2, 2", 8), "found more than one"),
        ("wall=0", bytes("99999, 99999", 0), "too large"),
        ("wall=0", npy("|u1", "True", "99999999, 9, 9", []), "Fortran order is read whole"),
        ("wall=0 start=7", bytes("2, 2", 4), "no cell holds the mark \"7\""),
        ("wall=0", bytes("2, 2", 0)[..20].to_vec(), "more of the header"),
    ] {
        let message = picture(flags, file);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn many_grids_are_the_same_on_any_number_of_threads() {
    const COUNT: usize = 40_000;
    let cell = |grid: usize, at: usize| match at {
        _ if at == grid % 15 && grid != COUNT - 9 => 2,
        _ => ((grid * 2_654_435_761) >> (at + 7) & 1) as u8,
    };
    let file = npy(
        "|u1",
        "False",
        &format!("{COUNT}, 3, 5"),
        (0..15 * COUNT).map(|at| cell(at / 15, at % 15)),
    );
    let expected = |symbols: &str| -> Vec<String> {
        let symbol = |grid, at| char::from(symbols.as_bytes()[usize::from(cell(grid, at))]);
        let row = |grid: usize, row: usize| {
            String::from_iter((0..5).map(|at| symbol(grid, 5 * row + at)))
        };
        (0..COUNT).map(|grid| [0, 1, 2].map(|at| row(grid, at)).join("/")).collect()
    };
    assert_eq!(read_all("wall=1", &file[..]), expected(".#."));
    for threads in [1, 3] {
        assert_eq!(read_file("wall=1", &file, threads), expected(".#."));
        assert_eq!(read_file("open=0", &file, threads), expected(".##"));
        let marked = read_file("wall=1 start=2", &file, threads);
        assert_eq!(marked[..COUNT - 9], expected(".#S")[..COUNT - 9]);
        assert_eq!(
            marked[COUNT - 9..],
            [format!("byte {}: no cell holds the mark \"2\"", file.len() - 9 * 15)]
        );
        let cut = read_file("open=0", &file[..file.len() - 20], threads);
        assert!(cut.len() == COUNT - 1 && cut[COUNT - 2].contains("as many items"));
    }
}

#[test]
fn a_value_that_the_type_cannot_hold_is_in_no_cell() {
    for (flags, dtype) in
        [("wall=2", "|b1"), ("wall=256", "|u1"), ("wall=0.5", "|u1"), ("wall=128", "|i1")]
    {
        assert_eq!(
            picture(flags, npy(dtype, "False", "1, 4", [0, 1, 127, 255])),
            "....",
            "{flags}"
        );
    }
    assert_eq!(picture("wall=0", npy("|b1", "False", "1, 3", [0, 1, 7])), "#..");
}

#[test]
fn a_reader_tells_the_shape_and_doubts_channels() {
    let open = |shape, len| {
        let file = npy("|u1", "False", shape, (0..len).map(|at: u8| at % 2));
        let mut reader = options("wall=7").reader(std::io::Cursor::new(file)).unwrap();
        let before = reader.notes();
        reader.for_each_run(|_| Ok::<_, ReadError>(())).unwrap();
        let (count, size) = reader.shape().unwrap();
        assert!(reader.notes().last().unwrap().to_string().contains("found 0, 1"));
        (reader.is_many(), format!("{count} of {size}"), before.len())
    };
    assert_eq!(open("7, 3", 21), (false, "1 of 7x3".into(), 0));
    assert_eq!(open("2, 6, 3", 36), (true, "2 of 6x3".into(), 0));
    assert_eq!(open("2, 7, 3", 42), (true, "2 of 7x3".into(), 1));
    let cut = npy("|b1", "False", "2, 2", [0; 3]);
    assert!(picture("", &cut).starts_with(&format!("byte {}:", cut.len())));
}

/// Past the first read, threads may use the items of a file as they are.
#[test]
fn later_grids_mean_what_the_first_did() {
    for (flags, dtype, items, expected) in [
        ("", "|b1", &[0, 1, 2, 0][..], ".#/#."),
        ("open=1", "|b1", &[0, 1, 1, 0], "#./.#"),
        ("wall=0", "|u1", &[0, 1, 1, 0], "#./.#"),
        ("wall=1", "|u1", &[0, 1, 2, 0], ".#/.."),
        ("wall=2", "|u1", &[0, 1, 1, 0], "../.."),
        ("open=0", "<u2", &[0, 0, 1, 0, 0, 1, 0, 0], ".#/#."),
        ("open=0 goal=2", "|u1", &[0, 1, 2, 0], ".#/G."),
        ("open=0 start=2 start=3 goal=4 goal=1,1", "|u1", &[3, 4, 2, 0], "SG/SG"),
    ] {
        let file = npy(dtype, "False", "1500, 2, 2", items.repeat(1500));
        assert_eq!(read_file(flags, &file, 2), [expected; 1500], "{flags}");
    }
    let planes = [0, 1, 1, 0].into_iter().flat_map(|cell| [cell; 1500]);
    assert_eq!(read_file("", &npy("|b1", "True", "1500, 2, 2", planes), 2), [".#/#."; 1500]);
    let more = read_file("", &npy("|b1", "False", "1499, 2, 2", [0; 6000]), 2);
    assert!(more.len() == 1500 && more[1499].ends_with("nothing after the array"));
}
