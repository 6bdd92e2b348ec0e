//! What a front end takes from the library: cells in its own memory, and the work stack.

use crate::common::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use tromino::{
    Board, Cell, Format, Layout, Options, Output, Rectangle, Size, TileMark, View, Window, Work,
    WorkStack,
};

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_view_has_the_values_of_the_file_and_of_the_tiles(
        (rows, cols, variant) in select(&[(64u64, 64u64, 0), (64, 64, 4), (7, 1900, 0), (10, 1900, 2)][..]),
        mark in select(&[TileMark::Id, TileMark::Colour, TileMark::Shape][..]),
        (top, left) in (0..7u64, 0..64u64),
        (row_step, col_step) in (1..4usize, select(&[1usize, 2, 7, 512, 513][..])),
    ) {
        let board = Rectangle::new(Size::new(rows, cols)?, Some(Cell::new(6, 63)))?.with_variant(variant)?;
        let layout = Layout::new().with_tile_mark(mark).with_dtype(tromino::Dtype::U16);
        let mut raw = Vec::new();
        Output::new(board, Format::Raw).with_layout(layout)?.write_to(&mut raw, &Options::new())?;
        let mut expected = Vec::new();
        for row in (top..rows).step_by(row_step) {
            for col in (left..cols).step_by(col_step) {
                let value = i16::from_le_bytes(raw.as_chunks().0[(row * cols + col) as usize]);
                if mark == TileMark::Colour && col < 70 {
                    let colour = board.tile_at(Cell::new(row, col))?.map_or(0, |tile| tile.colour());
                    prop_assert_eq!(value, i16::from(colour));
                }
                expected.push(i64::from(value));
            }
        }
        let view = View::new(board, mark).with_window(Window::new(top.., left..))?;
        let mut cells = vec![-1i64; expected.len()];
        view.with_steps(row_step as u64, col_step as u64)?.fill(&mut cells, &Options::new())?;
        prop_assert_eq!(cells, expected);
    }
}

#[test]
fn a_view_refuses_a_type_or_a_slice_that_does_not_fit() {
    let board = Rectangle::new(Size::new(20, 20).unwrap(), Some(Cell::new(0, 0))).unwrap();
    let (view, options) = (View::new(board, TileMark::Id), Options::new());
    assert!(view.fill(&mut [0u8; 400], &options).is_ok());
    assert!(view.fill(&mut [0i8; 400], &options).unwrap_err().to_string().contains("133"));
    assert!(view.fill(&mut [0u8; 399], &options).is_err());
    assert!(view.with_steps(1, 0).is_err());
    let largest = View::new(Board::new(32, Cell::new(0, 0)).unwrap().into(), TileMark::Id);
    let mut corners = [0u64; 4];
    largest
        .with_steps(u32::MAX.into(), u32::MAX.into())
        .unwrap()
        .fill(&mut corners, &options)
        .unwrap();
    assert_eq!([corners[0], corners[3]], [0, u64::MAX / 3]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_work_stack_lays_the_textbooks_tiles_in_any_order_of_hand_over(
        problem in crate::common::problems(0..=5, &crate::common::NUMBERINGS),
    ) {
        let expected = problem.grid();
        let mut grid = vec![vec![0; expected.len()]; expected.len()];
        let mut stacks = vec![WorkStack::of(crate::common::board(&problem).into())];
        while let Some(mut stack) = stacks.pop() {
            match stack.step() {
                Some(Work::Tile(tile)) => tile.cells().iter().for_each(|cell| {
                    grid[cell.row() as usize][cell.col() as usize] = tile.id();
                }),
                Some(work @ Work::Quadrant(square)) => {
                    let (origin, side) = (square.origin(), square.size().rows());
                    let cells = (0..side * side)
                        .map(|at| Cell::new(origin.row() + at / side, origin.col() + at % side));
                    let ids = cells.filter(|&cell| Some(cell) != square.taken());
                    let ids = ids.map(|cell| expected[cell.row() as usize][cell.col() as usize]);
                    let lowest_to_highest = ids.clone().min().unwrap()..=ids.max().unwrap();
                    prop_assert_eq!(stack.ids(&work), lowest_to_highest);
                }
                _ => {}
            }
            // This puts the bottom entry next, which reverses the usual order.
            stacks.extend(std::iter::from_fn(|| stack.hand_over()));
        }
        prop_assert_eq!(grid, expected);
    }
}
