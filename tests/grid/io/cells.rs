//! What a cell holds besides a wall: layers, weights and ranges. Also sides and frames.

use std::io::Read;

use wallfall::grid::io::{ReadError, Run};
use wallfall::grid::{Ends, Grids, Layer, Point, Size, Weights};

use super::arrays::npy;
use super::{Trickle, check, options, picture, read, read_all};

fn draw(grids: Grids, index: usize) -> String {
    grids.grid(index).to_string().replace('\n', "/")
}

/// The type, and the weights of the free cells of one grid.
fn costs(weights: Weights, walls: Grids, index: usize) -> String {
    let (name, all): (_, Vec<f64>) = match weights {
        Weights::U8(all) => ("u8", all.iter().map(|&weight| weight.into()).collect()),
        Weights::U32(all) => ("u32", all.iter().map(|&weight| weight.into()).collect()),
        Weights::F32(all) => ("f32", all.iter().map(|&weight| weight.into()).collect()),
        Weights::F64(all) => ("f64", all.to_vec()),
        _ => panic!("{weights:?}"),
    };
    let (grid, size) = (walls.grid(index), walls.size());
    assert_eq!(all.len(), walls.len() * size.cells());
    let cost =
        |(at, cost): (Point, &f64)| if grid.is_free(at) { cost.to_string() } else { "#".into() };
    let costs: Vec<_> = size.points().zip(&all[index * size.cells()..]).map(cost).collect();
    format!("{name}: {};", costs.join(" "))
}

/// For each grid, its walls, its layers and its weights.
fn contents(run: Run) -> Vec<String> {
    assert!(run.layers.iter().all(|layer| layer.len() == run.walls.len()));
    let describe = |index| {
        let planes = [&run.walls].into_iter().chain(run.layers).map(|&plane| draw(plane, index));
        let weights = run.weights.map(|weights| costs(weights, run.walls, index));
        planes.chain(weights).collect::<Vec<_>>().join(" ")
    };
    (0..run.walls.len()).map(describe).collect()
}

fn all_contents(flags: &str, source: impl Read) -> Vec<String> {
    let mut all = Vec::new();
    let outcome = options(flags).reader(source).and_then(|mut reader| {
        reader.for_each_run(|run| {
            all.extend(contents(run));
            Ok(())
        })
    });
    all.extend(outcome.err().map(|error| error.to_string()));
    all
}

fn on_threads(flags: &str, bytes: &[u8]) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let (mut reader, mut all) =
        (options(flags).reader(file.reopen().unwrap()).unwrap(), Vec::new());
    let deliver = |part: &mut Vec<String>| {
        all.append(part);
        Ok::<_, ReadError>(())
    };
    let outcome =
        reader.map_runs(2.try_into().unwrap(), |run, part| *part = contents(run), deliver);
    all.extend(outcome.err().map(|error| error.to_string()));
    all
}

fn shown(flags: &str, input: impl AsRef<[u8]>) -> String {
    all_contents(flags, input.as_ref()).join(" | ")
}

#[test]
fn each_layer_has_the_cells_of_its_mark() {
    check(
        shown,
        &[
            ("layer=* layer=D layer=x goal=D", "D.*\n#..", ".../#.. ..#/... #../... .../..."),
            ("layer=> layer=< layer=^", "#>>.<^<#", "#......# .##..... ....#.#. .....#.."),
            ("wall=1 layer=-1 layer=-1", "0 -1 1", "..# .#. .#."),
            ("wall=#* layer=*", "*.#", "..# #.."),
        ],
    );
    let many: String = ('a'..='z').chain('α'..='ω').chain('а'..='я').collect();
    let reading = options("")
        .layers(many.chars().map(|mark| (mark, Layer::Spread)))
        .read(many.as_bytes())
        .unwrap();
    for (column, layer) in reading.layers().iter().enumerate() {
        assert!(layer.set_cells(0).eq([Point::new(0, column)]));
    }
    assert_eq!(reading.layers().len(), many.chars().count());
    assert!(picture("layer=ab", "..").contains("cannot be a mark"));
}

