//! Commands for samples, and the differences between answers.

#![cfg(feature = "cli")]

use crate::common::command::Scratch;
use tromino::explain::{Aspect, Sample};

fn solved(flags: &str) -> Vec<u8> {
    Scratch::new().command(&format!("solve {flags}")).output().unwrap().stdout
}

fn sample(bytes: impl AsRef<[u8]>) -> Sample {
    Sample::read(bytes.as_ref()).unwrap()
}

#[cfg(unix)]
#[test]
fn whatever_solve_writes_is_explained_by_a_command_that_a_shell_runs_to_the_same_bytes() {
    let boards = [
        "-k 0",
        "-k 1 --hole 1,0",
        "-k 3 --hole 1,2",
        "-k 6 --hole 63,63 --numbering postorder --quadrants br,tl,bl,tr",
        "-k 4 --hole 0,9 --numbering row-major",
        "-n 7 --hole 3,3",
        "-n 13x16 --quadrants tr,tl,bl,br",
        "-n 6x9 --no-hole",
    ];
    let layouts = [
        "",
        "--format csv --hole-mark -1",
        "--sep '\\t' --trailing-sep",
        "--width 4",
        "--width 6 --align left --hole-mark X",
        "--width 5 --sep ' |'",
        "--sep :",
        "--sep ' x '",
        "--hole-mark \"it's \\$(touch ran)\"",
        "--tile-mark colour --sep ''",
        "--tile-mark colour --alphabet red,green,blue,A,B,C,D,E --hole-mark '*'",
        "--tile-mark shape --alphabet 4,3,2,1 --hole-mark 7",
        "--format npy",
        "--format npy --tile-mark shape --dtype u16",
        "--format tiles --sep ,",
    ];
    let scratch = Scratch::new();
    for (board, layout) in boards.iter().flat_map(|board| layouts.map(|layout| (board, layout))) {
        // A lone hole shows no layout, and an empty list nothing at all.
        if *board != "-k 0" || layout.is_empty() {
            let script = format!(
                "tromino solve {board} {layout} > a; tromino explain a > how || cat how; sh how | \
                 cmp - a; test ! -e ran"
            );
            let outcome = scratch.shell(&script);
            assert_eq!((outcome.status, &*outcome.stdout), (Some(0), ""), "{board} {layout}");
        }
    }
}

#[test]
fn a_large_board_and_a_raw_one_are_explained() {
    for flags in [
        "-k 10 --hole 511,512 --numbering postorder --quadrants br,bl,tr,tl",
        "-k 5 --hole 3,4 --format raw --dtype u16",
    ] {
        let explanation = sample(solved(flags)).explain().unwrap();
        assert_eq!(
            (explanation.command(), explanation.is_exact()),
            (&*format!("tromino solve {flags}"), true)
        );
    }
}

#[test]
fn an_answer_that_no_command_writes_gets_the_nearest_and_what_differs() {
    for (text, hole, aspects) in [
        ("1 1 2 2\n1 -1 0 2\n3 0 0 4\n3 3 4 4\n", "1,1 --hole-mark -1", vec![Aspect::Numbering]),
        ("2 2 3 3\r\n2 0 1 3\r\n4 1 1 5\r\n4 4 5 5\r\n", "1,1", vec![Aspect::Spacing]),
        ("2 2 3 3\n2 0 1 3\n4 1 1 5\n4 5 4 5", "1,1", vec![Aspect::Tiling, Aspect::Spacing]),
        ("CASE:1\n2 2 3 3\n2 0 1 3\n4 1 1 5\n4 4 5 5\n", "1,1", vec![Aspect::Spacing]),
    ] {
        let explanation = sample(text).explain().unwrap();
        assert_eq!(explanation.command(), format!("tromino solve -k 2 --hole {hole}"));
        assert_eq!(
            explanation
                .differences()
                .iter()
                .map(|difference| difference.aspect())
                .collect::<Vec<_>>(),
            aspects
        );
    }
}

#[test]
fn the_first_difference_comes_with_its_cause_and_its_cell() {
    let expected = sample(solved("-k 3 --hole 1,2"));
    for (flags, words) in [
        ("-k 8", "size: the board is 256x256, not 8x8; the side N looks read as k"),
        ("-k 3 --hole 2,1 --sep ,", "hole: it is at (2,1), not (1,2); row and column look swapped"),
        (
            "-k 3 --hole 1,2 --quadrants tl,tr,br,bl",
            "numbering: the same tiling, but the quadrants are numbered tl,tr,br,bl, not \
             tl,tr,bl,br; (2,0) is \"6\", not \"5\"",
        ),
        ("-k 3 --hole 1,2 --numbering postorder", "in postorder, not preorder"),
        ("-k 3 --hole 1,2 --tile-mark shape", "the cells show shapes as \"1,2,3,4\", not IDs"),
        ("-k 3 --hole 1,2 --hole-mark -1 --width 4", "hole mark: (1,2) is \"-1\", not \"0\""),
        (
            "-k 3 --hole 1,2 --trailing-sep",
            "spacing: it has a space after every cell, not a space between cells; first on line \
             1, at byte 16",
        ),
    ] {
        let difference = sample(solved(flags)).compare(&expected).unwrap().to_string();
        assert!(difference.contains(words), "{difference}");
    }
    let other = crate::common::reference::plain_text(&crate::common::tilings::all(8, (1, 2))[100]);
    assert!(
        sample(other).compare(&expected).unwrap().to_string().starts_with("tiling: both are valid")
    );
    assert_eq!(sample(solved("-k 3 --hole 1,2")).compare(&expected), None);
}

