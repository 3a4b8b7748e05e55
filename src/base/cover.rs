//! Greedy weighted set cover.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::hash::Hash;

/// Takes the set whose uncovered members weigh most, the earliest of equals, until none has any.
/// Returns the places of those sets, in the order that they were taken.
pub(crate) fn cover<T: Eq + Hash>(
    sets: impl IntoIterator<Item = Vec<T>>,
    weight: impl Fn(&T) -> u32,
) -> Vec<usize> {
    // Members are numbered as they are met. One that is covered weighs nothing.
    let (mut ids, mut weights) = (HashMap::new(), Vec::new());
    let number = |set: Vec<T>| {
        let id = |member| {
            *ids.entry(member).or_insert_with_key(|member| {
                weights.push(weight(member));
                weights.len() - 1
            })
        };
        let mut set: Vec<usize> = set.into_iter().map(id).collect();
        set.sort_unstable();
        set.dedup();
        set
    };
    let sets: Vec<Vec<usize>> = sets.into_iter().map(number).collect();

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
