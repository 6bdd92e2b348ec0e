//! The progress bar.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use tromino::Options;

const DELAY: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);
const WITH_TOTAL: &str =
    "{wide_bar:.cyan/blue} {percent:>3}% of {total_bytes}, {bytes_per_sec}, {eta} left";
const WITHOUT_TOTAL: &str = "{bytes}, {bytes_per_sec}";

/// Lets work print above the bar.
pub struct Bar(Option<ProgressBar>);

impl Bar {
    pub fn above(&self, print: impl FnOnce()) {
        match &self.0 {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}

/// Runs `work`, with a bar on a terminal once it has lasted a while. `total_bytes` is only called
/// then.
pub fn show<T>(
    is_wanted: bool,
    options: Options,
    total_bytes: impl FnOnce() -> Option<u128> + Send,
    work: impl FnOnce(Options, &Bar) -> T,
) -> T {
    if !is_wanted || !io::stderr().is_terminal() {
        return work(options, &Bar(None));
    }
    let bytes = Arc::new(AtomicU64::new(0));
    let options = options.with_progress(Arc::clone(&bytes));
    let bar = ProgressBar::hidden();
    let (finish, finished) = channel();
    thread::scope(|scope| {
        let drawn = bar.clone();
        // Without a thread to spare there is simply no bar.
        thread::Builder::new()
            .spawn_scoped(scope, move || draw(&drawn, &bytes, total_bytes, &finished))
            .ok();
        let result = work(options, &Bar(Some(bar)));
        drop(finish);
        result
    })
}

fn draw(
    bar: &ProgressBar,
    bytes: &AtomicU64,
    total_bytes: impl FnOnce() -> Option<u128>,
    finished: &Receiver<()>,
) {
    let is_running_after = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !is_running_after(DELAY) {
        return;
    }
    let total = total_bytes().and_then(|total| u64::try_from(total).ok());
    let template = if total.is_some() { WITH_TOTAL } else { WITHOUT_TOTAL };
    bar.set_style(ProgressStyle::with_template(template).expect("the templates are well formed"));
    bar.set_length(total.unwrap_or(u64::MAX));
    bar.set_draw_target(ProgressDrawTarget::stderr());
    loop {
        bar.set_position(bytes.load(Ordering::Relaxed));
        if !is_running_after(REFRESH) {
            return bar.finish_and_clear();
        }
    }
}
