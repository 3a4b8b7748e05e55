//! Grids drawn as images, a pixel to a cell.

mod png;
mod pnm;

use std::sync::Arc;

use super::cells::legend::Mark;
use super::cells::rows::Rows;
use super::cells::value::Value;
use super::error::at_byte;
use super::lines::Input;
use super::note::Notes;
use super::run::RunBuffer;
use super::signature::Format;
use super::{Problem, ReadError};
use crate::base::npy::{Interval, Number};
use crate::grid::{Size, memory};

/// The most bytes of a decoded image.
const MAX_BYTES: usize = 1 << 30;

struct Image {
    size: Size,
    /// Grey, grey and alpha, RGB or RGBA, row by row.
    samples: Vec<u8>,
    channels: usize,
    /// Whether a sample has two bytes, the high one first.
    is_wide: bool,
    /// The grey values of the two extremes. In a PBM file, black is 1.
    black: u16,
    white: u16,
}

/// The images of an input: one PNG, or any number of PNMs.
pub(super) struct Images {
    pub format: Format,
    /// Whether nothing is listed, so that each image's dark tone is its walls.
    pub is_two_tone: bool,
    pub is_many: bool,
}

impl Images {
    /// Adds the image that follows `done` others to `runs`, and counts it; none at the end.
    pub fn read(
        &self,
        input: &mut Input,
        rows: &mut Rows,
        notes: &mut Notes,
        runs: &mut Vec<RunBuffer>,
        done: u64,
    ) -> Result<u64, ReadError> {
        let offset = input.scanner.position().offset;
        let refuse = |problem| at_byte(offset, problem);
        rows.legend.check_values().map_err(refuse)?;
        let image = match self.format {
            Format::Png if done == 0 => png::decode(input)?,
            Format::Pnm if done == 0 || self.is_many && pnm::is_next(input)? => pnm::decode(input)?,
            Format::Pnm if pnm::is_next(input)? => return Err(refuse(Problem::SeveralGrids)),
            _ => return Ok(0),
        };
        match image.is_hidden_by_transparency() {
            true if self.is_two_tone => return Err(refuse(Problem::Transparency)),
            true => notes.values("took transparent pixels as white, like all the others".into()),
            false => {}
        }
        let is_of_bytes = |range: &Interval| range.high <= u8::MAX.into();
        if image.is_wide
            && !rows.legend.ranges.is_empty()
            && rows.legend.ranges.iter().all(is_of_bytes)
        {
            let (white, dark) = (image.white, image.dark_tones());
            notes.values(format!(
                "this image has 16 bits a sample: white is {white}, and the dark half is {dark}"
            ));
        }
        if self.is_two_tone {
            let dark = image.dark_tone(rows).map_err(refuse)?;
            Arc::make_mut(&mut rows.legend).assume_walls(dark);
        }
        push_pixels(&image, rows, refuse)?;
        rows.finish(runs, refuse).map(|_| 1)
    }
}

fn push_pixels(
    image: &Image,
    rows: &mut Rows,
    refuse: impl Fn(Problem) -> ReadError + Copy,
) -> Result<(), ReadError> {
    for pixel in image.pixels() {
        // A colour is in a range if its brightest channel is.
        let brightness = image.brightness(pixel);
        let is_in_range = rows.legend.ranges.iter().any(|range| range.contains(brightness));
        let is_tone = is_in_range && !rows.legend.is_mark(pixel);
        rows.push(if is_tone { Value::Number(brightness) } else { pixel }, 0..0, refuse)?;
        if rows.len == image.size.columns() {
            rows.end_row(0).map_err(refuse)?;
        }
    }
    Ok(())
}

impl Image {
    /// An image with room for its samples, if it is within the limits.
    fn new(height: usize, width: usize, channels: usize, white: u16) -> Result<Self, ReadError> {
        let too_large = |error| at_byte(0, Problem::Size(error));
        let size = Size::new(height, width).map_err(too_large)?;
        let mut image =
            Self { size, samples: Vec::new(), channels, is_wide: white > 255, black: 0, white };
        let bytes = image.bytes();
        if bytes > MAX_BYTES {
            return Err(at_byte(0, Problem::TooLarge { what: "an image", limit: MAX_BYTES }));
        }
        memory::reserve(&mut image.samples, bytes).map_err(too_large)?;
        Ok(image)
    }

