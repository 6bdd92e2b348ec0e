//! Each dialect's bytes, and statements as they are really typed.

use crate::common::reference::{self, Problem};
use crate::common::{assert_same, saved, seeded, string};
use proptest::prelude::*;
use tromino::judge::{Cases, Dialect, Reads, Statement};
use tromino::{Layout, Options, Width, Writer};

fn dialect(name: &str) -> Dialect {
    name.parse().unwrap()
}

fn answer_with(dialect: &Dialect, input: impl AsRef<[u8]>) -> String {
    let answer = Statement::read(dialect, input.as_ref()).unwrap().into_answer();
    let text = string(&answer);
    assert_eq!(answer.byte_len().unwrap(), text.len() as u128);
    text
}

fn answer(name: &str, input: &str) -> String {
    answer_with(&dialect(name), input)
}

#[test]
fn padded_has_width_4_until_numbers_would_touch() {
    assert_eq!(answer("padded", "1 0 1"), "   1   0\n   1   1\n");
    for (k, width) in [(5, 4), (6, 5), (8, 6)] {
        let expected =
            reference::text(&Problem::new(k, (3, 4)).grid(), "", |id| format!("{id:width$}"));
        assert_same(answer("padded", &format!("{k} 3 4")), expected);
    }
}

#[test]
fn textbook_counts_from_1() {
    assert_eq!(answer("textbook", "2 1 4"), "2 2 3 0\n2 1 3 3\n4 1 1 5\n4 4 5 5\n");
}

#[test]
fn chessboard_numbers_the_top_right_before_the_bottom_left_unless_told() {
    assert_eq!(answer("chessboard", "4 1 4"), "2 2 3 -1\n2 1 3 3\n4 1 1 5\n4 4 5 5\n");
    let as_copied = dialect("chessboard").with_quadrants("tl,bl,tr,br".parse().unwrap());
    assert_eq!(answer_with(&as_copied, "4 1 4"), "2 2 4 -1\n2 1 4 4\n3 1 1 5\n3 3 5 5\n");
}

#[test]
fn noip2007_has_width_3() {
    assert_eq!(answer("noip2007", "2 2 1"), "  1  1\n -1  1\n");
}

#[test]
fn hnu10432_heads_each_case() {
    assert_eq!(answer("hnu10432", "2\n2\n1 1\n1\n0 0\n"), "CASE:1\n1\t1\n1\t0\nCASE:2\n0\n");
    assert_eq!(answer("hnu10432", "0"), "");
}

#[test]
fn luogu_p1911_numbers_row_by_row() {
    assert_eq!(answer("luogu-p1911", "2 1 4"), "1 1 2 0\n1 3 2 2\n4 3 3 5\n4 4 5 5\n");
}

#[test]
fn luogu_p1228_lists_elbows_and_shapes() {
    assert_eq!(answer("luogu-p1228", "2 1 4"), "3 2 2\n1 1 4\n2 3 2\n4 1 2\n4 4 1\n");
    let line = |cells: Vec<(u64, u64)>| {
        let &(row, col) =
            cells.iter().find(|a| cells.iter().all(|b| a.0 == b.0 || a.1 == b.1)).unwrap();
        let opens_down = cells.iter().any(|cell| cell.0 > row);
        let opens_right = cells.iter().any(|cell| cell.1 > col);
        format!(
            "{} {} {}\n",
            row + 1,
            col + 1,
            1 + 2 * u8::from(opens_down) + u8::from(opens_right)
        )
    };
    let expected: String =
        reference::tiles(&Problem::new(10, (99, 8)).grid()).into_iter().map(line).collect();
    assert_same(answer("luogu-p1228", "10 100 9"), expected);
}

#[test]
fn hackerrank_lists_cells() {
    assert_eq!(answer("hackerrank", "1 1 2"), "1 1 2 1 2 2\n");
    let line = |c: Vec<(u64, u64)>| {
        c.iter().map(|(row, col)| format!("{} {}", row + 1, col + 1)).collect::<Vec<_>>().join(" ")
            + "\n"
    };
    let expected: String =
        reference::tiles(&Problem::new(8, (99, 8)).grid()).into_iter().map(line).collect();
    assert_same(answer("hackerrank", "8 100 9"), expected);
}

#[test]
fn baekjoon14601_counts_rows_from_the_bottom() {
    assert_eq!(answer("baekjoon14601", "2 4 3"), "2 2 3 3\n2 1 3 -1\n4 1 1 5\n4 4 5 5\n");
}

#[test]
fn luogu_p1228_is_sized_exactly_at_any_k_and_in_any_shard() {
    let answer = |input: &str| {
        Statement::read(&dialect("luogu-p1228"), input.as_bytes()).unwrap().into_answer()
    };
    for (input, parts) in [
        ("4 10 9", 1),
        ("7 100 99", 3),
        ("7 9 128", 1),
        ("11 1000 999", 7),
        ("32 1000000000 7", 1 << 45),
    ] {
        for part in [1, parts / 2 + 1, parts] {
            let shard =
                answer(input).with_shard(tromino::Shard::new(part, parts).unwrap()).unwrap();
            assert_eq!(shard.byte_len().unwrap(), string(&shard).len() as u128, "{input} {part}");
        }
    }
}

#[test]
fn cses2423_says_no_or_yes_and_gives_colours() {
    assert_eq!(answer("cses2423", "3\n2 3\n3 5\n1 1\n"), "YES\nABB\nAAB\nNO\nNO\n");
}

#[test]
fn baekjoon22359_gives_the_size_once() {
    assert_eq!(answer("baekjoon22359", "2 1\n1 2\n2 1\n"), "a@\naa\naa\n@a\n");
}

