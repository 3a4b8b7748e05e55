//! The route check has a fire of its own, which must come to each cell when the plain one does.

use wallfall::grid::{Batch, Ends, Layer, Point, Query, Replay, Violation};

use super::case::Sets;
use super::plain::World;
use super::{layers, rules, sets, size, world};
use crate::common::numbers;

const SECONDS: usize = 6;

/// A player waits on each cell. Rows begin at every byte of a word, and the two fires overlap.
#[test]
fn each_cell_burns_at_its_second() {
    let (rules, mut below) =
        (rules(layers(&[Layer::Spread, Layer::Spread, Layer::Safe])), numbers(2));
    for columns in [7, 8, 9, 16, 18, 56, 63, 64, 65, 128, 130, 504] {
        let size = size(if columns < 500 { 9 } else { 3 }, columns);
        for is_packed in [false, true] {
            let mut scatter =
                |one_in| Vec::from_iter(size.points().map(|_| u8::from(below(one_in) == 0)));
            let (walls, safe, fire) = (scatter(8), scatter(8), scatter(30));
            let twin = fire.iter().enumerate().map(|(at, cell)| cell * (at % 2) as u8).collect();
            let [walls, safe, fire, twin] =
                [walls, safe, fire, twin].map(|cells| Sets::new(size, cells, is_packed));
            let world =
                World { fixed: walls.of(0), safe: safe.of(0), fire: fire.of(0), ..world(size) };
            let (timeline, cells) = (world.timeline(), Vec::from_iter(size.points()));
            let expected = cells.iter().map(|at| {
                let cell = (at.row as i64, at.column as i64);
                let is_wall = world.fixed.contains(&cell);
                let violation = if is_wall { Violation::IntoWall } else { Violation::Engulfed };
                let step = (0..SECONDS).find(|&second| !world.is_free(&timeline, cell, second));
                step.map_or(Replay::EndsShort, |step| Replay::Illegal { step, violation })
            });

            let (layers, all) =
                ([fire.grids(), twin.grids(), safe.grids()], sets(size, 1, |_, _| true));
            let query = Query::new(walls.grids()).layers(&layers);
            let query = query.starts(Ends::Sets(all.grids())).goals(Ends::Same(&[]));
            let wait = |index: usize, route: &mut Vec<Point>| route.resize(SECONDS, cells[index]);
            let mut found = vec![Replay::default(); cells.len()];
            Batch::of(&rules, query).check(&wait, &mut found).unwrap();
            assert_eq!(found, Vec::from_iter(expected), "{size}");
        }
    }
}
