//! Searches that are wrong in a way that no choice of rules describes. Each gives a route's cost.

use std::collections::{HashSet, VecDeque};

use super::level::{Planes, place};
use crate::grid::engines::job::Job;
use crate::grid::replay::timeline::Timeline;
use crate::grid::{Point, Rules, Timing};

/// Breadth-first among moving walls, with one visit for each cell whatever the second.
pub(super) fn one_visit(rules: &Rules, planes: &Planes) -> Option<f64> {
    planes.with_query(|query| {
        let corners = rules.corners(planes.size).into();
        let job = Job::new(rules, &query, &corners);
        let mut walls = Timeline::new(rules, planes.size).ok()?;
        walls.begin(&job, 0).ok()?;
        let is_goal = |cell: &Point| planes.goals.contains(cell);
        let mut frontier = planes.starts.clone();
        let (mut seen, mut moves) = (HashSet::new(), 0.0);
        loop {
            frontier.retain(|&cell| walls.obstacle(cell).is_none() && seen.insert(cell));
            if frontier.is_empty() || frontier.iter().any(is_goal) {
                return (!frontier.is_empty()).then_some(moves);
            }
            (frontier, moves) = (neighbours(rules, &frontier), moves + 1.0);
            if rules.timing() == Timing::PlayerFirst {
                frontier.retain(|&cell| walls.obstacle(cell).is_none());
                if frontier.iter().any(is_goal) {
                    return Some(moves);
                }
            }
            walls.tick();
        }
    })
}

/// It takes the cells of the grid for a bound on the seconds, as they are among standing walls.
pub(super) fn gives_up(rules: &Rules, planes: &Planes) -> Option<f64> {
    let seconds = planes.route(rules)?.len() - 1;
    (seconds <= planes.size.cells()).then_some(seconds as f64)
}

/// Each move is checked against the walls as they were before it. So the player might as well have
/// set out from the first cell that it moves to.
pub(super) fn walls_late(rules: &Rules, planes: &Planes) -> Option<f64> {
    let starts: Vec<_> =
        planes.starts.iter().copied().filter(|&start| planes.is_free(start)).collect();
    if starts.iter().any(|start| planes.goals.contains(start)) {
        return Some(0.0);
    }
    let ahead = Planes { starts: neighbours(rules, &starts), ..planes.clone() };
    ahead.route(rules).map(|route| route.len() as f64)
}

/// Breadth-first among weights: a cell keeps the cost of the first route that finds it.
pub(super) fn first_touch(rules: &Rules, moves: &[(i32, i32)], planes: &Planes) -> Option<f64> {
    let is_free = |cell: Point| planes.is_free(cell);
    let mut seen = vec![false; planes.size.cells()];
    let mut queue: VecDeque<_> = planes.starts.iter().map(|&start| (start, 0.0)).collect();
    while let Some((at, cost)) = queue.pop_front() {
        if !is_free(at) || std::mem::replace(&mut seen[place(planes.size, at)], true) {
            continue;
        }
        if planes.goals.contains(&at) {
            return Some(cost);
        }
        let legal = moves
            .iter()
            .filter(|&&step| is_free(at.plus(step)) && rules.may_pass(at, step, is_free));
        queue.extend(legal.map(|&step| (at.plus(step), cost + planes.weight(at.plus(step)))));
    }
    None
}

/// Some may be off the grid.
fn neighbours(rules: &Rules, cells: &[Point]) -> Vec<Point> {
    let steps = rules.moves().vectors();
    cells.iter().flat_map(|cell| steps.iter().map(|&step| cell.plus(step))).collect()
}
