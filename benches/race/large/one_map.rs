//! Many questions about one map, from a byte a cell, with the packing timed.

use wallfall::grid::{
    Batch, Cost, Ends, Grid, Grids, Moves, Point, Query, Question, Rules, Searcher,
};

use super::maps;
use super::peers;
use super::queue::ArrayQueue;
use super::table::{Table, race};

type Race = fn(&Grid) -> Vec<f64>;

fn walls(grid: &Grid) -> Vec<u8> {
    maps::cells(grid).map(|cell| u8::from(!grid.is_free(cell))).collect()
}

pub fn in_memory() {
    let (published, scattered) = (maps::published(), maps::scattered(1024, 25));
    let mut large = vec![("25% walls 1024", scattered), ("empty 1024", maps::scattered(1024, 0))];
    large.extend(published.iter().cloned());
    let mut small = vec![("warehouse 63x161", maps::warehouse()), ("maze 127", maps::maze(127))];
    small.push(("25% walls 256", maps::scattered(256, 25)));
    small.extend(
        published.first().map(|(_, city)| ("Berlin at a quarter, 256", maps::shrunk(city, 4))),
    );

    let tables: [(_, &[_], _, Race); _] = [
        (
            "a distance map from each of 256 starts",
            &["array queue", "branchless"],
            &small,
            distance_maps,
        ),
        ("distances", &["best moves"], &large, best_moves),
        ("reachable, the farthest cell", &["OpenCV"], &large, reachable),
        ("reachable, 200 pairs", &["labels, and a look-up"], &large, pairs),
    ];
    for (work, rivals, maps, run) in tables {
        let mut table = Table::new(work, rivals);
        maps.iter().for_each(|(name, grid)| table.row(name, || run(grid)));
        table.finish();
    }
    short_queries();
}

fn distance_maps(grid: &Grid) -> Vec<f64> {
    let (rules, walls, starts) = (Rules::default(), walls(grid), maps::free_cells(grid, 256));
    let batch = Batch::new(&rules, Grids::from_bytes(grid.size(), &walls).unwrap());
    let [mut ours, mut usual, mut branchless] =
        [(); 3].map(|()| vec![0; starts.len() * walls.len()]);
    let [mut queue, mut other] =
        [(); 2].map(|()| ArrayQueue::<4>::new(grid, Moves::four().vectors()));
    let times = race([
        &mut || batch.starts(Ends::Each(&starts)).distances(&mut ours).unwrap(),
        &mut || queue.distance_maps::<false>(&starts, &mut usual),
        &mut || other.distance_maps::<true>(&starts, &mut branchless),
    ]);
    assert!(ours == usual && ours == branchless, "they disagree");
    times.iter().map(|time| time / starts.len() as f64).collect()
}

fn best_moves(grid: &Grid) -> Vec<f64> {
    let (rules, walls, (end, _)) =
        (Rules::default(), walls(grid), maps::ends(grid, &Moves::four()));
    let (ends, mut searcher) = ([end], Searcher::new(&rules, grid.size()).unwrap());
    let batch = Batch::new(&rules, Grids::from_bytes(grid.size(), &walls).unwrap());
    let batch = batch.starts(Ends::Same(&ends)).goals(Ends::Same(&ends));
    let (mut distances, mut masks) = (vec![0; walls.len()], vec![0; walls.len()]);
    let times = race([&mut || batch.distances(&mut distances).unwrap(), &mut || {
        batch.best_moves(&mut masks).unwrap()
    }]);
    let field = searcher.flow_field(grid, &ends).unwrap();
    let counts = maps::cells(grid).map(|cell| field.best_steps(cell).count() as u32);
    assert!(counts.eq(masks.iter().map(|mask| mask.count_ones())), "they disagree");
    times
}

fn reachable(grid: &Grid) -> Vec<f64> {
    let (rules, walls, (start, goal)) =
        (Rules::default(), walls(grid), maps::ends(grid, &Moves::four()));
    let (starts, goals, mut found) = ([start], [goal], [false]);
    let batch = Batch::new(&rules, Grids::from_bytes(grid.size(), &walls).unwrap());
    let batch = batch.starts(Ends::Same(&starts)).goals(Ends::Same(&goals));
    let mut times = race([&mut || batch.reachable(&mut found).unwrap()]);
    assert!(found[0]);
    let mut searcher = Searcher::new(&rules, grid.size()).unwrap();
    let reach = searcher.reach(grid, &starts).unwrap();
    let reached: Vec<_> = maps::cells(grid).map(|cell| reach.contains(cell).into()).collect();
    times.extend(peers::opencv("reach", grid, 4, &reached));
    times
}

fn pairs(grid: &Grid) -> Vec<f64> {
    let (rules, walls, ends) = (Rules::default(), walls(grid), maps::free_cells(grid, 400));
    let ((starts, goals), mut labels) = (ends.split_at(200), vec![0; walls.len()]);
    let batch = Batch::new(&rules, Grids::from_bytes(grid.size(), &walls).unwrap());
    race([
        &mut || {
            let mut found = vec![false; starts.len()];
            batch
                .starts(Ends::Each(starts))
                .goals(Ends::Each(goals))
                .reachable(&mut found)
                .unwrap();
            found
        },
        &mut || {
            batch.labels(&mut labels).unwrap();
            let label = |cell: &Point| labels[cell.row * grid.columns() + cell.column];
            starts.iter().zip(goals).map(|(start, goal)| label(start) == label(goal)).collect()
        },
    ])
}

/// The time of one among 100,000 queries of four moves, on an empty map.
fn short_queries() {
    const QUERIES: usize = 100_000;
    let mut table = Table::new("a short query, 4096x4096", &["from a `Grid`", "on 256x256"]);
    for cost in [Cost::Moves, Cost::Octile] {
        table.row(cost.name(), || {
            let rules = Rules::builder().cost(cost).build().unwrap();
            let [large, small] = [4096, 256].map(|side| maps::scattered(side, 0));
            let starts = maps::free_cells(&maps::scattered(250, 0), QUERIES);
            let goals = Vec::from_iter(starts.iter().map(|at| Point::new(at.row, at.column + 4)));
            let ask = |query: Query<'_>| {
                let batch =
                    Batch::of(&rules, query.starts(Ends::Each(&starts)).goals(Ends::Each(&goals)));
                let (mut moves, mut lengths) = (vec![4; QUERIES], vec![4.0; QUERIES]);
                match cost {
                    Cost::Moves => batch.ask(Question::Distance, &mut moves[..]).unwrap(),
                    _ => batch.ask(Question::Distance, &mut lengths[..]).unwrap(),
                }
                assert!(
                    moves.iter().zip(lengths).all(|(&moves, length)| moves == 4 && length == 4.0)
                );
            };
            let walls = walls(&large);
            let times = race([
                &mut || ask(Query::new(Grids::from_bytes(large.size(), &walls).unwrap())),
                &mut || ask(Query::on(&large)),
                &mut || ask(Query::on(&small)),
            ]);
            times.iter().map(|time| time / QUERIES as f64).collect()
        });
    }
    table.finish();
}
