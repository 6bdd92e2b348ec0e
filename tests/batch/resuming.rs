//! A folder knows its own job, and no run loses or mixes its files.

#![cfg(feature = "cli")]

use std::collections::BTreeMap;
use std::fs;

use serde_json::Value;

use crate::common::command::Scratch;

const TABLE: &str = "k,row,col,name\n1,0,1,a\n3,1,2,\n2,1,1,it's\n";

fn contents(scratch: &Scratch, folder: &str) -> BTreeMap<String, Vec<u8>> {
    let read = |name: String| (name.clone(), fs::read(scratch.path(folder).join(name)).unwrap());
    scratch.listing(folder).into_iter().map(read).collect()
}

fn named(scratch: &Scratch, start: &str) -> Vec<String> {
    scratch.listing("d").into_iter().filter(|name| name.starts_with(start)).collect()
}

fn facts(scratch: &Scratch, folder: &str) -> Value {
    scratch.run(&format!("resume {folder} --dry-run --json")).ok().parse().unwrap()
}

fn edit_manifest(scratch: &Scratch, from: &str, to: &str) {
    let manifest = scratch.read("d/.tromino-batch");
    assert!(manifest.contains(from), "{manifest}");
    scratch.write("d/.tromino-batch", manifest.replace(from, to));
}

#[test]
fn a_folder_is_finished_described_and_mended_from_its_manifest_alone() {
    for command in [
        "batch jobs.csv --format csv",
        "batch jobs.csv --variant 1-2 --dialect chessboard --answer-ext ans",
        "batch -k 1-3 --edge-holes --random 2 --seed 5 --numbered --numbering postorder",
        "batch -k 2 --all-holes --dialect padded --width auto --reads n --base 1 --hole-mark $'",
        "batch -n 2-4x3 --no-hole --dialect cses2423 --cases-per-file 2 --answer-ext .-x",
        "batch -k 2 --hole 1,2 --dialect uva10230 --tile-mark shape --alphabet -,|,/,\u{1b}[m",
        "batch -n 8,5x8 --random 5 --variant 1,3-4 --format npy --dtype u16 --boards-per-file 4",
        r"solve -n 7 --hole 1,2 --variant 9 --sep \t --trailing-sep --align left --parts 3",
        "solve -n 60 --no-hole --format npy --rows 10..50 --quadrants tl,bl,tr,br --parts 5",
    ] {
        let scratch = Scratch::new();
        scratch.write("jobs.csv", TABLE);
        scratch.run(&format!("{command} -q --out-dir whole")).exits(0);
        scratch.run(&format!("{command} -q --out-dir d --prepare")).exits(0);
        fs::remove_file(scratch.path("jobs.csv")).unwrap();
        let whole = contents(&scratch, "whole");
        let boards =
            Vec::from_iter(whole.keys().filter(|it| !it.starts_with(['.']) && *it != "index.csv"));
        let bytes: usize = boards.iter().map(|&name| whole[name].len()).sum();

        let before = facts(&scratch, "d");
        assert_eq!(scratch.listing("d"), [".tromino-batch"]);
        for (key, value) in [("files", boards.len()), ("bytes", bytes)] {
            assert_eq!([&before[key], &before[format!("{key}_left")]], [value; 2], "{command}");
        }
        assert_eq!(before["command"].is_null(), command.contains("jobs.csv"));
        if let Some(line) = before["command"].as_str().filter(|_| cfg!(unix)) {
            assert!(!line.contains('\u{1b}'));
            scratch.shell(&format!("{line} -q --out-dir again")).exits(0);
            assert!(contents(&scratch, "again") == whole, "{line}");
        }

        scratch.run("resume -q d --shard 2/2").ok();
        scratch.run("verify d --shard 2/2").ok();
        scratch.run("resume -q d --shard 1/2").ok();
        scratch.run("verify d").ok();
        scratch.write(&format!("d/{}", boards[0]), "damaged");
        assert_eq!(facts(&scratch, "d")["files_left"], 1);
        assert!(scratch.run("verify d").exits(1).stdout.ends_with(": tromino resume d\n"));
        scratch.run("resume -q d").ok();
        assert!(contents(&scratch, "d") == whole, "{command}");
    }
}

#[test]
fn a_share_of_the_parts_is_written() {
    let scratch = Scratch::new();
    scratch.run("solve -q -k 4 --hole 1,2 --parts 6 --shard 2/3 --out-dir d").ok();
    assert_eq!(named(&scratch, "part"), ["part-3-of-6.txt", "part-4-of-6.txt"]);
    let verdict: Value = scratch.run("verify d --shard 2/3 --json").ok().parse().unwrap();
    assert_eq!([&verdict["size"], &verdict["hole"]].map(Value::to_string), ["[16,16]", "[1,2]"]);
    assert!(scratch.run("verify d --shard 1/3").exits(1).stdout.ends_with("d --shard 1/3\n"));
}

