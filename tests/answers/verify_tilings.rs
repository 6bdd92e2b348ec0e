//! Which grids are tilings, and what is said of the rest.

use crate::common::reference::{self, Grid, Problem, plain_text};
use crate::common::{
    NUMBERINGS, assert_verdict, problems, seeded, tilings, verdict, verified_hole,
};
use proptest::prelude::*;
use tromino::verify::{Fault, FaultKind, Verifier};
use tromino::{Cell, Format, Options};

#[track_caller]
fn fault(text: &str) -> Fault {
    verdict(&Verifier::new(), text).fault().unwrap().clone()
}

#[test]
fn every_tiling_that_search_finds_is_valid() {
    let found = tilings::all(8, (2, 2));
    assert!(found.len() >= 5853, "divide and conquer makes one of these");
    for grid in &found {
        assert_eq!(verified_hole(plain_text(grid)), Some((2, 2)), "{grid:?}");
    }
    for grid in found.iter().step_by(50) {
        assert_eq!(verified_hole(reference::tile_list(grid)), Some((2, 2)), "{grid:?}");
    }
}

#[test]
fn any_distinct_labels_will_do() {
    let labellings: [fn(u64) -> String; 7] = [
        |id| id.checked_sub(1).map_or("-1".into(), |id| id.to_string()),
        |id| id.checked_sub(1).map_or("X".into(), |id| id.to_string()),
        |id| id.wrapping_mul(0x9E37_79B9_7F4A_7C15).to_string(),
        |id| (u64::MAX - id).to_string(),
        |id| format!("-{}", id + 1),
        |id| format!("{id:06}"),
        |id| format!("t{id:x}"),
    ];
    for (k, hole) in [(0, (0, 0)), (1, (0, 1)), (3, (0, 0)), (3, (7, 2)), (7, (64, 63))] {
        for label in &labellings[..if k == 0 { 2 } else { 7 }] {
            let text = reference::text(&Problem::new(k, hole).grid(), " ", label);
            assert_eq!(verified_hole(&text), Some(hole), "{text:.200}");
        }
    }
}

#[test]
fn a_fault_names_its_kind_its_label_and_its_cells() {
    for (rows, message) in [
        (
            "2 2 2 3/0 1 3 3/4 1 1 5/4 4 5 5",
            "wrong shape: label 2 covers (0,0) (0,1) (0,2), which is not an L",
        ),
        ("2 2 3 3/0 1 1 3/4 1 6 5/4 4 5 5", "too few cells: label 2 covers only (0,0) (0,1)"),
        (
            "0 2 3 3/2 2 3 3/4 1 1 5/4 4 5 5",
            "too many cells: label 3 covers 4 cells, (0,2) (0,3) (1,2) (1,3)",
        ),
        (
            "0 2 3 3/2 2 1 3/4 1 1 2/4 4 2 2",
            "ID used twice: label 2 covers (0,1) (1,0) (1,1) (2,3) (3,2) (3,3)",
        ),
        (
            "1 1/1 1",
            "no hole: no label stands alone, and label 1 covers 4 cells, (0,0) (0,1) (1,0) (1,1)",
        ),
        ("5 6/7 8", "several holes: 5 and 6 both stand alone, at (0,0) (0,1)"),
        (
            "X 2 3 3/2 2 X 3/4 X X 5/4 4 5 5",
            "several holes: the mark \"X\" is on 4 cells, (0,0) (1,2) (2,1) (2,2); \
             if three of them are a tile, it needs a label of its own",
        ),
    ] {
        assert_eq!(fault(&rows.replace('/', "\n")).to_string(), message);
    }
}

#[test]
fn cells_that_were_never_covered_and_a_tile_of_one_cell_are_called_that() {
    for unfilled in
        ["-1 2 0 0\n2 2 1 0\n0 1 1 0\n0 0 0 0\n", "0 2 0 0\n2 2 1 0\n0 1 1 0\n0 0 0 0\n"]
    {
        assert!(fault(unfilled).to_string().contains("still 0, and look never covered"));
    }
    for (text, hole, lone) in
        [("0 9 8 8\n", None, 1), ("9 0 8 8\n", None, 0), ("9 7 8 8\n", Some(1), 0)]
    {
        let verifier =
            hole.map_or(Verifier::new(), |col| Verifier::new().with_hole(Cell::new(0, col)));
        let verdict = verdict(&verifier, format!("{text}2 2 1 8\n4 1 1 5\n4 4 5 5\n"));
        let fault = verdict.fault().unwrap();
        assert_eq!(
            (fault.kind(), fault.cells()),
            (FaultKind::TooFewCells, &[Cell::new(0, lone)][..])
        );
    }
}

#[test]
fn a_board_of_up_to_16x16_is_shown_whole_and_in_the_base_that_is_asked_for() {
    let table = |k, base| {
        let mut grid = Problem::new(k, (0, 0)).grid();
        grid[5][5] = 999;
        let verdict = verdict(&Verifier::new().with_base(base).unwrap(), plain_text(&grid));
        verdict.fault().unwrap().surroundings().unwrap()
    };
    assert_eq!([table(4, 0).lines().count(), table(5, 0).lines().count()], [17, 6]);
    assert!(table(4, 1).lines().last().unwrap().starts_with("row 16 |"));
}

