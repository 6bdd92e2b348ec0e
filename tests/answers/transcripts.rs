//! Boards among prompts, logs and farewells, against the definition of a tiling.

use crate::common::reference::{self, Grid};
use crate::common::{NUMBERINGS, problems, seeded, verdict};
use crate::grids::{damage, damaged, judge, may_start_with_typed_input, printed, tilings};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tromino::verify::Verifier;
use tromino::{Size, TileMark};

/// Lines are made of these at random, so that no rule can know a phrase.
const WORDS: &[&str] = &[
    "Enter",
    "size",
    "of",
    "the",
    "board",
    "hole",
    "Bitte",
    "Größe",
    "eingeben",
    "Введите",
    "размер",
    "ligne",
    "colonne",
    "请输入",
    "棋盘",
    "位置",
    "クリック",
    "입력",
    "done",
    "ms",
];

/// As many words as a row may have labels, and perhaps the numbers that were typed.
fn line() -> impl Strategy<Value = String> {
    let words = proptest::sample::subsequence(WORDS, 1..=9).prop_shuffle();
    let ending = select(&["", ".", ":", " . . .", ": 3", "：2 3 1", "? 4", " = 21", " (1, 2)"][..]);
    (words, ending).prop_map(|(words, ending)| format!("{}{ending}\n", words.join(" ")))
}

fn lines() -> impl Strategy<Value = String> {
    prop::collection::vec(line(), 0..4).prop_map(|lines| lines.concat())
}

/// How a program prints its board.
#[derive(Clone, Debug)]
struct Habits {
    labels: usize,
    hole: &'static str,
    separator: &'static str,
    /// `#` stands for the row's number.
    row_name: &'static str,
    line_end: &'static str,
    prompt: &'static str,
}

fn habits() -> impl Strategy<Value = Habits> {
    let parts = (
        0..4usize,
        select(&["0", "-1", "X", "#", " "][..]),
        select(&[" ", "\t", ", ", " | "][..]),
        select(&["", "", "Row #: ", "第#行：", "[#] ", "INFO "][..]),
        select(&["\n", "\r\n", "\n\n"][..]),
        select(&["", "", "Size and hole: ", "请输入："][..]),
    );
    parts.prop_map(|(labels, hole, separator, row_name, line_end, prompt)| {
        // Between spaces, a blank shows only by the columns of labels that are all as wide.
        let separator = if hole == " " { "\t" } else { separator };
        Habits { labels, hole, separator, row_name, line_end, prompt }
    })
}

impl Habits {
    fn print(&self, grid: &Grid, mark: TileMark) -> String {
        let plain = printed(grid, mark, self.labels, "_");
        let rows = plain.lines().zip(1..).map(|(row, number)| {
            let name = self.row_name.replace('#', &number.to_string());
            // Among labels that touch, a mark has one character, and a blank would join the name's space.
            let is_unfit = self.hole.len() > 1 || self.hole == " " && !name.is_empty();
            let hole = if !row.contains(' ') && is_unfit { "*" } else { self.hole };
            let row = row.replace(' ', self.separator).replace('_', hole);
            format!("{name}{row}{}", self.line_end)
        });
        format!("{}{}", self.prompt, rows.collect::<String>())
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn the_last_board_decides_whatever_is_around_it(
        (whole, mark) in tilings(),
        damage in damage(),
        (habits, earlier_habits) in (habits(), habits()),
        (before, between, after) in (lines(), line(), lines()),
        (is_size_given, has_earlier_board) in any::<(bool, bool)>(),
    ) {
        let size = Size::new(whole.len() as u64, whole[0].len() as u64).unwrap();
        let grid = damaged(whole.clone(), &damage);
        // After a prompt, two labels may be the numbers that were typed.
        prop_assume!(size.cols() > 2 || grid.len() <= whole.len() || habits.prompt.is_empty());
        prop_assume!(!may_start_with_typed_input(&grid));
        // By the rule for the smallest board, two numbered lines need a mark for their hole.
        let has_bare_names = habits.row_name.contains('#') && !habits.row_name.contains(char::is_alphabetic);
        let is_marked = habits.hole.chars().count() <= 2 && !habits.hole.trim().is_empty();
        prop_assume!(size.k() != Some(1) || !has_bare_names || is_marked);
        let expected = judge(&grid, mark).filter(|_| grid.len() == whole.len());
        let mut verifier = Verifier::new().with_loose(true).with_tile_mark(mark);
        if is_size_given || size.k().is_none() {
            verifier = verifier.with_size(size);
        }
        // One row alone has no form that would tell it from a log.
        let earlier = if has_earlier_board && grid.len() > 1 {
            if size.cols() > 2 { &earlier_habits } else { &habits }.print(&whole, mark) + &between
        } else {
            String::new()
        };
        let text = format!("{before}{earlier}{}{after}", habits.print(&grid, mark));
        let verdict = verdict(&verifier, &text);
        let found = verdict.size().map(|_| verdict.hole().map(|hole| (hole.row(), hole.col())));
        prop_assert_eq!(found, expected, "{}\n{}", text, verdict);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_list_of_tiles_passes_only_when_it_is_whole(
        problem in problems(2..=4, &NUMBERINGS),
        (before, after) in (lines(), lines()),
        name in select(&["", "Tile: ", "骨牌 "][..]),
        spoilt in any::<Index>(),
    ) {
        let grid = problem.grid();
        let size = Size::new(grid.len() as u64, grid.len() as u64).unwrap();
        let verifier = Verifier::new().with_loose(true).with_size(size);
        let list = reference::tile_list(&grid);
        let mut tiles: Vec<_> = list.lines().map(|tile| format!("{name}{tile}\n")).collect();
        let is_valid = |tiles: &[String]| {
            verdict(&verifier, format!("{before}{}{after}", tiles.concat())).is_valid()
        };
        prop_assert!(is_valid(&tiles));
        tiles.remove(spoilt.index(tiles.len()));
        prop_assert!(!is_valid(&tiles));
    }
}
