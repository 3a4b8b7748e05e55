//! One large grid, on one core. A ratio is a rival's time over ours.

mod a_star;
pub mod command;
mod maps;
pub mod one_map;
mod peers;
mod queue;
mod table;

use wallfall::graph;
use wallfall::grid::{Diagonals, Grid, Length, Moves, Octile, Point, Rules, Searcher};

use self::a_star::AStar;
use self::peers::GridPathfinding;
use self::queue::{ArrayQueue, FieldQueue};
use self::table::{Table, race};

type Maps<'a> = &'a [(&'a str, Grid)];

pub fn in_memory() {
    let (published, all) = (maps::published(), maps::all());
    if published.is_empty() {
        println!("WALLFALL_DATA is not set, so the Moving AI maps are left out.\n");
    }
    let rivals = &["array queue", "branchless", "pathfinding", "OpenCV"];
    each_move_set(Table::new("reach", rivals), &all, [reach::<4>, reach::<8>]);
    each_move_set(Table::new("farthest", &rivals[..3]), &all, [distance::<4>, distance::<8>]);
    each_move_set(
        Table::new("labels", &["array queue", "OpenCV"]),
        &published,
        [labels::<4>, labels::<8>],
    );
    each_move_set(Table::new("graph::dense", &rivals[..2]), &all, [dense::<4>, dense::<8>]);
    distance_fields(&all);
    octile(&published);
    falling();
    short_queries();
    scaling();
}

type Race = fn(&Grid, &Moves) -> Vec<f64>;

fn each_move_set(mut table: Table, maps: Maps, [four, eight]: [Race; 2]) {
    for (name, grid) in maps {
        table.row(&format!("{name}, 4 moves"), || four(grid, &Moves::four()));
        table.row(&format!("{name}, 8 moves"), || eight(grid, &Moves::eight()));
    }
    table.finish();
}

fn searcher(grid: &Grid, moves: &Moves) -> Searcher {
    Searcher::new(&Rules::new(moves.clone()), grid.size()).unwrap()
}

fn queues<const MOVES: usize>(grid: &Grid, moves: &Moves) -> [ArrayQueue<MOVES>; 2] {
    [(); 2].map(|()| ArrayQueue::new(grid, moves.vectors()))
}

fn reach<const MOVES: usize>(grid: &Grid, moves: &Moves) -> Vec<f64> {
    let (mut searcher, (start, _)) = (searcher(grid, moves), maps::ends(grid, moves));
    let [mut usual, mut branchless] = queues::<MOVES>(grid, moves);
    let mut times = race([
        &mut || searcher.reach(grid, &[start]).unwrap().len(),
        &mut || usual.search::<false>(start, None).0,
        &mut || branchless.search::<true>(start, None).0,
        &mut || peers::pathfinding_reach(grid, moves.vectors(), start),
    ]);
    let reach = searcher.reach(grid, &[start]).unwrap();
    let reached: Vec<_> = maps::cells(grid).map(|cell| reach.contains(cell).into()).collect();
    times.extend(peers::opencv("reach", grid, MOVES, &reached));
    times
}

fn distance<const MOVES: usize>(grid: &Grid, moves: &Moves) -> Vec<f64> {
    let (mut searcher, (start, goal)) = (searcher(grid, moves), maps::ends(grid, moves));
    let [mut usual, mut branchless] = queues::<MOVES>(grid, moves);
    race([
        &mut || searcher.distance(grid, &[start], &[goal]),
        &mut || usual.search::<false>(start, Some(goal)).1,
        &mut || branchless.search::<true>(start, Some(goal)).1,
        &mut || peers::pathfinding_distance(grid, moves.vectors(), start, goal),
    ])
}

fn labels<const MOVES: usize>(grid: &Grid, moves: &Moves) -> Vec<f64> {
    let (mut searcher, mut ours) = (searcher(grid, moves), vec![0; grid.size().cells()]);
    let (mut queue, mut theirs) = (ArrayQueue::<MOVES>::new(grid, moves.vectors()), Vec::new());
    let mut times = race([&mut || searcher.labels(grid, &mut ours).unwrap(), &mut || {
        queue.labels(&mut theirs)
    }]);
    assert!(ours == queue.without_frame(&theirs));
    times.extend(peers::opencv("labels", grid, MOVES, &ours));
    times
}

/// A graph search that is told of the grid only by a closure, over the queue's own bytes.
fn dense<const MOVES: usize>(grid: &Grid, moves: &Moves) -> Vec<f64> {
    let (start, _) = maps::ends(grid, moves);
    let [mut usual, mut branchless] = queues::<MOVES>(grid, moves);
    let (free, offsets, first) = (&usual.free.clone()[..], usual.offsets, usual.index(start));
    let cells = graph::dense(free.len(), move |cell| {
        offsets
            .into_iter()
            .map(move |offset| cell.wrapping_add_signed(offset))
            .filter(move |&next| free[next] != 0)
    });
    race([
        &mut || graph::bfs(&cells, [first]).count(),
        &mut || usual.search::<false>(start, None).0,
        &mut || branchless.search::<true>(start, None).0,
    ])
}

/// Each side keeps its distances in its own buffer, in its own order.
fn distance_fields(maps: Maps) {
    let mut table = Table::new("distance field, both-free", &["array queue", "branchless"]);
    let rules = Rules::new(Moves::eight()).with_diagonals(Diagonals::BothFree).unwrap();
    for (name, grid) in maps {
        table.row(name, || {
            let mut searcher = Searcher::new(&rules, grid.size()).unwrap();
            let (start, _) = maps::ends(grid, &Moves::four());
            let [mut usual, mut branchless] = [(); 2].map(|()| FieldQueue::new(grid));
            let times = race([
                &mut || _ = searcher.distances(grid, &[start]).unwrap(),
                &mut || usual.search::<false>(start),
                &mut || branchless.search::<true>(start),
            ]);
            let mut ours = vec![0; grid.size().cells()];
            searcher.distances(grid, &[start]).unwrap().write_to(&mut ours);
            assert!(ours == usual.matrix() && ours == branchless.matrix());
            times
        });
    }
    table.finish();
}

/// The time is that of one query, on average.
fn octile(maps: Maps) {
    const QUERIES: usize = 40;
    let per_query =
        |times: Vec<f64>, count: usize| times.iter().map(|time| time / count as f64).collect();
    let mut table = Table::new("octile, both-free", &["A*"]);
    for (name, grid) in maps {
        table.row(name, || {
            let all = maps::scenarios(name, grid, QUERIES);
            let (mut ours, mut theirs) =
                (Octile::new(grid, Diagonals::BothFree).unwrap(), AStar::new(grid));
            let mut ours = |start, goal| ours.distance(&[start], &[goal]).map(Length::to_f64);
            let times = race([
                &mut || assert!(all.iter().all(|at| at.agrees_with(ours(at.start, at.goal)))),
                &mut || {
                    assert!(all.iter().all(|at| at.agrees_with(theirs.distance(at.start, at.goal))))
                },
            ]);
            per_query(times, all.len())
        });
    }
    table.finish();

    // The crate's routes are not always the shortest, so they need only be no shorter than ours.
    let mut table =
        Table::new("octile, corners cut", &["grid_pathfinding", "with improved_pruning"]);
    for (name, grid) in maps {
        table.row(name, || {
            let all = maps::scenarios(name, grid, QUERIES);
            let mut ours = Octile::new(grid, Diagonals::Always).unwrap();
            let mut ours = |start, goal| ours.distance(&[start], &[goal]).map(Length::to_f64);
            let least: Vec<_> =
                all.iter().map(|at| (at.start, at.goal, ours(at.start, at.goal))).collect();
            let [plain, improved] =
                [false, true].map(|pruning| GridPathfinding::new(grid, pruning));
            let check = |theirs: &GridPathfinding| {
                for &(start, goal, least) in &least {
                    assert!(theirs.distance(start, goal).map(|length| length + 1e-6) >= least);
                }
            };
            let times = race([
                &mut || {
                    assert!(least.iter().all(|&(start, goal, least)| ours(start, goal) == least))
                },
                &mut || check(&plain),
                &mut || check(&improved),
            ]);
            per_query(times, all.len())
        });
    }
    table.finish();
}

fn falling() {
    let mut table = Table::new("falling walls, 512x512", &["(second, row, column) BFS"]);
    let rules = Rules::falling(None);
    for percent in [2, 10, 25] {
        table.row(&format!("{percent}% walls"), || {
            let grid = maps::scattered(512, percent);
            let (mut searcher, (start, goal)) =
                (Searcher::new(&rules, grid.size()).unwrap(), rules.corners(grid.size()));
            let escape = "a trapped player would make a short race";
            race([&mut || searcher.distance(&grid, &[start], &[goal]).expect(escape), &mut || {
                peers::falling(&grid, rules.moves().vectors(), start, goal).expect(escape)
            }])
        });
    }
    table.finish();
}

/// A query of 7 moves in the middle of an empty map 4,096 wide.
fn short_queries() {
    type Question = fn(&mut Searcher, &Grid, &[Point], Point) -> Option<u32>;
    let mut table = Table::new("short query, 8 rows", &["4,096 rows"]);
    let questions: [(_, Question); _] = [
        ("distance", |searcher, grid, starts, goal| searcher.distance(grid, starts, &[goal])),
        ("route", |searcher, grid, starts, goal| {
            Some(searcher.route(grid, starts, &[goal]).unwrap()?.len() as u32)
        }),
        ("distances up to 7", |searcher, grid, starts, goal| {
            searcher.set_limit(Some(7));
            searcher.distances(grid, starts).unwrap().get(goal)
        }),
    ];
    for (name, question) in questions {
        table.row(name, || {
            let [mut low, mut tall] = [8, 4096].map(|rows| {
                // Walls keep the search to the same eight rows on both.
                let top = rows / 16 * 8;
                let grid =
                    Grid::from_fn(rows, 4096, |at| (top..top + 8).contains(&at.row)).unwrap();
                let mut searcher = searcher(&grid, &Moves::four());
                move || {
                    question(
                        &mut searcher,
                        &grid,
                        &[Point::new(top + 4, 2048)],
                        Point::new(top + 4, 2055),
                    )
                }
            });
            race([&mut low, &mut tall])
        });
    }
    table.finish();
}

/// Each side is √10 times the one before.
fn scaling() {
    let mut table = Table::new("scaling, 511x511", &["10x the cells", "100x the cells"]);
    let kinds = [
        ("empty", (|side| maps::scattered(side, 0)) as fn(usize) -> Grid),
        ("25% walls", |side| maps::scattered(side, 25)),
        ("maze", maps::maze),
        ("spiral", maps::spiral),
    ];
    for (name, make) in kinds {
        for question in ["reach", "distance"] {
            table.row(&format!("{name}, {question}"), || {
                let [mut small, mut medium, mut large] = [511, 1615, 5107].map(|side| {
                    let (grid, moves) = (make(side), Moves::four());
                    let (mut searcher, (start, goal)) =
                        (searcher(&grid, &moves), maps::ends(&grid, &moves));
                    move || match question {
                        "reach" => searcher.reach(&grid, &[start]).unwrap().contains(goal),
                        _ => searcher.distance(&grid, &[start], &[goal]).is_some(),
                    }
                });
                race([&mut small, &mut medium, &mut large])
            });
        }
    }
    table.finish();
}
