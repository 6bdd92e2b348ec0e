//! The library as the page calls it. Records cross as JSON, with every ID as text, since IDs pass
//! 2^53. Rows and columns stay below 2^32, so they are plain numbers.

mod answer;
mod board;
mod comparison;
mod download;
mod judge;
mod steps;

use serde_json::{Value, json};
use tromino::judge::Dialect;
use tromino::render::Paint;
use tromino::{Cell, Numbering, Size};
use wasm_bindgen::prelude::*;

/// What a cell's byte stands for. The hole and the tiles are numbered as in a `View` of colours.
const PAINTS: [Paint; 11] = [
    Paint::Hole,
    Paint::Tile(1),
    Paint::Tile(2),
    Paint::Tile(3),
    Paint::Tile(4),
    Paint::Tile(5),
    Paint::Tile(6),
    Paint::Tile(7),
    Paint::Tile(8),
    Paint::Fault,
    Paint::Bare,
];

/// The colours, the numberings and the dialects.
#[wasm_bindgen]
pub fn choices() -> String {
    json!({
        "paints": PAINTS.map(Paint::hex),
        "gridLine": Paint::GridLine.hex(),
        "splitLine": Paint::SplitLine.hex(),
        "outline": Paint::Outline.hex(),
        "numberings": Numbering::names(),
        "dialects": Dialect::all().map(|dialect| dialect.to_json()).collect::<Value>(),
    })
    .to_string()
}

fn pair(cell: Cell) -> [u64; 2] {
    [cell.row(), cell.col()]
}

fn sides(size: Size) -> [u64; 2] {
    [size.rows(), size.cols()]
}
