//! Each second that is drawn, against walls that are moved one by one and against the engine's answers.

use std::collections::BTreeSet;

use wallfall::grid::{
    Ends, Grids, Layer, Motion, Moves, Playback, Point, Query, Question, Routes, Rules, Searcher,
    Size, Timing, Wrap,
};
use wallfall::picture::{SearchPicture, Subject};

use super::viewer::Viewer;
use super::{cells_of, signed, text_frames};
use crate::common::numbers;

const FIXED: &str = "#69758c";
const MOVING: &str = "#b4c0d4";
const FIRE: &str = "#d9601c";
const REACH: &str = "#1d5cb8";
const LOST: &str = "#eef2f8";

type Cells = BTreeSet<Point>;

struct World {
    size: Size,
    rules: Rules,
    /// One grid, or its frames.
    walls: Vec<Cells>,
    playback: Playback,
    layers: Vec<Cells>,
    ends: [Point; 2],
    departure: usize,
}

/// The walls at one second.
struct Walls {
    own: Cells,
    drifting: Cells,
    burnt: Cells,
}

impl Walls {
    fn has(&self, cell: &Point) -> bool {
        [&self.own, &self.drifting, &self.burnt].iter().any(|walls| walls.contains(cell))
    }
}

impl World {
    fn random(kind: usize, size: Size, below: &mut dyn FnMut(usize) -> usize) -> Self {
        let vectors = [(0, 1), (0, -1), (1, 0), (-1, 0), (2, -3), (0, 0), (0, 65)];
        let [first, second] = [0; 2].map(|_| vectors[below(vectors.len())]);
        let drifts = [first, second].map(|(down, right)| Layer::Drift { down, right });
        let (playback, wrap) = (Playback::ALL[below(2)], Wrap::ALL[below(2)]);
        let frames = if kind == 5 { 1 + below(9) } else { 1 };
        let motion = match kind {
            0 => Motion::falling(),
            1 => Motion::default().with_layers(drifts),
            2 => Motion::default().with_layers(drifts).with_wrap(wrap),
            3 => Motion::default().with_layers([Layer::Spread, Layer::Safe]),
            4 => Motion::default().with_layers([drifts[0], Layer::Spread]).with_wrap(Wrap::Grid),
            _ => Motion::frames((frames as u32).try_into().unwrap(), playback),
        };
        let moves: Moves = ["4 stay", "4", "8 stay", "knight"][below(4)].parse().unwrap();
        let rules = Rules::builder().motion(motion).moves(moves).timing(Timing::ALL[below(2)]);
        let rules = rules.build().unwrap();
        let ends = [0; 2].map(|_| Point::new(below(size.rows()), below(size.columns())));
        let departure = [0, 0, 1, 3][below(4)];
        let border = usize::from(rules.motion().wrap() == Some(Wrap::Inside));
        let is_inside = |at: &Point| {
            (border..size.rows() - border).contains(&at.row)
                && (border..size.columns() - border).contains(&at.column)
        };
        let mut cells = |percent| -> Cells {
            size.points().filter(is_inside).filter(|_| below(100) < percent).collect()
        };
        let walls = (0..frames).map(|_| cells(20)).collect();
        let percent = |layer: &Layer| if *layer == Layer::Spread { 2 } else { 12 };
        let layers = rules.motion().layers().iter().map(percent).map(cells).collect();
        Self { size, rules, walls, playback, layers, ends, departure }
    }

    fn moved(&self, cells: &Cells, vectors: &[(i32, i32)], wrap: Option<Wrap>) -> Cells {
        let border = i32::from(wrap == Some(Wrap::Inside));
        let along = |at: usize, step: i32, len: usize| match wrap {
            Some(_) => {
                (border + (at as i32 + step - border).rem_euclid(len as i32 - 2 * border)) as usize
            }
            None => at.wrapping_add_signed(step as isize),
        };
        let moved = cells.iter().flat_map(|at| {
            vectors.iter().map(|&(down, right)| {
                let row = along(at.row, down, self.size.rows());
                Point::new(row, along(at.column, right, self.size.columns()))
            })
        });
        moved.filter(|&at| self.size.contains(at)).collect()
    }

