//! The items of an array: what their bytes mean, and the order that they come in.

use super::{Interval, Number};

/// A type of item that is a real number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Dtype {
    pub kind: Kind,
    /// In bytes: 1, 2, 4 or 8.
    pub size: usize,
    pub big_endian: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Bool,
    Signed,
    Unsigned,
    Float,
}

impl Dtype {
    /// From NumPy's spelling, such as `<f4`. `None` for strings, objects, dates, complex numbers
    /// and long doubles, whose layout depends on the machine that wrote them.
    pub fn parse(spelling: &str) -> Option<Self> {
        let (kind, size) = match spelling.trim_start_matches(['|', '<', '>', '=']).as_bytes() {
            b"b1" | b"?" => (Kind::Bool, &b'1'),
            // The codes of C's types, but for `long`, whose size depends on the machine.
            b"b" => (Kind::Signed, &b'1'),
            b"h" => (Kind::Signed, &b'2'),
            b"i" => (Kind::Signed, &b'4'),
            b"q" => (Kind::Signed, &b'8'),
            b"B" => (Kind::Unsigned, &b'1'),
            b"H" => (Kind::Unsigned, &b'2'),
            b"I" => (Kind::Unsigned, &b'4'),
            b"Q" => (Kind::Unsigned, &b'8'),
            b"e" => (Kind::Float, &b'2'),
            b"f" => (Kind::Float, &b'4'),
            b"d" => (Kind::Float, &b'8'),
            [b'i', size @ (b'1' | b'2' | b'4' | b'8')] => (Kind::Signed, size),
            [b'u', size @ (b'1' | b'2' | b'4' | b'8')] => (Kind::Unsigned, size),
            [b'f', size @ (b'2' | b'4' | b'8')] => (Kind::Float, size),
            _ => return None,
        };
        Some(Self { kind, size: usize::from(size - b'0'), big_endian: spelling.starts_with('>') })
    }

    /// Fills `out` with `convert` of each item's value, until either runs out. `True` is 1, and an
    /// integer beyond 2⁵³ is rounded. There is a loop for each type, so that it can be vectorised.
    #[inline(always)]
    pub fn map<T>(self, items: &[u8], out: &mut [T], mut convert: impl FnMut(f64) -> T) {
        macro_rules! each {
            ($type:ty, $value:expr) => {
                if self.big_endian {
                    each!(<$type>::from_be_bytes, $value,)
                } else {
                    each!(<$type>::from_le_bytes, $value,)
                }
            };
            ($read:expr, $value:expr,) => {
                for (out, &item) in out.iter_mut().zip(items.as_chunks().0) {
                    *out = convert($value($read(item)));
                }
            };
        }
        match (self.kind, self.size) {
            (Kind::Bool, _) => each!(u8, |byte| f64::from(byte != 0)),
            (Kind::Signed, 1) => each!(i8, f64::from),
            (Kind::Signed, 2) => each!(i16, f64::from),
            (Kind::Signed, 4) => each!(i32, f64::from),
            (Kind::Signed, _) => each!(i64, |item| item as f64),
            (Kind::Unsigned, 1) => each!(u8, f64::from),
            (Kind::Unsigned, 2) => each!(u16, f64::from),
            (Kind::Unsigned, 4) => each!(u32, f64::from),
            (Kind::Unsigned, _) => each!(u64, |item| item as f64),
            (Kind::Float, 2) => each!(u16, half_to_f64),
            (Kind::Float, 4) => each!(f32, f64::from),
            (Kind::Float, _) => each!(f64, f64::from),
        }
    }

    /// The exact value of the item that `bytes` start with.
    pub fn number(self, bytes: &[u8]) -> Number {
        if matches!(self.kind, Kind::Bool | Kind::Float) {
            let mut value = [0.0];
            self.map(bytes, &mut value, |value| value);
            return Number::Float(value[0]);
        }
        let mut item = [0; 8];
        item[..self.size].copy_from_slice(&bytes[..self.size]);
        let spare_bits = 64 - 8 * self.size;
        let high = match self.big_endian {
            true => u64::from_be_bytes(item),
            false => u64::from_le_bytes(item) << spare_bits,
        };
        Number::Integer(match self.kind {
            Kind::Signed => (high.cast_signed() >> spare_bits).into(),
            _ => (high >> spare_bits).into(),
        })
    }

