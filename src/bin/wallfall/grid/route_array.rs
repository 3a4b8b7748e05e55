//! Routes as one array of cells, padded with -1.
//!
//! Its shape depends on the longest route, so the routes wait in a temporary file until all are known.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use tempfile::SpooledTempFile;
use wallfall::grid::{Point, Routes};
use wallfall::npy::ArrayWriter;

/// Bytes of routes that are kept in memory before the file is made.
const IN_MEMORY: usize = 4 << 20;

pub struct RouteArray {
    /// For each route, how many cells it has, and then their rows and columns.
    spool: BufWriter<SpooledTempFile>,
    routes: u64,
    longest: usize,
}

impl RouteArray {
    pub fn new() -> Self {
        Self { spool: BufWriter::new(SpooledTempFile::new(IN_MEMORY)), routes: 0, longest: 0 }
    }

    pub fn extend(&mut self, routes: &Routes) -> io::Result<()> {
        for route in routes.iter().map(Option::unwrap_or_default) {
            let cells = route.iter().copied().flat_map(coordinates);
            for number in [route.len() as i32].into_iter().chain(cells) {
                self.spool.write_all(&number.to_ne_bytes())?;
            }
            (self.routes, self.longest) = (self.routes + 1, self.longest.max(route.len()));
        }
        Ok(())
    }

    /// The route of a grid that `is_lone` has no first axis.
    pub fn write_to(self, out: &mut impl Write, is_lone: bool) -> io::Result<()> {
        let mut spool = BufReader::new(self.spool.into_inner()?);
        spool.rewind()?;
        let shape = [self.routes, self.longest as u64, 2];
        let mut array = ArrayWriter::new(out, &shape[usize::from(is_lone)..])?;
        let (mut len, mut route) = (0_i32, vec![0_i32; 2 * self.longest]);
        for _ in 0..self.routes {
            spool.read_exact(bytemuck::bytes_of_mut(&mut len))?;
            let (cells, padding) = route.split_at_mut(2 * len as usize);
            spool.read_exact(bytemuck::cast_slice_mut(cells))?;
            padding.fill(-1);
            array.write(&route)?;
        }
        array.finish().map(drop)
    }
}

fn coordinates(Point { row, column }: Point) -> [i32; 2] {
    [row as i32, column as i32]
}
