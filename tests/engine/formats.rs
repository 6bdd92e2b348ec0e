//! Every format, layout, writer, window and shard against the recursive reference.

use crate::common::reference::{self, Grid, Problem};
use crate::common::{
    NUMBERINGS, assert_same, board, bytes, check_output, problems, seeded, string, writers,
};
use proptest::prelude::*;
use proptest::sample::select;
use tromino::{Align, Board, Cell, Format, Layout, Options, Output, Shard, Width, Window, Writer};

const FORMATS: [Format; 5] = [Format::Text, Format::Csv, Format::Raw, Format::Npy, Format::Tiles];
const NPY_HEADER: usize = 128;

#[derive(Clone, Debug, Default)]
struct Spacing {
    separator: Option<&'static str>,
    width: Option<Width>,
    is_left: bool,
    mark: Option<&'static str>,
}

fn spacings() -> impl Strategy<Value = Spacing> {
    let separator = select(&["", "\t", ", ", " · ", " -------------------------------- "][..]);
    let width = prop_oneof![
        Just(Width::Auto),
        (1..10usize).prop_map(Width::Fixed),
        (10..70usize).prop_map(Width::Fixed)
    ];
    let mark = select(&["-1", "X", "", "洞", "a hole mark that is longer than any store"][..]);
    (prop::option::of(separator), prop::option::of(width), any::<bool>(), prop::option::of(mark))
        .prop_map(|(separator, width, is_left, mark)| Spacing { separator, width, is_left, mark })
}

impl Spacing {
    fn layout(&self) -> Layout {
        let layout =
            Layout::new().with_align(if self.is_left { Align::Left } else { Align::Right });
        let layout = self.separator.into_iter().fold(layout, Layout::with_separator);
        let layout = self.width.into_iter().fold(layout, Layout::with_width);
        self.mark.into_iter().fold(layout, Layout::with_hole_mark)
    }

    fn text(&self, k: u32, grid: &Grid) -> String {
        let mark = self.mark.unwrap_or("0");
        let width = match self.width {
            Some(Width::Fixed(width)) => width,
            Some(_) => (4u128.pow(k) / 3).to_string().len().max(mark.chars().count()) + 1,
            None => 0,
        };
        let separator = self.separator.unwrap_or(if self.width.is_some() { "" } else { " " });
        reference::text(grid, separator, |id| {
            let label = if id == 0 { mark.to_owned() } else { id.to_string() };
            if self.is_left { format!("{label:<width$}") } else { format!("{label:>width$}") }
        })
    }
}

fn check_format(output: &Output, format: Format, k: u32, grid: &Grid, options: &Options) {
    let expected = match format {
        Format::Text => reference::plain_text(grid).into(),
        Format::Csv => reference::text(grid, ",", |id| id.to_string()).into(),
        Format::Tiles => reference::tile_list(grid).into(),
        _ => reference::raw(grid, if k <= 16 { 4 } else { 8 }),
    };
    check_output(output, &expected, if format == Format::Npy { NPY_HEADER } else { 0 }, options);
}

/// The window of about that size around `cell`, and the reference's grid for it.
fn around(problem: &Problem, cell: Cell, height: u64, width: u64) -> (Window, Grid) {
    let span = |middle: u64, length: u64| {
        middle.saturating_sub(length / 2)..(middle + length / 2 + 1).min(1 << problem.k)
    };
    let (rows, cols) = (span(cell.row(), height), span(cell.col(), width));
    let grid = problem.window((rows.start, cols.start), rows.clone().count(), cols.clone().count());
    (Window::new(rows, cols), grid)
}

#[test]
fn many_chunks_on_many_threads_match_the_reference() {
    for (format, numbering) in
        FORMATS.into_iter().zip(["preorder", "row-major", "postorder", "preorder", "postorder"])
    {
        let problem = Problem { numbering, ..Problem::new(11, (2047, 1000)) };
        let grid = problem.grid();
        for (writer, threads) in [(Writer::Auto, 3), (Writer::Buffered, 7), (Writer::Mmap, 4)] {
            let options = Options::new().with_writer(writer).with_threads(threads);
            check_format(&Output::new(board(&problem), format), format, 11, &grid, &options);
        }
    }
}

#[test]
fn a_row_major_list_of_tiles_is_shared_among_threads() {
    let problem = Problem { numbering: "row-major", ..Problem::new(10, (3, 1000)) };
    let output = Output::new(board(&problem), Format::Tiles);
    let log = std::sync::Arc::<std::sync::Mutex<Vec<String>>>::default();
    let options = Options::new().with_writer(Writer::Mmap).with_threads(3);
    check_format(
        &output,
        Format::Tiles,
        10,
        &problem.grid(),
        &options.with_writer_log(log.clone()),
    );
    assert_eq!(*log.lock().unwrap(), ["writer: mmap, on 3 threads: it was asked for"]);
}

