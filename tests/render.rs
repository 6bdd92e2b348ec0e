//! Pictures, decoded and compared with the reference.

mod common;

use std::collections::BTreeSet;

use common::reference::{self, Grid, Problem};
use common::{NUMBERINGS, board, problems, seeded, tilings, verdict};
use proptest::prelude::*;
use tromino::render::Picture;
use tromino::verify::Verifier;
use tromino::{Options, Window};

type Colour = [u8; 3];
const HOLE: Colour = [0; 3];
const OUTLINE: Colour = [0x33; 3];
const BARE: Colour = [0xFF; 3];
const FAULT: Colour = [0xAA, 0x00, 0x22];
const CELL: usize = 8;

/// Rows of pixels.
fn decoded(picture: Picture) -> Vec<Vec<Colour>> {
    let mut file = Vec::new();
    picture.with_cell_size(CELL as u32).unwrap().write_png(&mut file, &Options::new()).unwrap();
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let line_size = reader.next_frame(&mut pixels).unwrap().line_size;
    pixels.chunks(line_size).map(|row| row.as_chunks().0.to_vec()).collect()
}

/// Near a corner, where no mark is drawn.
fn colour_of(pixels: &[Vec<Colour>], (row, col): (usize, usize)) -> Colour {
    pixels[row * CELL + 1][col * CELL + 1]
}

fn cells(grid: &Grid) -> impl Iterator<Item = (usize, usize)> {
    (0..grid.len()).flat_map(|row| (0..grid[0].len()).map(move |col| (row, col)))
}

/// A tile has one colour and no line inside it; neighbours have a line and two colours.
#[track_caller]
fn assert_shows(pixels: &[Vec<Colour>], grid: &Grid) {
    assert_eq!((pixels.len(), pixels[0].len()), (grid.len() * CELL, grid[0].len() * CELL));
    for (row, col) in cells(grid) {
        let colour = colour_of(pixels, (row, col));
        assert_eq!(colour == HOLE, grid[row][col] == 0, "at {row},{col}");
        let above = row.checked_sub(1).map(|up| ((up, col), pixels[row * CELL][col * CELL + 4]));
        let left = col.checked_sub(1).map(|back| ((row, back), pixels[row * CELL + 4][col * CELL]));
        for (other, between) in above.into_iter().chain(left) {
            let is_one_tile = grid[other.0][other.1] == grid[row][col];
            assert_eq!(colour_of(pixels, other) == colour, is_one_tile, "at {row},{col}");
            assert_eq!(between, if is_one_tile { colour } else { OUTLINE }, "at {row},{col}");
        }
    }
}

