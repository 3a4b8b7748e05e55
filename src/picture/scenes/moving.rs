//! Moving walls, second by second, with every cell that the player could be on.

use super::{EndCells, Key, Scene};
use crate::grid::engines::frames::{Case, Simulation};
use crate::grid::engines::job::Job;
use crate::grid::model::clock::Area;
use crate::grid::{Layer, Point, Query, Rules, RulesError};
use crate::picture::blocks::Blocks;
use crate::picture::frame::{Drift, Frame, Mark};
use crate::picture::grid_picture::summary;

/// The most that seconds x rows x words in a row can be. A search itself may go on for longer, since
/// it follows only its frontier once the walls stand still.
const MAX_WORK: usize = 1 << 33;

pub struct Moving<'a> {
    rules: &'a Rules,
    query: Query<'a>,
    corners: [Point; 2],
    ends: EndCells,
    /// Empty if there is none.
    route: Vec<Point>,
    /// The seconds from the first frame to the last.
    seconds: usize,
    ending: Ending,
}

/// Why the last frame is the last.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Arrived,
    Lost,
    /// The player lives on, and has been everywhere that it ever can be.
    Repeats,
    TooLong,
}

impl<'a> Moving<'a> {
    pub fn new(
        rules: &'a Rules,
        query: Query<'a>,
        ends: EndCells,
        route: Vec<Point>,
    ) -> Result<Self, RulesError> {
        let size = query.size();
        let corners = rules.corners(size).into();
        let mut scene =
            Self { rules, query, corners, ends, route, seconds: 0, ending: Ending::TooLong };
        let most = MAX_WORK / (size.rows() * size.columns().div_ceil(64));
        (scene.seconds, scene.ending) = match scene.route.len().checked_sub(1) {
            Some(seconds) if seconds <= most => (seconds, Ending::Arrived),
            Some(_) => (most, Ending::TooLong),
            None => scene.find_ending(most)?,
        };
        Ok(scene)
    }

    fn job(&self) -> Job<'_> {
        Job::new(self.rules, &self.query, &self.corners)
    }

    fn simulate<'j>(&'j self, job: &'j Job<'j>) -> Result<Simulation<'j>, RulesError> {
        Simulation::new(Case { rules: self.rules, job, index: 0, limit: u32::MAX })
    }

    /// How a search with no route ends, and after how many seconds.
    fn find_ending(&self, most: usize) -> Result<(usize, Ending), RulesError> {
        let job = self.job();
        let mut simulation = self.simulate(&job)?;
        for seconds in 0..most {
            if simulation.is_lost() {
                return Ok((seconds, Ending::Lost));
            } else if simulation.only_repeats() {
                return Ok((seconds, Ending::Repeats));
            }
            simulation.land();
            simulation.survive();
        }
        Ok((most, Ending::TooLong))
    }

    /// What the walls' clock reads, so many seconds after the player appears.
    fn clock(&self, moment: usize) -> u64 {
        u64::from(self.job().departure(0)) + moment as u64
    }

    /// The mark of a query's own walls, unless they drift.
    fn wall(&self) -> Mark {
        if self.rules.motion().has_fixed_walls() { Mark::FixedWall } else { Mark::MovingWall }
    }

    /// All of a frame that the engine knows.
    fn frame(&self, simulation: &mut Simulation<'_>, blocks: Blocks<'_>) -> Frame {
        let (motion, job) = (self.rules.motion(), self.job());
        let mut tally = Tally::new(blocks);
        tally.add(self.wall(), simulation.walls());
        tally.add(Mark::Fire, simulation.burnt());
        let mut drifts = Vec::new();
        for (index, (_, vector)) in motion.drifts().enumerate() {
            if blocks.are_cells() {
                let Area { rows, columns } = Area::of(motion, job.size());
                let wrap = motion.wrap().map(|_| [rows, columns]);
                drifts.push(Drift { vector, wrap, cells: simulation.drifting(index).collect() });
            } else {
                tally.add(Mark::MovingWall, simulation.drifting(index));
            }
        }
        let mut marks = tally.marks();
        simulation.reach().for_each(|cell| marks[blocks.index_of(cell)] = Mark::Reach);
        let safe = motion.layers_of(Layer::Safe).filter(|_| blocks.are_cells());
        let safe = safe.flat_map(|layer| job.cells_of(layer).set_cells(0)).collect();
        Frame { marks, drifts, safe, ..Frame::default() }
    }
}

