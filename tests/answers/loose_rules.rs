//! The rules that account for the text around a board, each with text that passes and text that fails.

use crate::common::verdict;
use tromino::verify::Verifier;
use tromino::{Size, TileMark};

const BOARD: &str = "2 2 3 3\n2 1 0 3\n4 1 1 5\n4 4 5 5";
const WRONG: &str = "2 2 3 3\n2 1 0 3\n4 1 1 5\n4 5 4 5";

/// In the examples, `BOARD` stands for a right 4x4 board, and `WRONG` for a wrong one.
fn assert_examples(verifiers: &[Verifier], right: &[&str], wrong: &[&str]) {
    for verifier in verifiers {
        for (examples, is_right) in [(right, true), (wrong, false)] {
            for example in examples {
                let text = example.replace("BOARD", BOARD).replace("WRONG", WRONG);
                let found = verdict(verifier, &text);
                assert_eq!(found.is_valid(), is_right, "{text}\n{found}\n{verifier:?}");
            }
        }
    }
}

fn without_a_size() -> [Verifier; 2] {
    let loose = Verifier::new().with_loose(true);
    [loose.clone().with_any_size(), loose]
}

fn with_or_without(k: u32) -> [Verifier; 3] {
    let [any, square] = without_a_size();
    [square.clone().with_size(Size::from_k(k).unwrap()), square, any]
}

#[test]
fn a_prompt_before_the_first_row_does_not_end_in_a_bare_label() {
    assert_examples(
        &with_or_without(2),
        &[
            "Enter k: BOARD",
            "k? row? col? BOARD",
            "请输入位置BOARD",
            "Size (e.g. 4) BOARD",
            "Case 1: BOARD",
        ],
        &[
            "2 BOARD",
            "Enter k: 2 BOARD",
            "Enter k: 9 9 BOARD",
            "Enter k: WRONG",
            "Enter k: t2 t2 t3 t3\nt2 t2 t1 t3\nt4 t1 t1 t5\nt4 t4 t5 t5",
        ],
    );
}

#[test]
fn a_remark_after_the_last_row_does_not_start_with_a_bare_label() {
    assert_examples(
        &with_or_without(2),
        &["BOARD Done", "BOARD took 2 ms", "BOARD 完成"],
        &["BOARD 5", "BOARD 5 Done", "BOARD 0", "WRONG Done"],
    );
}

#[test]
fn before_a_row_stands_nothing_or_a_name_that_counts_up() {
    assert_examples(
        &with_or_without(2),
        &[
            "Row 1: 2 2 3 3\nRow 2: 2 1 0 3\nRow 3: 4 1 1 5\nRow 4: 4 4 5 5",
            "0 | 2 2 3 3\n1 | 2 1 0 3\n2 | 4 1 1 5\n3 | 4 4 5 5",
            "k? 第1行：2 2 3 3\n第2行：2 1 0 3\n第3行：4 1 1 5\n第4行：4 4 5 5",
        ],
        &[
            "7 2 2 3 3\n3 2 1 0 3\n9 4 1 1 5\n1 4 4 5 5",
            "2 2 3 3\nRow 2: 2 1 0 3\n4 1 1 5\n4 4 5 5",
            "Row 1: 2 2 3 3\nRow 2: 2 2 3 3\nRow 3: 2 1 0 3\nRow 4: 4 1 1 5\nRow 5: 4 4 5 5",
        ],
    );
}

#[test]
fn the_line_just_above_is_not_one_more_row() {
    assert_examples(
        &with_or_without(2),
        &[
            "请输入k和特殊方格的位置：2 3 1\nBOARD",
            "Please type four words\nBOARD",
            "2 1 2\nBOARD",
            "0 1 2 3\nBOARD",
            "WRONG\n\nBOARD",
            "9 9 9 9\nEnter k: BOARD",
        ],
        &["2 2 3 3\nBOARD", "6 6 7 7\nBOARD", "Enter k: 2 2 3 3\nBOARD", "WRONG\nBOARD"],
    );
}

