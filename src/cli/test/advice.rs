//! Where to look for the bug. A cause is named only when a board or an error shows it.

use std::time::Duration;

use anyhow::Result;
use tromino::explain::Sample;
use tromino::verify::{Fault, FaultKind};
use tromino::{Cell, Size};

use super::squares::Squares;
use crate::cli::os;
use crate::cli::runner::{Failure, Outcome, Program, Runner, TestCase};

/// What Python, Java, JavaScript and Ruby print when calls nest too deeply.
const RECURSION_ERRORS: [&str; 4] =
    ["recursionerror", "stackoverflowerror", "call stack size", "stack level too deep"];
/// What Rust, Go and AddressSanitizer print when the stack is used up, by calls or by an array.
const STACK_ERRORS: [&str; 2] = ["stack overflow", "stack-overflow"];
/// A recursion that is right up to this side has met every kind of square.
const TELLING_SIDE: u64 = 8;
/// The most that a small program holds beside its stack.
const BYTES_BESIDE_THE_STACK: u64 = 4 << 20;

/// A further run is only for advice, so it is not waited for long.
const TRIAL_LIMIT: Duration = Duration::from_secs(2);

pub struct Evidence<'a> {
    pub runner: Runner<'a>,
    pub program: &'a Program,
    pub case: &'a TestCase,
    pub outcome: &'a Outcome,
    /// The largest size at which every case passed.
    pub largest_passed: Option<Size>,
}