impl Scene for Moving<'_> {
    fn caption(&self) -> String {
        let summary = summary(&self.route, &self.ends.goals, "second");
        let last = self.clock(self.seconds);
        match self.ending {
            Ending::Arrived => summary,
            Ending::Lost if self.seconds == 0 => format!("{summary}: no start is free"),
            Ending::Lost => format!("{summary}: the last cells in reach are lost at second {last}"),
            Ending::Repeats => format!("{summary}: nothing new comes in reach after second {last}"),
            Ending::TooLong => format!("{summary}; the picture stops at second {last}"),
        }
    }

    fn last_moment(&self) -> usize {
        self.seconds
    }

    fn keys(&self) -> Vec<(Key, String)> {
        let keys = [
            (Key::Tile(Mark::FixedWall), "fixed wall"),
            (Key::Tile(Mark::MovingWall), "moving wall"),
            (Key::Drift, if self.rules.falls() { "falling wall" } else { "drifting wall" }),
            (Key::Tile(Mark::Fire), "spreading wall"),
            (Key::Safe, "safe"),
            (Key::Tile(Mark::Reach), "where the player can be"),
            (Key::Tile(Mark::Lost), "the last cells in reach"),
            (Key::Player, "a fastest route"),
            (Key::Start, "start"),
            (Key::Goal, "goal"),
        ];
        keys.map(|(key, meaning)| (key, meaning.into())).into()
    }

    fn signs(&self) -> Vec<(&'static str, &'static str)> {
        vec![
            ("#", "wall"),
            ("^v<>%", if self.rules.falls() { "falling wall" } else { "drifting wall" }),
            ("F", "spreading wall"),
            ("_", "safe"),
            ("o", "reachable"),
            ("X", "last in reach"),
            ("@", "player"),
            ("*", "route"),
            ("G", "goal"),
        ]
    }

    fn record(
        &self,
        blocks: Blocks<'_>,
        moments: &[usize],
        draw: &mut dyn FnMut(Frame),
    ) -> Result<(), RulesError> {
        let job = self.job();
        let mut simulation = self.simulate(&job)?;
        let mut last_in_reach = self.ends.starts.clone();
        let mut earlier = 0;
        for &moment in moments {
            for second in earlier + 1..=moment {
                let is_fatal = self.ending == Ending::Lost && second == self.seconds;
                for half_second in [Simulation::land, Simulation::survive] {
                    if is_fatal && !simulation.is_lost() {
                        last_in_reach = simulation.reach().collect();
                    }
                    half_second(&mut simulation);
                }
            }
            let mut frame = self.frame(&mut simulation, blocks);
            frame.moment = moment;
            frame.title = format!("second {}", self.clock(moment));
            frame.player = self.route.get(moment).map(|&cell| blocks.of(cell));
            let walked = self.route.get(earlier..=moment).unwrap_or_default();
            frame.links = blocks.along(walked.iter().copied()).array_windows().copied().collect();
            match self.ending {
                _ if moment < self.seconds => {}
                Ending::Arrived => frame.route = blocks.along(self.route.iter().copied()),
                Ending::Lost => {
                    for &cell in &last_in_reach {
                        frame.marks[blocks.index_of(cell)] = Mark::Lost;
                    }
                }
                Ending::Repeats | Ending::TooLong => {}
            }
            draw(frame);
            earlier = moment;
        }
        Ok(())
    }
}

/// How many cells of each block have each of the [`KINDS`](Self::KINDS).
struct Tally<'a> {
    blocks: Blocks<'a>,
    counts: Vec<[u32; 3]>,
}

impl<'a> Tally<'a> {
    /// Of two that are as common, the later shows.
    const KINDS: [Mark; 3] = [Mark::FixedWall, Mark::MovingWall, Mark::Fire];

    fn new(blocks: Blocks<'a>) -> Self {
        Self { blocks, counts: vec![[0; 3]; blocks.len()] }
    }

    fn add(&mut self, mark: Mark, cells: impl Iterator<Item = Point>) {
        let kind = Self::KINDS.iter().position(|&kind| kind == mark).expect("it is one of them");
        cells.for_each(|cell| self.counts[self.blocks.index_of(cell)][kind] += 1);
    }

    /// The commonest kind in each block, or floor if most of it is.
    fn marks(&self) -> Vec<Mark> {
        let mark = |(block, counts): (Point, &[u32; 3])| {
            let is_floor = 2 * counts.iter().sum::<u32>() as usize <= self.blocks.area(block);
            let commonest = counts.iter().zip(Self::KINDS).max().filter(|_| !is_floor);
            commonest.map_or(Mark::Floor, |(_, kind)| kind)
        };
        self.blocks.points().zip(&self.counts).map(mark).collect()
    }
}
