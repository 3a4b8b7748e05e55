//! `wallfall grid` on many grids, as a user runs it.

use std::fs;

use wallfall::npy::{ArrayWriter, Item};

use crate::common::command::{Outcome, wallfall};
use crate::common::numbers;

const TWO: &str = ".#.\n...\n\n.#.\n.#.\n";

fn batch(flags: &str, input: impl AsRef<[u8]>) -> Outcome {
    wallfall(&format!("grid --batch {flags}")).pipe(input)
}

fn npy<T: Item>(shape: &[u64], items: &[T]) -> Vec<u8> {
    let mut array = ArrayWriter::new(Vec::new(), shape).unwrap();
    array.write(items).unwrap();
    array.finish().unwrap()
}

/// What a command leaves in the file `out.npy`.
fn array_of(flags: &str, input: impl AsRef<[u8]>) -> Result<Vec<u8>, Outcome> {
    let folder = tempfile::tempdir().unwrap();
    let command = wallfall(&format!("grid {flags} -o out.npy"));
    let outcome = command.with(|command| command.current_dir(&folder)).pipe(input);
    fs::read(folder.path().join("out.npy")).map_err(|_| outcome)
}

fn random_grid(rows: usize, columns: usize, below: &mut impl FnMut(usize) -> usize) -> String {
    let mut row =
        |_| (0..columns).map(|_| ['#', '.', '.', '.'][below(4)]).chain(['\n']).collect::<String>();
    (0..rows).map(&mut row).collect()
}

#[test]
fn each_grid_gets_the_answer_that_it_gets_alone() {
    let mut below = numbers(7);
    let sizes = [(5, 6), (5, 6), (5, 6), (4, 70), (9, 17)];
    let grids = sizes.map(|(rows, columns)| random_grid(rows, columns, &mut below));
    let lines = [
        "distance",
        "reachable",
        "route",
        "reach",
        "regions",
        "components",
        "diameter",
        "bfs",
        "dfs",
    ];
    let plain =
        lines.into_iter().chain(["distances", "labels", "picture"]).map(|print| (print, ""));
    for (print, flags) in plain.chain([
        ("route", "--moves 8 --diagonals one-free --start 1,1 --goal 3,5 --goal 3,4"),
        ("route", "--fall"),
        ("route", "--cost octile"),
        ("distance", "--cost octile --diagonals always"),
    ]) {
        let flags = format!("--print {print} {flags}");
        let alone =
            grids.each_ref().map(|grid| wallfall(&format!("grid {flags}")).pipe(grid).text());
        let expected = match lines.contains(&print) {
            true => alone.map(|text| text.trim_end().replace('\n', " ") + "\n").concat(),
            false => alone.join("\n"),
        };
        assert_eq!(batch(&flags, grids.join("\n")).text(), expected, "{flags}");
    }
}

#[test]
fn text_and_arrays_give_the_same_bytes_on_any_number_of_threads() {
    let mut below = numbers(3);
    let grids: Vec<_> = (0..12_000).map(|_| random_grid(12, 15, &mut below)).collect();
    let cells = grids.iter().flat_map(|grid| grid.bytes()).filter(|&cell| cell != b'\n');
    let walls: Vec<_> = cells.map(|cell| cell == b'#').collect();
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.txt"), grids.join("\n")).unwrap();
    fs::write(folder.path().join("a.npy"), npy(&[12_000, 12, 15], &walls)).unwrap();
    for print in ["distance", "route"] {
        let expected = batch(&format!("--print {print} -j1"), grids.join("\n")).text();
        assert_eq!(expected.lines().count(), grids.len());
        for input in ["a.txt --batch -j3", "a.npy -j1", "a.npy -j4"] {
            let command = wallfall(&format!("grid {input} --print {print}"));
            let found = command.with(|command| command.current_dir(&folder)).run().text();
            assert!(found == expected, "{print} of {input}");
        }
    }
}

