//! The lines between two boards, when they come again and again with only their numbers changed.
//!
//! Once the forgiving parser has passed `Case 17` between two clean boards, it would do just the
//! same with `Case 18`. So a file with a heading for each board need not go back to it each time.

/// The most bytes between two boards that are worth remembering.
const MAX_LEN: usize = 64;

pub(super) struct Heading {
    /// The least that each byte may be, and how much more. Past the end it may be anything.
    least: [u8; MAX_LEN],
    slack: [u8; MAX_LEN],
    pub len: usize,
    pub lines: u64,
    pub remarks: u64,
}

impl Heading {
    /// `text` is so many whole `lines`, which were blank or `remarks` while digits were not cells.
    pub fn new(text: &[u8], lines: u64, remarks: u64) -> Option<Self> {
        if text.len() > MAX_LEN || !text.ends_with(b"\n") {
            return None;
        }
        let mut heading =
            Self { least: [0; MAX_LEN], slack: [u8::MAX; MAX_LEN], len: 0, lines, remarks };
        for line in text.split_inclusive(|byte| b"\r\n".contains(byte)) {
            // Other digits could turn a remark into a board in two ways only: by making `0x`, or a
            // row of `0` and `1`. Neither can happen after a letter, unless it is in a JSON string.
            let digits = line.iter().filter(|byte| byte.is_ascii_digit()).count();
            let mut harmless = digits < 8 && !line.iter().any(|byte| b"xX".contains(byte));
            for &byte in line {
                harmless |= byte.is_ascii_alphabetic() && !line.contains(&b'"');
                let range = if harmless && byte.is_ascii_digit() { (b'0', 9) } else { (byte, 0) };
                (heading.least[heading.len], heading.slack[heading.len]) = range;
                heading.len += 1;
            }
        }
        Some(heading)
    }

    /// What follows the heading, if `bytes` start with it.
    #[inline]
    pub fn strip<'a>(&self, bytes: &'a [u8]) -> Option<&'a [u8]> {
        let head = bytes.first_chunk::<MAX_LEN>()?;
        // No early exit, so that the compiler uses vectors.
        let excess = |index: usize| {
            head[index].wrapping_sub(self.least[index]).saturating_sub(self.slack[index])
        };
        ((0..MAX_LEN).map(excess).fold(0, u8::max) == 0).then(|| &bytes[self.len..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_digits_may_change() {
        let heading = Heading::new(b"Case 17\n", 1, 1).unwrap();
        let rest = [b'.'; MAX_LEN];
        for (line, fits) in [("Case 09\n", true), ("Case 1:\n", false), ("Cast 17\n", false)] {
            let bytes = [line.as_bytes(), &rest].concat();
            assert_eq!(heading.strip(&bytes), fits.then_some(&rest[..]), "{line}");
        }
    }
}
