//! Whether the boards of a file are tilings. Right bytes show only that they are what we write.

use std::io::Read;

use super::Batch;
use super::files::Files;
use crate::answers::judge::{Dialect, Statement};
use crate::answers::verify::{Fault, Verifier};
use crate::engine::format::{Format, Layout, Style, npy};
use crate::engine::output::Output;
use crate::support::error::{Error, Result};
use crate::support::input;
use crate::support::options::Options;

type Bytes<'a> = &'a mut (dyn Read + Send);

impl Batch {
    /// Some layouts cannot be read back, such as numbers with nothing between them. Their boards
    /// are then checked as arrays. A board that is too wide for the checker has only its bytes.
    pub(super) fn fault_in_right_bytes(
        &self,
        file: u64,
        bytes: Bytes<'_>,
        options: &Options,
    ) -> Result<Option<Box<Fault>>> {
        let outcome = match self.fault_in(file, bytes, options) {
            failure @ Err(Error::Io(_) | Error::Cancelled) => failure,
            Ok(Some(_)) | Err(_) if !self.has_usual_marks() => self.fault_as_arrays(file, options),
            outcome => outcome,
        };
        if matches!(outcome, Err(Error::Limit { .. })) { Ok(None) } else { outcome }
    }

    /// Whether cells are spelt and parted as the format or the dialect does by default.
    pub(super) fn has_usual_marks(&self) -> bool {
        let spelling = |layout: &Layout| {
            let Layout { separator, width, hole_mark, alphabet, .. } = layout.clone();
            (separator, width, hole_mark, alphabet, layout.least_width)
        };
        let usual = self.dialect.as_ref().map(|dialect| dialect.style.layout.clone());
        spelling(&self.style.layout) == spelling(&usual.unwrap_or_default())
    }

    /// The first fault in `bytes`, as that file of the batch.
    pub(super) fn fault_in(
        &self,
        file: u64,
        bytes: Bytes<'_>,
        options: &Options,
    ) -> Result<Option<Box<Fault>>> {
        let jobs = self.files.jobs(file);
        if let Some(dialect) = &self.dialect {
            let dialect = Dialect { style: self.style.clone(), ..dialect.clone() };
            let statement = Statement { dialect, cases: self.boards(file)? };
            return Ok(statement.check(bytes, options)?.map(Box::new));
        }
        let verifier = |job, style: &Style| {
            let verifier = Verifier::for_problem(self.jobs.problem(job), style);
            style.layout.alphabet.iter().fold(verifier, Verifier::with_alphabet)
        };
        if !matches!(self.files, Files::Arrays(_)) {
            return verifier(jobs.start, &self.style).fault_in(bytes, options);
        }
        input::read_head(bytes, npy::HEADER_LEN)?;
        let layer = Style { format: Format::Raw, ..self.style.clone() };
        let size = self.jobs.problem(jobs.start).size;
        let len = size.area().cell_count() * layer.dtype(size).bytes() as u128;
        let mut bytes = std::io::BufReader::with_capacity(64 << 10, bytes);
        for job in jobs {
            let board = &mut (&mut bytes).take(len as u64);
            if let Some(fault) = verifier(job, &layer).fault_in(board, options)? {
                return Ok(Some(fault));
            }
        }
        Ok(None)
    }

    fn fault_as_arrays(&self, file: u64, options: &Options) -> Result<Option<Box<Fault>>> {
        let style = Style::raw(self.style.layout.marks(), None);
        for board in self.boards(file)?.into_iter().flatten() {
            let array = Output::styled(board, style.clone());
            let verifier = Verifier::for_problem(board.problem, &style);
            if let Some(fault) = verifier.fault_in(&mut array.reader(), options)? {
                return Ok(Some(fault));
            }
        }
        Ok(None)
    }
}
