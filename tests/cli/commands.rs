//! Each command's flags, output and refusals.

#![cfg(feature = "cli")]

use crate::common::assert_same;
use crate::common::command::Scratch;
use crate::common::reference::{self, Problem};
use serde_json::{Value, json};

fn run(arguments: &str) -> String {
    Scratch::new().run(arguments).ok()
}

#[test]
fn solve_writes_the_board_that_its_flags_describe() {
    let scratch = Scratch::new();
    scratch.run("solve -n 1024 --hole 511,512 -o board.txt").ok();
    let expected = reference::plain_text(&Problem::new(10, (511, 512)).grid());
    assert_same(scratch.read("board.txt"), &expected);
    let facts = run("solve -k 10 --hole 511,512 --dry-run");
    assert!(facts.contains(&format!("tiles: 349525\nbytes: {}\n", expected.len())), "{facts}");

    assert_eq!(run("solve -k 1 --sep \\t --hole-mark -1"), "-1\t1\n1\t1\n");
    assert_eq!(run("solve -k 1 --width 3 --align left"), "0  1  \n1  1  \n");
    assert_eq!(run("solve -k 2 --rows 1..3 --cols 2.."), "1 3\n1 5\n");
    assert_eq!(run("solve -k 2 --shard 2/2"), "4 1 1 5\n4 4 5 5\n");
    assert_eq!(
        run("solve -k 2 --rows ..1 --numbering postorder --quadrants br,bl,tr,tl"),
        "0 4 3 3\n"
    );
}

#[test]
fn the_extension_picks_the_format_in_any_letter_case() {
    let scratch = Scratch::new();
    for (arguments, start) in [
        ("a.CSV", &b"0,1\n"[..]),
        ("a.Npy", b"\x93NUMPY"),
        ("a.bin", b"\0\0\0\0\x01"),
        ("a.out", b"0 1\n"),
        ("b.bin --format tiles", b"1 0 1 1 0 1 1\n"),
    ] {
        scratch.run(&format!("solve -k 1 -o {arguments}")).ok();
        assert!(std::fs::read(scratch.path(&arguments[..5])).unwrap().starts_with(start));
    }
}

#[test]
fn tiles_that_are_named_csv_but_have_no_commas_are_warned_of() {
    let scratch = Scratch::new();
    let said = scratch.run("solve -k 1 --format tiles -o t.csv").exits(0).stderr;
    assert!(said.starts_with("warning") && said.contains("--sep ,"), "{said}");
    assert_eq!(scratch.read("t.csv"), run("solve -k 1 --format tiles"));
}

#[test]
fn other_sizes_have_facts_queries_and_pictures() {
    assert_eq!(
        run("solve -n 6x9 --no-hole --dry-run"),
        "size: 6x9\nhole: none\nformat: text\ntiles: 18\nbytes: 135\n"
    );
    assert_eq!(
        run("solve -n 2x3 --no-hole --tile-mark color --alphabet r,g,b,c,m,y,k,w --trailing-sep"),
        "r g g \nr r g \n"
    );
    assert_eq!(run("query -n 2x3 --no-hole --cell 1,2"), "2 0 1 0 2 1 2\n");
    Scratch::new().run("query -n 2x3 --no-hole --tile 0").refused("from 1 to 2");
    assert_eq!(run("render -n 2x3 --no-hole").lines().nth(2), Some("│   └───┐   │"));
}

#[test]
fn the_command_adds_its_flags_to_what_the_library_suggests() {
    let scratch = Scratch::new();
    scratch.feed("judge padded", "2 4 1").refused("(try --base 1)");
    scratch.feed("judge chessboard", "3 1 1").refused("(try --reads k)");
    let verdict = scratch.feed("verify", "k? 1 1 2\n1 2 2\n").exits(1).stdout;
    assert!(verdict.contains("(try -n any --loose)"), "{verdict}");
}

