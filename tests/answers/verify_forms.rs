//! Both modes of the verifier against the definition of a tiling, whatever is around the grid.

use crate::common::reference::{self, Problem};
use crate::common::{assert_verdict, seeded, verdict};
use crate::grids::{damage, damaged, judge, may_start_with_typed_input, printed, tilings};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tromino::verify::Verifier;
use tromino::{Options, Size, TileMark};

const SMALL: &str = "2 2 3 3\n2 1 0 3\n4 1 1 5\n4 4 5 5\n";
const WRONG: &str = "2 2 3 3\n2 1 0 3\n4 1 1 5\n4 5 4 5\n";

fn loosely(text: &str) -> String {
    verdict(&Verifier::new().with_loose(true), text).to_string()
}

#[test]
fn a_row_is_never_taken_for_a_title() {
    for text in [
        "0 1\n1 1\n1 0\n",
        "X 1\nX 1\n1 1\n",
        "HOLE 1\nHOLE 1\n1 1\n",
        &format!("X 2 3 3\n{SMALL}"),
        &format!("X q 4 2\n{SMALL}"),
        "p q r s\nb b c c\nb a * c\nd a a e\nd d e e\n",
    ] {
        assert!(
            !verdict(&Verifier::new(), text).is_valid() && loosely(text).starts_with("invalid"),
            "{text}"
        );
    }
}

#[test]
fn a_wrong_first_row_in_a_list_of_lists_is_no_title() {
    for first in ["2d 2, 3, 3", "board"] {
        let text = format!("[[{first}], [2, 1, 0, 3], [4, 1, 1, 5], [4, 4, 5, 5]]\n");
        for mark in [TileMark::Id, TileMark::Colour, TileMark::Shape] {
            let said = verdict(&Verifier::new().with_tile_mark(mark), &text).to_string();
            assert!(said.starts_with("invalid") && !said.contains("passed over"), "{said}");
        }
    }
}

#[test]
fn a_title_needs_no_letter_and_may_stand_above_any_answer() {
    let titles =
        ["#1", "=== 1 ===", "2026-12-25", "12:00:01", "4*4", "1.", "Case 1:", "one two\nand more"];
    for title in titles {
        for answer in [SMALL, "7 7\n7 0\n", "1 0 1 1 0 1 1\n"] {
            let said = verdict(&Verifier::new(), format!("{title}\n{answer}")).to_string();
            assert!(said.starts_with("valid") && said.contains("passed over"), "{title}: {said}");
        }
    }
    let said = verdict(&Verifier::new(), "2 2 3*3\n2 0 1 3\n4 1 1 5\n4 4 5 5\n").to_string();
    assert!(said.starts_with("invalid: ragged: line 1 has 3 numbers"), "{said}");
}

#[test]
fn a_message_is_no_list_of_tiles() {
    let verifier = Verifier::new().with_format(tromino::Format::Tiles);
    for text in ["hello", "Segmentation fault\n", "id r1 c1 r2 c2 r3 c3\n"] {
        let said = verdict(&verifier, text).to_string();
        assert!(said.starts_with("invalid: stray text: line 1"), "{said}");
    }
    assert!(verdict(&verifier, "").is_valid());
    assert!(verdict(&verifier, "id r1 c1 r2 c2 r3 c3\n1 0 0 0 1 1 0\n").is_valid());
}

#[test]
fn an_error_value_is_named_and_makes_no_title_of_its_row() {
    for value in ["NaN", "#DIV/0!", "None"] {
        for verifier in [Verifier::new(), Verifier::new().with_loose(true)] {
            let named = format!("(0,0) is \"{value}\", which is an error");
            assert_verdict(&verifier, SMALL.replacen('2', value, 1), &named);
            assert!(!verdict(&verifier, format!("{value} 7 8 9\n{SMALL}")).is_valid());
            assert!(verdict(&verifier, SMALL.replace('0', value)).is_valid());
        }
    }
}

