//! How work is carried out. Nothing here changes a byte of the result.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::support::error::{Error, Result};
use crate::support::names::named_values;
use crate::support::os;

/// More threads than this only cost memory, on any machine.
const MAX_THREADS: usize = 1024;

named_values! {
    /// How bytes reach a file.
    #[derive(Default)]
    pub enum Writer as "the writer" {
        /// Whatever is faster and safe for the file's size and file system.
        #[default]
        Auto = "auto",
        /// One ordered stream of `write` calls.
        Buffered = "buffered",
        /// Workers store into a mapping of the file, in parallel. Needs a regular file.
        Mmap = "mmap",
    }
}

/// Threads, writer, durability, progress and cancellation.
///
/// A call that uses threads starts a rayon pool of its own. It never uses the global pool or the
/// caller's, so `ThreadPool::install` does not limit it: use [`Options::with_threads`].
///
/// ```
/// use tromino::{Options, Writer};
///
/// let options = Options::new().with_threads(2).with_writer(Writer::Buffered);
/// assert_eq!(options.threads(), 2);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    threads: Option<NonZeroUsize>,
    pub(crate) writer: Writer,
    pub(crate) sync: bool,
    progress: Option<Arc<AtomicU64>>,
    cancel: Option<Arc<AtomicBool>>,
    log: Option<Arc<Mutex<Vec<String>>>>,
    effort: Option<Arc<Mutex<Effort>>>,
}

/// How the last output or slice was made, for `tromino bench`.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    pub threads: usize,
    /// Only a file has one.
    pub writer: Option<&'static str>,
}

impl Options {
    /// The defaults: all cores, [`Writer::Auto`], no flush to the disk.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses at most this many threads. 0 means `RAYON_NUM_THREADS`, or else all the cores that
    /// make the work quicker.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: NonZeroUsize::new(threads), ..self }
    }

    /// Chooses how bytes reach a file.
    #[must_use]
    pub fn with_writer(self, writer: Writer) -> Self {
        Self { writer, ..self }
    }

    /// Whether a file, and its name, are flushed to the disk before the call returns.
    #[must_use]
    pub fn with_sync(self, sync: bool) -> Self {
        Self { sync, ..self }
    }

    /// Adds the bytes written or read to `counter` as the work goes on.
    #[must_use]
    pub fn with_progress(self, counter: Arc<AtomicU64>) -> Self {
        Self { progress: Some(counter), ..self }
    }

    /// Stops with [`Error::Cancelled`], leaving no partial file, soon after `flag` is set.
    #[must_use]
    pub fn with_cancel_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Adds a line to `log` for each way in which files are written: the writer, its threads and the
    /// reason for it. The wording may change.
    #[must_use]
    pub fn with_writer_log(self, log: Arc<Mutex<Vec<String>>>) -> Self {
        Self { log: Some(log), ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_effort(self, effort: Arc<Mutex<Effort>>) -> Self {
        Self { effort: Some(effort), ..self }
    }

    pub(crate) fn note_effort(&self, threads: usize, writer: Option<&'static str>) {
        if let Some(effort) = &self.effort {
            *effort.lock().unwrap_or_else(PoisonError::into_inner) = Effort { threads, writer };
        }
    }

    pub(crate) fn log(&self, line: impl FnOnce() -> String) {
        let Some(log) = &self.log else { return };
        let line = line();
        let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
        if !log.contains(&line) {
            log.push(line);
        }
    }

    /// The number of threads that large work will use.
    pub fn threads(&self) -> usize {
        self.chosen_threads()
            .or_else(|| std::thread::available_parallelism().ok())
            .map_or(1, |threads| threads.get().min(MAX_THREADS))
    }

    /// The number that the user has set, if any.
    pub(crate) fn chosen_threads(&self) -> Option<NonZeroUsize> {
        self.threads.or_else(|| std::env::var("RAYON_NUM_THREADS").ok()?.trim().parse().ok())
    }

    /// The threads worth starting for this many jobs. Small work never asks for the core count,
    /// which costs several file reads.
    pub(crate) fn threads_for(&self, jobs: u128) -> usize {
        if jobs <= 1 {
            return 1;
        }
        (jobs.min(self.threads() as u128) as usize).min(os::threads_that_fit()).max(1)
    }

    pub(crate) fn count(&self, bytes: usize) {
        if let Some(counter) = &self.progress {
            counter.fetch_add(bytes as u64, Ordering::Relaxed);
        }
    }

    /// Records progress, and says whether to go on.
    pub(crate) fn advance(&self, bytes: usize) -> Result<()> {
        self.count(bytes);
        self.check_cancelled()
    }

    pub(crate) fn check_cancelled(&self) -> Result<()> {
        match &self.cancel {
            Some(flag) if flag.load(Ordering::Relaxed) => Err(Error::Cancelled),
            _ => Ok(()),
        }
    }
}
