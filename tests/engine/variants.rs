//! Other tilings of a board. `rectangles.rs` holds their formats, windows and shards to a reference.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::common::rectangles::{Oblong, shapes};
use crate::common::reference::Grid;
use crate::common::{bytes, tilings};
use tromino::View;
use tromino::{
    Board, Cell, Error, Format, Layout, Numbering, Options, Output, Rectangle, Size, TileMark,
};

fn variant(size: (u64, u64), hole: Option<(u64, u64)>, variant: u64) -> tromino::Result<Rectangle> {
    let hole = hole.map(|(row, col)| Cell::new(row, col));
    Rectangle::new(Size::new(size.0, size.1)?, hole)?.with_variant(variant)
}

fn filled(board: Rectangle) -> Grid {
    let cols = board.size().cols() as usize;
    let mut cells = vec![u64::MAX; board.size().rows() as usize * cols];
    board.fill(&mut cells, &Options::new()).unwrap();
    cells.chunks(cols).map(<[u64]>::to_vec).collect()
}

fn colours(board: Rectangle) -> Output {
    let layout = Layout::new().with_tile_mark(TileMark::Colour);
    Output::new(board, Format::Raw).with_layout(layout).unwrap()
}

#[track_caller]
fn assert_is_tiling(board: Rectangle, hole: Option<(u64, u64)>) {
    let ids = filled(board);
    assert_eq!(tilings::judge_ids(&ids), Some(hole), "{board:?}");
    assert_eq!(ids.concat().into_iter().max(), Some(board.tile_count()), "{board:?}");
    let marks: Vec<u64> = bytes(&colours(board)).into_iter().map(u64::from).collect();
    let marks = marks.chunks(ids[0].len()).map(<[u64]>::to_vec).collect();
    assert_eq!(tilings::judge_colours(&marks), Some(hole), "{board:?}");
}

#[test]
fn every_size_and_hole_up_to_14x14_and_some_large_boards_have_tilings_for_variants() {
    for (rows, cols) in (1..=14).flat_map(|rows| (1..=14).map(move |cols| (rows, cols))) {
        let holes = (0..rows * cols).map(|index| Some((index / cols, index % cols)));
        for hole in holes.chain([None]).filter(|&hole| variant((rows, cols), hole, 0).is_ok()) {
            for number in [1, u64::MAX] {
                assert_is_tiling(variant((rows, cols), hole, number).unwrap(), hole);
            }
        }
    }
    for (size, hole) in
        [((256, 256), Some((97, 200))), ((302, 197), Some((301, 0))), ((333, 101), None)]
    {
        assert_is_tiling(variant(size, hole, 77).unwrap(), hole);
    }
}

#[test]
fn on_a_small_board_every_tiling_comes_about_equally_often() {
    for (size, hole, count) in [
        ((2, 9), None, 8),
        ((5, 5), Some((2, 2)), 32),
        ((6, 6), None, 162),
        ((5, 9), None, 384),
        ((8, 8), Some((1, 2)), 5853),
    ] {
        let place = hole.map(|(row, col)| (row as usize, col as usize));
        let all = tilings::all_of_rectangle(size.0 as usize, size.1 as usize, place);
        assert_eq!(all.len(), count);
        // Both number a block's tiles in order of first appearance.
        let mut drawn: HashMap<Grid, f64> = all.into_iter().map(|grid| (grid, 0.0)).collect();
        let draws_each = (20_000 / count).max(30);
        for number in 1..=(count * draws_each) as u64 {
            *drawn.get_mut(&filled(variant(size, hole, number).unwrap())).unwrap() += 1.0;
        }
        assert!(drawn.values().all(|&times| times > 0.0), "{size:?}");
        // Pearson's statistic has a mean of about `count`, and a variance of twice that.
        let (mean, count) = (draws_each as f64, count as f64);
        let statistic: f64 = drawn.values().map(|times| (times - mean).powi(2) / mean).sum();
        assert!(statistic < count + 4.0 * (2.0 * count).sqrt(), "{size:?}: {statistic}");
    }
}