#[test]
fn a_width_that_makes_numbers_touch_is_warned_of() {
    assert_eq!(run("solve -k 5 --width 4").len(), 32 * 129);
    assert!(Scratch::new().run("solve -k 6 --width 4").exits(0).stderr.contains("numbers touch"));
}

#[test]
fn bad_input_gets_one_message_and_touches_no_file() {
    let scratch = Scratch::new();
    scratch.write("old.png", "old");
    scratch.write("old.txt", "old");
    for (arguments, words) in [
        ("solve -n 999", "998x998 or 1000x1000 (try --no-hole)"),
        ("solve -n 12", "if 12 is k, a side of 4096 (try --no-hole, or -k 12)"),
        ("solve -n 0", "from 1 to"),
        ("solve -n 8 --no-hole", "a hole at 0,0"),
        ("solve -n 7 --numbering row-major", "for 2^k squares"),
        ("solve -k 9 --format npy --dtype u16", "does not fit u16"),
        ("render -k 2 --animate", "only an SVG"),
        ("solve -k 1024", "k is 10"),
        ("solve -k 33", "32"),
        ("solve -k 3 -n 8", "cannot be used with"),
        ("solve", "-k"),
        ("solve -k 3 --hole 8,8", "from 0"),
        ("solve -k 3 --hole 1", "ROW,COL"),
        ("solve -k 3 --hole -1,0", "from 0"),
        ("solve -k 3 --rows 4..9", "8"),
        ("solve -k 3 --shard 0/4", "from 1"),
        ("solve -k 3 --quadrants tl,tl,bl,br", "once"),
        ("solve -k 3 --format npy --sep x", "npy"),
        ("solve -k 17 --numbering row-major", "16"),
        ("judge chessboard missing.in", "missing.in"),
        ("judge codeforces", "textbook"),
        ("judge textbook", "k missing"),
        ("render -k 12", "--rows"),
        ("render -k 2 --labels", "needs a .svg"),
    ] {
        let old = if arguments.starts_with("render") { "old.png" } else { "old.txt" };
        scratch.run(&format!("{arguments} -o {old}")).refused(words);
    }
    for (arguments, words) in [
        ("solve -k 3 -o missing/board.txt", "missing/board.txt"),
        ("solve -k 3 -o .", "cannot write"),
        ("solve -k 3 --writer mmap", "regular file"),
        ("judge textbook old.png -o old.png", "input"),
        ("batch -k 1 --random 5 --out-dir out", "1 to 4"),
        ("batch old.png --out-dir out", "old.png"),
        ("batch --all-holes --out-dir out", "-k"),
        ("query -k 1 --tile 2", "from 1 to 1"),
        ("query -k 1 --cell 2,0", "off the 2x2 board"),
        ("verify missing.txt", "missing.txt"),
        ("verify old.png --picture old.png", "input"),
        ("render -k 7", "--rows"),
        ("render -k 2 -o board.jpg", ".png or .svg"),
    ] {
        scratch.run(arguments).refused(words);
    }
    assert_eq!(
        (scratch.listing("."), scratch.read("old.png") + &scratch.read("old.txt")),
        (vec!["old.png".into(), "old.txt".into()], "oldold".into())
    );
}

#[test]
fn judge_finds_its_files_in_either_spelling() {
    for name in ["Chessboard", "chessboard"] {
        let scratch = Scratch::new();
        scratch.run("judge chessboard --files").refused("Chessboard.in");
        scratch.write(&format!("{name}.in"), "2 1 2\n");
        scratch.run("judge chessboard --files").ok();
        assert_eq!(scratch.listing("."), [format!("{name}.in"), format!("{name}.out")]);
        assert_eq!(scratch.read(&format!("{name}.out")), "1 -1\n1 1\n");
    }
}

#[test]
fn judge_takes_overrides_and_lists_its_dialects() {
    let judge = "judge textbook --reads n --base 0 --cases until-eof --hole-mark X";
    assert_eq!(Scratch::new().feed(judge, "2 0 1 1 0 0").ok(), "1 X\n1 1\nX\n");
    let list = run("judge --list");
    assert!(tromino::judge::Dialect::all().all(|dialect| list.contains(dialect.name())));
}

