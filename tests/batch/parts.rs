//! One board in many files, and many boards in few.

#![cfg(feature = "cli")]

use std::fs;

use crate::common::assert_same;
use crate::common::command::Scratch;
use crate::common::reference::{self, Problem};
use serde_json::Value;

fn files(scratch: &Scratch, folder: &str, prefix: &str) -> Vec<Vec<u8>> {
    let names = scratch.listing(folder).into_iter().filter(|name| name.starts_with(prefix));
    names.map(|name| fs::read(scratch.path(folder).join(name)).unwrap()).collect()
}

#[test]
fn the_parts_joined_are_the_reference_board() {
    let scratch = Scratch::new();
    scratch.run("solve -q -k 9 --hole 7,9 --parts 12 --out-dir d").ok();
    let expected = reference::plain_text(&Problem::new(9, (7, 9)).grid());
    assert_same(files(&scratch, "d", "part-").concat(), expected);
    assert_eq!(scratch.listing("d")[1..3], ["index.csv", "part-01-of-12.txt"]);
    assert_eq!(scratch.run("verify d").ok(), "d: valid: 12 of 12 parts\n");
}

#[test]
fn each_part_is_that_shard_in_any_format_or_window_even_if_it_is_empty() {
    for flags in [
        "-k 4 --format csv --numbering row-major",
        "-k 1 --format npy",
        "-k 3 --format tiles --quadrants br,bl,tr,tl",
        "-n 6x9 --no-hole --variant 7 --format raw --tile-mark colour",
        "-k 32 --hole 7,9 --rows 5..12 --cols 4294967290.. --width auto",
        "-n 2x300000 --no-hole --tile-mark shape",
    ] {
        let scratch = Scratch::new();
        scratch.run(&format!("solve -q {flags} --parts 3 --out-dir all")).ok();
        for (part, bytes) in (1..).zip(files(&scratch, "all", "part-")) {
            scratch.run(&format!("solve {flags} --shard {part}/3 -o one")).ok();
            assert_same(bytes, fs::read(scratch.path("one")).unwrap());
            scratch.run(&format!("solve -q {flags} --shard {part}/3 --out-dir each")).ok();
            scratch.run(&format!("verify --shard {part}/3 each")).ok();
            scratch.run("verify each").exits(if part == 3 { 0 } else { 1 });
        }
        assert_eq!(files(&scratch, "all", "part-"), files(&scratch, "each", "part-"));
    }
}

#[test]
fn a_part_that_is_cut_short_or_changed_is_found_sized_and_mended() {
    let (scratch, solve) = (Scratch::new(), "solve -k 5 --parts 4 --out-dir d --resume");
    scratch.run(solve).exits(0);
    let whole = files(&scratch, "d", "part-");
    fs::remove_file(scratch.path("d/part-1-of-4.txt")).unwrap();
    scratch.write("d/part-2-of-4.txt", &whole[1][..100]);
    scratch.write("d/part-4-of-4.txt", vec![0; whole[3].len()]);
    let said = scratch.run("verify d").exits(1).stdout;
    assert!(said.contains("1 of 4 parts valid") && said.contains("2 files damaged"), "{said}");
    let facts: Value = scratch.run(&format!("{solve} --dry-run --json")).ok().parse().unwrap();
    assert_eq!(facts["bytes"], whole.concat().len());
    assert_eq!(facts["bytes_left"], whole[..2].concat().len());
    assert!(scratch.run(solve).exits(0).stderr.contains("wrote 3 parts"));
    assert_eq!(files(&scratch, "d", "part-"), whole);
    scratch.run("solve -k 5 --parts 8 --out-dir d").refused("`parts: 4`");
}

/// These are stored bytes. Every later release must verify, finish and mend this folder.
#[test]
fn a_folder_that_the_scripts_began_with_no_manifest_is_taken_over() {
    let scratch = Scratch::new();
    let record = "format-version=1 2 part-%01d-of-2.txt solve -k 1 --hole 0,1 ";
    scratch.write(".tromino-parts", record.replace(' ', "\0"));
    scratch.write("part-1-of-2.txt", "1 0\n");
    scratch.write("part-2-of-2.txt", "1 1\n");
    assert_eq!(scratch.run("verify .").ok(), ".: valid: 2 of 2 parts\n");
    scratch.write("part-2-of-2.txt", "1");
    scratch.run("verify .").exits(1);
    scratch.run("solve -k 1 --parts 2 --out-dir . --resume").refused("other arguments");
    for part in 1..=2 {
        scratch
            .run(&format!("solve -q -n 2 --hole 0,1 --shard {part}/2 --out-dir . --resume"))
            .ok();
    }
    assert_eq!(scratch.read("part-2-of-2.txt"), "1 1\n");
    scratch.run("verify .").ok();
}

#[test]
fn arrays_hold_the_boards_at_the_places_that_the_index_gives() {
    let scratch = Scratch::new();
    let batch = "batch -q -k 1-2 --all-holes --format npy --boards-per-file 5";
    for shard in ["1/2", "2/2"] {
        scratch.run(&format!("{batch} --shard {shard} --out-dir shards")).ok();
    }
    scratch.run(&format!("{batch} --out-dir d")).ok();
    let arrays = files(&scratch, "d", "boards-");
    assert_eq!((arrays.len(), &arrays), (5, &files(&scratch, "shards", "boards-")));
    let bytes = format!("bytes: {}\n", arrays.concat().len());
    assert!(scratch.run(&format!("{batch} --dry-run")).ok().ends_with(&bytes));

    let index = scratch.read("d/index.csv");
    assert!(index.starts_with("file,k,row,col,bytes,place\n") && index.lines().count() == 21);
    for line in index.lines().skip(1) {
        let (name, numbers) = line.split_once(',').unwrap();
        let numbers: Vec<u64> = numbers.split(',').map(|field| field.parse().unwrap()).collect();
        let [k, row, col, bytes, place] = numbers[..] else { panic!("{line}") };
        let board = reference::raw(&Problem::new(k as u32, (row, col)).grid(), 4);
        let array = fs::read(scratch.path("d").join(name)).unwrap();
        assert_eq!(array.len() as u64, bytes);
        assert_eq!(array[128 + place as usize * board.len()..][..board.len()], board);
    }
    assert_eq!(scratch.run("verify d").ok(), "d: valid: 20 of 20 boards\n");
    scratch.write("d/boards-3-of-5.npy", &arrays[1]);
    assert!(scratch.run("verify d").exits(1).stdout.contains("15 of 20 boards"));
}

#[test]
fn flags_that_need_a_folder_or_a_format_say_so() {
    let scratch = Scratch::new();
    for (line, words) in [
        ("solve -k 2 --parts 2", "--out-dir"),
        ("solve -k 2 --resume -o b", "--out-dir"),
        ("solve -k 2 --parts 0 --out-dir d", "1 to 2^32 parts"),
        ("solve -k 2 --parts 2 --prepare", "--out-dir"),
        ("solve -k 2 --rows 0..1 --format tiles --out-dir d", "no rows or columns"),
        ("solve -k 30 --parts 2 --out-dir d", "no space"),
        ("batch -k 2 --all-holes --boards-per-file 2 --out-dir d", "npy"),
        ("batch -k 2 --all-holes --format npy --boards-per-file 0 --out-dir d", "at least 1"),
        ("batch -k 2 --all-holes", "--out-dir"),
    ] {
        scratch.run(line).refused(words);
    }
    assert!(scratch.listing(".").is_empty());
}
