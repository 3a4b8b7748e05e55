//! Writes NumPy arrays of any shape as a stream, in C order.
//!
//! ```
//! use std::io::Cursor;
//! use wallfall::npy::ArrayWriter;
//!
//! // The shape is known, so the destination may be a pipe.
//! let mut known = ArrayWriter::new(Vec::new(), &[2, 3])?;
//! known.write(&[0_i32, 1, 2, 3, 4, -1])?;
//!
//! // The first axis is counted as the items come.
//! let mut growing = ArrayWriter::growing(Cursor::new(Vec::new()), &[3])?;
//! growing.write(&[0_i32, 1, 2])?;
//! growing.write(&[3, 4, -1])?;
//!
//! assert_eq!(known.finish()?, growing.finish()?.into_inner());
//! # Ok::<(), std::io::Error>(())
//! ```

use std::io::{self, Seek, SeekFrom, Write};
use std::marker::PhantomData;

use crate::base::npy::MAGIC;

/// NumPy's own limit.
const MAX_AXES: usize = 64;
/// The items start at a multiple of this, so that a memory map of the file is aligned.
const ALIGNMENT: usize = 64;

/// A type that an array can hold: `bool`, an integer of up to 64 bits, or a float.
pub trait Item: sealed::Item {}

mod sealed {
    pub trait Item: bytemuck::NoUninit {
        /// As NumPy spells it.
        const DTYPE: &str;
    }
}

macro_rules! items {
    ($($item:ty = $dtype:literal),*) => {$(
        impl Item for $item {}
        impl sealed::Item for $item {
            const DTYPE: &str = $dtype;
        }
    )*};
}

items!(bool = "|b1", i8 = "|i1", u8 = "|u1", i16 = "<i2", u16 = "<u2", i32 = "<i4", u32 = "<u4");
items!(i64 = "<i8", u64 = "<u8", f32 = "<f4", f64 = "<f8");

/// Writes one array of `T` as an `.npy` file. Call [`finish`](Self::finish) after the last item.
#[derive(Debug)]
pub struct ArrayWriter<W, T> {
    out: W,
    header: Header<W>,
    items: u64,
    item: PhantomData<fn(T)>,
}

impl<W: Write, T: Item> ArrayWriter<W, T> {
    /// Starts an array of this `shape`. An empty shape is one item alone.
    ///
    /// # Errors
    ///
    /// If `out` fails, or the shape has more than 64 axes.
    pub fn new(mut out: W, shape: &[u64]) -> io::Result<Self> {
        let header = Header::known::<T>(&mut out, shape)?;
        Ok(Self { out, header, items: 0, item: PhantomData })
    }

    /// Starts an array of shape `(N, inner_shape...)`, and fills N in at the end.
    ///
    /// # Errors
    ///
    /// If `out` fails, or the shape has more than 64 axes.
    pub fn growing(mut out: W, inner_shape: &[u64]) -> io::Result<Self>
    where
        W: Seek,
    {
        let header = Header::growing::<T>(&mut out, inner_shape)?;
        Ok(Self { out, header, items: 0, item: PhantomData })
    }

    /// Appends any number of items. Each call writes through.
    ///
    /// # Errors
    ///
    /// If the destination fails.
    pub fn write(&mut self, items: &[T]) -> io::Result<()> {
        self.items += items.len() as u64;
        let bytes: &[u8] = bytemuck::cast_slice(items);
        if cfg!(target_endian = "little") {
            return self.out.write_all(bytes);
        }
        let swapped = bytes.chunks(size_of::<T>()).flat_map(|item| item.iter().rev());
        self.out.write_all(&swapped.copied().collect::<Vec<u8>>())
    }

    /// The destination, for flushing it.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.out
    }

    /// Completes the file, flushes it, and gives the destination back.
    ///
    /// # Errors
    ///
    /// If the destination fails, or the items written do not fill the shape exactly.
    pub fn finish(mut self) -> io::Result<W> {
        self.header.finish(&mut self.out, self.items)?;
        self.out.flush()?;
        Ok(self.out)
    }
}

type SeekFn<W> = fn(&mut W, SeekFrom) -> io::Result<u64>;

/// A header that has been written, and awaits the number of items.
#[derive(Debug)]
pub(crate) struct Header<W> {
    dtype: &'static str,
    shape: Vec<u64>,
    /// If the first axis is still unknown: the header's offset, and the way back to it.
    patch: Option<(u64, SeekFn<W>)>,
}

impl<W: Write> Header<W> {
    pub fn known<T: Item>(out: &mut W, shape: &[u64]) -> io::Result<Self> {
        if shape.len() > MAX_AXES {
            return Err(invalid(format!("an array has at most {MAX_AXES} axes")));
        }
        let header = Self { dtype: T::DTYPE, shape: shape.to_vec(), patch: None };
        out.write_all(&header.to_bytes())?;
        Ok(header)
    }

    pub fn growing<T: Item>(out: &mut W, inner_shape: &[u64]) -> io::Result<Self>
    where
        W: Seek,
    {
        let patch = Some((out.stream_position()?, W::seek as SeekFn<W>));
        Ok(Self { patch, ..Self::known::<T>(out, &[&[0], inner_shape].concat())? })
    }

    pub fn finish(mut self, out: &mut W, items: u64) -> io::Result<()> {
        let product = |axes: &[u64]| axes.iter().copied().fold(1, u64::saturating_mul);
        if let Some((start, seek)) = self.patch {
            self.shape[0] = items.checked_div(product(&self.shape[1..])).unwrap_or(0);
            let end = seek(out, SeekFrom::Current(0))?;
            seek(out, SeekFrom::Start(start))?;
            out.write_all(&self.to_bytes())?;
            seek(out, SeekFrom::Start(end))?;
        }
        if product(&self.shape) != items {
            return Err(invalid(format!("{items} items are no array of shape {:?}", self.shape)));
        }
        Ok(())
    }

    /// Format version 1. The length leaves room for any first axis, so that it can be patched.
    fn to_bytes(&self) -> Vec<u8> {
        const PREAMBLE_LEN: usize = MAGIC.len() + 4;
        const MAX_DIGITS: usize = u64::MAX.ilog10() as usize + 1;
        let axes: Vec<String> = self.shape.iter().map(u64::to_string).collect();
        let (dtype, comma) = (self.dtype, if axes.len() == 1 { "," } else { "" });
        let dictionary = format!(
            "{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({}{comma}), }}",
            axes.join(", ")
        );
        let longest = dictionary.len() + MAX_DIGITS - axes.first().map_or(0, String::len);
        let len = (PREAMBLE_LEN + longest + 1).next_multiple_of(ALIGNMENT) - PREAMBLE_LEN;
        let padded = format!("{dictionary:<0$}\n", len - 1);
        [MAGIC, &[1, 0], &(len as u16).to_le_bytes(), padded.as_bytes()].concat()
    }
}

fn invalid(message: String) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidInput, message)
}
