//! The library's answers about some grids, in a buffer of their type.

use std::mem::discriminant;

use wallfall::grid::{AnswerType, Batch, Query, Question, Routes, Rules, RulesError, SizeError};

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

    /// Becomes the answers about the first `grids` of `query`, in the memory that it has if it can.
    pub fn ask(
        &mut self,
        question: Question,
        rules: &Rules,
        query: Query<'_>,
        grids: usize,
    ) -> Result<(), RulesError> {
        let empty = Self::none(question.answer_type(rules, &query)?);
        if discriminant(self) != discriminant(&empty) {
            *self = empty;
        }
        let batch = Batch::of(rules, query.only(0..grids));
        let places = grids * if question.is_per_cell() { query.size().cells() } else { 1 };
        match_answers!(self,
            numbers => batch.ask(question, resize(numbers, places)?),
            routes => batch.ask(question, routes),
        )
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
