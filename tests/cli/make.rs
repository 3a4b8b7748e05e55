//! `generate` and `count`.

use crate::*;

#[test]
fn shards_and_threads_give_the_same_bytes() {
    for class in ["", "--verdict balanced --unique", "--seconds 13 --density 0.2"] {
        let generate = |flags: &str| {
            wallfall(&format!("generate --seed 9 --to hex {class} {flags}")).run().text()
        };
        assert!(
            generate("-n 13001 -j1")
                == generate("-n 4099 -j3") + &generate("-n 8902 --skip 4099 -j7"),
            "{class}"
        );
    }
}

#[test]
fn a_fresh_seed_is_printed_and_gives_the_same_boards_again() {
    let first = wallfall("generate -n 50 --to statues").run();
    let again = wallfall(&format!(
        "generate -n 50 --to statues {}",
        first.stderr.strip_prefix("note: using").unwrap()
    ))
    .run();
    assert_ne!(first.stderr, wallfall("generate -n 1").run().stderr);
    assert_eq!((again.stderr.clone(), again.text()), (String::new(), first.text()));
}

#[test]
fn impossible_requests_are_refused_with_the_true_count() {
    for (flags, message) in [
        ("-n 1 --seconds 15", "exactly 0 boards"),
        ("-n 1 --walls 64", "exactly 0 boards"),
        ("-n 1 --walls 1 --verdict balanced", "exactly 0 trapped boards"),
        ("-n 1 --density 1 --verdict escapable", "exactly 0 escapable boards"),
        ("-n 1 --seconds 9 --verdict balanced", "exactly 0"),
        ("-n 64 --walls 1 --unique", "only 63 exist"),
        ("-n 2 --skip 62 --walls 1 --unique", "only 63 exist"),
        ("-n 2 --skip 18446744073709551615", "18446744073709551617 boards are needed"),
        ("-n 1 --unique --density 0.5", "use --walls"),
        ("-n 1 --density 3/2", "from 0 to 1"),
    ] {
        assert_eq!(wallfall(&format!("generate {flags}")).run().assert_refused(message), b"");
    }
}

#[test]
fn count_prints_one_integer_or_a_census() {
    assert_eq!(wallfall("count --walls 2 --verdict trapped").run().text(), "1\n");
    assert_eq!(wallfall("count --free-goal").run().text(), format!("{}\n", 1_u64 << 62));
    assert_eq!(wallfall("count --seconds 200").run().text(), "0\n");
    let census = wallfall("count").run().text();
    // Seven seconds leaves only the diagonal, which needs seven cells free besides the start.
    let fastest = census.lines().find(|line| line.trim_start().starts_with("7 ")).unwrap();
    assert!(
        fastest.replace(',', "").contains(&(1_u64 << 56).to_string()) && fastest.ends_with("% #"),
        "{census}"
    );
    assert!(census.lines().all(|line| line.len() <= 80));
}

#[test]
fn the_name_of_the_output_gives_the_format() {
    let folder = Folder::new();
    for (name, to) in [
        ("a.bin", "bin"),
        ("a.U64", "bin"),
        ("a.npy", "npy"),
        ("a.jsonl", "json"),
        ("a.txt", "text"),
    ] {
        folder.wallfall(&format!("generate -n 3 --seed 1 -o {name}")).run().bytes();
        assert_eq!(
            fs::read(folder.path(name)).unwrap(),
            wallfall(&format!("generate -n 3 --seed 1 --to {to}")).run().bytes()
        );
    }
}
