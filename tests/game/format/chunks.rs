//! Chunked and threaded reading equals reading whole, wherever the cuts fall.

use std::collections::HashSet;
use std::io::{Seek, Write};
use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::common::{mixed_walls, seeded};

/// The reading, and how many boards were worked on, counting wrong guesses.
fn read_on_threads(input: &[u8], options: ReadOptions, threads: usize) -> (Reading, usize) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input).unwrap();
    file.rewind().unwrap();
    let (mut reader, mut walls, worked) = (options.read(file), Vec::new(), AtomicUsize::new(0));
    let outcome = reader.map_batches(
        NonZeroUsize::new(threads).unwrap(),
        |batch, copy: &mut Vec<u64>| {
            worked.fetch_add(batch.walls.len(), Relaxed);
            // Appending shows any result of a wrong guess that is used again.
            copy.extend(batch.walls);
        },
        |copy| {
            walls.append(copy);
            Ok(())
        },
    );
    assert!(reader.next().is_none());
    (
        Reading { walls, fault: outcome.err().map(fault_of), notes: reader.notes() },
        worked.into_inner(),
    )
}

const EDITS: &[&str] = &[
    "\n",
    "\r",
    "\r\n",
    " ",
    "\nCase 7\n",
    "…",
    "\n0x7\n",
    "........\n",
    "x",
    "]",
    "[",
    "é",
    "\n\n",
    "",
];
const LAYOUTS: &[(&str, &str)] = &[
    ("\n", "\n"),
    ("\n", "\r\n"),
    ("\n\n", "\n"),
    ("\n\n", "\n## Next\n"),
    ("\n", "\n\n"),
    ("]\n", "],"),
    ("0x", ""),
];

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn cuts_and_threads_change_nothing(
        format in select(Format::ALL),
        layout in select(LAYOUTS),
        boards in 1..120_usize,
        count in prop::option::weighted(0.2, 0..130),
        edits in prop::collection::vec((any::<Index>(), any::<bool>(), select(EDITS)), 0..4),
        chunk in 1..700_usize,
        threads in 1..5_usize,
        strict in prop::bool::weighted(0.15),
    ) {
        let walls: Vec<u64> = mixed_walls(boards).iter().map(|walls| walls & !0x80).collect();
        let mut input = write(&walls, format);
        if !format.is_binary() {
            let count = count.map_or(String::new(), |count| format!("{count}\n"));
            input = (count + &String::from_utf8(input).unwrap().replace(layout.0, layout.1)).into_bytes();
        }
        for (place, at_gap, text) in edits {
            let place = place.index(input.len());
            let gap = input[place..].windows(2).position(|pair| pair == b"\n\n").filter(|_| at_gap);
            let place = gap.map_or(place, |gap| place + gap + 1);
            input.splice(place..place + usize::from(text.is_empty()), text.bytes());
        }
        let options = ReadOptions::new().strict(strict).format((format == Format::Bin).then_some(format));
        let whole = read_once(&input, reading_variants(options, usize::MAX).next().unwrap());
        for variant in reading_variants(options, chunk) {
            prop_assert_eq!(&read_on_threads(&input, variant, threads).0, &whole);
        }
    }
}

/// A wrong guess is harmless but slow, and shows as boards worked on twice.
#[test]
fn guesses_are_right_for_ordinary_files() {
    let walls = mixed_walls(20_000);
    let text = |format| String::from_utf8(write(&walls, format)).unwrap();
    let no_gaps = text(Format::Text).replace("\n\n", "\n");
    let one_line_each = text(Format::Json).replace(['[', ']', '"', ','], "");
    for file in [
        text(Format::Text),
        text(Format::Text).replace("\n\n", "\nCase\n"),
        format!("20000\n{no_gaps}"),
        text(Format::Hex),
        text(Format::Json),
        one_line_each,
    ] {
        let options = reading_variants(ReadOptions::new(), 3000).last().unwrap();
        let (reading, worked) = read_on_threads(file.as_bytes(), options, 2);
        assert_eq!(reading.walls, walls);
        assert!(worked < walls.len() + 500, "{worked} for {}", &file[..80]);
    }
}

#[test]
fn a_large_file_is_shared_between_threads_and_its_bytes_are_all_counted() {
    for format in [Format::Text, Format::Npy] {
        let file = tempfile::NamedTempFile::new().unwrap();
        let bytes = write(&mixed_walls(200_000), format);
        std::fs::write(&file, &bytes).unwrap();
        let (workers, mut counted) = (Mutex::new(HashSet::new()), 0);
        let work = |batch: wallfall::format::Batch<'_>, len: &mut u64| {
            *len = batch.input_bytes;
            if workers.lock().unwrap().insert(std::thread::current().id())
                || workers.lock().unwrap().len() == 1
            {
                // Until a second thread has had its chance.
                std::thread::sleep(std::time::Duration::from_millis(100));
            }
        };
        let deliver = |len: &mut u64| {
            counted += *len;
            Ok::<_, ReadError>(())
        };
        ReadOptions::new()
            .open(&file)
            .unwrap()
            .map_batches(NonZeroUsize::new(2).unwrap(), work, deliver)
            .unwrap();
        assert_eq!((workers.into_inner().unwrap().len(), counted), (2, bytes.len() as u64));
    }
}

#[test]
fn threads_stop_at_the_first_item_that_is_no_board() {
    let mut items = vec![7; 5000];
    items[4321] = u8::MAX;
    let file = super::binary::array("|i1", "(5000,)", &items);
    let options = reading_variants(ReadOptions::new(), 100).last().unwrap();
    let reading = read_on_threads(&file, options, 3).0;
    assert_eq!(reading.walls.len(), 4321);
    assert_eq!(reading, read_once(&file, options));
}

#[test]
fn a_file_that_shrinks_is_an_error() {
    for threads in [1, 2] {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, write(&mixed_walls(400_000), Format::Bin)).unwrap();
        let mut deliveries = 0;
        let shrink = |(): &mut ()| {
            deliveries += 1;
            if deliveries == 2 {
                file.as_file().set_len(0)?;
            }
            Ok::<_, ReadError>(())
        };
        let mut reader = ReadOptions::new().format(Format::Bin).open(&file).unwrap();
        let outcome = reader.map_batches(NonZeroUsize::new(threads).unwrap(), |_, ()| {}, shrink);
        assert_eq!(outcome.unwrap_err().to_string(), "the file shrank while it was read");
    }
}

#[test]
fn any_number_of_threads_and_any_batch_size_will_do() {
    let walls = mixed_walls(40_000);
    for (threads, boards) in [(usize::MAX, usize::MAX), (2, 0)] {
        let options = ReadOptions::new().batch_size(boards);
        assert_eq!(read_on_threads(&write(&walls, Format::Npy), options, threads).0.walls, walls);
    }
}
