//! Long work without the GIL, which Ctrl-C can stop.
//!
//! Python runs a signal's handler only on its main thread, so that thread must not do the work.

use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use tromino::Options;

use crate::errors::Raise;

const PATIENCE: Duration = Duration::from_millis(20);

/// After an interrupt it waits for `work` to clean up. Work that `is_short` is spared the thread.
pub fn run<T: Send>(
    py: Python<'_>,
    is_short: bool,
    options: Options,
    work: impl FnOnce(&Options) -> tromino::Result<T> + Send,
) -> PyResult<T> {
    if is_short {
        return py.detach(|| work(&options)).raise();
    }
    let flag = Arc::new(AtomicBool::new(false));
    let options = options.with_cancel_flag(Arc::clone(&flag));
    py.detach(|| {
        thread::scope(|scope| {
            let (running, ended) = channel::<()>();
            let worker =
                thread::Builder::new().spawn_scoped(scope, || (work(&options), drop(running)).0)?;
            let waited = wait(&ended).inspect_err(|_| flag.store(true, Ordering::Relaxed));
            let result = worker.join().unwrap_or_else(|panic| resume_unwind(panic));
            waited.map(|()| result)
        })
    })?
    .raise()
}

/// For work that cannot be cancelled, and has nothing to clean up: an interrupt leaves it behind.
pub fn run_or_abandon<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> tromino::Result<T> + Send + 'static,
) -> PyResult<T> {
    py.detach(|| {
        let (running, ended) = channel::<()>();
        let worker = thread::Builder::new().spawn(|| (work(), drop(running)).0)?;
        wait(&ended).map(|()| worker.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })?
    .raise()
}

/// Until the sender is dropped, or a signal's handler raises.
fn wait(ended: &Receiver<()>) -> PyResult<()> {
    while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
        // An interpreter that is shutting down cannot be attached to, and runs no handler.
        Python::try_attach(|py| py.check_signals()).transpose()?;
    }
    Ok(())
}
