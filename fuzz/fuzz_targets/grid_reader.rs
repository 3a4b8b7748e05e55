//! Any bytes are grids or an error with a place. They are the same grids however lines end, and
//! whether a template or the parser reads them.
#![no_main]

use std::io::{self, Read};

use libfuzzer_sys::fuzz_target;
use wallfall::format::Place;
use wallfall::grid::io::{Endpoint, Layout, ReadError, ReadOptions, Run, Side, read_scenarios};
use wallfall::grid::{Grid, Point, Weights};

const LISTS: [&str; 8] = ["0", "1", " ", ".,", "é[", "#", "12", "-1"];

const SEPARATORS: [&str; 4] = ["none", " ", ",", "é"];

/// Half of all choices state nothing.
fn layout(choice: u8) -> Layout {
    let choice = choice.saturating_sub(0x80);
    let mut layout = Layout::new().strict(choice & 1 != 0).skip_lines(u64::from(choice >> 1 & 1));
    layout.skip_columns = (choice >> 2 & 3).checked_sub(1).map(usize::from);
    let separator = SEPARATORS.get(usize::from(choice >> 4).wrapping_sub(1));
    layout.separator = separator.map(|separator| separator.parse().unwrap());
    layout
}

fn options(choice: u8) -> ReadOptions {
    let options = ReadOptions::new().many(choice & 0x80 != 0);
    let options = match choice >> 5 & 3 {
        0 => options,
        1 => options.weights(true).mark_weights([("S", 300.0)]),
        2 => options.start_sides([Side::Edge]).starts([Endpoint::Mark("2".into())]),
        _ => options.starts([Endpoint::Mark("S".into())]),
    };
    match (choice >> 3 & 3, [LISTS[usize::from(choice & 7)]]) {
        (0, _) => options,
        (1, list) => options.open_values(list),
        (_, list) => options.wall_values(list),
    }
}

/// A grid with its starts, and the weights of its free cells.
#[derive(Debug, PartialEq)]
struct Contents {
    grid: Grid,
    starts: Vec<Point>,
    weights: Vec<f64>,
}

/// The grids, and the line of any fault.
type Outcome = (Vec<Contents>, Option<u64>);

fn contents(run: Run, index: usize) -> Contents {
    let (grid, size) = (run.walls.grid(index), run.walls.size());
    let weight = |at: usize| match run.weights? {
        Weights::U8(all) => Some(all[at].into()),
        Weights::U32(all) => Some(all[at].into()),
        Weights::F32(all) => Some(all[at].into()),
        Weights::F64(all) => Some(all[at]),
        _ => None,
    };
    let free = size.points().zip(index * size.cells()..).filter(|&(cell, _)| grid.is_free(cell));
    let weights = free.filter_map(|(_, at)| weight(at)).collect();
    let starts = run.starts.iter().flat_map(|ends| ends.cells(index)).collect();
    Contents { grid, starts, weights }
}

fn read(options: &ReadOptions, source: impl Read, bytes: &[u8]) -> Outcome {
    let mut grids = Vec::new();
    let outcome = options.reader(source).and_then(|mut reader| {
        reader.for_each_run(|run| {
            grids.extend((0..run.walls.len()).map(|index| contents(run, index)));
            Ok(())
        })
    });
    (grids, outcome.err().map(|error| line_of(error, bytes)))
}

fn line_of(error: ReadError, bytes: &[u8]) -> u64 {
    let ReadError::Invalid(fault) = error else { panic!("a slice cannot fail: {error}") };
    let Place::Text { line, column } = fault.place else { return 0 };
    let ends = bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
    assert!((1..=ends + 2).contains(&line) && (1..=bytes.len() as u64 + 1).contains(&column));
    line
}

/// Gives a byte at each read, so that a template never has a whole grid to match.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

fuzz_target!(|data: &[u8]| {
    let Some((&[choice, stated], bytes)) = data.split_first_chunk() else { return };
    let options = options(choice).layout(layout(stated));
    let outcome = read(&options, bytes, bytes);
    assert_eq!(read(&options, Trickle(bytes), bytes), outcome);
    if let Some(Contents { grid, .. }) =
        outcome.0.first().filter(|it| it.grid.size().cells() < 4096)
    {
        assert_eq!(&grid.to_string().parse::<Grid>().unwrap(), grid);
    }

    // Copies with their cells shuffled, for a template to learn from and to match.
    if choice & 0x80 != 0 {
        let mut cells: Vec<_> = bytes.iter().filter(|byte| b"012.#S".contains(byte)).collect();
        let mut copies = bytes.repeat(3);
        for _ in 0..3 {
            let turn = cells.len().min(1);
            cells.rotate_left(turn);
            let mut next = cells.iter().copied();
            copies.extend(
                bytes.iter().map(|b| if cells.contains(&b) { next.next().unwrap() } else { b }),
            );
        }
        assert_eq!(read(&options, &copies[..], &copies), read(&options, Trickle(&copies), &copies));
    }

    // A fault at a byte is in another format.
    let is_text = outcome.1 != Some(0) && !bytes.starts_with(b"P");
    if let Some(text) = str::from_utf8(bytes).ok().filter(|_| is_text) {
        let windows = text.replace("\r\n", "\n").replace('\r', "\n").replace('\n', "\r\n");
        assert_eq!(read(&options, windows.as_bytes(), bytes), outcome);
        let marked = format!("\u{feff}{}", text.strip_prefix('\u{feff}').unwrap_or(text));
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!(read(&options, &utf16[..], bytes), outcome);
    }

    if let Some((layout, symbols)) =
        str::from_utf8(bytes).ok().and_then(|text| options.sniff(text).ok())
    {
        assert!(layout.write(&[outcome.0[0].grid.size()], |_, _| symbols[0]).contains(symbols[0]));
    }

    let grid = Grid::new(2, 3).unwrap();
    match read_scenarios(bytes, &grid) {
        Ok(all) => assert!(all.iter().all(|s| grid.contains(s.start) && grid.contains(s.goal))),
        Err(error) => _ = line_of(error, bytes),
    }
});