#[test]
fn no_row_of_labels_comes_anywhere_after_it() {
    assert_examples(
        &with_or_without(2),
        &[
            "BOARD\nPress any key now",
            "BOARD\n5 tiles in 0.01 s",
            "BOARD\n5",
            "BOARD\nagain\nBOARD",
        ],
        &[
            "BOARD\n4 4 5 5",
            "BOARD\nand then\n6 6 7 7",
            "BOARD\n\nWRONG",
            "BOARD\nRow 1: 2 2 3 3\nRow 2: 2 1 0 3\nRow 3: 4 1 1 5\nRow 4: 4 5 4 5",
        ],
    );
}

#[test]
fn without_a_size_no_other_grid_is_meant() {
    assert_examples(
        &without_a_size(),
        &[
            "put 1 at 0 0\nput 2 at 0 2\nput 3 at 2 0\nput 4 at 2 2\n1 1\n1 0",
            "1 1\n1 1\nat last\nBOARD",
            "BOARD\nand also\n1 1\n1 0",
        ],
        &["WRONG\nand also\n1 1\n1 0", "1 1\n1 0\nat last\nWRONG", "BOARD\nand also\n1 1\n1 1"],
    );
}

#[test]
fn the_smallest_board_is_not_made_of_prose() {
    assert_examples(
        &with_or_without(1),
        &["1 1\nHOLE 1", "Enter k: 1 1\n1 X", "k? 1 2 2\n行：2 列：2\n1 1\n1 X\nDone . . ."],
        &[
            "Done . . .",
            "0 1\n1 1\n1 1",
            "HOLE 1\nHOLE 1\n1 1",
            "col = 1\n1 1",
            "at (0,0)\n0 1",
            "2 2\n1 1\nUsed 1",
        ],
    );
}

#[test]
fn a_short_row_of_the_smallest_board_is_neither_filled_out_nor_passed_over() {
    assert_examples(
        &with_or_without(1),
        &["1,\n1,1", "Enter k: ,1\n1,1", "Enter k: 1 0\n1 1\nTiles: 1", "1 0\n1 1\n1"],
        &["1\n1,1", "Enter k: a\na,a", "Row 0: 1\nRow 1: 1,1", "Enter hole: 1 0\n1 1\n1"],
    );
}

#[test]
fn a_typed_hole_is_not_the_first_row_of_a_board_whose_last_is_too_long() {
    assert_examples(
        &with_or_without(1),
        &["Enter hole: 1 0\n1 1\n# 1", "Enter k: 1 0\n1 1\n* * *"],
        &["Enter hole: 1 0\n1 1\n# # 1", "Enter hole: 1 0\n1 1\n* 1 *"],
    );
}

#[test]
fn a_blank_hole_has_no_word_beside_it() {
    assert_examples(
        &with_or_without(2),
        &["Enter k: ,2,3,3\n2,2,1,3\n4,1,1,5\n4,4,5,5"],
        &["| X | X | 2 | 3 | 3 |\n| 2 | 2 | 1 | 3 |\n| 4 | 1 | 1 | 5 |\n| 4 | 4 | 5 | 5 |"],
    );
}

#[test]
fn the_names_of_its_rows_do_not_make_an_earlier_board_a_larger_grid() {
    let verifier = Verifier::new().with_loose(true).with_tile_mark(TileMark::Colour);
    for board in [
        "row1:B0CC\nrow2:BBDC\nrow3:CDDB\nrow4:CCBB\n",
        "[1] B 0 C C\n[2] B B D C\n[3] C D D B\n[4] C C B B\n",
    ] {
        for between in ["and again", "and once again", "once more . . ."] {
            let said = verdict(&verifier, format!("{board}{between}\n{board}")).to_string();
            assert!(said.starts_with("valid: 4x4, 5 tiles, hole at 0,1; the last of 2"), "{said}");
        }
    }
}

