//! The mapped writer: each job puts its quadrants straight in their place in the file.
//!
//! Writes to one file queue on its lock, but page faults do not, which is why mapping scales. A
//! `write` still costs less for each byte than a fault, because its pages need no zeroing. So the
//! fastest way is for one worker to write while all the others map.

mod span;

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use self::span::map_span;
use super::producer::{Producer, Run};
use super::runs::Runs;
use super::stream::CHUNK;
use super::{Output, Writeback};
use crate::engine::parallel::jobs::{self, Job};
use crate::support::error::Result;
use crate::support::options::Options;
use crate::support::os;

/// One huge page, so that a span costs one fault. It is also all that a worker keeps resident.
const SPAN: u64 = 2 << 20;
/// Shorter jobs let the threads finish together, but a span that two jobs share is slow.
const JOBS_PER_THREAD: u64 = 16;
const MAX_JOB_BYTES: u64 = 128 << 20;
/// Bounds the memory that the list of jobs takes.
const MAX_JOBS: u64 = 1 << 15;

/// Which workers map their part of the file. Any other writes it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mappers {
    All,
    AllButOne,
}

/// Fills `file`, which must already be `size` bytes long. Returns the number of threads.
pub(super) fn write(
    output: &Output,
    file: &Arc<File>,
    size: u64,
    mappers: Mappers,
    writeback: Option<&Writeback>,
    options: &Options,
) -> Result<usize> {
    let threads = options.threads_for(size.div_ceil(SPAN).into());
    let job_bytes = (size / (threads as u64 * JOBS_PER_THREAD)).clamp(2 * SPAN, MAX_JOB_BYTES);
    let jobs = place_jobs(output, job_bytes.max(size / MAX_JOBS), options)?;
    assert_eq!(jobs.last().map_or(0, |job| job.place.end), size, "the runs add up to the whole");

    let new_worker = |thread| Worker {
        producer: Producer::new(output),
        maps: mappers == Mappers::All || thread > 0,
        buffer: Vec::new(),
    };
    jobs::run(jobs, (0..threads).map(new_worker).collect(), |worker, Job { quadrants, place }| {
        worker.producer.start(&quadrants);
        for span in cut_at_multiples(place, SPAN) {
            let is_shared = span.start % SPAN != 0 || span.end % SPAN != 0 && span.end < size;
            worker.fill(file, span.clone(), is_shared)?;
            options.advance((span.end - span.start) as usize)?;
            if let Some(writeback) = writeback {
                writeback.written(file, span)?;
            }
        }
        Ok(())
    })?;
    Ok(threads)
}

/// Each job starts where the exact sizes of those before it end.
fn place_jobs(
    output: &Output,
    job_bytes: u64,
    options: &Options,
) -> Result<Vec<Job<Run, Range<u64>>>> {
    let mut sizer = Producer::new(output);
    let mut jobs = Vec::new();
    let mut start = 0;
    for run in Runs::new(output, job_bytes) {
        options.check_cancelled()?;
        let end = start + sizer.byte_len(&run) as u64;
        jobs.push(Job { quadrants: run, place: start..end });
        start = end;
    }
    Ok(jobs)
}

fn cut_at_multiples(mut bytes: Range<u64>, of: u64) -> impl Iterator<Item = Range<u64>> {
    std::iter::from_fn(move || {
        let start = bytes.start;
        bytes.start = (start + 1).next_multiple_of(of).min(bytes.end);
        (start < bytes.end).then_some(start..bytes.start)
    })
}

struct Worker<'a> {
    producer: Producer<'a>,
    maps: bool,
    buffer: Vec<u8>,
}

impl Worker<'_> {
    /// Part of a span that another job shares is written: mapping it would split the huge page.
    fn fill(&mut self, file: &File, span: Range<u64>, is_shared: bool) -> Result<()> {
        let mut read = |out: &mut [u8]| {
            assert_eq!(self.producer.read(out), out.len(), "a run is as long as computed");
        };
        if self.maps && !is_shared {
            if let Ok(mut mapping) = map_span(file, span.start, (span.end - span.start) as usize) {
                read(&mut mapping);
                return Ok(());
            }
            // Where mapping failed, a write either works or says why not.
            self.maps = false;
        }
        if self.buffer.is_empty() {
            self.buffer = vec![0; CHUNK];
        }
        for chunk in cut_at_multiples(span, CHUNK as u64) {
            let bytes = &mut self.buffer[..(chunk.end - chunk.start) as usize];
            read(bytes);
            os::write_all_at(file, bytes, chunk.start)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Cell, Format};

    /// `auto` picks this way only on some file systems.
    #[test]
    fn one_writer_and_some_mappers_give_the_bytes_of_a_stream() {
        let output = Output::new(Board::new(11, Cell::new(5, 6)).unwrap(), Format::Text);
        let mut expected = Vec::new();
        output.write_to(&mut expected, &Options::new().with_threads(1)).unwrap();
        let file = tempfile::NamedTempFile::new().unwrap();
        let size = expected.len() as u64;
        file.as_file().set_len(size).unwrap();
        let options = Options::new().with_threads(3);
        write(&output, &file.reopen().unwrap().into(), size, Mappers::AllButOne, None, &options)
            .unwrap();
        assert!(std::fs::read(file.path()).unwrap() == expected);
    }
}
