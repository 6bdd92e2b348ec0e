//! What a batch puts in its folder, and what a resumed one keeps.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;
use std::sync::Mutex;

use crate::common::reference::{self, Problem};
use crate::common::{all_holes, assert_same, listing, random_holes, seeded, string};
use proptest::prelude::*;
use tempfile::tempdir;
use tromino::batch::{Batch, Holes, Jobs};
use tromino::judge::Dialect;
use tromino::{Error, Format, Layout, Numbering, Options, Shard, Size, Width};

fn table(text: &str) -> Jobs {
    Jobs::from_table(text.as_bytes()).unwrap()
}

/// How many jobs were written and how many kept.
#[track_caller]
fn run(batch: &Batch, folder: impl AsRef<Path>) -> (u64, u64) {
    let options = Options::new().with_threads(3);
    let summary = batch.run(folder, &options, |error| panic!("{error}")).unwrap();
    (summary.written(), summary.kept())
}

#[track_caller]
fn refusal(batch: &Batch, folder: impl AsRef<Path>) -> String {
    batch.run(folder, &Options::new(), |_| {}).unwrap_err().to_string()
}

fn contents(folder: impl AsRef<Path>) -> BTreeMap<String, String> {
    let read = |name: String| {
        let bytes = fs::read(folder.as_ref().join(&name)).unwrap();
        (name, bytes.into_iter().map(char::from).collect())
    };
    listing(folder.as_ref()).into_iter().map(read).collect()
}

fn written(batch: &Batch) -> BTreeMap<String, String> {
    let folder = tempdir().unwrap();
    run(batch, &folder);
    contents(&folder)
}

/// The `row,col` of each job in the index.
fn holes(jobs: Jobs) -> Vec<String> {
    let hole = |line: &str| line.split(',').collect::<Vec<_>>()[2..4].join(",");
    written(&Batch::new(jobs, Format::Raw))["index.csv"].lines().skip(1).map(hole).collect()
}

#[test]
fn boards_of_mixed_sizes_match_the_reference_and_are_listed_in_job_order() {
    let jobs = table("k,row,col,name\n11,5,6,large\n0,0,0,\n3,1,2,\n9,511,0,\n");
    let files = written(&Batch::new(jobs, Format::Text));
    let mut index = "file,k,row,col,bytes\n".to_owned();
    for (name, k, (row, col)) in [
        ("large", 11, (5, 6)),
        ("k0_r0_c0", 0, (0, 0)),
        ("k3_r1_c2", 3, (1, 2)),
        ("k9_r511_c0", 9, (511, 0)),
    ] {
        let expected = reference::plain_text(&Problem::new(k, (row, col)).grid());
        assert_same(&files[&format!("{name}.txt")], &expected);
        index += &format!("{name}.txt,{k},{row},{col},{}\n", expected.len());
    }
    assert_eq!((&files["index.csv"], files.len()), (&index, 6));
}

#[test]
fn every_format_has_its_extension_and_an_exact_size() {
    for (format, extension) in [
        (Format::Text, "txt"),
        (Format::Csv, "csv"),
        (Format::Raw, "bin"),
        (Format::Npy, "npy"),
        (Format::Tiles, "txt"),
    ] {
        let batch = Batch::new(all_holes(4), format);
        let files = written(&batch);
        let boards = files.iter().filter(|(name, _)| name.starts_with('k'));
        let total: usize = boards.map(|(_, bytes)| bytes.chars().count()).sum();
        assert_eq!((files.len(), batch.byte_len().unwrap()), (258, total as u128));
        let name = format!("k4_r15_c3.{extension}");
        let line = format!("\n{name},4,15,3,{}\n", files[&name].chars().count());
        assert!(files["index.csv"].contains(&line), "{format}");
    }
}

#[test]
fn numbering_and_layout_apply_to_every_board() {
    let problem =
        Problem { order: [3, 0, 2, 1], numbering: "postorder", ..Problem::new(3, (7, 1)) };
    let batch = Batch::new(all_holes(3), Format::Text)
        .with_quadrants(problem.quadrants().parse().unwrap())
        .with_numbering(Numbering::Postorder)
        .with_layout(Layout::new().with_width(Width::Fixed(5)))
        .unwrap();
    let expected = reference::text(&problem.grid(), "", |id| format!("{id:5}"));
    assert_eq!(written(&batch)["k3_r7_c1.txt"], expected);
}

#[test]
fn each_dialect_gets_an_input_that_gives_its_output() {
    for dialect in Dialect::all().filter(|dialect| dialect.name() != "cses2423") {
        let batch = Batch::for_dialect(table("n,row,col,name\n8,1,2,a\n"), dialect.clone());
        let files = written(&batch);
        let is_one_line =
            ["noip2007", "luogu-p1911", "uva10230", "huiming1493"].contains(&dialect.name());
        assert_eq!(files["a.in"].lines().count() == 1, is_one_line);
        let statement =
            tromino::judge::Statement::read(&dialect, files["a.in"].as_bytes()).unwrap();
        let board = statement.cases()[0].unwrap();
        assert_eq!(
            (board.size().k(), board.hole().unwrap().to_string()),
            (Some(3), "1,2".to_owned())
        );
        assert_eq!(files["a.out"], string(&statement.into_answer()));
        let (input, output) = (files["a.in"].len(), files["a.out"].len());
        assert!(files["index.csv"].ends_with(&format!("a.out,3,1,2,{output},a.in\n")));
        assert_eq!(batch.byte_len().unwrap(), (input + output) as u128);
    }
}

