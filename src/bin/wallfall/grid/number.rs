//! Numbers as text. There can be a billion, so they go round `std::fmt`.

use std::fmt;
use std::io::Write;

use wallfall::grid::Point;
use wallfall::npy;

/// What an answer, or a cell of one, can be. Only totals can be none, or have anything added.
pub trait Number: npy::Item + bytemuck::Zeroable + PartialOrd + Send + 'static {
    /// Appends it, and then `end`.
    fn push_to(self, text: &mut Vec<u8>, end: u8);

    /// Appends each of `numbers`, and `end` after each.
    fn push_all(numbers: &[Self], text: &mut Vec<u8>, end: u8) {
        numbers.iter().for_each(|number| number.push_to(text, end));
    }

    /// Whether it is the -1 that stands for no route.
    fn is_none(self) -> bool {
        false
    }

    /// The sum, if it fits. None stays none.
    fn plus(self, _more: i32) -> Option<Self> {
        Some(self)
    }

    /// Appends the sum, and then `end`.
    fn push_plus(self, _more: i32, text: &mut Vec<u8>, end: u8) {
        self.push_to(text, end);
    }
}

impl Number for bool {
    fn push_to(self, text: &mut Vec<u8>, end: u8) {
        text.extend_from_slice(&[b'0' + u8::from(self), end]);
    }
}

impl Number for i32 {
    /// It must be a count, or -1.
    #[inline(always)]
    fn push_to(self, text: &mut Vec<u8>, end: u8) {
        match Word::of_count(self, end) {
            Some(word) => word.push_to(text),
            None => push_long(self, text, end),
        }
    }

    fn push_all(numbers: &[Self], text: &mut Vec<u8>, end: u8) {
        let long = push_words(numbers, text, |number| Word::of_count(number, end));
        long.iter().for_each(|number| number.push_to(text, end));
    }

    fn is_none(self) -> bool {
        self < 0
    }

    fn plus(self, more: i32) -> Option<Self> {
        if self.is_none() { Some(self) } else { self.checked_add(more) }
    }

    fn push_plus(self, more: i32, text: &mut Vec<u8>, end: u8) {
        push_wide(i64::from(self) + i64::from(more), text, end);
    }
}

impl Number for u32 {
    fn push_to(self, text: &mut Vec<u8>, end: u8) {
        push_wide(self.into(), text, end);
    }
}

/// Floats print with 8 decimals.
macro_rules! floats {
    ($($float:ty),*) => {$(
        impl Number for $float {
            fn push_to(self, text: &mut Vec<u8>, end: u8) {
                if self.is_none() { (-1).push_to(text, end) } else { self.push_plus(0, text, end) }
            }

            fn is_none(self) -> bool {
                self < 0.0
            }

            fn plus(self, more: i32) -> Option<Self> {
                Some(if self.is_none() { self } else { self + more as Self })
            }

            fn push_plus(self, more: i32, text: &mut Vec<u8>, end: u8) {
                push_formatted(format_args!("{:.8}", f64::from(self) + f64::from(more)), text, end);
            }
        }
    )*};
}

floats!(f32, f64);

#[inline]
pub fn push_point(cell: Point, text: &mut Vec<u8>, end: u8) {
    if let Some(word) = Word::of_point(cell, end) {
        return word.push_to(text);
    }
    (cell.row as i32).push_to(text, b',');
    (cell.column as i32).push_to(text, end);
}

/// Appends each of `cells`, and `end` after each.
pub fn push_points(cells: &[Point], text: &mut Vec<u8>, end: u8) {
    let long = push_words(cells, text, |cell| Word::of_point(cell, end));
    long.iter().for_each(|&cell| push_point(cell, text, end));
}

/// Up to eight bytes of text. To copy all eight is cheaper than a branch on how many there are.
#[derive(Clone, Copy)]
struct Word {
    /// The first is the lowest.
    bytes: u64,
    len: usize,
}

