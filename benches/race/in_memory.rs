//! The library against its rivals, on one core. Times are for each board.

use std::hint::black_box;

use wallfall::batch::{self, Engine};
use wallfall::exact::Filter;
use wallfall::generate::Recipe;
use wallfall::internal::Random;
use wallfall::{Board, Verdict, reference};

use crate::chart;
use crate::common::peers::{self, Solver};
use crate::common::{IN_CACHE, Workload};
use crate::stopwatch::{duel, figure, heading, race};

/// 512 MiB of boards.
const IN_RAM: usize = 1 << 26;

fn runner<'a>(solver: &'a Solver, walls: &'a [u64]) -> impl FnMut() + 'a {
    let mut verdicts = solver.checked(walls);
    move || (solver.solve)(black_box(walls), black_box(&mut verdicts))
}

pub fn solvers(chart: Option<&str>) {
    let solvers = peers::all();
    let columns = Workload::ALL.map(|workload| {
        let walls = workload.walls(IN_CACHE);
        let mut read = || _ = black_box(peers::read(black_box(&walls)));
        let mut runners: Vec<_> = solvers.iter().map(|solver| runner(solver, &walls)).collect();
        let mut rivals: Vec<&mut dyn FnMut()> = vec![&mut read];
        rivals.extend(runners.iter_mut().map(|runner| runner as &mut dyn FnMut()));
        race(7, &mut rivals)
            .into_iter()
            .map(|time| time * 1e9 / IN_CACHE as f64)
            .collect::<Vec<_>>()
    });
    let names =
        ["only reading"].into_iter().chain(solvers.iter().map(|solver| solver.name.as_str()));
    println!(
        "| ns a board | {} |\n|---|---|---|---|---|",
        Workload::ALL.map(Workload::name).join(" | ")
    );
    for (row, name) in names.clone().enumerate() {
        println!(
            "| {name} | {} |",
            columns.each_ref().map(|column| figure(column[row])).join(" | ")
        );
    }
    if let Some(path) = chart {
        let bars: Vec<(&str, f64)> =
            names.zip(columns[Workload::Balanced as usize].iter().copied()).collect();
        std::fs::write(path, chart::draw(&bars, Engine::default().name())).unwrap();
    }
}

pub fn kernel() {
    heading();
    let (best, walls) = (peers::engine("auto"), Workload::Balanced.walls(IN_CACHE));
    for (name, rival) in [
        ("the flood, vectorised by the compiler", peers::compiler()),
        ("the queue BFS", peers::engine("bfs")),
    ] {
        duel(
            21,
            IN_CACHE,
            ("verdicts, in cache", &mut runner(&best, &walls)),
            (name, &mut runner(&rival, &walls)),
        );
    }

    let many = Workload::Balanced.walls(IN_RAM);
    let read = &mut || _ = black_box(peers::read(black_box(&many)));
    duel(
        15,
        IN_RAM,
        ("verdicts, 512 MiB from RAM", &mut runner(&best, &many)),
        ("a vectorised XOR", read),
    );

    let flood: Engine = "flood".parse().unwrap();
    let (mut batched, mut single) = (vec![0; IN_CACHE], vec![1; IN_CACHE]);
    batch::solve_seconds(&walls, &mut batched);
    flood.solve_seconds(&walls, &mut single);
    assert!(batched == single);
    duel(
        21,
        IN_CACHE,
        ("seconds", &mut || batch::solve_seconds(black_box(&walls), &mut batched)),
        ("one bitboard at a time", &mut || flood.solve_seconds(black_box(&walls), &mut single)),
    );

    let boards = || walls.iter().map(|&walls| Board::from_bits(walls));
    let mut routes = vec![[0; 14]; walls.len()];
    batch::routes(&walls, &mut routes);
    for (board, route) in boards().zip(&routes) {
        let seconds = route.iter().filter(|&&step| step >= 0).count() as u8;
        assert_eq!((seconds > 0).then_some(seconds), reference::bfs_seconds(board));
    }
    duel(
        11,
        IN_CACHE,
        ("routes", &mut || batch::routes(black_box(&walls), &mut routes)),
        ("the queue BFS", &mut || {
            boards().for_each(|board| _ = black_box(reference::bfs_seconds(board)))
        }),
    );
}

pub fn generation() {
    heading();
    let (recipe, any) = (Recipe::new(1), Filter::new());
    let maker = |recipe: Recipe, filter: Filter| {
        let (generator, mut walls) = (recipe.filter(filter).build().unwrap(), vec![0; IN_CACHE]);
        assert!(generator.boards().take(IN_CACHE).all(|board| filter.matches(board)));
        move || generator.fill(0, black_box(&mut walls)).unwrap()
    };
    let mut words = vec![0; IN_CACHE];
    let draw = &mut || {
        let mut random = Random::new(black_box(1));
        // Left to itself the compiler emulates the 64-bit multiplies with vectors, at half the speed.
        black_box(&mut words)
            .fill_with(|| black_box(random.word() & (random.word() | random.word())));
    };
    duel(
        21,
        IN_CACHE,
        ("plain boards", &mut maker(recipe, any)),
        ("their three random words", draw),
    );

    let (bfs, walls) = (peers::engine("bfs"), Workload::Balanced.walls(IN_CACHE));
    for (name, recipe, filter) in [
        ("balanced", recipe.balanced(true), any),
        ("balanced, unique", recipe.balanced(true).unique(true), any),
        ("14 seconds", recipe, any.seconds(14)),
        ("escapable, 50 walls", recipe, any.walls(50).verdict(Verdict::Escapable)),
        ("11 seconds, 30 walls, unique", recipe.unique(true), any.seconds(11).walls(30)),
    ] {
        duel(
            7,
            IN_CACHE,
            (name, &mut maker(recipe, filter)),
            ("the queue BFS solving one", &mut runner(&bfs, &walls)),
        );
    }
}
