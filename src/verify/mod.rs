//! Whether a grid or a list of tiles is a tiling: anyone's, under any labels.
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

// Text goes through three stages, which `text` joins: `find` picks the answer's lines, by their
// form alone; `split` cuts a line into cells; and `check` says whether the cells are a tiling.
// Guesses at what went wrong are all in `misfit`, and only word a fault that is already certain.
pub(crate) mod binary;
pub(crate) mod check;
mod excerpt;
pub(crate) mod fault;
pub(crate) mod find;
#[cfg(test)]
mod kernel_tests;
pub(crate) mod labels;
mod misfit;
pub(crate) mod rules;
pub(crate) mod split;
mod text;
pub(crate) mod tiling;
mod verdict;
mod verifier;

pub(crate) use excerpt::Excerpt;
pub use fault::{Fault, FaultKind};
pub use verdict::Verdict;
pub use verifier::Verifier;
