//! The library's answers about some grids, in a buffer of their type.

use std::mem::discriminant;
use std::ops::Range;

use wallfall::grid::{AnswerType, Batch, Query, Question, Routes, Rules, RulesError, SizeError};

use super::number::Number;

pub enum Answers {
    Bool(Vec<bool>),
    I32(Vec<i32>),
    U32(Vec<u32>),
    F32(Vec<f32>),
    F64(Vec<f64>),
    Routes(Routes),
}

/// Matches [`Answers`], with one arm for numbers of every type.
macro_rules! match_answers {
    ($answers:expr, $numbers:pat => $of_numbers:expr, $routes:pat => $of_routes:expr $(,)?) => {
        match $answers {
            Answers::Bool($numbers) => $of_numbers,
            Answers::I32($numbers) => $of_numbers,
            Answers::U32($numbers) => $of_numbers,
            Answers::F32($numbers) => $of_numbers,
            Answers::F64($numbers) => $of_numbers,
            Answers::Routes($routes) => $of_routes,
        }
    };
}

pub(super) use match_answers;

impl Default for Answers {
    fn default() -> Self {
        Self::none(AnswerType::I32)
    }
}

impl Answers {
    pub fn none(of_type: AnswerType) -> Self {
        match of_type {
            AnswerType::Bool => Self::Bool(Vec::new()),
            AnswerType::I32 => Self::I32(Vec::new()),
            AnswerType::U32 => Self::U32(Vec::new()),
            AnswerType::F32 => Self::F32(Vec::new()),
            AnswerType::F64 => Self::F64(Vec::new()),
            AnswerType::Route => Self::Routes(Routes::default()),
        }
    }

    /// Becomes the answers about some `grids` of `query`, in the memory that it has if it can.
    pub fn ask(
        &mut self,
        question: Question,
        rules: &Rules,
        query: Query<'_>,
        grids: Range<usize>,
    ) -> Result<(), RulesError> {
        let empty = Self::none(question.answer_type(rules, &query)?);
        if discriminant(self) != discriminant(&empty) {
            *self = empty;
        }
        let batch = Batch::of(rules, query.only(grids.clone()));
        let places = grids.len() * if question.is_per_cell() { query.size().cells() } else { 1 };
        match_answers!(self,
            numbers => batch.ask(question, resize(numbers, places)?),
            routes => batch.ask(question, routes),
        )
    }

    /// The answers to [`Question::Route`].
    pub fn routes(&self) -> &Routes {
        let Self::Routes(routes) = self else { unreachable!("routes were asked for") };
        routes
    }

    /// Replaces each matrix of distances, of so many `cells`, with its greatest. That is none unless
    /// as many cells are reached as are `free`.
    pub fn keep_farthest(&mut self, cells: usize, free: impl Fn(usize) -> usize) {
        fn reduce<T: Number>(all: &mut Vec<T>, cells: usize, free: impl Fn(usize) -> usize) {
            for index in 0..all.len() / cells {
                let matrix = || all[index * cells..][..cells].iter().copied();
                let is_whole = matrix().filter(|total| !total.is_none()).count() == free(index);
                let greater = |most: T, total: T| if total > most { total } else { most };
                let none = matrix().find(|total| total.is_none()).filter(|_| !is_whole);
                all[index] = none.unwrap_or_else(|| matrix().fold(T::zeroed(), greater));
            }
            all.truncate(all.len() / cells);
        }
        match_answers!(self,
            distances => reduce(distances, cells, free),
            _ => unreachable!("distances were asked for"),
        );
    }
}

/// A matrix for a very large grid may be more than the system has.
fn resize<T: bytemuck::Zeroable>(numbers: &mut Vec<T>, len: usize) -> Result<&mut [T], SizeError> {
    if len > numbers.capacity() {
        *numbers = bytemuck::try_zeroed_vec(len)
            .map_err(|()| SizeError::OutOfMemory { bytes: len * size_of::<T>() })?;
    }
    numbers.resize_with(len, T::zeroed);
    Ok(numbers)
}
