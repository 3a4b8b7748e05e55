//! Memory to read a chunk into.

pub(crate) const PAGE: usize = 4096;

/// Bytes that can also be seen as words, so that binary records are used where they were read.
///
/// They start on a page, as the system's file cache does. On Zen 3 the system's copy is five times
/// slower when the destination lies just past a page boundary, which is where `malloc` puts it.
#[derive(Default)]
pub(crate) struct Buffer {
    padded: Vec<u64>,
    start: usize,
}

impl Buffer {
    /// At least `len` bytes.
    pub fn new(len: usize) -> Self {
        let padded: Vec<u64> = vec![0; (len + PAGE).div_ceil(8)];
        let start = padded.as_ptr().addr().wrapping_neg() % PAGE / 8;
        Self { padded, start }
    }

    pub fn words(&self) -> &[u64] {
        &self.padded[self.start..]
    }

    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.padded[self.start..]
    }

    pub fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(self.words())
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(self.words_mut())
    }
}
