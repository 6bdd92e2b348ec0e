//! A contestant's output against a judge's input, in the library and under each protocol.

use crate::common::reference::{self, Problem};
use crate::common::{saved, string, tilings};
use tromino::judge::{Dialect, Statement};
use tromino::{Layout, Options};

/// The fault, or `accepted`.
fn check(name: &str, input: &str, output: impl AsRef<[u8]>) -> String {
    check_with(&name.parse().unwrap(), input, output)
}

fn check_with(dialect: &Dialect, input: &str, output: impl AsRef<[u8]>) -> String {
    let statement = Statement::read(dialect, input.as_bytes()).unwrap();
    let fault = statement.check(output.as_ref(), &Options::new()).unwrap();
    fault.map_or("accepted".to_owned(), |fault| fault.to_string())
}

/// An input for a board of side 2^k, and the dialect's own answer.
fn case(dialect: &Dialect, k: u32, hole: &str) -> (String, String) {
    let input = match dialect.name() {
        "chessboard" | "noip2007" => format!("{} {hole}", 1 << k),
        "hnu10432" => format!("2 4 0 0 {} {hole}", 1 << k),
        "baekjoon22359" => format!("1 {k} {hole}"),
        _ => format!("{k} {hole}"),
    };
    let answer = string(&Statement::read(dialect, input.as_bytes()).unwrap().into_answer());
    (input, answer)
}

fn with_holes() -> impl Iterator<Item = Dialect> {
    Dialect::all().filter(|dialect| dialect.name() != "cses2423")
}

#[test]
fn every_dialect_accepts_its_own_answer_and_not_another_boards() {
    for dialect in with_holes() {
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
        // A judge reads a program's own output, which no chat or editor has wrapped.
        let expected =
            if form == "code fence" { "stray text: line 1 has \"```text\"" } else { "accepted" };
        assert!(verdict.starts_with(expected), "{form}: {verdict}");
    }
}

#[test]
fn a_large_answer_may_stand_on_one_line_but_no_line_is_endless() {
    let clean = reference::plain_text(&Problem::new(11, (0, 1)).grid());
    assert_eq!(check("textbook", "11 1 2", clean.replace('\n', " ")), "accepted");
    assert!(check("textbook", "1 1 1", " ".repeat(9 << 20)).starts_with("ragged"));
}

#[test]
fn the_dialects_conventions_are_held_to() {
    for (name, input, output, words) in [
        (
            "chessboard",
            "2 1 1",
            "0 1\n1 1\n",
            "wrong hole mark: (1,1) is \"0\" and should be \"-1\"",
        ),
        ("textbook", "1 1 1", "0 a\na a\n", "\"a\", which is not a label"),
        ("textbook", "1 1 1", "The board:\n0 1\n1 1\n", "stray text: line 1"),
        ("textbook", "2 1 1", "0 1\n1 1\n", "wrong size: the answer is 2x2, but the board is 4x4"),
        ("hnu10432", "2 2 0 0 2 0 0", "CASE:1\n0 1\n1 1\n0 1\n1 1\n", "where CASE:2 should be"),
        ("hnu10432", "2 2 0 0 2 0 0", "CASE:1\n0 1\n1 1\nCASE:2\n1 1\n1 1\n", "no hole: in case 2"),
        ("textbook", "1 1 1", "[0, 1]\n[1, 1]\n", "stray text"),
        ("textbook", "1 1 1", "0 \"1\"\n1 1\n", "stray text"),
        ("textbook", "1 1 1", "0 1\n,;\n1 1\n", "stray text"),
        ("chessboard", "2 1 1", "-+1 1\n1 1\n", "stray text"),
        ("textbook", "1 1 1", "0\n1 1\n\n 1", "accepted"),
        ("textbook", "1 1 2", "0 1\n1 1\n", "it is at (1,1) and should be at (1,2)"),
        ("padded", "1 0 1", "0 1\n1 1\n", "it is at (0,0) and should be at (0,1)"),
        ("cses2423", "2 2 3 3 3", "YES\nZZQ\nZQQ\nNO\n", "accepted"),
        ("cses2423", "1 2 3", "NO\n", "says NO, but there is a tiling"),
        ("cses2423", "1 3 3", "YES\nAAB\nABB\nCCC\n", "says YES, but there is no tiling"),
        ("cses2423", "1 2 3", "YES\nAAA\nAAA\n", "too many cells"),
        ("baekjoon22359", "1 1 1 1", "@d\ndd\n", "not in the alphabet"),
        ("uva10230", "1 1 1", "*z\nzz\n", "accepted"),
        ("uva10230", "1 1 1", "az\nzz\n", "wrong hole mark"),
        ("huiming1493", "1 1 1", "7 4\n4 4\n", "wrong shape"),
        ("luogu-p1228", "1 1 1", "2 2 5\n", "shapes go from 1 to 4"),
        ("luogu-p1228", "1 1 1", "2 2 4\n", "off board"),
        ("hackerrank", "1 1 1", "0 1 1 0 1 1\n", "rows and columns go from 1 to 2"),
    ] {
        let verdict = check(name, input, output);
        assert!(verdict.contains(words), "{output:?}: {verdict}");
    }
}

