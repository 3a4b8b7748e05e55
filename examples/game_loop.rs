//! Guards chase a player through doors that open and close. One search a frame steers them all, and
//! after the first frame no search allocates.

use std::error::Error;

use wallfall::grid::{Diagonals, Grid, Moves, Point, Rules, Searcher};

const MAP: &str = "
    ......#.......
    ......#..###..
    ..##..#..#....
    ......#..#....
    ......#.......";
const DOORS: [Point; 2] = [Point::new(0, 6), Point::new(4, 6)];
/// A guard who is more moves away than this does not hear the player.
const EARSHOT: u32 = 12;

/// A searcher borrows nothing, so it can live beside the map that it searches.
struct World {
    map: Grid,
    searcher: Searcher,
    player: Point,
    guards: [Point; 3],
}

impl World {
    fn new() -> Result<Self, Box<dyn Error>> {
        let map: Grid = MAP.parse()?;
        let rules = Rules::new(Moves::eight()).with_diagonals(Diagonals::BothFree)?;
        let mut searcher = Searcher::new(&rules, map.size())?;
        searcher.set_limit(Some(EARSHOT));
        let guards = [Point::new(4, 8), Point::new(0, 10), Point::new(2, 13)];
        Ok(Self { map, searcher, player: Point::new(2, 0), guards })
    }

    fn play_frame(&mut self, frame: usize) -> Result<(), Box<dyn Error>> {
        for (index, door) in DOORS.into_iter().enumerate() {
            let is_held = self.guards.contains(&door);
            self.map.set_free(door, is_held || frame / 4 % DOORS.len() == index);
        }
        let field = self.searcher.flow_field(&self.map, &[self.player])?;
        print!("frame {frame:2}:");
        for guard in &mut self.guards {
            *guard = field.best_steps(*guard).next().unwrap_or(*guard);
            match field.distances().get(*guard) {
                Some(moves) => print!("  {guard} is {moves} away"),
                None => print!("  {guard} hears nothing"),
            }
        }
        println!();
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut world = World::new()?;
    for frame in 0..100 {
        world.play_frame(frame)?;
        if world.guards.contains(&world.player) {
            println!("caught");
            break;
        }
    }
    Ok(())
}
