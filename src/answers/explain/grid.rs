//! A whole grid in memory, and the tiling that it shows.

use foldhash::HashMap;

use crate::answers::read::{Reading, Sizes, Table};
use crate::answers::verify::{Fault, check_table, fitting_alphabet};
use crate::engine::board::{Cell, Size};
use crate::engine::format::{Format, TileMark};
use crate::support::error::Result;

/// The letters, and a mark for the hole.
const MOST_COLOUR_LABELS: usize = 27;

pub(super) struct Grid {
    /// Of a list of tiles, its codes are the IDs on the board.
    pub(super) table: Table,
    pub(super) size: Size,
    pub(super) mark: TileMark,
    pub(super) hole: Option<Cell>,
    /// For each cell, the corner that its tile lacks, from 1; or 0. Two tilings are the same
    /// exactly when these are.
    pub(super) shapes: Vec<u8>,
    pub(super) fault: Option<Box<Fault>>,
}

impl Grid {
    /// As IDs if those are a tiling, else as colours, else as shapes in any order.
    pub(super) fn new(mut table: Table, base: u64) -> Result<Self> {
        let check = |table: &Table, mark, alphabet| {
            check_table(
                table,
                &Reading { sizes: Sizes::Any, mark, alphabet, base, ..Reading::default() },
            )
        };
        let mut mark = TileMark::Id;
        let mut alphabet = None;
        let mut outcome = check(&table, mark, None)?;
        let is_list = table.form.format == Format::Tiles;
        let size = table.make_grid(base)?;
        let mut counts = HashMap::<u64, u64>::default();
        for &code in table.codes.iter().filter(|_| outcome.is_err() && !is_list) {
            *counts.entry(code).or_default() += 1;
            if counts.len() > MOST_COLOUR_LABELS {
                break;
            }
        }
        // With nearly an ID for each tile, a repeat is a mistake and not a colour.
        let labels = counts.len() as u64;
        let tiles = size.tile_count();
        if (1..=MOST_COLOUR_LABELS as u64).contains(&labels) {
            let as_colours = check(&table, TileMark::Colour, None)?;
            let are_colours = as_colours.is_ok() && labels <= tiles;
            alphabet = if are_colours { None } else { fitting_alphabet(&table, TileMark::Shape) };
            if alphabet.is_some() {
                mark = TileMark::Shape;
                outcome = check(&table, TileMark::Shape, alphabet.clone())?;
            } else if are_colours || as_colours.is_err() && 4 * labels < tiles {
                mark = TileMark::Colour;
                outcome = as_colours;
            }
        }
        let mut grid = Self { table, size, mark, hole: None, shapes: Vec::new(), fault: None };
        grid.shapes = match alphabet {
            Some(letters) => {
                let shape = |code| {
                    letters.iter().position(|letter| *letter == grid.table.form.labels.text(code))
                };
                let shapes: HashMap<_, _> = counts
                    .keys()
                    .map(|&code| (code, shape(code).map_or(0, |at| at as u8 + 1)))
                    .collect();
                grid.table.codes.iter().map(|code| shapes[code]).collect()
            }
            None => grid.shapes_of_boxes(),
        };
        (grid.hole, grid.fault) =
            outcome.map_or_else(|fault| (grid.likeliest_hole(), Some(fault)), |hole| (hole, None));
        Ok(grid)
    }

    pub(super) fn cell(&self, index: usize) -> Cell {
        Cell::new(index as u64 / self.size.cols(), index as u64 % self.size.cols())
    }

    pub(super) fn text(&self, cell: Cell) -> String {
        self.table
            .form
            .labels
            .text(self.table.codes[(cell.row * self.size.cols() + cell.col) as usize])
    }

    /// Of a grid that is no tiling: the first cell in no tile that is marked as holes are.
    fn likeliest_hole(&self) -> Option<Cell> {
        let is_marked = |code| self.table.form.labels.looks_like_a_hole(code);
        let mut cells = self.table.codes.iter().zip(&self.shapes);
        cells
            .position(|(&code, &shape)| shape == 0 && is_marked(code))
            .map(|index| self.cell(index))
    }

    fn shapes_of_boxes(&self) -> Vec<u8> {
        let cols = self.size.cols() as usize;
        let codes = &self.table.codes;
        let mut shapes = vec![0; codes.len()];
        for first in (0..codes.len() - cols).filter(|first| first % cols + 1 < cols) {
            let corners = [first, first + 1, first + cols, first + cols + 1];
            for missing in 0..4 {
                let is_tile = |corner: usize| codes[corners[corner]] == codes[corners[3 - missing]];
                if (0..4).all(|corner| is_tile(corner) == (corner != missing)) {
                    (0..4)
                        .filter(|&corner| corner != missing)
                        .for_each(|corner| shapes[corners[corner]] = missing as u8 + 1);
                }
            }
        }
        shapes
    }
}
