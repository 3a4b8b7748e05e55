//! The items of an array: what their bytes mean, and the order that they come in.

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
            b"b1" => (Kind::Bool, &b'1'),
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

    /// What `value` becomes in a float of this size: a `float32` never holds exactly 0.1.
    pub fn round(self, value: f64) -> f64 {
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
