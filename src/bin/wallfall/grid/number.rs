//! Numbers as text. There can be a billion, so they go round `std::fmt`.

use std::io::Write;

use wallfall::grid::Point;
use wallfall::npy;

/// What an answer, or a cell of one, can be.
pub trait Number: npy::Item + Default + Send {
    /// Appends it, and then `end`.
    fn push_to(self, text: &mut Vec<u8>, end: u8);
}

impl Number for bool {
    fn push_to(self, text: &mut Vec<u8>, end: u8) {
        text.extend_from_slice(&[b'0' + u8::from(self), end]);
    }
}

/// A count, or -1.
impl Number for i32 {
    #[inline]
    fn push_to(self, text: &mut Vec<u8>, end: u8) {
        let Some(&(digits, len)) = SHORT.get(self.wrapping_add(1) as usize) else {
            return push_long(self, text, end);
        };
        // A copy of one length is cheaper than a branch on the number of digits.
        let bytes = (digits | u32::from(end) << (8 * len)).to_le_bytes();
        text.extend_from_slice(&bytes);
        text.truncate(text.len() - bytes.len() + usize::from(len) + 1);
    }
}

/// An octile length, or -1.
impl Number for f64 {
    fn push_to(self, text: &mut Vec<u8>, end: u8) {
        let decimals = if self < 0.0 { 0 } else { 8 };
        write!(text, "{self:.decimals$}{}", char::from(end)).expect("a Vec takes any bytes");
    }
}

pub fn push_point(Point { row, column }: Point, text: &mut Vec<u8>, end: u8) {
    (row as i32).push_to(text, b',');
    (column as i32).push_to(text, end);
}

/// Appends `items` with spaces between, as one line.
pub fn push_line<T>(
    items: impl IntoIterator<Item = T>,
    push: impl Fn(T, &mut Vec<u8>, u8),
    text: &mut Vec<u8>,
) {
    items.into_iter().for_each(|item| push(item, text, b' '));
    text.pop_if(|last| *last == b' ');
    text.push(b'\n');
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

fn push_long(number: i32, text: &mut Vec<u8>, end: u8) {
    let (high, low) = (number / 1000, number % 1000);
    let digit = |place: i32| b'0' + (low / place % 10) as u8;
    high.push_to(text, digit(100));
    text.extend_from_slice(&[digit(10), digit(1), end]);
}

#[cfg(test)]
mod tests {
    use super::Number;

    #[test]
    fn counts_print_as_the_standard_library_prints_them() {
        for number in (-1..12_000).chain([999_999, 1_000_000, 1_002_003, i32::MAX]) {
            let mut text = Vec::new();
            number.push_to(&mut text, b' ');
            assert_eq!(text, format!("{number} ").as_bytes());
        }
    }
}
