//! What a front end takes from the library: cells in its own memory, and settings as data.

mod common;

use common::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use tromino::explain::Sample;
use tromino::verify::Verifier;
use tromino::{
    Board, Cell, Format, Layout, Options, Output, Rectangle, Remedy, SettingValue, Size, TileMark,
    View, Window,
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
        Output::of_rectangle(board, Format::Raw).with_layout(layout)?.write_to(&mut raw, &Options::new())?;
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

#[test]
fn settings_are_data_and_print_as_flags() {
    let explanation = Sample::read("1\tX\n1\t1\n".as_bytes()).unwrap().explain().unwrap();
    let settings: Vec<_> = explanation
        .settings()
        .iter()
        .map(|setting| (setting.name(), setting.value().clone()))
        .collect();
    let text = |text: &str| SettingValue::Text(text.to_owned());
    assert_eq!(
        settings,
        [
            ("k", SettingValue::Number(1)),
            ("hole", SettingValue::Pair(0, 1)),
            ("hole-mark", text("X")),
            ("sep", text("\t")),
        ]
    );
    assert_eq!(explanation.command(), r"tromino solve -k 1 --hole 0,1 --hole-mark X --sep '\t'");

    let verdict =
        Verifier::new().verify("k? 1 1\n1 0\nDone\n".as_bytes(), &Options::new()).unwrap();
    assert_eq!(verdict.fault().unwrap().settings(), Remedy::Loose.settings());
    assert_eq!(Remedy::Loose.settings()[0].to_string(), "--loose");
}
