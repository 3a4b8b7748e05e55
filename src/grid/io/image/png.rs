//! PNG images.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use png::{BitDepth, Decoder, DecodingError, Transformations};

use super::Image;
use crate::grid::io::error::at_byte;
use crate::grid::io::lines::Input;
use crate::grid::io::{Problem, ReadError};

pub(super) fn decode(input: &mut Input) -> Result<Image, ReadError> {
    let damaged = |error| match error {
        DecodingError::IoError(error) if error.kind() != io::ErrorKind::UnexpectedEof => {
            error.into()
        }
        error => at_byte(0, Problem::DamagedImage(error.to_string())),
    };
    let mut decoder = Decoder::new(Stream(input));
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    // The least that it can take, before the decoder sets aside anything.
    Image::new(height as usize, width as usize, 1, u8::MAX.into())?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.info().animation_control.is_some() {
        return Err(at_byte(0, Problem::NotAGrid("an animated PNG image")));
    }
    let (colour, depth) = reader.output_color_type();
    let white = if depth == BitDepth::Sixteen { u16::MAX } else { u8::MAX.into() };
    let mut image = Image::new(height as usize, width as usize, colour.samples(), white)?;
    image.samples.resize(image.bytes(), 0);
    reader.next_frame(&mut image.samples).map_err(damaged)?;
    Ok(image)
}

/// The input as the decoder takes it. That asks for `Seek`, though it never seeks.
struct Stream<'a, 'b>(&'a mut Input<'b>);

impl BufRead for Stream<'_, '_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.scanner.fill(1)
    }

    fn consume(&mut self, bytes: usize) {
        self.0.scanner.advance(bytes, 0);
    }
}

impl Read for Stream<'_, '_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}

impl Seek for Stream<'_, '_> {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}
