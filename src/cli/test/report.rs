//! What is said of one program.

use std::fmt::Write;

use anyhow::Result;
use serde_json::{Value, json};
use tromino::Size;
use tromino::verify::Fault;

use crate::cli::runner::{Failure, Origin, Outcome, Program, TestCase};
use crate::cli::text;

const SHOWN_LINES: usize = 10;
const SHOWN_BYTES: usize = 2000;

pub struct Report<'a> {
    pub program: &'a Program,
    pub origin: Origin,
    /// The convention that it was tested under.
    pub flags: String,
    pub case_count: usize,
    pub largest: Option<Size>,
    pub has_own_hole: bool,
    /// The judge's mark for the hole, and the program's, if it passed with another.
    pub other_hole_mark: Option<[String; 2]>,
    /// The first case that failed, if any did.
    pub outcome: Result<Option<FailedCase>>,
}

pub struct FailedCase {
    pub index: usize,
    pub case: TestCase,
    pub outcome: Outcome,
    pub repeat_command: String,
    /// The command that tests the program under another convention, which fits it.
    pub better_command: Option<String>,
    pub advice: Option<String>,
}

pub fn csv_header(has_flags: bool) -> Vec<String> {
    let mut header = vec!["program", "passed", "cases_passed", "cases", "kind", "input", "verdict"];
    if has_flags {
        header.push("flags");
    }
    header.push("advice");
    header.into_iter().map(Into::into).collect()
}

impl<'a> Report<'a> {
    pub fn new(program: &'a Program, origin: Origin, flags: String) -> Self {
        Self {
            program,
            origin,
            flags,
            case_count: 0,
            largest: None,
            has_own_hole: false,
            other_hole_mark: None,
            outcome: Ok(None),
        }
    }

    fn failed(&self) -> Option<&FailedCase> {
        self.outcome.as_ref().ok()?.as_ref()
    }

    fn has_passed(&self) -> bool {
        matches!(self.outcome, Ok(None))
    }

    fn cases_passed(&self) -> usize {
        match self.failed() {
            Some(failed) => failed.index,
            None if self.has_passed() => self.case_count,
            None => 0,
        }
    }

    fn fits_no_convention(&self) -> bool {
        self.origin == Origin::NotDetected
    }

