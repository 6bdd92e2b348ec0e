//! The forms in which an answer may come, and the limits on them.

use std::io::{self, Read};

use crate::common::reference::{self, Grid, Problem, plain_text};
use crate::common::{
    NUMBERINGS, assert_verdict, board, bytes, hint, problems, saved, seeded, verdict, verified_hole,
};
use proptest::prelude::*;
use tromino::verify::{FaultKind, Verifier};
use tromino::{Format, Options, Output, Size};

const SMALL: &str = "2 2 3 3\n2 0 1 3\n4 1 1 5\n4 4 5 5\n";

#[track_caller]
fn says(input: impl AsRef<[u8]>, words: &str) {
    assert_verdict(&Verifier::new(), input, words);
}

#[track_caller]
fn refused(input: impl Read + Send, words: &str) {
    let message = Verifier::new().verify(input, &Options::new()).unwrap_err().to_string();
    assert!(message.contains(words), "no {words:?} in {message:?}");
}

fn marked(grid: &Grid, separator: &str, mark: &str, width: usize) -> String {
    let label = |id: u64| if id == 0 { mark.to_owned() } else { id.to_string() };
    reference::text(grid, separator, |id| format!("{:>width$}", label(id)))
}

fn npy(descr: &str, is_fortran: bool, shape: &str, data: &[u8]) -> Vec<u8> {
    let order = if is_fortran { "True" } else { "False" };
    let header = format!("{{'descr': '{descr}', 'fortran_order': {order}, 'shape': {shape}, }}\n");
    [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes(), data]
        .concat()
}

#[test]
fn every_format_that_we_write_is_valid() {
    for k in 0..=11 {
        let problem = Problem::new(k, (5 % (1 << k), 1234 % (1 << k)));
        for format in [Format::Text, Format::Csv, Format::Npy, Format::Raw, Format::Tiles] {
            let written = bytes(&Output::new(board(&problem), format));
            let told = verdict(&Verifier::new().with_format(format), &written);
            assert_eq!((told.k(), told.hole()), (Some(k), Some(board(&problem).hole())));
            if format != Format::Raw && !written.is_empty() {
                assert_eq!(verdict(&Verifier::new(), &written), told, "{format}");
            }
        }
    }
}

#[test]
fn typed_answers_read_like_clean_ones() {
    for (k, hole) in [(1, (0, 0)), (3, (1, 2)), (8, (255, 0))] {
        let grid = Problem::new(k, hole).grid();
        for clean in [plain_text(&grid), marked(&grid, " ", "-1", 0), reference::tile_list(&grid)] {
            for (form, input) in saved::as_people_type(&clean) {
                assert_eq!(verified_hole(input), Some(hole), "{form}: {clean:.40}");
            }
        }
    }
}

#[test]
fn grids_read_as_programs_print_them() {
    for text in [
        "[[2, 2, 3, 3],\n [2, 0, 1, 3],\n [4, 1, 1, 5],\n [4, 4, 5, 5]]\n",
        "+---+\n| 2 | 2 | 3 | 3 |\n| 2 | * | 1 | 3 |\n| 4 | 1 | 1 | 5 |\n| 4 | 4 | 5 | 5 |\n\
         +---+\n",
        "\"2\";\"2\";\"3\";\"3\"\n2;;1;3\n4;1;1;5\n4;4;5;5\n",
        "2.0,2.0,3.0,3.0\n2.0,-1.0,1.0,3.0\n4.0,1.0,1.0,5.0\n4.0,4.0,5.0,5.0\n",
        "B B C C\nB . A C\nD A A E\nD D E E\n",
        "[[2, 2, 3, 3], [2, 0, 1, 3], [4, 1, 1, 5], [4, 4, 5, 5]]",
        "Here is the board\nB B C C\nB . A C\nD A A E\nD D E E\n",
        "Case 1\n1 1\n1 0\n",
    ] {
        assert_eq!(verified_hole(text), Some((1, 1)), "{text}");
    }
}

#[test]
fn a_title_is_passed_over() {
    for title in [
        "The board:",
        "Enter k, row and col: 2 1 1",
        "CASE:1",
        "棋盘覆盖的结果如下：",
        "Tiling of 4 x 4\n=====",
        "0,1,2,3",
        "one two three four",
        "hole at 1 1",
        "A,B,C,D",
        "= = = =",
        "# Exported: today\n# Source: mine",
        "PS C:\\> .\\a.exe\n请输入棋盘大小：4",
    ] {
        assert_eq!(verified_hole(format!("{title}\n{SMALL}")), Some((1, 1)), "{title}");
    }
}