#[test]
fn a_fault_shows_the_cells_around_it() {
    let fault = fault("2 2 2 3\n0 1 3 3\n4 1 1 5\n4 4 5 5\n");
    assert_eq!((fault.kind(), fault.label()), (FaultKind::WrongShape, Some("2")));
    assert_eq!(fault.cells(), [0, 1, 2].map(|col| Cell::new(0, col)));
    let table = [
        "  col   0  1  2  3",
        "row 0 |[2][2][2] 3",
        "row 1 | 0  1  3  3",
        "row 2 | 4  1  1  5",
        "row 3 | 4  4  5  5",
    ];
    assert_eq!(fault.surroundings().unwrap(), table.join("\n"));
}

#[test]
fn a_misplaced_hole_comes_with_its_likely_cause() {
    let text = plain_text(&Problem::new(4, (2, 5)).grid());
    for ((row, col), words) in [
        ((2, 5), "valid: 16x16, 85 tiles, hole at 2,5"),
        ((5, 2), "it is at (2,5) and should be at (5,2); row and column look swapped"),
        ((3, 6), "look off by one, as when"),
        ((6, 3), "swapped, and off by one"),
        ((13, 5), "counted from the bottom"),
        ((99, 0), "off this board"),
    ] {
        assert_verdict(&Verifier::new().with_hole(Cell::new(row, col)), &text, words);
    }
}

#[test]
fn an_id_is_remembered_long_after_its_rows_are_dropped() {
    let mut grid = Problem::new(10, (5, 5)).grid();
    let (early, late) = (grid[0][0], grid[1000][1000]);
    grid.iter_mut().flatten().filter(|id| **id == late).for_each(|id| *id = early);
    let fault = fault(&plain_text(&grid));
    assert_eq!(fault.kind(), FaultKind::IdUsedTwice);
    assert!(fault.cells().contains(&Cell::new(1000, 1000)), "{fault}");
}

#[test]
fn the_first_fault_is_named_on_any_number_of_threads() {
    let mut grid = Problem::new(10, (5, 5)).grid();
    grid[700][64] = 9_999_999;
    grid[900][3] = 1;
    let text = plain_text(&grid);
    let verdict = |threads| {
        Verifier::new().verify(text.as_bytes(), &Options::new().with_threads(threads)).unwrap()
    };
    let first = verdict(1);
    assert!(first.fault().unwrap().cells().iter().any(|cell| cell.row().abs_diff(700) < 2));
    for threads in [2, 3, 16] {
        assert_eq!(verdict(threads), first);
    }
}

/// A cell, the steps to a second one, and which of the changes in [`edited`] is made.
type Edit = (u64, u64, i64, i64, u8);

fn edited(mut grid: Grid, edits: &[Edit]) -> Grid {
    let side = grid.len() as u64;
    for &(row, col, down, across, how) in edits {
        let at = |number: u64, step: i64| (number.wrapping_add_signed(step) % side) as usize;
        let (a, b) = ((at(row, 0), at(col, 0)), (at(row, down), at(col, across)));
        let (old, new) = (grid[a.0][a.1], grid[b.0][b.1]);
        match how {
            0 => grid[a.0][a.1] = new,
            1 => (grid[a.0][a.1], grid[b.0][b.1]) = (new, old),
            2 => grid[a.0][a.1] = row,
            3 => grid.iter_mut().flatten().filter(|id| **id == old).for_each(|id| *id = new),
            _ => grid.iter_mut().flatten().filter(|id| **id == old).for_each(|id| *id = row),
        }
    }
    grid
}

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    let step = || prop_oneof![3 => -1..=1i64, 1 => any::<i64>()];
    prop::collection::vec((any::<u64>(), any::<u64>(), step(), step(), 0..5u8), 0..3)
}

fn agrees_with_the_definition(grid: &Grid) -> Result<(), TestCaseError> {
    let from_text = verdict(&Verifier::new(), plain_text(grid));
    let hole = from_text.hole().map(|hole| (hole.row(), hole.col()));
    prop_assert_eq!(hole, tilings::judge_ids(grid).flatten(), "{}", from_text);
    let from_raw = verdict(&Verifier::new().with_format(Format::Raw), reference::raw(grid, 8));
    prop_assert_eq!(from_raw.hole(), from_text.hole());
    Ok(())
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn small_edited_grids_are_judged_by_the_definition(
        problem in problems(1..=4, &NUMBERINGS), edits in edits(),
    ) {
        agrees_with_the_definition(&edited(problem.grid(), &edits))?;
    }

    #[test]
    fn grids_of_few_labels_are_judged_by_the_definition(
        grid in prop::collection::vec(prop::collection::vec(4..10u64, 4), 4),
    ) {
        agrees_with_the_definition(&grid)?;
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn large_edited_grids_are_judged_by_the_definition(
        problem in prop_oneof![problems(7..=8, &NUMBERINGS), problems(10..=10, &NUMBERINGS)],
        edits in edits(),
    ) {
        agrees_with_the_definition(&edited(problem.grid(), &edits))?;
    }
}

#[test]
fn a_wrong_board_in_colours_is_blamed_where_it_is_wrong() {
    let mut colours = crate::common::rectangles::three_colours(&Problem::new(3, (1, 2)).grid());
    colours[7][7] = 4;
    let text = reference::text(&colours, " ", |colour| ".abcd"[colour as usize..][..1].to_owned());
    let fault = fault(&text);
    assert!(fault.cells().iter().all(|cell| cell.row() >= 6 && cell.col() >= 6), "{fault}");
    assert_eq!(fault.settings()[0].to_string(), "--tile-mark colour");
}
