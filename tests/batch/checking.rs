//! `verify FOLDER` passes every right batch, and nothing less than a whole one.

#![cfg(feature = "cli")]

use std::fs;

use crate::common::command::Scratch;
use crate::common::seeded;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;
use tromino::batch::{self, Batch, Holes, Jobs};
use tromino::judge::Dialect;
use tromino::{Align, Format, Layout, Numbering, Options, Size, TileMark, Width};

#[track_caller]
fn invalid(scratch: &Scratch, arguments: &str, words: &str) {
    let said = scratch.run(&format!("verify {arguments}")).exits(1).stdout;
    assert!(said.contains(words), "no {words:?} in {said}");
}

fn drop_last_line(scratch: &Scratch, name: &str) {
    let text = scratch.read(name);
    scratch.write(name, &text[..=text.trim_end().rfind('\n').unwrap()]);
}

#[cfg(unix)]
#[test]
fn a_folder_is_checked_in_its_own_format_marks_and_dialect() {
    let dialects = Dialect::all().filter(|dialect| dialect.name() != "cses2423");
    let dialects =
        dialects.map(|dialect| format!("-k 2-5 --random 3 --dialect {}", dialect.name()));
    let others = [
        "--format text",
        "--format csv --hole-mark =1",
        "--format raw --dtype u16",
        "--format raw --tile-mark shape",
        "--format npy --tile-mark colour --variant 3",
        "--format npy --boards-per-file 1",
        "--format tiles --sep ,",
        "--format tiles --sep :",
        "--width 3 --hole-mark -1",
        "--sep '\"x' --hole-mark '洞 1'",
        "--tile-mark shape --alphabet w,x,y,z --sep=",
        "--tile-mark colour --sep '\\t' --trailing-sep",
    ];
    let others = others.map(|flags| format!("-n 7,5x8,32,16 --random 3 {flags}"));
    let cases =
        ["-n 2x3,3,4x6 --variant 0-3 --no-hole --dialect cses2423 --cases-per-file 5".to_owned()];
    for flags in dialects.chain(others).chain(cases) {
        let scratch = Scratch::new();
        scratch.shell(&format!("tromino batch -q {flags} --numbered --out-dir data")).exits(0);
        assert_eq!(scratch.run("verify data").stdout, "data: valid: 12 of 12 boards\n", "{flags}");
        // Another board of the batch is a tiling too, but not the one that belongs there.
        scratch.shell("cp data/3.[^i]* data/2.[^i]*").ok();
        invalid(&scratch, "data", "1 file damaged, first 2.");
    }
}

#[test]
fn missing_and_damaged_files_are_counted_and_the_first_of_each_is_named() {
    let scratch = Scratch::new();
    scratch.run("batch -q -k 2 --all-holes --dialect textbook --out-dir d").ok();
    for name in ["k2_r3_c0.out", "k2_r1_c1.in"] {
        fs::remove_file(scratch.path("d").join(name)).unwrap();
    }
    scratch.write("d/k2_r0_c1.in", "2\n1");
    scratch.write("d/k2_r2_c2.out", "");
    let words = "12 of 16 boards valid; 2 files missing, first k2_r1_c1.in; \
        2 files damaged, first k2_r0_c1.in: it is cut short after 3 bytes";
    invalid(&scratch, "d", words);
    let report: Value = scratch.run("verify --json d").stdout.parse().unwrap();
    assert!(report["missing_files"] == 2 && report["first_damaged"] == "k2_r0_c1.in");
    for flag in ["-k 2", "--width 3", "--dtype u8", "--alphabet a,b,c", "--base 1"] {
        scratch.run(&format!("verify {flag} d")).refused("its own settings");
    }
    scratch.run("verify .").refused("no .tromino-batch");
    scratch.run("verify --shard 1/2 d/index.csv").refused("share of a folder");
}

#[test]
fn a_job_that_failed_is_missing() {
    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path("d/k2_r0_c1.txt")).unwrap();
    scratch.run("batch -k 2 --all-holes --out-dir d").exits(1);
    invalid(&scratch, "d", "15 of 16 boards valid; 1 file missing, first k2_r0_c1.txt");
}

