//! A problem's whole test data: several sizes, chosen holes, numbered files, and stacks.

#![cfg(feature = "cli")]

use std::collections::BTreeSet;
use std::sync::Barrier;

use crate::common::command::Scratch;
use crate::common::rectangles::Oblong;
use crate::common::reference::{self, Problem};
use crate::common::{all_holes, assert_same, tilings};
use tromino::batch::Batch;
use tromino::{Format, Options};

/// The `row,col` of each job, after checking that the dry run's size is the folder's.
fn holes(flags: &str) -> Vec<String> {
    let scratch = Scratch::new();
    scratch.run(&format!("batch -q {flags} --out-dir out")).ok();
    let boards = scratch
        .listing("out")
        .into_iter()
        .filter(|name| ![".tromino-batch", "index.csv"].contains(&&**name));
    let bytes: usize = boards.map(|name| scratch.read(&format!("out/{name}")).len()).sum();
    assert!(
        scratch
            .run(&format!("batch {flags} --dry-run"))
            .ok()
            .ends_with(&format!("bytes: {bytes}\n"))
    );
    let hole = |line: &str| line.split(',').collect::<Vec<_>>()[2..4].join(",");
    scratch.read("out/index.csv").lines().skip(1).map(hole).collect()
}

#[test]
fn each_size_gets_the_holes_that_it_would_get_alone_or_all_that_it_has() {
    let alone = [
        holes("-k 1 --random 4 --seed 9"),
        holes("-k 2 --random 6 --seed 9"),
        holes("-k 5 --random 6 --seed 9"),
    ];
    assert_eq!(holes("-k 1-2,5 --random 6 --seed 9"), alone.concat());
}

#[test]
fn generated_holes_are_exactly_those_that_have_a_tiling() {
    for (rows, cols) in [(2, 8), (11, 2), (5, 5), (5, 8), (14, 5), (7, 7)] {
        let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        let tileable = cells.filter(|&hole| tilings::exists(rows, cols, Some(hole)));
        let expected: Vec<_> = tileable.map(|(row, col)| format!("{row},{col}")).collect();
        assert_eq!(
            holes(&format!(
                "-n {rows}x{cols} --all-holes --tile-mark colour --alphabet a,bb,c,d,e,f,g,hhh"
            )),
            expected
        );
        for flags in
            [format!("--random {}", expected.len()), "--edge-holes --random 999".to_owned()]
        {
            let drawn = holes(&format!("-n {rows}x{cols} {flags}"));
            assert_eq!(
                (drawn.len(), BTreeSet::from_iter(&drawn)),
                (expected.len(), BTreeSet::from_iter(&expected))
            );
        }
    }
}

/// These are released bytes.
#[test]
fn edge_holes_come_first_and_a_seed_never_changes_the_rest() {
    let edges = ["0,0", "0,6", "6,0", "6,6", "3,3", "0,3", "6,3", "3,0", "3,6"];
    let others: Vec<_> = holes("-n 7 --random 20")
        .into_iter()
        .filter(|hole| !edges.contains(&&**hole))
        .take(3)
        .collect();
    assert_eq!(others, ["2,4", "0,2", "5,5"]);
    assert_eq!(
        holes("-n 7 --edge-holes --random 3"),
        [&edges.map(String::from)[..], &others].concat()
    );
    assert_eq!(holes("-k 3 --edge-holes").len(), 16);
}

#[test]
fn the_edge_holes_of_a_2x2_board_are_its_four_corners() {
    assert_eq!(holes("-k 1 --edge-holes"), ["0,0", "0,1", "1,0", "1,1"]);
}

#[test]
fn only_a_batch_with_something_new_has_more_columns_and_each_option_is_recorded() {
    let scratch = Scratch::new();
    scratch.feed("batch -q - --out-dir out", "n,row,col\n4,0,0\n5x8,0,3\n6,none,None\n").ok();
    let index = "file,k,row,col,bytes,rows,cols\nk2_r0_c0.txt,2,0,0,32,4,4\n\
        n5x8_r0_c3.txt,,0,3,92,5,8\nn6.txt,,none,none,81,6,6\n";
    assert_eq!(scratch.read("out/index.csv"), index);
    assert_eq!(
        scratch.read("out/n6.txt"),
        reference::plain_text(&Oblong::new(6, 6, None).whole().ids)
    );
    for (flags, is_plain) in [
        ("-k 1", true),
        ("-n 2 --tile-mark id", true),
        ("-n 2x5", false),
        ("-k 1-2", false),
        ("-k 1 --numbered", false),
        ("-k 1 --tile-mark shape", false),
        ("-k 1 --trailing-sep", false),
        ("-k 1 --format raw --dtype u8", false),
        ("-k 1 --dialect uva10230", false),
        ("-k 1 --dialect padded --answer-ext ans", false),
    ] {
        let (scratch, batch) =
            (Scratch::new(), format!("batch -q --all-holes {flags} --out-dir ."));
        scratch.run(&batch).ok();
        assert!(scratch.read(".tromino-batch").starts_with("format-version: 4\n"), "{flags}");
        scratch.run(&format!("{batch} --resume")).ok();
        let plain = scratch.run("batch -q --all-holes -k 1 --out-dir . --resume");
        if is_plain { drop(plain.ok()) } else { plain.refused("the options differ") }
    }
}