#[test]
fn one_cell_is_a_board_only_if_it_marks_a_hole_or_that_size_is_asked_for() {
    for verifier in [Verifier::new(), Verifier::new().with_any_size().with_loose(true)] {
        assert!(["0", "-1\n", "X", "#"].iter().all(|text| verdict(&verifier, text).is_valid()));
        let rejected = verdict(&verifier, "21\n");
        assert_eq!(rejected.fault().unwrap().settings()[0].to_string(), "-k 0");
        assert!(verdict(&verifier.with_remedies(rejected.fault().unwrap()), "21\n").is_valid());
    }
}

#[test]
fn loose_finds_the_grid_in_what_programs_print_and_says_what_it_passed_over() {
    let each_row = |edit: &dyn Fn(usize, &str) -> String| {
        SMALL.lines().enumerate().map(|(row, line)| edit(row, line)).collect::<String>()
    };
    for (text, passed_over) in [
        (format!("k? row, col? {SMALL}"), "part of line 1"),
        (format!("请输入位置{SMALL}"), "part of line 1"),
        (format!("Enter k>{SMALL}"), "part of line 1"),
        (format!("{} Done in 2 ms", SMALL.trim_end()), "part of line 4"),
        (format!("2 1 2\n{SMALL}took 0.01 s\nPress any key now"), "lines 1, 6-7"),
        (format!("put 1 1 2\nput 2 0 0\n{SMALL}"), "lines 1-2"),
        (format!("{SMALL}1 1\n1 0\n"), "lines 5-6"),
        (format!("{SMALL}1 1 1 2 1 2 2\n2 0 0 0 1 1 0\n"), "lines 5-6"),
        (
            each_row(&|_, line| format!("│{}│\n├─┼─┼─┼─┤ ───\n", line.replace(' ', "│"))),
            "lines 2, 4, 6, 8",
        ),
        (
            format!("  1 2 3 4\n{}", each_row(&|row, line| format!("{}: {line}\n", row + 1))),
            "line 1 and the row indices",
        ),
        (each_row(&|row, line| format!("Row {row}: {line}\n")), "the row indices"),
    ] {
        assert_eq!(
            loosely(&text),
            format!("valid: 4x4, 5 tiles, hole at 1,2; passed over {passed_over}"),
            "{text}"
        );
    }
    assert_eq!(
        loosely(&format!("{WRONG}\n{SMALL}")),
        "valid: 4x4, 5 tiles, hole at 1,2; the last of 2 boards; passed over lines 1-4"
    );
    for text in [
        SMALL.replace('\n', "\n\n"),
        SMALL.replace("3\n4", "3\n\n4"),
        SMALL.replace(' ', ""),
        SMALL.replace('0', " "),
        SMALL.replace(' ', "").replace('0', " "),
        SMALL.replace(' ', "\t").replace('0', ""),
        SMALL.replace('1', "\x1B[1;31m1\x1B[0m"),
    ] {
        assert_eq!(loosely(&text), "valid: 4x4, 5 tiles, hole at 1,2", "{text}");
    }
    for text in [
        format!("输入边长输入空格位置 {SMALL}"),
        format!("k: {}", SMALL.replace(' ', "")),
        format!("Size (e.g. 4) {SMALL}"),
        each_row(&|row, line| format!("第{}行: {line}\n", row + 1)),
        each_row(&|row, line| format!("第 {row} 行：{line}\n")),
        each_row(&|row, line| format!("r{row} {line}\n")),
    ] {
        assert!(loosely(&text).starts_with("valid: 4x4, 5 tiles, hole at 1,2; passed"), "{text}");
    }
    let colours = Verifier::new().with_loose(true).with_tile_mark(TileMark::Colour);
    for text in ["Enter k: a a\n. a\n", "Which hole? red red\nHOLE red\n", "请输入：aa\n.a\n"] {
        assert!(verdict(&colours, text).is_valid(), "{text}");
    }
    let on_one_line = format!("size? {}\nbye", SMALL.replace('\n', " "));
    assert!(
        verdict(&Verifier::new().with_loose(true).with_size(Size::from_k(2).unwrap()), on_one_line)
            .is_valid()
    );
}

