//! Checking many boards at once: a stack, a batch's folder and several files.

#![cfg(feature = "cli")]

use crate::common::command::Scratch;

#[test]
fn every_board_of_a_stack_is_checked_from_a_file_or_a_stream() {
    let scratch = Scratch::new();
    scratch.run("batch -q -k 6 --random 400 --variant 1 --dtype u16 -o all.npy").ok();
    let whole = std::fs::read(scratch.path("all.npy")).unwrap();
    let mut wrong = whole.clone();
    for board in [399, 130, 260] {
        wrong[128 + board * 8192 + 1] = 99;
    }
    for (bytes, status, words) in [
        (&whole[..], 0, "valid: 400 of 400 boards"),
        (&wrong, 1, "invalid: 397 of 400 boards valid; too few cells: in the board of index 130, "),
        (
            &whole[..128 + 8192 * 7 + 10],
            1,
            "7 of 400 boards valid; cut off: in the board of index 7",
        ),
        (&[&whole[..], b"x"].concat(), 1, "wrong size"),
    ] {
        scratch.write("a.npy", bytes);
        for outcome in [scratch.run("verify -k 6 -j 3 a.npy"), scratch.feed("verify -k 6", bytes)] {
            let said = outcome.exits(status).stdout;
            assert!(said.contains(words), "{said}");
        }
    }
    assert!(scratch.run("verify -k 5 all.npy").exits(1).stdout.contains("0 of 400"));
    let report: serde_json::Value = scratch.run("verify --json all.npy").ok().parse().unwrap();
    assert!(report["boards"] == 400 && report["valid_boards"] == 400 && report["valid"] == true);
}

#[cfg(unix)]
#[test]
fn a_folder_is_checked_in_its_own_format_marks_and_dialect() {
    let dialects = tromino::judge::Dialect::all().filter(|dialect| dialect.name() != "cses2423");
    let dialects =
        dialects.map(|dialect| format!("-k 2-5 --random 3 --dialect {}", dialect.name()));
    let others = [
        "--format text",
        "--format csv --hole-mark =1",
        "--format raw --dtype u16",
        "--format raw --tile-mark shape",
        "--format npy --tile-mark colour --variant 3",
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
        // Another board of the batch is a tiling too, but not the one that the index names.
        let said =
            scratch.shell("cp data/3.[^i]* data/2.[^i]*; tromino verify data").exits(1).stdout;
        assert!(
            said.contains(" of 12 boards valid; ") && said.contains("in 2."),
            "{flags}: {said}"
        );
    }
}

#[test]
fn a_missing_file_is_a_fault_and_a_damaged_index_an_error() {
    let scratch = Scratch::new();
    for shard in ["1/2", "2/2"] {
        scratch
            .run(&format!(
                "batch -q -k 2 --all-holes --dialect textbook --shard {shard} --out-dir d"
            ))
            .ok();
    }
    assert_eq!(scratch.run("verify d").ok(), "d: valid: 16 of 16 boards\n");
    scratch.run("verify -k 2 d").refused("its own settings");
    std::fs::remove_file(scratch.path("d/k2_r3_c0.out")).unwrap();
    let said = scratch.run("verify d").exits(1).stdout;
    assert!(said.contains("15 of 16 boards valid; missing file: in k2_r3_c0.out"), "{said}");
    scratch.write("d/k2_r0_c1.in", "2 1 1");
    assert!(scratch.run("verify d").exits(1).stdout.contains("is not that of the index"));
    scratch.write("d/index-1-of-2.csv", "file,k,row,col,bytes\n../outside,2,0,0,32\n");
    scratch.run("verify d").refused("line 2 of");
    scratch.run("verify .").refused("no index.csv");
}

#[test]
fn several_files_end_in_a_count_and_may_be_a_table() {
    let scratch = Scratch::new();
    scratch.write("=a", "k: 1 1\n1 0\n");
    scratch.write("b", "\u{1B}\u{9B} \u{1B}\u{9B}\n1 1\n");
    let outcome = scratch.run("verify -k 1 --hole 2,2 --base 1 --loose --csv =a gone").exits(2);
    let lines: Vec<_> = outcome.stdout.lines().collect();
    assert_eq!(lines[0], "file,valid,size,fault,verdict");
    assert_eq!(
        lines[1],
        "'=a,true,2x2,,\"valid: 2x2, 1 tile, hole at 2,2; passed over part of line 1\""
    );
    assert!(
        lines[2].starts_with("gone,false,,error,") && outcome.stderr.ends_with("1 of 2 valid\n")
    );
    let report =
        |arguments: &str| scratch.run(arguments).stdout.parse::<serde_json::Value>().unwrap();
    assert_eq!(report("verify --loose --json =a")["passed_over_in_part"][0], 1);
    assert_eq!(report("verify --json b")["fault"]["label"], "\\u{1b}\\u{9b}");
    scratch.run("verify --hole 0,1 --base 1 b").refused("count from 1");
}

#[test]
fn a_folder_takes_no_flags_needs_a_board_and_names_the_shards_that_it_lacks() {
    let scratch = Scratch::new();
    for shard in ["1/4", "4/4"] {
        scratch.run(&format!("batch -q -k 2 --all-holes --shard {shard} --out-dir d")).ok();
    }
    let said = scratch.run("verify d").stdout;
    assert!(said.contains("8 of 8 boards") && said.contains("shards 2-3"), "{said}");
    for flag in ["--width 3", "--dtype u8", "--alphabet a,b,c", "--base 1"] {
        scratch.run(&format!("verify {flag} d")).refused("its own settings");
    }
    scratch.run("batch -q -k 2 --random 1 --out-dir e").ok();
    let index = std::fs::read_to_string(scratch.path("e/index.csv")).unwrap();
    scratch.write("e/index.csv", index.split_inclusive('\n').next().unwrap());
    assert!(scratch.run("verify e").exits(1).stdout.contains("invalid"));
}
