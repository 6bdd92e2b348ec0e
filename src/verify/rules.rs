//! What is asked of an answer, and the limits on its size.

use crate::board::Size;
use crate::error::Error;
use crate::format::{Dtype, Format, TileMark};

/// The widest board that is checked. Ten of its rows take 20 MiB.
pub(crate) const MAX_K: u32 = 18;
pub(crate) const MAX_SIDE: usize = 1 << MAX_K;

pub(crate) fn too_large(what: &str) -> Error {
    Error::limit(format!(
        "{what}: boards are checked up to k = {MAX_K}, which is {MAX_SIDE} columns"
    ))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sizes {
    /// Any 2^k square.
    #[default]
    PowerOfTwo,
    Any,
    Only(Size),
}

impl Sizes {
    pub(super) fn allows_width(self, cols: usize) -> bool {
        match self {
            Self::PowerOfTwo => cols.is_power_of_two(),
            Self::Any => true,
            Self::Only(size) => size.cols() == cols as u64,
        }
    }

    /// The rows that a grid of this width must have, if that is known.
    pub(super) fn rows_for(self, cols: usize) -> Option<u64> {
        match self {
            Self::PowerOfTwo => Some(cols as u64),
            Self::Any => None,
            Self::Only(size) => Some(size.rows()),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rules {
    pub(crate) format: Option<Format>,
    pub(crate) sizes: Sizes,
    pub(crate) mark: TileMark,
    pub(crate) alphabet: Option<Vec<String>>,
    /// Of the columns in which numbers may touch.
    pub(crate) width: Option<usize>,
    pub(crate) dtype: Option<Dtype>,
    pub(crate) is_loose: bool,
}

impl Rules {
    pub(crate) fn letters(&self) -> Vec<String> {
        self.alphabet.clone().unwrap_or_else(|| self.mark.default_alphabet())
    }
}