/// These are stored bytes. Every later release must resume this folder as it stands.
#[test]
fn a_folder_of_format_version_2_is_resumed_untouched() {
    let scratch = Scratch::new();
    let manifest = "format-version: 2\njobs: no-hole k=2x3,3x3\nformat: text\n\
        dialect: cses2423 reads=n base=1 cases=counted\nquadrants: tl,tr,bl,br\n\
        numbering: preorder\nsep: \"\"\nwidth: default\nalign: right\n\
        hole-mark: default\ntile-mark: colour\n\
        alphabet: \"A\",\"B\",\"C\",\"D\",\"E\",\"F\",\"G\",\"H\",\"I\",\"J\",\"K\",\"L\",\"M\",\
        \"N\",\"O\",\"P\",\"Q\",\"R\",\"S\",\"T\",\"U\",\"V\",\"W\",\"X\",\"Y\",\"Z\"\n\
        trailing-sep: default\ndtype: default\nnumbered: yes\nanswer-ext: ans\n\
        cases-per-file: 2\n";
    let files =
        [(".tromino-batch", manifest), ("1.in", "2\n2 3\n3 3\n"), ("1.ans", "YES\nABB\nAAB\nNO\n")];
    files.iter().for_each(|(name, text)| scratch.write(name, text));
    let batch = "batch -n 2x3,3 --no-hole --dialect cses2423 --cases-per-file 2 --numbered \
        --answer-ext ans --out-dir . --resume";
    assert!(scratch.run(batch).exits(0).stderr.contains("kept 2"));
    assert!(files.iter().all(|(name, text)| scratch.read(name) == *text));
    scratch.run("verify .").ok();
}

#[test]
fn files_of_several_cases_are_numbered_sharded_and_answered_as_judge_would() {
    for (dialect, files) in [("hnu10432", 7), ("uva10230", 7), ("baekjoon22359", 8)] {
        let scratch = Scratch::new();
        let batch = format!(
            "batch -q -k 1-2 --all-holes --dialect {dialect} --cases-per-file 3 --numbered \
             --answer-ext .ans"
        );
        scratch.run(&format!("{batch} --out-dir whole")).ok();
        (1..=3).for_each(|part| {
            drop(scratch.run(&format!("{batch} --out-dir parts --shard {part}/3")).ok())
        });
        assert_eq!(
            (scratch.listing("whole").len(), scratch.read("whole/index.csv").lines().count()),
            (2 * files + 2, 21)
        );
        for file in 1..=files {
            let answer = scratch.run(&format!("judge {dialect} parts/{file}.in")).ok();
            assert_eq!(
                [
                    scratch.read(&format!("whole/{file}.ans")),
                    scratch.read(&format!("parts/{file}.ans"))
                ],
                [answer.clone(), answer]
            );
        }
    }
}

#[test]
fn a_stack_has_its_boards_in_job_order_under_every_writer() {
    for (k, count) in [(5, 4000), (10, 4)] {
        let (scratch, holes) = (Scratch::new(), (0..count).map(|job| (job * 7 % 32, job % 29)));
        scratch.write(
            "jobs.csv",
            holes.clone().fold("k,row,col\n".to_owned(), |table, (row, col)| {
                table + &format!("{k},{row},{col}\n")
            }),
        );
        let expected: Vec<u8> =
            holes.flat_map(|hole| reference::raw(&Problem::new(k, hole).grid(), 4)).collect();
        let stacked = |flags: &str| {
            scratch.run(&format!("batch -q -j 3 jobs.csv -o a.npy {flags}")).ok();
            std::fs::read(scratch.path("a.npy")).unwrap()
        };
        assert_same(
            [&stacked("--shard 1/2")[128..], &stacked("--shard 2/2 --resume")[128..]].concat(),
            &expected,
        );
        for writer in ["auto", "buffered", "mmap"] {
            let stack = stacked(&format!("--writer {writer}"));
            assert!(
                String::from_utf8_lossy(&stack[..128])
                    .contains(&format!("({count}, {0}, {0})", 1 << k))
            );
            assert_same(&stack[128..], &expected);
        }
        assert!(
            scratch
                .run("batch jobs.csv -o a.npy --resume")
                .exits(0)
                .stderr
                .contains(&format!("kept {count}"))
        );
        assert!(
            scratch
                .run("batch jobs.csv -o a.npy --dry-run -q")
                .ok()
                .ends_with(&format!("bytes: {}\n", expected.len() + 128))
        );
    }
}

