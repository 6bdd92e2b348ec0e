//! Whether a grid or a list of tiles is a tiling: anyone's, under any labels.
//! Needs the feature `verify`.
//!
//! Nothing here calls the solver, so a verdict is evidence about this crate's output too.
//!
//! ```
//! use tromino::verify::{FaultKind, Verifier};
//! use tromino::{Cell, Options};
//!
//! let verdict = Verifier::new().verify("7 X\n7 7\n".as_bytes(), &Options::new())?;
//! assert_eq!((verdict.is_valid(), verdict.hole()), (true, Some(Cell::new(0, 1))));
//!
//! let verdict = Verifier::new().verify("7 X\n7 X\n".as_bytes(), &Options::new())?;
//! assert_eq!(verdict.fault().unwrap().kind(), FaultKind::TooFewCells);
//! # Ok::<(), tromino::Error>(())
//! ```

mod arrays;
mod bands;
mod boxes;
mod check;
mod diagnosis;
mod folder;
mod grid;
#[cfg(feature = "json")]
mod json;
#[cfg(test)]
mod kernel_tests;
mod marks;
mod readings;
mod recent;
mod seen;
mod shapes;
mod sized;
mod tile_list;
mod tiling;
mod verdict;
mod verifier;
mod whole;

pub(crate) use super::fault::{Checked, Excerpt, Remedy, Stop};
pub use super::fault::{Fault, FaultKind};
pub(crate) use folder::FolderReport;
pub(crate) use grid::GridCheck;
pub(crate) use marks::{has_few_labels, likeliest_mark, permutations};
pub(crate) use readings::Answer;
pub(crate) use tile_list::TileCheck;
pub(crate) use tiling::mix_up;
pub use verdict::Verdict;
pub use verifier::Verifier;
