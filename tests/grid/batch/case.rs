//! A whole batch, made up from a stream of numbers. The fuzz target uses it too.

use std::num::NonZeroUsize;

use wallfall::grid::{Batch, Diagonals, Ends, Grids, Moves, Point, Rules, Size};

use super::queue::{self, Puzzle};

pub const MOVES: [&str; 10] = [
    "4",
    "8",
    "knight",
    "8 stay",
    "0,1 1,0 stay 0,-1 -1,0",
    "1,0 0,1 1,1",
    "4 jump2",
    "1,1 -1,-1 1,-1 -1,1",
    "8 knight 0,9 0,-9 70,0 -70,0",
    "-1,1 0,-2 2,0 0,63",
];

/// `variant` is a diagonal rule or, after those, falling walls.
pub fn rules(moves: &str, variant: usize) -> Rules {
    let moves: Moves = moves.parse().unwrap();
    match Diagonals::ALL.get(variant) {
        Some(&rule) => Rules::new(moves).with_diagonals(rule).unwrap(),
        None => Rules::falling(moves),
    }
}

/// Cells with their packed bits, whose spare bits are set.
struct Cells {
    size: Size,
    bytes: Vec<u8>,
    bits: Option<Vec<u8>>,
}

impl Cells {
    fn new(size: Size, bytes: Vec<u8>, packed: bool) -> Self {
        let pack =
            |cells: &[u8]| cells.iter().rfold(!0_u8, |bits, &cell| bits << 1 | u8::from(cell != 0));
        let rows = bytes.chunks(size.columns());
        let bits = packed.then(|| rows.flat_map(|row| row.chunks(8).map(pack)).collect());
        Self { size, bytes, bits }
    }

    fn grids(&self) -> Grids<'_> {
        match &self.bits {
            Some(bits) => Grids::from_bits(self.size, bits).unwrap(),
            None => Grids::from_bytes(self.size, &self.bytes).unwrap(),
        }
    }

    /// A lone grid stands for all.
    fn of(&self, index: usize) -> &[u8] {
        let cells = self.size.cells();
        &self.bytes[index * cells % self.bytes.len()..][..cells]
    }
}

enum Places {
    Same(Vec<Point>),
    Each(Vec<Point>),
    Sets(Cells),
}

impl Places {
    fn new(
        size: Size,
        count: usize,
        corner: Point,
        below: &mut impl FnMut(usize) -> usize,
    ) -> Self {
        let (kind, several) = (below(6), below(4));
        // Some are off the grid.
        let mut points = |count| {
            let point =
                |_| Point::new(below(8 * size.rows() + 1) / 8, below(8 * size.columns() + 1) / 8);
            (0..count).map(point).collect()
        };
        match kind {
            0 | 1 => Self::Same(vec![corner]),
            2 => Self::Same(points(several)),
            3 | 4 => Self::Each(points(count)),
            _ => {
                let cells = size.cells() * if several == 0 { 1 } else { count };
                let bytes = (0..cells).map(|_| u8::from(below(size.cells()) < 2)).collect();
                Self::Sets(Cells::new(size, bytes, below(2) == 0))
            }
        }
    }

    fn ends(&self) -> Ends<'_> {
        match self {
            Self::Same(points) => Ends::Same(points),
            Self::Each(points) => Ends::Each(points),
            Self::Sets(cells) => Ends::Sets(cells.grids()),
        }
    }

    fn of(&self, index: usize) -> Vec<Point> {
        match self {
            Self::Same(points) => points.clone(),
            Self::Each(points) => vec![points[index]],
            Self::Sets(cells) => {
                let (set, columns) = (cells.of(index), cells.size.columns());
                let places = (0..set.len()).filter(|&at| set[at] != 0);
                places.map(|at| Point::new(at / columns, at % columns)).collect()
            }
        }
    }
}

/// Makes `count` grids with their ends from numbers `below` a bound, and checks every answer.
pub fn check(rules: &Rules, size: Size, count: usize, mut below: impl FnMut(usize) -> usize) {
    let (start, goal) = rules.corners(size);
    let starts = Places::new(size, count, start, &mut below);
    let goals = Places::new(size, count, goal, &mut below);
    let is_one_map = matches!(starts, Places::Each(_)) && below(3) == 0;
    let mut bytes = Vec::new();
    // In some batches the lanes are alike, and so end together.
    let kinds = [1, 3, 9, 9][below(4)];
    for _ in 0..if is_one_map { 1 } else { count } {
        let percent = [0, 5, 15, 25, 25, 35, 45, 60, 100][below(kinds)];
        // A corridor that winds through every other row has the longest routes.
        let winds = kinds > 1 && below(8) == 0;
        for (row, column) in (0..size.cells()).map(|at| (at / size.columns(), at % size.columns()))
        {
            let gap = if row % 4 == 1 { size.columns() - 1 } else { 0 };
            let is_wall = if winds { row % 2 == 1 && column != gap } else { below(100) < percent };
            bytes.push(if is_wall { 1 << (column % 8) } else { 0 });
        }
    }
    let walls = Cells::new(size, bytes, below(2) == 0);
    let batch = Batch::new(rules, walls.grids()).starts(starts.ends()).goals(goals.ends());
    let puzzle = |index| Puzzle {
        rules,
        rows: size.rows(),
        columns: size.columns(),
        walls: walls.of(index),
        starts: starts.of(index),
        goals: goals.of(index),
    };
    let threads = NonZeroUsize::new(1 + below(3)).unwrap();
    queue::check(batch.threads(threads), rules, &Vec::from_iter((0..count).map(puzzle)));
}