#[test]
fn random_holes_are_distinct_and_a_seed_never_changes_them() {
    let all = holes(random_holes(4, 256, 7));
    assert_eq!(all.iter().collect::<BTreeSet<_>>().len(), 256);
    assert_eq!(holes(random_holes(4, 5, 7)), all[..5]);
    assert_eq!(all[..5], ["11,1", "11,14", "8,10", "9,3", "7,1"]);
    assert_eq!(holes(random_holes(9, 3, 0)), ["124,2", "338,54", "510,144"]);
    assert!(
        Jobs::generate(&[Size::from_k(1).unwrap()], Holes::random(5, 0))
            .unwrap_err()
            .to_string()
            .contains("ask for 1 to 4")
    );
}

#[test]
fn shards_that_write_at_once_make_the_whole_batch() {
    let batch = Batch::new(random_holes(5, 100, 1), Format::Csv).with_resume(true);
    let folder = tempdir().unwrap();
    std::thread::scope(|scope| {
        for part in 1..=12 {
            let (shard, folder) =
                (batch.clone().with_shard(Shard::new(part, 12).unwrap()), &folder);
            scope.spawn(move || run(&shard, folder));
        }
    });
    let mut files = contents(&folder);
    let mut index = "file,k,row,col,bytes\n".to_owned();
    for part in 1..=12 {
        let own = files.remove(&format!("index-{part:02}-of-12.csv")).unwrap();
        index += own.split_once('\n').unwrap().1;
    }
    files.insert("index.csv".to_owned(), index);
    assert_eq!(files, written(&batch));
}

#[test]
fn shards_that_start_at_the_same_instant_take_turns_with_the_manifest() {
    const SHARDS: u64 = 8;
    let batch = Batch::new(random_holes(2, SHARDS, 1), Format::Text);
    for _ in 0..30 {
        let (folder, start) = (tempdir().unwrap(), std::sync::Barrier::new(SHARDS as usize));
        std::thread::scope(|scope| {
            for part in 1..=SHARDS {
                let shard = batch.clone().with_shard(Shard::new(part, SHARDS).unwrap());
                let (folder, start) = (&folder, &start);
                scope.spawn(move || {
                    start.wait();
                    assert_eq!(run(&shard, folder), (1, 0));
                });
            }
        });
        // A board and an index from each, and one manifest.
        assert_eq!(fs::read_dir(&folder).unwrap().count() as u64, 2 * SHARDS + 1);
    }
}

#[test]
fn resuming_keeps_what_is_right_and_mends_the_rest() {
    let batch = Batch::new(all_holes(2), Format::Text).with_resume(true);
    let folder = tempdir().unwrap();
    assert_eq!(run(&batch, &folder), (16, 0));
    let (whole, path) = (contents(&folder), |name| folder.path().join(name));
    fs::remove_file(path("k2_r0_c0.txt")).unwrap();
    fs::remove_file(path("index.csv")).unwrap();
    fs::write(path("k2_r0_c1.txt"), "2 0").unwrap();
    fs::write(path("k2_r0_c2.txt"), [0; 32]).unwrap();
    fs::write(path(".tromino-batch-left.tmp"), "2 2").unwrap();
    assert_eq!(run(&batch, &folder), (3, 13));
    assert_eq!(contents(&folder), whole);
}

#[test]
fn resuming_with_other_options_is_refused_and_changes_nothing() {
    let random = |count, seed| Batch::new(random_holes(3, count, seed), Format::Text);
    let folder = tempdir().unwrap();
    run(&random(4, 0), &folder);
    let before = contents(&folder);
    for (other, key) in [
        (random(4, 1), "jobs"),
        (random(5, 0), "jobs"),
        (Batch::new(random_holes(3, 4, 0), Format::Npy), "format"),
        (random(4, 0).with_numbering(Numbering::RowMajor), "numbering"),
        (random(4, 0).with_quadrants("br,bl,tr,tl".parse().unwrap()), "quadrants"),
        (random(4, 0).with_layout(Layout::new().with_hole_mark("X")).unwrap(), "hole-mark"),
    ] {
        let message = refusal(&other.with_resume(true), &folder);
        assert!(message.contains(&format!("which had `{key}: ")), "{message}");
    }
    assert_eq!(contents(&folder), before);

    fs::write(folder.path().join(".tromino-batch"), "format-version: 5\n").unwrap();
    assert!(refusal(&random(4, 0).with_resume(true), &folder).contains("needs a newer tromino"));
}

