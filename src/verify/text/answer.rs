//! One board's answer, taken a line at a time.

use super::{Line, TextGrid};
use crate::verify::Hole;
use crate::verify::fault::Checked;
use crate::verify::tile_list::TileCheck;

pub(in crate::verify) enum Answer {
    Grid(Box<TextGrid>),
    Tiles(Box<TileCheck>),
}

impl Answer {
    pub(in crate::verify) fn push(&mut self, line: &Line<'_>) -> Checked {
        match self {
            Self::Grid(grid) => grid.push(line),
            Self::Tiles(tiles) => tiles.push(line),
        }
    }

    pub(in crate::verify) fn is_full(&self) -> bool {
        match self {
            Self::Grid(grid) => grid.is_full(),
            Self::Tiles(tiles) => tiles.is_full(),
        }
    }

    pub(in crate::verify) fn finish(self) -> Checked<Hole> {
        match self {
            Self::Grid(grid) => grid.finish(),
            Self::Tiles(tiles) => tiles.finish(),
        }
    }
}