impl Evidence<'_> {
    /// This may run the program a few times more.
    pub fn advice(&self) -> Result<Option<String>> {
        Ok(joined(self.of_the_failure()?, " ", self.of_the_copy()))
    }

    fn of_the_copy(&self) -> Option<String> {
        let remedy = match self.runner.convention.files {
            true => "put that in this folder, since --in-place cannot go with --files",
            false => "add --in-place",
        };
        self.program.may_miss_its_folder().then(|| {
            format!(
                "It ran in a copy of this folder. If it needs a file outside, such as ../a.out, \
                 {remedy}."
            )
        })
    }

    fn of_the_failure(&self) -> Result<Option<String>> {
        let Outcome { failure: Some(failure), is_right_loosely, .. } = *self.outcome else {
            return Ok(None);
        };
        let advice = match (failure, self.fault()) {
            (Failure::NotExact, _) => return Ok(None),
            (Failure::Crashed, _) => return self.of_a_crash(),
            (Failure::NoConvention, _) => return self.of_a_program_with_no_board(),
            (Failure::TimedOut, _) if is_right_loosely => {
                "The board is right, but the program goes on. It should end when its input does."
            }
            (Failure::TimedOut, _) => {
                "It is slow, or it does not end. Try a longer --timeout. A recursion should stop at \
                 a side of 1, and a loop that reads should stop at the end of the input."
            }
            (Failure::TooMuchOutput, _) => {
                "It does not end. A recursion should stop at a side of 1, and a loop that reads \
                 should stop at the end of the input."
            }
            (_, Some(FaultKind::RunTogether)) => {
                "Print a space after each number. A fixed width, such as %3d, leaves none once the \
                 numbers fill it."
            }
            (_, Some(FaultKind::WrongHoleMark)) if is_right_loosely => {
                "The tiling is right. Print the hole as the statement says, or pass --loose."
            }
            _ if is_right_loosely => {
                "The board is right, but a judge wants nothing else. Remove prompts, logs and \
                 brackets, or pass --loose."
            }
            _ => return Ok(joined(self.of_a_wrong_board()?, "\n", self.of_a_limit())),
        };
        Ok(Some(advice.to_owned()))
    }

    fn fault(&self) -> Option<FaultKind> {
        self.outcome.fault.as_ref().map(Fault::kind)
    }

    fn of_a_crash(&self) -> Result<Option<String>> {
        let Outcome { stderr_start, stderr_end, .. } = self.outcome;
        let stderr = format!("{stderr_start}{stderr_end}").to_lowercase();
        let says = |errors: &[&str]| errors.iter().any(|error| stderr.contains(error));
        let advice = if self.outcome.is_right_loosely {
            "The board is right, but the program then fails. It should exit with 0."
        } else if says(&RECURSION_ERRORS) {
            "The recursion does not stop: it used up the stack. It should return at a side of 1."
        } else if says(&STACK_ERRORS) || self.dies_with_a_full_stack()? {
            "It used up the stack. Either a recursion does not stop at a side of 1, or a local \
             array is too large, and should be global or static."
        } else {
            return Ok(self.of_a_limit());
        };
        Ok(Some(advice.to_owned()))
    }

    /// It may have misread its input, so the only thing to tell of is a stack that it used up.
    fn of_a_program_with_no_board(&self) -> Result<Option<String>> {
        let runner = Runner { timeout: self.runner.timeout.min(TRIAL_LIMIT), ..self.runner };
        let outcome = &runner.run(self.program, self.case, &|| false)?;
        let is_a_crash = outcome.failure == Some(Failure::Crashed) && !outcome.is_right_loosely;
        if is_a_crash { Evidence { runner, outcome, ..*self }.of_a_crash() } else { Ok(None) }
    }

    /// A fault that shows only on large boards may lie outside the recursion.
    fn of_a_limit(&self) -> Option<String> {
        let passed = self.largest_passed.filter(|size| size.rows() >= TELLING_SIDE)?;
        Some(format!(
            "Every board up to {passed} passed. Check that each array is large enough for {}, and \
             that the type of a tile's number can count that far.",
            self.case.size
        ))
    }

    fn dies_with_a_full_stack(&self) -> Result<bool> {
        let verdict = &self.outcome.verdict;
        // A compiled program says nothing, but dies holding a whole stack and little else.
        let Some(stack) = os::stack_bytes().filter(|_| verdict.contains("SIGSEGV")) else {
            return Ok(false);
        };
        let peak = self.runner.peak_bytes(self.program, self.case)?;
        Ok(peak.is_some_and(|peak| (stack..stack + BYTES_BESIDE_THE_STACK).contains(&peak)))
    }

    fn of_a_wrong_board(&self) -> Result<Option<String>> {
        let Some(hole) = self.case.hole else { return Ok(None) };
        let base = self.runner.convention.dialect()?.base();
        // A 2x2 board shows too little, and one board cannot show what the program ignores.
        let other_hole = Cell::new(0, 2);
        let other = self.try_4x4(other_hole)?;
        let third = self.try_4x4(Cell::new(2, 1))?;
        let other_squares = other.board.as_ref().filter(|board| board.size().k() == Some(2));
        let other_squares = other_squares.and_then(|board| Squares::of(board, other_hole, base));
        let board = Sample::read_loose(&self.outcome.answer[..]).ok();
        let board = board.filter(|board| board.size() == self.case.size);
        let squares = board.as_ref().and_then(|board| Squares::of(board, hole, base));

        if other.answer == third.answer && other.answer == self.outcome.answer {
            let advice = "It ignores its input: it prints the same for other sizes and holes.";
            return Ok((!other.answer.is_empty()).then(|| advice.to_owned()));
        }
        let Some(squares) = squares else { return Ok(None) };
        let telling =
            if self.case.size.k() == Some(1) { other_squares.as_ref() } else { Some(&squares) };
        if squares.starts_with_the_holes_mark()
            && !squares.first_goes_wrong_at_the_hole()
            && let Some(mark) = telling.and_then(Squares::mark_shared_with_a_tile)
        {
            return Ok(Some(format!(
                "The first tile looks like the hole: both are {mark}. Number the tiles from 1."
            )));
        }
        if squares.has_equal_rows() && other_squares.is_some_and(|other| other.has_equal_rows()) {
            let advice =
                "All its rows are the same. In Python, [[0] * n] * n makes them all one list.";
            return Ok(Some(advice.to_owned()));
        }
        if other.board.is_some() && self.prints_for_any_hole(&other.answer)? {
            return Ok(Some("It ignores the hole: its board is the same for any.".to_owned()));
        }
        Ok(match self.fault() {
            // The tiles are sound, and the verdict says where the hole is.
            Some(FaultKind::MisplacedHole) if !squares.first_goes_wrong_at_the_hole() => None,
            _ => squares.diagnosis(self.runner.convention.marks()),
        })
    }

    /// Two holes are too few: a program that takes the row for the column prints some boards alike.
    fn prints_for_any_hole(&self, answer: &[u8]) -> Result<bool> {
        for (row, col) in [(0, 0), (3, 3), (1, 2), (2, 1), (0, 3), (3, 0)] {
            if self.try_4x4(Cell::new(row, col))?.answer != answer {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn try_4x4(&self, hole: Cell) -> Result<Outcome> {
        let case = self.runner.convention.case(Size::from_k(2)?, Some(hole))?;
        let timeout = self.runner.timeout.min(TRIAL_LIMIT);
        Runner { timeout, ..self.runner }.try_out(self.program, &case)
    }
}

fn joined(first: Option<String>, joint: &str, second: Option<String>) -> Option<String> {
    first.into_iter().chain(second).reduce(|first, second| format!("{first}{joint}{second}"))
}