#[test]
fn an_index_must_list_every_board_however_it_was_saved() {
    for jobs in ["-k 2 --all-holes", "jobs.csv"] {
        let scratch = Scratch::new();
        scratch.write("jobs.csv", "k,row,col,name\n1,0,0,\"a,v\"\n2,1,1,\n");
        let batch = format!("batch -q {jobs} --out-dir d --resume");
        scratch.run(&batch).ok();
        let index = scratch.read("d/index.csv");
        for bytes in [
            index.replace('\n', "\r\n").into(),
            index.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        ] {
            scratch.write("d/index.csv", bytes);
            scratch.run("verify d").ok();
        }
        scratch.write("d/index.csv", &index);
        drop_last_line(&scratch, "d/index.csv");
        invalid(&scratch, "d", "1 file damaged, first index.csv");
        fs::remove_file(scratch.path("d/index.csv")).unwrap();
        invalid(&scratch, "d", "there is no index.csv");
        scratch.run(&batch).ok();
        scratch.run("verify d").ok();
    }
}

#[test]
fn some_shards_are_valid_only_as_those_shards() {
    for jobs in ["-k 2 --all-holes", "jobs.csv"] {
        let scratch = Scratch::new();
        let rows = (0..16).map(|job| format!("2,{},{}\n", job / 4, job % 4));
        scratch.write("jobs.csv", "k,row,col\n".to_owned() + &rows.collect::<String>());
        let run = |shard| scratch.run(&format!("batch -q {jobs} --shard {shard} --out-dir d")).ok();
        run("1/4");
        run("4/4");
        invalid(&scratch, "d", "8 of 16 boards valid; 8 files missing, first k2_r1_c0.txt");
        invalid(&scratch, "d", "no index of shards 2-3 of 4");
        invalid(&scratch, "--shard 1/2 d", "4 of 8 boards");
        assert_eq!(scratch.run("verify --shard 4/4 d").ok(), "d: valid: 4 of 4 boards\n");
        run("1/2");
        run("3/4");
        assert_eq!(scratch.run("verify d").ok(), "d: valid: 16 of 16 boards\n");
    }
}

#[test]
fn a_whole_run_mends_the_index_of_a_shard_that_failed() {
    let scratch = Scratch::new();
    fs::create_dir_all(scratch.path("d/k1_r0_c1.txt")).unwrap();
    scratch.run("batch -k 1 --all-holes --shard 1/2 --out-dir d").exits(1);
    fs::remove_dir(scratch.path("d/k1_r0_c1.txt")).unwrap();
    scratch.run("batch -q -k 1 --all-holes --out-dir d --resume").ok();
    scratch.run("verify d").ok();
}

#[test]
fn another_seed_variant_or_numbering_is_damage() {
    let scratch = Scratch::new();
    scratch.run("batch -q -k 3 --random 4 --numbered --shard 1/2 --out-dir d").ok();
    scratch.run("batch -q -k 3 --random 4 --numbered --shard 2/2 --seed 1 --out-dir e").ok();
    for name in ["3.txt", "4.txt", "index-2-of-2.csv"] {
        scratch.write(&format!("d/{name}"), scratch.read(&format!("e/{name}")));
    }
    invalid(&scratch, "d", "2 of 4 boards valid; 3 files damaged, first 3.txt");
    scratch.run("batch -q -k 3 --hole 1,2 --out-dir f").ok();
    for flag in ["--variant 1", "--numbering postorder"] {
        scratch.run(&format!("solve -k 3 --hole 1,2 {flag} -o f/k3_r1_c2.txt")).ok();
        invalid(&scratch, "f", "first k3_r1_c2.txt: its bytes are not the batch's");
    }
}

#[test]
fn a_board_too_wide_for_the_checker_passes_by_its_bytes() {
    let scratch = Scratch::new();
    for (folder, flags) in [("a", "--tile-mark colour"), ("b", "--format npy"), ("c", "--sep :")] {
        scratch.run(&format!("batch -q -n 2x300000 --no-hole {flags} --out-dir {folder}")).ok();
        scratch.run(&format!("verify {folder}")).ok();
    }
}

