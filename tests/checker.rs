//! A contestant's output against a judge's input, in the library and under each protocol.

mod common;

use common::reference::{self, Problem};
use common::{saved, string, tilings};
use tromino::Options;
use tromino::judge::Dialect;

/// The fault, or `accepted`.
fn check(name: &str, input: &str, output: impl AsRef<[u8]>) -> String {
    let dialect: Dialect = name.parse().unwrap();
    let boards = dialect.read(input.as_bytes()).unwrap();
    let fault = dialect.check(&boards, output.as_ref(), &Options::new()).unwrap();
    fault.map_or("accepted".to_owned(), |fault| fault.to_string())
}

/// An input for a board of side 2^k, and the dialect's own answer.
fn case(dialect: &Dialect, k: u32, hole: &str) -> (String, String) {
    let input = match dialect.name() {
        "chessboard" | "noip2007" => format!("{} {hole}", 1 << k),
        "hnu10432" => format!("2 4 0 0 {} {hole}", 1 << k),
        _ => format!("{k} {hole}"),
    };
    let answer = string(&dialect.answer(dialect.read(input.as_bytes()).unwrap()));
    (input, answer)
}

#[test]
fn every_dialect_accepts_its_own_answer_and_not_another_boards() {
    for dialect in Dialect::all() {
        let name = dialect.name();
        for k in 2..=if name == "noip2007" { 5 } else { 8 } {
            let (input, answer) = case(&dialect, k, "1 3");
            assert_eq!(check(name, &input, &answer), "accepted", "{name} {k}");
            let (_, moved) = case(&dialect, k, "3 1");
            assert!(check(name, &input, moved).contains("hole in the wrong place"), "{name} {k}");
            for other_k in [k + 1, k - 1].into_iter().filter(|&k| k > 1) {
                assert_ne!(check(name, &input, case(&dialect, other_k, "1 3").1), "accepted");
            }
            assert_ne!(check(name, &input, answer.repeat(2)), "accepted");
            assert_ne!(check(name, &input, &answer[..answer.len() / 2]), "accepted");
        }
    }
}

#[test]
fn a_board_of_one_cell_needs_no_tiles() {
    assert_eq!(check("hackerrank", "0 1 1", ""), "accepted");
    assert_eq!(check("chessboard", "1 1 1", "-1"), "accepted");
    assert_eq!(check("chessboard", "1 1 1", ""), "cut off: there is no answer");
}

#[test]
fn any_tiling_is_accepted_and_any_order_of_its_tiles() {
    for grid in tilings::all(8, (2, 2)).iter().step_by(97) {
        assert_eq!(check("textbook", "3 3 3", reference::plain_text(grid)), "accepted");
        let line = |cells: &Vec<(u64, u64)>| {
            let cells = cells.iter().rev().map(|(row, col)| format!("{} {} ", row + 1, col + 1));
            cells.collect::<String>() + "\n"
        };
        let list: String = reference::tiles(grid).iter().rev().map(line).collect();
        assert_eq!(check("hackerrank", "3 3 3", list), "accepted");
    }
}

#[test]
fn output_is_read_as_it_is_saved() {
    let clean = reference::plain_text(&Problem::new(3, (0, 1)).grid());
    for (form, output) in saved::as_people_type(&clean) {
        let verdict = check("textbook", "3 1 2", output);
        assert!(verdict == "accepted" || verdict.contains("```"), "{form}: {verdict}");
    }
}

#[test]
fn the_dialects_conventions_are_held_to() {
    for (name, input, output, words) in [
        (
            "chessboard",
            "2 1 1",
            "0 1\n1 1\n",
            "wrong hole mark: (0,0) is \"0\" and should be \"-1\"",
        ),
        ("textbook", "1 1 1", "0 a\na a\n", "\"a\", which is not a label"),
        ("textbook", "1 1 1", "The board:\n0 1\n1 1\n", "stray text: line 1"),
        (
            "textbook",
            "2 1 1",
            "0 1\n1 1\n",
            "wrong size: line 1 has 2 numbers, but the board is 4x4",
        ),
        ("hnu10432", "2 2 0 0 2 0 0", "CASE:1\n0 1\n1 1\n0 1\n1 1\n", "where CASE:2 should be"),
        ("hnu10432", "2 2 0 0 2 0 0", "CASE:1\n0 1\n1 1\nCASE:2\n1 1\n1 1\n", "no hole: in case 2"),
        ("luogu-p1228", "1 1 1", "2 2 5\n", "shapes go from 1 to 4"),
        ("luogu-p1228", "1 1 1", "2 2 4\n", "off board"),
        ("hackerrank", "1 1 1", "0 1 1 0 1 1\n", "rows and columns go from 1 to 2"),
    ] {
        let verdict = check(name, input, output);
        assert!(verdict.contains(words), "{output:?}: {verdict}");
    }
}

#[cfg(feature = "cli")]
mod protocols {
    use super::common::command::Scratch;
    use super::*;

    #[test]
    fn each_protocol_has_its_own_arguments_and_statuses() {
        for dialect in Dialect::all() {
            let (scratch, name) = (Scratch::new(), dialect.name());
            let (input, right) = case(&dialect, 3, "1 3");
            let wrong = case(&dialect, 3, "3 1").1;
            scratch.write("in", input);
            scratch.write("answer", &right);
            for (output, [testlib, kattis, hustoj], reason) in [
                (right.as_str(), [0, 42, 0], "accepted\n"),
                (&wrong, [1, 43, 1], "wrong answer: hole in the wrong place"),
                ("no idea\n", [2, 43, 1], "unreadable output"),
            ] {
                scratch.write("out", output);
                let checker = format!("checker {name} --protocol");
                scratch.run(&format!("{checker} testlib in out answer report")).exits(testlib);
                scratch.run(&format!("{checker} hustoj in answer out")).exits(hustoj);
                scratch.feed(&format!("{checker} kattis in answer ."), output).exits(kattis);
                assert!(scratch.read("report").starts_with(reason), "{name}: {output}");
                assert_eq!(scratch.read("judgemessage.txt"), scratch.read("report"));
            }
        }
    }

    #[test]
    fn the_checkers_own_failure_is_never_blamed_on_the_contestant() {
        let scratch = Scratch::new();
        scratch.write("in", "3 1 1");
        scratch.write("out", "-1");
        for arguments in ["chessboard in out out", "chessboard gone out out", "chessboard in", "x"]
        {
            scratch.run(&format!("checker --protocol testlib {arguments}")).exits(3);
        }
        scratch.run("checker chessboard --protocol kattis in out .").refused("power of two");
        scratch.run("checker textbook --protocol testlib in gone out").exits(2);
    }
}
