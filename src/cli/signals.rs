//! Signals that would otherwise end the process in the middle of a file.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::SIGINT;
use signal_hook::{flag, low_level};
use tromino::Options;

use super::{console, os};

/// Lets `work` clean up after a signal that asks the process to end, and then dies of that signal
/// as a shell expects. A second Ctrl-C does not wait.
///
/// `target` is `None` for standard output. A pipe or a device is left to the signal, since a write
/// that has stalled would never notice the request.
pub fn cleanly<T>(target: Option<&Path>, options: Options, work: impl FnOnce(Options) -> T) -> T {
    let is_on_disk = |path: &Path| path.is_file() || path.is_dir() || !path.exists();
    if !target.map_or_else(console::is_stdout_a_file, is_on_disk) {
        return work(options);
    }
    with_cancel_flag(|cancel| work(options.with_cancel_flag(cancel)))
}

/// As [`cleanly`], for work that watches the flag itself.
pub fn with_cancel_flag<T>(work: impl FnOnce(Arc<AtomicBool>) -> T) -> T {
    let cancel = Arc::new(AtomicBool::new(false));
    let caught = Arc::new(AtomicUsize::new(0));
    for signal in os::ending_signals() {
        if signal == SIGINT {
            flag::register_conditional_default(SIGINT, Arc::clone(&cancel)).ok();
        }
        flag::register_usize(signal, Arc::clone(&caught), signal as usize).ok();
        flag::register(signal, Arc::clone(&cancel)).ok();
    }
    let result = work(cancel);
    if let signal @ 1.. = caught.load(Ordering::SeqCst) {
        low_level::emulate_default_handler(signal as i32).ok();
    }
    result
}
