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

/// Some layouts cannot be read back, such as numbers with nothing between them. Their boards
/// are then checked as arrays. A board that is too wide for the checker has only its bytes.
pub(super) fn fault_in_right_bytes(
    batch: &Batch,
    file: u64,
    bytes: Bytes<'_>,
    options: &Options,
) -> Result<Option<Box<Fault>>> {
    let outcome = match fault_in(batch, file, bytes, options) {
        failure @ Err(Error::Io(_) | Error::Cancelled) => failure,
        Ok(Some(_)) | Err(_) if !has_usual_marks(batch) => fault_as_arrays(batch, file, options),
        outcome => outcome,
    };
    if matches!(outcome, Err(Error::Limit { .. })) { Ok(None) } else { outcome }
}

/// Whether cells are spelt and parted as the format or the dialect does by default.
pub(super) fn has_usual_marks(batch: &Batch) -> bool {
    let spelling = |layout: &Layout| {
        let Layout { separator, width, hole_mark, alphabet, .. } = layout.clone();
        (separator, width, hole_mark, alphabet, layout.least_width)
    };
    let usual = batch.dialect.as_ref().map(|dialect| dialect.style.layout.clone());
    spelling(&batch.style.layout) == spelling(&usual.unwrap_or_default())
}

/// The first fault in `bytes`, as that file of the batch.
pub(super) fn fault_in(
    batch: &Batch,
    file: u64,
    bytes: Bytes<'_>,
    options: &Options,
) -> Result<Option<Box<Fault>>> {
    let jobs = batch.files.jobs(file);
    if let Some(dialect) = &batch.dialect {
        let dialect = Dialect { style: batch.style.clone(), ..dialect.clone() };
        let statement = Statement { dialect, cases: batch.boards(file)? };
        return Ok(statement.check(bytes, options)?.map(Box::new));
    }
    if !matches!(batch.files, Files::Arrays(_)) {
        return verifier_for(batch, jobs.start, &batch.style).fault_in(bytes, options);
    }
    input::read_head(bytes, npy::HEADER_LEN)?;
    let mut bytes = std::io::BufReader::with_capacity(64 << 10, bytes);
    for job in jobs {
        if let Some(fault) = fault_in_layer(batch, job, &mut bytes, options)? {
            return Ok(Some(fault));
        }
    }
    Ok(None)
}

/// The fault of the board of an array that `bytes` start with.
pub(super) fn fault_in_layer(
    batch: &Batch,
    job: u64,
    bytes: Bytes<'_>,
    options: &Options,
) -> Result<Option<Box<Fault>>> {
    let layer = Style { format: Format::Raw, ..batch.style.clone() };
    verifier_for(batch, job, &layer).fault_in(&mut bytes.take(layer_len(batch, job)), options)
}

/// The bytes that a job's board takes in an array.
pub(super) fn layer_len(batch: &Batch, job: u64) -> u64 {
    let size = batch.jobs.problem(job).size;
    let len = size.area().cell_count() * batch.style.dtype(size).bytes() as u128;
    len.try_into().unwrap_or(u64::MAX)
}

fn verifier_for(batch: &Batch, job: u64, style: &Style) -> Verifier {
    let verifier = Verifier::for_problem(batch.jobs.problem(job), style);
    style.layout.alphabet.iter().fold(verifier, Verifier::with_alphabet)
}

fn fault_as_arrays(batch: &Batch, file: u64, options: &Options) -> Result<Option<Box<Fault>>> {
    let style = Style::raw(batch.style.layout.marks(), None);
    for board in batch.boards(file)?.into_iter().flatten() {
        let array = Output::styled(board, style.clone());
        let verifier = Verifier::for_problem(board.problem, &style);
        if let Some(fault) = verifier.fault_in(&mut array.reader(), options)? {
            return Ok(Some(fault));
        }
    }
    Ok(None)
}