#[test]
fn loose_never_falls_back_on_an_earlier_board() {
    for last in [
        WRONG,
        &SMALL[..24],
        &SMALL[..8],
        &format!("{SMALL}4 4 5 5\n"),
        &SMALL.replace('\n', " 9\n"),
        "1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 16\n",
    ] {
        for between in ["\n", "result\n"] {
            assert!(
                loosely(&format!("{SMALL}{between}{last}")).starts_with("invalid"),
                "{between}{last}"
            );
        }
    }
}

#[test]
fn a_short_row_has_no_blank_hole_and_long_digits_are_no_title() {
    for text in [
        "[[1,1],[1]]",
        "[[1, 1],\n [1],\n]",
        "[[1 1]\n [1]]",
        "1,1,\n1,\n",
        "1\t1\t\n1\t\n",
        "\t1\n\t1\t1\n",
    ] {
        assert!(
            !verdict(&Verifier::new(), text).is_valid() && loosely(text).starts_with("invalid"),
            "{text}"
        );
    }
    for text in ["1,1\n1,\n", "1,1,\n1,,\n", "[[1,1],[,1]]", "[1, 1],\n[1, ],\n"] {
        assert!(
            verdict(&Verifier::new(), text).is_valid() && loosely(text).starts_with("valid"),
            "{text}"
        );
    }
    let said = verdict(&Verifier::new(), format!("2 2 {}\n{SMALL}", "3".repeat(21))).to_string();
    assert!(said.starts_with("invalid: numbers ran together: line 1"), "{said}");
}

#[test]
fn loose_blames_the_row_that_is_too_long_wherever_it_is() {
    for (k, hole) in [(2, (1, 1)), (3, (5, 2)), (4, (0, 0))] {
        let (grid, side) = (Problem::new(k, hole).grid(), 1 << k);
        let loose = Verifier::new().with_loose(true);
        let sized = loose.clone().with_size(Size::new(side, side).unwrap());
        for verifier in [loose.clone().with_any_size(), sized, loose] {
            for row in 0..grid.len() {
                let (first, last) = (grid[row][0], grid[row][grid.len() - 1]);
                for (place, label) in [(0, first), (grid.len(), last), (grid.len(), 999)] {
                    let mut spoilt = grid.clone();
                    spoilt[row].insert(place, label);
                    let cause = format!("ragged: line {} has {} numbers", row + 1, side + 1);
                    assert_verdict(&verifier, reference::plain_text(&spoilt), &cause);
                }
            }
        }
    }
}

#[test]
fn without_a_size_a_smaller_board_after_the_largest_must_be_right_too() {
    for verifier in [Verifier::new(), Verifier::new().with_any_size()] {
        let is_valid = |last: &str| {
            verdict(&verifier.clone().with_loose(true), format!("{SMALL}Final\n{last}")).is_valid()
        };
        assert!(is_valid("1 1\n0 1\n") && !is_valid("0 1\n0 1\n") && !is_valid("1 1\n1 1\n"));
    }
}