#[test]
fn lines_of_tiles_match_single_queries_at_every_length_of_row_and_column() {
    let board = Board::new(32, Cell::new(7, 9)).unwrap();
    let (tiles, parts) = (u128::from(board.tile_count()), board.tile_count() / 40);
    let starts = || [5].into_iter().chain((2..10).map(|power| 3 * 10u64.pow(power)));
    for (row, col) in starts().flat_map(|row| starts().map(move |col| (row, col))) {
        let near = board.tile_at(Cell::new(row, col)).unwrap().unwrap().id();
        let part = (u128::from(near) * u128::from(parts) / tiles) as u64;
        let first_id = |part: u64| 1 + (tiles * u128::from(part) / u128::from(parts)) as u64;
        for separator in ["", " ", ", ", "\0\0\0", " --- "] {
            let line = |id| board.tile(id).unwrap().to_string().replace(' ', separator) + "\n";
            let expected: String = (first_id(part)..first_id(part + 1)).map(line).collect();
            let output = Output::new(board, Format::Tiles)
                .with_layout(Layout::new().with_separator(separator))
                .and_then(|output| output.with_shard(Shard::new(part + 1, parts)?));
            assert_eq!(String::from_utf8(bytes(&output.unwrap())).unwrap(), expected);
        }
    }
}

#[test]
fn rows_too_wide_to_keep_match_the_reference() {
    let problem = Problem::new(32, (127, 5_000_000));
    let (window, grid) = around(&problem, Cell::new(127, 5_000_000), 2, 1_100_000);
    let output = Output::new(board(&problem), Format::Text).with_window(window).unwrap();
    check_format(&output, Format::Text, 32, &grid, &Options::new().with_threads(3));
}

#[test]
fn ids_step_from_u32_to_u64_above_k16() {
    for (k, descr) in [(16, "'<u4'"), (17, "'<u8'"), (32, "'<u8'")] {
        let problem = Problem::new(k, (0, 0));
        let (window, grid) = around(&problem, Cell::new((1 << k) - 1, (1 << k) - 1), 10, 300);
        let output = Output::new(board(&problem), Format::Npy).with_window(window).unwrap();
        assert!(String::from_utf8_lossy(&bytes(&output)[..NPY_HEADER]).contains(descr));
        check_format(&output, Format::Npy, k, &grid, &Options::new());
    }
}

#[test]
fn the_size_of_the_k32_board_follows_from_its_ids() {
    let board = Board::new(32, Cell::new(7, 9)).unwrap();
    let tiles = u128::from(board.tile_count());
    let digits: u128 = (0..19).map(|power| tiles + 1 - 10u128.pow(power)).sum();
    assert_eq!(Output::new(board, Format::Text).byte_len().unwrap(), 3 * digits + 1 + (1 << 64));
    assert_eq!(Output::new(board, Format::Raw).byte_len().unwrap(), 8 << 64);
}

