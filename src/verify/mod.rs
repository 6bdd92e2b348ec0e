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

mod binary;
mod checker;
mod excerpt;
mod fault;
mod grid;
mod hole;
#[cfg(test)]
mod kernel_tests;
mod names;
mod seen;
mod text;
mod tile_list;
mod verdict;

use std::io::{self, Read};

pub(crate) use excerpt::Excerpt;
use fault::Checked;
pub use fault::{Fault, FaultKind};
use hole::Hole;
pub use verdict::Verdict;

use crate::board::Cell;
use crate::error::{Error, Result};
use crate::format::{Format, npy};
use crate::input;
use crate::options::Options;

/// The largest board that is checked. Its labels take 3 GB at a bit each.
const MAX_K: u32 = 18;
const MAX_SIDE: usize = 1 << MAX_K;

/// How an answer is read, and what is asked of it beyond being a tiling.
#[derive(Clone, Debug, Default)]
pub struct Verifier {
    format: Option<Format>,
    hole: Option<Cell>,
    width: Option<usize>,
}

impl Verifier {
    /// Detects the format, and takes the hole wherever it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads this format. Only [`Format::Raw`] cannot be detected.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Insists on the hole's place.
    #[must_use]
    pub fn with_hole(self, hole: Cell) -> Self {
        Self { hole: Some(hole), ..self }
    }

    /// Reads text whose numbers touch as columns this many characters wide. 0 is no width.
    #[must_use]
    pub fn with_width(self, width: usize) -> Self {
        Self { width: Some(width).filter(|&width| width > 0), ..self }
    }

    /// Reads `input` as far as its first fault.
    ///
    /// A wrong, ragged or cut-off answer is a verdict. An error means that there is none: the
    /// input could not be read, is in no known format, or is larger than k = 18.
    pub fn verify(&self, input: impl Read + Send, options: &Options) -> Result<Verdict> {
        let hole = self.read(&mut Counted { input, options }, options);
        Verdict::new(hole.and_then(|hole| hole.expect_at(self.hole)))
    }

    fn read(&self, mut input: &mut (dyn Read + Send), options: &Options) -> Checked<Hole> {
        let magic = input::read_head(&mut input, npy::MAGIC.len())?;
        let input = &mut magic.as_slice().chain(input);
        match self.format.or((magic == npy::MAGIC).then_some(Format::Npy)) {
            Some(Format::Npy) => binary::check_npy(input, options),
            Some(Format::Raw) => binary::check_raw(input, options),
            format => text::check(input, format, self.width, options),
        }
    }
}

fn too_large(what: &str) -> Error {
    Error::limit(format!(
        "{what}: boards are checked up to k = {MAX_K}, which is {MAX_SIDE}x{MAX_SIDE}"
    ))
}

/// Reports progress in the input's own bytes, before any decoding.
struct Counted<'a, R> {
    input: R,
    options: &'a Options,
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer).inspect(|&len| self.options.count(len))
    }
}
