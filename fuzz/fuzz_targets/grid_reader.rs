//! Any bytes are a grid or an error with a place, and a grid is the same however its lines end.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wallfall::format::Place;
use wallfall::grid::Grid;
use wallfall::grid::text::{ReadError, ReadOptions, read_scenarios};

const OPEN: [Option<&str>; 6] = [None, Some("0"), Some("1"), Some(" "), Some(".,"), Some("é[")];

/// The grid, or the line of the fault.
fn read(options: &ReadOptions, bytes: &[u8]) -> Result<Grid, u64> {
    options.read(bytes).map(|reading| reading.grid).map_err(|error| line_of(error, bytes))
}

fn line_of(error: ReadError, bytes: &[u8]) -> u64 {
    let ReadError::Invalid(fault) = error else { panic!("a slice cannot fail: {error}") };
    let Place::Text { line, column } = fault.place else { panic!("no line: {fault}") };
    let ends = bytes.iter().filter(|byte| b"\r\n".contains(byte)).count() as u64;
    assert!((1..=ends + 2).contains(&line) && (1..=bytes.len() as u64 + 1).contains(&column));
    line
}

fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else { return };
    let open = OPEN[usize::from(choice) % OPEN.len()];
    let options = open.iter().fold(ReadOptions::new(), |options, open| options.open(open));
    let outcome = read(&options, bytes);
    if let Ok(grid) = &outcome {
        assert!(grid.rows() * grid.columns() <= bytes.len());
        assert_eq!(&grid.to_string().parse::<Grid>().unwrap(), grid);
    }

    if let Ok(text) = str::from_utf8(bytes) {
        let unix = text.replace("\r\n", "\n").replace('\r', "\n");
        assert_eq!(read(&options, unix.replace('\n', "\r\n").as_bytes()), outcome);
        let marked = format!("\u{feff}{}", text.strip_prefix('\u{feff}').unwrap_or(text));
        let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!(read(&options, &utf16), outcome);
    }

    let grid = Grid::new(2, 3).unwrap();
    match read_scenarios(bytes, &grid) {
        Ok(all) => assert!(all.iter().all(|s| grid.contains(s.start) && grid.contains(s.goal))),
        Err(error) => _ = line_of(error, bytes),
    }
});