#[test]
fn a_job_that_cannot_fit_is_refused_in_words_for_a_person() {
    let scratch = Scratch::new();
    let job = "solve -k 24 --parts 4096 --out-dir d";
    let dry = scratch.run(&format!("{job} --dry-run")).exits(2);
    assert!(dry.stdout.contains("\nbytes: ") && dry.stderr.contains(" PB in 4096 files, with "));
    scratch.run(&format!("{job} --shard 1/4096 --prepare")).refused(" PB in 4096 files");
    scratch.run("solve -k 24 -o board.txt --dry-run").exits(2);
    scratch.run("batch -k 20 --random 999 -o boards.npy --dry-run").exits(2);
    assert!(scratch.listing(".").is_empty());
}

#[test]
fn a_manifest_gets_the_checks_that_flags_and_a_table_get() {
    let jobs = |lines: &str| {
        let sum = crc32fast::hash(lines.as_bytes());
        (format!("table count={} crc32={sum:08x}", lines.lines().count()), lines.to_owned())
    };
    let long = format!("1,0,0,{}\n", "x".repeat(300));
    for lines in ["1,0,0,../out\n", "1,0,0,a\n1,0,1,A\n", "1,0,0,index\n", "99,0,0,a\n", &long, ""]
    {
        let scratch = Scratch::new();
        scratch
            .feed("batch -q - --format csv --out-dir d --prepare", "k,row,col,name\n1,0,0,a")
            .ok();
        let [(our_sum, ours), (their_sum, theirs)] = ["1,0,0,a\n", lines].map(jobs);
        edit_manifest(&scratch, &our_sum, &their_sum);
        edit_manifest(&scratch, &ours, &theirs);
        scratch.run("resume d").refused("damaged");
        assert_eq!([scratch.listing("."), scratch.listing("d")], [["d"], [".tromino-batch"]]);
    }
    for (key, value) in [("dtype", "u8"), ("parts", "2"), ("answer-ext", "/../x"), ("width", "0")] {
        let scratch = Scratch::new();
        scratch.run("batch -q -k 1 --all-holes --dialect textbook --out-dir d --prepare").ok();
        edit_manifest(&scratch, &format!("\n{key}: default"), &format!("\n{key}: {value}"));
        scratch.run("resume d").refused("damaged");
    }
}

#[test]
fn damaged_job_lines_are_mended_by_the_batchs_own_command() {
    let scratch = Scratch::new();
    scratch.feed("batch -q - --out-dir d", TABLE).ok();
    let whole = contents(&scratch, "d");
    for flags in ["", "--resume", "--overwrite"] {
        edit_manifest(&scratch, "3,1,2", "3,1,3");
        let error = tromino::batch::verify(scratch.path("d"), &tromino::Options::new());
        assert!(matches!(error, Err(tromino::Error::DamagedManifest { .. })));
        scratch.feed(&format!("batch -q - --out-dir d {flags}"), TABLE).ok();
        assert!(contents(&scratch, "d") == whole);
    }
}

#[test]
fn an_old_folder_without_its_table_says_so_until_it_is_prepared() {
    let scratch = Scratch::new();
    scratch.feed("batch -q - --out-dir d", TABLE).ok();
    let manifest = scratch.read("d/.tromino-batch").replace("version: 4", "version: 3");
    scratch.write("d/.tromino-batch", manifest.split("least-width").next().unwrap());
    fs::remove_file(scratch.path("d/a.txt")).unwrap();
    assert!(!scratch.run("verify d").exits(1).stdout.contains("tromino resume"));
    for flags in ["", "--dry-run"] {
        scratch.run(&format!("resume d {flags}")).refused("did not keep the table");
    }
    scratch.feed("batch -q - --out-dir d --prepare", TABLE).ok();
    scratch.run("resume -q d").ok();
    scratch.run("verify d").ok();
}

#[test]
#[cfg(unix)]
fn a_link_under_a_name_of_the_batch_is_itself_replaced() {
    let scratch = Scratch::new();
    scratch.write("jobs.csv", TABLE);
    let links = "mkdir -p d; ln -sf ../jobs.csv d/a.txt; ln -sf ../jobs.csv d/index.csv
        ln -sf ../new d/k3_r1_c2.txt; rm -f d/it*; ln -s \"it's.txt\" d";
    for command in ["batch jobs.csv --out-dir d --overwrite", "resume d"] {
        scratch.shell(links).ok();
        scratch.run(&format!("{command} -q")).ok();
        assert_eq!(
            scratch.shell("find . -type l; ls; cat jobs.csv").ok(),
            format!("d\njobs.csv\n{TABLE}")
        );
        scratch.run("verify d").ok();
    }
}

