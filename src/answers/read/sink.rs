//! Where rows go once they are read.

use super::{Labels, integer, misfit};
use crate::answers::fault::{Checked, Fault, Stop};
use crate::engine::board::{Cell, Size};
use crate::engine::format::{Dtype, Format};

/// As long as a hole mark may be.
const MAX_LABEL: usize = 1024;

/// What an answer turns out to be, as far as its start shows.
#[derive(Clone, Default)]
pub(crate) struct Form {
    /// Under [`Format::Tiles`] a row is one tile: six numbers, after its ID if it has one.
    pub(in crate::answers) format: Format,
    /// The cells in each row as it is read.
    pub(in crate::answers) cols: u64,
    pub(in crate::answers) first_line: Option<u64>,
    pub(in crate::answers) labels: Labels,
    /// Only an array has these.
    pub(in crate::answers) size: Option<Size>,
    pub(in crate::answers) dtype: Option<Dtype>,
    pub(in crate::answers) is_transposed: bool,
}

impl Form {
    pub(in crate::answers) fn new(format: Format, cols: u64, first_line: Option<u64>) -> Self {
        Self { format, cols, first_line, ..Self::default() }
    }

    /// Of cells that were never bytes.
    pub(in crate::answers) fn of_data(size: Size) -> Self {
        Self { size: Some(size), ..Self::new(Format::Raw, size.cols(), None) }
    }
}

pub(crate) trait Sink {
    /// Starts on an answer, and forgets any earlier one. It comes before all other calls.
    fn start(&mut self, form: Form) -> Checked;

    /// The form's labels, which grow as words are read.
    fn labels(&mut self) -> &mut Labels;

    fn push(&mut self, row: &[u64], line: Option<u64>) -> Checked;

    /// Whether the rows so far are sure to be rejected, though more may be needed to say why.
    fn is_hopeless(&self) -> bool {
        false
    }

    /// What to report for a row that cannot be read, given those before it.
    fn interrupt(&mut self, fault: Box<Fault>) -> Stop {
        fault.into()
    }

    /// Returns the hole, if it has found one. `is_unended` says that the input stops with no line
    /// break, perhaps in the middle of a label.
    fn finish(&mut self, is_unended: bool) -> Checked<Option<Cell>>;
}

impl dyn Sink + '_ {
    pub(super) fn push_cells(&mut self, cells: &[&str], line: u64) -> Checked {
        if let Some(cell) = cells.iter().find(|cell| cell.len() > MAX_LABEL) {
            return Err(self.interrupt(misfit::stray(cell, line, "a label")));
        }
        let labels = self.labels();
        let mut codes = Vec::with_capacity(cells.len());
        for cell in cells {
            codes.push(labels.code(cell)?);
        }
        self.push(&codes, Some(line))
    }

    /// A negative number wraps around, to far off the board.
    pub(super) fn push_tile(&mut self, words: &[&str], line: u64) -> Checked {
        let mut numbers = Vec::with_capacity(words.len());
        for word in words {
            let fitting = integer(word).filter(|&number| number >= i64::MIN.into());
            numbers.push(fitting.ok_or_else(|| misfit::stray(word, line, "a number"))? as u64);
        }
        self.push(&numbers, Some(line))
    }
}
