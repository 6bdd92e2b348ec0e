//! The line that lists one tile, the plain way, and the exact size of many such lines.

use std::ops::Range;

use super::decimal::digit_total;
use super::digit_count;
use crate::engine::board::{Cell, Tile};
use crate::engine::solver::{Plan, Quadrant};

/// The form of a tile's line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TileLine {
    pub(crate) fields: Fields,
    /// The number of the first row and column.
    pub(crate) base: u64,
}

/// What a tile's line holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Fields {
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

impl Fields {
    /// The numbers on a line, with the ID.
    pub(crate) fn number_count(self) -> usize {
        match self {
            Self::IdAndCells => 7,
            Self::Cells => 6,
            Self::Elbow => 3,
        }
    }

    pub(super) fn of(self, tile: &Tile) -> impl Iterator<Item = Field> + use<> {
        use Field::{Col, Row, Shape};
        let [a, b, c] = tile.cells();
        let fields = if self == Self::Elbow {
            let (elbow, shape) = (tile.elbow(), Shape(tile.missing_corner() as u64));
            [Row(elbow.row), Col(elbow.col), shape, shape, shape, shape]
        } else {
            [Row(a.row), Col(a.col), Row(b.row), Col(b.col), Row(c.row), Col(c.col)]
        };
        fields.into_iter().take(self.number_count())
    }
}

/// The settings of a tile list.
pub(super) struct LineStyle {
    pub(super) line: TileLine,
    pub(super) separator: Vec<u8>,
}

impl LineStyle {
    pub(super) fn value(&self, field: Field) -> u64 {
        match field {
            Field::Row(coordinate) | Field::Col(coordinate) => coordinate + self.line.base,
            Field::Shape(corner) => corner + 1,
        }
    }

    pub(super) fn max_len(&self, plan: &Plan) -> usize {
        let id =
            if self.line.fields == Fields::IdAndCells { digit_count(plan.tile_count()) } else { 0 };
        id + self.line.fields.number_count().min(6) * digit_count(plan.rows.max(plan.cols))
            + self.punctuation_len()
    }

    fn punctuation_len(&self) -> usize {
        (self.line.fields.number_count() - 1) * self.separator.len() + 1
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
        let id = (self.line.fields == Fields::IdAndCells).then_some(tile.id());
        let numbers =
            id.into_iter().chain(self.line.fields.of(tile).map(|field| self.value(field)));
        let written = numbers
            .fold(0, |written, number| written + self.write_number(number, &mut out[written..]));
        let end = written - self.separator.len();
        out[end] = b'\n';
        end + 1
    }

    pub(super) fn byte_len(&self, plan: &Plan, ids: &Range<u64>) -> u128 {
        let punctuation = u128::from(ids.end - ids.start) * self.punctuation_len() as u128;
        let in_ids =
            if self.line.fields == Fields::IdAndCells { digit_total(ids.clone()) } else { 0 };
        let in_fields = plan.weigh_tiles(
            ids,
            |tile| self.line.fields.of(tile).map(|field| self.digits(field)).sum(),
            |quadrant| match self.line.fields {
                Fields::Elbow => self.digits_in_elbows(plan, quadrant),
                _ => Some(self.digits_in_cells(quadrant)),
            },
        );
        punctuation + in_ids + in_fields
    }

    fn digits(&self, field: Field) -> u128 {
        digit_count(self.value(field)) as u128
    }

    /// The lines of a quadrant's tiles name each of its cells once, but for the taken one.
    fn digits_in_cells(&self, quadrant: &Quadrant) -> u128 {
        let Quadrant { origin, rows, cols, taken, .. } = *quadrant;
        let along = |start: u64, len: u64| {
            digit_total(start + self.line.base..start + self.line.base + len)
        };
        let left_out = taken.map_or(0, |cell| {
            self.digits(Field::Row(cell.row)) + self.digits(Field::Col(cell.col))
        });
        along(origin.row, rows) * u128::from(cols) + along(origin.col, cols) * u128::from(rows)
            - left_out
    }

    /// Each number has one digit, and one more for every power of ten that it reaches.
    fn digits_in_elbows(&self, plan: &Plan, quadrant: &Quadrant) -> Option<u128> {
        let tiles = u128::from(quadrant.tile_count());
        let mut total = 3 * tiles;
        for power in 1..digit_count(plan.rows.max(plan.cols)) as u32 {
            let line = 10u64.pow(power) - self.line.base;
            let [rows, cols] = plan.elbows_before(quadrant, Cell::new(line, line))?;
            total += 2 * tiles - u128::from(rows) - u128::from(cols);
        }
        Some(total)
    }
}
