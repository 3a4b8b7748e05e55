//! A plain Dijkstra, which shares no code with the library. It keeps every number as an `f64`.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::f64::consts::SQRT_2;

use wallfall::grid::{Cost, Diagonals, Point, Rules, Size};

/// A route's total, then how many of its steps added nothing. Its floats are bits, to be ordered.
pub type Rank = (u64, u32);

pub fn total((bits, _): Rank) -> f64 {
    f64::from_bits(bits)
}

pub struct Map<'a> {
    pub rules: &'a Rules,
    pub size: Size,
    /// Infinite for a wall.
    pub weights: Vec<f64>,
    pub sums_in_f32: bool,
}

fn moved(cell: Point, (down, right): (i32, i32)) -> Point {
    let row = cell.row.wrapping_add_signed(down as isize);
    Point::new(row, cell.column.wrapping_add_signed(right as isize))
}

impl Map<'_> {
    fn weight(&self, cell: Point) -> Option<f64> {
        let at = self.size.contains(cell).then(|| cell.row * self.size.columns() + cell.column)?;
        Some(self.weights[at]).filter(|weight| weight.is_finite())
    }

    /// What `rank` becomes with one more move, if that is legal.
    fn extend(&self, rank: Rank, from: Point, (down, right): (i32, i32)) -> Option<Rank> {
        self.weight(from)?;
        let weight = self.weight(moved(from, (down, right)))?;
        let is_diagonal = (down.abs(), right.abs()) == (1, 1);
        let sides = [(down, 0), (0, right)].map(|side| self.weight(moved(from, side)).is_some());
        let passes = match self.rules.diagonals() {
            Diagonals::Always => true,
            Diagonals::OneFree => sides[0] || sides[1],
            Diagonals::BothFree => sides[0] && sides[1],
        };
        let factor = if is_diagonal && self.rules.cost() == Cost::Octile { SQRT_2 } else { 1.0 };
        let sum = match self.sums_in_f32 {
            true => f64::from(total(rank) as f32 + weight as f32 * factor as f32),
            false => total(rank) + weight * factor,
        };
        (passes || !is_diagonal).then_some((sum.to_bits(), rank.1 + u32::from(sum == total(rank))))
    }

    /// The rank of each cell that is reached from `ends` or, `backwards`, that reaches them.
    pub fn search(&self, ends: &[Point], backwards: bool) -> BTreeMap<Point, Rank> {
        let free = ends.iter().filter(|&&end| self.weight(end).is_some());
        let mut heap: BinaryHeap<_> = free.map(|&end| Reverse(((0, 0), end))).collect();
        let mut ranks = BTreeMap::new();
        while let Some(Reverse((rank, cell))) = heap.pop() {
            if ranks.contains_key(&cell) {
                continue;
            }
            ranks.insert(cell, rank);
            for &(down, right) in self.rules.moves().vectors() {
                let next = moved(cell, if backwards { (-down, -right) } else { (down, right) });
                let extended =
                    self.extend(rank, if backwards { next } else { cell }, (down, right));
                heap.extend(extended.map(|rank| Reverse((rank, next))));
            }
        }
        ranks
    }

    /// From `goal` backwards, each cell is entered by the first move that gives it its rank.
    pub fn route(&self, ranks: &BTreeMap<Point, Rank>, goal: Point) -> Vec<Point> {
        let mut route = vec![goal];
        while ranks[&route[0]] != (0, 0) {
            let source = self.rules.moves().vectors().iter().find_map(|&(down, right)| {
                let from = moved(route[0], (-down, -right));
                let rank = self.extend(*ranks.get(&from)?, from, (down, right))?;
                (rank == ranks[&route[0]]).then_some(from)
            });
            route.insert(0, source.unwrap());
        }
        route
    }

    /// `ranks` are those of a search backwards from the goals.
    pub fn best_moves(&self, ranks: &BTreeMap<Point, Rank>, cell: Point) -> u32 {
        let is_best = |vector| {
            let rank = self.extend(*ranks.get(&moved(cell, vector))?, cell, vector)?;
            Some(rank == ranks[&cell])
        };
        let vectors = self.rules.moves().vectors().iter().enumerate();
        vectors.map(|(bit, &vector)| u32::from(is_best(vector) == Some(true)) << bit).sum()
    }
}
