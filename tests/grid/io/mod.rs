//! Reading grids: what is forgiven, what is noted, and what is refused and where.

mod arrays;
mod cells;
#[cfg(feature = "images")]
mod images;
mod layouts;
mod literals;
mod many;
mod mazes;
mod remarks;
mod rows;
mod samples;
mod scenarios;
mod tables;
mod templates;

use std::io::{self, Read};

use wallfall::format::Place;
use wallfall::grid::io::{Layout, Note, Problem, ReadError, ReadOptions, Reading, Run, Side};
use wallfall::grid::{Layer, Point};

/// The grid that most cases spell.
const SMALL: &str = "..#\n#..";

/// From words such as `wall=1 start=S many`, in which `_` is a blank.
fn options(flags: &str) -> ReadOptions {
    let values = |name: &str| -> Vec<String> {
        let values = flags.split(' ').filter_map(|flag| flag.strip_prefix(name)?.strip_prefix('='));
        values.map(|value| value.replace('_', " ")).collect()
    };
    let has = |name| flags.split(' ').any(|flag| flag == name);
    let ends = |name| values(name).into_iter().filter_map(|end| end.parse().ok());
    let sides = |name| {
        let side = |end: String| Side::ALL.into_iter().find(|side| side.name() == end);
        values(name).into_iter().filter_map(side)
    };
    let weight = |pair: String| {
        let (mark, weight) = pair.rsplit_once('=').unwrap();
        (mark.to_owned(), weight.parse().unwrap())
    };
    let count = |name| values(name).first().map(|count| count.parse::<usize>().unwrap());
    let mut layout = Layout::new().skip_lines(count("skip-lines").unwrap_or(0) as u64);
    layout.skip_columns = count("skip-columns");
    layout.separator = values("separator").first().map(|separator| separator.parse().unwrap());
    let options = ReadOptions::new()
        .layout(layout.strict(has("strict")))
        .starts(ends("start"))
        .start_sides(sides("start"))
        .goals(ends("goal"))
        .goal_sides(sides("goal"))
        .layers(values("layer").into_iter().map(|mark| (mark, Layer::Safe)))
        .falling(has("falling"))
        .weights(has("weights"))
        .mark_weights(values("weight").into_iter().map(weight))
        .frames(has("frames"))
        .many(has("many"));
    match (values("open"), values("wall")) {
        (open, _) if !open.is_empty() => options.open_values(open),
        (_, walls) if !walls.is_empty() => options.wall_values(walls),
        _ => options,
    }
}

fn read(flags: &str, input: impl AsRef<[u8]>) -> Result<Reading, ReadError> {
    options(flags).read(input.as_ref())
}

/// Gives one byte at each read.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// The grid as rows of `.` and `#`, or the error. It must not depend on how the bytes arrive.
fn picture(flags: &str, input: impl AsRef<[u8]>) -> String {
    let show = |outcome: Result<Reading, ReadError>| {
        outcome.map_or_else(|error| error.to_string(), |reading| reading.grid.to_string())
    };
    let whole = show(read(flags, &input));
    assert_eq!(show(options(flags).read(Trickle(input.as_ref()))), whole);
    whole
}

fn notes(flags: &str, input: impl AsRef<[u8]>) -> String {
    read(flags, input).unwrap().notes.iter().map(Note::to_string).collect::<Vec<_>>().join("\n")
}

/// Each grid of a run, with its rows joined by `/`, and its ends drawn as `S` and `G`.
fn pictures(run: Run) -> Vec<String> {
    let draw = |index| {
        let mut text = run.walls.grid(index).to_string().replace('\n', "/").into_bytes();
        for (ends, letter) in run.ends(index).into_iter().zip(*b"SG") {
            for Point { row, column } in ends.into_iter().flatten() {
                text[row * (run.walls.size().columns() + 1) + column] = letter;
            }
        }
        String::from_utf8(text).unwrap()
    };
    (0..run.walls.len()).map(draw).collect()
}

/// The [`pictures`] of all grids, and then any error.
fn read_all(flags: &str, source: impl Read) -> Vec<String> {
    let mut all = Vec::new();
    let outcome = options(flags).reader(source).and_then(|mut reader| {
        reader.for_each_run(|run| {
            all.extend(pictures(run));
            Ok(())
        })
    });
    all.extend(outcome.err().map(|error| error.to_string()));
    all
}

/// As [`read_all`], from a file on several threads.
fn read_file(flags: &str, bytes: &[u8], threads: usize) -> Vec<String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let mut reader = options(flags).reader(file.reopen().unwrap()).unwrap();
    let (mut all, mut bytes_read) = (Vec::new(), 0);
    let outcome: Result<(), ReadError> = reader.map_runs(
        threads.try_into().unwrap(),
        |run, result: &mut (Vec<String>, u64)| *result = (pictures(run), run.input_bytes),
        |(pictures, bytes)| {
            all.append(pictures);
            bytes_read += *bytes;
            Ok(())
        },
    );
    assert_eq!(reader.grids_read(), all.len() as u64);
    assert!(bytes_read <= bytes.len() as u64);
    // Only what follows the last grid goes uncounted.
    assert!(outcome.is_err() || bytes_read + 32 > bytes.len() as u64);
    all.extend(outcome.err().map(|error| error.to_string()));
    all
}

/// Checks that each input, read with its flags, gives the grids beside it, or a message with that text.
#[track_caller]
fn check<'a>(show: impl Fn(&'a str, &'a str) -> String, cases: &[(&'a str, &'a str, &str)]) {
    let is_grid = |text: &str| text.bytes().all(|byte| b".#SG/ \n".contains(&byte));
    let wrong = cases.iter().filter_map(|&(flags, input, expected)| {
        let found = show(flags, input);
        let is_right = if is_grid(expected) { found == expected } else { found.contains(expected) };
        (!is_right).then(|| format!("{flags} {input:?}: expected {expected:?}, found {found:?}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The line, the column and the problem.
fn fault<T: std::fmt::Debug>(outcome: Result<T, ReadError>) -> (u64, u64, Problem) {
    let Err(ReadError::Invalid(fault)) = outcome else { panic!("not refused: {outcome:?}") };
    let Place::Text { line, column } = fault.place else { panic!("no line: {fault}") };
    (line, column, fault.problem)
}