#[test]
fn a_wrong_last_board_fails_in_any_other_style() {
    assert_examples(
        &with_or_without(2),
        &["BOARD\nthen\nINFO b b c c\nINFO b a 0 c\nINFO d a a e\nINFO d d e e"],
        &[
            "BOARD\nthen\nINFO b b c c\nINFO b a 0 c\nINFO d a a e\nINFO d e d e",
            "BOARD\nthen\nbbcc\nba0c\ndaae\ndede",
        ],
    );
    assert_examples(
        &with_or_without(1),
        &["0 1\n1 1\nEnter k: 0 1\n1 1"],
        &["0 1\n1 1\nEnter k: 0 1\n1", "size? -1 1\n-1 1\n1 1", "k: a a\n0 a\na a"],
    );
}

#[test]
fn a_tiling_that_is_rejected_for_its_surroundings_is_called_one() {
    let said = verdict(&without_a_size()[1], format!("{BOARD}\nand then\n6 6 7 7\n")).to_string();
    assert!(said.contains("the board on lines 1-4 is a tiling, but line 6 may be a row"), "{said}");
}

#[test]
fn one_wrong_cell_gets_the_same_fault_among_text_as_alone() {
    let fault_of = |verifier: &Verifier, text: &str| {
        verdict(verifier, text).fault().map(|fault| (fault.kind(), fault.cells().to_vec()))
    };
    for at in (0..BOARD.len()).step_by(2) {
        for label in ["1", "2", "3", "4", "5"].into_iter().filter(|&it| it != &BOARD[at..=at]) {
            let wrong = format!("{}{label}{}", &BOARD[..at], &BOARD[at + 1..]);
            let alone = fault_of(&Verifier::new(), &wrong);
            for verifier in &with_or_without(2) {
                let text = format!("Board 4 x 4\nEnter k: {wrong}\nDone . . .\n");
                assert_eq!(fault_of(verifier, &text), alone, "{text}");
            }
        }
    }
}

#[test]
fn every_line_of_a_list_is_a_tile_even_with_more_numbers() {
    let tiles = "0 0 0 1 1 0\n0 2 0 3 1 3\n1 1 2 1 2 2\n2 0 3 0 3 1\n2 3 3 2 3 3\n";
    let list: String = tiles.lines().map(|tile| format!("tile {tile}\n")).collect();
    let sixth = format!("{list}tile 6 of 6 depth 2: 0 0 0 1 1 0\n");
    assert_examples(&with_or_without(2)[..1], &[&list], &[&sixth]);
}

#[test]
fn a_row_that_lacks_one_cell_spoils_the_board_above_it() {
    assert_examples(
        &with_or_without(2),
        &["BOARD\n5", "BOARD\n4 4 9", "BOARD\n4 5", "BOARD\nTiles 4 4 5"],
        &["BOARD\n4 4 5", "BOARD\n\n2 1 0", "BOARD\nDone\n4 4 5"],
    );
}

#[test]
fn typed_input_above_a_wrong_board_does_not_change_its_fault() {
    for (k, typed, board) in [
        (1, "Hole: 0 0", "0 1\n1 2"),
        (1, "Size:\n2\nHole:\n1 1", "0 1\n2 1"),
        (2, "k and the hole:\n2 3 3", "2 2 3 3\n2 1 1 3\n4 1 0 5\n4 1 5 5"),
    ] {
        // With any size, two typed numbers above a 2x2 board may be a row of a taller one.
        let [sized, square, any] = with_or_without(k);
        for verifier in [sized, square].into_iter().chain((k > 1).then_some(any)) {
            let fault = |text: &str| verdict(&verifier, text).fault().map(ToString::to_string);
            assert_eq!(fault(&format!("{typed}\n{board}")), fault(board), "{verifier:?}");
        }
    }
}

#[test]
fn colours_that_stand_alone_are_no_holes() {
    let verifier = Verifier::new().with_tile_mark(TileMark::Colour);
    let found = verdict(&verifier, "a d b b\nc e c b\nb c c a\nb b # a");
    assert_eq!(found.fault().unwrap().kind().to_string(), "too-few-cells", "{found}");
}
