//! The library's one error type.

use std::io;
use std::path::{Path, PathBuf};

use crate::support::setting::Setting;

/// A result whose error is this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. Each message says what would work instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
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
        remedies: Vec<Vec<Setting>>,
    },
    /// A setting is malformed, or does not go with another.
    #[error("{message}")]
    #[non_exhaustive]
    Setting {
        /// What is wrong, and what would work.
        message: String,
        /// See [`Error::remedies`].
        remedies: Vec<Vec<Setting>>,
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
        remedies: Vec<Vec<Setting>>,
    },
    /// The work is past a documented limit.
    #[error("{message}")]
    #[non_exhaustive]
    Limit {
        /// The limit, and what would work.
        message: String,
        /// See [`Error::remedies`].
        remedies: Vec<Vec<Setting>>,
    },
    /// A folder's manifest cannot be understood, so its batch is not known.
    #[error("{message}")]
    #[non_exhaustive]
    DamagedManifest {
        /// What is wrong, and what would work.
        message: String,
        /// See [`Error::remedies`].
        remedies: Vec<Vec<Setting>>,
    },
    /// Another batch is running in the folder.
    #[error("cannot join the batch that is running in {}: {difference}", path.display())]
    #[non_exhaustive]
    FolderLocked {
        /// The folder.
        path: PathBuf,
        /// How that batch differs, and what would work.
        difference: String,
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

    /// The ways out that the message suggests, each as the settings that carry it out.
    pub fn remedies(&self) -> &[Vec<Setting>] {
        match self {
            Self::NoTiling { remedies, .. }
            | Self::Setting { remedies, .. }
            | Self::Input { remedies, .. }
            | Self::DamagedManifest { remedies, .. }
            | Self::Limit { remedies, .. } => remedies,
            _ => &[],
        }
    }

    /// Adds one remedy, unless there are no `settings`.
    pub(crate) fn suggesting(mut self, settings: impl IntoIterator<Item = Setting>) -> Self {
        let settings = Vec::from_iter(settings);
        if let Self::NoTiling { remedies, .. }
        | Self::Setting { remedies, .. }
        | Self::Input { remedies, .. }
        | Self::DamagedManifest { remedies, .. }
        | Self::Limit { remedies, .. } = &mut self
        {
            remedies.extend((!settings.is_empty()).then_some(settings));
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
}

/// Runs `work`, and names `path` in any I/O error that comes of it.
pub(crate) fn with_file<T>(
    action: &'static str,
    path: &Path,
    work: impl FnOnce() -> Result<T>,
) -> Result<T> {
    work().map_err(|error| match error {
        Error::Io(source) => Error::File { action, path: path.to_owned(), source },
        other => other,
    })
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