/// These are stored bytes. Every later release must resume and verify this folder as it stands.
#[test]
fn a_table_of_format_version_3_is_known_by_its_index() {
    let scratch = Scratch::new();
    let manifest = "format-version: 3\njobs: table count=2 crc32=bf3839ca\nformat: text\n\
        dialect: none\nquadrants: tl,tr,bl,br\nnumbering: preorder\nsep: default\n\
        width: default\nalign: right\nhole-mark: default\ntile-mark: default\n\
        alphabet: default\ntrailing-sep: default\ndtype: default\nnumbered: default\n\
        answer-ext: default\ncases-per-file: default\nvariants: 1-2\n";
    let header = "file,k,row,col,bytes,variant\n";
    let first = format!("{header}a_v1.txt,1,0,1,8,1\na_v2.txt,1,0,1,8,2\n");
    let second = format!("{header}k1_r1_c1_v1.txt,1,1,1,8,1\nk1_r1_c1_v2.txt,1,1,1,8,2\n");
    scratch.write(".tromino-batch", manifest);
    scratch.write("index-1-of-2.csv", first);
    scratch.write("a_v1.txt", "1 0\n1 1\n");
    scratch.write("a_v2.txt", "1 0\n1 1\n");
    scratch.run("verify --shard 1/2 .").ok();
    invalid(&scratch, ".", "2 of 4 boards valid; 2 boards missing from the index");

    let jobs = "k,row,col,name\n1,0,1,a\n1,1,1,\n";
    scratch.feed("batch -q - --variant 1-2 --shard 2/2 --out-dir . --resume", jobs).ok();
    assert_eq!(scratch.read("index-2-of-2.csv"), second);
    assert_eq!(scratch.read(".tromino-batch"), manifest);
    assert_eq!(scratch.run("verify .").ok(), ".: valid: 4 of 4 boards\n");
    drop_last_line(&scratch, "index-2-of-2.csv");
    invalid(&scratch, "--shard 2/2 .", "1 board missing from the index");
    scratch.write("index-2-of-2.csv", second.replace(",1,1,1,8,", ",1,1,0,8,"));
    scratch.run("verify .").refused("other jobs");
    scratch.write("index-2-of-2.csv", second.replace("k1_", "../"));
    scratch.run("verify .").refused("line 2 of");
}

fn maybe<T: Clone + std::fmt::Debug + 'static>(
    values: &[T],
) -> impl Strategy<Value = Option<T>> + use<T> {
    prop::option::weighted(0.4, select(values.to_vec()))
}

fn layouts() -> impl Strategy<Value = Layout> {
    let texts = ["", "--", " ", "1", "\t", "\"", "'\\", ": ", "洞", "#", "=1", "default"];
    let letters =
        [["--", "==", "+", "|", "a", "b", "c", "d"], ["1", "11", "2", "3", " ", "x y", "6", "7"]];
    let widths = [Width::Auto, Width::Fixed(1), Width::Fixed(3)];
    let marks = [TileMark::Colour, TileMark::Shape];
    (maybe(&texts), maybe(&texts), maybe(&widths), maybe(&marks), maybe(&letters), 0..4).prop_map(
        |(separator, hole, width, mark, letters, extra)| {
            let mut layout = Layout::new();
            layout = separator.into_iter().fold(layout, Layout::with_separator);
            layout = hole.into_iter().fold(layout, Layout::with_hole_mark);
            layout = width.into_iter().fold(layout, Layout::with_width);
            layout = mark.into_iter().fold(layout, Layout::with_tile_mark);
            layout = mark.and(letters).into_iter().fold(layout, Layout::with_alphabet);
            match extra {
                0 => layout.with_trailing_separator(true),
                1 => layout.with_align(Align::Left),
                _ => layout,
            }
        },
    )
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_right_folder_passes_in_any_layout_and_with_a_changed_byte_does_not(
        size in select(vec![(1, 1), (2, 2), (4, 4), (8, 8), (2, 5), (7, 7), (5, 2), (2, 3)]),
        format in select(vec![Format::Text, Format::Csv, Format::Tiles, Format::Raw, Format::Npy]),
        dialect in maybe(&Vec::from_iter(Dialect::all())),
        numbering in maybe(&[Numbering::Postorder, Numbering::RowMajor]),
        layout in layouts(),
        place: prop::sample::Index,
    ) {
        let holes = if size == (2, 3) { Holes::none() } else { Holes::edges() };
        let jobs = Jobs::generate(&[Size::new(size.0, size.1).unwrap()], holes).unwrap();
        let batch = match dialect {
            Some(dialect) => Batch::for_dialect(jobs, dialect),
            None => Batch::new(jobs, format),
        };
        let batch = numbering.into_iter().fold(batch, Batch::with_numbering);
        let batch = batch.clone().with_layout(layout).unwrap_or(batch);
        let (folder, options) = (tempfile::tempdir().unwrap(), Options::new().with_threads(1));
        if batch.run(&folder, &options, |error| panic!("{error}")).is_ok() {
            let verdict = batch::verify(&folder, &options).unwrap();
            prop_assert!(verdict.is_valid(), "{verdict}");
            let path = folder.path().join(place.get(&crate::common::listing(folder.path())[1..]));
            let mut bytes = fs::read(&path).unwrap();
            bytes.push(b'x');
            let len = bytes.len();
            bytes.swap_remove(place.index(len));
            if bytes == fs::read(&path).unwrap() {
                bytes.push(b'x');
            }
            fs::write(path, bytes).unwrap();
            prop_assert!(!batch::verify(&folder, &options).unwrap().is_valid());
        }
    }
}
