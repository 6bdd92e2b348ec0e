//! Which of our ways to label a board a grid has.

use std::fmt;

use super::grid::Grid;
use crate::answers::read::{FIRST_NEGATIVE, FIRST_WORD};
use crate::answers::verify::permutations;
use crate::engine::board::{Corner, Numbering, QuadrantOrder, Rectangle, Window};
use crate::engine::format::{Format, Layout, TileMark};
use crate::engine::output::Output;
use crate::support::options::Options;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Labelling {
    Ids { quadrants: QuadrantOrder, numbering: Numbering, first: i64 },
    Letters { mark: TileMark, alphabet: Vec<String> },
}

impl Labelling {
    pub(super) fn find(grid: &Grid, board: Rectangle) -> Option<Self> {
        let ids = Self::find_ids(grid, board);
        let letters = || {
            // Nearly every wrong mark or tiling shows in the first two rows.
            [TileMark::Shape, TileMark::Colour].map(|mark| {
                Self::find_letters(grid, board, mark, 2)?;
                Self::find_letters(grid, board, mark, u64::MAX)
            })
        };
        match ids {
            Some(Self::Ids { first: 1, .. }) => ids,
            // Numbers that count from elsewhere may happen to be letters too, on a tiny board.
            Some(_) if board.tile_count() > 4 => ids,
            _ => {
                letters().into_iter().flatten().min_by_key(|letters| !letters.is_default()).or(ids)
            }
        }
    }

    fn is_default(&self) -> bool {
        let Self::Letters { mark, alphabet } = self else { return false };
        mark.default_alphabet().starts_with(alphabet)
    }

    fn find_ids(grid: &Grid, board: Rectangle) -> Option<Self> {
        let orders = || {
            permutations()
                .filter_map(|order| QuadrantOrder::new(order.map(|place| Corner::ALL[place])))
        };
        let recursive = [Numbering::Preorder, Numbering::Postorder]
            .map(|numbering| orders().map(move |order| (order, numbering)));
        let all = recursive
            .into_iter()
            .flatten()
            .chain([(QuadrantOrder::default(), Numbering::RowMajor)]);
        let mut shifted = None;
        for (quadrants, numbering) in all {
            let Ok(board) = board.with_quadrants(quadrants).with_numbering(numbering) else {
                continue;
            };
            // Nearly every wrong order shows in the first two rows.
            let Some(shift) =
                shift_from(grid, board, 2).and_then(|_| shift_from(grid, board, u64::MAX))
            else {
                continue;
            };
            let found = Self::Ids { quadrants, numbering, first: shift.wrapping_add(1) };
            if shift == 0 {
                return Some(found);
            }
            shifted.get_or_insert(found);
        }
        shifted
    }

    /// The letters that fit the grid's first `rows`.
    fn find_letters(grid: &Grid, board: Rectangle, mark: TileMark, rows: u64) -> Option<Self> {
        let mut ours = Vec::new();
        let output = Output::new(board, Format::Raw)
            .with_layout(Layout::new().with_tile_mark(mark))
            .and_then(|output| output.with_window(Window::new(..rows.min(grid.size.rows()), ..)))
            .ok()?;
        output.write_to(&mut ours, &Options::new()).ok()?;
        let mut codes = vec![None; mark.letters_needed(board.kind())];
        for (&letter, &code) in
            ours.iter().zip(&grid.table.codes).filter(|(letter, _)| **letter != 0)
        {
            if *codes[usize::from(letter) - 1].get_or_insert(code) != code {
                return None;
            }
        }
        let used: Vec<_> =
            codes.iter().map(|code| code.map(|code| grid.table.form.labels.text(code))).collect();
        // A letter that this board does not use can be anything else.
        let hole = board.hole().map(|hole| grid.text(hole));
        let mut alphabet = Vec::new();
        for (letter, default) in used.iter().zip(mark.default_alphabet()) {
            let is_free = |spare: &String| {
                !alphabet.contains(spare)
                    && !used.iter().chain([&hole]).flatten().any(|taken| taken == spare)
            };
            let spare = [default].into_iter().chain(('A'..='Z').map(String::from)).find(is_free);
            let letter = match letter {
                Some(letter) if alphabet.contains(letter) => return None,
                Some(letter) => letter.clone(),
                None => spare?,
            };
            alphabet.push(letter);
        }
        Some(Self::Letters { mark, alphabet })
    }

    /// How this differs from `other`, as a clause.
    pub(super) fn contrast(&self, other: &Self) -> String {
        let (
            &Self::Ids { quadrants, numbering, first },
            &Self::Ids { quadrants: their_quadrants, numbering: theirs, first: their_first },
        ) = (self, other)
        else {
            return format!("the cells show {self}, not {other}");
        };
        let has_quadrants = ![numbering, theirs].contains(&Numbering::RowMajor);
        let clauses = [
            (numbering != theirs)
                .then(|| format!("the tiles are numbered in {numbering}, not {theirs}")),
            (has_quadrants && quadrants != their_quadrants)
                .then(|| format!("the quadrants are numbered {quadrants}, not {their_quadrants}")),
            (first != their_first)
                .then(|| format!("the IDs count from {first}, not {their_first}")),
        ];
        clauses.into_iter().flatten().collect::<Vec<_>>().join(", and ")
    }
}

/// The one number that turns the IDs of `board` into the grid's, in its first `rows`, if one does.
fn shift_from(grid: &Grid, board: Rectangle, rows: u64) -> Option<i64> {
    let rows = rows.min(grid.size.rows());
    // A board in memory has too few tiles to need more bits.
    let mut ids = vec![0u32; (rows * grid.size.cols()) as usize];
    board.fill_window(Window::new(..rows, ..), &mut ids, &Options::new()).ok()?;
    let tiled = ids.iter().zip(&grid.table.codes).filter(|(id, _)| **id != 0);
    let mut shifts = tiled.map(|(id, code)| code.wrapping_sub((*id).into()) as i64);
    let shift = shifts.next().unwrap_or(0);
    // The codes of letters count up too, but from no number that anyone wrote.
    let are_words = (FIRST_WORD..FIRST_NEGATIVE).contains(&(shift as u64).wrapping_add(1));
    (!are_words && shifts.all(|other| other == shift)).then_some(shift)
}

impl fmt::Display for Labelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ids { .. } => f.write_str("IDs"),
            Self::Letters { mark, alphabet } => {
                write!(f, "{mark}s as {}", crate::support::quoting::quote(&alphabet.join(",")))
            }
        }
    }
}
