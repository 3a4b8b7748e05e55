//! `--no-margin`, and the note that suggests it.

use anyhow::{Result, ensure};
use wallfall::grid::io::Reading;
use wallfall::grid::{Grid, Outline};

use crate::io::report;

/// The most cells of a grid whose margin is looked for without being asked.
const MAX_NOTED_CELLS: usize = 1 << 26;

/// Makes the margin a wall. Ends that are in it move to the nearest cell inside, and doors stand in
/// for the start and the goal if they are `needed`, and were not given.
pub fn wall_off(
    Reading { grid, starts, goals, .. }: &mut Reading,
    needed: [bool; 2],
) -> Result<()> {
    let Some(maze) = Outline::of(grid) else { return Ok(()) };
    maze.wall_off_margin(grid);
    for ends in [&mut *starts, &mut *goals] {
        ends.iter_mut().for_each(|end| *end = maze.clamp(*end));
        if ends.iter().any(|&end| grid.is_free(end)) {
            ends.retain(|&end| grid.is_free(end));
        }
    }
    if !(needed[0] && starts.is_empty() || needed[1] && goals.is_empty()) {
        return Ok(());
    }

    let mut doors = maze.doors(grid);
    doors.retain(|door| !starts.iter().chain(&*goals).any(|end| door.contains(end)));
    let wanted = usize::from(starts.is_empty()) + usize::from(goals.is_empty());
    ensure!(
        doors.len() == wanted,
        "the outer wall has {} unused doors, not {wanted}; give --start and --goal",
        doors.len()
    );
    let missing = [("start", starts), ("goal", goals)].into_iter().filter(|end| end.1.is_empty());
    for ((name, ends), door) in missing.zip(doors) {
        report::note(format_args!("the {name} is the door at {}", door[door.len() / 2]));
        *ends = door;
    }
    Ok(())
}

/// Says so if `grid` seems to be a maze with a margin all round it, and a way out to that.
pub fn note(grid: &Grid) {
    let maze = (grid.size().cells() <= MAX_NOTED_CELLS).then(|| Outline::of(grid)).flatten();
    if maze.is_some_and(|maze| maze.opens_on_margin(grid)) {
        report::note("a route may go round the outside of the maze; --no-margin keeps it inside");
    }
}
