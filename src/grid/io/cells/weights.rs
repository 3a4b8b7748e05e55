//! Collects weights in the narrowest type that holds them.

use std::mem;

use super::legend::Legend;
use super::value::Value;
use crate::base::npy::{Dtype, Kind, Number};
use crate::grid::io::Problem;
use crate::grid::{Point, Weights, memory};

/// The memory behind [`Weights`].
#[derive(Clone, Debug)]
pub(crate) enum WeightList {
    U8(Vec<u8>),
    U32(Vec<u32>),
    F32(Vec<f32>),
    F64(Vec<f64>),
}

/// Evaluates `$body` on the list, whatever its type.
macro_rules! with_list {
    ($weights:expr, $list:ident => $body:expr) => {
        match $weights {
            WeightList::U8($list) => $body,
            WeightList::U32($list) => $body,
            WeightList::F32($list) => $body,
            WeightList::F64($list) => $body,
        }
    };
}

impl Default for WeightList {
    fn default() -> Self {
        Self::U8(Vec::new())
    }
}

impl WeightList {
    /// Empties it, and makes it just wide enough for the weights of the marks. So whether a grid's
    /// weights are floats does not depend on which marks it happens to have.
    pub fn reset(&mut self, legend: &Legend) {
        self.replace_with_bytes(legend, Vec::clear);
    }