#[test]
fn an_answer_that_is_no_tiling_is_called_that_before_all_else() {
    let (list, expected) = (solved("-k 3 --format tiles"), sample(solved("-k 3 --hole 1,2")));
    for (text, words, cell) in [
        (&b"2 2 3 3\n2 9 1 3\n4 1 1 5\n4 4 5 0\n"[..], "too few cells", (2, 3)),
        (&list[..list.len() - 15], "the list ends after 20 tiles of 21", (0, 0)),
    ] {
        let difference = sample(text).compare(&expected).unwrap();
        let said = difference.to_string();
        assert!(said.starts_with("tiling: this is no tiling") && said.contains(words), "{said}");
        assert_eq!(difference.cell(), Some(tromino::Cell::new(cell.0, cell.1)));
        let said = Scratch::new().feed("explain -", text).exits(1).stdout;
        assert!(
            said.starts_with("This is no tiling") && said.contains("\ntromino solve -k "),
            "{said}"
        );
    }
    let sevens = format!("{}\n", "7 ".repeat((1 << 18) + 2)).repeat(3);
    assert!(Sample::read(sevens.as_bytes()).unwrap_err().to_string().contains("up to k = 18"));
}

#[test]
fn what_verify_reads_is_explained() {
    let letters = "CCDD\nCB D\nEBBF\nEEFF\n";
    for (text, hole) in [
        (
            "[[ 2.  2.  3.  3.]\n [ 2.  1. -1.  3.]\n [ 4.  1.  1.  5.]\n [ 4.  4.  5.  5.]]\n",
            "1,2",
        ),
        (letters, "1,2"),
        ("1 1 1 2 2 1\n", "1,1"),
    ] {
        let sample = Sample::read_loose(text.as_bytes()).unwrap();
        let explanation = sample.explain().unwrap();
        assert!(
            sample.fault().is_none() && explanation.command().contains(&format!("--hole {hole}")),
            "{text}"
        );
        let is_numbering =
            |difference: &tromino::explain::Difference| difference.aspect() == Aspect::Numbering;
        assert!(
            text == letters || !explanation.differences().iter().any(is_numbering),
            "{explanation:?}"
        );
    }
}

#[test]
fn the_command_exits_0_only_for_the_same_bytes() {
    let scratch = Scratch::new();
    scratch.write("plain", "1 0\n1 1\n");
    scratch.write("noisy", "Enter k\n1 0\n1 1\nand that is all\n");
    assert_eq!(scratch.run("explain plain").ok(), "tromino solve -k 1 --hole 0,1\n");
    assert_eq!(scratch.run("explain --loose noisy plain").ok(), "the same bytes\n");
    scratch.run("explain noisy").refused("(try --loose)");
    assert!(
        scratch.feed("explain - plain", "1 0\n1 1").exits(1).stdout.contains("no final line break")
    );
}

#[test]
fn a_command_quotes_its_values_as_people_type_them() {
    for (answer, flags) in [
        ("0,1\n1,1\n", "--sep ,"),
        ("0;1\n1;1\n", "--sep ';'"),
        (". 1\n1 1\n", "--hole-mark '.'"),
        ("@ 1\n1 1\n", "--hole-mark '@'"),
        ("-1 1\n1 1\n", "--hole-mark -1"),
    ] {
        let explanation = Sample::read(answer.as_bytes()).unwrap().explain().unwrap();
        assert_eq!(explanation.command(), format!("tromino solve -k 1 --hole 0,0 {flags}"));
    }
}

#[test]
fn each_case_is_found_right_or_wrong_with_or_without_a_line_between() {
    let [right, wrong] =
        ["4 4 5 5", "4 5 4 5"].map(|last| format!("2 2 3 3\n2 1 0 3\n4 1 1 5\n{last}\n"));
    for (between, step) in
        [("", 4), ("\n", 5), ("Case:\n", 5), ("Enter k and the hole: 2 1 2\n", 5)]
    {
        for pattern in 0..8 {
            let boards = [0, 1, 2].map(|at| if pattern >> at & 1 == 0 { &*right } else { &*wrong });
            let expected = [0, 1, 2].map(|at| 1 + at * step..=4 + at * step);
            assert_eq!(
                tromino::explain::cases_in(&boards.join(between)),
                expected,
                "{between}{pattern}"
            );
        }
    }
    let rectangles = "YES\nABB\nAAB\nNO\nYES\nAA\nAB\nBB\n";
    assert_eq!(tromino::explain::cases_in(rectangles), [2..=3, 6..=8]);
}
