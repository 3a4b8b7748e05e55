//! Grids that are spelt alike skip the parser, and are split among threads.

use std::borrow::Borrow;
use std::fs::{self, File};
use std::io::{self, Read};

use wallfall::grid::io::{ReadError, Run};

use super::arrays::npy;
use super::many::{SPELLINGS, random_grids, spell};
use super::{Trickle, options, read_all, read_file};

/// A byte at a time, a template never has a whole grid to match, so the parser reads them all.
#[test]
fn a_template_reads_what_the_parser_would() {
    for (flags, usual, odd) in [
        ("", "..#\n#..\n\n", "..#\n#.x\n\n"),
        ("", "..#\n#..\n\n", "..#\n#.\n\n\n"),
        ("", ".#\r\r", ".#\r\r\n\0"),
        ("", "abc.\n....\n\n", ".abc\n....\n\n"),
        ("", ".a.b.c\n......\n\n", "abcabc\n......\n\n"),
        (
            "",
            ".a.b.c\n......\n......\n......\n......\n\n",
            "abcabc\n......\n......\n......\n......\n\n",
        ),
        ("", ".[\n\"]\n\n", "[]\n..\n\n"),
        ("wall=1", "2,0,1\n1,0,0\n\n", "0,1,2\n1,0,0\n\n"),
        (
            "wall=1",
            "2,0,1,3\n1,0,0,0\n0,0,0,0\n0,0,0,0\n\n",
            "0,1,2,3\n1,0,0,0\n0,0,0,0\n0,0,0,0\n\n",
        ),
        ("wall=1", ".0\n1.\n\n", "1.\n0.\n\n"),
        ("wall=11", "10\n01\n\n", "11\n10\n\n"),
        ("wall=1.0", "0 1\n1 0\n\n", "1 1\n0 0\n\n"),
        ("wall=10", "0 1\n1 0\n\n", "1 1\n0 0\n\n"),
        ("wall=1", "[[0,1.0]]\n", "[[1,0.0]]\n"),
        ("wall=1", "[[0,1,10]]\n", "[[0,1,00]]\n"),
        ("", "[[.,.],[#,.]]\n", "[[.,.],[.,#]]\n"),
        ("", "[\"\\u002e#\"]\n", "[\".#002e#\"]\n"),
        ("", "[[\"\\u002e\",\"#\"]]\n", "[[\"#u002e\",\"#\"]]\n"),
        ("", "\".\",\"#\"\n\"#\",\".\"\n\n", "\"#\",\"#\"\n\".\",\".\"\n\n"),
        ("", "[\"..\", \".#\"]\n", "[\"..\", #.#\"]\n"),
        ("", "[\"\u{200b}.#\"]\n", "[\"\u{200b}#.\"]\n"),
        ("start=S", "S.\n#.\n\n", "..\n#.\n\n"),
        ("start=S goal=G", "S.\n#G\n\n", "S.\n#.\n\n"),
        ("wall=10", "0 1\n1 0\n\n", "0 10\n1 0\n\n"),
        ("start=S goal=G", "S.\n#G\n\n", "G.\n#.\n\n"),
        ("start=~", "~.\n#.\n\n", "..\n#.\n\n"),
        ("", "Case 1:\n.#\n", "Case 1:\n.#\n#.\n"),
    ] {
        // The odd grid must also come just after a template has been learnt.
        for before in [2, 3, 4, 5, 20] {
            let text = [usual.repeat(before), odd.into(), usual.repeat(3)].concat();
            let flags = format!("many {flags}");
            let parsed = read_all(&flags, Trickle(text.as_bytes()));
            assert!(parsed.len() > before, "{usual:?}: {parsed:?}");
            assert_eq!(read_all(&flags, text.as_bytes()), parsed, "{odd:?}");
        }
    }
}

#[test]
fn damage_to_any_byte_stops_a_template() {
    let usual = format!("2 70\n{}\n{}\n", ".#".repeat(35), "#.".repeat(35));
    for at in (0..usual.len()).step_by(7) {
        let mut text = usual.repeat(9).into_bytes();
        text[7 * usual.len() + at] = 0;
        assert!(read_all("many", &text[..])[7].contains("NUL"), "{at}");
    }
}

