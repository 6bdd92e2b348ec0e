//! Checking each board of a three-dimensional array.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use super::{Fault, FaultKind, Tally, Verdict, Verifier};
use crate::answers::read::Array;
use crate::engine::parallel::jobs;
use crate::support::error::Result;
use crate::support::input;
use crate::support::options::Options;

const JOB_BYTES: u64 = 1 << 20;
/// This bounds memory: each thread takes up to 5 MiB.
const MAX_THREADS: u128 = 8;

impl Verifier {
    /// `input` starts after the `header`. If it is the file at `path`, each thread opens that.
    pub(super) fn verify_stack(
        &self,
        (stack, header): (Array, u64),
        input: &mut dyn Read,
        path: Option<&Path>,
        options: &Options,
    ) -> Result<Verdict> {
        let count = stack.layers.unwrap_or(1);
        let len = stack.board_len();
        let tally = Mutex::new(Tally::default());
        let add = |index: u64, boards, fault| {
            let name = format_args!("the board of index {index}");
            tally.lock().unwrap_or_else(PoisonError::into_inner).add(index, boards, fault, name);
        };
        // Returns false if the data ends first.
        let check = |index: u64, input: &mut dyn Read| -> Result<bool> {
            let mut board = input.take(len);
            let fault = self.fault_in_layer(stack, &mut board, options)?;
            std::io::copy(&mut board, &mut std::io::sink())?;
            let is_whole = board.limit() == 0;
            add(index, if is_whole { 1 } else { count - index }, fault);
            Ok(is_whole)
        };
        let whole_len = len.checked_mul(count).and_then(|data| data.checked_add(header));
        if let Some(path) =
            path.filter(|path| path.metadata().ok().map(|found| found.len()) == whole_len)
        {
            let each = (JOB_BYTES / len).max(1);
            let job_count = count.div_ceil(each) as usize;
            let threads = options.threads_for(MAX_THREADS.min(job_count as u128));
            let files = (0..threads)
                .map(|_| Ok(BufReader::new(File::open(path)?)))
                .collect::<Result<_>>()?;
            jobs::run_numbered(job_count, files, |file: &mut BufReader<File>, job| {
                let boards = job as u64 * each..count.min((job as u64 + 1) * each);
                file.seek(SeekFrom::Start(header + boards.start * len))?;
                boards.clone().try_for_each(|index| check(index, file).map(drop))?;
                options.advance(((boards.end - boards.start) * len) as usize)
            })?;
        } else {
            let mut input = BufReader::new(input);
            let mut whole = 0;
            while whole < count && check(whole, &mut input)? {
                whole += 1;
            }
            if whole == count && input::fill(&mut input, &mut [0])? > 0 {
                let detail = "which the header does not count, there are bytes";
                add(count, 0, Some(Fault::new(FaultKind::WrongSize, detail)));
            }
        }
        Ok(tally.into_inner().unwrap_or_else(PoisonError::into_inner).into_verdict())
    }
}
