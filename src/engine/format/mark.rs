//! What a cell shows of its tile.

use crate::engine::board::{BoardKind, Cover};
use crate::engine::solver::{MAX_COLOURS, colour_count};
use crate::support::names::named_values;

/// What a cell shows of the tile that covers it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TileMark {
    /// The tile's number.
    #[default]
    Id,
    /// Tiles that share an edge differ: three colours on 2^k squares, and eight on other boards and
    /// on variants.
    Colour,
    /// The corner missing from the tile's 2x2 box, in reading order.
    Shape,
}

named_values!(TileMark, "the tile mark", {
    Id => "id",
    Colour => "colour" | "color",
    Shape => "shape",
});

impl TileMark {
    /// What the marks print as, unless a layout has its own alphabet.
    pub(crate) fn default_alphabet(self) -> Vec<String> {
        match self {
            Self::Id => Vec::new(),
            Self::Colour => ('a'..).take(MAX_COLOURS).map(String::from).collect(),
            Self::Shape => ('1'..='4').map(String::from).collect(),
        }
    }

    /// How much of an alphabet a board of this kind may use.
    pub(crate) fn letters_needed(self, kind: BoardKind) -> usize {
        match self {
            Self::Id => 0,
            Self::Colour => colour_count(kind),
            Self::Shape => 4,
        }
    }

    /// The number that `raw` and `npy` have in a cell with this cover.
    pub(crate) fn integer(self, cover: Cover) -> u64 {
        if self == Self::Id || cover.id == 0 { cover.id } else { self.letter(cover) as u64 + 1 }
    }

    /// A colour's or a shape's place in the alphabet.
    pub(super) fn letter(self, cover: Cover) -> usize {
        if self == Self::Colour { cover.colour.into() } else { cover.missing as usize }
    }
}
