//! Counts the boards of a class, and finds the one of any rank.

use std::ops::RangeInclusive;

use super::diagram::{Diagram, Node};

/// For each node, and each number of walls still to place, the ways to finish inside the class.
///
/// Boards are ranked by their cells in the diagram's order, a free cell before a wall. That order
/// belongs to the class and not to the diagram's shape, so seeds that rely on it keep their boards.
#[derive(Clone, Debug)]
pub(crate) struct Ranks {
    diagram: Diagram,
    /// The totals of walls that are counted apart; with none, every wall counts as nothing.
    totals: RangeInclusive<usize>,
    wall_cost: usize,
    layers: Vec<Layer>,
}

/// A table with a row for each node of a layer, and a column for each number of walls left that
/// can occur there.
#[derive(Clone, Debug, Default)]
struct Layer {
    first: Node,
    fewest: usize,
    width: usize,
    ways: Vec<u64>,
}

impl Layer {
    #[inline]
    fn ways(&self, node: Node, walls_left: usize) -> u64 {
        let column = walls_left.wrapping_sub(self.fewest);
        if column < self.width { self.ways[(node - self.first) * self.width + column] } else { 0 }
    }
}

impl Ranks {
    /// The boards of `diagram`, or only those with this many `walls`.
    pub fn new(diagram: Diagram, walls: Option<u8>) -> Self {
        let total = walls.map_or(0, usize::from);
        Self::tabulate(diagram, total..=total, walls.is_some().into())
    }

    /// How many boards of `diagram` have each number of walls.
    pub fn count_by_walls(diagram: Diagram) -> [u64; 65] {
        let ranks = Self::tabulate(diagram, 0..=64, 1);
        std::array::from_fn(|walls| ranks.layers[0].ways(Diagram::ROOT, walls))
    }

    fn tabulate(diagram: Diagram, totals: RangeInclusive<usize>, wall_cost: usize) -> Self {
        let mut layers = vec![Layer::default(); 65];
        layers[64] = Layer { first: diagram.inside() - 1, fewest: 0, width: 1, ways: vec![0, 1] };
        for decided in (0..64).rev() {
            let (nodes, below) = (diagram.layer(decided), &layers[decided + 1]);
            let left =
                totals.start().saturating_sub(decided)..*totals.end().min(&(64 - decided)) + 1;
            let mut ways = Vec::with_capacity(nodes.len() * left.len());
            for [free, wall] in nodes.clone().map(|node| diagram.next(node)) {
                let finish = |left: usize| {
                    below.ways(free, left) + below.ways(wall, left.wrapping_sub(wall_cost))
                };
                ways.extend(left.clone().map(finish));
            }
            layers[decided] =
                Layer { first: nodes.start, fewest: left.start, width: left.len(), ways };
        }
        Self { diagram, totals, wall_cost, layers }
    }

    pub fn count(&self) -> u64 {
        self.layers[0].ways(Diagram::ROOT, *self.totals.start())
    }

    /// The board with `rank` others before it, which must be fewer than the count.
    pub fn board(&self, mut rank: u64) -> u64 {
        let mut walls_left = *self.totals.start();
        self.diagram.walk(|node, decided| {
            let if_free = self.layers[decided + 1].ways(self.diagram.next(node)[0], walls_left);
            let is_wall = rank >= if_free;
            rank -= if_free * u64::from(is_wall);
            walls_left -= self.wall_cost * usize::from(is_wall);
            is_wall
        })
    }
}
