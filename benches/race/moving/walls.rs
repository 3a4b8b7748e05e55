//! Moving walls as the rivals see them: read where the caller keeps them, with constant sizes.

/// The walls of one grid at each second.
pub trait Walls<const COLUMNS: usize> {
    /// The second from which they repeat, and how often.
    fn schedule(&self) -> (usize, usize);
    fn is_wall(&self, row: usize, column: usize, second: usize) -> bool;
    /// Makes whatever copies let [`row`](Self::row) read without a seam.
    fn unroll(&self, _copies: &mut Vec<[[u8; COLUMNS]; 3]>) {}
    /// A byte for each cell of a row, which is 1 for a wall.
    fn row(&self, copies: &[[[u8; COLUMNS]; 3]], row: usize, second: usize) -> [u8; COLUMNS];
}

/// Right, down, left and up, as (rows down, columns right).
pub const DRIFTS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// Fixed walls, under a layer for each of the first few [`DRIFTS`].
pub struct Drifting<'a, const ROWS: usize, const COLUMNS: usize, const N: usize, const WRAPS: bool>
{
    pub fixed: &'a [[u8; COLUMNS]; ROWS],
    pub layers: [&'a [[u8; COLUMNS]; ROWS]; N],
}

/// Where along one axis the wall began that is now `at`. It is past the end if there is none.
#[inline(always)]
fn origin<const WRAPS: bool>(at: usize, step: i32, second: usize, len: usize) -> usize {
    match step {
        0 => at,
        1.. if WRAPS => (at + len - second % len) % len,
        ..0 if WRAPS => (at + second) % len,
        1.. => at.wrapping_sub(second),
        ..0 => at + second,
    }
}

impl<const ROWS: usize, const COLUMNS: usize, const N: usize, const WRAPS: bool> Walls<COLUMNS>
    for Drifting<'_, ROWS, COLUMNS, N, WRAPS>
{
    #[inline(always)]
    fn schedule(&self) -> (usize, usize) {
        let period = const {
            let mut multiple = COLUMNS;
            while !multiple.is_multiple_of(ROWS) {
                multiple += COLUMNS;
            }
            multiple
        };
        if WRAPS { (0, period) } else { (ROWS.max(COLUMNS), 1) }
    }

    #[inline(always)]
    fn is_wall(&self, row: usize, column: usize, second: usize) -> bool {
        let mut walls = self.fixed[row][column];
        for (layer, (down, right)) in self.layers.iter().zip(DRIFTS) {
            let row = layer.get(origin::<WRAPS>(row, down, second, ROWS));
            let column = origin::<WRAPS>(column, right, second, COLUMNS);
            walls |= row.and_then(|row| row.get(column)).unwrap_or(&0);
        }
        walls != 0
    }

    #[inline(always)]
    fn unroll(&self, copies: &mut Vec<[[u8; COLUMNS]; 3]>) {
        copies.clear();
        for layer in self.layers.iter().step_by(2) {
            let beside = |row| if WRAPS { row } else { [0; COLUMNS] };
            copies.extend(layer.iter().map(|&row| [beside(row), row, beside(row)]));
        }
    }

    #[inline(always)]
    fn row(&self, copies: &[[[u8; COLUMNS]; 3]], row: usize, second: usize) -> [u8; COLUMNS] {
        let mut walls = self.fixed[row];
        let shift = if WRAPS { second % COLUMNS } else { second.min(COLUMNS) };
        for index in 0..N {
            let cells: Option<&[u8; COLUMNS]> = match DRIFTS[index] {
                (0, right) => {
                    let first = if right > 0 { COLUMNS - shift } else { COLUMNS + shift };
                    copies[index / 2 * ROWS + row].as_flattened()[first..].first_chunk()
                }
                (down, _) => self.layers[index].get(origin::<WRAPS>(row, down, second, ROWS)),
            };
            if let Some(cells) = cells {
                for column in 0..COLUMNS {
                    walls[column] |= cells[column];
                }
            }
        }
        walls
    }
}

/// `COUNT` frames that repeat.
pub struct Frames<'a, const SIDE: usize, const COUNT: usize>(pub &'a [[[u8; SIDE]; SIDE]; COUNT]);

impl<const SIDE: usize, const COUNT: usize> Walls<SIDE> for Frames<'_, SIDE, COUNT> {
    #[inline(always)]
    fn schedule(&self) -> (usize, usize) {
        (0, COUNT)
    }

    #[inline(always)]
    fn is_wall(&self, row: usize, column: usize, second: usize) -> bool {
        self.0[second % COUNT][row][column] != 0
    }

    #[inline(always)]
    fn row(&self, _: &[[[u8; SIDE]; 3]], row: usize, second: usize) -> [u8; SIDE] {
        self.0[second % COUNT][row]
    }
}
