//! The letters and numbers that colours and shapes are written as.

use crate::engine::board::{BoardKind, Cover, TileMark};
use crate::engine::solver::{MAX_COLOURS, colour_count};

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
}
