//! Writing where the user asked: with a progress bar, and with no partial file after a signal.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::{Arc, PoisonError};

use anyhow::{Result, bail};
use clap::Args;
use tromino::{Options, Output, Writer};

use super::args::{Global, IfGiven};
use super::progress::{self, Bar};
use super::values::named;
use super::{console, os, signals};

#[derive(Args)]
pub struct WriteArgs {
    /// How bytes reach the file; mmap needs a regular file
    #[arg(long, value_name = "WRITER", default_value = "auto", value_parser = named!(Writer))]
    #[arg(hide_short_help = true)]
    writer: Writer,
    /// Flush files to the disk before finishing
    #[arg(long, hide_short_help = true)]
    sync: bool,
    /// Say which writer ran, why, and on how many threads
    #[arg(short, long, hide_short_help = true)]
    verbose: bool,
}

impl WriteArgs {
    /// Runs `write`, whose `total` bytes go to `target` or else to standard output.
    pub fn run<T>(
        &self,
        global: &Global,
        target: Option<&Path>,
        total: impl FnOnce(&Options) -> Option<u128> + Send,
        write: impl FnOnce(&Options, &Bar) -> T,
    ) -> T {
        let log = Arc::default();
        let options = global.options().with_writer(self.writer).with_sync(self.sync);
        let options =
            options.if_given(self.verbose.then(|| Arc::clone(&log)), Options::with_writer_log);
        // A bar would be torn by a board that scrolls past it.
        let wants_bar = !global.quiet && !is_terminal(target);
        let with_bar = |options| progress::show(wants_bar, options, total, write);
        let result = signals::cleanly(target, options, with_bar);
        log.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(console::note);
        result
    }

    /// Writes to `path`, or to standard output without one.
    pub fn emit(
        &self,
        output: &Output,
        is_binary: bool,
        path: Option<&Path>,
        global: &Global,
    ) -> Result<()> {
        let path = path.filter(|path| !console::is_dash(path));
        if is_binary && is_terminal(path) {
            bail!("binary output would garble the terminal: add -o FILE, or pipe it to a program");
        }
        if output.labels_touch() {
            console::warning(LABELS_TOUCH);
        }
        let total = |options: &Options| output.byte_len_with(options).ok();
        Ok(self.run(global, path, total, |options, _| match path {
            Some(path) => output.write_path(path, options),
            None => output.write_stdout(options),
        })?)
    }
}

pub const LABELS_TOUCH: &str =
    "numbers touch, with nothing between them; --width auto keeps them apart";

fn is_terminal(target: Option<&Path>) -> bool {
    target.map_or_else(|| io::stdout().is_terminal(), os::is_terminal_device)
}