fn svg(picture: &Picture) -> String {
    let mut text = Vec::new();
    picture.write_svg(&mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn svg_labels(svg: &str) -> Vec<&str> {
    svg.split("</text>").filter_map(|part| part.rsplit_once('>')).map(|(_, label)| label).collect()
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_png_shows_the_references_tiles(problem in problems(0..=6, &NUMBERINGS)) {
        assert_shows(&decoded(Picture::new(board(&problem))), &problem.grid());
    }

    #[test]
    fn a_png_shows_any_rectangles_tiles(oblong in common::oblongs(60)) {
        assert_shows(
            &decoded(Picture::new(common::rectangle(&oblong))),
            &oblong.whole().ids,
        );
    }

    #[test]
    fn steps_show_the_first_tiles(problem in problems(0..=4, &NUMBERINGS), steps in 0..90u64) {
        let (grid, pixels) =
            (problem.grid(), decoded(Picture::new(board(&problem)).with_steps(steps).unwrap()));
        for (row, col) in cells(&grid) {
            prop_assert_eq!(colour_of(&pixels, (row, col)) != BARE, grid[row][col] <= steps);
        }
    }

    #[test]
    fn a_window_of_any_board_shows_them_too(
        problem in problems(5..=32, &["preorder"]), height in 1..20u64, width in 1..20u64,
    ) {
        let start = |near: u64| near.saturating_sub(5).min((1 << problem.k) - 20);
        let (top, left) = (start(problem.hole.0), start(problem.hole.1));
        let window = Window::new(top..top + height, left..left + width);
        let pixels = decoded(Picture::new(board(&problem)).with_window(window).unwrap());
        assert_shows(&pixels, &problem.window((top, left), height as usize, width as usize));
    }
}

#[test]
fn a_depth_shows_the_tiles_of_that_many_splits() {
    // The tiles of the first two splits are the centre and each quadrant's first.
    let problem = Problem::new(4, (5, 5));
    let grid = problem.grid();
    for (depth, ids) in
        [(0, vec![0]), (1, vec![0, 1]), (2, vec![0, 1, 2, 23, 44, 65]), (4, (0..=85).collect())]
    {
        let pixels = decoded(Picture::new(board(&problem)).with_depth(depth).unwrap());
        for (row, col) in cells(&grid) {
            assert_eq!(colour_of(&pixels, (row, col)) != BARE, ids.contains(&grid[row][col]));
        }
    }
}

#[test]
fn an_animation_lays_each_tile_in_turn_and_hides_none_by_default() {
    let picture = Picture::new(board(&Problem::new(3, (1, 2)))).with_labels(true);
    let animated = svg(&picture.with_animation().unwrap());
    let mut last_start = 0.0;
    for (id, tile) in (1..).zip(animated.split("<animate ").skip(1)) {
        let start: f64 =
            tile.split("keyTimes=\"0;").nth(1).unwrap().split('"').next().unwrap().parse().unwrap();
        assert!(last_start < start && start < 1.0);
        last_start = start;
        assert_eq!(tile.matches(&format!(">{id}</text>")).count(), 3);
    }
    assert_eq!(animated.matches("<animate ").count(), 21);
    assert!(!["<script", "opacity=", "visibility"].iter().any(|word| animated.contains(word)));
}

#[test]
fn svg_labels_are_text() {
    let problem = Problem::new(3, (1, 2));
    let picture = Picture::new(board(&problem));
    assert!(!svg(&picture).contains("<text"));
    let labelled = svg(&picture.with_labels(true));
    let drawn: BTreeSet<u64> =
        svg_labels(&labelled).iter().filter_map(|text| text.parse().ok()).collect();
    assert_eq!(drawn, (1..=21).collect());
}

#[test]
fn someone_elses_labels_stay_text() {
    let verdict = verdict(&Verifier::new(), "<a>& <a>&\n<a>& \x1Bc\n");
    let picture = Picture::of_verdict(&verdict).unwrap().with_labels(true);
    assert!(svg_labels(&svg(&picture)).contains(&"&lt;a&gt;&amp;"));
    assert!(!svg(&picture).contains('\x1B') && !picture.to_text(80).unwrap().contains('\x1B'));
}

#[test]
fn a_terminal_picture_is_readable_without_colour() {
    let picture = Picture::new(board(&Problem::new(2, (1, 1))));
    let lines = [
        "┌───────┬───────┐",
        "│       │       │",
        "│   ┌───┼───┐   │",
        "│   │███│   │   │",
        "├───┼───┘   ├───┤",
        "│   │       │   │",
        "│   └───┬───┘   │",
        "│       │       │",
        "└───────┴───────┘",
    ];
    assert_eq!(picture.to_text(17).unwrap(), lines.join("\n") + "\n");
    assert_eq!(
        common::ways_out(&picture.to_text(16).unwrap_err()),
        ["--rows 0..16 --cols 0..16", "-o board.png"]
    );
}

#[test]
fn anyones_tiling_is_drawn_with_no_neighbours_alike() {
    for grid in tilings::all(8, (2, 2)).iter().step_by(101) {
        let verdict = verdict(&Verifier::new(), reference::plain_text(grid));
        assert_shows(&decoded(Picture::of_verdict(&verdict).unwrap()), grid);
    }
}

#[test]
fn a_fault_is_marked_and_a_large_grid_is_drawn_around_it() {
    for k in [2, 8, 10] {
        let mut grid = Problem::new(k, (0, 0)).grid();
        let middle = grid.len() / 2;
        grid[middle][middle] = u64::MAX;
        let verdict = verdict(&Verifier::new(), reference::plain_text(&grid));
        let pixels = decoded(Picture::of_verdict(&verdict).unwrap());
        let corners =
            pixels.iter().skip(1).step_by(CELL).flat_map(|row| row.iter().skip(1).step_by(CELL));
        assert_eq!(corners.filter(|&&colour| colour == FAULT).count(), 3, "{verdict}");
        assert!(pixels.len().max(pixels[0].len()) <= 64 * CELL);
    }
}

#[test]
fn a_picture_past_a_limit_is_refused_before_its_first_byte() {
    let picture = |k| Picture::new(board(&Problem::new(k, (0, 0))));
    let mut written = Vec::new();
    for error in [
        picture(12).write_png(&mut written, &Options::new()),
        picture(32).write_png(&mut written, &Options::new()),
        picture(9).write_svg(&mut written),
        picture(7).with_animation().unwrap().write_svg(&mut written),
        picture(32).to_text(usize::MAX).map(drop),
    ] {
        assert!(common::ways_out(&error.unwrap_err())[0].starts_with("--rows "));
    }
    assert!(written.is_empty());
}

#[test]
fn the_required_hole_is_drawn_as_the_hole_though_another_cell_is_0_above_it() {
    use tromino::render::{Paint, Picture};
    use tromino::{Cell, Options, TileMark, verify::Verifier};

    let board = tromino::Board::new(3, Cell::new(7, 7)).unwrap();
    let mut cells = [0u8; 64];
    tromino::View::new(*board, TileMark::Colour).fill(&mut cells, &Options::new()).unwrap();
    let verifier = Verifier::new().with_tile_mark(TileMark::Colour).with_hole(board.hole());
    for bare in 0..56 {
        let label = |at: usize| if at == bare { 0 } else { cells[at] };
        let text: String =
            (0..64).map(|at| format!("{}{}", label(at), [" ", "\n"][at % 8 / 7])).collect();
        let verdict = verifier.verify(text.as_bytes(), &Options::new()).unwrap();
        let picture = Picture::of_answer(text.as_bytes(), &verifier, &verdict).unwrap();
        let paints: Vec<_> = picture.cells().map(|(paint, _)| paint).collect();
        assert_eq!([paints[bare], paints[63]], [Paint::Fault, Paint::Hole], "{text}");
    }
}
