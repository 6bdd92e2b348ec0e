//! What came of one run, with what there is to show of it.

use std::fmt::Display;

use tromino::Cell;
use tromino::explain::Sample;
use tromino::verify::Fault;

use super::MAX_TRIAL_BYTES;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Failure {
    WrongAnswer,
    /// A right answer in other bytes than the judge's.
    NotExact,
    Crashed,
    TimedOut,
    TooMuchOutput,
    /// It was not tested, since nothing was found to test it under.
    NoConvention,
}

/// All its strings are safe to print.
#[derive(Clone, Default)]
pub struct Outcome {
    pub seconds: f64,
    pub failure: Option<Failure>,
    /// The failure, in one line.
    pub verdict: String,
    pub fault: Option<Fault>,
    /// The answer, or the start of a long one.
    pub answer: Vec<u8>,
    pub answer_len: u64,
    pub stderr_start: String,
    pub stderr_end: String,
    /// Of a failure: whether there is a right board among whatever else was printed.
    pub is_right_loosely: bool,
    /// Of a trial: the last board in the answer, right or wrong.
    pub board: Option<Sample>,
}

impl Outcome {
    pub(super) fn fail(&mut self, failure: Failure, verdict: impl Display) {
        self.failure = Some(failure);
        self.verdict = verdict.to_string();
    }

    pub(super) fn reject(&mut self, fault: Fault) {
        self.fail(Failure::WrongAnswer, format_args!("wrong answer: {fault}"));
        self.fault = Some(fault);
    }

    /// Its failure, as JSON and CSV have it.
    pub fn kind(&self) -> &'static str {
        match self.failure {
            None => "",
            Some(Failure::WrongAnswer) => "wrong-answer",
            Some(Failure::NotExact) => "not-exact",
            Some(Failure::Crashed) => "crashed",
            Some(Failure::TimedOut) => "timed-out",
            Some(Failure::TooMuchOutput) => "too-much-output",
            Some(Failure::NoConvention) => "no-convention",
        }
    }

    /// Whether it was stopped while it printed on and on. No board is looked for in that.
    pub(super) fn is_a_flood(&self) -> bool {
        self.failure == Some(Failure::TooMuchOutput)
            || self.failure == Some(Failure::TimedOut) && self.answer_len > MAX_TRIAL_BYTES
    }

    pub(super) fn find_board(&self) -> Option<Sample> {
        if self.is_a_flood() { None } else { Sample::read_loose(&self.answer[..]).ok() }
    }

    /// Right or wrong. A line or two of words is none.
    pub(super) fn shows_a_board(&self) -> bool {
        let was_read = self.fault.as_ref().is_some_and(|fault| !fault.cells().is_empty());
        self.is_right_loosely
            || self.failure == Some(Failure::NotExact)
            || was_read
            || self.find_board().as_ref().is_some_and(is_a_board)
    }

    pub(super) fn hole_of_a_tiling(&self) -> Option<Cell> {
        let board = self.board.as_ref().filter(|board| board.fault().is_none())?;
        let (hole, cols) = (board.hole()?, board.size().cols());
        // Read as colours, a board that still lacks a tile is a tiling too.
        let cells = (0..board.size().rows() * cols).map(|at| Cell::new(at / cols, at % cols));
        let alike = cells.filter(|&cell| board.label(cell) == board.label(hole));
        (alike.count() == 1).then_some(hole)
    }
}

pub(super) fn is_a_board(sample: &Sample) -> bool {
    sample.size().rows().min(sample.size().cols()) > 1
}
