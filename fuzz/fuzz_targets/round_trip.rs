//! Whatever is read from any bytes can be written in every format, and reads back the same.
#![no_main]

use libfuzzer_sys::fuzz_target;
use wallfall::format::{Format, ReadOptions};
use wallfall_fuzz::{Reading, options, write};

fuzz_target!(|input: &[u8]| {
    let Some((&choice, bytes)) = input.split_last() else { return };
    let first = Reading::of(options(choice).read(bytes));
    for &format in Format::ALL {
        let mut walls = first.walls.clone();
        let file = write(&mut walls, format);
        let options =
            ReadOptions::new().strict(true).format(Some(format).filter(|&f| f == Format::Bin));
        assert_eq!(
            Reading::of(options.read(&file[..])),
            Reading { walls, fault: None, notes: vec![] }
        );
    }
});
