//! Keeping the disk busy while a file is written, and the page cache small.
//!
//! Left alone, the kernel lets gigabytes pile up before it writes any, and then keeps them all. So
//! each stretch of a file is sent to the disk as soon as it is written, and some way behind, its
//! pages are waited for and released.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::support::options::Options;
use crate::support::os;

/// How much may be on its way to the disk.
const MAX_BYTES_IN_FLIGHT: u64 = 256 << 20;
/// Each stretch may hold a file open.
const MAX_STRETCHES: usize = 128;
/// Less than this stays cached on any machine, so nothing need be asked.
const ALWAYS_CACHED: u128 = 64 << 20;

/// The stretches that are on their way to the disk, oldest first. The files of a batch share one.
#[derive(Default)]
pub(crate) struct Writeback(Mutex<VecDeque<Stretch>>);

/// Some bytes of a file.
type Stretch = (Arc<File>, Range<u64>);

impl Writeback {
    /// A writeback, if that many bytes must reach the disk anyway: because the caller asks for that,
    /// or because Linux by default lets only a fifth of memory wait to be written.
    pub(crate) fn if_needed(bytes: u128, options: &Options) -> Option<Self> {
        let is_too_large = || os::memory_size().is_some_and(|memory| bytes > (memory / 5).into());
        (options.sync || bytes > ALWAYS_CACHED && is_too_large()).then(Self::default)
    }

    fn stretches(&self) -> MutexGuard<'_, VecDeque<Stretch>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The oldest stretch, if too much is on its way.
    fn take_overdue(&self) -> Option<Stretch> {
        let mut stretches = self.stretches();
        let total: u64 = stretches.iter().map(|(_, bytes)| bytes.end - bytes.start).sum();
        let is_full = total > MAX_BYTES_IN_FLIGHT || stretches.len() > MAX_STRETCHES;
        if is_full { stretches.pop_front() } else { None }
    }

    /// Sends these bytes to the disk, and waits if too many are on their way.
    pub(super) fn written(&self, file: &Arc<File>, bytes: Range<u64>) -> io::Result<()> {
        os::start_writeback(file, &bytes)?;
        self.stretches().push_back((Arc::clone(file), bytes));
        while let Some((file, bytes)) = self.take_overdue() {
            os::finish_writeback(&file, &bytes)?;
        }
        Ok(())
    }
}
