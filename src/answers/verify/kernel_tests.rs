//! The vector kernels under each instruction set that this machine has, against plain code.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::boxes::{Boxes, Label, Oddity, padded_len};
use super::seen::Seen;
use crate::answers::read::kernel_tests::levels;
use crate::engine::board::{Area, Cell, is_l};

/// The IDs of the tiles between two rows, and the cells that are in none.
fn found_as<L: Label + From<u8>>(mut boxes: Boxes, rows: [&[u64]; 2]) -> (Vec<u64>, Vec<Oddity>) {
    let [above, below] = rows.map(|row| Vec::from_iter(row.iter().map(|&at| L::from(at as u8))));
    let (mut ids, mut oddities) = (above.clone(), Vec::new());
    boxes.start(&above);
    let count = boxes.advance_ids(0, [&above, &below], &mut ids, &mut oddities);
    oddities.extend(boxes.last_row(1, false));
    (ids[..count].iter().map(|&id| id.into()).collect(), oddities)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_tile_is_three_equal_labels_in_a_box(
        side in prop::sample::select(vec![2, 7, 64, 65, 100, 128, 191, 256]),
        rows in prop::collection::vec(prop::collection::vec(0..3u64, 256), 2),
    ) {
        let tile_from = |left: usize| {
            let labels = || rows.iter().flat_map(|labels| &labels[left..left + 2]).copied();
            labels().find(|&own| labels().filter(|&label| label == own).count() == 3)
        };
        let is_bare = |&Cell { row, col }: &Cell| {
            let (own, col) = (rows[row as usize][col as usize], col as usize);
            (col.saturating_sub(1)..=col.min(side - 2)).all(|left| tile_from(left) != Some(own))
        };
        let bare = Area::new(0..2, 0..side as u64).cells().filter(is_bare).map(Oddity::bare);
        let expected = ((0..side - 1).filter_map(tile_from).collect(), bare.collect());
        let [above, below] =
            [0, 1].map(|row| [&rows[row][..side], &vec![0; padded_len(side) - side]].concat());
        for (level, width) in levels().into_iter().flat_map(|level| (0..4).map(move |at| (level, at))) {
            let (boxes, rows) = (Boxes::new(side, level), [&above[..], &below]);
            let found = [found_as::<u8>, found_as::<u16>, found_as::<u32>, found_as::<u64>][width];
            prop_assert_eq!(&found(boxes, rows), &expected);
        }
    }

    #[test]
    fn a_patch_of_one_colour_has_an_odd_cell_unless_it_is_an_l(
        cols in prop::sample::select(vec![2usize, 7, 64, 65, 130]),
        rows in prop::collection::vec(prop::collection::vec(0..3u64, 131), 1..5),
    ) {
        let area = Area::new(0..rows.len() as u64, 0..cols as u64);
        let colour = |cell: Cell| rows[cell.row as usize][cell.col as usize];
        for level in levels() {
            let (mut boxes, mut odd) = (Boxes::new(cols, level), Vec::new());
            let padded = |row: &Vec<u64>| [&row[..cols], &vec![0; padded_len(cols) - cols]].concat();
            let padded: Vec<_> = rows.iter().map(padded).collect();
            boxes.start(&padded[0]);
            for (row, pair) in (0..).zip(padded.windows(2)) {
                boxes.advance_colours(row, [&pair[0], &pair[1]], &mut odd);
            }
            odd.extend(boxes.last_row(rows.len() as u64 - 1, true));
            for start in area.cells() {
                let mut patch = vec![start];
                let mut next = 0;
                while let Some(&cell) = patch.get(next) {
                    for near in area.neighbours(cell) {
                        if colour(near) == colour(start) && !patch.contains(&near) {
                            patch.push(near);
                        }
                    }
                    next += 1;
                }
                let is_tile = patch[..].try_into().is_ok_and(is_l);
                prop_assert_eq!(odd.iter().any(|odd| patch.contains(&odd.cell)), !is_tile);
            }
        }
    }
}

#[test]
fn codes_stay_seen_whether_they_are_scattered_or_fill_their_pages() {
    let scattered = (0..6000).map(|page| 1 << 30 | page << 15);
    let dense = (0..3_000_000)
        .map(|index| (1 << 30) + (5950 << 15) + index)
        .filter(|code| code % (1 << 15) != 0 || *code >= (1 << 30) + (6000 << 15));
    let codes =
        || scattered.clone().chain(dense.clone()).chain([0, 1 << 60, u64::MAX << 40, u64::MAX]);
    let mut seen = Seen::default();
    assert!(codes().all(|code| seen.insert(code)));
    assert!(codes().all(|code| seen.contains(code) && !seen.insert(code)));
    assert!(
        [1, (1 << 30) + 1, (1 << 60) + 1, u64::MAX - 1].iter().all(|&code| !seen.contains(code))
    );
}