#[test]
fn a_pairing_that_makes_no_sense_is_refused_and_writes_nothing() {
    let scratch = Scratch::new();
    scratch.write("jobs.csv", "n,row,col,name\n2,0,0,a\n3,none,none,b\n");
    for (flags, words) in [
        ("-k 1-2 --all-holes -o a.npy", "one size"),
        ("-k 1 --all-holes -o a.txt", ".npy"),
        ("-k 1 --all-holes -o a.npy --numbered", "cannot be used with"),
        ("-k 1 --all-holes -o a.npy --shard 1/9", "no board"),
        ("-k 1 --all-holes --out-dir -", "standard output"),
        ("-k 1,1 --all-holes --out-dir out", "twice"),
        ("-k 3-1 --all-holes --out-dir out", "upward"),
        ("-n 7,6 --random 1 --out-dir out", "no tiling"),
        ("-n 7 --random 1 --dialect chessboard --out-dir out", "power of two"),
        ("-k 1 --random 1 --dialect cses2423 --out-dir out", "no hole"),
        ("-k 1 --all-holes --answer-ext ans --out-dir out", "dialect"),
        ("-k 1 --all-holes --dialect padded --answer-ext in --out-dir out", "cannot end"),
        ("-k 1 --all-holes --dialect padded --answer-ext /../x --out-dir out", "cannot end"),
        ("-k 1 --all-holes --dialect padded --cases-per-file 2 --out-dir out", "reads several"),
        ("-k 1,9 --random 1 --format npy --dtype u16 --out-dir out", "does not fit"),
        ("jobs.csv --numbered --out-dir out", "names its jobs"),
        ("jobs.csv --out-dir out", "jobs.csv: line 3"),
    ] {
        scratch.run(&format!("batch {flags}")).refused(words);
    }
    assert_eq!(scratch.listing("."), ["jobs.csv"]);
}

#[test]
fn a_batch_with_other_options_is_refused_while_the_first_is_running() {
    let (scratch, turns) = (Scratch::new(), Barrier::new(2));
    // The first job fails, which holds the batch in its report.
    std::fs::create_dir(scratch.path("k1_r0_c0.txt")).unwrap();
    let batch = Batch::new(all_holes(1), Format::Text);
    let (other, same) = std::thread::scope(|scope| {
        scope.spawn(|| {
            batch.run(scratch.folder(), &Options::new(), |_| (0..2).for_each(|_| _ = turns.wait()))
        });
        turns.wait();
        let other =
            scratch.run("batch -k 1 --all-holes --hole-mark X --overwrite --shard 2/2 --out-dir .");
        let same = scratch.run("batch -q -k 1 --all-holes --shard 2/2 --out-dir .");
        turns.wait();
        (other, same)
    });
    other.refused("the batch that is running");
    same.ok();
}

#[test]
fn a_resumed_batch_that_is_synced_writes_nothing_again() {
    let (scratch, batch) = (Scratch::new(), "batch -k 1 --all-holes --out-dir out --resume --sync");
    scratch.run(batch).exits(0);
    assert!(scratch.run(batch).exits(0).stderr.contains("kept 4"));
}

#[test]
fn one_hole_makes_one_job_for_each_size() {
    let scratch = Scratch::new();
    scratch.run("batch -q -k 3 --hole 1,2 --variant 1-1000 -o boards.npy").ok();
    assert!(scratch.run("verify --hole 1,2 boards.npy").ok().contains("1000 of 1000"));

    let batch = "batch -q -n 2-8 --hole 3,1 --out-dir data";
    scratch.run(batch).ok();
    assert_eq!(
        scratch.listing("data"),
        [".tromino-batch", "index.csv", "k2_r3_c1.txt", "k3_r3_c1.txt", "n7_r3_c1.txt"]
    );
    assert_eq!(scratch.read("data/n7_r3_c1.txt"), scratch.run("solve -n 7 --hole 3,1").ok());
    scratch.run(&format!("{batch} --resume")).ok();
    scratch.run("batch -n 4,7,8 --hole 3,2 --out-dir data --resume").refused("at=3,1");
    scratch.run("batch -k 1-3 --hole 3,1 --dry-run").refused("the hole 3,1 is off the 2x2 board");
    scratch.run("batch -n 5 --hole 3,1 --dry-run").refused("has no tiling");
    scratch.run("batch -k 3 --hole 3,1 --random 2 --dry-run").refused("cannot be used with");
}

#[test]
fn too_few_holes_point_to_variants() {
    let scratch = Scratch::new();
    scratch.run("batch -k 3 --random 1000 --dry-run").refused("(try --random 64 --variant 1-16)");
}