/// Counts the bytes that are read in order. Threads read theirs from the file itself.
struct Counted<'a>(File, &'a mut usize);

impl Read for Counted<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|count| *self.1 += count)
    }
}

impl Borrow<File> for Counted<'_> {
    fn borrow(&self) -> &File {
        &self.0
    }
}

/// How many grids there are, and how many bytes were read before threads took over.
fn split(flags: &str, bytes: &[u8]) -> (usize, usize) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let (mut grids, mut in_order) = (0, 0);
    let mut reader = options(flags).reader(Counted(file.reopen().unwrap(), &mut in_order)).unwrap();
    let add = |len: &mut usize| {
        grids += *len;
        Ok::<_, ReadError>(())
    };
    reader.map_runs(2.try_into().unwrap(), |run, len| *len = run.walls.len(), add).unwrap();
    (grids, in_order)
}

#[test]
fn a_large_file_of_like_grids_is_split_among_threads() {
    let marked = random_grids(8, (5, 30), 1);
    for (flags, from, to) in [
        ("many start=S goal=G", "", ""),
        ("many", "SG", ".."),
        ("many wall=1", "SG.#", "0001"),
        ("many open=ab", "SG.", "bba"),
    ] {
        let cell = |cell| from.find(cell).map_or(cell, |at| to.as_bytes()[at].into());
        let grids: Vec<String> =
            marked.iter().map(|grid| grid.chars().map(cell).collect()).collect();
        let numbers = (flags == "many wall=1").then_some(["[[", ", ", "], [", "]]\n"]);
        for spelling in SPELLINGS.into_iter().chain(numbers) {
            let text: String = grids.iter().map(|grid| spell(grid, spelling)).collect();
            let copies = 300_000 / text.len();
            let (count, in_order) = split(flags, text.repeat(copies).as_bytes());
            assert_eq!(count, 8 * copies);
            assert!(in_order < 200_000, "{flags} {spelling:?}: {in_order}");
        }
    }
    let (count, in_order) = split("", &npy("|b1", "False", "9000, 8, 8", vec![0; 9000 * 64]));
    assert!(count == 9000 && in_order < 10_000, "{in_order}");
}

#[test]
fn a_large_file_is_split_again_after_an_odd_grid() {
    let like = format!("{0}\n{0}\n\n", ".#".repeat(30)).repeat(4000);
    let (count, in_order) = split("many", format!("{like}.\n\n{like}").as_bytes());
    assert!(count == 8001 && in_order < like.len(), "{in_order}");

    let utf16: Vec<_> = format!("\u{feff}{}", &like[..123 * 600])
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(read_file("many", &utf16, 2).len(), 600);
}

#[test]
fn an_error_in_delivery_ends_a_large_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, npy("|b1", "False", "20000, 8, 8", vec![0; 20_000 * 64])).unwrap();
    let (mut reader, mut delivered) = (options("").reader(file.reopen().unwrap()).unwrap(), 0);
    let deliver = |len: &mut u64| match delivered {
        ..5000 => {
            delivered += *len;
            Ok(())
        }
        _ => Err(ReadError::from(io::Error::other("full"))),
    };
    let work = |run: Run, len: &mut u64| *len = run.walls.len() as u64;
    let error = reader.map_runs(2.try_into().unwrap(), work, deliver).unwrap_err();
    assert_eq!((error.to_string(), reader.grids_read()), ("full".into(), delivered));
    reader.for_each_run::<ReadError>(|_| panic!("it read on")).unwrap();
}

#[test]
fn blanks_that_other_cells_would_make_a_floor_are_left_to_the_parser() {
    let text = " # #\n     0 0\n1 1\n\n".repeat(4) + " # #\n     # #\n1 1\n\n";
    let parsed = super::read_all("many wall=x", super::Trickle(text.as_bytes()));
    assert_eq!(super::read_all("many wall=x", text.as_bytes()), parsed);
}