#[test]
fn a_list_of_tiles_may_lack_ids_stand_among_words_and_count_from_1() {
    let tiles = reference::tiles(&reference::Problem::new(3, (1, 2)).grid());
    let of_size = Verifier::new().with_size(Size::from_k(3).unwrap());
    for base in [0, 1] {
        let listed = |line: &dyn Fn(usize, [String; 3]) -> String| -> Vec<String> {
            let cell = |(row, col): (u64, u64)| format!("{}, {}", row + base, col + base);
            tiles
                .iter()
                .enumerate()
                .map(|(id, cells)| line(id, [0, 1, 2].map(|at| cell(cells[at]))))
                .collect()
        };
        let verifier = of_size.clone().with_base(base).unwrap();
        let (named, loose) =
            (verifier.clone().with_format(tromino::Format::Tiles), verifier.with_loose(true));
        let valid = format!("valid: 8x8, 21 tiles, hole at {},{}", 1 + base, 2 + base);
        let bare = listed(&|_, cells| cells.join(" ") + "\n");
        assert_eq!(verdict(&named, bare.concat()).to_string(), valid);
        for lines in [
            bare,
            listed(&|id, [a, b, c]| format!("Tile #{id}: ({a})-({b})-({c}).\n")),
            listed(&|id, [a, b, c]| format!("第{id}块：（{a}）、（{b}）、（{c}）\n")),
            listed(&|id, cells| format!("piece{id} = [({})] in 0.5 ms\n", cells.join("), ("))),
        ] {
            let noisy = |lines: &[String]| {
                format!("k = 3\nid r1 c1 r2 c2 r3 c3\n21\n{}Done\n", lines.concat())
            };
            for verifier in [&loose, &named.clone().with_loose(true)] {
                assert!(
                    verdict(verifier, noisy(&lines)).to_string().starts_with(&valid),
                    "{lines:?}"
                );
                assert!(!verdict(verifier, noisy(&lines[1..])).is_valid());
                assert!(!verdict(verifier, noisy(&[&lines[..], &lines[..1]].concat())).is_valid());
            }
        }
    }
}

#[test]
fn a_blank_hole_is_found_wherever_it_is() {
    for (row, col) in (0..64).map(|index| (index / 8, index % 8)) {
        let grid = reference::Problem::new(3, (row, col)).grid();
        for (separator, width) in [("", 3), (" ", 1), ("\t", 0)] {
            let text = reference::text(&grid, separator, |id| {
                format!("{:>width$}", if id == 0 { String::new() } else { id.to_string() })
            });
            assert_eq!(
                loosely(&text),
                format!("valid: 8x8, 21 tiles, hole at {row},{col}"),
                "{text}"
            );
        }
    }
}

