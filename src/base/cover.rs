//! Greedy weighted set cover.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::{BuildHasherDefault, Hash, Hasher};

/// Takes the set whose uncovered members weigh most, the earliest of equals, until none has any.
/// Returns the places of those sets, in the order that they were taken.
pub(crate) fn cover<T: Eq + Hash>(
    sets: impl IntoIterator<Item = Vec<T>>,
    weight: impl Fn(&T) -> u32,
) -> Vec<usize> {
    // Members are numbered as they are met. One that is covered weighs nothing.
    let mut ids = HashMap::<T, usize, BuildHasherDefault<Multiplicative>>::default();
    let (mut weights, mut last_seen_in) = (Vec::new(), Vec::new());
    let number = |(index, set): (usize, Vec<T>)| {
        let id_if_new_to_set = |member| {
            let id = *ids.entry(member).or_insert_with_key(|member| {
                weights.push(weight(member));
                last_seen_in.push(None);
                weights.len() - 1
            });
            (last_seen_in[id].replace(index) != Some(index)).then_some(id)
        };
        set.into_iter().filter_map(id_if_new_to_set).collect()
    };
    let sets: Vec<Vec<usize>> = sets.into_iter().enumerate().map(number).collect();

    // A set's gain only ever falls, so it needs working out again only when it comes to the top.
    let mut queue: BinaryHeap<_> =
        (0..sets.len()).map(|index| (u32::MAX, Reverse(index))).collect();
    let mut chosen = Vec::new();
    while let Some((stale, Reverse(index))) = queue.pop() {
        match sets[index].iter().map(|&id| weights[id]).sum() {
            0 => {}
            gain if gain < stale => queue.push((gain, Reverse(index))),
            _ => {
                sets[index].iter().for_each(|&id| weights[id] = 0);
                chosen.push(index);
            }
        }
    }
    chosen
}

/// The members are never a user's, and SipHash would take half the time of picking telling boards.
#[derive(Default)]
struct Multiplicative(u64);

impl Hasher for Multiplicative {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_usize(byte.into()));
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.0 = (self.0 ^ word as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
