//! Files as people bring them.

use wallfall::format::Format::{Hex, Json, Statues, Text};
use wallfall::format::{Note, OpenDigit, ReadOptions};

use super::*;

#[track_caller]
fn assert_reads(input: impl AsRef<[u8]>) -> Vec<Note> {
    let reading = read(&input);
    let shown = String::from_utf8_lossy(input.as_ref());
    assert_eq!((&reading.walls[..], reading.fault), (&WALLS[..], None), "{shown}");
    reading.notes
}

#[track_caller]
fn assert_reads_unless_strict(input: impl AsRef<[u8]>) {
    assert_eq!(assert_reads(&input), []);
    assert!(read_with(input, ReadOptions::new().strict(true)).fault.is_some());
}

#[test]
fn line_ends_and_encodings() {
    for text in [Text, Statues, Hex, Json].map(clean) {
        let crlf = text.replace('\n', "\r\n");
        let utf16 = || "\u{feff}".encode_utf16().chain(crlf.encode_utf16());
        assert_reads_unless_strict(&crlf);
        assert_reads_unless_strict(text.replace('\n', "\r"));
        assert_reads_unless_strict(text.replace('\n', "\r\r\n"));
        assert_reads_unless_strict(text.trim_end());
        assert_reads_unless_strict(format!("\u{feff}{text}"));
        assert_reads_unless_strict(format!("{crlf}\x1a"));
        assert_reads_unless_strict(format!("{}\x1a", text.trim_end()));
        assert_reads_unless_strict(format!("\n\n{text}"));
        assert_reads_unless_strict(format!("{text}\n"));
        assert_reads_unless_strict(utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
        assert_reads_unless_strict(utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
    }
}

#[test]
fn utf16_keeps_characters_that_a_chunk_cuts() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let excerpt = read(utf16("\u{feff}....🧱...")).fault.unwrap().excerpt.unwrap();
    assert_eq!(excerpt.after, "🧱...");
    let half_a_digit = &utf16("\u{feff}0x12")[..9];
    assert_eq!(read(half_a_digit).fault.unwrap().excerpt.unwrap().after, "\u{fffd}");
}

#[test]
fn margins_quotes_and_blanks() {
    let frames = [
        ("    ", ""),
        ("\t", " \t"),
        ("\u{a0}", "\u{3000}"),
        ("\u{200b}", "\u{feff}"),
        ("> ", ""),
        (">>", ""),
        (" * ", ""),
        ("// ", ""),
        ("/// ", ""),
        ("\"", "\","),
        ("'", "'"),
        ("`", "`"),
        ("“", "”"),
        ("[", "]"),
    ];
    for (before, after) in frames {
        assert_reads_unless_strict(each_row(|row| format!("{before}{row}{after}")));
    }
    assert_reads_unless_strict(
        clean(Text).lines().map(|line| format!("> {line}\n")).collect::<String>(),
    );
    assert_reads_unless_strict(
        each_row(|row| format!("~{row}"))
            .bytes()
            .map(|b| if b == b'~' { 0xa0 } else { b })
            .collect::<Vec<_>>(),
    );
}

#[test]
fn cells_apart_or_all_on_one_line() {
    for gap in [" ", "\t", ",", ";", ", ", "\u{a0}", "\u{200b}"] {
        assert_reads_unless_strict(each_row(|row| apart(row, gap)));
        assert_reads_unless_strict(each_board(|_, rows| rows.join(gap) + "\n"));
        assert_reads_unless_strict(each_board(|_, rows| apart(&rows.concat(), gap) + "\n"));
    }
    assert_reads_unless_strict(each_board(|_, rows| rows.concat() + "\n"));
    assert_reads_unless_strict(each_board(|_, rows| format!("\"{}\"\n", rows.concat())));
    assert_reads_unless_strict(each_row(|row| format!("\"{}\"", apart(row, "\",\""))));
}

#[test]
fn ellipses_and_markdown_escapes() {
    let one_line_each = each_board(|_, rows| rows.concat() + "\n");
    for text in [clean(Text), clean(Json), one_line_each, clean(Statues)] {
        assert_reads_unless_strict(text.replace("...", "…"));
        assert_reads_unless_strict(text.replace('#', "\\#").replace('.', "\\."));
        let windows_1252 = text.replace("...", "~").into_bytes().into_iter();
        assert_reads(windows_1252.map(|b| if b == b'~' { 0x85 } else { b }).collect::<Vec<_>>());
    }
    assert_reads_unless_strict(each_row(|row| format!("{row}\\")));
}

#[test]
fn letters_and_hex_in_any_spelling() {
    assert_reads_unless_strict(clean(Statues).to_lowercase());
    assert_reads_unless_strict(
        clean(Statues).replace("\n\n", "@").replace('\n', "").replace('@', "\n"),
    );
    assert_reads_unless_strict(clean(Hex).to_uppercase());
    assert_reads_unless_strict(clean(Hex).to_uppercase().replace('X', "x"));
    assert_reads_unless_strict(clean(Hex).replace("0x", ""));
    assert_reads_unless_strict(WALLS.map(|walls| format!("  {walls:#x},\n")).concat());
    assert_reads_unless_strict(clean(Hex).replace('0', "0\u{200b}"));
    assert_reads_unless_strict(clean(Hex).replace("0x", "").replace('0', "0\u{200b}"));
    assert_eq!(read("0x0\n0xF").walls, [0, 15]);
    let digits = ReadOptions::new().open_digit(OpenDigit::Zero);
    assert_eq!(read_with(clean(Hex).replace("0x", ""), digits).walls, WALLS);
}

#[test]
fn any_gaps_between_boards_and_double_spacing() {
    assert_eq!(assert_reads(each_board(|_, rows| rows.join("\n") + "\n")), []);
    assert_reads_unless_strict(clean(Text).replace("\n\n", "\n\n\n \n,,,\n///\n"));
    assert_reads_unless_strict(clean(Text).replace('\n', "\n\n"));
    assert_reads_unless_strict(each_board(|i, rows| rows.join(&"\n".repeat(i)) + "\n"));
}

#[test]
fn json_in_any_layout() {
    let boards: Vec<Vec<String>> =
        clean(Json).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let matrices: Vec<Vec<Vec<char>>> =
        boards.iter().map(|b| b.iter().map(|row| row.chars().collect()).collect()).collect();
    assert_reads_unless_strict(serde_json::to_string(&boards).unwrap());
    assert_reads_unless_strict(serde_json::to_string_pretty(&boards).unwrap());
    assert_reads_unless_strict(serde_json::to_string(&matrices).unwrap());
    let flat: Vec<Vec<char>> = matrices.iter().map(|rows| rows.concat()).collect();
    assert_reads_unless_strict(serde_json::to_string_pretty(&matrices).unwrap());
    assert_reads_unless_strict(serde_json::to_string_pretty(&flat).unwrap());
    let digits = serde_json::to_string_pretty(&matrices)
        .unwrap()
        .replace("\".\"", "0")
        .replace("\"#\"", "1");
    assert_eq!(read_with(digits, ReadOptions::new().open_digit(OpenDigit::Zero)).walls, WALLS);
    assert_reads_unless_strict(clean(Json).replace('"', "'"));
    assert_reads_unless_strict(clean(Json).replace('\n', ""));
    assert_reads_unless_strict(respelled(
        |row| format!("{row:?}"),
        |_, rows| format!("[{},\n\n {}]\n", rows[..3].join(","), rows[3..].join(",")),
    ));
    assert_reads(format!("boards = [\n{}]\n", clean(Json).replace('\n', ",\n")));
}

#[test]
fn a_json_array_longer_than_any_line_streams() {
    let boards = clean(Json).replace('\n', ",").repeat(2000);
    let reading =
        read_once(format!("[{}]", boards.trim_end_matches(',')).as_bytes(), ReadOptions::new());
    assert_eq!((reading.walls, reading.fault), (WALLS.repeat(2000), None));
}

#[test]
fn remarks_are_skipped_and_counted() {
    let remarks: &[&[u8]] = &[
        b"Sam's maze",
        b"Same as...",
        "Más mapas".as_bytes(),
        b"// 2024",
        b"2026-12-25 04:10:13",
        b"[1]",
        b"\"Case\" [1]",
        b"1x2 maze",
        b"0a x",
        b"0ax",
        b"\"Sample\" \"1\"",
        b"1010 1010 1010 1010 is a rhythm that we play",
        b"****",
        b"### Sample 1",
        b"---",
        b"-> 1",
        b"Wait...",
        "Wait…".as_bytes(),
        b"\\# Sample",
        b"```text",
        b"********",
        b"[Case 2]",
        b"see [1",
        b"Samples...",
        b"### Case 1 ###",
        b"\xbf\xb9\xc1\xa6 1",
        "예제 입력 1".as_bytes(),
        b"...",
        b"1 0 1",
        b"1000 ms",
        b"012",
    ];
    for &remark in remarks {
        for format in [Text, Hex, Json] {
            let text = clean(format);
            let (first, rest) = text.split_at(text.len().div_ceil(3));
            let input =
                [remark, b"\n", first.as_bytes(), remark, b"\n", rest.as_bytes(), remark].concat();
            assert_eq!(assert_reads(input), [Note::Remarks { lines: 3, first_line: 1 }]);
        }
    }
    assert_eq!(
        assert_reads(clean(Statues) + "\n### Sample 4\nSample maps\n"),
        [Note::Remarks { lines: 2, first_line: 28 }]
    );
    assert_eq!(assert_reads(clean(Text) + "mass\n").len(), 1);
    assert_eq!(assert_reads(clean(Text) + &"ok\n".repeat(7) + "\nok\nokay\n").len(), 1);
    assert_reads_unless_strict(format!("```\n{}```\n", clean(Text)));
}

#[test]
fn a_first_number_is_a_count() {
    assert_reads_unless_strict(format!("3\n{}", clean(Text)));
    assert_reads_unless_strict(format!("\n 3 \n{}", clean(Hex)));
    let notes = assert_reads(format!("2\n{}", clean(Text)));
    assert_eq!(notes, [Note::ExtraBoards { promised: 2, found: 3 }]);
    assert_eq!(
        notes[0].to_string(),
        "read every board, though there are 3 and the count at the start is 2"
    );
    let notes = assert_reads(format!("{}4\n", clean(Text)));
    assert_eq!(notes[0].to_string(), "skipped a remark on line 27");
}

#[test]
fn digits_are_read_once_the_free_one_is_known() {
    for (digit, free, wall) in [(OpenDigit::Zero, "0", "1"), (OpenDigit::One, "1", "0")] {
        let matrices = respelled(
            |row| format!("[{}]", apart(row, " ")),
            |_, rows| format!("[{}]\n", rows.join("\n ")),
        );
        for text in [clean(Text), each_board(|_, rows| rows.concat() + "\n"), matrices] {
            let reading = read_with(
                text.replace('.', free).replace('#', wall),
                ReadOptions::new().open_digit(digit),
            );
            assert_eq!((&reading.walls[..], reading.fault), (&WALLS[..], None));
        }
    }
}

#[test]
fn nothing_is_zero_boards() {
    for input in ["", "\n", " \t\r\n\n", "\u{feff}", "0\n", "[]", "[\n]\n"] {
        assert_eq!(read(input), Reading { walls: vec![], fault: None, notes: vec![] });
    }
}