    /// Fills `found` with whether each item is in `interval`, until either runs out. Integers are
    /// compared in their own type, which is exact, and fits the most to a vector.
    #[inline(always)]
    pub fn find(self, items: &[u8], interval: Interval, found: &mut [bool]) {
        macro_rules! each {
            ($type:ty, $is_found:expr) => {
                for (found, &item) in found.iter_mut().zip(items.as_chunks().0) {
                    let (big, little) = (<$type>::from_be_bytes, <$type>::from_le_bytes);
                    *found = $is_found(if self.big_endian { big(item) } else { little(item) });
                }
            };
        }
        if self.kind == Kind::Float {
            let [low, high] = [interval.low, interval.high].map(|end| self.round(end.to_f64()));
            let is_found =
                |item: f64| (low <= item) & (item <= high) | low.is_nan() & item.is_nan();
            return match self.size {
                2 => each!(u16, |item| is_found(half_to_f64(item))),
                4 => each!(f32, |item| is_found(f64::from(item))),
                _ => each!(f64, is_found),
            };
        }
        let bits = 8 * self.size;
        let (min, max) = match self.kind {
            Kind::Bool => (0, 1),
            Kind::Signed => (-1 << (bits - 1), (1 << (bits - 1)) - 1),
            _ => (0, (1 << bits) - 1),
        };
        let Some((low, high)) = interval.integers(min, max) else { return found.fill(false) };
        // Any byte but 0 is true.
        let high = if self.kind == Kind::Bool { high * 0xff } else { high };
        // A difference that wraps serves signed items too.
        let span = high - low;
        match self.size {
            1 => each!(u8, |item: u8| item.wrapping_sub(low as u8) <= span as u8),
            2 => each!(u16, |item: u16| item.wrapping_sub(low as u16) <= span as u16),
            4 => each!(u32, |item: u32| item.wrapping_sub(low as u32) <= span as u32),
            _ => each!(u64, |item: u64| item.wrapping_sub(low as u64) <= span as u64),
        }
    }

    /// What `value` becomes in a float of this size: a `float32` never holds exactly 0.1.
    fn round(self, value: f64) -> f64 {
        match (self.kind, self.size) {
            (Kind::Float, 4) => f64::from(value as f32),
            (Kind::Float, 2) if value.is_finite() => {
                // Eleven significant bits, down to the spacing of the subnormals.
                let spacing = (value.abs().log2().floor() - 10.0).max(-24.0).exp2();
                (value / spacing).round_ties_even() * spacing
            }
            _ => value,
        }
    }
}

/// IEEE 754 binary16: a sign, five bits of exponent and ten of fraction.
fn half_to_f64(bits: u16) -> f64 {
    let (exponent, fraction) = (bits >> 10 & 0x1f, f64::from(bits & 0x3ff));
    let magnitude = match exponent {
        0 => fraction / f64::from(1 << 24),
        0x1f if fraction == 0.0 => f64::INFINITY,
        0x1f => f64::NAN,
        _ => (1024.0 + fraction) * f64::from(1_u32 << exponent) / f64::from(1 << 25),
    };
    if bits >> 15 == 1 { -magnitude } else { magnitude }
}

/// Appends the part `array[index]` of a Fortran-order array to `out`, in C order.
///
/// In Fortran order the first axis varies fastest, so the part is spread over the whole array.
pub(crate) fn gather_fortran(
    array: &[u8],
    item_size: usize,
    shape: &[usize],
    index: usize,
    out: &mut Vec<u8>,
) {
    fn gather(array: &[u8], size: usize, axes: &[usize], stride: usize, out: &mut Vec<u8>) {
        let Some((&len, later)) = axes.split_first() else {
            return out.extend_from_slice(&array[..size]);
        };
        (0..len).for_each(|at| gather(&array[at * stride..], size, later, stride * len, out));
    }
    gather(&array[index * item_size..], item_size, &shape[1..], shape[0] * item_size, out);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values<const N: usize>(spelling: &str, items: &[u8]) -> [f64; N] {
        let mut out = [f64::NAN; N];
        Dtype::parse(spelling).unwrap().map(items, &mut out, |value| value);
        out
    }

    #[test]
    fn items_of_each_kind_and_byte_order() {
        assert_eq!(values("|b1", &[0, 1, 7]), [0.0, 1.0, 1.0]);
        assert_eq!(values("|i1", &[255]), [-1.0]);
        assert_eq!(values(">u2", &[1, 2]), [258.0]);
        assert_eq!(values("<i8", &(-3_i64).to_le_bytes()), [-3.0]);
        assert_eq!(values(">f4", &1.5_f32.to_be_bytes()), [1.5]);
        let halves = [0x00, 0x3c, 0x00, 0xc1, 0xff, 0x7b, 0x01, 0x00, 0x00, 0x7c];
        assert_eq!(values("<f2", &halves), [1.0, -2.5, 65504.0, 0.5_f64.powi(24), f64::INFINITY]);
        assert!(["<c8", "<U1", "|O", "<f16", "<i3"].iter().all(|s| Dtype::parse(s).is_none()));
    }

    #[test]
    fn a_value_rounds_to_the_nearest_half() {
        let half = Dtype::parse("<f2").unwrap();
        assert_eq!([half.round(0.1), half.round(0.0)], [half_to_f64(0x2e66), 0.0]);
    }

    #[test]
    fn fortran_order_is_undone() {
        let (array, mut out) = (Vec::from_iter(0..12), Vec::new());
        gather_fortran(&array, 1, &[2, 2, 3], 1, &mut out);
        assert_eq!(out, [1, 5, 9, 3, 7, 11]);
    }
}
