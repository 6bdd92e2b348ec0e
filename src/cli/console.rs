//! The standard streams. Unlike `println!`, nothing here panics when one of them is closed.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Result, anyhow};

/// Whether `path` stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// An input's name in messages.
pub fn input_name(path: &Path) -> String {
    if is_dash(path) { "standard input".to_owned() } else { path.display().to_string() }
}

/// Opens a file or standard input and hands it to `read`. Any error names the input.
pub fn read<T>(path: &Path, read: impl FnOnce(&mut dyn Read) -> tromino::Result<T>) -> Result<T> {
    let result = match is_dash(path) {
        true => read(&mut io::stdin().lock()),
        false => File::open(path).map_err(Into::into).and_then(|mut file| read(&mut file)),
    };
    result.map_err(|error| input_error(path, error))
}

/// An error that came of reading `path`, with that name in it.
pub fn input_error(path: &Path, error: tromino::Error) -> anyhow::Error {
    match error {
        tromino::Error::File { .. } => error.into(),
        tromino::Error::Io(_) => anyhow!("cannot read {}: {error}", input_name(path)),
        _ => anyhow!("{}: {error}", input_name(path)),
    }
}

/// Writes a result to standard output. A reader that has gone away is no error.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(anyhow!("cannot write to standard output: {error}"))
        }
        _ => Ok(()),
    }
}

pub fn note(message: impl Display) {
    io::stderr().write_all(format!("{message}\n").as_bytes()).ok();
}

pub fn warning(message: impl Display) {
    note(format_args!("warning: {message}"));
}

pub fn error(message: impl Display) {
    note(format_args!("error: {message}"));
}
