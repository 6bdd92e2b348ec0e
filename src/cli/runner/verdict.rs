//! Whether a program's answer will do.

use std::fs::File;
use std::io::{Read, Seek};

use anyhow::Result;
use tromino::Error;
use tromino::explain::Sample;
use tromino::verify::{Fault, FaultKind, Verifier};

use super::{Convention, Failure, Outcome, Program, Runner, TestCase};
use crate::cli::args::{IfGiven, letters};
use crate::cli::text;

impl Runner<'_> {
    /// Fails the `outcome` unless its `answer` will do.
    pub(super) fn judge(
        &self,
        case: &TestCase,
        mut answer: &File,
        outcome: &mut Outcome,
    ) -> Result<()> {
        answer.rewind()?;
        match self.fault_in(case, answer) {
            Ok(None) if self.is_exact => {
                let mut theirs = Vec::new();
                answer.rewind()?;
                answer.read_to_end(&mut theirs)?;
                if let Some(difference) = self.difference(&theirs, &self.our_answer(case)?) {
                    let verdict =
                        format!("a right answer, but not the judge's bytes: {difference}");
                    outcome.fail(Failure::NotExact, verdict);
                }
            }
            Ok(None) => {}
            Ok(Some(fault)) => outcome.reject(fault),
            // What a search refuses is the program's doing, unless it would refuse our answer too.
            Err(error @ (Error::Setting { .. } | Error::Limit { .. }))
                if self.convention.loose
                    && self.fault_in(case, &self.our_answer(case)?[..]).is_ok() =>
            {
                outcome.fail(Failure::WrongAnswer, format_args!("wrong answer: {error}"));
            }
            Err(error) => return Err(error.into()),
        }
        Ok(())
    }

    pub(super) fn fault_in(
        &self,
        case: &TestCase,
        answer: impl Read + Send,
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
    pub(super) fn look_closer(&self, case: &TestCase, outcome: &mut Outcome) {
        let convention = &Convention { loose: true, ..self.convention.clone() };
        let search = Runner { convention, ..*self }.fault_in(case, &outcome.answer[..]);
        outcome.is_right_loosely = matches!(search, Ok(None));
        if let (Some(Failure::WrongAnswer), Ok(Some(fault))) = (outcome.failure, search)
            && fault.kind() == FaultKind::RunTogether
        {
            outcome.reject(fault);
        }
    }

    /// For a program that has passed: the mark that the judge wants for the hole, and the one that
    /// `--loose` took in its place.
    pub fn other_hole_mark(
        &self,
        program: &Program,
        case: &TestCase,
    ) -> Result<Option<[String; 2]>> {
        if !self.convention.loose || self.convention.tile_mark.is_some() || case.hole.is_none() {
            return Ok(None);
        }
        let mark_of = |board: Option<Sample>| Some(text::printable(board?.hole_mark()?.trim()));
        let theirs = mark_of(self.try_out(program, case)?.board);
        let ours = mark_of(Sample::read_loose(&self.our_answer(case)?[..]).ok());
        Ok(ours.zip(theirs).filter(|(ours, theirs)| ours != theirs).map(Into::into))
    }

    fn our_answer(&self, case: &TestCase) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        case.statement.clone().into_answer().write_to(&mut bytes, self.options)?;
        Ok(bytes)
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
