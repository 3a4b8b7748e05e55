//! Moving AI scenario files.

use wallfall::grid::io::{Problem, ScenarioReader, read_scenarios};
use wallfall::grid::{Grid, Point, Size};

use super::fault;

#[test]
fn scenarios_give_x_before_y_and_must_fit_the_grid() {
    let grid = Grid::new(2, 3).unwrap();
    let scenarios = |line: &str| read_scenarios(format!("version 1\r\n{line}").as_bytes(), &grid);
    let first = scenarios("0\tmy maps/a.map\t3\t2\t2\t0\t0\t1\t2.5\r\n").unwrap()[0];
    assert_eq!((first.start, first.goal, first.length), (Point::new(0, 2), Point::new(1, 0), 2.5));
    let off = Problem::OffTheMap { found: 2, limit: 2 };
    assert_eq!(fault(scenarios("0 a 3 2 0 2 0 0 1")), (2, 11, off));
    let wrong = Problem::WrongMap { width: 2, height: 3, rows: 2, columns: 3 };
    assert_eq!(fault(scenarios("0 a 2 3 0 0 0 0 1")), (2, 5, wrong));
    assert!(matches!(fault(scenarios("0 a 3 2 0 0 0 0")), (2, 1, Problem::Syntax { .. })));
}

#[test]
fn a_reader_tells_the_line_and_the_map_and_ends_at_a_fault() {
    let text = "version 1\n\n0,maps/old town.map,3,2,0,0,0,0,0\n0 b.map 3 2 0 0 0 0 0\n0";
    let mut reader = ScenarioReader::new(text.as_bytes(), Size::new(2, 3).unwrap()).unwrap();
    assert_eq!(reader.map_name(), None);
    reader.next().unwrap().unwrap();
    assert_eq!((reader.line(), reader.map_name()), (3, Some("old town.map")));
    assert!(matches!(fault(reader.next().unwrap()), (4, 3, Problem::MixedMaps { on_line: 3, .. })));
    assert!(reader.next().is_none());

    let wordy = format!("0 {}3 2 0 0 0 0 0 0 0", "a ".repeat(248));
    let outcome = read_scenarios(wordy.as_bytes(), &Grid::new(2, 3).unwrap());
    assert!(matches!(fault(outcome), (1, 1, Problem::Syntax { .. })));
}

#[test]
fn lengths_agree_to_one_part_in_100_000_and_zero_between_two_cells_is_no_route() {
    let scenario = |goal_x, length| {
        let line = format!("0 a 3 2 0 0 {goal_x} 0 {length}");
        read_scenarios(line.as_bytes(), &Grid::new(2, 3).unwrap()).unwrap()[0]
    };
    let lengths = [(0, 0.0), (1, 0.0), (1, -1.0), (1, 2.5)];
    assert_eq!(
        lengths.map(|(x, len)| scenario(x, len).expected()),
        [Some(0.0), None, None, Some(2.5)]
    );
    let found = [Some(100.0009), Some(99.9991), Some(100.0011), Some(99.9989), None];
    assert_eq!(
        found.map(|len| scenario(1, 100.0).agrees_with(len)),
        [true, true, false, false, false]
    );
    assert_eq!([None, Some(0.0)].map(|len| scenario(1, 0.0).agrees_with(len)), [true, false]);
}