#[test]
fn a_mark_has_one_motion_and_an_end_has_none() {
    let outcome = |flags, layers: &[(&str, Layer)]| {
        let reading = options(flags).layers(layers.to_vec()).read(&b"S1"[..]);
        reading.map_or_else(|error| error.to_string(), |reading| reading.grid.to_string())
    };
    let drift = Layer::Drift { down: 0, right: 1 };
    assert!(outcome("", &[("1", drift), ("1.0", Layer::Spread)]).contains("two motions"));
    assert!(outcome("", &[("1", Layer::Safe), ("1", Layer::Spread)]).contains("two motions"));
    assert!(outcome("start=S", &[("S", Layer::Spread)]).contains("two roles"));
    assert!(outcome("goal=S", &[("S", drift)]).contains("two roles"));
    assert_eq!(outcome("start=S goal=S", &[("S", Layer::Safe), ("1", drift), ("1", drift)]), "..");
}

#[test]
fn weights_in_text() {
    check(
        shown,
        &[
            ("weights", "19\n05", "u8: 1 9 0 5;"),
            ("weights start=S", "S#\n.7", "u8: 1 # 1 7;"),
            ("weights wall=0", "2 2\n10 0\n300 1", "u32: 10 # 300 1;"),
            ("weights", "[[1, 99999999999]]", "u32: 1 4294967295;"),
            ("weights", "1 5000000000 1.5", "f64: 1 5000000000 1.5;"),
            ("weights", "1,2147483647,3", "u32: 1 2147483647 3;"),
            ("weights many", "99999 99999", "u32: 99999 99999;"),
            ("weights", "2 200\n1 1", "u8: 2 200 1 1;"),
            ("weights", "3,200,5\n1,1,1", "u8: 3 200 5 1 1 1;"),
            ("weights many", "3 20 5\n1 1 1\n\n7 7 7", "u8: 3 20 5 1 1 1; | ... u8: 7 7 7;"),
            ("weights many", "1 3 10\n4 5 6\n1 2 10\n7 8", "u8: 4 5 6; | .. u8: 7 8;"),
            ("weight=x=2 weight=x=2", "x.", "u8: 2 1;"),
            ("weight=1=2 weight=1.0=3", "..", "is given two weights"),
            ("weights", "1 inf 2", "u8: 1 # 2;"),
            ("weights", "[[1.0, 2], [3, 1e1]]", "f64: 1 2 3 10;"),
            ("weights wall=0.5 wall=-1", "1 0.5 -1", "u8: 1 # #;"),
            ("weights open=1..5", "159", "u8: 1 5 #;"),
            ("weight=~=5 weight=x=2", "~.#\n~~3\n~~~", "u8: 5 1 # 5 5 3 5 5 5;"),
            ("weight=~=0.5", "..\n..\n..", "f64: 1 1 1 1 1 1;"),
            ("weight=~=300 start=~", "~~\n~.\n..", "u32: 300 300 300 1 1 1;"),
            ("weights", "0,1,2\n1,1,1", "u8: 0 1 2 1 1 1;"),
            ("weights", ",0,1\n0,5,6\n1,7,8", "u8: 5 6 7 8;"),
            ("weights", "1 1\n1 -2", "line 2, column 3: the free cell 1,1 has the weight -2"),
            ("weights", "1 nan", "the free cell 0,1 has the weight NaN"),
            ("weight=x=-1", "..", "not negative"),
            ("weights many", "1 2.5\n\n1 2\n", "f64: 1 2.5; | .. u8: 1 2;"),
        ],
    );
}

#[test]
fn a_mark_that_may_set_thousands_apart_earns_a_note() {
    check(
        super::notes,
        &[
            ("weights", "1,5;20\n1.200;2,25", "line 2: took the mark in a number such as"),
            ("weights", "7;20\n1.200;2", "line 2: took the mark"),
            ("wall=5..9", "\"1,200\",3\n\"4,000\",5", "line 1: took the mark"),
            ("weights", "1,200;2,5\n3;4", ""),
            ("weights", "1.200,2.500\n3,4", ""),
        ],
    );
}

