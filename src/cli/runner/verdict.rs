//! Whether a program's answer will do.

use std::fs::File;
use std::io::{Read, Seek};

use anyhow::Result;
use tromino::Error;
use tromino::explain::Sample;

use super::{Failure, FailureKind, Runner, TestCase};

impl Runner<'_> {
    pub(super) fn judge(&self, case: &TestCase, mut answer: &File) -> Result<Option<Failure>> {
        let check = |is_loose: bool| {
            let mut answer = answer;
            answer.rewind()?;
            if is_loose {
                case.statement.check_loosely(answer, self.options)
            } else {
                case.statement.check(answer, self.options)
            }
        };
        let wrong = |verdict: &dyn std::fmt::Display| {
            Failure::new(FailureKind::WrongAnswer, format!("wrong answer: {verdict}"))
        };
        match check(self.is_loose) {
            Ok(None) if self.is_exact => {}
            Ok(None) => return Ok(None),
            Ok(Some(fault)) => {
                let is_right_loosely = !self.is_loose && matches!(check(true), Ok(None));
                return Ok(Some(Failure {
                    is_right_loosely,
                    fault: Some(fault.clone()),
                    ..wrong(&fault)
                }));
            }
            // What a search refuses is the program's doing, unless it would refuse our answer too.
            Err(error @ (Error::Setting { .. } | Error::Limit { .. }))
                if self.is_loose && self.can_be_searched(case)? =>
            {
                return Ok(Some(wrong(&error)));
            }
            Err(error) => return Err(error.into()),
        }
        let (mut theirs, ours) = (Vec::new(), self.our_answer(case)?);
        answer.rewind()?;
        answer.read_to_end(&mut theirs)?;
        let difference = self.difference(&theirs, &ours);
        Ok(difference.map(|difference| {
            Failure::new(
                FailureKind::NotExact,
                format!("a right answer, but not the judge's bytes: {difference}"),
            )
        }))
    }

    fn our_answer(&self, case: &TestCase) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        case.statement.clone().into_answer().write_to(&mut bytes, self.options)?;
        Ok(bytes)
    }

    fn can_be_searched(&self, case: &TestCase) -> Result<bool> {
        Ok(case.statement.check_loosely(&self.our_answer(case)?[..], self.options).is_ok())
    }

    fn difference(&self, theirs: &[u8], ours: &[u8]) -> Option<String> {
        let read = |bytes: &[u8]| {
            if self.is_loose { Sample::read_loose(bytes) } else { Sample::read(bytes) }
                .ok()
                .filter(|sample| sample.fault().is_none())
        };
        if theirs == ours {
            None
        } else if let Some((theirs, ours)) = read(theirs).zip(read(ours)) {
            theirs.compare(&ours).map(|difference| difference.to_string())
        } else {
            // Some dialects' answers are neither a grid nor a list of cells.
            let same = theirs.iter().zip(ours).take_while(|(a, b)| a == b);
            Some(format!(
                "they differ from line {} on",
                1 + same.filter(|(byte, _)| **byte == b'\n').count()
            ))
        }
    }
}
