//! A heading that repeats is skipped unread, so nothing else may pass for it. `read` holds the
//! vector paths, which learn headings, against the forgiving parser alone.

use wallfall::format::OpenDigit;

use super::*;

/// Twelve boards, each after `heading(number)`.
fn headed(heading: impl Fn(usize) -> String) -> String {
    let board = String::from_utf8(write(&WALLS[2..], Format::Text)).unwrap();
    (10..22).map(|number| format!("{}\n{board}\n", heading(number))).collect()
}

#[test]
fn every_heading_is_counted_and_a_later_fault_keeps_its_line() {
    let reading = read(headed(|number| format!("Case {number}")) + "....\n");
    assert_eq!(reading.walls, [WALLS[2]; 12]);
    assert_eq!(reading.notes, [Note::Remarks { lines: 12, first_line: 1 }]);
    assert!(reading.fault.unwrap().to_string().starts_with("line 121, column 5"));
}

#[test]
fn a_damaged_board_of_the_same_length_is_not_taken_for_the_heading() {
    for (usual, odd) in [
        ("Case 1234", "...##...."),
        ("1x", "0x"),
        ("2026-12-25", "0x26-12-25"),
        ("22222222", "01010101"),
        ("2 2 2 2 2 2 2 2", "0 1 0 1 0 1 0 1"),
    ] {
        let reading = read(headed(|number| if number == 18 { odd } else { usual }.into()));
        assert_eq!((reading.walls.len(), reading.fault.is_some()), (8, true), "{odd}");
    }
    let digits = ReadOptions::new().open_digit(OpenDigit::Zero);
    let text = headed(|number| if number == 18 { "n1010101" } else { "n2222222" }.into());
    assert_eq!(read_with(text, digits).walls.len(), 8);
}

#[test]
fn an_untidy_board_that_repeats_is_not_a_heading() {
    let text = ("0x0000000000000001\n".repeat(8) + "0x2\n").repeat(12);
    assert_eq!(read(text).walls, [1, 1, 1, 1, 1, 1, 1, 1, 2].repeat(12));
}

#[test]
fn a_heading_that_changes_its_numbers_is_read_as_each_would_be_alone() {
    let board = String::from_utf8(write(&WALLS[..1], Format::Text)).unwrap();
    for (usual, odd) in [
        ("\nCase 17\n", "\nCase 10\n"),
        ("1\r\n\r\n", "0\r\n\r\n"),
        ("Case 17\n", "Case 1:\n"),
        ("Case 17\n", "Case/\n7\n"),
        ("5x1\n", "0x1\n"),
        ("a\r5x1\n", "a\r0x1\n"),
        ("12345678\n", "10101010\n"),
        ("n 234567\n", "n 101010\n"),
        (&each_row(|row| format!(" {row}"))[..80], "\n"),
    ] {
        let file = format!("{board}{usual}").repeat(5)
            + &board
            + odd
            + &format!("{board}{usual}").repeat(3);
        let readings = [None, Some(OpenDigit::Zero)]
            .map(|digit| read_with(&file, ReadOptions::new().open_digit(digit)));
        assert!(readings.iter().all(|reading| reading.walls.len() >= 6), "{usual:?}");
    }
}
