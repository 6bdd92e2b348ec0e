//! Why two answers differ, and which command writes an answer's bytes.
//! Needs the feature `verify`.
//!
//! ```
//! use tromino::explain::{Aspect, Sample};
//!
//! let mine = Sample::read("2 2 3 3\n2 0 1 3\n5 1 1 4\n5 5 4 4\n".as_bytes())?;
//! let explanation = mine.explain()?;
//! assert!(explanation.is_exact());
//! assert_eq!(explanation.command(), "tromino solve -k 2 --hole 1,1 --quadrants tl,tr,br,bl");
//!
//! let expected = Sample::read("2 2 3 3\n2 0 1 3\n4 1 1 5\n4 4 5 5\n".as_bytes())?;
//! assert_eq!(mine.compare(&expected).unwrap().aspect(), Aspect::Numbering);
//! # Ok::<(), tromino::Error>(())
//! ```

mod cases;
mod difference;
mod finding;
mod grid;
mod labelling;
mod recipe;
mod sample;
mod spacing;

pub use cases::cases_in;
pub use difference::{Aspect, Difference};
pub use recipe::Explanation;
pub use sample::{Sample, lines_of};
