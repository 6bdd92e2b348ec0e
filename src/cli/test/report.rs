//! What is said of one program.

use std::fmt::Write;

use anyhow::Result;
use serde_json::{Value, json};
use tromino::verify::{Fault, FaultKind};

use crate::cli::runner::{Failure, FailureKind, Program, Runner, TestCase};

pub const CSV_HEADER: [&str; 7] =
    ["program", "passed", "cases_passed", "cases", "kind", "input", "verdict"];
const SHOWN_LINES: usize = 10;

pub struct Report<'a> {
    pub runner: Runner<'a>,
    pub program: &'a Program,
    pub cases: &'a [TestCase],
    /// The first case that failed, if any did.
    pub outcome: Result<Option<(usize, Box<Failure>)>>,
}

impl Report<'_> {
    fn failure(&self) -> Option<(usize, &TestCase, &Failure)> {
        let (index, failure) = self.outcome.as_ref().ok()?.as_ref()?;
        Some((*index, &self.cases[*index], failure))
    }

    fn has_passed(&self) -> bool {
        matches!(self.outcome, Ok(None))
    }

    fn cases_passed(&self) -> usize {
        if self.has_passed() {
            self.cases.len()
        } else {
            self.failure().map_or(0, |(index, ..)| index)
        }
    }

    pub fn to_line(&self) -> String {
        let program = self.program;
        let count = self.cases.len();
        match self.failure() {
            Some((index, case, failure)) => {
                format!(
                    "{program}: failed case {} of {count}, input `{}`: {}\n",
                    index + 1,
                    on_one_line(&case.input),
                    failure.verdict
                )
            }
            None if self.has_passed() => format!("{program}: passed {count} of {count} cases\n"),
            None => String::new(),
        }
    }

    /// All that may lead to the bug.
    pub fn details(&self) -> String {
        let Some((index, case, failure)) = self.failure() else { return String::new() };
        let mut text = String::new();
        let mut section = |title: &str, lines: &mut dyn Iterator<Item = &str>| {
            let lines: String = lines.map(|line| format!("    {line}\n")).collect();
            if !lines.is_empty() {
                write!(text, "\n{title}\n{lines}").ok();
            }
        };
        section(&format!("The input, for the {} board:", case.size), &mut case.input.lines());
        match failure.fault.as_ref().and_then(Fault::surroundings) {
            Some(board) => section("Its board, with the fault in brackets:", &mut board.lines()),
            None => section("Its answer starts:", &mut failure.output.lines().take(SHOWN_LINES)),
        }
        if failure.kind == FailureKind::Crashed {
            let skipped = failure.stderr.lines().count().saturating_sub(SHOWN_LINES);
            section("Its stderr ends:", &mut failure.stderr.lines().skip(skipped));
        }
        let is_first_of_its_size = index > 0 && self.cases[index - 1].size != case.size;
        section("Where to look:", &mut advice(failure, is_first_of_its_size).into_iter());
        section(
            "To repeat it:",
            &mut [self.runner.repeat_command(self.program, case).as_str()].into_iter(),
        );
        text
    }

    pub fn to_json(&self) -> Value {
        let failure = self.failure().map(|(_, case, failure)| {
            json!({
                "kind": failure.kind.name(),
                "fault": failure.fault.as_ref().map(|fault| fault.kind().to_string()),
                "verdict": failure.verdict,
                "input": case.input,
                "size": [case.size.rows(), case.size.cols()],
                "hole": case.hole.map(|hole| [hole.row(), hole.col()]),
                "stderr": failure.stderr,
                "repeat": self.runner.repeat_command(self.program, case),
            })
        });
        json!({
            "program": self.program.to_string(),
            "passed": self.has_passed(),
            "cases_passed": self.cases_passed(),
            "cases": self.cases.len(),
            "failure": failure,
            "error": self.outcome.as_ref().err().map(ToString::to_string),
        })
    }

    pub fn to_fields(&self) -> [String; 7] {
        let (kind, input, verdict) = match (self.failure(), &self.outcome) {
            (Some((_, case, failure)), _) => {
                (failure.kind.name(), on_one_line(&case.input), failure.verdict.clone())
            }
            (_, Err(error)) => ("error", String::new(), error.to_string()),
            _ => ("", String::new(), "accepted".to_owned()),
        };
        let [passed, cases] =
            [self.cases_passed(), self.cases.len()].map(|count| count.to_string());
        [
            self.program.to_string(),
            self.has_passed().to_string(),
            passed,
            cases,
            kind.to_owned(),
            input,
            verdict,
        ]
    }
}

fn on_one_line(input: &str) -> String {
    input.trim_end().replace('\n', " ")
}

/// The usual causes of such a failure.
fn advice(failure: &Failure, is_first_of_its_size: bool) -> Vec<&'static str> {
    use FaultKind::{
        IdUsedTwice, MisplacedHole, NoHole, SeveralHoles, TooFewCells, TooManyCells, WrongHoleMark,
        WrongShape, WrongSize,
    };
    let cause = match (failure.kind, failure.fault.as_ref().map(Fault::kind)) {
        (_, Some(WrongHoleMark)) => {
            "The tiling is right. Print the hole as the statement says, or pass --loose."
        }
        _ if failure.is_right_loosely => {
            "The board is right, but a judge wants nothing else. Remove prompts, logs and brackets, or pass --loose."
        }
        (_, Some(NoHole)) => {
            "A tile covers the hole. Check that the hole is on the board, as it may not be if the input counts from another number, and that the rows of the array are not all one list."
        }
        (_, Some(MisplacedHole)) => {
            "Check which number of the input is the row, and whether it counts from 0 or from 1."
        }
        (_, Some(WrongSize)) => {
            "Check whether the input gives the side, or the k of a side of 2^k."
        }
        (_, Some(TooFewCells | TooManyCells | WrongShape | IdUsedTwice)) => {
            "A tile's three cells need one number. If a counter gives it, keep a copy in a local variable: each recursive call moves the counter on."
        }
        (_, Some(SeveralHoles)) => {
            "Some cells were not covered. Check that the recursion reaches every quadrant, down to 2x2."
        }
        (FailureKind::TimedOut | FailureKind::TooMuchOutput, _) => {
            "Check that the recursion stops at a side of 1, and that every loop ends at the end of the input."
        }
        (FailureKind::Crashed, _) => {
            "Check that the program reads the input's lines as they are above, keeps each index inside its array, and exits with 0."
        }
        _ => "",
    };
    let size =
        "Every smaller board passed. If an array has a fixed size, check that this board fits it.";
    let may_be_the_size = is_first_of_its_size && failure.kind != FailureKind::NotExact;
    [cause, if may_be_the_size { size } else { "" }]
        .into_iter()
        .filter(|line| !line.is_empty())
        .collect()
}
