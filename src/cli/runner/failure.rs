//! Why a run failed, with what there is to show of it.

use tromino::verify::FaultKind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FailureKind {
    WrongAnswer,
    /// A right answer in other bytes than the judge's.
    NotExact,
    Crashed,
    TimedOut,
    TooMuchOutput,
    /// It was not tested, since nothing was found to test it under.
    NoConvention,
}

impl FailureKind {
    /// As JSON and CSV have it.
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong-answer",
            Self::NotExact => "not-exact",
            Self::Crashed => "crashed",
            Self::TimedOut => "timed-out",
            Self::TooMuchOutput => "too-much-output",
            Self::NoConvention => "no-convention",
        }
    }
}

/// All its strings are safe to print.
pub struct Failure {
    pub kind: FailureKind,
    /// One line.
    pub verdict: String,
    pub fault: Option<FaultKind>,
    /// The cells around the fault.
    pub surroundings: Option<String>,
    /// Whether there is a right board among whatever else was printed.
    pub is_right_loosely: bool,
    /// The answer, or the start of a long one.
    pub answer: Vec<u8>,
    pub stderr_start: String,
    pub stderr_end: String,
}

impl Failure {
    pub(super) fn new(kind: FailureKind, verdict: impl Into<String>) -> Self {
        Self {
            kind,
            verdict: verdict.into(),
            fault: None,
            surroundings: None,
            is_right_loosely: false,
            answer: Vec::new(),
            stderr_start: String::new(),
            stderr_end: String::new(),
        }
    }

    pub(super) fn wrong_answer(reason: impl std::fmt::Display) -> Self {
        Self::new(FailureKind::WrongAnswer, format!("wrong answer: {reason}"))
    }
}
