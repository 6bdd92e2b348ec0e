//! Checking many boards at once: a stack, and several files.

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