#[test]
fn uva10230_gives_the_column_first_and_ends_each_grid_with_an_empty_line() {
    assert_eq!(answer("uva10230", "1 1 2\n2 4 1\n"), "aa\n*a\n\naab*\nacbb\nbcca\nbbaa\n\n");
}

#[test]
fn huiming1493_shows_shapes() {
    assert_eq!(answer("huiming1493", "2 1 4"), "4 4 2 7\n4 2 2 2\n2 2 2 1\n2 2 1 1\n");
}

#[test]
fn overrides_describe_a_judge_that_is_not_listed() {
    let other =
        dialect("textbook").with_reads(Reads::N).with_base(0).unwrap().with_cases(Cases::UntilEof);
    let other = other.with_layout(Layout::new().with_width(Width::Fixed(2))).unwrap();
    assert_eq!(answer_with(&other, "2 0 1\n2 1 1\n"), " 1 0\n 1 1\n 1 1\n 1 0\n");
    let auto = dialect("padded").with_layout(Layout::new().with_width(Width::Auto)).unwrap();
    assert_eq!(answer_with(&auto, "1 0 0"), " 0 1\n 1 1\n");
}

#[test]
fn many_cases_are_written_alike_by_every_writer() {
    let ks = [10, 0, 3, 10, 9, 1, 9];
    let input: String = ks.iter().map(|k| format!("{} 0 0\n", 1 << k)).collect();
    let case = |(number, k)| {
        format!(
            "CASE:{number}\n{}",
            reference::text(&Problem::new(k, (0, 0)).grid(), "\t", |id| id.to_string())
        )
    };
    let expected: String = (1..).zip(ks).map(case).collect();
    let hnu = dialect("hnu10432");
    let answer = Statement::read(&hnu, format!("7\n{input}").as_bytes()).unwrap().into_answer();
    let file = tempfile::NamedTempFile::new().unwrap();
    for writer in [Writer::Auto, Writer::Buffered, Writer::Mmap] {
        answer.write_path(&file, &Options::new().with_writer(writer).with_threads(3)).unwrap();
        assert_same(std::fs::read(&file).unwrap(), &expected);
    }
}

#[test]
fn typed_input_reads_like_clean_input() {
    let clean = "16\n12 3\n";
    for (form, input) in saved::as_people_type(clean) {
        assert_eq!(
            answer_with(&dialect("chessboard"), input),
            answer("chessboard", clean),
            "{form}"
        );
    }
}

#[test]
fn interactive_input_stops_at_the_last_number() {
    let mut input = "2\n1 1\nnever read".as_bytes();
    assert_eq!(
        Statement::read_interactive(&dialect("textbook"), &mut input).unwrap().cases().len(),
        1
    );
    assert_eq!(input, b"never read");
}

#[test]
fn bad_input_names_its_line_and_what_would_work() {
    for (name, input, words) in [
        ("chessboard", "3 1 1", "nearest are 2 and 4; if 3 is k, then N is 8"),
        (
            "chessboard",
            "4\n9 9",
            "line 2: row 9 is off the 4x4 board: chessboard counts from 1 to 4; if 4 is k",
        ),
        ("textbook", "64 1 1", "if 64 is the side N, then k is 6"),
        (
            "textbook",
            "2\n\n1 0",
            "line 3: col 0 is off the 4x4 board: textbook counts from 1 to 4; if the input counts \
             from 0",
        ),
        ("padded", "2 4 1", "if the input counts from 1"),
        ("padded", "", "k missing"),
        ("padded", "2 1", "col missing"),
        ("padded", "2 1 1 7", "extra \"7\""),
        ("padded", "2 x 1", "row \"x\" is not a whole number"),
        ("padded", "2 -1 1", "is negative"),
        ("padded", "99999999999999999999 1 1", "is too large"),
        ("hnu10432", "99999999999 2 0 0", "N of case 2 of 99999999999 missing"),
        ("luogu-p1911", "17 1 1", "up to k = 16"),
    ] {
        let message = Statement::read(&dialect(name), input.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(words) && !message.contains("--"), "{input:?}: {message}");
    }
    assert!(
        Statement::read(&dialect("padded"), std::io::repeat(b' '))
            .unwrap_err()
            .to_string()
            .contains("8 MiB")
    );
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_statement_is_read_exactly_when_its_numbers_fit(
        k in 0..40u32,
        row in 0..40u64,
        col in 0..40u64,
        gap in "[ ,\t\r\n]{1,3}",
    ) {
        let input = format!("{k}{gap}{row}{gap}{col}{gap}");
        let board = Statement::read(&dialect("textbook"), input.as_bytes()).ok().map(|it| it.cases()[0].unwrap());
        let read = board.map(|board| {
            let hole = board.hole().unwrap();
            (board.size().k().unwrap(), hole.row() + 1, hole.col() + 1)
        });
        let fits = k <= 32 && [row, col].iter().all(|n| (1..=1 << k).contains(n));
        prop_assert_eq!(read, fits.then_some((k, row, col)));
    }

    #[test]
    fn any_bytes_give_boards_or_one_printable_line(
        input in prop::collection::vec(prop_oneof![any::<u8>(), 48..52u8, Just(32)], 0..12),
    ) {
        for dialect in Dialect::all() {
            match Statement::read(&dialect, &input[..]) {
                Ok(statement) => prop_assert!(
                    statement.cases().len() == 1
                        || dialect.summary().contains(" times ")
                        || dialect.name() == "uva10230"
                ),
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}
