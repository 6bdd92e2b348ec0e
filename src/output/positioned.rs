//! The mapped writer: workers claim spans of a file and fill them in parallel.
//!
//! Writes to one file queue on its lock, but page faults do not, which is why mapping scales. A
//! `write` still costs less for each byte than a fault, because its pages need no zeroing. So the
//! fastest team has one worker that writes while all the others map.

use std::fs::File;

use super::Output;
use super::cursor::Cursor;
use super::mapping::map_span;
use super::stream::CHUNK;
use crate::error::Result;
use crate::options::Options;
use crate::{os, workers};

/// One huge page, so that a span costs one fault. It is also all that a worker keeps resident.
pub(super) const SPAN: usize = 2 << 20;
/// A fault also prepares the span after its own, which is wasted unless the same worker fills it.
const MAX_SPANS_PER_CLAIM: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Team {
    AllMap,
    OneWritesOthersMap,
}

/// Fills `file`, which must already be `size` bytes long.
pub(super) fn write(
    output: &Output,
    file: &File,
    size: u64,
    team: Team,
    options: &Options,
) -> Result<()> {
    let spans = size.div_ceil(SPAN as u64);
    let threads = if output.seeks_cheaply() { options.threads_for(spans.into()) } else { 1 };
    workers::share(threads, 0..spans, |worker, queue| {
        let mut cursor = Cursor::new(output);
        let mut buffer = Vec::new();
        let mut maps = team == Team::AllMap || worker > 0;
        for span in queue.claim_runs(threads, MAX_SPANS_PER_CLAIM) {
            let start = span * SPAN as u64;
            let len = (size - start).min(SPAN as u64) as usize;
            if let Some(Ok(mut mapping)) = maps.then(|| map_span(file, start, len)) {
                let filled = cursor.read_at(start, &mut mapping);
                assert_eq!(filled, len, "the output is as long as computed");
            } else {
                // Where mapping failed, a write either works or says why not.
                maps = false;
                buffer.resize(CHUNK, 0);
                for offset in (start..start + len as u64).step_by(CHUNK) {
                    let filled = cursor.read_at(offset, &mut buffer);
                    os::write_all_at(file, &buffer[..filled], offset)?;
                }
            }
            options.advance(len)?;
        }
        Ok(())
    })
}
