//! Mistakes that people make with weights, moving walls and rare symbols.
//!
//! Each is a way to misread a level, and a search to run on what was read.

use super::level::{Planes, place};
use super::terrain::{GOAL, Role, START, SymbolId};
use super::{Level, Levels, searches};
use crate::grid::model::WallMotion;
use crate::grid::testing::mistakes::wrong_rules;
use crate::grid::testing::{Mistake, Question};
use crate::grid::{self, Cost, Layer, Motion, Playback, Rules, Timing, Wrap};

/// The most symbols whose misreading is modelled.
const MAX_SYMBOLS: usize = 12;

/// A known mistake in answering one [`Question`] about some [`Levels`].
#[derive(Clone, Debug)]
pub struct LevelMistake {
    description: String,
    question: Question,
    /// The true ones.
    rules: Rules,
    misreading: Misreading,
    search: Search,
}

#[derive(Clone, Copy, Debug)]
enum Misreading {
    None,
    /// It takes a symbol for a wall, or for a free cell.
    Swaps(SymbolId),
    /// It sees no wall on the starts, or on the goals.
    FreesEnd(usize),
    DropsWeights,
    /// It sees no cell of this layer.
    DropsLayer(usize),
    /// Of all that spreads, it sees only the first cell, or the last.
    OneSource {
        is_last: bool,
    },
    /// It takes what is never spread to for a wall.
    WallsUnburnt,
    /// The walls have made one more move.
    DepartsLater,
    DepartsAtZero,
}

#[derive(Clone, Debug)]
enum Search {
    /// Of the walls and the ends alone.
    Plain(Mistake),
    Under(Rules),
    OneVisit,
    GivesUp,
    WallsLate,
    /// With the moves in this order.
    FirstTouch(Vec<(i32, i32)>),
    /// It adds the start's weight, and takes away the goal's, so many times.
    CountsEnds {
        start: f64,
        goal: f64,
    },
}

impl LevelMistake {
    /// Words that complete "a solver that ...". Variants of one mistake have the same.
    #[must_use]
    pub fn description(&self) -> &str {
        &self.description
    }

    /// What a solver with this mistake, and no other, answers.
    #[must_use]
    pub fn answer(&self, level: &Level) -> Vec<i64> {
        match (&self.search, self.question) {
            (Search::Plain(mistake), _) => mistake.answer(&self.misread(level).case()),
            (_, Question::Reachable) => vec![self.least_cost(level).is_some().into()],
            _ => vec![self.least_cost(level).map_or(-1, |cost| cost as i64)],
        }
    }

    /// Whether that answer is wrong.
    #[must_use]
    pub fn errs_on(&self, level: &Level) -> bool {
        let search = match self.search {
            Search::Plain(_) => Search::Plain(Mistake::none(&self.rules, self.question)),
            _ => Search::Under(self.rules.clone()),
        };
        let right = Self { misreading: Misreading::None, search, ..self.clone() };
        self.answer(level) != right.answer(level)
    }

    pub(super) fn least_cost(&self, level: &Level) -> Option<f64> {
        let (planes, rules) = (&self.misread(level), &self.rules);
        match &self.search {
            Search::Plain(_) => unreachable!("it has answers of its own"),
            Search::Under(other) => planes.route(other).map(|route| planes.cost(&route)),
            Search::OneVisit => searches::one_visit(rules, planes),
            Search::GivesUp => searches::gives_up(rules, planes),
            Search::WallsLate => searches::walls_late(rules, planes),
            Search::FirstTouch(moves) => searches::first_touch(rules, moves, planes),
            Search::CountsEnds { start, goal } => planes.route(rules).map(|route| {
                let (first, last) =
                    (planes.weight(route[0]), planes.weight(route[route.len() - 1]));
                planes.cost(&route) + start * first - goal * last
            }),
        }
    }

