//! Draws boards of one class. Every choice made here is pinned by the seeds that users keep.

use super::shuffle::shuffled;
use super::{Density, GenerateError};
use crate::Board;
use crate::base::random::Random;
use crate::exact::Filter;
use crate::exact::diagram::{Diagram, Node};
use crate::exact::ranks::Ranks;

/// Above this share of boards, drawing until one fits beats walking the diagram.
const COMMON: f64 = 1.0 / 8.0;

#[derive(Clone, Debug)]
pub(super) struct Sampler {
    method: Method,
    random: Random,
}

#[derive(Clone, Debug)]
enum Method {
    /// Each cell by itself, but for those that are kept free.
    Plain { density: Density, free: u64 },
    /// Plain boards until one fits.
    Sieve { density: Density, filter: Filter },
    /// Each cell with its chance of a wall, given those before it and that the board is to fit.
    Walk { diagram: Diagram, chances: Vec<f64> },
    /// The board of a uniform rank.
    Uniform(Ranks),
    /// The boards of all ranks, shuffled.
    Unique(Ranks),
}

impl Sampler {
    pub fn new(
        filter: Filter,
        density: Density,
        unique: bool,
        random: Random,
    ) -> Result<Self, GenerateError> {
        let empty = GenerateError::Empty { verdict: filter.verdict };
        let method = if unique || filter.walls.is_some() {
            match Ranks::new(filter.diagram(), filter.walls) {
                ranks if ranks.count() == 0 => return Err(empty),
                ranks if unique => Method::Unique(ranks),
                ranks => Method::Uniform(ranks),
            }
        } else if filter.verdict.is_none() && filter.seconds.is_none() {
            Method::Plain { density, free: filter.free_cells() }
        } else {
            let diagram = filter.diagram();
            match weigh(&diagram, density, filter.free_cells()) {
                (0.0, _) => return Err(empty),
                (COMMON.., _) => Method::Sieve { density, filter },
                (_, chances) => Method::Walk { diagram, chances },
            }
        };
        Ok(Self { method, random })
    }

    pub fn capacity(&self) -> u64 {
        match &self.method {
            Method::Unique(ranks) => ranks.count(),
            _ => u64::MAX,
        }
    }

    pub fn fill(&self, first: u64, walls: &mut [u64]) {
        let numbered = walls.iter_mut().zip(first..);
        match self.method {
            // Plain boards are so quick that choosing the method each time would show.
            Method::Plain { density, free } => {
                numbered.for_each(|(walls, index)| {
                    *walls = plain(&mut self.random.fork(index), density, free)
                });
            }
            _ => numbered.for_each(|(walls, index)| *walls = self.walls(index)),
        }
    }

    pub fn walls(&self, index: u64) -> u64 {
        let mut random = self.random.fork(index);
        match &self.method {
            Method::Plain { density, free } => plain(&mut random, *density, *free),
            Method::Sieve { density, filter } => loop {
                let walls = plain(&mut random, *density, filter.free_cells());
                if filter.matches(Board::from_bits(walls)) {
                    return walls;
                }
            },
            Method::Walk { diagram, chances } => diagram.walk(|node, _| {
                ((random.word() >> 11) as f64) < chances[node] * (1_u64 << 53) as f64
            }),
            Method::Uniform(ranks) => ranks.board(random.below(ranks.count())),
            Method::Unique(ranks) => ranks.board(shuffled(index, ranks.count(), self.random)),
        }
    }
}

#[inline]
fn plain(random: &mut Random, density: Density, free: u64) -> u64 {
    // The same boards either way, but the compiler unrolls the call whose chance it knows.
    let usual = Density::default();
    (if density == usual { random.bits(usual.0) } else { random.bits(density.0) }) & !free
}

/// The share of plain boards that are in the class, and each node's chance of a wall among those.
///
/// Only IEEE sums, products and quotients are used, which round alike on every CPU.
fn weigh(diagram: &Diagram, density: Density, free: u64) -> (f64, Vec<f64>) {
    let (mut shares, mut chances) = (vec![0.0; diagram.len()], vec![0.0; diagram.len()]);
    shares[diagram.inside()] = 1.0;
    for decided in (0..64).rev() {
        let chance = if free & Diagram::bit(decided) == 0 { density.chance() } else { 0.0 };
        for node in diagram.layer(decided) {
            let [if_free, if_wall]: [Node; 2] = diagram.next(node);
            let with_wall = chance * shares[if_wall];
            shares[node] = (1.0 - chance) * shares[if_free] + with_wall;
            // A node with no share is never reached, so its NaN is never read.
            chances[node] = with_wall / shares[node];
        }
    }
    (shares[Diagram::ROOT], chances)
}
