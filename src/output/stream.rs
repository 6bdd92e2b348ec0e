//! The buffered writer: chunks are encoded on any thread and written in order by the caller's.
//!
//! Each thread owns a few buffers, which bounds memory and keeps them in that core's cache. No
//! thread waits for its turn, only for a buffer to come back, and the caller encodes too whenever
//! the next chunk is not ready.

use std::collections::BTreeMap;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::Output;
use super::cursor::Cursor;
use crate::error::Result;
use crate::options::Options;
use crate::workers::{self, Queue};

/// Small enough that a thread's buffers stay in its second-level cache.
pub(super) const CHUNK: usize = 256 << 10;
/// Threads pay a seek and a hand-over for each chunk, so a long output has longer ones. A short
/// output would lose more to faulting in the buffers.
const LONG_CHUNK: usize = 1 << 20;
const LONG_OUTPUT: u128 = 256 << 20;
const BUFFERS_PER_THREAD: usize = 3;
/// Less than this is written before another thread has paid for its start.
const BYTES_PER_THREAD: u128 = 4 << 20;

pub(super) fn write(output: &Output, writer: &mut dyn Write, options: &Options) -> Result<()> {
    let most_bytes = output
        .parts()
        .map(|(header, encoder)| {
            header.len() as u128 + encoder.item_count() * encoder.room().per_item as u128
        })
        .sum();
    write_about(output, most_bytes, writer, options)
}

/// `size` is only a guide to the threads and buffers worth having.
pub(super) fn write_about(
    output: &Output,
    size: u128,
    writer: &mut dyn Write,
    options: &Options,
) -> Result<()> {
    let mut send = |bytes: &[u8]| {
        writer.write_all(bytes)?;
        options.advance(bytes.len())
    };
    let threads =
        if output.seeks_cheaply() { options.threads_for(size / BYTES_PER_THREAD) } else { 1 };
    match workers::pool(threads - 1) {
        Some(pool) => {
            let chunk_len = if size < LONG_OUTPUT { CHUNK } else { LONG_CHUNK };
            let queue = Queue::new(0..u64::MAX / chunk_len as u64);
            write_with_helpers(&Chunks { output, chunk_len, queue }, &pool, &mut send)?;
        }
        // The extra bytes let the encoder finish in place, and show that the end was reached.
        None => write_alone(output, (size + 512).min(CHUNK as u128) as usize, &mut send)?,
    }
    Ok(writer.flush()?)
}

fn write_alone(
    output: &Output,
    buffer_len: usize,
    send: &mut impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let mut cursor = Cursor::new(output);
    let mut buffer = vec![0; buffer_len];
    let mut offset = 0;
    loop {
        let len = cursor.read_at(offset, &mut buffer);
        send(&buffer[..len])?;
        if len < buffer_len {
            return Ok(());
        }
        offset += len as u64;
    }
}

struct Chunk {
    index: u64,
    /// Short only at the end of the output.
    bytes: Vec<u8>,
    /// The helper that wants the buffer back, if it is not the caller's.
    helper: Option<usize>,
}

/// An output cut into chunks, which threads claim in order.
struct Chunks<'a> {
    output: &'a Output,
    chunk_len: usize,
    queue: Queue,
}

impl Chunks<'_> {
    fn encode_next(
        &self,
        mut bytes: Vec<u8>,
        helper: Option<usize>,
        cursor: &mut Cursor<'_>,
    ) -> Option<Chunk> {
        let index = self.queue.claim()?;
        bytes.resize(self.chunk_len, 0);
        let len = cursor.read_at(index * self.chunk_len as u64, &mut bytes);
        bytes.truncate(len);
        Some(Chunk { index, bytes, helper })
    }
}

fn write_with_helpers(
    chunks: &Chunks<'_>,
    pool: &rayon::ThreadPool,
    send: &mut impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    pool.in_place_scope(|scope| {
        let (finish, finished) = channel();
        let start_helper = |helper| {
            let (give_back, returned) = channel();
            let finish = finish.clone();
            scope.spawn(move |_| {
                let work = || help(helper, chunks, &returned, &finish);
                // The caller would otherwise wait for ever for the chunk in hand.
                if let Err(panic) = catch_unwind(AssertUnwindSafe(work)) {
                    finish.send(Err(panic)).ok();
                }
            });
            give_back
        };
        // Dropping these on the way out is what stops the helpers.
        let give_back: Vec<_> = (0..pool.current_num_threads()).map(start_helper).collect();
        lead(chunks, &finished, &give_back, send)
    })
}

fn help(
    helper: usize,
    chunks: &Chunks<'_>,
    returned: &Receiver<Vec<u8>>,
    finish: &Sender<thread::Result<Chunk>>,
) {
    let mut cursor = Cursor::new(chunks.output);
    let mut free = vec![Vec::new(); BUFFERS_PER_THREAD];
    loop {
        // The buffer that came back last is the likeliest to be in the cache.
        free.extend(returned.try_iter());
        let Some(buffer) = free.pop().or_else(|| returned.recv().ok()) else { return };
        let Some(chunk) = chunks.encode_next(buffer, Some(helper), &mut cursor) else { return };
        if finish.send(Ok(chunk)).is_err() {
            return;
        }
    }
}

fn lead(
    chunks: &Chunks<'_>,
    finished: &Receiver<thread::Result<Chunk>>,
    give_back: &[Sender<Vec<u8>>],
    send: &mut impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let mut cursor = Cursor::new(chunks.output);
    let mut free = vec![Vec::new(); BUFFERS_PER_THREAD];
    let mut early = BTreeMap::new();
    for next in 0.. {
        let chunk = loop {
            if let Some(chunk) = early.remove(&next) {
                break chunk;
            }
            let mut encode_one = || chunks.encode_next(free.pop()?, None, &mut cursor).map(Ok);
            let chunk = (finished.try_recv().ok().or_else(&mut encode_one))
                .unwrap_or_else(|| finished.recv().expect("the caller holds a sender"))
                .unwrap_or_else(|panic| resume_unwind(panic));
            early.insert(chunk.index, chunk);
        };
        send(&chunk.bytes)?;
        if chunk.bytes.len() < chunks.chunk_len {
            break;
        }
        match chunk.helper {
            Some(helper) => drop(give_back[helper].send(chunk.bytes)),
            None => free.push(chunk.bytes),
        }
    }
    Ok(())
}
