//! Random boards that owe nothing to the library.

/// A fixed stream of boards, about half of them escapable.
pub fn mixed_walls(count: usize) -> Vec<u64> {
    let mut state = 0x9e37_79b9_7f4a_7c15_u64;
    let mut word = move || {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        state.wrapping_mul(0x2545_f491_4f6c_dd1d)
    };
    (0..count).map(|_| word() & (word() | word()) & !(1 << 56)).collect()
}
