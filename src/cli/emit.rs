//! Sending an [`Output`] where the user asked, for `solve` and `judge`.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, bail};
use tromino::{Options, Output};

use super::args::{Global, WriteArgs};
use super::{console, os, progress, signals};

/// Writes to `path`, or to standard output without one.
pub fn emit(
    output: &Output,
    is_binary: bool,
    path: Option<&Path>,
    flags: &WriteArgs,
    global: &Global,
) -> Result<()> {
    let path = path.filter(|path| !console::is_dash(path));
    let is_terminal = path.map_or_else(|| io::stdout().is_terminal(), os::is_terminal_device);
    if is_binary && is_terminal {
        bail!("binary output would garble the terminal: add -o FILE, or pipe it to a program");
    }
    if output.labels_touch() {
        warn_of_touching_labels();
    }
    let write = |options: Options| {
        // A bar would be torn by a board that scrolls past it.
        let wants_bar = !global.quiet && !is_terminal;
        let total = || output.byte_len_with(&options).ok();
        progress::show(wants_bar, options.clone(), total, |options, _| match path {
            Some(path) => output.write_path(path, &options),
            None => output.write_stdout(&options),
        })
    };
    Ok(flags.run(global, |options| signals::cleanly_for(path, options, write))?)
}

pub fn warn_of_touching_labels() {
    console::warning("numbers touch, with nothing between them; --width auto keeps them apart");
}