#[test]
fn overrides_are_held_to() {
    let dialect = |name: &str| name.parse::<Dialect>().unwrap();
    let colons = dialect("textbook").with_layout(Layout::new().with_separator(":")).unwrap();
    assert_eq!(check_with(&colons, "1 1 1", "0:1\n1:1\n"), "accepted");
    let from_0 = dialect("hackerrank").with_base(0).unwrap();
    assert_eq!(check_with(&from_0, "1 0 0", "0 1 1 0 1 1\n"), "accepted");
    assert_eq!(
        check_with(
            &from_0,
            "1 0 0",
            string(&Statement::read(&from_0, "1 0 0".as_bytes()).unwrap().into_answer())
        ),
        "accepted"
    );
    assert!(check_with(&from_0, "1 0 0", "0 0 1 0 1 1\n").contains("it is at (0,1)"));
}

#[test]
fn numbers_that_the_dialect_itself_runs_together_are_not_the_contestants_fault() {
    let noip: Dialect = "noip2007".parse().unwrap();
    let (input, answer) = case(&noip, 6, "1 1");
    let statement = Statement::read(&noip, input.as_bytes()).unwrap();
    assert!(
        statement
            .check(answer.as_bytes(), &Options::new())
            .unwrap_err()
            .to_string()
            .contains("run together")
    );
    assert_eq!(
        check("noip2007", &input, case(&"chessboard".parse().unwrap(), 6, "1 1").1),
        "accepted"
    );
}

#[cfg(feature = "cli")]
mod protocols {
    use super::*;
    use crate::common::command::Scratch;

    #[test]
    fn each_protocol_has_its_own_arguments_and_statuses() {
        for dialect in with_holes() {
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
    fn a_judges_own_arguments_and_first_words_are_understood() {
        let scratch = Scratch::new();
        scratch.write("in", "1 1 1");
        for (output, status, prefix, outcome) in [
            ("0 1 1 1", 0, "ok ", "accepted\">accepted<"),
            ("1 1 1 0", 1, "wrong answer ", "wrong-answer\">"),
            (
                "<洞&",
                2,
                "wrong output format ",
                "presentation-error\">stray text: line 1 has &quot;&lt;&#27934;&amp;&quot;",
            ),
        ] {
            scratch.write("out", output);
            let call = "checker textbook -q --protocol testlib --testset tests --group 1 in out \
                out report -appes";
            assert!(scratch.run(call).exits(status).stderr.starts_with(prefix));
            let start = format!(
                "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}"
            );
            assert!(scratch.read("report").starts_with(&start), "{}", scratch.read("report"));
        }
        scratch.run("checker textbook --protocol testlib gone out out report -appes").exits(3);
        assert!(scratch.read("report").contains("outcome = \"fail\""));
        scratch
            .feed(
                "checker textbook --protocol kattis in out . case_sensitive --strict -x 1e-6",
                "0 1 1 1",
            )
            .exits(42);
    }

    #[test]
    fn the_checkers_own_failure_is_never_blamed_on_the_contestant() {
        let scratch = Scratch::new();
        scratch.write("in", "3 1 1");
        scratch.write("out", "-1");
        for arguments in ["chessboard in out out", "chessboard gone out out", "chessboard in", "x"]
        {
            let said =
                scratch.run(&format!("checker --protocol testlib {arguments}")).exits(3).stderr;
            assert!(said.starts_with("FAIL "), "{said}");
        }
        scratch.run("checker chessboard --protocol kattis in out .").refused("power of two");
        scratch.run("checker textbook --protocol testlib in gone out").exits(2);
    }
}