    fn misread(&self, level: &Level) -> Planes {
        let (mut planes, layers) = (level.planes.clone(), self.rules.motion().layers());
        let of_kind = |kind| (0..layers.len()).filter(move |&index| layers[index] == kind);
        let has = |kind, at: usize| of_kind(kind).any(|index| level.planes.layers[index][at] != 0);
        let cells = 0..planes.size.cells();
        match self.misreading {
            Misreading::None => {}
            Misreading::Swaps(symbol) => {
                let cells = planes.walls.iter_mut().zip(&level.draft.symbols);
                cells.for_each(|(wall, &id)| *wall ^= u8::from(id == symbol));
            }
            Misreading::FreesEnd(end) => {
                for &cell in &level.draft.ends[end] {
                    planes.walls[place(planes.size, cell)] = 0;
                }
            }
            Misreading::DropsWeights => planes.weights = None,
            Misreading::DropsLayer(index) => planes.layers[index].fill(0),
            Misreading::OneSource { is_last } => {
                let mut sources = cells.filter(|&at| has(Layer::Spread, at));
                _ = if is_last { sources.next_back() } else { sources.next() };
                // The others are still seen as walls.
                for at in sources {
                    of_kind(Layer::Spread).for_each(|index| planes.layers[index][at] = 0);
                    planes.walls[at] = 1;
                }
            }
            Misreading::WallsUnburnt => {
                let is_safe = |at| has(Layer::Safe, at);
                let arrivals = fire_arrivals(&planes, |at| has(Layer::Spread, at), is_safe);
                for (cell, at) in planes.size.points().zip(cells) {
                    let is_spared = planes.starts.contains(&cell) || is_safe(at);
                    planes.walls[at] |= u8::from(arrivals[at] < 0 && !is_spared);
                }
            }
            Misreading::DepartsLater => planes.departure = planes.departure.saturating_add(1),
            Misreading::DepartsAtZero => planes.departure = 0,
        }
        planes
    }
}

/// The second at which fire comes to each cell, or -1. Cells are given by their places.
fn fire_arrivals(
    planes: &Planes,
    is_source: impl Fn(usize) -> bool,
    is_safe: impl Fn(usize) -> bool,
) -> Vec<i32> {
    let size = planes.size;
    let fire = Planes {
        walls: (0..size.cells()).map(|at| planes.walls[at] | u8::from(is_safe(at))).collect(),
        starts: size.points().filter(|&cell| is_source(place(size, cell))).collect(),
        layers: Vec::new(),
        departure: 0,
        ..planes.clone()
    };
    let mut arrivals = vec![-1; size.cells()];
    fire.ask(&Rules::default(), grid::Question::Distances, (&mut arrivals[..]).into())
        .expect("standing walls have distances");
    arrivals
}

/// Mistakes in the making.
struct Catalogue<'a> {
    rules: &'a Rules,
    question: Question,
    /// With no flaw.
    right_search: Search,
    mistakes: Vec<LevelMistake>,
}

impl<'a> Catalogue<'a> {
    fn new(rules: &'a Rules, question: Question) -> Self {
        Self { rules, question, right_search: Search::Under(rules.clone()), mistakes: Vec::new() }
    }

    fn add(&mut self, description: &str, misreading: Misreading, search: Search) {
        let (description, question, rules) =
            (description.into(), self.question, self.rules.clone());
        self.mistakes.push(LevelMistake { description, question, rules, misreading, search });
    }

    fn misreads(&mut self, description: &str, misreading: Misreading) {
        self.add(description, misreading, self.right_search.clone());
    }

    fn searches(&mut self, description: &str, search: Search) {
        self.add(description, Misreading::None, search);
    }

    fn plays_by(&mut self, description: &str, motion: Motion, timing: Timing) {
        let builder = Rules::builder().moves(self.rules.moves().clone()).motion(motion);
        if let Some(other) = builder.timing(timing).build().ok().filter(|other| other != self.rules)
        {
            self.searches(description, Search::Under(other));
        }
    }

    fn add_weights(&mut self) {
        self.misreads("counts moves, and not weights", Misreading::DropsWeights);
        for moves in orders(self.rules.moves().vectors()) {
            let description =
                "searches breadth-first, so a cell keeps the cost of the first route to it";
            self.searches(description, Search::FirstTouch(moves));
        }
        for (description, start, goal) in [
            ("also counts the weight of the start", 1.0, 0.0),
            ("leaves out the weight of the goal", 0.0, 1.0),
            ("pays for the cell that it leaves, not for the one that it enters", 1.0, 1.0),
        ] {
            self.searches(description, Search::CountsEnds { start, goal });
        }
    }

    fn add_timing(&mut self, departure: u32) {
        let motion = self.rules.motion();
        if self.rules.timing() == Timing::Together {
            let description =
                "checks a move against the walls as they were before it, so they are a second late";
            self.searches(description, Search::WallsLate);
        }
        self.misreads(
            "lets the walls move once before the player starts",
            Misreading::DepartsLater,
        );
        self.plays_by(
            "moves the player first, and then the walls",
            motion.clone(),
            Timing::PlayerFirst,
        );
        self.plays_by("moves the walls and the player together", motion.clone(), Timing::Together);
        if departure > 0 {
            self.misreads("sets out at second 0", Misreading::DepartsAtZero);
        }
    }