#[test]
fn a_resumed_run_leaves_the_temporary_files_of_running_shards() {
    let scratch = Scratch::new();
    scratch.run("solve -q -k 3 --parts 4 --out-dir d --prepare").ok();
    let [fresh, old] = ["1", "2"].map(|shard| format!(".tromino-batch-{shard}-of-2-abcdef.tmp"));
    scratch.write(&format!("d/{fresh}"), "");
    let abandoned = fs::File::create(scratch.path("d").join(&old)).unwrap();
    abandoned
        .set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30))
        .unwrap();
    drop(abandoned);
    let running = fs::File::open(scratch.path("d/.tromino-batch")).unwrap();
    running.lock_shared().unwrap();
    scratch.run("resume -q d").ok();
    assert_eq!(named(&scratch, ".tromino-batch-"), [fresh.clone(), old]);
    drop(running);
    scratch.run("resume -q d").ok();
    assert_eq!(named(&scratch, ".tromino-batch-"), [fresh]);
}

#[test]
fn parts_that_replace_parts_and_arrays_that_replace_arrays_leave_none_of_the_old() {
    for (command, start) in [
        ("solve -k 3 --parts", "part"),
        ("batch -k 1 --all-holes --format npy --boards-per-file", "boards"),
    ] {
        let scratch = Scratch::new();
        scratch.run(&format!("{command} 3 -q --out-dir d")).ok();
        scratch.write("d/notes", "mine");
        scratch.run(&format!("{command} 1 -q --out-dir d --overwrite")).exits(0);
        let files = facts(&scratch, "d")["files"].as_u64().unwrap();
        assert_eq!(
            (named(&scratch, start).len() as u64, scratch.read("d/notes")),
            (files, "mine".into())
        );
    }
}

#[test]
fn a_finished_folder_lists_each_board_once_however_it_was_cut() {
    for (runs, indexes) in [
        ("1/2 2/2", &["index-1-of-2.csv", "index-2-of-2.csv"][..]),
        ("1/2 2/2 1/1", &["index.csv"]),
        ("1/1 2/3", &["index.csv"]),
        ("1/2 2/2 2/3", &["index.csv"]),
        ("1/2 3/3 1/3 2/3", &["index.csv"]),
        ("1/1 stale 2/2 1/2", &["index-1-of-2.csv", "index-2-of-2.csv"]),
    ] {
        let scratch = Scratch::new();
        scratch.run("batch -q -k 2 --all-holes --out-dir d --prepare").ok();
        for run in runs.split(' ') {
            match run {
                "stale" => scratch.write("d/index.csv", "file,k,row,col,bytes\n"),
                shard => drop(scratch.run(&format!("resume -q d --shard {shard}")).ok()),
            }
        }
        assert_eq!(named(&scratch, "index"), indexes, "{runs}");
        scratch.run("verify d").ok();
    }
}

#[test]
fn of_two_batches_that_start_together_only_one_gets_the_folder() {
    for _ in 0..10 {
        let scratch = Scratch::new();
        let run = |k| scratch.run(&format!("batch -q -k {k} --all-holes --out-dir d")).status;
        let mut statuses = std::thread::scope(|scope| {
            [1, 2].map(|k| scope.spawn(move || run(k))).map(|thread| thread.join().unwrap())
        });
        statuses.sort_unstable();
        assert_eq!(
            (statuses, named(&scratch, ".")),
            ([Some(0), Some(2)], vec![".tromino-batch".into()])
        );
    }
}

#[test]
fn a_verdict_says_where_to_look() {
    let scratch = Scratch::new();
    scratch.run("batch -q -k 2 --all-holes --format npy --boards-per-file 16 --out-dir d").ok();
    let name = "d/boards-1-of-1.npy";
    let mut bytes = fs::read(scratch.path(name)).unwrap();
    scratch.write("longer.npy", [&bytes[..], b"more"].concat());
    assert!(scratch.run("verify longer.npy").exits(1).stdout.contains("16 boards, but more bytes"));
    let board = bytes.len() - 11 * 16 * 4;
    bytes[board] ^= 64;
    scratch.write(name, bytes);
    assert!(scratch.run("verify d").exits(1).stdout.contains("in the board at place 5,"));
    fs::remove_file(scratch.path("d/.tromino-batch")).unwrap();
    for command in ["verify d", "resume d"] {
        scratch.run(command).refused("hidden manifest");
    }
}