#[test]
fn other_stray_text_is_named() {
    says(format!("Enter k: {SMALL}"), "stray text: line 1 has \"Enter k:\" before its row");
    says(format!("2 1 1\n{SMALL}"), "stray text: line 1 is \"2 1 1\"");
    says(format!("4\n{SMALL}"), "stray text: line 1 is \"4\"");
    says(format!("{SMALL}Press any key"), "stray text: line 5 is \"Press any key\"");
    says("Segmentation fault\n", "stray text: line 1 is \"Segmentation fault\"");
    says("Wrong input\n", "stray text: line 1 is \"Wrong input\"");
    says("impossible\n", "stray text: line 1 is \"impossible\"");
    says("Title\n1 1\n1 1\n", "; passed over line 1");
}

#[test]
fn ragged_and_cut_off_grids_are_told_apart() {
    says("", "cut off: the input is empty");
    says("2 2 3 3\n2 0 1\n4 1 1 5\n4 4 5 5\n", "ragged: line 2 has 3 numbers, where row 1 needs 4");
    says("2 2 3\n2 0 1 3\n4 1 1 5\n4 4 5 5\n", "ragged: line 1 has 3 numbers");
    says("1 1 2 2 3 3 4\n".repeat(8), "wrong size: line 1 has 7 numbers");
    says(&SMALL[..24], "cut off: the input ends after 3 rows of 4");
    says(&SMALL[..27], "cut off: line 4 has 2 numbers of 4");
    says(format!("{SMALL}6 6 7 7\n"), "wrong size: line 5");
    says("1 1 2\n1 2 2\n3 3 3\n", "wrong size: line 1 has 3 numbers, which is not a power of two");
}

#[test]
fn a_grid_that_is_cut_anywhere_past_its_first_row_is_called_cut_off() {
    let text = plain_text(&Problem::new(4, (3, 9)).grid());
    for len in text.find('\n').unwrap() + 1..text.len() - 1 {
        says(&text[..len], "invalid: cut off");
    }
}

#[test]
fn numbers_that_touch_are_named_and_read_with_a_width() {
    for (k, width) in [(3, 2), (5, 3), (6, 4), (7, 4)] {
        for mark in ["0", "-1", "X"] {
            let text = marked(&Problem::new(k, (1, 2)).grid(), "", mark, width);
            says(&text, "numbers ran together");
            assert_eq!(hint(&verdict(&Verifier::new(), &text)), format!("--width {width}"));
            assert_verdict(&Verifier::new().with_width(width), &text, "hole at 1,2");
        }
    }
    says(marked(&Problem::new(3, (1, 2)).grid(), "", "0", 0), "numbers ran together");
    let too_narrow = marked(&Problem::new(6, (1, 2)).grid(), "", "0", 3);
    assert_verdict(&Verifier::new().with_width(3), too_narrow, "invalid");
    let unpadded = marked(&Problem::new(3, (1, 2)).grid(), "", "0", 0);
    assert_eq!(hint(&verdict(&Verifier::new(), unpadded)), "");
}

#[test]
fn a_tile_list_may_come_in_any_order_and_has_faults_of_its_own() {
    let list = reference::tile_list(&Problem::new(2, (1, 1)).grid());
    let backwards: String = list.lines().rev().map(|line| format!("{line}\n")).collect();
    assert_eq!(verified_hole(backwards), Some((1, 1)));
    for (last_line, words) in [
        ("5 2 3 3 2 3 1\n", "wrong shape: line 5"),
        ("4 2 3 3 2 3 3\n", "ID used twice: line 5"),
        ("5 2 2 3 2 3 3\n", "overlap: line 5 covers (2,2) again"),
        ("5 3 3 3 4 4 4\n", "off board: line 5"),
        ("5 2 3 3 2 3 -1\n", "off board: line 5"),
        ("5 2 3 3 2 3 -18446744073709551613\n", "stray text: line 5"),
        ("5 2 3 3 2\n", "ragged: line 5"),
        ("5 2 3 3 2", "cut off: line 5"),
        ("", "leaves (1,1) (2,3) (3,2) (3,3) uncovered"),
    ] {
        says(list.replace("5 2 3 3 2 3 3\n", last_line), words);
    }
}