    fn pixel_bytes(&self) -> usize {
        self.channels << u8::from(self.is_wide)
    }

    fn bytes(&self) -> usize {
        self.size.cells().saturating_mul(self.pixel_bytes())
    }

    /// The darker half of its tones, as a range.
    fn dark_tones(&self) -> String {
        format!("0..{}", self.white / 2)
    }

    /// Whether its pixels differ, but only in their transparency.
    fn is_hidden_by_transparency(&self) -> bool {
        let alpha = |pixel: &[u8]| pixel[pixel.len() - 1];
        let mut alphas = self.samples.chunks_exact(self.pixel_bytes()).map(alpha);
        let white = Value::Number(Number::Integer(self.white.into()));
        self.channels.is_multiple_of(2)
            && self.pixels().all(|pixel| pixel == white)
            && alphas.next().is_some_and(|first| alphas.any(|alpha| alpha != first))
    }

    /// As they look on white paper.
    fn pixels(&self) -> impl Iterator<Item = Value> {
        let white = u32::from(self.white);
        self.samples.chunks_exact(self.pixel_bytes()).map(move |pixel| {
            let sample = |at: usize| match self.is_wide {
                true => u32::from(u16::from_be_bytes([pixel[2 * at], pixel[2 * at + 1]])),
                false => u32::from(pixel[at]),
            };
            let alpha = self.channels.is_multiple_of(2).then(|| sample(self.channels - 1));
            let shown =
                |at| alpha.map_or(sample(at), |alpha| white - (white - sample(at)) * alpha / white);
            match (self.channels > 2).then(|| [0, 1, 2].map(shown)) {
                Some(colour) if colour != [colour[0]; 3] => {
                    Value::Colour(colour.map(|c| (c * 255 / white) as u8))
                }
                _ => Value::Number(Number::Integer(shown(0).into())),
            }
        })
    }

    /// A grey pixel's sample, or the greatest of another's.
    fn brightness(&self, pixel: Value) -> Number {
        match pixel {
            Value::Colour([red, green, blue]) => {
                Number::Float(f64::from(red.max(green).max(blue)) * f64::from(self.white) / 255.0)
            }
            grey => grey.as_number().unwrap_or(0.into()),
        }
    }

    /// From 0 for black to 1 for white.
    fn lightness(&self, tone: Value) -> f64 {
        let (black, white) = (f64::from(self.black), f64::from(self.white));
        match tone {
            // The luma of Rec. 601.
            Value::Colour(rgb) => rgb
                .iter()
                .zip([0.299, 0.587, 0.114])
                .map(|(&c, weight)| f64::from(c) * weight / 255.0)
                .sum(),
            grey => (grey.as_number().map_or(black, Number::to_f64) - black) / (white - black),
        }
    }

    /// The darker of two tones, or a lone tone that is dark. Marks do not count.
    fn dark_tone(&self, rows: &mut Rows) -> Result<Option<Value>, Problem> {
        let mut tones = Vec::new();
        for pixel in self.pixels().filter(|&pixel| !rows.legend.is_mark(pixel)) {
            tones.extend(Some(pixel).filter(|pixel| !tones.contains(pixel)));
            if tones.len() > 2 {
                // The third tone may be a mark that was mistyped.
                let is_absent = |mark: &&Mark| {
                    mark.is_required && !self.pixels().any(|pixel| pixel == mark.value)
                };
                if let Some(mark) = rows.legend.marks.iter().find(is_absent) {
                    return Err(Problem::MarkAbsent(mark.value.to_string()));
                }
                self.pixels().for_each(|pixel| _ = rows.inventory.add(pixel, &rows.legend));
                return Err(
                    rows.walls_needed("the image has more than two tones", Some(self.dark_tones()))
                );
            }
        }
        tones.sort_by(|&a, &b| self.lightness(a).total_cmp(&self.lightness(b)));
        Ok(tones
            .first()
            .copied()
            .filter(|&darkest| tones.len() == 2 || self.lightness(darkest) < 0.5))
    }
}
