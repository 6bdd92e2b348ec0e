//! The progress bar.

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use tromino::Options;

const DELAY: Duration = Duration::from_millis(500);
const REFRESH: Duration = Duration::from_millis(100);
/// How a bar looks with a total, and without one.
type Looks = [&'static str; 2];
const BYTES: Looks = [
    "{wide_bar:.cyan/blue} {percent:>3}% of {total_bytes}, {bytes_per_sec}, {eta} left",
    "{bytes}, {bytes_per_sec}",
];
const CASES: Looks = ["{wide_bar:.cyan/blue} {pos} of {len} cases"; 2];
const STEPS: &str = "{msg} {wide_bar:.cyan/blue} {percent:>3}%";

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

/// A bar with no thread of its own. It is drawn only between steps, and so costs timed work nothing.
pub struct Steps(ProgressBar);

impl Steps {
    pub fn new(is_wanted: bool, title: String, count: usize) -> Self {
        let target =
            if is_wanted { ProgressDrawTarget::stderr() } else { ProgressDrawTarget::hidden() };
        let bar = ProgressBar::with_draw_target(Some(count as u64), target);
        let bar =
            bar.with_style(style(STEPS)).with_message(title).with_finish(ProgressFinish::AndClear);
        bar.tick();
        Self(bar)
    }

    pub fn advance(&self) {
        self.0.inc(1);
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the templates are well formed")
}

/// Runs `work`, with a bar on a terminal once it has lasted a while. `total_bytes` is only called
/// then, with options that cancel it when the work is over.
pub fn show<T>(
    is_wanted: bool,
    options: Options,
    total_bytes: impl FnOnce(&Options) -> Option<u128> + Send,
    work: impl FnOnce(&Options, &Bar) -> T,
) -> T {
    let (bytes, is_over) = (Arc::default(), Arc::default());
    let options = options.with_progress(Arc::clone(&bytes));
    let total = || total_bytes(&Options::new().with_cancel_flag(Arc::clone(&is_over)));
    with_bar(is_wanted, BYTES, &bytes, total, |bar| {
        let result = work(&options, bar);
        is_over.store(true, Ordering::Relaxed);
        result
    })
}

/// As [`show`], for work that counts the cases that it has done.
pub fn show_cases<T>(is_wanted: bool, total: usize, work: impl FnOnce(&AtomicU64) -> T) -> T {
    let done = AtomicU64::new(0);
    with_bar(is_wanted, CASES, &done, || Some(total as u128), |_| work(&done))
}

fn with_bar<T>(
    is_wanted: bool,
    looks: Looks,
    done: &AtomicU64,
    total: impl FnOnce() -> Option<u128> + Send,
    work: impl FnOnce(&Bar) -> T,
) -> T {
    if !is_wanted || !io::stderr().is_terminal() {
        return work(&Bar(None));
    }
    let bar = ProgressBar::hidden();
    let (finish, finished) = channel();
    thread::scope(|scope| {
        let drawn = bar.clone();
        // Without a thread to spare there is simply no bar.
        thread::Builder::new()
            .spawn_scoped(scope, move || draw(&drawn, looks, done, total, &finished))
            .ok();
        let result = work(&Bar(Some(bar)));
        drop(finish);
        result
    })
}

fn draw(
    bar: &ProgressBar,
    looks: Looks,
    done: &AtomicU64,
    total: impl FnOnce() -> Option<u128>,
    finished: &Receiver<()>,
) {
    let is_running_after = |wait| finished.recv_timeout(wait) == Err(RecvTimeoutError::Timeout);
    if !is_running_after(DELAY) {
        return;
    }
    let total = total().and_then(|total| u64::try_from(total).ok());
    let template = looks[usize::from(total.is_none())];
    bar.set_style(style(template));
    bar.set_length(total.unwrap_or(u64::MAX));
    bar.set_draw_target(ProgressDrawTarget::stderr());
    loop {
        bar.set_position(done.load(Ordering::Relaxed));
        if !is_running_after(REFRESH) {
            return bar.finish_and_clear();
        }
    }
}
