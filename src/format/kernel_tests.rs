//! Forces each instruction set that this machine has, which the public API cannot do.

#[allow(dead_code, reason = "the integration tests use the rest")]
#[path = "../../tests/common/reference.rs"]
mod reference;

use super::grid::Grid;
use super::labels::Labels;
use super::text::Text;
use super::vector::Kernel;
use super::{Align, Encoder, Format, Layout, Style, Width};
use crate::board::{Board, Cell, Rect};

/// Compares every kernel with the reference on the leaves around the tile `id`.
fn check_around(id: u64, separator: &str, width: usize, align: Align) {
    let board = Board::new(32, Cell::new(5, 300)).unwrap();
    let near = board.tile(id).unwrap().origin;
    let origin = Cell::new(near.row.saturating_sub(8), near.col.saturating_sub(150));
    let window = Rect::new(origin.row..origin.row + 16, origin.col..origin.col + 401);
    let ids = reference::Problem::new(32, (5, 300)).window((origin.row, origin.col), 16, 401);
    let expected = reference::text(&ids, separator, |id| match align {
        Align::Right => format!("{id:>width$}"),
        Align::Left => format!("{id:<width$}"),
    });

    let layout =
        Layout::new().with_separator(separator).with_width(Width::Fixed(width)).with_align(align);
    let style = Style::new(Format::Text).with_layout(layout).unwrap();
    for kernel in Kernel::available().map(Some).chain([None]) {
        let mut grid =
            Grid::new(&board, window.clone(), Text::new(Labels::new(&style, &board), kernel));
        let mut text = vec![0; grid.room().for_items(16 * 401)];
        let len = grid.encode(0..16 * 401, &mut text);
        assert!(text[..len] == *expected.as_bytes(), "{kernel:?} near {id} with {style:?}");
    }
}

#[test]
fn every_kernel_matches_the_reference_at_every_id_length() {
    for power in 0..19 {
        for id in [10u64.pow(power), 10u64.pow(power) * 3] {
            check_around(id, " ", 1, Align::Right);
            check_around(id, "", 1, Align::Right);
        }
    }
}

#[test]
fn every_kernel_matches_the_reference_at_every_cell_length() {
    for width in 1..=40 {
        for id in [5, 20_000, 100_000, 3_000_000_000_000_000_000] {
            check_around(id, "", width, Align::Right);
            check_around(id, ", ", width, Align::Left);
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
fn avx2_is_chosen_where_the_processor_has_it() {
    let is_chosen = format!("{:?}", Kernel::best()).contains("Avx2");
    assert_eq!(is_chosen, is_x86_feature_detected!("avx2"));
}
