//! The library's one error type.

use std::io;
use std::path::{Path, PathBuf};

use crate::support::remedy::Remedy;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. Each message says what would work instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// k is above 32.
    #[error("k = {k} is too large: k goes from 0 to 32{}", side_hint(*k))]
    #[non_exhaustive]
    KTooLarge {
        /// The k that was asked for.
        k: u64,
    },
    /// The side is not a power of two up to 2^32.
    #[error("{}", describe_bad_side(*side))]
    #[non_exhaustive]
    BadSide {
        /// The side that was asked for.
        side: u64,
    },
    /// A hole or other cell lies outside the board.
    #[error(
        "{row},{col} is off the {side}x{side} board: rows and columns go from 0 to {}{}",
        side - 1,
        if row.max(col) == side { " (they count from 0, not from 1)" } else { "" }
    )]
    #[non_exhaustive]
    OffBoard {
        /// The cell's row.
        row: u64,
        /// The cell's column.
        col: u64,
        /// The board's side.
        side: u64,
    },
    /// No tiling exists for this size and hole.
    #[error("{message}")]
    #[non_exhaustive]
    NoTiling {
        /// The reason, and what would work.
        message: String,
        /// The reason as a stable name: `cell-count`, `one-wide`, `two-wide`, `three-wide`,
        /// `five-by-five` or `five-wide`.
        obstacle: &'static str,
        /// See [`Error::remedies`].
        remedies: Vec<Remedy>,
    },
    /// A setting is malformed, or does not go with another.
    #[error("{message}")]
    #[non_exhaustive]
    Setting {
        /// What is wrong, and what would work.
        message: String,
        /// See [`Error::remedies`].
        remedies: Vec<Remedy>,
    },
    /// A statement or job table cannot be understood.
    #[error(
        "line {line}{}: {message}",
        column.map(|at| format!(", column {at}")).unwrap_or_default()
    )]
    #[non_exhaustive]
    Input {
        /// Where, counted from 1.
        line: u64,
        /// In a table, the column, counted from 1.
        column: Option<u64>,
        /// What is wrong, and what would work.
        message: String,
        /// See [`Error::remedies`].
        remedies: Vec<Remedy>,
    },
    /// The work is past a documented limit.
    #[error("{message}")]
    #[non_exhaustive]
    Limit {
        /// The limit, and what would work.
        message: String,
        /// See [`Error::remedies`].
        remedies: Vec<Remedy>,
    },
    /// The output is known not to fit, so none of it was written.
    #[error(
        "no space for {}: it needs {needed} bytes and {available} are available; \
         write less, or write elsewhere",
        path.display()
    )]
    #[non_exhaustive]
    NoSpace {
        /// The file or folder that was to be written.
        path: PathBuf,
        /// The bytes needed, at least.
        needed: u128,
        /// The bytes to be had.
        available: u64,
    },
    /// A named file or folder could not be read or written.
    #[error("cannot {action} {}: {source}{}", path.display(), path_hint(action, source))]
    #[non_exhaustive]
    File {
        /// What was being done, such as `read` or `write`.
        action: &'static str,
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// A stream could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The flag given to [`Options::with_cancel_flag`](crate::Options::with_cancel_flag) was set.
    #[error("interrupted")]
    Cancelled,
}

impl Error {
    /// Whether the reader of the output went away, which a command treats as success.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Io(source) | Self::File { source, .. }
            if source.kind() == io::ErrorKind::BrokenPipe)
    }

    /// The changes of settings that the message suggests.
    pub fn remedies(&self) -> &[Remedy] {
        match self {
            Self::NoTiling { remedies, .. }
            | Self::Setting { remedies, .. }
            | Self::Input { remedies, .. }
            | Self::Limit { remedies, .. } => remedies,
            _ => &[],
        }
    }

    pub(crate) fn suggesting(mut self, more: impl IntoIterator<Item = Remedy>) -> Self {
        if let Self::Setting { remedies, .. }
        | Self::Input { remedies, .. }
        | Self::Limit { remedies, .. } = &mut self
        {
            remedies.extend(more);
        }
        self
    }

    pub(crate) fn setting(message: impl Into<String>) -> Self {
        Self::Setting { message: message.into(), remedies: Vec::new() }
    }

    pub(crate) fn input(line: u64, message: impl Into<String>) -> Self {
        Self::in_table(line, None, message.into())
    }

    /// `column` counts from 0.
    pub(crate) fn in_table(line: u64, column: Option<usize>, message: String) -> Self {
        let column = column.map(|column| column as u64 + 1);
        Self::Input { line, column, message, remedies: Vec::new() }
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::Limit { message: message.into(), remedies: Vec::new() }
    }

    /// Names the file behind a bare I/O error.
    pub(crate) fn on_file(self, action: &'static str, path: &Path) -> Self {
        match self {
            Self::Io(source) => Self::File { action, path: path.to_owned(), source },
            other => other,
        }
    }
}

/// Runs `work`, and names `path` in any I/O error that comes of it.
pub(crate) fn with_file<T>(
    action: &'static str,
    path: &Path,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    work().map_err(|error| error.on_file(action, path))
}

fn side_hint(k: u64) -> String {
    if k.is_power_of_two() && k.ilog2() <= 32 {
        format!("; if {k} is the side N, then k is {}", k.ilog2())
    } else {
        String::new()
    }
}

fn describe_bad_side(side: u64) -> String {
    if side > 1 << 32 {
        return format!("N = {side} is too large: the largest side is 4294967296 (k = 32)");
    }
    let nearest = match side.checked_ilog2() {
        Some(k) => format!("the nearest are {} and {}", 1u64 << k, 2u64 << k),
        None => "the smallest is 1".to_owned(),
    };
    let mix_up = match side {
        0..=32 => format!("; if {side} is k, then N is {}", 1u64 << side),
        _ => String::new(),
    };
    format!("N = {side} is not a power of two: {nearest}{mix_up}")
}

fn path_hint(action: &str, error: &io::Error) -> &'static str {
    match (action, error.kind()) {
        ("write", io::ErrorKind::NotFound) => "; its folder must exist",
        (_, io::ErrorKind::IsADirectory) => "; name a file, not a folder",
        ("write", io::ErrorKind::PermissionDenied | io::ErrorKind::ReadOnlyFilesystem) => {
            "; the file and its folder must both be writable"
        }
        _ => "",
    }
}
