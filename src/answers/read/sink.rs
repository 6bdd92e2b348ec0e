//! Where rows go once they are read, and why reading may stop.

use std::io;

use super::{Labels, Misfit};
use crate::engine::board::Size;
use crate::engine::format::{Dtype, Format};
use crate::support::error::Error;

/// What an answer turns out to be, as far as its start shows.
#[derive(Clone)]
pub(crate) struct Form {
    /// Under [`Format::Tiles`] a row is one tile: six numbers, after its ID if it has one.
    pub(crate) format: Format,
    /// In each row as it is read.
    pub(crate) cols: u64,
    pub(crate) first_line: Option<u64>,
    pub(crate) labels: Labels,
    /// Only an array has these.
    pub(crate) size: Option<Size>,
    pub(crate) dtype: Option<Dtype>,
    pub(crate) is_transposed: bool,
}

impl Form {
    pub(crate) fn new(format: Format, cols: u64, first_line: Option<u64>) -> Self {
        let labels = Labels::default();
        Self { format, cols, first_line, labels, size: None, dtype: None, is_transposed: false }
    }
}

pub(crate) trait Sink: Sized {
    type Output;
    /// Why it may want no more rows.
    type Reason;

    /// The form's, which grow as words are read.
    fn labels(&mut self) -> &mut Labels;

    fn push(&mut self, row: &[u64], line: Option<u64>) -> Outcome<(), Self>;

    /// What to report for a row that cannot be read, given those before it.
    fn interrupt(&mut self, misfit: Misfit) -> Stop<Self::Reason>;

    /// `is_unended` if the input stops with no line break, perhaps in the middle of a label.
    fn finish(self, is_unended: bool) -> Outcome<Self::Output, Self>;
}

pub(super) type Outcome<T, S> = Result<T, Stop<<S as Sink>::Reason>>;

#[derive(Debug)]
pub(crate) enum Stop<Reason> {
    Rejected(Reason),
    Misfit(Misfit),
    Error(Error),
    /// A limit for the verifier, but a contestant's fault for a checker.
    EndlessLine,
}

impl<Reason> From<Misfit> for Stop<Reason> {
    fn from(misfit: Misfit) -> Self {
        Self::Misfit(misfit)
    }
}

impl<Reason> From<Error> for Stop<Reason> {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl<Reason> From<io::Error> for Stop<Reason> {
    fn from(error: io::Error) -> Self {
        Self::Error(error.into())
    }
}