#[test]
fn arrays_of_either_sign_and_order_keep_their_places() {
    let data: Vec<u8> = [7i16, -1, 7, 7].iter().flat_map(|label| label.to_be_bytes()).collect();
    assert_eq!(verified_hole(npy(">i2", false, "(2, 2)", &data)), Some((0, 1)));
    assert_eq!(verified_hole(npy(">i2", true, "(2, 2)", &data)), Some((1, 0)));
    says(npy("|i1", false, "(2, 2)", &[255, 255, 3, 3]), "the mark -1 is on 2 cells");
    says(npy("|u1", false, "(2, 2)", &[1, 1, 1]), "cut off: the data ends after 3 cells");
    says(npy("|u1", false, "(2, 2)", &[1, 1, 1, 0, 0]), "more bytes after");
    says(npy("|u1", false, "(4,)", &[1, 1, 1, 0]), "shape is [4]");
    refused(&npy("<f8", false, "(2, 2)", &[0; 32])[..], "astype(int)");
}

#[test]
fn every_spelling_of_an_integer_type_is_read() {
    let data: Vec<u8> = [7u32, 0, 7, 7].iter().flat_map(|label| label.to_le_bytes()).collect();
    for descr in ["=u4", "u4", "<I", "i", "uint32", "<i4"] {
        assert_eq!(verified_hole(npy(descr, false, "(2, 2)", &data)), Some((0, 1)), "{descr}");
    }
}

#[test]
fn a_shard_has_too_few_rows() {
    for (k, format, part) in [
        (4, Format::Text, 1),
        (4, Format::Text, 2),
        (10, Format::Text, 2),
        (4, Format::Npy, 2),
        (4, Format::Raw, 2),
    ] {
        let whole = Output::new(board(&Problem::new(k, (0, 0))), format);
        let shard = bytes(&whole.with_shard(tromino::Shard::new(part, 4).unwrap()).unwrap());
        assert_verdict(&Verifier::new().with_format(format), shard, "the rows are too few");
    }
}

#[test]
fn a_size_that_is_asked_for_is_held_to() {
    let of_size = |size: &str| Verifier::new().with_size(size.parse::<Size>().unwrap());
    assert_verdict(
        &of_size("16"),
        SMALL,
        "wrong size: line 1 has 4 numbers, but the board is 16x16",
    );
    assert_verdict(&of_size("2"), "21\n", "invalid");
    assert_verdict(&of_size("2x3"), "1 1 2\n1 2 2\n", "valid: 2x3, 2 tiles, no hole");
    assert_verdict(
        &of_size("2x3").with_hole(tromino::Cell::new(0, 0)),
        "1 1 2\n1 2 2\n",
        "invalid: no hole",
    );
    let remedies = |text: &[u8]| hint(&verdict(&Verifier::new(), text));
    for size in ["7", "1000", "499x1024", "2000x512"] {
        let board =
            tromino::Rectangle::new(size.parse().unwrap(), Some(Default::default())).unwrap();
        for format in [Format::Text, Format::Npy, Format::Tiles] {
            let written = bytes(&Output::new(board, format));
            assert_eq!(remedies(&written), "-n any", "{size} {format}");
            for verifier in [of_size(size), Verifier::new().with_any_size()] {
                assert_eq!(
                    verdict(&verifier, &written).size(),
                    Some(board.size()),
                    "{size} {format}"
                );
            }
        }
    }
    assert_eq!(remedies(b"1 2 2 1 2 2\n"), "--format tiles --base 1");
    says("1 2 2 1 2 2\n1 2 2 1 2 2\n", "checker");
    assert_eq!(remedies(b"bbcc\nba*c\ndaae\nddee\n"), "--tile-mark colour");
}

#[test]
fn a_verdict_names_the_alphabet_or_the_base_that_would_pass() {
    use tromino::TileMark::{Colour, Id, Shape};
    let shapes = "NW NW NE NE\nNW SW HH NE\nSW SW SW SE\nSW SW SE SE\n";
    for (mark, text, flags) in [
        (Shape, shapes, "--alphabet SE,SW,NE,NW"),
        (Id, shapes, "--tile-mark shape --alphabet SE,SW,NE,NW"),
        (Shape, "3 3 1 1\n3 4 0 1\n4 4 4 2\n4 4 2 2\n", "--alphabet 2,4,1,3"),
    ] {
        assert_eq!(hint(&verdict(&Verifier::new().with_tile_mark(mark), text)), flags);
    }
    let red = Verifier::new().with_tile_mark(Colour).with_alphabet(["r"]);
    assert_eq!(hint(&verdict(&red, "g g\ng 0\n")), "--alphabet g");
    let from_1 = Verifier::new().with_hole(tromino::Cell::new(2, 2));
    assert_eq!(hint(&verdict(&from_1, SMALL)), "--base 1");
}

#[test]
fn a_drawing_and_an_array_with_cells_left_out_are_named() {
    let elided = "[[3 3 4 ... 7 8 8]\n [3 2 2 ... 6 6 8]\n ...\n [1 1 2 ... 7 7 9]]\n";
    for verifier in [Verifier::new(), Verifier::new().with_loose(true)] {
        assert_verdict(&verifier, "+--+--+\n|     |\n+--+  +\n|##|  |\n+--+--+\n", "a drawing");
        assert_verdict(&verifier, elided, "left out");
    }
}

