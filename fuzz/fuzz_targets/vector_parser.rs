//! Every vector path reads what the forgiving parser reads alone, errors and notes included.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wallfall::internal::reading_variants;
use wallfall_fuzz::{Damaged, Reading, options};

fuzz_target!(|input: (u8, Damaged)| {
    let bytes = input.1.bytes();
    let variants = reading_variants(options(input.0), usize::MAX);
    let mut readings = variants.map(|options| Reading::of(options.read(&bytes[..])));
    let forgiving = readings.next().unwrap();
    readings.for_each(|vector| assert_eq!(vector, forgiving));
});