#[test]
fn query_prints_a_line_of_the_tile_list() {
    assert_eq!(run("query -k 2 --tile 1"), "1 1 2 2 1 2 2\n");
    assert_eq!(run("query -k 2 --cell 2,1 --numbering postorder"), "5 1 2 2 1 2 2\n");
    assert_eq!(run("query -k 32 --hole 7,9 --cell 7,9"), "0 7 9\n");
    let (id, last) = (u64::MAX / 3, u32::MAX);
    let line = format!("{id} {} {last} {last} {} {last} {last}\n", last - 1, last - 1);
    assert_eq!(run(&format!("query -k 32 --cell {last},{last}")), line);
    assert_eq!(run(&format!("query -k 32 --tile {id}")), line);
}

#[test]
fn batch_reads_standard_input_and_sizes_without_writing() {
    let (scratch, table) = (Scratch::new(), "n,row,col\n2,0,1\n4,0,0\n");
    let facts = scratch.feed("batch - --out-dir out --dry-run -q", table).ok();
    assert_eq!((facts.as_str(), scratch.listing(".")), ("jobs: 2\ntiles: 6\nbytes: 40\n", vec![]));
    let summary = scratch.feed("batch - --out-dir out --shard 1/2", table).exits(0).stderr;
    assert!(summary.starts_with("wrote 1 board to out in "), "{summary}");
    assert_eq!(scratch.listing("out"), [".tromino-batch", "index-1-of-2.csv", "k1_r0_c1.txt"]);
    scratch.feed("batch - --out-dir out --resume --format csv", table).refused("format: text");
}

#[test]
fn verify_gives_a_line_for_each_file_and_the_worst_status() {
    let scratch = Scratch::new();
    scratch.write("good", "1 1\n1 0\n");
    scratch.write("bad", "1 1\n2 2\n");
    let good = "good: valid: 2x2, 1 tile, hole at 1,1\n";
    assert_eq!(scratch.run("verify good").ok(), good);
    let both = scratch.run("verify bad good").exits(1);
    let bad = "bad: invalid: too few cells: label 1 covers only (0,0) (0,1)\n";
    assert_eq!(both.stdout, format!("{bad}{good}"));
    assert!(both.stderr.contains("row 0 |[1][1]"), "{both:?}");
    scratch.feed("verify - --hole 0,0", "1 1\n1 0\n").exits(1);

    let lines = scratch.run("verify --json good bad gone").exits(2).stdout;
    let lines: Vec<Value> = lines.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        lines[0],
        json!({"file": "good", "valid": true, "k": 1, "hole": [1, 1], "fault": null, "error": null})
    );
    let fault = &lines[1]["fault"];
    assert_eq!(
        (&fault["kind"], &fault["cells"]),
        (&json!("too-few-cells"), &json!([[0, 0], [0, 1]]))
    );
    assert!(lines[2]["error"].is_string() && lines[2]["valid"] == false);
}

#[test]
fn completions_offer_values_and_the_manual_has_no_version_for_a_date() {
    for shell in ["bash", "zsh"] {
        let script = run(&format!("completions {shell}"));
        assert!(
            ["luogu-p1228", "cses2423", "npy tiles", "kattis"]
                .iter()
                .all(|name| script.contains(name)),
            "{shell}"
        );
    }
    assert!(run("man").starts_with(".TH TROMINO 1 \"\" \"tromino 3."));
}

#[test]
fn the_bare_command_the_manual_and_completions_name_every_subcommand() {
    let bare = Scratch::new().run("");
    assert!((bare.stdout + &bare.stderr).contains("tromino solve"));
    for text in [run("--help"), run("man"), run("completions bash"), run("completions powershell")]
    {
        for name in
            ["solve", "judge", "batch", "query", "verify", "checker", "render", "bench", "explain"]
        {
            assert!(text.contains(name), "{name} in {text:.80}");
        }
    }
}