    fn remark(&self) -> &'static str {
        if self.has_own_hole { ", with its own hole" } else { "" }
    }

    fn advice(&self) -> Option<String> {
        let Some([wanted, own]) = &self.other_hole_mark else {
            return self.failed()?.advice.clone();
        };
        let own = if own.is_empty() { "a blank" } else { own };
        Some(format!("--loose took {own} for the hole, where the judge wants {wanted}"))
    }

    /// The verdict, after a line on the convention if there is anything to say of it. A failure
    /// ends with `note`.
    pub fn summary(&self, note: &str) -> String {
        let Self { program, flags, case_count, .. } = self;
        let better_command = self.failed().and_then(|failed| failed.better_command.as_ref());
        let convention = match (self.origin, better_command) {
            _ if self.outcome.is_err() => String::new(),
            (Origin::Detected, _) => format!("{program}: detected {flags}\n"),
            (Origin::Guessed, _) => {
                format!("{program}: detected {flags}, as a guess from boards that are wrong\n")
            }
            (_, Some(command)) => {
                format!(
                    "{program}: it follows another convention. To test it as it is: {command}\n"
                )
            }
            _ => String::new(),
        };
        let verdict = match self.failed() {
            Some(failed) if self.fits_no_convention() => {
                format!("{program}: no convention fits it: {}{note}\n", failed.outcome.verdict)
            }
            Some(FailedCase { index, case, outcome, .. }) => format!(
                "{program}: failed case {} of {case_count}, input `{}`: {}{note}\n",
                index + 1,
                case.on_one_line(),
                outcome.verdict
            ),
            None if self.has_passed() => {
                let largest = self.largest.map(|size| format!(", up to {size}"));
                let advice = self.advice().map(|advice| format!("; {advice}"));
                let rest =
                    largest.unwrap_or_default() + self.remark() + &advice.unwrap_or_default();
                format!("{program}: passed {case_count} of {case_count} cases{rest}\n")
            }
            None => String::new(),
        };
        convention + &verdict
    }

    /// All that may lead to the bug.
    pub fn details(&self) -> String {
        let Some(failed) = self.failed() else { return String::new() };
        let FailedCase { case, outcome, .. } = failed;
        let mut details = String::new();
        let mut section = |title: &str, body: &str| {
            let lines: String = body.lines().map(|line| format!("    {line}\n")).collect();
            if !lines.is_empty() {
                write!(details, "\n{title}\n{lines}").ok();
            }
        };
        let size = case.size;
        let arguments = text::printable(&case.arguments.join(" "));
        section(&format!("The arguments, for the {size} board:"), &arguments);
        section(&format!("The input, for the {size} board:"), &text::printable(&case.input));
        match outcome.fault.as_ref().and_then(Fault::surroundings) {
            Some(board) => section("Its board, with the fault in brackets:", &board),
            None => {
                let start =
                    text::of_output(&outcome.answer[..outcome.answer.len().min(SHOWN_BYTES)]);
                let lines: Vec<_> = start.lines().take(SHOWN_LINES).collect();
                section("Its answer starts:", &lines.join("\n"));
            }
        }
        if outcome.failure == Some(Failure::Crashed) || self.fits_no_convention() {
            let lines: Vec<_> = outcome.stderr_end.lines().collect();
            section(
                "Its stderr ends:",
                &lines[lines.len().saturating_sub(SHOWN_LINES)..].join("\n"),
            );
        }
        section("Where to look:", failed.advice.as_deref().unwrap_or_default());
        if self.fits_no_convention() {
            let program = text::for_a_shell(&self.program.to_string());
            section(
                "If it reads something else, describe that with --input or --args. For a menu's 1, \
                 then the side and the hole:",
                &format!(r#"tromino test --detect --input "1\n{{n}}\n{{row}} {{col}}" {program}"#),
            );
        }
        section("To repeat it:", &failed.repeat_command);
        details
    }

    pub fn to_json(&self) -> Value {
        let failure = self.failed().map(|failed| {
            let FailedCase { case, outcome, .. } = failed;
            json!({
                "kind": outcome.kind(),
                "fault": outcome.fault.as_ref().map(|fault| fault.kind().to_string()),
                "verdict": outcome.verdict,
                "input": case.input,
                "arguments": case.arguments,
                "size": [case.size.rows(), case.size.cols()],
                "hole": case.hole.map(|hole| [hole.row(), hole.col()]),
                "stderr": outcome.stderr_end,
                "repeat": failed.repeat_command,
                "advice": failed.advice,
                "better_command": failed.better_command,
            })
        });
        json!({
            "program": self.program.to_string(),
            "flags": self.fitting_flags(),
            "is_guess": self.origin == Origin::Guessed,
            "own_hole": self.has_own_hole,
            "passed": self.has_passed(),
            "cases_passed": self.cases_passed(),
            "cases": self.case_count,
            "largest_size": self.largest.map(|size| [size.rows(), size.cols()]),
            "advice": self.advice(),
            "failure": failure,
            "error": self.outcome.as_ref().err().map(ToString::to_string),
        })
    }

    pub fn to_fields(&self) -> Vec<String> {
        let (kind, input, mut verdict) = match &self.outcome {
            Ok(None) => ("", String::new(), format!("accepted{}", self.remark())),
            Ok(Some(FailedCase { case, outcome, .. })) => {
                (outcome.kind(), case.on_one_line(), outcome.verdict.clone())
            }
            Err(error) => ("error", String::new(), error.to_string()),
        };
        if self.fits_no_convention() && self.outcome.is_ok() {
            verdict = format!("no convention fits it: {verdict}");
        } else if self.origin == Origin::Guessed && self.failed().is_some() {
            verdict += "; its convention is a guess";
        }
        let mut fields = vec![
            self.program.to_string(),
            self.has_passed().to_string(),
            self.cases_passed().to_string(),
            self.case_count.to_string(),
            kind.to_owned(),
            input,
            verdict,
        ];
        if self.origin != Origin::Given {
            fields.push(self.fitting_flags().unwrap_or_default().to_owned());
        }
        fields.push(self.advice().unwrap_or_default());
        fields
    }

    fn fitting_flags(&self) -> Option<&str> {
        if self.fits_no_convention() { None } else { Some(&self.flags) }
    }
}
