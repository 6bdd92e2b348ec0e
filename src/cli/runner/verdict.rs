//! Whether a program's answer will do.

use std::io::{Cursor, Read, Seek};

use anyhow::Result;
use tromino::Error;
use tromino::explain::Sample;
use tromino::verify::{Fault, FaultKind, Verifier};

use super::{Convention, Failure, FailureKind, Runner, TestCase};
use crate::cli::args::{IfGiven, letters};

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
        let verifier = Verifier::new()
            .with_loose(convention.loose)
            .with_size(case.size)
            .if_given(case.hole, Verifier::with_hole)
            .if_given(convention.tile_mark, Verifier::with_tile_mark)
            .if_given(convention.alphabet.as_deref().map(letters), Verifier::with_alphabet)
            .try_if_given(convention.dialect().ok().map(|it| it.base()), Verifier::with_base)?;
        Ok(verifier.verify(answer, self.options)?.fault().cloned())
    }

    /// Adds what the failure's answer shows, but a judge's checker does not look for.
    pub(super) fn look_closer(&self, case: &TestCase, mut failure: Failure) -> Failure {
        let convention = &Convention { loose: true, ..self.convention.clone() };
        let search =
            Runner { convention, ..*self }.fault_in(case, &mut Cursor::new(&failure.answer));
        failure.is_right_loosely = matches!(search, Ok(None));
        if let (FailureKind::WrongAnswer, Ok(Some(fault))) = (failure.kind, search)
            && fault.kind() == FaultKind::RunTogether
        {
            failure.fault = Some(fault.kind());
            failure.verdict = Failure::wrong_answer(fault).verdict;
            failure.surroundings = None;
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
