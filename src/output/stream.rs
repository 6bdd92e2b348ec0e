//! The buffered writer: runs are encoded on any thread and written in order by the caller's.

use std::io::Write;

use super::Output;
use super::reader::Reader;
use super::runs::Runs;
use crate::error::Result;
use crate::options::Options;
use crate::parallel::{self, jobs::Run};

/// Small enough that a thread's buffers stay in its second-level cache.
pub(super) const CHUNK: usize = 256 << 10;
/// Threads pay a hand-over for each run, so a long output has longer ones. A short output would
/// lose more to faulting in the buffers.
const LONG_CHUNK: usize = 1 << 20;
const LONG_OUTPUT: u128 = 256 << 20;
/// Less than this is written before another thread has paid for its start.
const BYTES_PER_THREAD: u128 = 4 << 20;
/// Lets an encoder finish in place, and shows that the end was reached.
const SLACK: usize = 512;

#[derive(Default)]
struct Chunk {
    run: Option<Run>,
    buffer: Vec<u8>,
    len: usize,
}

/// `size` is only a guide to the threads and buffers worth having.
pub(super) fn write(
    output: &Output,
    size: u128,
    writer: &mut dyn Write,
    options: &Options,
) -> Result<()> {
    let mut send = |bytes: &[u8]| {
        writer.write_all(bytes)?;
        options.advance(bytes.len())
    };
    match options.threads_for(size / BYTES_PER_THREAD) {
        1 => write_alone(output, (size + SLACK as u128).min(CHUNK as u128) as usize, &mut send)?,
        threads => {
            let chunk_len = if size < LONG_OUTPUT { CHUNK } else { LONG_CHUNK };
            write_on_threads(output, chunk_len, threads, &mut send)?;
        }
    }
    Ok(writer.flush()?)
}

fn write_alone(
    output: &Output,
    buffer_len: usize,
    send: &mut impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let mut reader = Reader::new(output);
    reader.start(&output.everything());
    let mut buffer = vec![0; buffer_len];
    loop {
        let len = reader.read(&mut buffer);
        send(&buffer[..len])?;
        if len < buffer_len {
            return Ok(());
        }
    }
}

fn write_on_threads(
    output: &Output,
    chunk_len: usize,
    threads: usize,
    send: &mut impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let mut runs = Runs::new(output, chunk_len as u64);
    let fetch = |chunk: &mut Chunk| {
        chunk.run = runs.next();
        chunk.run.is_some()
    };
    let new_encoder = || {
        let mut reader = Reader::new(output);
        move |Chunk { run, buffer, len }: &mut Chunk| {
            reader.start(run.as_ref().expect("a run was fetched"));
            if buffer.is_empty() {
                *buffer = vec![0; chunk_len + SLACK];
            }
            *len = reader.read(buffer);
            // A heading or a long hole mark may take a run past its bound.
            while *len == buffer.len() {
                buffer.resize(*len + SLACK, 0);
                *len += reader.read(&mut buffer[*len..]);
            }
        }
    };
    parallel::in_order(threads, fetch, new_encoder, |chunk| send(&chunk.buffer[..chunk.len]))
}
