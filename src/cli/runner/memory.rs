//! The most memory that a program uses.
//!
//! The system's figure for a process includes what the process held before it became the program,
//! and that is a copy of its parent. So the program is started by a second, freshly started
//! `tromino`, which holds next to nothing.

use std::ffi::OsString;
use std::fs;
use std::process::{Command, ExitCode};

use anyhow::Result;
use tempfile::NamedTempFile;

use super::{Program, Runner, TestCase};
use crate::cli::os;

/// The first argument of that second process. A file for the figure and the command follow.
const MEASURE: &str = "--measure-memory-of";

impl Runner<'_> {
    /// Runs the program once more. `None` where the system does not tell.
    pub fn peak_bytes(&self, program: &Program, case: &TestCase) -> Result<Option<u64>> {
        let figure =
            NamedTempFile::new_in(self.folder).map_err(|error| self.cannot_write(&error))?;
        let ours = std::env::current_exe()?;
        let prefix = [ours.into(), MEASURE.into(), figure.path().into()];
        self.execute(program, &prefix, case, self.limits_for(case)?, &|| false)?;
        Ok(fs::read_to_string(&figure)?.parse().ok())
    }
}

/// Does the work of the second process, if these are its arguments.
pub fn measure_if_asked(arguments: &[OsString]) -> Option<ExitCode> {
    let [_, flag, figure, program, words @ ..] = arguments else { return None };
    if flag != MEASURE {
        return None;
    }
    let bytes = os::peak_bytes_of(Command::new(program).args(words));
    let is_written = bytes.is_some_and(|bytes| fs::write(figure, bytes.to_string()).is_ok());
    Some(if is_written { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
