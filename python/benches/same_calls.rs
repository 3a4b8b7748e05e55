//! The Rust side of `race.py`: `same_calls QUESTION SIDE FILE` reads boards or grids from the raw
//! bytes of FILE. Then, for each line of its input, it prints the seconds that one call took and
//! the sum of the answers. As in Python, a call allocates its answers.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use std::{env, fs, io};

use wallfall::batch;
use wallfall::grid::{Batch, Grids, Rules, Size};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [question, side, path] = arguments.as_slice() else {
        return Err("usage: same_calls solve|distance SIDE FILE".into());
    };
    let bytes = fs::read(path)?;
    if question == "solve" {
        let boards: Vec<u64> = bytes.as_chunks().0.iter().map(|&b| u64::from_ne_bytes(b)).collect();
        serve(boards.len(), |answers| batch::solve_bools(&boards, answers))
    } else {
        let (rules, side) = (Rules::default(), side.parse()?);
        let walls = Grids::from_bytes(Size::new(side, side)?, &bytes)?;
        let batch = Batch::new(&rules, walls);
        serve(walls.len(), |answers| batch.distance(answers).expect("any rules have distances"))
    }
}

fn serve<T: Copy + Default + Into<i64>>(
    count: usize,
    ask: impl Fn(&mut [T]),
) -> Result<(), Box<dyn Error>> {
    for line in io::stdin().lines() {
        line?;
        let began = Instant::now();
        let mut answers = vec![T::default(); count];
        ask(black_box(&mut answers));
        let seconds = began.elapsed().as_secs_f64();
        println!("{seconds} {}", answers.into_iter().map(Into::into).sum::<i64>());
    }
    Ok(())
}