#[test]
fn weights_in_arrays() {
    let row = |dtype, items: Vec<u8>| npy(dtype, "False", "1, 3", items);
    let integers = |items: [i64; 3]| row(">i8", items.map(i64::to_be_bytes).concat());
    let floats = |items: [f32; 3]| row("<f4", items.map(f32::to_le_bytes).concat());
    for (flags, file, expected) in [
        ("weights", row("|u1", vec![0, 9, 255]), "u8: 0 9 255;"),
        ("weights wall=-1", integers([3, -1, 255]), "u8: 3 # 255;"),
        ("weights", integers([3, 256, i64::MAX]), "u32: 3 256 4294967295;"),
        ("weights", integers([3, -1, 0]), "the free cell 0,1 has the weight -1"),
        ("weight=-1=0.5", integers([3, -1, 0]), "f64: 3 0.5 0;"),
        ("weights", floats([0.5, f32::INFINITY, 0.0]), "f32: 0.5 # 0;"),
        ("weights wall=nan", floats([0.5, f32::NAN, 0.0]), "f32: 0.5 # 0;"),
        ("weights", floats([0.5, 1.0, f32::NAN]), "the free cell 0,2 has the weight NaN"),
        ("weights", row("<f2", vec![0, 0x3c, 0, 0, 0, 0x7c]), "f64: 1 0 #;"),
    ] {
        let found = shown(flags, file);
        assert!(found.contains(expected), "{flags}: {found}");
    }
}

/// A byte at a time, the parser reads every grid.
#[test]
fn the_fast_paths_carry_layers_and_weights() {
    let cell = |symbols: &str, at: usize| {
        symbols.as_bytes()[(at.wrapping_mul(2_654_435_761) >> 13) % symbols.len()]
    };
    for (flags, symbols) in [
        ("many layer=> layer=v layer=x start=top", ">v.#"),
        ("many weights wall=0", "0123456789"),
        ("many weight=~=7 layer=~", "~.#5"),
    ] {
        let row = |row: usize| (0..40).map(move |at| cell(symbols, 40 * row + at)).chain(*b"\n");
        let grid = |grid: usize| (0..3).flat_map(move |at| row(3 * grid + at)).chain(*b"\n");
        let text: Vec<u8> = (0..1500).flat_map(grid).collect();
        let parsed = all_contents(flags, Trickle(&text));
        assert_eq!(parsed.len(), 1500);
        assert!(on_threads(flags, &text) == parsed, "{flags}");
    }
    let flags = "many weights wall=0 layer=3";
    let items = (0..6 * 2000).map(|at| cell("0123", at));
    let text = items.clone().collect::<Vec<_>>().chunks(6).collect::<Vec<_>>().join(&b"\n\n"[..]);
    let array = npy("|u1", "False", "2000, 1, 6", items.map(|digit| digit - b'0'));
    assert!(on_threads(flags, &array) == all_contents(flags, &text[..]));
}

/// Past their first row, these take the short cuts for a byte to a cell.
#[test]
fn marks_are_found_in_rows_of_any_width() {
    for (width, between) in
        [1, 7, 8, 9, 63, 64, 65, 130].into_iter().zip(["", ",", " ", "\t"].repeat(2))
    {
        let cell = |at: Point| ["0", "1", "2", "3", "0"][(7 * at.row + at.column * at.column) % 5];
        let size = Size::new(12, width).unwrap();
        let row = |row| Vec::from_iter((0..width).map(|column| cell(Point::new(row, column))));
        let text = Vec::from_iter((0..12).map(|at| row(at).join(between))).join("\n");
        let reading = read("wall=1 goal=2 layer=3 skip-columns=0", text).unwrap();
        let holding = |symbol| Vec::from_iter(size.points().filter(|&at| cell(at) == symbol));
        assert!(size.points().filter(|&at| !reading.grid.is_free(at)).eq(holding("1")), "{width}");
        assert_eq!(reading.goals, holding("2"), "{width}");
        assert!(reading.layers()[0].set_cells(0).eq(holding("3")), "{width}");
    }
    assert_eq!(read_all("many goal=E", &b"EE\n..\n\n.E.\n\n...\n"[..])[..2], ["GG/..", ".G."]);
    assert!(shown("many goal=E", "EE\n..\n\n.E.\n\n...\n").contains("no cell holds"));
}

