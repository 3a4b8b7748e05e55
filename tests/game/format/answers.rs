//! The command's own `csv` and `jsonl` answers are files of boards too.

use super::*;

const CSV: &str = "\
board,escapable,seconds,route
0x0202010000000000,1,8,stay NE NE NE NE NE NE NE
0x0003000000000000,0,-1,
0x100c42000900047e,1,9,N NE NE NE NE NE NE E stay
";
const JSONL: &str = r#"{"board":"0x0202010000000000","escapable":true,"seconds":8,"route":["stay","NE"]}
{"board":"0x0003000000000000","escapable":false,"seconds":null,"route":null}
{"board":"0x100c42000900047e","escapable":true,"seconds":9,"route":["N","NE"]}
"#;

#[test]
fn they_are_read_as_other_programs_save_them_again() {
    let each_line =
        |edit: fn(&str) -> String| CSV.lines().map(|line| edit(line) + "\r\n").collect::<String>();
    for (text, format) in [
        (CSV.into(), Format::Hex),
        (CSV.replace(',', ";"), Format::Hex),
        (CSV.replace(',', "\t"), Format::Hex),
        (CSV.replace(",1,", ",True,"), Format::Hex),
        (each_line(|line| format!("\"{}\"", line.replace(',', "\",\""))), Format::Hex),
        (CSV.split_once('\n').unwrap().1.into(), Format::Hex),
        (each_line(|line| format!("{line},\"a, [b]\"")), Format::Hex),
        (each_line(|line| format!("7,{line}"))[1..].into(), Format::Hex),
        (each_line(|line| line.rsplit(',').collect::<Vec<_>>().join(",")), Format::Hex),
        (JSONL.into(), Format::Json),
        (JSONL.replace(':', ": ").replace('\n', "\r\n"), Format::Json),
        (JSONL.replace('{', r#"{"id":[7],"#).trim_end().into(), Format::Json),
    ] {
        let twice = format!("{text}\n{text}");
        let expected = Reading { walls: WALLS.repeat(2), fault: None, notes: vec![] };
        assert_eq!(read(&twice), expected, "{text}");
        assert_eq!(read_with(&twice, ReadOptions::new().format(format)), expected);
        assert!(read_with(&text, ReadOptions::new().strict(true)).fault.is_some());
    }
    assert_eq!(read(CSV.lines().next().unwrap()), Reading::default());
}

#[test]
fn a_damaged_answer_is_never_skipped() {
    for text in [CSV, JSONL] {
        let start = text.find("0x0003").unwrap();
        let line_start = text[..start].rfind('\n').unwrap() + 1;
        let line_end = start + text[start..].find('\n').unwrap();
        // Losing a digit of the board gives another board, and nothing can tell.
        for lost in (line_start..=line_end).filter(|lost| !(start + 2..start + 18).contains(lost)) {
            let damaged = [&text[..lost], &text[lost + 1..]].concat();
            let reading = read(&damaged);
            assert!(reading.fault.is_some() || reading.walls == WALLS, "{damaged}");
        }
    }
    for refused in [&JSONL[..JSONL.len() - 2], "0xff,1", "0xff,0x7f", "0xff,1,8,0x7f"] {
        assert!(read(refused).fault.is_some(), "{refused}");
    }
    for damaged in [CSV.replacen('\n', "", 1), CSV.replace("0x0003000000000000", "n/a")] {
        assert!(read(&damaged).fault.is_some(), "{damaged}");
    }
}