    fn walls(&self, moves: usize) -> Walls {
        let (second, motion) = (self.departure + moves, self.rules.motion());
        let frame = match self.playback {
            Playback::Hold => second.min(self.walls.len() - 1),
            Playback::Repeat => second % self.walls.len(),
        };
        let (mut own, mut drifting) = (self.walls[frame].clone(), Cells::new());
        if self.rules.falls() {
            drifting = self.moved(&std::mem::take(&mut own), &[(second as i32, 0)], None);
        }
        let (mut burnt, mut fireproof) = (Cells::new(), own.clone());
        for (layer, cells) in motion.layers().iter().zip(&self.layers) {
            match *layer {
                Layer::Drift { down, right } => {
                    let travel = (down * second as i32, right * second as i32);
                    drifting.extend(self.moved(cells, &[travel], motion.wrap()));
                }
                Layer::Spread => burnt.extend(cells),
                _ => fireproof.extend(cells),
            }
        }
        for _ in 0..second.min(self.size.cells()) {
            let caught = &self.moved(&burnt, Moves::four().vectors(), None) - &fireproof;
            if caught.is_subset(&burnt) {
                break;
            }
            burnt.extend(caught);
        }
        Walls { own, drifting, burnt }
    }

    /// Returns the caption.
    fn check(&self) -> String {
        let Self { size, rules, .. } = self;
        let bytes =
            |cells: &Cells| Vec::from_iter(size.points().map(|at| u8::from(cells.contains(&at))));
        let own = Vec::from_iter(self.walls.iter().flat_map(bytes));
        let layers = Vec::from_iter(self.layers.iter().map(bytes));
        let layers =
            Vec::from_iter(layers.iter().map(|cells| Grids::from_bytes(*size, cells).unwrap()));
        let departure = [self.departure as u32];
        let query = Query::new(Grids::from_bytes(*size, &own).unwrap()).layers(&layers);
        let query = query.starts(Ends::Same(&self.ends[..1])).goals(Ends::Same(&self.ends[1..]));
        let query = query.departures(&departure);

        let mut searcher = Searcher::new(rules, *size).unwrap();
        let (mut routes, mut distances) = (Routes::default(), vec![0; size.cells()]);
        searcher.ask(Question::Route, query, &mut routes).unwrap();
        searcher.ask(Question::Distances, query, &mut distances[..]).unwrap();
        let route = routes.get(0).unwrap_or_default();

        let picture = SearchPicture::new(Subject::Route, rules, query).unwrap();
        let screens = Viewer::new(&picture.svg().unwrap()).frames();
        let texts = text_frames(&picture);
        assert_eq!(texts.len(), screens.len());
        let mut arrivals = vec![-1; size.cells()];
        let mut reach = Cells::from([self.ends[0]]);
        let mut hope = reach.clone();
        for (moves, (screen, text)) in screens.iter().zip(&texts).enumerate() {
            let walls = self.walls(moves);
            if moves > 0 {
                assert!(!reach.is_empty(), "it goes on after the player is lost");
                hope = reach;
                reach = self.moved(&hope, rules.moves().vectors(), None);
            }
            let is_early = moves > 0 && rules.timing() == Timing::PlayerFirst;
            let in_the_way = self.walls(moves - usize::from(is_early));
            reach.retain(|cell| !in_the_way.has(cell));
            for (cell, arrival) in size.points().zip(&mut arrivals) {
                if *arrival < 0 && reach.contains(&cell) {
                    *arrival = moves as i32;
                }
            }
            if !reach.is_empty() {
                hope.clone_from(&reach);
            }
            reach.retain(|cell| !walls.has(cell));
            let lost =
                if reach.is_empty() && route.is_empty() { hope.clone() } else { Cells::new() };

            let title = format!("second {}", self.departure + moves);
            assert!(text.starts_with(&format!("{title}\n")) && screen.titles == [title]);
            assert_eq!(cells_of(screen, &[REACH]), reach);
            assert_eq!(cells_of(screen, &[LOST]), lost);
            assert_eq!(cells_of(screen, &[FIRE]), &walls.burnt - &lost);
            assert_eq!(cells_of(screen, &[FIXED, MOVING]), &(&walls.own - &walls.burnt) - &lost);
            assert_eq!(screen.drifting, walls.drifting);
            assert_eq!(screen.player, route.get(moves).copied());
            let walked = route.array_windows().take(moves).filter(|[from, to]| from != to);
            assert_eq!(screen.lines, walked.copied().collect());

            let player = Cells::from_iter(screen.player);
            let blocked = Cells::from_iter(size.points().filter(|cell| walls.has(cell)));
            assert_eq!(signed(text, "@"), player);
            assert_eq!(signed(text, "X"), lost);
            assert_eq!(signed(text, "#F^v<>%"), &(&blocked - &lost) - &player);
            assert_eq!(signed(text, "o"), &(&reach - &player) - &signed(text, "*"));
        }
        // With no route, it goes on until it has shown every cell that the engine reaches.
        let shown = screens.len() as i32;
        assert!(route.is_empty() || route.len() == screens.len());
        distances
            .iter_mut()
            .filter(|at| !route.is_empty() && **at >= shown)
            .for_each(|at| *at = -1);
        assert_eq!(arrivals, distances);
        picture.caption()
    }
}

