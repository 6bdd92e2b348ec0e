//! The line that lists one tile, the plain way, and the exact size of many such lines.

use std::ops::Range;

use super::decimal::digit_total;
use super::{Style, digit_count};
use crate::board::{Board, Cell, Tile};
use crate::solver::{Clip, Square, Work, WorkStack};

/// What a tile's line holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum TileLine {
    /// `id r1 c1 r2 c2 r3 c3`
    #[default]
    IdAndCells,
    /// `r1 c1 r2 c2 r3 c3`
    Cells,
    /// `row col shape`: the elbow, and the missing corner from 1 to 4 in reading order.
    Elbow,
}

/// A number on a tile's line, after the ID.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Row(u64),
    Col(u64),
    Shape(u64),
}

impl TileLine {
    /// The numbers on a line, with the ID.
    pub(crate) fn number_count(self) -> usize {
        match self {
            Self::IdAndCells => 7,
            Self::Cells => 6,
            Self::Elbow => 3,
        }
    }

    pub(super) fn fields(self, tile: &Tile) -> impl Iterator<Item = Field> + use<> {
        use Field::{Col, Row, Shape};
        let [a, b, c] = tile.cells();
        let mut fields = [Row(a.row), Col(a.col), Row(b.row), Col(b.col), Row(c.row), Col(c.col)];
        if self == Self::Elbow {
            let elbow = tile.elbow();
            fields[..3].copy_from_slice(&[
                Row(elbow.row),
                Col(elbow.col),
                Shape(tile.missing as u64),
            ]);
        }
        fields.into_iter().take(self.number_count())
    }
}

/// The settings of a tile list.
pub(super) struct Lines {
    pub(super) kind: TileLine,
    pub(super) separator: Vec<u8>,
    coordinate_base: u64,
}

impl Lines {
    pub(super) fn new(style: &Style) -> Self {
        let separator = style.layout.separator.as_deref().unwrap_or(" ").into();
        Self { kind: style.tile_line, separator, coordinate_base: style.coordinate_base }
    }

    pub(super) fn value(&self, field: Field) -> u64 {
        match field {
            Field::Row(coordinate) | Field::Col(coordinate) => coordinate + self.coordinate_base,
            Field::Shape(corner) => corner + 1,
        }
    }

    pub(super) fn max_len(&self, board: &Board) -> usize {
        let id =
            if self.kind == TileLine::IdAndCells { digit_count(board.tile_count()) } else { 0 };
        id + self.kind.number_count().min(6) * digit_count(board.side()) + self.punctuation_len()
    }

    fn punctuation_len(&self) -> usize {
        (self.kind.number_count() - 1) * self.separator.len() + 1
    }

    /// Writes a number and the separator.
    pub(super) fn write_number(&self, number: u64, out: &mut [u8]) -> usize {
        let mut buffer = itoa::Buffer::new();
        let digits = buffer.format(number).as_bytes();
        out[..digits.len()].copy_from_slice(digits);
        out[digits.len()..][..self.separator.len()].copy_from_slice(&self.separator);
        digits.len() + self.separator.len()
    }

    pub(super) fn write(&self, tile: &Tile, out: &mut [u8]) -> usize {
        let id = (self.kind == TileLine::IdAndCells).then_some(tile.id);
        let numbers = id.into_iter().chain(self.kind.fields(tile).map(|field| self.value(field)));
        let written = numbers
            .fold(0, |written, number| written + self.write_number(number, &mut out[written..]));
        let end = written - self.separator.len();
        out[end] = b'\n';
        end + 1
    }

    pub(super) fn byte_len(&self, board: &Board, ids: Range<u64>) -> u128 {
        let mut total = u128::from(ids.end - ids.start) * self.punctuation_len() as u128;
        if self.kind == TileLine::IdAndCells {
            total += digit_total(ids.clone());
        }
        let mut stack = WorkStack::new(board, Clip::Ids(ids.clone()));
        while let Some(work) = stack.pop() {
            match work {
                Work::Tile(tile) => {
                    total += self.kind.fields(&tile).map(|field| self.digits(field)).sum::<u128>();
                }
                Work::Square(square) => {
                    let is_inside = ids.start <= square.first_id && square.last_id(board) < ids.end;
                    match is_inside.then(|| self.field_digits(&square)).flatten() {
                        Some(digits) => total += digits,
                        None => stack.split(&square),
                    }
                }
            }
        }
        total
    }

    fn digits(&self, field: Field) -> u128 {
        digit_count(self.value(field)) as u128
    }

    /// The digits in the fields of all a square's tiles, where that takes no look inside it.
    fn field_digits(&self, square: &Square) -> Option<u128> {
        let side = square.side();
        let along = |start: u64| {
            digit_total(start + self.coordinate_base..start + self.coordinate_base + side)
        };
        let one_side = along(square.origin.row) + along(square.origin.col);
        let side = u128::from(side);
        let digits_of =
            |cell: Cell| self.digits(Field::Row(cell.row)) + self.digits(Field::Col(cell.col));
        if self.kind != TileLine::Elbow {
            // The lines name each cell once, but for the covered one.
            return Some(one_side * side - digits_of(square.covered));
        }
        let each = digits_of(square.origin);
        (one_side == each * side).then(|| (each + 1) * (side * side / 3))
    }
}
