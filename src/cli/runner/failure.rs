//! Why a run failed, with what there is to show of it.

use tromino::verify::Fault;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FailureKind {
    WrongAnswer,
    /// A right answer in other bytes than the judge's.
    NotExact,
    Crashed,
    TimedOut,
    TooMuchOutput,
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
        }
    }
}

/// All its text is safe to print.
pub struct Failure {
    pub kind: FailureKind,
    /// One line.
    pub verdict: String,
    pub fault: Option<Fault>,
    /// Whether there is a right board among whatever else was printed.
    pub is_right_loosely: bool,
    /// The start of the answer, and the end of the program's stderr.
    pub output: String,
    pub stderr: String,
}

impl Failure {
    pub(super) fn new(kind: FailureKind, verdict: impl Into<String>) -> Self {
        let verdict = verdict.into();
        let output = String::new();
        let stderr = String::new();
        Self { kind, verdict, fault: None, is_right_loosely: false, output, stderr }
    }
}
