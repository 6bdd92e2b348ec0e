//! What a cell shows of its tile.

use super::Cover;
use crate::support::names::named_values;

named_values! {
    /// What a cell shows of the tile that covers it.
    #[derive(Default)]
    pub enum TileMark as "the tile mark" {
        /// The tile's number.
        #[default]
        Id = "id",
        /// Tiles that share an edge differ: three colours on 2^k squares, and eight on other boards and
        /// on variants.
        Colour = "colour" | "color",
        /// The corner missing from the tile's 2x2 box, in reading order.
        Shape = "shape",
    }
}

impl TileMark {
    /// A colour's or a shape's place in the alphabet.
    pub(in crate::engine) fn letter(self, cover: Cover) -> usize {
        if self == Self::Colour { cover.colour.into() } else { cover.missing as usize }
    }
}
