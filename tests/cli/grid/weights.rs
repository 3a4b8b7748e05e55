//! Weighted cells, from the command's flags.

use crate::*;

#[test]
fn numbers_and_marks_are_weights() {
    for (flags, input, expected) in [
        ("--weights --print distances", "1 2 3\n4 5 6\n", "0 2 5\n4 7 11\n"),
        ("--weights --open 1..3 --print distances", "12\n34\n", "0 2\n3 -1\n"),
        ("--weights --print route", "000\n000\n", "0,0\n0,1\n0,2\n1,2\n"),
        ("--weights --wall=-2", "1,-2,3\n4,5,6\n", "15\n"),
        ("--weights", "1.5,2,inf\n4,5,6\n", "13.00000000\n"),
        ("--weights --batch", "12\n34\n\n19\n91\n", "6\n10\n"),
        ("--weights --start S --goal G --print best-moves", "S1\n3G\n", "8 2\n8 0\n"),
        ("--weight ~=3 --weight G=7 --goal G", ".~\n#G\n", "10\n"),
        ("--weight ~=3 --cost octile", "..\n.~\n", "4.00000000\n"),
        (
            "--cost octile --print distances",
            "..\n..\n",
            "0.00000000 1.00000000\n1.00000000 1.41421356\n",
        ),
    ] {
        assert_eq!(wallfall(&format!("grid {flags}")).pipe(input).text(), expected, "{flags}");
    }
}

#[test]
fn a_bad_weight_or_total_is_refused_with_its_cell() {
    for (input, message) in [
        ("1,-2,3\n4,5,6\n", "cell 0,1 has the weight -2"),
        ("1,nan,3\n4,5,6\n", "cell 0,1 has the weight NaN"),
        ("1,1,1\n1,1,2147483647\n", "cell 1,2: the least total overflows"),
    ] {
        wallfall("grid --weights").pipe(input).assert_refused(message);
    }
}

/// The reader keeps 32 bits of an integer, which only an integer total can tell from the truth.
#[test]
fn a_weight_of_over_32_bits_is_refused_where_it_could_change_the_answer() {
    let input = "1,1,9000000000\n1,1,1\n";
    for flags in ["--cost octile", "--print route", "--print best-moves", "--print picture"] {
        let outcome = wallfall(&format!("grid --weights {flags}")).pipe(input);
        outcome.assert_refused("error: cell 0,2: the weight is 4294967295 or more");
    }
    assert_eq!(wallfall("grid --weights").pipe(input).stdout, b"3\n");
    let named = wallfall("grid --weights --wall 9000000000 --print moves").pipe(input);
    assert_eq!(named.stdout, b"RDR\n");
}