#[test]
fn another_variant_or_another_hole_changes_most_cells_shapes() {
    let shapes_of =
        |hole, number| shapes(&filled(variant((256, 256), Some(hole), number).unwrap()));
    let first = shapes_of((7, 9), 1).concat();
    for other in [shapes_of((7, 9), 2), shapes_of((7, 9), 0), shapes_of((7, 10), 1)] {
        let alike = first.iter().zip(other.concat()).filter(|&(a, b)| *a == b).count();
        assert!(alike < first.len() * 2 / 5, "{alike}");
    }
}

/// These are released bytes.
#[test]
fn variants_never_change() {
    let sums = [
        ((8, 8), Some((1, 2)), 1),
        ((11, 11), Some((5, 5)), u64::MAX),
        ((99, 100), None, 3),
        ((1000, 1000), Some((511, 512)), 7),
        ((1 << 32, 1 << 32), Some((7, 9)), 3),
    ]
    .map(|(size, hole, number)| {
        let board = variant(size, hole, number).unwrap();
        let window = tromino::Window::new(size.0.saturating_sub(999).., ..size.1.min(999));
        [Output::new(board, Format::Text), colours(board)]
            .map(|output| crc32fast::hash(&bytes(&output.with_window(window).unwrap())))
    });
    assert_eq!(
        sums,
        [
            [3972296018, 46141050],
            [3527810165, 4094982516],
            [2546556094, 861729538],
            [207157122, 3618231027],
            [73511073, 2424221583]
        ]
    );
}

#[test]
fn a_variant_keeps_the_rules_of_other_rectangles() {
    let square = Board::new(3, Cell::new(1, 2)).unwrap();
    assert_eq!(square.with_variant(0).unwrap(), square);
    let other = square.with_variant(5).unwrap();
    let moved = other.with_hole(Cell::new(3, 4)).unwrap();
    assert_eq!(moved, Board::new(3, Cell::new(3, 4)).unwrap().with_variant(5).unwrap());
    assert!(matches!(other.with_hole(Cell::new(8, 0)), Err(Error::OffBoard { .. })));
    assert!(other.with_numbering(Numbering::RowMajor).is_err());
    assert!(square.with_numbering(Numbering::RowMajor).unwrap().with_variant(5).is_err());
    let three = Layout::new().with_tile_mark(TileMark::Colour).with_alphabet(["r", "g", "b"]);
    let refusal = Output::new(other, Format::Text).with_layout(three).unwrap_err();
    assert!(refusal.to_string().starts_with("a variant of the 8x8 board needs 8 colours"));
}

#[test]
fn a_size_that_takes_a_look_at_every_tile_has_a_limit() {
    let uneven = Layout::new().with_tile_mark(TileMark::Shape).with_alphabet(["a", "bb", "c", "d"]);
    let vast = Output::new(variant((1 << 20, 1 << 20), Some((0, 0)), 1).unwrap(), Format::Text);
    assert!(vast.byte_len().is_ok());
    assert!(matches!(vast.with_layout(uneven).unwrap().byte_len(), Err(Error::Limit { .. })));
}

#[cfg(feature = "cli")]
mod commands {
    use crate::common::command::Scratch;

    #[test]
    fn solve_query_render_and_judge_agree() {
        let scratch = Scratch::new();
        let run =
            |command: &str| scratch.run(&format!("{command} -k 3 --hole 1,2 --variant 7")).ok();
        let board = run("solve");
        assert_ne!(board, scratch.run("solve -k 3 --hole 1,2").ok());
        assert_eq!(scratch.feed("judge textbook --variant 7", "3 2 3").ok(), board);
        assert!(run("solve --format tiles").contains(&run("query --cell 4,4")));
        assert!(run("solve --dry-run").contains("\nvariant: 7\n"));
        let ids = |text: &str| -> Vec<u64> {
            text.split(|c: char| !c.is_ascii_digit())
                .filter_map(|id| id.parse().ok())
                .filter(|&id| id > 0)
                .collect()
        };
        assert_eq!(ids(&run("render --labels")), ids(&board));
    }