#[test]
fn each_frame_has_the_walls_the_reach_and_the_player_of_its_second() {
    let mut below = numbers(29);
    let mut captions = String::new();
    for case in 0..180 {
        // Rows of two words, among walls that do not wrap and so soon repeat.
        let is_wide = [0, 1, 3, 5].contains(&case);
        let (rows, columns) = if is_wide { (3, 66) } else { (3 + below(5), 3 + below(7)) };
        captions += &World::random(case % 6, Size::new(rows, columns).unwrap(), &mut below).check();
    }
    for ending in ["seconds from", "no start is free", "are lost at", "nothing new comes"] {
        assert!(captions.matches(ending).count() > 5, "too few cases of {ending:?}");
    }
}

/// A search packs a frame only near the player, but a picture needs it all.
#[test]
fn a_tall_frame_is_drawn_whole() {
    let mut world = World::random(5, Size::new(70, 2).unwrap(), &mut numbers(1));
    world.rules = Rules::builder()
        .motion(Motion::frames(2.try_into().unwrap(), world.playback))
        .build()
        .unwrap();
    world.walls = vec![[Point::new(69, 0)].into(), [Point::new(69, 1)].into()];
    (world.ends, world.departure) = ([Point::new(0, 0), Point::new(1, 1)], 0);
    assert!(world.check().contains("2 seconds"));
}

#[test]
fn a_wide_valley_of_drifting_walls_is_drawn_whole_in_under_two_megabytes() {
    let (size, mut below) = (Size::new(25, 120).unwrap(), numbers(1));
    let drifts =
        [(0, 1), (0, -1), (1, 0), (-1, 0)].map(|(down, right)| Layer::Drift { down, right });
    let motion = Motion::default().with_layers(drifts).with_wrap(Wrap::Inside);
    let rules = Rules::builder().motion(motion).build().unwrap();
    let is_inside = |at: Point| (1..24).contains(&at.row) && (1..119).contains(&at.column);
    let kinds = Vec::from_iter(size.points().map(|at| if is_inside(at) { below(5) } else { 4 }));
    let layers =
        [0, 1, 2, 3].map(|layer| Vec::from_iter(kinds.iter().map(|&kind| u8::from(kind == layer))));
    let layers = layers.each_ref().map(|cells| Grids::from_bytes(size, cells).unwrap());
    // With its goal walled, the search goes on for a whole period and more.
    let mut walls = vec![0; size.cells()];
    walls[size.cells() - 1] = 1;
    let query = Query::new(Grids::from_bytes(size, &walls).unwrap()).layers(&layers);
    let svg = SearchPicture::new(Subject::Route, &rules, query).unwrap().svg().unwrap();
    assert!(svg.len() <= 2_000_000 && svg.contains("one second in"), "{}", svg.len());

    // A snake of fixed walls makes the way long.
    for (cell, wall) in size.points().zip(&mut walls) {
        let has_gap = if cell.column % 24 == 0 { cell.row < 2 } else { cell.row > 22 };
        *wall = u8::from(cell.column % 12 == 0 && cell.column > 0 && !has_gap);
    }
    let query = Query::new(Grids::from_bytes(size, &walls).unwrap()).layers(&layers);
    let picture = SearchPicture::new(Subject::Route, &rules, query).unwrap();
    let svg = picture.svg().unwrap();
    assert!(svg.contains(">second 300<") && !svg.contains("is shown"), "{}", picture.caption());
    assert!(svg.len() <= 2_000_000 && !svg.contains("merged"), "{}", svg.len());
}
