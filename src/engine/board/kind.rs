//! What boards must share for one layout and one encoder to serve them.

use std::fmt;

use super::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BoardKind {
    pub(in crate::engine) size: Size,
    pub(in crate::engine) is_variant: bool,
}

impl BoardKind {
    pub(crate) fn new(size: Size, variant: u64) -> Self {
        Self { size, is_variant: variant != 0 }
    }

    /// Whether the board is cut into blocks, and not in halves around centre tiles.
    pub(in crate::engine) fn is_in_blocks(self) -> bool {
        self.is_variant || self.size.k().is_none()
    }
}

impl fmt::Display for BoardKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} board", if self.is_variant { "a variant of the" } else { "a" }, self.size)
    }
}
