//! Joins the answers about runs of grids into one text or one array.

use std::io::{Seek, Write};

use anyhow::{Context, Result, bail};
use wallfall::grid::{Routes, Size};
use wallfall::npy::ArrayWriter;

use super::number::Number;
use super::question::Print;
use super::route_array::RouteArray;
use crate::io::output::{Content, Output, OutputFlag};
use crate::io::report;
use crate::io::sink::Sink;

/// The answers about one run of grids, in buffers that a thread reuses.
#[derive(Default)]
pub struct Part<T> {
    pub grids: u64,
    pub size: Option<Size>,
    pub numbers: Vec<T>,
    pub routes: Routes,
    /// Each matrix or picture in it comes after a blank line.
    pub text: Vec<u8>,
    pub has_free_start: bool,
    /// Why the run has no answers.
    pub fault: Option<String>,
}

pub struct Printer<T> {
    print: Print,
    /// It moves into `array` once the shape is known.
    output: Option<Output>,
    array: Option<(ArrayWriter<Output, T>, Size)>,
    as_array: bool,
    routes: Option<RouteArray>,
    grids: u64,
    has_free_start: bool,
}

impl<T: Number> Printer<T> {
    pub fn of_text(print: Print, output: &OutputFlag) -> Result<Self> {
        Ok(Self::new(print, output.open(Content::Text)?, false))
    }

    /// `known` is how many grids will come, and their size.
    pub fn of_array(print: Print, output: &OutputFlag, known: Option<(u64, Size)>) -> Result<Self> {
        let content = if known.is_some() { Content::Npy } else { Content::GrowingNpy };
        let mut printer = Self::new(print, output.open(content)?, true);
        if let Some((grids, size)) = known {
            printer.begin_array(Some(grids), size)?;
        }
        Ok(printer)
    }

    pub fn of_routes(output: &OutputFlag) -> Result<Self> {
        let printer = Self::new(Print::Route, output.open(Content::Npy)?, false);
        Ok(Self { routes: Some(RouteArray::new()), ..printer })
    }

    fn new(print: Print, output: Output, as_array: bool) -> Self {
        Self {
            print,
            output: Some(output),
            array: None,
            as_array,
            routes: None,
            grids: 0,
            has_free_start: false,
        }
    }

    /// Writes the header, unless that has been done.
    fn begin_array(&mut self, grids: Option<u64>, size: Size) -> Result<()> {
        if let (Some(output), None) = (&mut self.output, grids) {
            output.stream_position()?;
        }
        let Some(output) = self.output.take() else { return Ok(()) };
        let shape = [grids.unwrap_or(0), size.rows() as u64, size.columns() as u64];
        let shape = &shape[..if self.print.is_matrix() { 3 } else { 1 }];
        let array = match grids {
            Some(_) => ArrayWriter::new(output, shape),
            None => ArrayWriter::growing(output, &shape[1..]),
        };
        self.array = Some((array.expect("the output can seek, and buffers the header"), size));
        Ok(())
    }

    pub fn commit(mut self) -> Result<()> {
        if self.grids > 0 && !self.has_free_start {
            report::note("the start is a wall in every grid; see --start, --open and --wall");
        }
        if let Some(routes) = self.routes.take() {
            routes.write_to(self.output())?;
        } else if self.as_array {
            self.begin_array(Some(0), Size::new(1, 1)?)?;
        }
        let array = self.array.map(|(array, _)| array.finish()).transpose()?;
        Output::commit_all(array.or(self.output))
    }
}

impl<T: Number> Sink for Printer<T> {
    type Part = Part<T>;

    fn deliver(&mut self, part: &Part<T>) -> Result<()> {
        let (number, size) = (self.grids + 1, part.size.expect("a run has grids"));
        if let Some(fault) = &part.fault {
            bail!("grid {number}: {fault}");
        }
        if let Some(routes) = &mut self.routes {
            routes.extend(&part.routes).context("cannot keep the routes in a temporary file")?;
        } else if self.as_array {
            self.begin_array(None, size)?;
        }
        match &mut self.array {
            Some((_, first)) if self.print.is_matrix() && size != *first => bail!(
                "grid {number} is {size}, and those before it {first}; an array has one size, so write text"
            ),
            Some((array, _)) => array.write(&part.numbers)?,
            None => {
                let text = part.text.as_slice();
                let is_block = self.print.is_matrix() || self.print == Print::Picture;
                let skipped = usize::from(is_block && number == 1);
                self.output().write_all(&text[skipped..])?;
            }
        }
        self.grids += part.grids;
        self.has_free_start |= part.has_free_start;
        Ok(())
    }

    fn output(&mut self) -> &mut Output {
        let array = self.array.as_mut().map(|(array, _)| array.get_mut());
        array.or(self.output.as_mut()).expect("it is in one place or the other")
    }
}
