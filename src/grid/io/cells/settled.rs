//! The ASCII characters that can tell the [inventory](super::inventory) nothing new.
//!
//! Their classes are looked up, and a row that has no others is read 64 cells at a time.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::legend::{Class, Legend};
use super::value::Value;
use super::weights;
use crate::base::{Isa, with_isa};

/// Cells compared at once.
const BLOCK: usize = 64;

#[derive(Debug)]
pub(super) struct Settled {
    classes: [Option<Class>; 128],
    /// Those that can be taken many at a time.
    bytes: Vec<(u8, Class)>,
    isa: Isa,
}

impl Settled {
    pub fn new() -> Self {
        Self { classes: [None; 128], bytes: Vec::new(), isa: Isa::best() }
    }

    #[inline]
    pub fn class(&self, value: Value) -> Option<Class> {
        *self.classes.get(value.as_character()? as usize)?
    }

    pub fn bytes(&self) -> &[(u8, Class)] {
        &self.bytes
    }

    pub fn add(&mut self, value: Value, legend: &Legend) {
        let Some(character) = value.as_character().filter(char::is_ascii) else { return };
        let (byte, class) = (character as u8, legend.class(value));
        self.classes[usize::from(byte)] = Some(class);
        // These may be cells in one grid, and part of the layout in the next.
        let may_punctuate = byte.is_ascii_control() || b",;\"".contains(&byte);
        if !may_punctuate && weights::of_byte(byte, legend).is_some() {
            self.bytes.push((byte, class));
        }
    }

    /// Adds a row of bits to `walls`, if all the `cells` are settled. Returns whether they are.
    pub fn push_walls(&self, cells: &[u8], blank_is_cell: bool, walls: &mut Vec<u8>) -> bool {
        let start = walls.len();
        walls.resize(start + 8 * cells.len().div_ceil(BLOCK), 0);
        let words = walls[start..].as_chunks_mut().0;
        let is_clean =
            with_isa!(self.isa, simd => self.find_walls(simd, cells, blank_is_cell, words));
        walls.truncate(start + if is_clean { cells.len().div_ceil(8) } else { 0 });
        is_clean
    }

    #[inline(always)]
    fn find_walls<S: Simd>(
        &self,
        simd: S,
        cells: &[u8],
        blank_is_cell: bool,
        words: &mut [[u8; 8]],
    ) -> bool {
        for (block, walls) in cells.chunks(BLOCK).zip(words) {
            let bytes = load(simd, block);
            let (mut known, mut word) = (0, 0);
            for &(kind, class) in &self.bytes {
                if kind != b' ' || blank_is_cell {
                    let found = bytes.simd_eq(kind).to_bitmask();
                    known |= found;
                    word |= found * u64::from(class.is_wall);
                }
            }
            if known != u64::MAX >> (BLOCK - block.len()) {
                return false;
            }
            *walls = word.to_le_bytes();
        }
        true
    }

    /// Sets a bit in `row` for each of the `cells` that is `kind`. Returns whether any is.
    pub fn find(&self, kind: u8, cells: &[u8], row: &mut [u8]) -> bool {
        let mut any = 0;
        with_isa!(self.isa, simd => {
            for (block, word) in cells.chunks(BLOCK).zip(row.chunks_mut(BLOCK / 8)) {
                let found = load(simd, block).simd_eq(kind).to_bitmask();
                if found != 0 {
                    word.iter_mut().zip(found.to_le_bytes()).for_each(|(bits, new)| *bits |= new);
                    any |= found;
                }
            }
        });
        any != 0
    }
}

/// A short block is filled up with NULs, which equal no kind.
#[inline(always)]
fn load<S: Simd>(simd: S, block: &[u8]) -> u8x64<S> {
    if block.len() == BLOCK {
        return u8x64::from_slice(simd, block);
    }
    let mut padded = [0; BLOCK];
    padded[..block.len()].copy_from_slice(block);
    u8x64::from_slice(simd, &padded)
}
