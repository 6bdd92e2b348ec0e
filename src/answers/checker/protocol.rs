//! How judges call a checker, and how they read its verdict.

use crate::answers::verify::Fault;
use crate::support::names::named_values;

named_values! {
    /// A judge's way of calling a checker.
    pub enum Protocol as "the protocol" {
        /// `INPUT OUTPUT ANSWER [REPORT]`, as on Codeforces, Hydro, UOJ and Luogu.
        Testlib = "testlib",
        /// `INPUT ANSWER FEEDBACK_DIR`, with the output on standard input. DOMjudge has it too.
        Kattis = "kattis",
        /// `INPUT ANSWER OUTPUT`.
        Hustoj = "hustoj",
    }
}

/// What a checker tells its judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// The answer is right.
    Accepted,
    /// The answer was read, and is wrong.
    Wrong,
    /// The answer could not be read.
    Unreadable,
    /// The checker itself failed, which says nothing about the answer.
    Failed,
}

impl Outcome {
    /// Of an answer that was checked.
    pub fn of(fault: Option<&Fault>) -> Self {
        match fault {
            None => Self::Accepted,
            Some(fault) if fault.kind().is_unreadable() => Self::Unreadable,
            Some(_) => Self::Wrong,
        }
    }
}

impl Protocol {
    /// The exit status that says `outcome`.
    pub fn status(self, outcome: Outcome) -> u8 {
        let statuses = match self {
            Self::Testlib => [0, 1, 2, 3],
            Self::Kattis => [42, 43, 43, 2],
            Self::Hustoj => [0, 1, 1, 2],
        };
        statuses[outcome as usize]
    }
}