    fn add_motion(&mut self) {
        let (motion, timing) = (self.rules.motion(), self.rules.timing());
        if motion.spreads() {
            for is_last in [false, true] {
                self.misreads(
                    "lets only one source of fire spread",
                    Misreading::OneSource { is_last },
                );
            }
            self.misreads(
                "cannot enter a cell that the fire never reaches",
                Misreading::WallsUnburnt,
            );
        }
        if motion.drifts().next().is_some() || motion.frame_count() > 1 {
            self.searches("visits each cell once, whatever the second", Search::OneVisit);
            self.searches("gives up after rows x columns seconds", Search::GivesUp);
        }
        let wrapping = |wrap| motion.clone().with_wrap(wrap);
        self.plays_by("lets drifting walls leave, and never wraps them", wrapping(None), timing);
        self.plays_by(
            "wraps drifting walls round the whole grid",
            wrapping(Some(Wrap::Grid)),
            timing,
        );
        if let WallMotion::Frames(count, _) = motion.walls {
            self.plays_by("stays on the last frame", Motion::frames(count, Playback::Hold), timing);
            self.plays_by(
                "starts the frames again",
                Motion::frames(count, Playback::Repeat),
                timing,
            );
        }
    }
}

impl Levels {
    /// The catalogue for these levels. It may grow between releases. Under octile cost, and for
    /// weights that are not integers, it has only mistakes that do not count a route's cost.
    #[must_use]
    pub fn mistakes(&self, question: Question) -> Vec<LevelMistake> {
        let is_whole = self.rules.cost() == Cost::Moves && self.terrain.has_integer_weights();
        let counts_cost = matches!(question, Question::Distance | Question::Farthest);
        let seeks_goal = matches!(question, Question::Distance | Question::Reachable);
        let is_dynamic = self.has_dynamics() && (counts_cost || self.rules.walls_move());
        if counts_cost && !is_whole || (is_dynamic || self.rules.falls()) && !seeks_goal {
            return Vec::new();
        }
        let mut catalogue = Catalogue::new(&self.rules, question);
        if is_dynamic {
            catalogue.mistakes = self.mistakes_of_dynamics(question);
            for (description, other) in wrong_rules(&self.rules) {
                catalogue.searches(&description, Search::Under(other));
            }
        } else {
            catalogue.right_search = Search::Plain(Mistake::none(&self.rules, question));
            for mistake in Mistake::all(&self.rules, question) {
                catalogue.searches(mistake.description(), Search::Plain(mistake.clone()));
            }
        }
        let commonest = [Some(self.palette.plain), self.palette.walls.commonest()];
        let rare = self.terrain.unmarked().filter(|&(id, _)| !commonest.contains(&Some(id)));
        for (id, symbol) in rare.take(MAX_SYMBOLS) {
            let mistaken = match symbol.role {
                Role::Wall => "a free cell",
                Role::Free => "a wall",
                Role::Weight(_) | Role::Layer(_) => continue,
            };
            catalogue
                .misreads(&format!("takes {} for {mistaken}", symbol.text), Misreading::Swaps(id));
        }
        if self.terrain.blocked_ends {
            catalogue.misreads("sets out from a start that is a wall", Misreading::FreesEnd(START));
            catalogue.misreads("enters a goal that is a wall", Misreading::FreesEnd(GOAL));
        }
        catalogue.mistakes
    }

    /// Those that only weights or moving walls allow.
    pub(super) fn mistakes_of_dynamics(&self, question: Question) -> Vec<LevelMistake> {
        let mut catalogue = Catalogue::new(&self.rules, question);
        if self.terrain.has_weights() {
            catalogue.add_weights();
            return catalogue.mistakes;
        }
        catalogue.add_timing(self.terrain.departure);
        catalogue.add_motion();
        for symbol in &self.terrain.symbols {
            let Role::Layer(index) = symbol.role else { continue };
            let description = match self.rules.motion().layers()[index] {
                Layer::Safe => format!("lets the fire spread to {}", symbol.text),
                _ => format!("takes {} for a free cell", symbol.text),
            };
            catalogue.misreads(&description, Misreading::DropsLayer(index));
        }
        catalogue.mistakes
    }
}

/// The orders in which a solver might list its moves: all, if there are few.
fn orders(moves: &[(i32, i32)]) -> Vec<Vec<(i32, i32)>> {
    match moves.len() {
        0 => vec![Vec::new()],
        1..=4 => (0..moves.len())
            .flat_map(|first| {
                let rest = orders(&[&moves[..first], &moves[first + 1..]].concat());
                rest.into_iter().map(move |rest| [&moves[first..=first], &rest].concat())
            })
            .collect(),
        _ => {
            let mut in_reading_order = moves.to_vec();
            in_reading_order.sort_unstable();
            vec![moves.to_vec(), in_reading_order]
        }
    }
}
