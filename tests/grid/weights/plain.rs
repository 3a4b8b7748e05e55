//! A plain Dijkstra, which shares no code with the library. It keeps every number as an `f64`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::f64::consts::SQRT_2;

use wallfall::grid::{Cost, Diagonals, Point, Rules, Size};

/// A route's total, then how many of its steps added nothing. Its floats are bits, to be ordered.
pub type Rank = (u64, u32);

pub fn total((bits, _): Rank) -> f64 {
    f64::from_bits(bits)
}

/// The rank of each cell that was reached.
pub struct Ranks {
    size: Size,
    ranks: Vec<Option<Rank>>,
}

impl Ranks {
    pub fn get(&self, cell: Point) -> Option<Rank> {
        self.size
            .contains(cell)
            .then(|| self.ranks[cell.row * self.size.columns() + cell.column])?
    }

    /// The first cell whose total is more than `most`.
    pub fn first_over(&self, most: f64) -> Option<Point> {
        self.size.points().find(|&cell| self.get(cell).is_some_and(|rank| total(rank) > most))
    }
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
        let is_free = |side| self.weight(moved(from, side)).is_some();
        let passes = match self.rules.diagonals() {
            _ if !is_diagonal => true,
            Diagonals::Always => true,
            Diagonals::OneFree => is_free((down, 0)) || is_free((0, right)),
            Diagonals::BothFree => is_free((down, 0)) && is_free((0, right)),
        };
        let factor = if is_diagonal && self.rules.cost() == Cost::Octile { SQRT_2 } else { 1.0 };
        let sum = match self.sums_in_f32 {
            true => f64::from(total(rank) as f32 + weight as f32 * factor as f32),
            false => total(rank) + weight * factor,
        };
        passes.then_some((sum.to_bits(), rank.1 + u32::from(sum == total(rank))))
    }

    /// The rank of each cell that is reached from `ends` or, `backwards`, that reaches them.
    pub fn search(&self, ends: &[Point], backwards: bool) -> Ranks {
        let free = ends.iter().filter(|&&end| self.weight(end).is_some());
        let mut heap: BinaryHeap<_> = free.map(|&end| Reverse(((0, 0), end))).collect();
        let mut ranks = Ranks { size: self.size, ranks: vec![None; self.size.cells()] };
        while let Some(Reverse((rank, cell))) = heap.pop() {
            if ranks.get(cell).is_some() {
                continue;
            }
            ranks.ranks[cell.row * self.size.columns() + cell.column] = Some(rank);
            for &(down, right) in self.rules.moves().vectors() {
                let next = moved(cell, if backwards { (-down, -right) } else { (down, right) });
                let from = if backwards { next } else { cell };
                if ranks.get(next).is_none()
                    && let Some(rank) = self.extend(rank, from, (down, right))
                {
                    heap.push(Reverse((rank, next)));
                }
            }
        }
        ranks
    }

    /// From `goal` backwards, each cell is entered by the first move that gives it its rank.
    pub fn route(&self, ranks: &Ranks, goal: Point) -> Vec<Point> {
        let mut route = vec![goal];
        while ranks.get(route[0]) != Some((0, 0)) {
            let source = self.rules.moves().vectors().iter().find_map(|&(down, right)| {
                let from = moved(route[0], (-down, -right));
                let rank = self.extend(ranks.get(from)?, from, (down, right));
                (rank == ranks.get(route[0])).then_some(from)
            });
            route.insert(0, source.unwrap());
        }
        route
    }

    /// `ranks` are those of a search backwards from the goals.
    pub fn best_moves(&self, ranks: &Ranks, cell: Point) -> u32 {
        let is_best = |vector| {
            let rank = self.extend(ranks.get(moved(cell, vector))?, cell, vector)?;
            Some(Some(rank) == ranks.get(cell))
        };
        let vectors = self.rules.moves().vectors().iter().enumerate();
        vectors.map(|(bit, &vector)| u32::from(is_best(vector) == Some(true)) << bit).sum()
    }
}
