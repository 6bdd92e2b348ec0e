//! The quick check of `npy` arrays, against the definition of a tiling.

use crate::common::reference::{Grid, Problem};
use crate::common::{seeded, verdict};
use crate::grids::{damage, damaged, judge, tilings};
use proptest::prelude::*;
use tromino::verify::Verifier;
use tromino::{Cell, Options, TileMark};

fn npy(shape: &str, bytes: usize, cells: impl IntoIterator<Item = u64>) -> Vec<u8> {
    let header =
        format!("{{'descr': '<u{bytes}', 'fortran_order': False, 'shape': ({shape}), }}\n");
    let start = [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()];
    let data = cells.into_iter().flat_map(|cell| cell.to_le_bytes().into_iter().take(bytes));
    start.concat().into_iter().chain(data).collect()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn each_layer_counts_as_valid_only_if_it_is_a_tiling(
        (whole, _) in tilings(),
        damages in prop::collection::vec(damage(), 1..5),
        bytes in prop::sample::select(vec![1, 2, 4, 8]),
    ) {
        let narrowed = |grid: Grid| -> Grid {
            let mask = u64::MAX >> (64 - 8 * bytes);
            grid.iter().map(|row| row.iter().map(|id| id & mask).collect()).collect()
        };
        let layers = damages.iter().map(|damage| narrowed(damaged(whole.clone(), damage)));
        let layers: Vec<_> = layers.filter(|grid| grid.len() == whole.len()).collect();
        prop_assume!(!layers.is_empty());
        let valid = layers.iter().filter(|grid| judge(grid, TileMark::Id).is_some()).count();
        let shape = format!("{}, {}, {}", layers.len(), whole.len(), whole[0].len());
        let array = npy(&shape, bytes, layers.concat().concat());
        let found = verdict(&Verifier::new().with_any_size(), array).boards();
        prop_assert_eq!(found, Some((valid as u64, layers.len() as u64)));
    }
}

#[test]
fn a_large_file_has_no_gap_between_its_bands() {
    let grid = Problem::new(10, (640, 3)).grid();
    let file = tempfile::NamedTempFile::new().unwrap();
    let check = |verifier: Verifier, grid: &Grid, threads| {
        std::fs::write(&file, npy("1024, 1024", 4, grid.concat())).unwrap();
        verifier.verify_path(&file, &Options::new().with_threads(threads)).unwrap()
    };
    for threads in [1, 3] {
        assert_eq!(check(Verifier::new(), &grid, threads).hole(), Some(Cell::new(640, 3)));
        assert!(!check(Verifier::new().with_hole(Cell::new(0, 0)), &grid, threads).is_valid());
        // A band has 64 rows.
        for (row, col) in [(0, 0), (63, 511), (64, 1023), (65, 0), (1023, 1023)] {
            let (mut changed, mut renamed) = (grid.clone(), grid.clone());
            changed[row][col] = 1 << 20;
            let is_renamed = |id: &&mut u64| **id == grid[row][col];
            renamed.iter_mut().flatten().filter(is_renamed).for_each(|id| *id = grid[500][500]);
            for wrong in [changed, renamed] {
                assert!(!check(Verifier::new(), &wrong, threads).is_valid(), "{row},{col}");
            }
        }
        let mut hole_as_a_tile = grid.clone();
        hole_as_a_tile[640][3] = grid[0][0];
        assert!(!check(Verifier::new(), &hole_as_a_tile, threads).is_valid());
    }
}

#[cfg(feature = "cli")]
#[test]
fn an_array_of_shapes_or_colours_of_any_size_is_told_its_flag() {
    let scratch = crate::common::command::Scratch::new();
    for mark in ["shape", "colour"] {
        for command in ["batch -q -k 4 --random 9", "batch -q -k 11 --random 2", "solve -k 11"] {
            scratch.run(&format!("{command} --tile-mark {mark} -o a.npy")).ok();
            let verdict = Verifier::new().verify_path(scratch.path("a.npy"), &Options::new());
            assert_eq!(
                crate::common::hint(&verdict.unwrap()),
                format!("--tile-mark {mark}"),
                "{command}"
            );
        }
    }
}
