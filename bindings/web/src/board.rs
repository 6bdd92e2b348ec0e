//! A board from the text of its fields, and its cells.

use serde_json::{Value, json};
use tromino::{
    Cell, Error, Options, Rectangle, Size, Tile, TileMark, View, Window, Work, WorkStack,
};
use wasm_bindgen::prelude::*;

use crate::{pair, sides};

/// Cells from `top` and `left` up to, but not including, `bottom` and `right`.
fn window(&[top, left, bottom, right]: &[f64; 4]) -> Window {
    Window::new(top as u64..bottom as u64, left as u64..right as u64)
}

/// A board as it was asked for, which may have no tiling.
#[wasm_bindgen]
pub struct Board {
    size: Option<Size>,
    hole: Option<Cell>,
    tiling: Result<Rectangle, Refusal>,
}

#[derive(Clone, Copy)]
struct Refusal {
    /// The field to blame, or `tiling` where the fields are each right.
    field: &'static str,
    /// The page has words for each of these.
    reason: &'static str,
}

fn blame<E>(field: &'static str) -> impl Fn(E) -> Refusal {
    move |_| Refusal { field, reason: field }
}

#[wasm_bindgen]
impl Board {
    /// An empty `hole` is none.
    #[wasm_bindgen(constructor)]
    pub fn new(size: &str, hole: &str, variant: &str, numbering: &str) -> Self {
        let tile = || {
            let size = size.parse().map_err(blame("size"))?;
            let hole =
                (!hole.is_empty()).then(|| hole.parse()).transpose().map_err(blame("hole"))?;
            let variant = variant.parse().map_err(blame("variant"))?;
            let board = Rectangle::new(size, hole).map_err(|error| match error {
                Error::NoTiling { obstacle, .. } => Refusal { field: "tiling", reason: obstacle },
                _ => Refusal { field: "hole", reason: "off-board" },
            })?;
            numbering
                .parse()
                .and_then(|numbering| board.with_numbering(numbering)?.with_variant(variant))
                .map_err(blame("numbering"))
        };
        Self { size: size.parse().ok(), hole: hole.parse().ok(), tiling: tile() }
    }

    /// Its size, hole and tile count, or why it is refused.
    pub fn facts(&self) -> String {
        let refusal = self
            .tiling
            .err()
            .map(|Refusal { field, reason }| json!({"field": field, "reason": reason}));
        json!({
            "size": self.size.map(sides),
            "hole": self.hole.map(pair),
            "tiles": self.tiling.as_ref().map_or(0, Rectangle::tile_count).to_string(),
            "refusal": refusal,
        })
        .to_string()
    }

    /// The paint of each cell within these four edges.
    pub fn paints(&self, edges: &[f64]) -> Result<Vec<u8>, JsError> {
        self.cells(TileMark::Colour, edges.try_into()?)
    }

    /// The ID, or the number of the colour or shape, of each cell within these four edges.
    pub fn marks(&self, mark: &str, edges: &[f64]) -> Result<Vec<u64>, JsError> {
        self.cells(mark.parse()?, edges.try_into()?)
    }

    /// The tile that covers a cell, or `null` for the hole.
    pub fn tile_at(&self, row: u32, col: u32) -> Result<String, JsError> {
        let tile = self.tiling()?.tile_at(Cell::new(row.into(), col.into()))?;
        Ok(tile.map_or(Value::Null, describe).to_string())
    }

    /// For a board seen from afar: the quadrants within these edges, down to those of `least` cells
    /// on their longer side, and the centre tiles of those that are split. Each entry is four
    /// numbers: a quadrant's row, column, rows and columns; or the last row and column of a tile, 0,
    /// and the corner that it lacks.
    pub fn splits(&self, edges: &[f64], least: f64) -> Result<Vec<f64>, JsError> {
        let [top, left, bottom, right] = <[f64; 4]>::try_from(edges)?.map(|edge| edge as u64);
        let mut stack = WorkStack::of(self.tiling()?);
        let mut entries = Vec::new();
        while let Some(&work) = stack.pending().last() {
            let (entry, is_split) = match work {
                Work::Quadrant(quadrant) => {
                    let [row, col] = pair(quadrant.origin());
                    let size = quadrant.size();
                    let (rows, cols) = (size.rows(), size.cols());
                    let is_seen =
                        row < bottom && row + rows > top && col < right && col + cols > left;
                    (is_seen.then_some([row, col, rows, cols]), rows.max(cols) > least as u64)
                }
                Work::Tile(tile) => {
                    let [row, col] =
                        tile.cells().map(pair).into_iter().fold([0; 2], |last, cell| {
                            [last[0].max(cell[0]), last[1].max(cell[1])]
                        });
                    (Some([row, col, 0, tile.missing_corner() as u64]), false)
                }
                _ => (None, false),
            };
            entries.extend(entry.into_iter().flatten().map(|number| number as f64));
            if entry.is_some() && is_split {
                stack.step();
            } else {
                stack.hand_over();
            }
        }
        Ok(entries)
    }
}

impl Board {
    pub(crate) fn tiling(&self) -> Result<Rectangle, JsError> {
        self.tiling.map_err(|refusal| JsError::new(refusal.reason))
    }

    fn cells<T: tromino::Integer + Default>(
        &self,
        mark: TileMark,
        edges @ [top, left, bottom, right]: &[f64; 4],
    ) -> Result<Vec<T>, JsError> {
        let view = View::new(self.tiling()?, mark).with_window(window(edges))?;
        let mut cells = vec![T::default(); ((bottom - top) * (right - left)) as usize];
        view.fill(&mut cells, &Options::new().with_threads(1))?;
        Ok(cells)
    }
}

pub(crate) fn describe(tile: Tile) -> Value {
    json!({"id": tile.id().to_string(), "cells": tile.cells().map(pair), "paint": tile.colour()})
}
