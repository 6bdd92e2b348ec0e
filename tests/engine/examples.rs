//! The programs in `examples/`, run as their comments say.

// Under an emulator there is no cargo to run them with.
#![cfg(all(unix, target_arch = "x86_64"))]

use std::process::Command;

use tromino::{Board, Cell, Format, Output, Window};

use crate::common::{assert_same, string};

fn run(example: &str, arguments: &str) -> Result<String, String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--offline", "--example", example, "--"]);
    cargo.args(arguments.split_whitespace()).current_dir(env!("CARGO_MANIFEST_DIR"));
    let output = cargo.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn cover_prints_what_solve_prints() {
    for (k, row, col) in [(0, 0, 0), (1, 1, 0), (3, 1, 2), (6, 63, 0), (7, 64, 63), (9, 300, 511)] {
        let board = Board::new(k, Cell::new(row, col)).unwrap();
        let printed = run("cover", &format!("{k} {row} {col}")).unwrap();
        assert_same(printed, string(&Output::new(board, Format::Text)));
    }
    for arguments in ["", "2 4 0", "64 0 0", "2 1 x"] {
        assert!(run("cover", arguments).unwrap_err().contains("K ROW COL"), "{arguments}");
    }
    assert!(include_str!("../../examples/cover.rs").lines().count() < 100);
}

#[test]
fn the_librarys_example_shows_a_window() {
    let board = Board::new(4, Cell::new(7, 9)).unwrap();
    let window = Output::new(board, Format::Text).with_window(Window::new(4..12, 4..12)).unwrap();
    // The 28 larger squares each lay a centre tile first.
    let shifted = |word: &str| match word.parse::<u64>().unwrap() {
        0 => 0,
        id => id + 28,
    };
    let expected: Vec<_> = string(&window).split_whitespace().map(shifted).collect();
    let printed = run("window", "").unwrap();
    assert!(printed.split_whitespace().map(|word| word.parse::<u64>().unwrap()).eq(expected));
}

#[test]
#[cfg(feature = "verify")]
fn the_librarys_examples_show_a_variant_and_a_verdict() {
    let any_size = tromino::verify::Verifier::new().with_any_size();
    crate::common::assert_verdict(
        &any_size,
        run("variant", "").unwrap(),
        "valid: 5x8, 13 tiles, hole at 0,3",
    );
    assert!(run("verdict", "").unwrap().contains("label 2 covers (0,0) (0,1) (0,2)"));
}
