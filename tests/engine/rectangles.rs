//! Boards of any size, and colours and shapes, against search and the recursive references.

use crate::common::rectangles::{self, Oblong};
use crate::common::reference::{self, Grid};
use crate::common::{
    NUMBERINGS, assert_same, board, bytes, check_output, oblongs, problems, rectangle, seeded,
    string, tilings, writers,
};
use proptest::prelude::*;
use proptest::sample::select;
use tromino::{
    Cell, Dtype, Error, Format, Layout, Options, Output, Rectangle, Shard, Size, TileMark, Width,
    Window, Writer,
};

fn new(rows: u64, cols: u64, hole: Option<(u64, u64)>) -> tromino::Result<Rectangle> {
    Rectangle::new(Size::new(rows, cols)?, hole.map(|(row, col)| Cell::new(row, col)))
}

fn filled(board: &Rectangle) -> Grid {
    let cols = board.size().cols() as usize;
    let mut cells = vec![u64::MAX; board.size().rows() as usize * cols];
    board.fill(&mut cells, &Options::new().with_threads(3)).unwrap();
    cells.chunks(cols).map(<[u64]>::to_vec).collect()
}

fn marked(board: Rectangle, mark: TileMark, window: Window, cols: usize) -> Grid {
    let output = Output::new(board, Format::Raw).with_window(window).unwrap();
    let cells = bytes(&output.with_layout(Layout::new().with_tile_mark(mark)).unwrap());
    cells.chunks(cols).map(|row| row.iter().map(|&mark| mark.into()).collect()).collect()
}

#[track_caller]
fn assert_neighbours_differ(ids: &Grid, colours: &Grid) {
    for (row, col) in (0..ids.len()).flat_map(|row| (0..ids[0].len()).map(move |col| (row, col))) {
        for (r, c) in [(row.saturating_sub(1), col), (row, col.saturating_sub(1))] {
            assert_eq!(
                ids[r][c] == ids[row][col],
                colours[r][c] == colours[row][col],
                "{row},{col}"
            );
        }
    }
}

#[test]
fn up_to_12x12_a_board_is_tiled_exactly_when_search_finds_a_tiling() {
    for (rows, cols) in (1..=12).flat_map(|rows| (1..=12).map(move |cols| (rows, cols))) {
        let holes = (0..rows * cols).map(|index| Some((index / cols, index % cols)));
        for hole in holes.chain([None]) {
            let made = new(rows, cols, hole);
            assert_eq!(made.is_ok(), tilings::exists(rows, cols, hole), "{rows}x{cols} {hole:?}");
            let Ok(board) = made else {
                assert!(matches!(made, Err(Error::NoTiling { .. })));
                continue;
            };
            let ids = filled(&board);
            assert_eq!(tilings::judge_ids(&ids), Some(hole), "{ids:?}");
            assert_eq!(ids.concat().into_iter().max(), Some(rows * cols / 3));
            assert_neighbours_differ(
                &ids,
                &marked(board, TileMark::Colour, Window::default(), cols as usize),
            );
        }
    }
}

#[test]
fn every_hole_of_a_long_strip_that_has_a_tiling_is_tiled() {
    for (width, length) in [(2, 26), (2, 29), (5, 14), (5, 17), (5, 26), (4, 25)] {
        for (across, along) in (0..width).flat_map(|a| (0..length).map(move |b| (a, b))) {
            for (rows, cols, hole) in
                [(width, length, (across, along)), (length, width, (along, across))]
            {
                let made = new(rows, cols, Some(hole));
                assert_eq!(made.is_ok(), tilings::exists(length, width, Some((along, across))));
                if let Ok(board) = made {
                    assert_eq!(filled(&board), Oblong::new(rows, cols, Some(hole)).whole().ids);
                }
            }
        }
    }
}

