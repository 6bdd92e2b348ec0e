//! What must hold on every system, where they differ most.

#![cfg(feature = "cli")]

use std::io::Read;

use crate::common::command::Scratch;

#[test]
fn the_null_device_is_written_through() {
    let (scratch, null) = (Scratch::new(), if cfg!(windows) { "NUL" } else { "/dev/null" });
    for flags in ["-k 1", "-k 11 --sync"] {
        scratch.run(&format!("solve {flags} -o {null}")).ok();
    }
    assert!(scratch.listing(".").is_empty());
}

#[test]
fn a_file_that_is_open_is_replaced() {
    let scratch = Scratch::new();
    scratch.write("board.txt", "old");
    let (mut open, mut old) =
        (std::fs::File::open(scratch.path("board.txt")).unwrap(), String::new());
    scratch.run("solve -k 1 -o board.txt").ok();
    open.read_to_string(&mut old).unwrap();
    drop(open);
    assert_eq!((&*old, &*scratch.read("board.txt")), ("old", "0 1\n1 1\n"));
    assert_eq!(scratch.listing("."), ["board.txt"]);
}

#[test]
fn a_board_that_cannot_fit_is_refused_before_its_first_byte() {
    let scratch = Scratch::new();
    scratch.run("solve -k 24 -o board.txt").refused("no space");
    assert!(scratch.listing(".").is_empty());
}
