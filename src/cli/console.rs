//! The standard streams. Unlike `println!`, nothing here panics when one of them is closed.

use std::fmt::Display;
use std::fs::{File, Metadata};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use same_file::Handle;
use tromino::Setting;

/// Whether `path` stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// An input's name in messages.
pub fn input_name(path: &Path) -> String {
    if is_dash(path) {
        "standard input".to_owned()
    } else {
        path.display().to_string().replace(char::is_control, "?")
    }
}

/// Opens a file or standard input and hands it to `read`. Any error names the input.
pub fn read<T>(
    path: &Path,
    read: impl FnOnce(&mut (dyn Read + Send)) -> tromino::Result<T>,
) -> Result<T> {
    let result = if is_dash(path) {
        read(&mut io::stdin())
    } else {
        File::open(path).map_err(Into::into).and_then(|mut file| read(&mut file))
    };
    result.map_err(|error| input_error(path, error))
}

/// An error that came of reading `path`, with that name in it.
pub fn input_error(path: &Path, error: tromino::Error) -> anyhow::Error {
    match error {
        tromino::Error::File { .. } => error.into(),
        tromino::Error::Io(_) => anyhow!("cannot read {}: {error}", input_name(path)),
        _ => anyhow!("{}: {}", input_name(path), with_remedies(&error)),
    }
}

/// Refuses an output that is the input under any name.
pub fn check_not_input(input: &Path, output: &Path) -> Result<()> {
    let is_same_name = || {
        input
            .canonicalize()
            .is_ok_and(|input| output.canonicalize().is_ok_and(|output| input == output))
    };
    let is_redirected = || {
        Handle::stdin()
            .is_ok_and(|stdin| Handle::from_path(output).is_ok_and(|output| stdin == output))
    };
    let is_input = || if is_dash(input) { is_redirected() } else { is_same_name() };
    if !is_dash(output) && output.is_file() && is_input() {
        bail!("that would replace its own input, {}: write to another name", output.display());
    }
    Ok(())
}

/// The file in `folder` that standard input is redirected from, if any.
pub fn stdin_in(folder: &Path) -> Option<PathBuf> {
    let stdin = Handle::stdin().ok()?;
    let len = stdin.as_file().metadata().ok().filter(Metadata::is_file)?.len();
    let is_as_long =
        |path: &PathBuf| path.metadata().is_ok_and(|it| it.is_file() && it.len() == len);
    let paths = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    paths.filter(is_as_long).find(|path| Handle::from_path(path).is_ok_and(|file| file == stdin))
}

/// Whether standard output is redirected to a regular file.
pub fn is_stdout_a_file() -> bool {
    Handle::stdout().and_then(|stdout| stdout.as_file().metadata()).is_ok_and(|it| it.is_file())
}

/// Writes a result to standard output. A reader that has gone away is no error.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    print_to(io::stdout().lock(), text.as_ref())
}

/// As [`print`], but drops the colours where the output has none or `NO_COLOR` is set.
pub fn print_coloured(text: &str) -> Result<()> {
    print_to(anstream::stdout().lock(), text.as_bytes())
}

fn print_to(mut stdout: impl Write, text: &[u8]) -> Result<()> {
    match stdout.write_all(text).and_then(|()| stdout.flush()) {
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

/// An error's message, with the flags for anything that the library suggests.
pub fn describe(error: &anyhow::Error) -> String {
    error.downcast_ref().map_or_else(|| error.to_string(), with_remedies)
}

fn with_remedies(error: &tromino::Error) -> String {
    format!("{error}{}", advice(error.remedies()))
}

/// The end of a message, such as ` (try --loose)`. Each of the `remedies` is enough on its own.
pub fn advice(remedies: &[Vec<Setting>]) -> String {
    let flags =
        |settings: &Vec<Setting>| Vec::from_iter(settings.iter().map(Setting::to_string)).join(" ");
    let ways = Vec::from_iter(remedies.iter().map(flags)).join(", or ");
    if ways.is_empty() { ways } else { format!(" (try {ways})") }
}

pub fn error(message: impl Display) {
    note(format_args!("error: {message}"));
}
