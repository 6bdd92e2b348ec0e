//! Random tilings, ways to damage them, and their text.

use crate::common::reference::{self, Grid};
use crate::common::{NUMBERINGS, oblongs, problems, rectangles, tilings};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use tromino::TileMark;

#[derive(Clone, Debug)]
pub enum Damage {
    /// A cell takes the label of another.
    Relabel(Index, Index),
    Double(Index),
    Drop(Index),
    /// A copy of a row at the top or the bottom.
    Add(Index, bool),
}

pub fn damage() -> impl Strategy<Value = Vec<Damage>> {
    let one = prop_oneof![
        any::<(Index, Index)>().prop_map(|(to, from)| Damage::Relabel(to, from)),
        any::<Index>().prop_map(Damage::Double),
        any::<Index>().prop_map(Damage::Drop),
        any::<(Index, bool)>().prop_map(|(row, is_top)| Damage::Add(row, is_top)),
    ];
    prop::collection::vec(one, 0..3)
}

pub fn damaged(mut grid: Grid, damage: &[Damage]) -> Grid {
    for damage in damage {
        let (rows, cols) = (grid.len(), grid[0].len());
        match damage {
            Damage::Relabel(to, from) => {
                let (to, from) = (to.index(rows * cols), from.index(rows * cols));
                grid[to / cols][to % cols] = grid[from / cols][from % cols];
            }
            Damage::Double(row) => grid.insert(row.index(rows), grid[row.index(rows)].clone()),
            Damage::Drop(row) if rows > 1 => drop(grid.remove(row.index(rows))),
            Damage::Drop(_) => {}
            Damage::Add(row, is_top) => {
                grid.insert(if *is_top { 0 } else { rows }, grid[row.index(rows)].clone())
            }
        }
    }
    grid
}

const MARKS: [TileMark; 3] = [TileMark::Id, TileMark::Colour, TileMark::Shape];

/// A tiling of either kind of board, shown in one of the three ways.
pub fn tilings() -> impl Strategy<Value = (Grid, TileMark)> {
    let square = problems(1..=4, &NUMBERINGS)
        .prop_map(|problem| (problem.grid(), rectangles::three_colours(&problem.grid())));
    let oblong = oblongs(14).prop_map(|oblong| (oblong.whole().ids, oblong.whole().colours));
    (prop_oneof![2 => square, 1 => oblong], select(&MARKS[..])).prop_map(
        |((ids, colours), mark)| match mark {
            TileMark::Id => (ids, mark),
            TileMark::Colour => (colours, mark),
            _ => (rectangles::shapes(&ids), mark),
        },
    )
}

pub fn printed(grid: &Grid, mark: TileMark, style: usize, hole: &str) -> String {
    let label = |value: u64| match (mark, style) {
        _ if value == 0 => hole.to_owned(),
        (TileMark::Shape, _) | (_, 0) => value.to_string(),
        (TileMark::Colour, 1) => ["red", "green", "blue", "teal", "pink", "grey", "tan", "plum"]
            [value as usize - 1]
            .to_owned(),
        (TileMark::Colour, _) => char::from(b'A' + value as u8).to_string(),
        (_, 1) => format!("-{}", value + 1),
        (_, 2) => format!("t{value}"),
        _ => format!("{:x}", value + 9),
    };
    let do_touch = mark != TileMark::Id && style == 3 && hole.len() == 1;
    reference::text(grid, if do_touch { "" } else { " " }, label)
}

/// By the definition: `None` if the grid is no tiling, and else its hole.
pub fn judge(grid: &Grid, mark: TileMark) -> Option<Option<(u64, u64)>> {
    match mark {
        TileMark::Id => tilings::judge_ids(grid),
        TileMark::Colour => tilings::judge_colours(grid),
        _ => tilings::judge_shapes(grid),
    }
}

/// Above a 2x2 board, a first row of `1 1` is also how its hole may have been typed.
pub fn may_start_with_typed_input(grid: &Grid) -> bool {
    grid.len() == 3 && grid[0] == [1, 1]
}
