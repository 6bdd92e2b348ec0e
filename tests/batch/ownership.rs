//! A run replaces nothing of the user's, unless it is told to.

#![cfg(feature = "cli")]

use std::fs;

use crate::common::command::Scratch;

const NUMBERED: &str = "batch -q -k 1 --all-holes --dialect textbook --numbered --out-dir .";

#[test]
fn a_users_file_under_a_name_of_any_shard_refuses_the_run() {
    for name in ["index.csv", "index-2-of-2.csv", "1.in", "4.out"] {
        let scratch = Scratch::new();
        scratch.write(name, "mine");
        for flags in ["", "--resume", "--shard 1/2", "--dry-run"] {
            let outcome = scratch.run(&format!("{NUMBERED} {flags}"));
            assert!(outcome.stderr.contains(name));
            outcome.refused("--overwrite");
        }
        assert_eq!(
            (scratch.listing("."), scratch.read(name)),
            (vec![name.to_owned()], "mine".into())
        );
        scratch.run(&format!("{NUMBERED} --overwrite")).ok();
        scratch.run("verify .").ok();
    }
}

#[test]
fn other_files_may_lie_beside_a_batch_and_so_may_its_own_bytes() {
    let scratch = Scratch::new();
    scratch.write("5.in", "mine");
    scratch.write("1.in", "1\n1 1\n");
    (0..2).for_each(|_| drop(scratch.run(NUMBERED).ok()));
    scratch.run("verify .").ok();
    assert_eq!(scratch.read("5.in"), "mine");
}

#[test]
fn a_second_batch_is_refused_or_else_leaves_the_first_ones_boards() {
    let scratch = Scratch::new();
    scratch.run("batch -q -k 1-2 --edge-holes --shard 1/2 --out-dir d").ok();
    let before = scratch.listing("d");
    let second = "batch -q -k 1 --all-holes --out-dir d";
    scratch.run(second).refused(".tromino-batch is of another batch");
    assert_eq!(scratch.listing("d"), before);
    let said = scratch.run(&format!("{second} --overwrite")).exits(0).stderr;
    assert!(said.contains("6 of its boards remain"), "{said}");
    let gone = before.into_iter().filter(|name| !scratch.path("d").join(name).exists());
    assert_eq!(gone.collect::<Vec<_>>(), ["index-1-of-2.csv"]);
    scratch.run("verify d").ok();
}

#[test]
fn a_table_is_not_replaced_when_it_comes_through_standard_input() {
    for (name, jobs) in
        [("index.csv", "k,row,col\n1,0,0\n"), ("a.csv", "k,row,col,name\n1,0,0,a\n")]
    {
        let scratch = Scratch::new();
        scratch.write(name, jobs);
        let mut batch = scratch.command("batch - --format csv --out-dir . --overwrite");
        let output = batch.stdin(fs::File::open(scratch.path(name)).unwrap()).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("would replace"), "{output:?}");
        assert_eq!(scratch.read(name), jobs);
    }
}

#[test]
fn an_index_is_a_table_that_makes_the_same_boards() {
    for flags in ["-n 4,7,5x8 --random 2 --variant 0,7", "-n 6x9,2x3 --no-hole", "-k 2 --all-holes"]
    {
        let scratch = Scratch::new();
        scratch.run(&format!("batch -q {flags} --out-dir a")).ok();
        scratch.run("batch -q a/index.csv --out-dir b").ok();
        assert_eq!(scratch.listing("a"), scratch.listing("b"));
        for name in &scratch.listing("a")[1..] {
            assert_eq!(scratch.read(&format!("a/{name}")), scratch.read(&format!("b/{name}")));
        }
        scratch.run("verify b").ok();
    }
    let with_variants = "k,row,col,variant\n3,1,2,5\n";
    Scratch::new().feed("batch - --variant 1 --dry-run", with_variants).refused("variant column");
}

#[test]
fn a_name_that_promises_a_picture_or_an_archive_is_refused() {
    let scratch = Scratch::new();
    scratch.run("solve -k 1 -o b.PNG").refused("tromino render");
    scratch.run("solve -k 1 -o b.txt.gz").refused("| gzip");
    scratch.run("batch -k 1 --all-holes -o b.npz").refused(".npy");
    scratch.feed("judge textbook -o b.zip", "1 1 1").refused("compressor");
    assert!(scratch.listing(".").is_empty());
    for flags in ["-o b.ans", "-o b.png --format text"] {
        scratch.run(&format!("solve -k 1 {flags}")).ok();
    }
    assert_eq!([scratch.read("b.ans"), scratch.read("b.png")], ["0 1\n1 1\n"; 2]);
}
