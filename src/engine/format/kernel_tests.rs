//! Forces each instruction set that this machine has, which the public API cannot do.

#[allow(dead_code, reason = "the integration tests use the rest")]
#[path = "../../../tests/common/reference.rs"]
mod reference;

use super::cell_text::CellText;
use super::grid::GridEncoder;
use super::text::Text;
use super::vector::Kernel;
use super::{Align, Format, Layout, Style, Width};
use crate::engine::board::{Area, Board, Cell, Numbering, Rectangle, Size};
use crate::engine::solver::{Clip, Plan};

/// Compares every kernel with `ids`, which are those of `window`.
fn check(
    board: Rectangle,
    window: Area,
    ids: &reference::Grid,
    separator: &str,
    width: usize,
    align: Align,
) {
    let expected = reference::text(ids, separator, |id| match align {
        Align::Right => format!("{id:>width$}"),
        Align::Left => format!("{id:<width$}"),
    });
    let layout =
        Layout::new().with_separator(separator).with_width(Width::Fixed(width)).with_align(align);
    let style = Style::new(Format::Text).with_layout(layout).unwrap();
    for kernel in Kernel::available().map(Some).chain([None]) {
        let labels = CellText::new(&style, board.kind());
        let row_end = labels.row_end();
        let stamp = Text::new(labels, kernel);
        let mut grid = GridEncoder::boxed(&Plan::new(&board), window.cols.clone(), stamp, row_end);
        let mut text = vec![0; grid.room().for_items(window.cell_count() as usize)];
        let len = grid.encode(&Clip::Cells(window.clone()), &mut text);
        assert!(text[..len] == *expected.as_bytes(), "{kernel:?} in {window:?} with {style:?}");
    }
}

fn window_around(board: Rectangle, id: u64) -> Area {
    let near = board.tile(id).unwrap().origin;
    let origin = Cell::new(near.row.saturating_sub(8), near.col.saturating_sub(150));
    Area::new(origin.row..origin.row + 16, origin.col..origin.col + 401)
}

/// On the leaves around the tile `id`.
fn check_around(id: u64, separator: &str, width: usize, align: Align) {
    let board = Board::new(32, Cell::new(5, 300)).unwrap().into();
    let window = window_around(board, id);
    let ids = reference::Problem::new(32, (5, 300)).window(
        (window.rows.start, window.cols.start),
        16,
        401,
    );
    check(board, window, &ids, separator, width, align);
}

#[test]
fn every_kernel_matches_the_reference_under_row_major_numbering() {
    let problem =
        reference::Problem { numbering: "row-major", ..reference::Problem::new(10, (700, 3)) };
    let board =
        Board::new(10, Cell::new(700, 3)).unwrap().with_numbering(Numbering::RowMajor).unwrap().0;
    for (separator, width) in [(" ", 1), ("", 12), (",", 40)] {
        check(board, board.size().area(), &problem.grid(), separator, width, Align::Right);
    }
}

#[test]
fn every_kernel_matches_single_queries_on_a_rectangle() {
    let size = Size::new(4_000_000_001, 3_000_000_002).unwrap();
    let board = Rectangle::new(size, Some(Cell::new(9, 100))).unwrap();
    for (power, variant) in (0..19).flat_map(|power| [(power, 0), (power, 5)]) {
        let board = board.with_variant(variant).unwrap();
        let window = window_around(board, 10u64.pow(power));
        let id = |row, col| board.tile_at(Cell::new(row, col)).unwrap().map_or(0, |tile| tile.id());
        let ids =
            window.rows.clone().map(|row| window.cols.clone().map(|col| id(row, col)).collect());
        let ids = ids.collect();
        for width in [1, 40] {
            check(board, window.clone(), &ids, " ", width, Align::Right);
        }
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