#[test]
fn marks_give_each_grid_its_own_ends() {
    let grids = "S.E\n...\n\nE#.\n..S\n\nE.S\n.#E\n";
    assert_eq!(batch("--start S --goal E", grids).text(), "2\n3\n1\n");
    let routes = batch("--start S --goal E --print route", grids).text();
    assert_eq!(routes, "0,0 0,1 0,2\n1,2 1,1 1,0 0,0\n0,2 1,2\n");
}

#[test]
fn numbers_and_matrices_can_be_written_as_arrays() {
    let walls = npy(&[2, 2, 3], &[0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0].map(|cell| cell == 1));
    let labels = [1, 0, 1, 1, 1, 1, 1, 0, 2, 1, 0, 2];
    for (flags, expected) in [
        ("", npy(&[2], &[3, -1])),
        ("--print reachable", npy(&[2], &[true, false])),
        ("--print labels", npy(&[2, 2, 3], &labels)),
        ("--cost octile", npy(&[2], &[3.0, -1.0])),
        ("--print route", npy(&[2, 4, 2], &[[0, 0, 1, 0, 1, 1, 1, 2], [-1; 8]].concat())),
    ] {
        assert_eq!(array_of(&format!("--batch {flags}"), TWO).unwrap(), expected, "{flags}");
        assert_eq!(array_of(flags, &walls).unwrap(), expected, "{flags}");
    }
    assert_eq!(array_of("", ".#.\n...").unwrap(), npy(&[], &[3]));
    assert_eq!(array_of("--print labels", ".#.\n...").unwrap(), npy(&[2, 3], &labels[..6]));
    assert_eq!(array_of("--print route", "..").unwrap(), npy(&[2, 2], &[0, 0, 0, 1]));
    assert_eq!(array_of("--print route", ".#").unwrap(), npy::<i32>(&[0, 2], &[]));
    let none = npy::<bool>(&[0, 2, 3], &[]);
    assert_eq!(array_of("--print distances", none).unwrap(), npy::<i32>(&[0, 2, 3], &[]));
}

#[test]
fn so_can_the_lengths_of_scenarios() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "0 a.map 3 1 0 0 0 0 0\n0 a.map 3 1 0 0 2 0 0\n").unwrap();
    let flags = format!("--scen {}", file.path().display());
    assert_eq!(array_of(&flags, ".#.").unwrap(), npy(&[2], &[0, -1]));
    assert_eq!(array_of(&(flags + " --cost octile"), ".#.").unwrap(), npy(&[2], &[0.0, -1.0]));
}

#[test]
fn an_array_of_matrices_needs_grids_of_one_size() {
    let mixed = format!("{TWO}\n..\n..\n");
    assert_eq!(array_of("--batch", &mixed).unwrap(), npy(&[3], &[3, -1, 2]));
    array_of("--batch --print labels", &mixed).unwrap_err().assert_refused("grid 3 is 2x2");
}

#[test]
fn every_answer_before_a_fault_is_written() {
    let ragged = batch("", format!("{TWO}\n...\n..\n"));
    assert!(ragged.stderr.contains("<stdin>:8:3"), "{}", ragged.stderr);
    assert_eq!(ragged.assert_refused("grid 3"), b"3\n-1\n");
    let small = batch("--goal 1,2", format!("{TWO}\n..\n..\n"));
    assert_eq!(small.assert_refused("grid 3"), b"3\n-1\n");
    let mut short = npy(&[3, 2, 2], &[false; 12]);
    short.pop();
    assert_eq!(batch("", short).assert_refused("grid 3"), b"2\n2\n");
    batch("", "1\n2 3\n0 0 1 2\n...\n...\n").assert_refused("straight after their size line");
}

#[test]
fn a_start_that_is_never_free_earns_a_note() {
    assert!(batch("--wall .", TWO).stderr.contains("the start is a wall in every grid"));
    assert_eq!(batch("", format!("#.\n..\n\n{TWO}")).stderr, "");
}

#[test]
fn flags_for_one_grid_are_refused() {
    let walls = npy(&[2, 1, 1], &[false; 2]);
    for flags in ["--svg -", "--scen any.scen"] {
        wallfall(&format!("grid {flags}")).pipe(&walls).assert_refused("is for one grid");
    }
}