    pub fn view(&self) -> Weights<'_> {
        match self {
            Self::U8(list) => Weights::U8(list),
            Self::U32(list) => Weights::U32(list),
            Self::F32(list) => Weights::F32(list),
            Self::F64(list) => Weights::F64(list),
        }
    }

    pub fn is_float(&self) -> bool {
        matches!(self, Self::F32(_) | Self::F64(_))
    }

    /// Makes room for `more`.
    pub fn reserve(&mut self, more: usize) -> Result<(), Problem> {
        with_list!(self, list => memory::reserve(list, list.len() + more)).map_err(Problem::Size)
    }

    /// Adds the weight of `cell`.
    #[inline]
    pub fn push(&mut self, weight: Number, cell: Point) -> Result<(), Problem> {
        if weight.is_nan() || weight < 0.into() {
            return Err(Problem::Weight { cell, found: weight.to_string() });
        }
        // It must not saturate yet, since a later weight may make floats of all.
        let is_huge = matches!(weight, Number::Integer(weight) if weight > u32::MAX.into());
        self.widen_for(if is_huge { Number::Float(0.0) } else { weight });
        with_list!(self, list => list.push(weight.to_f64() as _));
        Ok(())
    }

    /// Makes integers again of what were all [pushed](Self::push) as integers.
    pub fn saturate(&mut self) {
        if let Self::F64(list) = self {
            *self = Self::U32(list.iter().map(|&weight| weight as u32).collect());
        }
    }

    pub fn truncate(&mut self, len: usize) {
        with_list!(self, list => list.truncate(len));
    }

    /// Changes one weight to that of a mark.
    pub fn set(&mut self, index: usize, weight: Number) {
        with_list!(self, list => list[index] = weight.to_f64() as _);
    }

    /// Adds the weights of cells that are one byte each, and have an [`of_byte`].
    pub fn extend_from_text(&mut self, text: &[u8], legend: &Legend) {
        if let Self::U8(list) = self {
            return of_text(text, legend, list);
        }
        let mut bytes = Vec::new();
        of_text(text, legend, &mut bytes);
        self.append(&mut Self::U8(bytes));
    }

    /// Moves all of `other` to the end.
    pub fn append(&mut self, other: &mut Self) {
        if let (Self::U8(_), Self::U32(_)) = (&*self, &*other) {
            self.widen_for(Number::Integer(u32::MAX.into()));
        }
        match (self, other) {
            (Self::U8(all), Self::U8(new)) => all.append(new),
            (all, other) => {
                #[allow(clippy::useless_conversion, reason = "only one of the lists is of f64")]
                let new: Vec<f64> =
                    with_list!(other, new => new.drain(..).map(Into::into).collect());
                with_list!(all, all => new.into_iter().for_each(|weight| all.push(weight as _)));
            }
        }
    }

    /// Replaces all with the bytes that `fill` leaves in a buffer, which may hold anything before.
    pub fn replace_with_bytes(&mut self, legend: &Legend, fill: impl FnOnce(&mut Vec<u8>)) {
        let mut bytes = if let Self::U8(bytes) = self { mem::take(bytes) } else { Vec::new() };
        fill(&mut bytes);
        *self = Self::U8(bytes);
        self.widen_for_marks(legend);
    }

    /// Replaces all with the items of an array. If they `are_bytes`, the free ones are below 256.
    pub fn load(
        &mut self,
        dtype: Dtype,
        items: &[u8],
        are_bytes: bool,
        legend: &Legend,
    ) -> Result<(), Problem> {
        let empty = match (dtype.kind, dtype.size) {
            (Kind::Float, 4) => Self::F32(Vec::new()),
            (Kind::Float, _) => Self::F64(Vec::new()),
            _ if are_bytes => Self::U8(Vec::new()),
            _ => Self::U32(Vec::new()),
        };
        if mem::discriminant(self) != mem::discriminant(&empty) {
            *self = empty;
        }
        let len = items.len() / dtype.size;
        with_list!(self, list => list.clear());
        self.reserve(len)?;
        match self {
            Self::U8(list) if dtype.kind == Kind::Bool => {
                list.extend(items.iter().map(|&item| u8::from(item != 0)));
            }
            Self::U8(list) if dtype.size == 1 => list.extend_from_slice(items),
            Self::U8(list) => {
                let lowest = if dtype.big_endian { dtype.size - 1 } else { 0 };
                list.extend(items.chunks_exact(dtype.size).map(|item| item[lowest]));
            }
            Self::F32(list) => {
                let items = items.as_chunks().0.iter().copied();
                match dtype.big_endian {
                    true => list.extend(items.map(f32::from_be_bytes)),
                    false => list.extend(items.map(f32::from_le_bytes)),
                }
            }
            Self::U32(list) => {
                list.resize(len, 0);
                dtype.map(items, list, |item| item as u32);
            }
            Self::F64(list) => {
                list.resize(len, 0.0);
                dtype.map(items, list, |item| item);
            }
        }
        self.widen_for_marks(legend);
        Ok(())
    }

    fn widen_for_marks(&mut self, legend: &Legend) {
        legend
            .marks
            .iter()
            .filter_map(|mark| mark.weight)
            .for_each(|weight| self.widen_for(weight));
    }

    #[inline]
    fn widen_for(&mut self, weight: Number) {
        fn widened<T: Copy, U: From<T>>(list: &[T]) -> Vec<U> {
            list.iter().map(|&weight| weight.into()).collect()
        }
        *self = match (&*self, weight) {
            (Self::U8(list), Number::Integer(256..)) => Self::U32(widened(list)),
            (Self::U8(list), Number::Float(_)) => Self::F64(widened(list)),
            (Self::U32(list), Number::Float(_)) => Self::F64(widened(list)),
            _ => return,
        };
    }
}

/// The weight of a cell that is this character, if it fits in a byte.
pub(crate) fn of_byte(byte: u8, legend: &Legend) -> Option<u8> {
    let value = Value::Character(byte.into());
    match legend.weight(value, legend.class(value)) {
        Number::Integer(weight) => weight.try_into().ok(),
        Number::Float(_) => None,
    }
}

/// Appends the [`of_byte`] of each byte of `text` that has one, and anything for the others.
pub(crate) fn of_text(text: &[u8], legend: &Legend, weights: &mut Vec<u8>) {
    let start = weights.len();
    weights.extend(text.iter().map(|&byte| if byte.is_ascii_digit() { byte - b'0' } else { 1 }));
    for mark in legend.marks.iter().filter(|mark| mark.weight.is_some()) {
        let Some(byte) = mark.value.as_byte() else { continue };
        let stated = of_byte(byte, legend).unwrap_or(0);
        for (weight, &cell) in weights[start..].iter_mut().zip(text) {
            *weight = if cell == byte { stated } else { *weight };
        }
    }
}
