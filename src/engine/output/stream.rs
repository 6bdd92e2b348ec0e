//! The buffered writer: one ordered stream, whose runs other threads may help to encode.
//!
//! Help pays only while making the bytes takes longer than sending them. Where the one ordered
//! `write` is the limit, a second thread would just move them from its cache to the caller's. So a
//! stream starts alone and times both.

use std::io::Write;
use std::time::Instant;

use super::Output;
use super::buffer::{Buffer, LendingPipe};
use super::producer::{Producer, Run};
use super::runs::Runs;
use crate::engine::parallel;
use crate::support::error::Result;
use crate::support::options::Options;

/// Small enough that a thread's buffers stay in its second-level cache.
pub(super) const CHUNK: usize = 256 << 10;
/// A short output loses more by faulting in a buffer than by calling `write`.
const SHORT_CHUNK: usize = 128 << 10;
/// Threads pay a hand-over for each run, so a long output has longer ones. It also fills a pipe.
const LONG_CHUNK: usize = 1 << 20;
const LONG_OUTPUT: u128 = 256 << 20;
/// Less than this is written before another thread has paid for its start.
const BYTES_PER_THREAD: u64 = 4 << 20;
/// This bounds memory: a thread that lends to a pipe may hold three huge pages.
const MAX_LENDING_THREADS: usize = 6;
/// Lets an encoder finish in place, and shows that the end was reached.
const SLACK: usize = 512;

/// `size` is only a guide to the threads and buffers worth having. `lending` is `writer` again,
/// if that is a pipe. Returns the number of threads that took part.
pub(super) fn write(
    output: &Output,
    size: u128,
    writer: &mut dyn Write,
    lending: Option<&LendingPipe<'_>>,
    options: &Options,
) -> Result<usize> {
    let shares = size / u128::from(BYTES_PER_THREAD);
    // A short output would not fill the huge page that lending takes.
    let lending = if shares > 0 { lending } else { None };
    let mut threads = options.threads_for(shares);
    let (alone_len, shared_len) = match lending {
        Some(_) => {
            // Taking the reader's core costs more than a short output wins back.
            if size < LONG_OUTPUT && options.chosen_threads().is_none() {
                threads = threads.min(options.threads_for(u128::MAX) - 1).max(1);
            }
            threads = threads.min(MAX_LENDING_THREADS);
            (LONG_CHUNK, LONG_CHUNK)
        }
        None if shares < 4 => ((size as usize + SLACK).min(SHORT_CHUNK), CHUNK),
        None => (CHUNK, if size < LONG_OUTPUT { CHUNK } else { LONG_CHUNK }),
    };
    let mut stream = Stream { output, writer, lending, options };
    if threads == 1 {
        stream.write_alone(std::iter::once(output.everything()), alone_len, false)?;
    } else {
        let mut runs = Runs::new(output, BYTES_PER_THREAD);
        // A number of threads that the user chose needs no trial.
        let is_on_trial = options.chosen_threads().is_none();
        let is_finished = is_on_trial && stream.write_alone(&mut runs, alone_len, true)?;
        if is_finished {
            threads = 1;
        } else {
            stream.write_on_threads(runs, shared_len, threads)?;
        }
    }
    stream.writer.flush()?;
    Ok(threads)
}

struct Stream<'a> {
    output: &'a Output,
    writer: &'a mut dyn Write,
    lending: Option<&'a LendingPipe<'a>>,
    options: &'a Options,
}

#[derive(Default)]
struct MadeRun {
    run: Option<Run>,
    /// One, unless a heading or a long hole mark takes the run past its bound.
    buffers: Vec<Buffer>,
}

impl Stream<'_> {
    fn send(&mut self, buffer: &mut Buffer) -> Result<()> {
        self.options.advance(buffer.send(self.writer, self.lending)?)
    }

    /// Sends chunks of exactly `len` bytes, which the page cache takes quickest. If it `may_stop`,
    /// it returns false after a run whose chunks were mostly slower to make than to send.
    fn write_alone(
        &mut self,
        runs: impl Iterator<Item = Run>,
        len: usize,
        may_stop: bool,
    ) -> Result<bool> {
        let mut producer = Producer::new(self.output);
        let mut buffer = Buffer::default();
        let now = || may_stop.then(Instant::now);
        for run in runs {
            producer.start(&run);
            let mut votes_for_help = 0;
            let mut start = now();
            while buffer.fill(&mut producer, len, self.lending) {
                let made = now();
                self.send(&mut buffer)?;
                if let Some((start, made)) = start.zip(made) {
                    votes_for_help += if made - start > made.elapsed() { 1 } else { -1 };
                }
                start = now();
            }
            if votes_for_help > 0 {
                self.send(&mut buffer)?;
                return Ok(false);
            }
        }
        self.send(&mut buffer)?;
        Ok(true)
    }

    fn write_on_threads(&mut self, mut runs: Runs<'_>, len: usize, threads: usize) -> Result<()> {
        let Self { output, lending, .. } = *self;
        runs.most_bytes = (len - SLACK) as u64;
        let fetch = |chunk: &mut MadeRun| {
            chunk.run = runs.next();
            chunk.run.is_some()
        };
        let new_encoder = || {
            let mut producer = Producer::new(output);
            move |MadeRun { run, buffers }: &mut MadeRun| {
                producer.start(run.as_ref().expect("a run was fetched"));
                let mut buffer = buffers.pop().unwrap_or_default();
                buffers.clear();
                while buffer.fill(&mut producer, len, lending) {
                    buffers.push(std::mem::take(&mut buffer));
                }
                buffers.push(buffer);
            }
        };
        parallel::in_order(threads, fetch, new_encoder, |chunk| {
            chunk.buffers.iter_mut().try_for_each(|buffer| self.send(buffer))
        })
    }
}
