//! Pictures of searches: every frame of the SVG and of the text, against what the search did.

mod moving;
mod viewer;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::num::NonZeroUsize;

use wallfall::grid::{
    Diagonals, Ends, Grid, Moves, Point, Query, Rules, RulesError, Searcher, Weights,
};
use wallfall::picture::{SearchPicture, Subject};

use self::viewer::{Screen, Viewer};
use crate::common::numbers;

const PENDING: &str = "#ffc247";
const CURRENT: &str = "#eef2f8";
const UNVISITED: &str = "#4a5568";
const WALL: &str = "#131a26";
const ONE: NonZeroUsize = NonZeroUsize::MIN;

fn text_frames(picture: &SearchPicture) -> Vec<String> {
    picture.ascii_frames(ONE, ONE, usize::MAX).unwrap().frames
}

fn cells_of(screen: &Screen, colours: &[&str]) -> BTreeSet<Point> {
    let coloured = screen.colours.iter().filter(|(_, colour)| colours.contains(&colour.as_str()));
    coloured.map(|(&cell, _)| cell).collect()
}

/// The cells of a frame of text that have one of some `signs`.
fn signed(text: &str, signs: &str) -> BTreeSet<Point> {
    let rows = text.lines().skip(1).enumerate();
    let cells = rows.flat_map(|(row, line)| {
        line.match_indices(|sign| signs.contains(sign)).map(move |(at, _)| Point::new(row, at))
    });
    cells.collect()
}

fn scattered(rows: usize, columns: usize, below: &mut dyn FnMut(usize) -> usize) -> Grid {
    Grid::from_fn(rows, columns, |_| below(4) > 0).unwrap()
}

/// A textbook search, which notes its state at each visit.
struct Textbook<'a> {
    grid: &'a Grid,
    rules: &'a Rules,
    seen: BTreeSet<Point>,
    tree: BTreeSet<[Point; 2]>,
    visits: Vec<Visit>,
}

struct Visit {
    cell: Point,
    /// The queue, or the stack beneath the cell.
    pending: BTreeSet<Point>,
    tree: BTreeSet<[Point; 2]>,
}

impl Textbook<'_> {
    fn enter(&mut self, from: Point, (down, right): (i32, i32)) -> Option<Point> {
        let row = from.row.wrapping_add_signed(down as isize);
        let column = from.column.wrapping_add_signed(right as isize);
        let beside = [Point::new(row, from.column), Point::new(from.row, column)];
        let passes = self.rules.diagonals() == Diagonals::Always
            || beside.iter().all(|&cell| self.grid.is_free(cell));
        let to = Point::new(row, column);
        (passes && self.grid.is_free(to) && self.seen.insert(to)).then(|| {
            self.tree.insert([from, to]);
            to
        })
    }

    fn visit(&mut self, cell: Point, pending: impl IntoIterator<Item = Point>) {
        self.visits.push(Visit {
            cell,
            pending: pending.into_iter().collect(),
            tree: self.tree.clone(),
        });
    }

    fn bfs(&mut self, mut queue: VecDeque<Point>) {
        while let Some(cell) = queue.pop_front() {
            let rules = self.rules;
            queue.extend(rules.moves().vectors().iter().filter_map(|&step| self.enter(cell, step)));
            self.visit(cell, queue.iter().copied());
        }
    }

    fn dfs(&mut self, cell: Point, stack: &mut Vec<Point>) {
        self.visit(cell, stack.iter().copied());
        stack.push(cell);
        for &step in self.rules.moves().vectors() {
            if let Some(next) = self.enter(cell, step) {
                self.dfs(next, stack);
            }
        }
        stack.pop();
    }
}