#[test]
fn ranges_hold_in_every_grid_of_numbers() {
    check(
        picture,
        &[
            ("wall=5..9", "0,7,4\n5,9,0", ".#.\n##."),
            ("wall=5..9 start=S", "S74\n590", ".#.\n##."),
            ("open=-1..0.5", "[[-1, 0.25, 1]]", "..#"),
            ("wall=65..100", "64 65 100 101", ".##."),
            ("wall=5..9", "5.7#", "##.."),
            ("wall=9007199254740993", "[[9007199254740992, 9007199254740993]]", ".#"),
        ],
    );
    let huge = [i64::MAX - 1, i64::MAX, -5].map(i64::to_le_bytes).concat();
    let huge = npy("<i8", "False", "1, 3", huge);
    assert_eq!(picture("wall=9223372036854775807", &huge), ".#.");
    assert_eq!(picture("wall=-inf..-4.5", &huge), "..#");
}

#[test]
fn ends_may_be_sides() {
    let goals = |flags, text| {
        let goals = read(flags, text).unwrap().goals;
        goals.iter().map(|goal| format!("{goal};")).collect::<String>()
    };
    assert_eq!(goals("goal=edge", "#.#\n...\n##."), "0,1;1,0;1,2;2,2;");
    assert_eq!(goals("goal=left goal=top goal=G", ".G\n.."), "0,1;0,0;1,0;");
    assert_eq!(goals("goal=top", "##\n.."), "0,0;0,1;");
    assert_eq!(goals("goal=top frames", "#.\n\n.."), "0,0;0,1;");
    assert_eq!(goals("goal=top falling", "#.\n.."), "0,0;0,1;");
    assert_eq!(read_all("many goal=top", &b"#.\n..\n\n##\n.."[..]), ["#G/..", "##/.."]);
    assert_eq!(read_all("many goal=top falling", &b"#.\n.."[..]), ["GG/.."]);
    let array = npy("|u1", "False", "3, 2, 2", [7, 0, 0, 0].repeat(3));
    assert_eq!(super::read_file("open=0 goal=top start=1,0", &array, 2), ["#G/S."; 3]);
    let text = &b"..S\n...\n\nS\n.\n.\n"[..];
    assert_eq!(read_all("many start=S start=bottom goal=right", text), ["..G/SSG", "G/G/G"]);
}

#[test]
fn frames_are_one_reading() {
    let frames = |flags, input: &[u8]| {
        let reading = read(&format!("frames {flags}"), input)?;
        let frames = reading.frames().unwrap();
        assert_eq!(reading.grid, frames.grid(0));
        let all: Vec<_> = (0..frames.len()).map(|index| draw(frames, index)).collect();
        Ok::<_, ReadError>(format!("{} {:?}", all.join(" "), reading.starts[0].column))
    };
    assert_eq!(frames("start=S", b".S#\n\n#..\n\nS#.").unwrap(), "..# #.. .#. 1");
    let array = npy("|u1", "False", "3, 1, 2", [1, 2, 0, 1, 2, 0]);
    assert_eq!(frames("wall=1 start=2", &array).unwrap(), "#. .# .. 1");
    let long = format!("S.\n\n{}", ".#\n\n".repeat(50_000));
    assert_eq!(read("frames start=S", long).unwrap().frames().unwrap().len(), 50_001);
    assert!(frames("start=S", b"..\n\nS.").unwrap_err().to_string().contains("no cell holds"));
    let error = frames("start=S", b"S.\n\n...").unwrap_err().to_string();
    assert_eq!(
        error,
        "line 3, column 1: expected every frame to be 1x2, as the first is, found 1x3"
    );
    let crowded = format!("{}\n\n", ".".repeat(5000)).repeat(3);
    let crowded = options("frames goal=.").compact_ends(true).read(crowded.as_bytes()).unwrap();
    assert!(matches!(crowded.ends()[1], Some(Ends::Sets(goals)) if goals.len() == 1));
    assert!(read("", "..").unwrap().frames().is_none());
}
