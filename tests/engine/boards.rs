//! Boards, tiles and queries against the recursive reference.

use crate::common::reference::{self, Problem};
use crate::common::{NUMBERINGS, assert_same, board, problems, seeded, string};
use proptest::prelude::*;
use tromino::{Board, Cell, Error, Format, Options, Output, Tile};

fn cells_of(tile: Tile) -> Vec<(u64, u64)> {
    tile.cells().map(|cell| (cell.row(), cell.col())).to_vec()
}

#[test]
fn every_hole_up_to_k5_matches_the_reference() {
    for k in 0..=5 {
        for index in 0..1 << (2 * k) {
            for numbering in NUMBERINGS {
                let problem =
                    Problem { numbering, ..Problem::new(k, (index >> k, index % (1 << k))) };
                let grid = problem.grid();
                assert_same(
                    string(&Output::new(board(&problem), Format::Text)),
                    reference::plain_text(&grid),
                );
                assert_same(
                    string(&Output::new(board(&problem), Format::Tiles)),
                    reference::tile_list(&grid),
                );
            }
        }
    }
}

#[test]
fn all_24_quadrant_orders_match_the_reference() {
    let orders = (0..256).map(|n| [n & 3, n >> 2 & 3, n >> 4 & 3, n >> 6]);
    let orders: Vec<_> =
        orders.filter(|order| (0..4).all(|quadrant| order.contains(&quadrant))).collect();
    assert_eq!(orders.len(), 24);
    for order in orders {
        for numbering in NUMBERINGS {
            let problem = Problem { k: 7, hole: (77, 30), order, numbering };
            assert_same(
                string(&Output::new(board(&problem), Format::Text)),
                reference::plain_text(&problem.grid()),
            );
        }
    }
}

#[test]
fn a_board_of_the_largest_leaves_matches_the_reference() {
    for numbering in NUMBERINGS {
        let problem = Problem { k: 12, hole: (4000, 129), order: [3, 0, 2, 1], numbering };
        let mut cells = vec![0u64; 1 << 24];
        board(&problem).fill(&mut cells, &Options::new().with_threads(3)).unwrap();
        assert!(cells.iter().eq(problem.grid().iter().flatten()));
    }
}

#[test]
fn a_board_tells_its_numbering_and_how_many_tiles_are_left() {
    let board = board(&Problem { k: 3, hole: (1, 2), order: [3, 0, 2, 1], numbering: "postorder" });
    assert_eq!(format!("{} {}", board.numbering(), board.quadrants()), "postorder br,tl,bl,tr");
    assert_eq!(board.tile(21).unwrap().missing_corner(), tromino::Corner::TopLeft);
    let mut tiles = board.tiles();
    for left in (0..=21).rev() {
        assert_eq!(tiles.size_hint(), (left, Some(left)));
        assert_eq!(tiles.next().is_some(), left > 0);
    }
}

#[test]
fn errors_are_typed() {
    let refusal = |board: tromino::Result<Board>| board.unwrap_err().to_string();
    assert!(refusal(Board::new(33, Cell::new(0, 0))).contains("33"));
    assert!(refusal(Board::from_side(12, Cell::new(0, 0))).contains("12"));
    assert!(refusal(Board::from_side(1 << 33, Cell::new(0, 0))).contains("8589934592"));
    assert!(matches!(Board::new(2, Cell::new(0, 4)), Err(Error::OffBoard { col: 4, side: 4, .. })));
}

#[test]
fn fill_refuses_a_slice_of_the_wrong_length_or_type() {
    let fill = |k| Board::new(k, Cell::new(0, 0)).unwrap().fill(&mut [0u32; 15], &Options::new());
    assert!(fill(2).unwrap_err().to_string().contains("15 cells"));
    assert!(fill(17).unwrap_err().to_string().contains("u64"));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn fill_and_tiles_match_the_reference(
        problem in problems(0..=10, &NUMBERINGS),
        threads in 1..5usize,
    ) {
        let (board, grid) = (board(&problem), problem.grid());
        let mut cells = vec![u32::MAX; 1 << (2 * problem.k)];
        board.fill(&mut cells, &Options::new().with_threads(threads)).unwrap();
        prop_assert!(cells.into_iter().map(u64::from).eq(grid.concat()));
        prop_assert!(
            board
                .tiles()
                .map(|tile| (tile.id(), cells_of(tile)))
                .eq((1..).zip(reference::tiles(&grid)))
        );
    }

    #[test]
    fn every_query_matches_the_reference(problem in problems(0..=6, &NUMBERINGS)) {
        let board = board(&problem);
        for (id, cells) in (1..).zip(reference::tiles(&problem.grid())) {
            let tile = board.tile(id).unwrap();
            prop_assert_eq!((tile.id(), &cells_of(tile)), (id, &cells));
            for cell in tile.cells() {
                prop_assert_eq!(board.tile_at(cell).unwrap(), Some(tile));
            }
        }
        prop_assert_eq!(board.tile_at(board.hole()).unwrap(), None);
        prop_assert!(board.tile(0).is_err() && board.tile(board.tile_count() + 1).is_err());
    }

    #[test]
    fn queries_match_the_reference_at_k32(
        problem in problems(32..=32, &NUMBERINGS[..2]), seed: u64,
    ) {
        let board = board(&problem);
        for id in [1, seed % board.tile_count() + 1, board.tile_count()] {
            let tile = board.tile(id).unwrap();
            for cell in tile.cells() {
                prop_assert_eq!(problem.window((cell.row(), cell.col()), 1, 1), [[id]]);
                prop_assert_eq!(board.tile_at(cell).unwrap(), Some(tile));
            }
        }
    }
}

#[test]
fn skipping_tiles_lands_where_counting_them_does_and_takes_no_time() {
    for numbering in ["preorder", "postorder", "row-major"] {
        let small = board(&Problem { numbering, ..Problem::new(3, (1, 2)) });
        let all: Vec<_> = small.tiles().collect();
        for step in 1..25 {
            let expected = Vec::from_iter(all.iter().copied().skip(2).step_by(step));
            assert_eq!(Vec::from_iter(small.tiles().skip(2).step_by(step)), expected);
        }
        assert_eq!(small.tiles().nth(usize::MAX), None);
    }
    let vast = board(&Problem::new(32, (7, 9)));
    assert_eq!(vast.tiles().nth(4_000_000_000), vast.tile(4_000_000_001).ok());
}
