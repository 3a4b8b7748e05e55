//! Answers that are numbers. There can be a billion, so they go round `std::fmt`.

use std::io::{Result, Write};

use wallfall::grid::{Distances, Grid, Point, Region};

pub fn distance(distance: Option<u32>, output: &mut impl Write) -> Result<()> {
    distance_then(distance, b'\n', output)
}

pub fn points(points: impl IntoIterator<Item = Point>, output: &mut impl Write) -> Result<()> {
    points.into_iter().try_for_each(|Point { row, column }| {
        number_then(row, b',', output)?;
        number_then(column, b'\n', output)
    })
}

pub fn matrix(grid: &Grid, distances: &Distances, output: &mut impl Write) -> Result<()> {
    for row in 0..grid.rows() {
        for column in 0..grid.columns() {
            let end = if column + 1 < grid.columns() { b' ' } else { b'\n' };
            distance_then(distances.get(Point::new(row, column)), end, output)?;
        }
    }
    Ok(())
}

pub fn regions(regions: impl Iterator<Item = Region>, output: &mut impl Write) -> Result<()> {
    let mut sizes: Vec<_> = regions.map(|region| region.size).collect();
    sizes.sort_unstable();
    [sizes.len()].into_iter().chain(sizes).try_for_each(|size| number_then(size, b'\n', output))
}

fn distance_then(distance: Option<u32>, end: u8, output: &mut impl Write) -> Result<()> {
    match distance {
        Some(distance) => number_then(distance as usize, end, output),
        None => output.write_all(&[b'-', b'1', end]),
    }
}

fn number_then(mut number: usize, end: u8, output: &mut impl Write) -> Result<()> {
    let mut text = [end; 21];
    let mut first = text.len() - 1;
    loop {
        first -= 1;
        text[first] = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            return output.write_all(&text[first..]);
        }
    }
}