#[test]
fn a_tall_list_of_tiles_is_within_the_limit_on_columns() {
    let size = Size::new(262_146, 2).unwrap();
    let list = bytes(&Output::new(tromino::Rectangle::new(size, None).unwrap(), Format::Tiles));
    assert_eq!(verdict(&Verifier::new().with_size(size), list).size(), Some(size));
}

#[test]
fn a_bin_file_is_raw_unless_it_is_text() {
    let folder = tempfile::tempdir().unwrap();
    for (k, format) in
        [(0, Format::Raw), (3, Format::Raw), (11, Format::Raw), (3, Format::Text), (3, Format::Npy)]
    {
        let path = folder.path().join("t.bin");
        Output::new(board(&Problem::new(k, (0, 0))), format)
            .write_path(&path, &Options::new())
            .unwrap();
        assert_eq!(Verifier::new().verify_path(&path, &Options::new()).unwrap().k(), Some(k));
    }
}

#[test]
fn a_raw_array_that_is_cut_off_is_still_sized() {
    for (k, id_bytes) in [(5, 4), (5, 8), (11, 4), (10, 8)] {
        let raw = reference::raw(&Problem::new(k, (0, 1)).grid(), id_bytes);
        let verifier = Verifier::new().with_format(Format::Raw);
        assert_verdict(&verifier, &raw[..raw.len() - 9], &format!("of {0}x{0}", 1 << k));
        refused(&raw[..], "raw array");
    }
}

#[test]
fn input_past_a_limit_is_refused_without_being_read_to_its_end() {
    refused(io::repeat(b'7'), "8 MiB");
    refused(SMALL.as_bytes()[..16].chain(io::repeat(b' ')), "8 MiB");
    refused(format!("{}\n", "1 ".repeat(1 << 19)).as_bytes(), "up to k = 18");
    refused(npy("<u4", false, "(1048576, 1048576)", &[]).chain(io::repeat(0)), "up to k = 18");
    refused(b"\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF".chain(io::repeat(b' ')), "64 KiB");
    refused("1 0 0 0 1 1 1\n2 0 999999 1 999999 1 999998\n".as_bytes(), "up to k = 18");
    says(npy("<u8", false, "(262144, 262144)", &[1; 80]), "ends after 10 cells");
    let huge_label = SMALL.replace('0', &"9".repeat(2000));
    let verdict = verdict(&Verifier::new(), huge_label);
    assert_eq!(verdict.fault().unwrap().kind(), FaultKind::StrayText);
    assert!(verdict.to_string().len() < 200);
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_spacing_and_mark_reads_the_same(
        problem in problems(1..=4, &NUMBERINGS),
        separator in "[ \t]{0,2}[ ,;|\t][ ]?",
        mark in "0|-1|X|x|#|\\*|-|999",
        width in 0..6usize,
    ) {
        let text = marked(&problem.grid(), &separator, &mark, width);
        prop_assert_eq!(verified_hole(&text), Some(problem.hole), "{}", text);
    }

    #[test]
    fn damaged_bytes_give_one_printable_line(
        format in prop::sample::select(vec![Format::Text, Format::Npy, Format::Raw, Format::Tiles]),
        k in 0..4u32,
        width in 0..4usize,
        damage in prop::collection::vec(
            (any::<prop::sample::Index>(), 0..3usize, prop::collection::vec(
                prop_oneof![any::<u8>(), prop::sample::select(&b"0123456789 ,-\r\n"[..])], 0..3)),
            1..4),
    ) {
        let mut input = bytes(&Output::new(board(&Problem::new(k, (0, 0))), format));
        for (place, removed, added) in damage {
            let start = place.index(input.len() + 1);
            input.splice(start..input.len().min(start + removed), added);
        }
        for verifier in [
            Verifier::new().with_loose(true).with_width(width),
            Verifier::new().with_width(width),
            Verifier::new().with_format(format),
        ] {
            let outcome = verifier.verify(&input[..], &Options::new());
            let line =
                outcome.map_or_else(|error| error.to_string(), |verdict| verdict.to_string());
            prop_assert!(!line.is_empty() && !line.contains(char::is_control), "{:?}", line);
        }
    }
}

#[test]
fn an_empty_input_gets_no_remedy() {
    let verdict = Verifier::new().verify(&b"\n"[..], &tromino::Options::new()).unwrap();
    assert_eq!(hint(&verdict), "");
}