#[test]
fn a_board_with_no_tiling_gets_its_reason_and_what_would_work() {
    for (rows, cols, hole, words) in [
        (
            12,
            12,
            Some((0, 0)),
            "143 to be covered do not divide by 3. What would work: the whole board, with no \
             hole; or a board of 11x11 or 13x13; or if 12 is k, a side of 4096",
        ),
        (7, 7, None, "49 to be covered do not divide by 3. What would work: a hole at 0,0"),
        (1, 9, None, "none fits. What would work: a board of 2x9"),
        (2, 8, Some((1, 2)), "What would work: a hole at 1,1"),
        (9, 3, None, "its length must be even. What would work: a board of 8x3 or 9x2"),
        (
            5,
            5,
            Some((0, 1)),
            "only 8 tiles, so the hole must be one of those cells. What would work: a hole at 0,0",
        ),
        (5, 11, Some((2, 9)), "What would work: a hole at 1,9"),
    ] {
        let message = new(rows, cols, hole).unwrap_err().to_string();
        assert!(message.contains(words) && !message.contains("--"), "{message}");
    }
    assert_eq!(
        crate::common::ways_out(&new(12, 12, Some((0, 0))).unwrap_err()),
        ["--no-hole", "-k 12"]
    );
    assert!(new(5, 8, Some((5, 0))).unwrap_err().to_string().contains("off the 5x8 board"));
    assert!(Size::new(0, 3).is_err() && Size::new(3, (1 << 32) + 1).is_err());
}

/// These are released bytes.
#[test]
fn the_tiling_and_colours_of_a_rectangle_never_change() {
    let output = Output::new(new(5, 14, Some((2, 7))).unwrap(), Format::Text);
    let colours = Layout::new().with_tile_mark(TileMark::Colour).with_separator("");
    assert_eq!(
        string(&output.with_layout(colours).unwrap()),
        "abbaabaaeffeff\naabcabbaeefeef\nbbccbaa0ffgghh\nabdbbcabefhgeh\naaddccbbeehhee\n"
    );
}

#[test]
fn large_rectangles_match_the_reference_under_every_writer() {
    for oblong in [
        Oblong::new(2051, 2060, Some((1000, 97))),
        Oblong::new(2, 600_000, None),
        Oblong::new(700_001, 2, Some((350_001, 1))),
        Oblong { variant: 9, ..Oblong::new(1024, 1024, Some((511, 512))) },
        // More tilings of a fat block than a thread keeps; then rows too long to keep their leaves.
        Oblong { variant: 1, ..Oblong::new(11, 120_000, None) },
        Oblong { variant: 2, ..Oblong::new(2, 1_100_001, None) },
    ] {
        let (board, painted) = (rectangle(&oblong), oblong.whole());
        assert!(filled(&board) == painted.ids);
        assert!(
            marked(board, TileMark::Colour, Window::default(), oblong.cols as usize)
                == painted.colours
        );
        for (format, expected) in [
            (Format::Text, reference::plain_text(&painted.ids)),
            (Format::Tiles, reference::tile_list(&painted.ids)),
        ] {
            for writer in [Writer::Auto, Writer::Buffered, Writer::Mmap] {
                let options = Options::new().with_writer(writer).with_threads(3);
                check_output(&Output::new(board, format), expected.as_bytes(), 0, &options);
            }
        }
    }
}

#[test]
fn narrow_boards_match_the_reference_with_any_separator() {
    for cols in [2, 4, 5, 7, 11, 13, 25, 49, 97] {
        let rows = 60_000 / cols / 3 * 3 + cols % 3;
        let oblong = Oblong::new(rows, cols, Some((rows / 6 * 3, 1)));
        let (board, painted) = (rectangle(&oblong), oblong.whole());
        assert!(filled(&board) == painted.ids);
        for (mark, grid) in [(TileMark::Id, &painted.ids), (TileMark::Colour, &painted.colours)] {
            for separator in ["", " ", " | "] {
                let mut layout = Layout::new().with_tile_mark(mark).with_separator(separator);
                if mark == TileMark::Colour {
                    layout = layout.with_alphabet((1..=8).map(|colour| colour.to_string()));
                }
                let output = Output::new(board, Format::Text).with_layout(layout).unwrap();
                let expected = reference::text(grid, separator, |label| label.to_string());
                check_output(&output, expected.as_bytes(), 0, &Options::new());
            }
        }
    }
}