    #[test]
    fn a_dialect_answers_with_a_variant_that_its_checker_accepts_or_says_why_not() {
        let scratch = Scratch::new();
        for dialect in tromino::judge::Dialect::all() {
            let name = dialect.name();
            let jobs = if name == "cses2423" { "-n 12x15 --no-hole" } else { "-k 4 --random 1" };
            let batch = format!("batch {jobs} --dialect {name} --variant 3 --numbered");
            let reason = match name {
                "luogu-p1911" => "no row-major numbering",
                "baekjoon22359" => "needs 8 colours",
                _ => "",
            };
            if !reason.is_empty() {
                scratch.run(&format!("{batch} --out-dir {name}")).refused(reason);
                scratch.run(&format!("judge {name} --variant 3")).refused(reason);
                continue;
            }
            scratch.run(&format!("{batch} -q --out-dir {name}")).ok();
            let [input, answer] = ["in", "out"].map(|end| scratch.read(&format!("{name}/1.{end}")));
            assert_eq!(scratch.run(&format!("judge {name} {name}/1.in --variant 3")).ok(), answer);
            assert_ne!(scratch.run(&format!("judge {name} {name}/1.in")).ok(), answer);
            let size = scratch.run(&format!("{batch} --dry-run")).ok();
            assert!(size.ends_with(&format!("bytes: {}\n", input.len() + answer.len())), "{name}");
            let files = format!("{name}/1.in {name}/1.out {name}/1.out");
            scratch.run(&format!("checker {name} --protocol testlib {files}")).exits(0);
        }
    }

    #[test]
    fn a_batch_makes_each_job_in_each_variant_and_resumes_only_with_the_same_ones() {
        let scratch = Scratch::new();
        scratch.write("jobs.csv", "k,row,col,name\n2,0,1,a\n3,1,2,\n");
        let batch = |flags: &str| scratch.run(&format!("batch jobs.csv --out-dir out {flags}"));
        batch("-q --variant 5-6,0").ok();
        assert_eq!(
            scratch.read("out/index.csv"),
            "file,k,row,col,bytes,variant\na_v5.txt,2,0,1,32,5\na_v6.txt,2,0,1,32,6\n\
             a_v0.txt,2,0,1,32,0\nk3_r1_c2_v5.txt,3,1,2,164,5\nk3_r1_c2_v6.txt,3,1,2,164,6\n\
             k3_r1_c2_v0.txt,3,1,2,164,0\n"
        );
        let solved = scratch.run("solve -k 3 --hole 1,2 --variant 6").ok();
        assert_eq!(scratch.read("out/k3_r1_c2_v6.txt"), solved);
        let manifest = scratch.read("out/.tromino-batch");
        assert!(
            manifest.starts_with("format-version: 4\n") && manifest.contains("\nvariants: 5-6,0\n")
        );
        assert!(batch("--resume --variant 5,6,0").exits(0).stderr.contains("kept 6"));
        batch("--resume --variant 5-7").refused("`variants: 5-6,0`");
        batch("--resume").refused("`variants: 5-6,0`");
        batch("--variant 1-5,3").refused("variant 3 comes twice");
        batch("--variant 0-18446744073709551615").refused("at most 2^48");
    }

    #[test]
    fn a_stack_may_mix_the_default_with_variants() {
        let scratch = Scratch::new();
        let read = |name: &str| std::fs::read(scratch.path(name)).unwrap();
        for mark in ["id", "colour"] {
            let flags = format!("-q -k 4 --tile-mark {mark}");
            scratch.run(&format!("batch {flags} --edge-holes --variant 0-2 -o all.npy")).ok();
            let layers =
                [("0,0", 0), ("0,0", 1), ("0,0", 2), ("0,15", 0)].map(|(hole, variant)| {
                    scratch
                        .run(&format!("solve {flags} --hole {hole} --variant {variant} -o one.bin"))
                        .ok();
                    read("one.bin")
                });
            assert!(read("all.npy")[128..].starts_with(&layers.concat()));
        }
    }