#[test]
fn each_frame_has_the_order_the_tree_and_the_queue_or_stack_of_its_visit() {
    let mut below = numbers(7);
    for case in 0..60 {
        let grid = &scattered(1 + below(6), 1 + below(7), &mut below);
        let moves = ["4", "8", "8", "knight stay", "1,0 0,1 -1,-2"][case % 5];
        let diagonals = if case % 5 == 2 { Diagonals::BothFree } else { Diagonals::Always };
        let rules = &Rules::new(moves.parse::<Moves>().unwrap()).with_diagonals(diagonals).unwrap();
        let starts = [0; 2].map(|_| Point::new(below(grid.rows()), below(grid.columns())));
        let searcher = Searcher::new(rules, grid.size()).unwrap();

        let (seen, tree, visits) = Default::default();
        let mut textbook = Textbook { grid, rules, seen, tree, visits };
        let roots = starts.into_iter().filter(|&start| grid.is_free(start));
        let (subject, order): (_, Vec<_>) = if case % 2 == 0 {
            let queue = roots.filter(|&root| textbook.seen.insert(root)).collect();
            textbook.bfs(queue);
            (Subject::Bfs, searcher.bfs(grid, &starts).unwrap().collect())
        } else {
            for root in roots {
                if textbook.seen.insert(root) {
                    textbook.dfs(root, &mut Vec::new());
                }
            }
            (Subject::Dfs, searcher.dfs(grid, &starts).unwrap().collect())
        };

        let query = Query::on(grid).starts(Ends::Same(&starts));
        let picture = SearchPicture::new(subject, rules, query).unwrap();
        let screens = Viewer::new(&picture.svg().unwrap()).frames();
        let texts = text_frames(&picture);
        assert_eq!([screens.len(), texts.len()], [order.len() + 1; 2]);
        let free = BTreeSet::from_iter(grid.size().points().filter(|&cell| grid.is_free(cell)));
        let mut numbered = BTreeMap::new();
        for (index, Visit { cell, pending, tree }) in textbook.visits.iter().enumerate() {
            let (screen, text) = (&screens[index], &texts[index]);
            numbered.insert(order[index], (index + 1).to_string());
            let visited = BTreeSet::from_iter(numbered.keys().copied());
            assert_eq!(screen.numbers, numbered);
            assert_eq!(screen.lines, *tree);
            assert_eq!(
                [cells_of(screen, &[CURRENT]), signed(text, "@")],
                [[*cell].into(), [*cell].into()]
            );
            assert_eq!([&cells_of(screen, &[PENDING]), &signed(text, "o")], [pending; 2]);
            let unmet = &(&free - &visited) - pending;
            assert_eq!([&cells_of(screen, &[UNVISITED]), &signed(text, ".G")], [&unmet; 2]);
        }
        let last = &screens[order.len()];
        assert!(cells_of(last, &[PENDING, CURRENT]).is_empty());
        assert_eq!(last.lines, textbook.tree);
    }
}

#[test]
fn regions_have_their_labels_and_colours_of_their_own() {
    let (grid, rules) = ("..#.#\n###.#\n.#.#.".parse::<Grid>().unwrap(), Rules::default());
    let picture = SearchPicture::new(Subject::Labels, &rules, Query::on(&grid)).unwrap();
    assert_eq!(picture.ascii(ONE, ONE).unwrap(), "11#2#\n###2#\n3#4#5\n5 regions");
    let screen = &Viewer::new(&picture.svg().unwrap()).frames()[0];
    assert_eq!(screen.numbers.values().cloned().collect::<String>(), "1122345");
    let pairs = screen.numbers.iter().map(|(cell, label)| (label, &screen.colours[cell]));
    assert_eq!(BTreeSet::from_iter(pairs).len(), 5);
    assert_eq!(BTreeSet::from_iter(screen.colours.values()).len(), 6, "with that of the walls");
}

#[test]
fn dearer_cells_are_darker_under_the_cheapest_route() {
    let (grid, rules) = (Grid::new(2, 3).unwrap(), Rules::default());
    let weights = [1.0, 900.0, f64::INFINITY, 2.5, 3.0, 1.0];
    let query = Query::on(&grid).weights(Weights::F64(&weights));
    let picture = SearchPicture::new(Subject::Route, &rules, query).unwrap();
    let text = picture.ascii(ONE, ONE).unwrap();
    assert_eq!(text, "S.#\n**G\n3 moves from 0,0 to 1,2, at a cost of 6.5");
    let screen = &Viewer::new(&picture.svg().unwrap()).frames()[0];
    assert_eq!(Vec::from_iter(screen.numbers.values()), ["1", "900", "2.5", "3", "1"]);
    assert_eq!(screen.lines.len(), 3);
    let shades = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|cell| &screen.colours[&cell.into()]);
    assert!(shades.is_sorted_by(|lighter, darker| lighter > darker), "{shades:?}");
    assert_eq!(cells_of(screen, &[WALL]), [Point::new(0, 2)].into());

    let refusal = SearchPicture::new(Subject::Bfs, &rules, query).unwrap_err();
    assert!(matches!(refusal, RulesError::HasNoCost(_)));
}

#[test]
fn a_large_picture_keeps_to_its_size_and_says_what_it_leaves_out() {
    let mut grid = scattered(40, 1100, &mut numbers(5));
    (0..40).for_each(|row| grid.set_free(Point::new(row, 0), true));
    let rules = Rules::default();
    let picture = SearchPicture::new(Subject::Bfs, &rules, Query::on(&grid)).unwrap();
    let svg = picture.svg().unwrap();
    assert!(svg.len() <= 2_000_000);
    assert!(svg.contains("cells are merged in blocks of 3x3, and one visit in "));

    let ten = NonZeroUsize::new(10).unwrap();
    let ascii = picture.ascii_frames(ten, ten, 5).unwrap();
    assert!(ascii.omission.unwrap().contains("10x10"));
    assert_eq!(ascii.frames.len(), 5);
    assert!(ascii.frames[0].starts_with("BFS visit 1:") && ascii.frames[4].starts_with("BFS done"));
    assert!(ascii.frames.iter().all(|frame| frame.lines().skip(1).map(str::len).eq([110; 4])));
}