impl Word {
    /// One of the [`SHORT`] numbers, and then `end`.
    #[inline(always)]
    fn of_entry(index: usize, end: u8) -> Option<Self> {
        let &(digits, len) = SHORT.get(index)?;
        let bytes = digits | u32::from(end) << (8 * len);
        Some(Self { bytes: bytes.into(), len: usize::from(len) + 1 })
    }

    #[inline(always)]
    fn of_count(count: i32, end: u8) -> Option<Self> {
        Self::of_entry(count.wrapping_add(1) as usize, end)
    }

    #[inline(always)]
    fn of_point(cell: Point, end: u8) -> Option<Self> {
        let row = Self::of_entry(cell.row + 1, b',')?;
        let column = Self::of_entry(cell.column + 1, end)?;
        Some(Self { bytes: row.bytes | column.bytes << (8 * row.len), len: row.len + column.len })
    }

    #[inline(always)]
    fn push_to(self, text: &mut Vec<u8>) {
        let len = text.len() + self.len;
        text.extend_from_slice(&self.bytes.to_le_bytes());
        text.truncate(len);
    }
}

/// Appends the `word` of each item, and returns the items from the first that has none. The length of
/// the text stays in a register, where each push to a `Vec` would wait for the last one's store.
#[inline(always)]
fn push_words<'a, T: Copy>(
    mut items: &'a [T],
    text: &mut Vec<u8>,
    word: impl Fn(T) -> Option<Word>,
) -> &'a [T] {
    let mut len = text.len();
    text.resize(len + size_of::<u64>() * items.len(), 0);
    let room = text.as_mut_slice();
    while let Some((&item, rest)) = items.split_first()
        && let Some(word) = word(item)
    {
        room[len..][..size_of::<u64>()].copy_from_slice(&word.bytes.to_le_bytes());
        len += word.len;
        items = rest;
    }
    text.truncate(len);
    items
}

fn push_wide(number: i64, text: &mut Vec<u8>, end: u8) {
    match i32::try_from(number) {
        Ok(count @ 0..) => count.push_to(text, end),
        _ => push_formatted(format_args!("{number}"), text, end),
    }
}

fn push_formatted(number: fmt::Arguments<'_>, text: &mut Vec<u8>, end: u8) {
    text.write_fmt(number).expect("a Vec takes any bytes");
    text.push(end);
}

/// The digits of -1 to 999, first in the low byte, and how many there are.
static SHORT: [(u32, u8); 1001] = {
    let mut table = [(u32::from_le_bytes(*b"-1\0\0"), 2); 1001];
    let mut number = 0;
    while number < 1000 {
        let (before, len) = if number < 10 { (0, 0) } else { table[number / 10 + 1] };
        let last = b'0' as u32 + number as u32 % 10;
        table[number + 1] = (before | last << (8 * len), len + 1);
        number += 1;
    }
    table
};

#[inline(never)]
fn push_long(number: i32, text: &mut Vec<u8>, end: u8) {
    let (high, low) = (number / 1000, number % 1000);
    let digit = |place: i32| b'0' + (low / place % 10) as u8;
    high.push_to(text, digit(100));
    text.extend_from_slice(&[digit(10), digit(1), end]);
}

#[cfg(test)]
mod tests {
    use super::{Number, Point, push_points};

    #[test]
    fn counts_print_as_the_standard_library_prints_them() {
        let numbers = Vec::from_iter((-1..12_000).chain([999_999, 1_000_000, 7, -1, i32::MAX]));
        let mut text = Vec::new();
        i32::push_all(&numbers, &mut text, b' ');
        let expected: String = numbers.iter().map(|number| format!("{number} ")).collect();
        assert_eq!(text, expected.as_bytes());
    }

    #[test]
    fn cells_print_with_any_number_of_digits() {
        let places = [0, 9, 10, 99, 100, 999, 1000, 12_345];
        for row in places {
            let (cells, mut text) = (places.map(|column| Point::new(row, column)), Vec::new());
            push_points(&cells, &mut text, b' ');
            assert_eq!(text, places.map(|column| format!("{row},{column} ")).concat().as_bytes());
        }
    }
}
