//! Reading in chunks, on one thread or several, equals reading whole.
#![no_main]

use std::io::{Seek, Write};
use std::num::NonZeroUsize;

use libfuzzer_sys::fuzz_target;
use wallfall::internal::reading_variants;
use wallfall_fuzz::{Damaged, Reading, options};

fuzz_target!(|input: (u8, u8, Damaged)| {
    let (choice, chunk, file) = input;
    let bytes = file.bytes();
    let whole = Reading::of(options(choice).read(&bytes[..]));
    let chunked = reading_variants(options(choice), chunk.into()).nth(1).unwrap();
    assert_eq!(Reading::of(chunked.read(&bytes[..])), whole);

    let mut file = tempfile::tempfile().unwrap();
    file.write_all(&bytes).and_then(|()| file.rewind()).unwrap();
    let (mut reader, mut walls) = (chunked.read(file), Vec::new());
    let outcome = reader.map_batches(
        NonZeroUsize::new(2).unwrap(),
        |batch, copy| batch.walls.clone_into(copy),
        |copy| {
            walls.append(copy);
            Ok(())
        },
    );
    assert_eq!(Reading::new(&reader, walls, outcome), whole);
});
