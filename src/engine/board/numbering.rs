//! The orders in which tiles get their IDs.

use std::fmt;
use std::str::FromStr;

use super::Corner;
use crate::support::error::{Error, Result};
use crate::support::names::named_values;

named_values! {
    /// When a tile gets its ID. The tiling itself is the same under all of them.
    #[derive(Default)]
    pub enum Numbering as "the numbering" {
        /// A square's centre tile, then its quadrants.
        #[default]
        Preorder = "preorder",
        /// A square's quadrants, then its centre tile.
        Postorder = "postorder",
        /// In order of first appearance, reading the grid row by row.
        RowMajor = "row-major",
    }
}

/// The order in which a square's quadrants are numbered. The default is `tl,tr,bl,br`.
///
/// ```
/// let columns_first: tromino::QuadrantOrder = "tl,bl,tr,br".parse()?;
/// assert_eq!(columns_first.to_string(), "tl,bl,tr,br");
/// # Ok::<(), tromino::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct QuadrantOrder {
    pub(in crate::engine) corners: [Corner; 4],
    /// The inverse of `corners`.
    ranks: [u8; 4],
}

impl QuadrantOrder {
    pub(crate) fn new(corners: [Corner; 4]) -> Option<Self> {
        let mut ranks = [0; 4];
        for corner in Corner::ALL {
            ranks[corner as usize] = corners.iter().position(|&other| other == corner)? as u8;
        }
        Some(Self { corners, ranks })
    }

    /// How many quadrants are numbered before this one.
    pub(in crate::engine) fn rank(&self, corner: Corner) -> u64 {
        self.ranks[corner as usize].into()
    }
}

const QUADRANT_NAMES: [&str; 4] = ["tl", "tr", "bl", "br"];

impl Default for QuadrantOrder {
    fn default() -> Self {
        Self { corners: Corner::ALL, ranks: [0, 1, 2, 3] }
    }
}

impl fmt::Display for QuadrantOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.corners.map(|corner| QUADRANT_NAMES[corner as usize]).join(","))
    }
}

impl FromStr for QuadrantOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let corner_named = |name: &str| {
            let place =
                QUADRANT_NAMES.iter().position(|known| name.trim().eq_ignore_ascii_case(known))?;
            Some(Corner::ALL[place])
        };
        let corners: Option<Vec<Corner>> = text.split(',').map(corner_named).collect();
        let order = corners.and_then(|corners| Self::new(corners.try_into().ok()?));
        order.ok_or_else(|| {
            Error::setting("name each of tl, tr, bl and br once, such as tl,bl,tr,br")
        })
    }
}
