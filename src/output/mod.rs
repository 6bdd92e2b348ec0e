//! Getting a board's bytes to where they are wanted.
//!
//! An [`Output`] is cut into [`runs`] of quadrants, and a [`reader`] yields the bytes of any run.
//! The [`stream`] writer sends them in order; the [`mapped`] writer puts them straight in their
//! places in a file. [`mod@write`] chooses between the two.

mod buffer;
mod content;
mod destination;
mod file_stream;
mod mapped;
mod mapping;
mod reader;
mod runs;
mod source;
mod stream;
mod write;
mod writeback;

pub use content::Output;
pub use destination::write_file;
pub(crate) use destination::{Destination, TEMPORARY_PREFIX, TEMPORARY_SUFFIX};
pub(crate) use source::{Part, Source};
pub(crate) use writeback::Writeback;
