//! Numbers as text. There can be a billion, so they go round `std::fmt`.

use std::fmt;
use std::io::Write;

use wallfall::grid::Point;
use wallfall::npy;

/// What an answer, or a cell of one, can be. Only totals can be none, or have anything added.
pub trait Number: npy::Item + bytemuck::Zeroable + PartialOrd + Send + 'static {
    /// Appends it, and then `end`.
    fn push_to(self, text: &mut Vec<u8>, end: u8);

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
        let Some(&digits) = SHORT.get(self.wrapping_add(1) as usize) else {
            return push_long(self, text, end);
        };
        let (bytes, len) = ended(digits, end);
        push_first(bytes.to_le_bytes(), len, text);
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
pub fn push_point(Point { row, column }: Point, text: &mut Vec<u8>, end: u8) {
    let (Some(&row_digits), Some(&column_digits)) = (SHORT.get(row + 1), SHORT.get(column + 1))
    else {
        (row as i32).push_to(text, b',');
        return (column as i32).push_to(text, end);
    };
    // Each copy waits for the length that the last one left, so both numbers go in one.
    let ((first, first_len), (second, second_len)) =
        (ended(row_digits, b','), ended(column_digits, end));
    push_first(
        (u64::from(first) | u64::from(second) << (8 * first_len)).to_le_bytes(),
        first_len + second_len,
        text,
    );
}

/// Some of the [`SHORT`] digits with `end` after them, and how many bytes that is.
#[inline]
fn ended((digits, len): (u32, u8), end: u8) -> (u32, usize) {
    (digits | u32::from(end) << (8 * len), usize::from(len) + 1)
}

/// A copy of one length is cheaper than a branch on the number of digits.
#[inline]
fn push_first<const N: usize>(bytes: [u8; N], len: usize, text: &mut Vec<u8>) {
    text.extend_from_slice(&bytes);
    text.truncate(text.len() - N + len);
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
    use super::{Number, Point, push_point};

    #[test]
    fn counts_print_as_the_standard_library_prints_them() {
        for number in (-1..12_000).chain([999_999, 1_000_000, 1_002_003, i32::MAX]) {
            let mut text = Vec::new();
            number.push_to(&mut text, b' ');
            assert_eq!(text, format!("{number} ").as_bytes());
        }
    }

    #[test]
    fn cells_print_with_any_number_of_digits() {
        let places = [0, 9, 10, 99, 100, 999, 1000, 12_345];
        for (row, column) in places.into_iter().flat_map(|row| places.map(|column| (row, column))) {
            let mut text = Vec::new();
            push_point(Point::new(row, column), &mut text, b' ');
            assert_eq!(text, format!("{row},{column} ").as_bytes());
        }
    }
}
