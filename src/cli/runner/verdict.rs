//! Whether a program's answer will do.

use std::io::{Cursor, Read, Seek};

use anyhow::Result;
use tromino::explain::Sample;
use tromino::verify::{Fault, FaultKind, Verifier};
use tromino::{Error, Size};

use super::{Convention, Failure, FailureKind, Runner, TestCase};
use crate::cli::args;

/// An answer in a file, or in memory.
pub(super) trait Answer: Read + Seek + Send {}

impl<T: Read + Seek + Send> Answer for T {}

impl Runner<'_> {
    pub(super) fn judge(
        &self,
        case: &TestCase,
        answer: &mut dyn Answer,
    ) -> Result<Option<Failure>> {
        answer.rewind()?;
        match self.fault_in(case, answer) {
            Ok(None) if self.is_exact => self.compare_bytes(case, answer),
            Ok(None) => Ok(None),
            Ok(Some(fault)) => Ok(Some(Failure {
                fault: Some(fault.kind()),
                surroundings: fault.surroundings(),
                ..Failure::wrong_answer(&fault)
            })),
            // What a search refuses is the program's doing, unless it would refuse our answer too.
            Err(error @ (Error::Setting { .. } | Error::Limit { .. }))
                if self.convention.loose && self.can_be_searched(case)? =>
            {
                Ok(Some(Failure::wrong_answer(error)))
            }
            Err(error) => Err(error.into()),
        }
    }

    pub(super) fn fault_in(
        &self,
        case: &TestCase,
        answer: &mut dyn Answer,
    ) -> tromino::Result<Option<Fault>> {
        let convention = self.convention;
        if !case.is_hole_open && !convention.loose {
            return case.statement.check(answer, self.options);
        } else if !case.is_hole_open && convention.tile_mark.is_none() {
            return case.statement.check_loosely(answer, self.options);
        }
        let mark = convention.tile_mark.unwrap_or_default();
        let mut verifier =
            Verifier::new().with_loose(convention.loose).with_size(case.size).with_tile_mark(mark);
        if let Ok(dialect) = convention.dialect() {
            verifier = verifier.with_base(dialect.base())?;
        }
        if let Some(hole) = case.hole {
            verifier = verifier.with_hole(hole);
        }
        if let Some(alphabet) = &convention.alphabet {
            verifier = verifier.with_alphabet(args::letters(alphabet));
        }
        Ok(verifier.verify(answer, self.options)?.fault().cloned())
    }

    /// Adds what the failure's answer shows, but a judge's checker does not look for.
    pub(super) fn look_closer(&self, case: &TestCase, mut failure: Failure) -> Failure {
        let convention = &Convention { loose: true, ..self.convention.clone() };
        let search =
            Runner { convention, ..*self }.fault_in(case, &mut Cursor::new(&failure.answer));
        failure.is_right_loosely = matches!(search, Ok(None));
        if failure.kind == FailureKind::WrongAnswer
            && !failure.is_right_loosely
            && self.convention.tile_mark.is_none()
            && let Some(line) = line_that_runs_together(&failure.answer, case.size)
        {
            let cols = case.size.cols();
            let reason =
                format!("the numbers ran together: line {line} should have {cols} of them");
            let fault = Some(FaultKind::RunTogether);
            return Failure {
                fault,
                verdict: Failure::wrong_answer(reason).verdict,
                surroundings: None,
                ..failure
            };
        }
        failure
    }

    fn our_answer(&self, case: &TestCase) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        case.statement.clone().into_answer().write_to(&mut bytes, self.options)?;
        Ok(bytes)
    }

    fn can_be_searched(&self, case: &TestCase) -> Result<bool> {
        Ok(self.fault_in(case, &mut Cursor::new(self.our_answer(case)?)).is_ok())
    }

    fn compare_bytes(&self, case: &TestCase, answer: &mut dyn Answer) -> Result<Option<Failure>> {
        let mut theirs = Vec::new();
        answer.rewind()?;
        answer.read_to_end(&mut theirs)?;
        let difference = self.difference(&theirs, &self.our_answer(case)?);
        Ok(difference.map(|difference| {
            let verdict = format!("a right answer, but not the judge's bytes: {difference}");
            Failure::new(FailureKind::NotExact, verdict)
        }))
    }

    fn difference(&self, theirs: &[u8], ours: &[u8]) -> Option<String> {
        let read = |bytes: &[u8]| {
            let is_loose = self.convention.loose;
            let sample = if is_loose { Sample::read_loose(bytes) } else { Sample::read(bytes) };
            sample.ok().filter(|sample| sample.fault().is_none())
        };
        if theirs == ours {
            None
        } else if let Some((theirs, ours)) = read(theirs).zip(read(ours)) {
            theirs.compare(&ours).map(|difference| difference.to_string())
        } else {
            // Some dialects' answers are neither a grid nor a list of cells.
            let same = theirs.iter().zip(ours).take_while(|(a, b)| a == b);
            let line = 1 + same.filter(|(byte, _)| **byte == b'\n').count();
            Some(format!("they differ from line {line} on"))
        }
    }
}

/// The first row that has too few numbers, of which one is too long for a tile's. The answer must
/// have about as many rows of digits as the board, and not a whole board apart from that one.
fn line_that_runs_together(answer: &[u8], size: Size) -> Option<usize> {
    let (rows, cols) = (size.rows() as usize, size.cols() as usize);
    let most_digits = (rows * cols / 3).to_string().len();
    let text = String::from_utf8_lossy(answer);
    let mut digit_rows = 0;
    let mut whole_rows = 0;
    let mut first = None;
    for (index, line) in text.lines().enumerate() {
        let words: Vec<_> = line.split_whitespace().collect();
        let digits = |word: &str| word.bytes().filter(u8::is_ascii_digit).count();
        // One character may be the hole's mark, or the sign of -1.
        let others = words.iter().map(|word| word.chars().count() - digits(word)).sum::<usize>();
        if others > 1 || digits(line) + others < cols {
            continue;
        }
        digit_rows += 1;
        if words.len() >= cols {
            whole_rows += 1;
        } else if words.iter().any(|word| digits(word) > most_digits) {
            first = first.or(Some(index + 1));
        }
    }
    // A prompt may share the first row's line.
    if digit_rows + 1 >= rows && whole_rows < rows { first } else { None }
}
