//! `wallfall generate --size`, as a user runs it.

use wallfall::grid::generate::{Density, Recipe};
use wallfall::grid::{Grid, Moves, Point, Rules, Size};

use crate::common::command::wallfall;
use crate::common::generated;

#[test]
fn every_format_holds_the_librarys_grids() {
    let recipe = Recipe::new(Size::new(5, 9).unwrap(), 1).density(Density::new(0.3).unwrap());
    let recipe = recipe.rules(Rules::new(Moves::eight()));
    let recipe = recipe.goals([Point::new(2, 8)]).min_distance(9);
    let pictures: Vec<_> = generated(&recipe, 3, 40).iter().map(Grid::to_string).collect();
    let flags = "--size 5x9 --seed 1 --density 0.3 --moves 8 --goal 2,8 --min-distance 9";
    let written = |to| wallfall(&format!("generate {flags} --skip 3 -n 40 -j 3 --to {to}")).run();

    assert_eq!(written("text").text(), pictures.join("\n\n") + "\n");
    let rows = |line| serde_json::from_str::<Vec<String>>(line).unwrap().join("\n");
    assert_eq!(written("json").text().lines().map(rows).collect::<Vec<_>>(), pictures);
    let array = written("npy").bytes();
    let (header, cells) = array.split_at(array.len() - 40 * 45);
    let header = String::from_utf8_lossy(header);
    assert!(header.contains("'|b1'") && header.contains("(40, 5, 9)"), "{header}");
    let walls = pictures.concat().replace('\n', "");
    assert!(cells.iter().copied().eq(walls.bytes().map(|cell| u8::from(cell == b'#'))));
}

#[test]
fn an_array_needs_no_temporary_file() {
    for flags in ["", "--size 3x3"] {
        let command = wallfall(&format!("generate -n 9 --to npy {flags}"));
        let array = command.with(|command| command.env("TMPDIR", "/no/such/folder")).run().bytes();
        assert!(array.starts_with(b"\x93NUMPY"));
    }
}

#[test]
fn flags_that_do_not_go_together_are_refused() {
    for (flags, message) in [
        ("--maze", "--size"),
        ("--moves 8", "--size"),
        ("--size 5", "ROWSxCOLUMNS"),
        ("--size 0x5", "at least one row"),
        ("--size 5x5 --walls 3", "cannot be used with"),
        ("--size 5x5 --to hex", "only 8x8 boards"),
        ("--size 5x5 --min-distance 24 --max-tries 99", "in 99 tries; the density is 0.25"),
        ("--size 5x5 --skip 18446744073709551615", "below 2^64"),
    ] {
        let written = wallfall(&format!("generate -n 2 {flags}")).run().assert_refused(message);
        assert_eq!(written, b"");
    }
}