/// These are stored bytes. Every later release must resume this folder as it stands.
#[test]
fn a_folder_of_format_version_1_is_resumed_untouched() {
    let manifest = "format-version: 1\njobs: table count=1 crc32=c1e08972\nformat: text\n\
        dialect: chessboard reads=n base=1 cases=one\nquadrants: tl,tr,bl,br\n\
        numbering: preorder\nsep: default\nwidth: default\nalign: right\nhole-mark: \"-1\"\n";
    let folder = tempdir().unwrap();
    for (name, text) in [
        (".tromino-batch", manifest),
        ("a.in", "2\n1 2\n"),
        ("a.out", "1 -1\n1 1\n"),
        ("index.csv", "file,k,row,col,bytes,input\na.out,1,0,1,9,a.in\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let before = contents(&folder);
    let jobs = table("k,row,col,name\n1,0,1,a\n");
    let batch = Batch::for_dialect(jobs, "chessboard".parse().unwrap()).with_resume(true);
    let kept = run(&batch, &folder);
    assert_eq!(contents(&folder), before);
    assert_eq!(kept, (0, 1));
    assert!(tromino::batch::verify(&folder, &Options::new()).unwrap().is_valid());
}

#[test]
fn a_failed_job_is_reported_and_left_out_of_the_index() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("k1_r0_c1.txt")).unwrap();
    let failures = Mutex::new(Vec::new());
    let report = |error: &Error| failures.lock().unwrap().push(error.to_string());
    let batch = Batch::new(all_holes(1), Format::Text);
    let summary = batch.run(&folder, &Options::new(), report).unwrap();
    assert_eq!((summary.written(), summary.failed()), (3, 1));
    assert!(matches!(&failures.lock().unwrap()[..], [one] if one.contains("k1_r0_c1.txt")));
    let index = fs::read_to_string(folder.path().join("index.csv")).unwrap();
    assert_eq!((index.lines().count(), index.contains("r0_c1")), (4, false));
}

#[test]
fn names_stay_text_in_a_spreadsheet() {
    // Windows has no quotes in its names.
    let (quoted, name) =
        if cfg!(windows) { ("x,y", "x,y.txt") } else { ("x,\"\"y\"\"", "x,\"y\".txt") };
    let jobs =
        table(&format!("k,row,col,name\n0,0,0,=1+1\n0,0,0,@a\n0,0,0,\"{quoted}\"\n0,0,0,棋盘\n"));
    let files = written(&Batch::new(jobs, Format::Text));
    let listed: Vec<_> = files["index.csv"].lines().skip(1).take(3).collect();
    assert_eq!(
        listed,
        ["./=1+1.txt,0,0,0,2", "./@a.txt,0,0,0,2", &format!("\"{quoted}.txt\",0,0,0,2")]
    );
    assert!(["=1+1.txt", name, "棋盘.txt"].iter().all(|&name| files.contains_key(name)));
}

#[test]
fn a_batch_that_cannot_be_done_is_refused_before_its_folder_exists() {
    let parent = tempdir().unwrap();
    let folder = parent.path().join("boards");
    let late_and_large = table("k,row,col\n1,0,0\n17,0,0\n");
    for (batch, words) in [
        (Batch::new(table("k,row,col,name\n1,0,0,Index\n"), Format::Csv), "the index's own"),
        (Batch::new(late_and_large, Format::Text).with_numbering(Numbering::RowMajor), "line 3"),
        (Batch::new(all_holes(20), Format::Text), "no space"),
    ] {
        assert!(refusal(&batch, &folder).contains(words), "{}", refusal(&batch, &folder));
        assert!(!folder.exists());
    }
}

#[test]
fn the_job_table_is_never_written_over() {
    let folder = tempdir().unwrap();
    for (file, name) in [("index.csv", "a"), ("jobs.csv", "jobs")] {
        let (path, text) = (folder.path().join(file), format!("k,row,col,name\n1,0,0,{name}\n"));
        fs::write(&path, &text).unwrap();
        let batch =
            Batch::new(table(&text), Format::Csv).with_input_file(&path).with_overwrite(true);
        assert!(refusal(&batch, &folder).contains("would replace"));
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_manifest_with_a_changed_byte_is_refused_and_nothing_is_touched(
        place: prop::sample::Index,
        byte: u8,
    ) {
        let batch = Batch::new(all_holes(0), Format::Text).with_resume(true);
        let folder = tempdir().unwrap();
        run(&batch, &folder);
        let path = folder.path().join(".tromino-batch");
        let mut manifest = fs::read(&path).unwrap();
        // The last line break may be any white space.
        let place = place.index(manifest.len() - 1);
        prop_assume!(manifest[place] != byte);
        manifest[place] = byte;
        fs::write(path, manifest).unwrap();
        let before = contents(&folder);
        let message = refusal(&batch, &folder);
        prop_assert!(message.starts_with("cannot resume") && !message.contains(char::is_control));
        prop_assert_eq!(contents(&folder), before);
    }
}