#[test]
fn a_layout_that_cannot_show_the_board_is_refused() {
    let colours = || Layout::new().with_tile_mark(TileMark::Colour);
    for (side, format, layout, words) in [
        (4, Format::Text, colours().with_alphabet(["r", "g"]), "needs 3 colours"),
        (7, Format::Text, colours().with_alphabet(["r", "g", "b"]), "needs 8 colours"),
        (4, Format::Text, colours().with_alphabet(["r", "g", "r"]), "\"r\" twice"),
        (4, Format::Text, colours().with_alphabet(["r", "", "b"]), "empty entry"),
        (4, Format::Text, colours().with_hole_mark("b"), "both the hole's mark and a colour"),
        (4, Format::Text, Layout::new().with_alphabet(["a"]), "for colours or shapes"),
        (4, Format::Text, Layout::new().with_dtype(Dtype::U8), "needs raw or npy"),
        (4, Format::Npy, colours().with_alphabet(["r", "g", "b"]), "needs text or csv"),
        (4, Format::Tiles, colours(), "needs a grid"),
        (28, Format::Npy, Layout::new().with_dtype(Dtype::U8), "up to 261, which does not fit u8"),
    ] {
        let output = Output::new(new(side, side, Some((0, 0))).unwrap(), format);
        let message = output.with_layout(layout).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn letters_stay_text_in_csv() {
    let layout =
        Layout::new().with_tile_mark(TileMark::Shape).with_alphabet(["=1", "a\"", "b", "c"]);
    let output = Output::new(new(2, 2, Some((0, 0))).unwrap(), Format::Csv);
    assert_eq!(string(&output.clone().with_layout(layout).unwrap()), "0,'=1\n'=1,'=1\n");
    let after_a_tab = output.with_layout(Layout::new().with_hole_mark("\t=1")).unwrap();
    assert_eq!(string(&after_a_tab), "\"'\t=1\",1\n1,1\n");
}

/// Either kind of board, with its IDs and colours.
fn painted_boards() -> impl Strategy<Value = (Rectangle, Grid, Grid)> {
    let square = problems(0..=8, &NUMBERINGS).prop_map(|problem| {
        (board(&problem).into(), problem.grid(), rectangles::three_colours(&problem.grid()))
    });
    let oblong = oblongs(130).prop_map(|oblong| {
        let painted = oblong.whole();
        (rectangle(&oblong), painted.ids, painted.colours)
    });
    prop_oneof![square, oblong]
}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn formats_shards_and_queries_match_the_reference(
        oblong in oblongs(130),
        options in writers(),
        parts in 1..9u64,
    ) {
        let (board, ids) = (rectangle(&oblong), oblong.whole().ids);
        for (format, expected) in [
            (Format::Text, reference::plain_text(&ids).into_bytes()),
            (Format::Tiles, reference::tile_list(&ids).into_bytes()),
            (Format::Raw, reference::raw(&ids, 4)),
        ] {
            let whole = Output::new(board, format);
            check_output(&whole, &expected, 0, &options);
            let shards = (1..=parts)
                .map(|part| whole.clone().with_shard(Shard::new(part, parts).unwrap()).unwrap());
            prop_assert_eq!(
                shards.clone().map(|shard| shard.byte_len().unwrap()).sum::<u128>(),
                expected.len() as u128
            );
            assert_same(shards.flat_map(|shard| bytes(&shard)).collect::<Vec<_>>(), expected);
        }
        let shapes = rectangles::shapes(&ids);
        for tile in board.tiles().step_by(7) {
            prop_assert_eq!(board.tile(tile.id()).unwrap(), tile);
            for cell in tile.cells() {
                let (row, col) = (cell.row() as usize, cell.col() as usize);
                prop_assert_eq!(
                    (ids[row][col], shapes[row][col]),
                    (tile.id(), tile.missing_corner() as u64 + 1)
                );
                prop_assert_eq!(board.tile_at(cell).unwrap(), Some(tile));
            }
        }
    }

    #[test]
    fn windows_of_huge_boards_match_the_reference(
        oblong in oblongs(1 << 32),
        at: Option<(u64, u64)>,
        options in writers(),
    ) {
        let board = rectangle(&oblong);
        let (row, col) = at.or(oblong.hole).unwrap_or((oblong.rows - 1, oblong.cols - 1));
        let span = |at: u64, side: u64| (at % side).saturating_sub(55)..(at % side + 55).min(side);
        let (rows, cols) = (span(row, oblong.rows), span(col, oblong.cols));
        let painted =
            oblong.window((rows.start, cols.start), rows.clone().count(), cols.clone().count());
        let window = Window::new(rows, cols.clone());
        let output = Output::new(board, Format::Text).with_window(window).unwrap();
        check_output(&output, reference::plain_text(&painted.ids).as_bytes(), 0, &options);
        let mut cells = vec![1u64; painted.ids.concat().len()];
        board.fill_window(window, &mut cells, &options).unwrap();
        prop_assert_eq!(cells, painted.ids.concat());
        prop_assert_eq!(&marked(board, TileMark::Colour, window, cols.count()), &painted.colours);
        assert_neighbours_differ(&painted.ids, &painted.colours);
    }

    #[test]
    fn colours_differ_in_windows_of_huge_squares(
        problem in problems(9..=32, &NUMBERINGS[..2]),
        at: (u64, u64),
    ) {
        let start = |at: u64| {
            (at % (1 << problem.k)).next_multiple_of(128).clamp(128, (1 << problem.k) - 128) - 20
        };
        let (top, left) = (start(at.0), start(at.1));
        let colours = marked(
            board(&problem).into(),
            TileMark::Colour,
            Window::new(top..top + 40, left..left + 40),
            40,
        );
        assert_neighbours_differ(&problem.window((top, left), 40, 40), &colours);
        prop_assert!(colours.concat().iter().all(|&colour| colour <= 3));
    }

    #[test]
    fn marks_match_the_reference_in_any_layout_and_window(
        (board, ids, colours) in painted_boards(),
        mark in select(&[TileMark::Id, TileMark::Colour, TileMark::Shape][..]),
        alphabet in select(&[
            "a b c d e f g h",
            "red green blue x yy 洞 zzzzzzzzzzzz w",
            "红 绿 蓝 黄 紫 黑 白 灰",
        ][..]),
        separator in select(&["", " ", ", "][..]),
        (width, is_trailing, corner) in (1..12usize, any::<bool>(), any::<(usize, usize)>()),
        dtype in select(&[(Dtype::U16, 2), (Dtype::U32, 4), (Dtype::U64, 8)][..]),
        options in writers(),
    ) {
        let whole = match mark {
            TileMark::Id => ids,
            TileMark::Colour => colours,
            _ => rectangles::shapes(&ids),
        };
        let (top, last) = (corner.0 % whole.len(), corner.1 % whole[0].len());
        let marks: Grid = whole[top..].iter().map(|row| row[..=last].to_vec()).collect();
        let output = |format, layout: Layout| {
            let output = Output::new(board, format)
                .with_window(Window::new(top as u64.., ..=last as u64));
            output.unwrap().with_layout(layout.with_tile_mark(mark)).unwrap()
        };
        check_output(
            &output(Format::Raw, Layout::new().with_dtype(dtype.0)),
            &reference::raw(&marks, dtype.1),
            0,
            &options,
        );

        let letters: Vec<_> = ["0"].into_iter().chain(alphabet.split(' ')).collect();
        let mut layout = Layout::new()
            .with_separator(separator)
            .with_width(Width::Fixed(width))
            .with_trailing_separator(is_trailing);
        if mark != TileMark::Id {
            layout = layout.with_alphabet(letters[1..].iter().copied());
        }
        let text = reference::text(&marks, separator, |value| match mark {
            TileMark::Id => format!("{value:>width$}"),
            _ => format!("{:>width$}", letters[value as usize]),
        });
        let text = if is_trailing { text.replace('\n', &format!("{separator}\n")) } else { text };
        check_output(&output(Format::Text, layout), text.as_bytes(), 0, &options);
    }
}
