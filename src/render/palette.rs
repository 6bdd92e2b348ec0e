//! The colours. Those of tiles are from Paul Tol's light scheme, which is safe for colour-blind
//! readers and pale enough to write on.

/// What a cell or a line is painted as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paint {
    /// A tile's [colour](crate::Tile::colour), from 1. There are eight, which then repeat.
    Tile(u8),
    /// The cell that no tile covers.
    Hole,
    /// A cell at fault.
    Fault,
    /// A cell whose tile is not laid yet.
    Bare,
    /// Between bare cells.
    GridLine,
    /// Between bare quadrants.
    SplitLine,
    /// Around a tile.
    Outline,
}

pub(super) const TILE_COLOURS: u8 = crate::engine::solver::MAX_COLOURS as u8;

/// Red, green and blue, and the nearest of a terminal's 256 colours, in the order of `index`.
const COLOURS: [([u8; 3], u8); TILE_COLOURS as usize + 6] = [
    ([0x77, 0xAA, 0xDD], 110),
    ([0xEE, 0xDD, 0x88], 222),
    ([0xEE, 0x88, 0x66], 209),
    ([0x44, 0xBB, 0x99], 72),
    ([0xFF, 0xAA, 0xBB], 217),
    ([0x99, 0xDD, 0xFF], 117),
    ([0xBB, 0xCC, 0x33], 149),
    ([0xAA, 0xAA, 0x00], 142),
    ([0x00, 0x00, 0x00], 16),
    ([0xAA, 0x00, 0x22], 124),
    ([0xFF, 0xFF, 0xFF], 231),
    ([0xDD, 0xDD, 0xDD], 253),
    ([0x66, 0x66, 0x66], 241),
    ([0x33, 0x33, 0x33], 236),
];

impl Paint {
    pub(super) fn index(self) -> u8 {
        match self {
            Self::Tile(colour) => colour.wrapping_sub(1) % TILE_COLOURS,
            Self::Hole => TILE_COLOURS,
            Self::Fault => TILE_COLOURS + 1,
            Self::Bare => TILE_COLOURS + 2,
            Self::GridLine => TILE_COLOURS + 3,
            Self::SplitLine => TILE_COLOURS + 4,
            Self::Outline => TILE_COLOURS + 5,
        }
    }

    /// As `#rrggbb`.
    pub fn hex(self) -> String {
        let [red, green, blue] = COLOURS[usize::from(self.index())].0;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }

    pub(super) fn terminal_colour(self) -> u8 {
        COLOURS[usize::from(self.index())].1
    }

    /// What can be read on top of this.
    pub(super) fn ink(self) -> Self {
        if matches!(self, Self::Hole | Self::Fault) { Self::Bare } else { Self::Hole }
    }
}

pub(super) fn rgb_table() -> Vec<u8> {
    COLOURS.iter().flat_map(|(rgb, _)| *rgb).collect()
}
