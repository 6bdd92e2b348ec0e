//! An SVG that lays the tiles one by one.
//!
//! Each tile is a shape of its own over the bare board. It is visible unless its `<animate>` hides
//! it, so a viewer that does not animate shows the finished board. There is no script.

use std::fmt::Write;

use super::Picture;
use super::palette::Paint;
use super::scene::Shown;
use super::svg::{self, Lettering};
use crate::engine::board::{Cell, Corner, Tile};
use crate::support::error::Result;

/// A browser slows down with many more animations than these cells have tiles.
const MAX_CELLS: u128 = 64 * 64;
const SECONDS_EACH: f64 = 0.4;
const MOST_SECONDS: f64 = 20.0;
/// How long the finished board is shown before the next round.
const PAUSE_SECONDS: f64 = 3.0;

pub(super) fn draw(picture: &Picture, shown: &Shown) -> Result<String> {
    if picture.area.cell_count() > MAX_CELLS {
        let problem = format!("are too many to animate, as the limit is {MAX_CELLS}");
        return Err(picture.refusal(&problem, ""));
    }
    let mut tiles = Vec::<Tile>::new();
    for cell in picture.area.cells() {
        if let Some(tile) =
            shown.board.tile_at(cell)?.filter(|tile| shown.is_laid(cell, tile.id(), tile.colour()))
            && let Err(place) = tiles.binary_search_by_key(&tile.id(), Tile::id)
        {
            tiles.insert(place, tile);
        }
    }
    let seconds_each = SECONDS_EACH.min(MOST_SECONDS / tiles.len() as f64);
    let round = (tiles.len() + 1) as f64 * seconds_each + PAUSE_SECONDS;
    let widest = super::lattice::widest_label(picture);

    let mut elements = svg::elements(&picture.clone().with_steps(0)?, 0);
    for (step, tile) in (1..).zip(&tiles) {
        let start = f64::from(step) * seconds_each / round;
        writeln!(
            elements,
            "<g><animate attributeName=\"opacity\" values=\"0;1\" keyTimes=\"0;{start:.5}\" \
             calcMode=\"discrete\" dur=\"{round:.2}s\" repeatCount=\"indefinite\"/>\n{}</g>",
            tile_elements(picture, tile, widest)
        )
        .ok();
    }
    Ok(svg::document(picture, widest, &elements))
}

fn tile_elements(picture: &Picture, tile: &Tile, widest_label: usize) -> String {
    let (top, left) = (picture.area.rows.start, picture.area.cols.start);
    let [x, y] = [tile.origin.col as i64 - left as i64, tile.origin.row as i64 - top as i64];
    let outline = match tile.missing_corner() {
        Corner::TopLeft => "m1 0h1v2h-2v-1h1z",
        Corner::TopRight => "h1v1h1v1h-2z",
        Corner::BottomLeft => "h2v2h-1v-1h-1z",
        Corner::BottomRight => "h2v1h-1v1h-1z",
    };
    let paint = Paint::Tile(tile.colour());
    let mut labels = Lettering::default();
    for cell @ Cell { row, col } in tile.cells() {
        if picture.has_labels && picture.area.contains(cell) {
            labels.add(col - left, row - top, paint, &tile.id().to_string());
        }
    }
    let fill = paint.hex();
    let stroke = svg::stroke(Paint::Outline);
    format!(
        "<path fill=\"{fill}\" {stroke} d=\"M{x} {y}{outline}\"/>\n{}",
        labels.elements(widest_label)
    )
}
