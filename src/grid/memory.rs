//! Buffers as large as a grid. The system may refuse them, and that is an error, not an abort.

use std::mem;

use bytemuck::Zeroable;

use super::SizeError;

/// `len` zeros. The system supplies a page only when it is first written.
pub(crate) fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>, SizeError> {
    bytemuck::try_zeroed_vec(len).map_err(|()| refusal::<T>(len))
}

/// An empty list with room for `len` items.
pub(crate) fn with_capacity<T>(len: usize) -> Result<Vec<T>, SizeError> {
    let mut list = Vec::new();
    list.try_reserve_exact(len).map_err(|_| refusal::<T>(len))?;
    Ok(list)
}

/// `len` copies of `item`.
pub(super) fn filled<T: Clone>(len: usize, item: T) -> Result<Vec<T>, SizeError> {
    let mut list = with_capacity(len)?;
    list.resize(len, item);
    Ok(list)
}

/// Makes room for `len` items in all.
pub(super) fn reserve<T>(list: &mut Vec<T>, len: usize) -> Result<(), SizeError> {
    list.try_reserve(len.saturating_sub(list.len())).map_err(|_| refusal::<T>(len))
}

/// A buffer that is made when it is first needed.
pub(super) fn get_or_make<T, E>(
    slot: &mut Option<T>,
    make: impl FnOnce() -> Result<T, E>,
) -> Result<&mut T, E> {
    match slot {
        Some(value) => Ok(value),
        None => Ok(slot.insert(make()?)),
    }
}

fn refusal<T>(len: usize) -> SizeError {
    SizeError::OutOfMemory { bytes: len.saturating_mul(size_of::<T>()) }
}

/// The first `len` items of a buffer that never shrinks.
#[inline(always)]
pub(super) fn grow_to<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    #[cold]
    fn grow<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) {
        buffer.resize(len, T::default());
    }
    if buffer.len() < len {
        grow(buffer, len);
    }
    &mut buffer[..len]
}

/// Exchanges two lists. Without LTO, [`mem::swap`] is a call, which is too slow for an inner loop.
#[inline(always)]
pub(super) fn swap<T>(first: &mut Vec<T>, second: &mut Vec<T>) {
    *first = mem::replace(second, mem::take(first));
}