#[test]
fn the_last_word_of_a_prompt_is_not_taken_for_a_blank_hole() {
    for col in 0..4 {
        let grid = reference::Problem::new(2, (0, col)).grid();
        for prompt in ["Enter k: ", "Size and hole? ", "the board> "] {
            for separator in ["\t", ","] {
                let blank_or_id = |id| if id == 0 { String::new() } else { format!("{id}") };
                let text = format!("{prompt}{}", reference::text(&grid, separator, blank_or_id));
                let said = loosely(&text);
                assert!(
                    said.starts_with(&format!("valid: 4x4, 5 tiles, hole at 0,{col}")),
                    "{text}{said}"
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn both_modes_agree_with_the_definition(
        (whole, mark) in tilings(),
        damage in damage(),
        (style, hole) in (0..4usize, select(&["0", "-1", "X", "#", "HOLE"][..])),
        title in select(&["", "The board:\n", "Tiling of size four\n\n", "```\n"][..]),
        before in select(&[
            "",
            "Enter k, row and column\n",
            "placed 1 at (1, 2)\nplaced 2 at (0, 0)\n",
            "7\n8\n9\n",
            "-----\n",
        ][..]),
        after in select(&["", "\nDone in 3 ms.\n", "tiles used = 5\nPress any key to go on"][..]),
        (is_size_given, has_earlier_board) in any::<(bool, bool)>(),
    ) {
        let size = Size::new(whole.len() as u64, whole[0].len() as u64).unwrap();
        let grid = damaged(whole.clone(), &damage);
        let judged = judge(&grid, mark);
        let (text, mut verifier) =
            (printed(&grid, mark, style, hole), Verifier::new().with_tile_mark(mark));
        let found = |verdict: tromino::verify::Verdict| {
            verdict.size().map(|_| verdict.hole().map(|hole| (hole.row(), hole.col())))
        };

        let own_size = Size::new(grid.len() as u64, size.cols()).unwrap();
        prop_assert_eq!(
            found(verifier.verify_cells(&grid.concat(), own_size, &Options::new()).unwrap()),
            judged
        );
        prop_assert_eq!(
            found(verdict(&verifier.clone().with_any_size(), &text)),
            judged,
            "{}",
            text
        );

        if is_size_given || size.k().is_none() {
            verifier = verifier.with_size(size);
        }
        let expected = judged.filter(|_| own_size == size);
        prop_assert_eq!(
            found(verdict(&verifier, format!("{title}{text}"))),
            expected,
            "{}{}",
            title,
            text
        );
        if may_start_with_typed_input(&grid) {
            return Ok(());
        }
        // One row alone, or a pair of cells, has no form that would tell it from a log.
        let has_earlier_board =
            has_earlier_board && grid.len() > 1 && grid.len().abs_diff(whole.len()) <= 1;
        let earlier = if has_earlier_board {
            printed(&whole, mark, style, hole) + "and at the very end it is:\n"
        } else {
            String::new()
        };
        let noisy = format!("{earlier}{before}{text}{after}");
        prop_assert_eq!(found(verdict(&verifier.with_loose(true), &noisy)), expected, "{}", noisy);
    }
}

/// The ways in which programs print a row of labels.
fn in_style(rows: &[Vec<String>], style: usize) -> String {
    let join = |separator: &'static str| rows.iter().map(move |row| row.join(separator));
    match style {
        0 => join(" ").map(|row| row + "\n").collect(),
        1 => join(",").map(|row| row + "\n").collect(),
        2 => join("\t").map(|row| row + "\t\n").collect(),
        3 => join(", ").map(|row| format!("[{row}],\n")).collect(),
        4 => format!("[[{}]]\n", Vec::from_iter(join(",")).join("],[")),
        5 => join(" | ").map(|row| format!("| {row} |\n")).collect(),
        _ => join("").map(|row| row + "\n").collect(),
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// A row gains a label, loses one that is not the hole, or has its numbers run together.
    #[test]
    fn a_board_with_a_spoilt_row_never_passes(
        (whole, mark) in tilings(),
        (labels, hole, style) in (0..3usize, select(&["0", "-1", "X", "#", "HOLE"][..]), 0..7usize),
        (row, at_an_end, from, how) in (any::<Index>(), 0..3usize, any::<Index>(), 0..5usize),
        (prompt, remark) in (select(&["", "", "Enter k: "][..]), select(&["", "", " Done"][..])),
        (sizes, has_earlier_board) in (0..3usize, any::<bool>()),
    ) {
        let text = printed(&whole, mark, labels, hole);
        let sound: Vec<Vec<_>> = text.lines().map(|line| line.split(' ').map(str::to_owned).collect()).collect();
        let do_touch = sound.concat().iter().all(|label| label.len() == 1) && mark != TileMark::Id;
        let style = if style == 6 && !do_touch { 0 } else { style };
        let (mut rows, extra) = (sound.clone(), from.get(&sound.concat()).clone());
        let spoilt = &mut rows[[0, sound.len() - 1, row.index(sound.len())][at_an_end]];
        match how {
            0 => spoilt.insert(0, extra),
            1 => spoilt.push(extra),
            2 => spoilt.insert(from.index(spoilt.len()), extra),
            3 if spoilt[spoilt.len() - 1] != hole => drop(spoilt.pop()),
            _ => *spoilt = vec![spoilt.concat().matches(char::is_numeric).chain(["7"; 21]).collect()],
        }
        let size = Size::new(whole.len() as u64, whole[0].len() as u64).unwrap();
        let verifier = Verifier::new().with_tile_mark(mark);
        let verifier = [verifier.clone(), verifier.clone().with_any_size(), verifier.with_size(size)][sizes].clone();
        let (right, wrong) = (in_style(&sound, style), in_style(&rows, style));
        let is_allowed = sizes > 0 || size.k().is_some();
        prop_assert_eq!(verdict(&verifier, &right).is_valid(), is_allowed, "{}", right);
        prop_assert!(!verdict(&verifier, &wrong).is_valid(), "{}", wrong);

        // Rows of two labels have too little form to be told from a log, but by their count.
        if size.cols() == 2 && (sizes < 2 || size.rows() == 2) {
            return Ok(());
        }
        let verifier = verifier.with_loose(true);
        let noisy = |board: &str| format!("{prompt}{}{remark}\n", board.trim_end_matches('\n'));
        prop_assert_eq!(verdict(&verifier, format!("{prompt}{right}")).is_valid(), is_allowed, "{}", right);
        // Two rows of which one is spoilt have no form that would tell them from a log.
        let earlier = if has_earlier_board && rows.len() > 3 { right + "and in the end:\n" } else { String::new() };
        prop_assert!(!verdict(&verifier, earlier.clone() + &noisy(&wrong)).is_valid(), "{}{}", earlier, noisy(&wrong));
    }
}

#[test]
fn a_prompt_a_sign_or_part_of_a_list_is_not_made_into_a_board() {
    let (loose, two) = (Verifier::new().with_loose(true), Size::from_k(1).unwrap());
    let colours = Verifier::new().with_tile_mark(TileMark::Colour);
    for (verifier, wrong) in [
        (&colours, "1 1\n-1\n"),
        (&colours, "-1\n1 1\n"),
        (&loose.clone().with_size(two), "Enter k: 1 1 1\n0 1\n"),
        (&loose, "Enter k: [[1],[2,1],[2,2]]\n"),
        (&loose.clone().with_any_size(), "1 1\n2 1\n227777777777777777777777\n"),
        (&loose, "# 2 2 3 3\n2 4 4 3\n5 4 6 6\n5 5 6 # Done\n"),
    ] {
        assert!(!verdict(verifier, wrong).is_valid(), "{wrong}");
    }
    assert!(verdict(&colours, "-1\n11\n").is_valid());
}

#[test]
fn a_hint_never_makes_rows_look_like_other_text() {
    let wrong = "2 2 3 3\n2 1 0 3\n4 1 1 5\n4 5 4 5\n";
    for text in [format!("{SMALL}\n{wrong}"), format!("{wrong}\n 1 1\n 0 1\n")] {
        for verifier in [Verifier::new(), Verifier::new().with_loose(true)] {
            let said = verdict(&verifier, &text).to_string();
            assert!(said.starts_with("invalid") && !said.contains("--width"), "{said}");
        }
    }
}

#[test]
fn a_list_of_corners_points_to_the_checker_of_its_dialect() {
    let said = verdict(&Verifier::new(), "2 2 1\n1 1 4\n1 4 3\n4 1 2\n4 4 1\n").to_string();
    assert!(said.starts_with("invalid") && said.contains("luogu-p1228"), "{said}");
}

#[test]
fn every_cell_that_is_in_no_right_tile_is_marked() {
    // The `a` at (2,0) should be a `c`. It spoils the tile above it first.
    let verifier = Verifier::new().with_tile_mark(TileMark::Colour);
    let verdict = verdict(&verifier, "a a b b\na 0 d b\na d d a\nc c a a\n");
    let shown = verdict.fault().unwrap().surroundings().unwrap();
    let rows: Vec<_> = shown.lines().filter_map(|line| Some(line.split_once('|')?.1)).collect();
    assert_eq!(rows, ["[a][a] b  b", "[a] 0  d  b", "[a] d  d  a", "[c][c] a  a"]);
}
