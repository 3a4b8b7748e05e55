//! The caller's place for answers.

use std::ops::Range;

use super::Routes;

/// Where the answers to a [`Question`](super::Question) go: one for each grid, or one for each cell
/// in reading order, a grid after another. `into` makes it from a slice, or from [`Routes`].
#[derive(Debug)]
#[allow(missing_docs, reason = "see `AnswerType`")]
pub enum Answers<'a> {
    Bool(&'a mut [bool]),
    I32(&'a mut [i32]),
    U32(&'a mut [u32]),
    F32(&'a mut [f32]),
    F64(&'a mut [f64]),
    Routes(&'a mut Routes),
}

/// The kind of [`Answers`] that a question [needs](super::Question::answer_type).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnswerType {
    /// Yes or no.
    Bool,
    /// Counts, labels, and totals of integers.
    I32,
    /// Masks of moves.
    U32,
    /// Totals of `f32` weights.
    F32,
    /// Octile lengths, and totals of `f64` weights.
    F64,
    /// Lists of cells.
    Route,
}

macro_rules! slices {
    ($($variant:ident($item:ty)),*) => {
        $(impl<'a> From<&'a mut [$item]> for Answers<'a> {
            fn from(slice: &'a mut [$item]) -> Self {
                Self::$variant(slice)
            }
        })*

        impl Answers<'_> {
            pub(crate) fn answer_type(&self) -> AnswerType {
                match self {
                    $(Self::$variant(_) => AnswerType::$variant,)*
                    Self::Routes(_) => AnswerType::Route,
                }
            }

            /// How many places there are. Routes have no set number.
            pub(crate) fn places(&self) -> Option<usize> {
                match self {
                    $(Self::$variant(slice) => Some(slice.len()),)*
                    Self::Routes(_) => None,
                }
            }

            /// Lends some of the places, or all the routes.
            pub(crate) fn slice(&mut self, places: Range<usize>) -> Answers<'_> {
                match self {
                    $(Self::$variant(slice) => Answers::$variant(&mut slice[places]),)*
                    Self::Routes(routes) => Answers::Routes(routes),
                }
            }

            /// Takes the first `len` places away. Routes have none to take.
            pub(crate) fn split_off(&mut self, len: usize) -> Option<Self> {
                match self {
                    $(Self::$variant(slice) => slice.split_off_mut(..len).map(Self::$variant),)*
                    Self::Routes(_) => None,
                }
            }
        }
    };
}

slices!(Bool(bool), I32(i32), U32(u32), F32(f32), F64(f64));

impl<'a> From<&'a mut Routes> for Answers<'a> {
    fn from(routes: &'a mut Routes) -> Self {
        Self::Routes(routes)
    }
}
