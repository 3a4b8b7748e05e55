//! Routes of many grids, beside only finding their lengths, and beside checking them.

use std::hint::black_box;

use wallfall::grid::{
    Batch, Ends, Grids, Layer, Motion, Point, Query, Replay, Routes, Rules, Size, Weights,
};

use super::{DISTINCT, LAPS, Walls, make};
use crate::stopwatch::{self, figure};

pub fn race() {
    println!("| routes, 25% walls | ns a grid | of the time of distances | to check them |");
    println!("|---|--:|--:|--:|");
    let fire = Rules::builder().motion(Motion::default().with_layers([Layer::Spread]));
    let (standing, falling, fire) = (Rules::default(), Rules::falling(None), fire.build().unwrap());
    for size in [16, 64].map(|side| Size::new(side, side).unwrap()) {
        let walls = make(Walls::Scattered(25), size, DISTINCT);
        let query = Query::new(Grids::from_bytes(size, &walls).unwrap());
        let weights = Vec::from_iter((1..=9).cycle().take(walls.len()));
        // The fire starts at the top right, and the player flees down the left side.
        let mut fire_cells = vec![0; size.cells()];
        fire_cells[size.columns() - 1] = 1;
        let layers = [Grids::from_bytes(size, &fire_cells).unwrap()];
        let exit = [Point::new(size.rows() - 1, 0)];
        let burning = query.layers(&layers).goals(Ends::Same(&exit));

        let grids = walls.len() / size.cells();
        row(&format!("{size}"), Batch::of(&standing, query), grids);
        row(
            &format!("{size}, weights"),
            Batch::of(&standing, query.weights(Weights::U8(&weights))),
            grids,
        );
        row(&format!("{size}, falling"), Batch::of(&falling, query), grids);
        row(&format!("{size}, fire"), Batch::of(&fire, burning), grids);
    }
}

fn row(name: &str, batch: Batch, grids: usize) {
    if !crate::wants_row(name) {
        return;
    }
    let (mut routes, mut known) = (Routes::default(), Routes::default());
    let (mut distances, mut replays) = (vec![0; grids], vec![Replay::default(); grids]);
    batch.routes(&mut known).unwrap();
    let route = |grid, cells: &mut Vec<_>| cells.extend(known.get(grid).unwrap_or_default());
    let times = stopwatch::race(
        LAPS,
        &mut [
            &mut || batch.routes(black_box(&mut routes)).unwrap(),
            &mut || batch.distance(black_box(&mut distances)).unwrap(),
            &mut || batch.check(&route, black_box(&mut replays)).unwrap(),
        ],
    );
    let best = |distance: i32| match distance {
        ..0 => Replay::EndsShort,
        _ => Replay::Arrives { cost: distance.into() },
    };
    assert!(distances.into_iter().map(best).eq(replays), "{name}: a route is not a best one");
    let each = figure(times[0] * 1e9 / grids as f64);
    println!("| {name} | {each} | {:.2}x | {:.2}x |", times[0] / times[1], times[2] / times[0]);
}