    #[test]
    fn a_range_of_sizes_skips_those_that_have_no_job() {
        let scratch = Scratch::new();
        let names = |flags: &str| {
            scratch.run(&format!("batch -q {flags} --out-dir out --overwrite")).exits(0);
            let index = scratch.read("out/index.csv");
            let names = index.lines().skip(1).map(|line| line.split(['_', '.']).next().unwrap());
            names.collect::<Vec<_>>().join(" ")
        };
        assert_eq!(names("-n 3-10 --random 1"), "k2 n5 n7 k3 n10");
        assert_eq!(names("-n 1-3x2-4,6 --no-hole"), "n2x3 n3x2 n3x4 n6");
        assert_eq!(names("-n 3-10 --random 1 --dialect textbook"), "k2 k3");
        assert_eq!(names("-n 2x2-3 --no-hole --dialect cses2423"), "k1 n2x3");
        for (sizes, words) in
            [("9-9", "no size"), ("5-4", "upward"), ("1-999x1-999", "limit"), ("0-4", "from 1")]
        {
            scratch.run(&format!("batch -n {sizes} --random 1 --dry-run")).refused(words);
        }
    }

    #[test]
    fn a_batch_of_many_sizes_is_shared_and_resumed() {
        let scratch = Scratch::new();
        let batch = "batch -n 2-3x1-20000 --no-hole --out-dir out --resume --shard";
        for (shard, words) in [("1/9000", "wrote 1 "), ("2/9000", "wrote 2 "), ("1/9000", "kept 1")]
        {
            let said = scratch.run(&format!("{batch} {shard}")).exits(0).stderr;
            assert!(said.contains(words), "{said}");
        }
        assert!(scratch.read("out/.tromino-batch").len() > 64 << 10);
    }
}

/// Each size has several times as many blocks as it takes for their tilings to be listed.
#[test]
fn tilings_that_are_kept_in_lists_are_those_that_are_found_singly() {
    for (rows, cols) in [(2, 1200), (1500, 5), (7, 2400), (9000, 8), (11, 66_000), (66_000, 11)] {
        let oblong = Oblong { variant: 9, ..Oblong::new(rows, cols, None) };
        let board = crate::common::rectangle(&oblong);
        let (height, width) = (rows.min(30) as usize, cols.min(30) as usize);
        let expected = oblong.window((0, 0), height, width);
        for (mark, expected) in [
            (TileMark::Id, &expected.ids),
            (TileMark::Colour, &expected.colours),
            (TileMark::Shape, &shapes(&expected.ids)),
        ] {
            let mut cells = vec![0u64; (rows * cols) as usize];
            View::new(board, mark).fill(&mut cells, &Options::new()).unwrap();
            let corner: Grid =
                cells.chunks(cols as usize).take(height).map(|row| row[..width].to_vec()).collect();
            assert_eq!(&corner, expected, "{rows}x{cols} {mark}");
            #[cfg(feature = "verify")]
            {
                let verifier = tromino::verify::Verifier::new().with_tile_mark(mark);
                let verdict = verifier.verify_cells(&cells, board.size(), &Options::new());
                assert!(verdict.unwrap().is_valid());
            }
        }
        let mut ids = vec![0u64; (rows * cols) as usize];
        board.fill(&mut ids, &Options::new()).unwrap();
        for tile in board.tiles() {
            assert!(
                tile.cells()
                    .iter()
                    .all(|cell| ids[(cell.row() * cols + cell.col()) as usize] == tile.id())
            );
        }
    }
}

#[test]
fn sizing_that_visits_every_tile_can_be_cancelled() {
    let board =
        Rectangle::new(Size::new(11, 90_000_000).unwrap(), None).unwrap().with_variant(1).unwrap();
    let layout =
        Layout::new().with_tile_mark(TileMark::Colour).with_alphabet("a,bb,c,d,e,f,g,h".split(','));
    let output = Output::new(board, Format::Text).with_layout(layout).unwrap();
    let cancelled = Options::new().with_cancel_flag(Arc::new(AtomicBool::new(true)));
    assert!(matches!(output.byte_len_with(&cancelled), Err(Error::Cancelled)));

    // The size is found before the first byte, so a cancelled write has counted none.
    let folder = tempfile::tempdir().unwrap();
    let bytes = Arc::new(AtomicU64::new(0));
    let outcome =
        output.write_path(folder.path().join("f"), &cancelled.with_progress(Arc::clone(&bytes)));
    assert!(matches!(outcome, Err(Error::Cancelled)));
    assert_eq!(bytes.load(Ordering::Relaxed), 0);
}
