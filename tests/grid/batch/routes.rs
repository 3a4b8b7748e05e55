//! Routes that are too long for the lanes, among others that are not.

use std::num::NonZeroU32;

use wallfall::grid::{Batch, Grids, Motion, Playback, Routes, Rules, Size};
use wallfall::internal::batch_variants;

use super::wide::snake;

#[test]
fn a_route_that_the_lanes_give_up_keeps_its_place() {
    let (size, count) = (Size::new(129, 64).unwrap(), 90);
    let is_snake = |index: usize| index == 19 || index == 70;
    let grid = |index| if is_snake(index) { snake(size).collect() } else { vec![0; size.cells()] };
    let cells: Vec<u8> = (0..count).flat_map(grid).collect();
    let expected = (0..count).map(|index| if is_snake(index) { 65 * 64 + 64 } else { 129 + 63 });
    let expected: Vec<usize> = expected.collect();

    // One frame never changes, but it is searched a second at a time.
    let one_frame = Rules::builder().motion(Motion::frames(NonZeroU32::MIN, Playback::Hold));
    for rules in [Rules::default(), one_frame.build().unwrap()] {
        let batch = Batch::new(&rules, Grids::from_bytes(size, &cells).unwrap());
        let mut first = None;
        for (engine, batch) in batch_variants(batch) {
            let mut routes = Routes::default();
            batch.routes(&mut routes).unwrap();
            let lengths: Vec<_> = routes.iter().map(|route| route.unwrap().len()).collect();
            assert_eq!(lengths, expected, "{engine}");
            assert!(*first.get_or_insert_with(|| routes.clone()) == routes, "{engine}");
        }
    }
}