#[test]
fn a_hole_mark_stays_text_in_csv() {
    for (mark, field) in [("-1", "-1"), ("=1+1", "'=1+1"), ("@x", "'@x"), ("a,\"b", "\"a,\"\"b\"")]
    {
        let output = Output::new(Board::new(1, Cell::new(0, 0)).unwrap(), Format::Csv);
        let output = output.with_layout(Layout::new().with_hole_mark(mark)).unwrap();
        assert_eq!(string(&output), format!("{field},1\n1,1\n"));
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn formats_match_the_reference(
        problem in problems(0..=9, &NUMBERINGS),
        format in select(&FORMATS[..]),
        options in writers(),
    ) {
        check_format(
            &Output::new(board(&problem), format),
            format,
            problem.k,
            &problem.grid(),
            &options,
        );
    }

    #[test]
    fn layouts_match_the_reference(
        problem in problems(0..=9, &NUMBERINGS),
        spacing in spacings(),
        options in writers(),
    ) {
        let output =
            Output::new(board(&problem), Format::Text).with_layout(spacing.layout()).unwrap();
        check_output(&output, spacing.text(problem.k, &problem.grid()).as_bytes(), 0, &options);
    }

    #[test]
    fn ids_may_cross_a_power_of_ten_inside_a_leaf(
        problem in problems(32..=32, &NUMBERINGS[..2]), power in 1..19u32,
        spacing in spacings(), options in writers(),
    ) {
        let board = board(&problem);
        let (window, grid) =
            around(&problem, board.tile(10u64.pow(power)).unwrap().cells()[0], 140, 400);
        prop_assert!(grid.concat().contains(&10u64.pow(power)));
        let output = Output::new(board, Format::Text).with_window(window).unwrap();
        check_output(
            &output.with_layout(spacing.layout()).unwrap(),
            spacing.text(32, &grid).as_bytes(),
            0,
            &options,
        );
    }

    #[test]
    fn windows_of_any_board_match_the_reference(
        problem in problems(0..=32, &NUMBERINGS[..2]), centre: Option<(u64, u64)>,
        size in (0..300u64, 0..300u64),
        format in select(&FORMATS[..4]), options in writers(),
    ) {
        let board = board(&problem);
        let centre = centre
            .map_or(board.hole(), |(row, col)| Cell::new(row % board.side(), col % board.side()));
        let (window, grid) = around(&problem, centre, size.0, size.1);
        check_format(
            &Output::new(board, format).with_window(window).unwrap(),
            format,
            problem.k,
            &grid,
            &options,
        );
    }

    #[test]
    fn windows_are_slices_of_the_whole(
        problem in problems(0..=8, &NUMBERINGS), corner: (usize, usize),
    ) {
        let (top, left) = (corner.0 % (1 << problem.k), corner.1 % (1 << problem.k));
        let grid = problem.grid()[top..].iter().map(|row| row[..=left].to_vec()).collect();
        let window = Window::new(top as u64.., ..=left as u64);
        let output = Output::new(board(&problem), Format::Text).with_window(window).unwrap();
        check_format(&output, Format::Text, problem.k, &grid, &Options::new());
    }

    #[test]
    fn shards_join_to_the_whole(
        problem in problems(0..=8, &NUMBERINGS),
        format in select(&FORMATS[..]),
        parts in 1..20u64,
    ) {
        let whole = Output::new(board(&problem), format);
        let header = if format == Format::Npy { NPY_HEADER } else { 0 };
        let mut joined = Vec::new();
        for part in 1..=parts {
            let shard = whole.clone().with_shard(Shard::new(part, parts).unwrap()).unwrap();
            let bytes = bytes(&shard);
            prop_assert_eq!(shard.byte_len().unwrap(), bytes.len() as u128);
            joined.extend(&bytes[header..]);
        }
        assert_same(joined, &bytes(&whole)[header..]);
    }

    #[test]
    fn shards_windows_and_queries_agree_at_k32(
        problem in problems(32..=32, &NUMBERINGS[..2]), seed: u64,
    ) {
        let board = board(&problem);
        let parts = board.tile_count() / 1000;
        let list = Output::new(board, Format::Tiles)
            .with_shard(Shard::new(seed % parts + 1, parts).unwrap())
            .unwrap();
        let lines = string(&list);
        prop_assert_eq!(list.byte_len().unwrap(), lines.len() as u128);
        prop_assert!(lines.lines().count() >= 1000);
        let first: u64 = lines.split(' ').next().unwrap().parse().unwrap();
        for (id, line) in (first..).zip(lines.lines()) {
            prop_assert_eq!(board.tile(id).unwrap().to_string(), line);
        }
        let cell = board.tile(first).unwrap().cells()[0];
        let column = Output::new(board, Format::Text)
            .with_window(Window::new(.., cell.col()..=cell.col()))
            .unwrap();
        let row = Shard::new(cell.row() + 1, board.side()).unwrap();
        prop_assert_eq!(string(&column.with_shard(row).unwrap()), format!("{first}\n"));
    }
}

#[test]
fn a_stream_too_long_to_finish_starts_as_the_reference_does() {
    let problem = Problem::new(32, (0, 300_000));
    let expected = reference::plain_text(&problem.window((0, 0), 1, 600_000));
    let mut start = vec![0; expected.len() - 1];
    let output = Output::new(board(&problem), Format::Text);
    output.write_to(&mut start[..], &Options::new().with_threads(3)).unwrap_err();
    assert!(start.len() > 4 << 20);
    assert_same(start, expected.trim_end());
}

proptest! {
    #![proptest_config(seeded(12))]

    /// Each of these is over 12 MiB, and so has several jobs for each of several threads.
    #[test]
    fn any_layout_is_the_same_on_any_number_of_threads(
        problem in problems(32..=32, &NUMBERINGS[..2]), centre: (u32, u32),
        height in select(&[2, 300, 30_000][..]), spacing in spacings(),
        options in writers(), threads in 2..7usize,
    ) {
        let centre = Cell::new(centre.0.max(1 << 31).into(), centre.1.max(1 << 31).into());
        let (window, grid) = around(&problem, centre, height, 800_000 / height);
        let output = Output::new(board(&problem), Format::Text).with_window(window).unwrap();
        let expected = spacing.text(32, &grid);
        prop_assert!(expected.len() > 12 << 20);
        let output = output.with_layout(spacing.layout()).unwrap();
        check_output(&output, expected.as_bytes(), 0, &options.with_threads(threads));
    }
}
