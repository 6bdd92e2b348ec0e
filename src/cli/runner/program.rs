//! A command line that a user gave.

use std::ffi::OsString;
use std::fmt;
use std::path::Path;
use std::process::Command;

use anyhow::{Result, anyhow, bail};

use crate::cli::{os, text};

/// Prints as it was typed.
pub struct Program {
    line: String,
    words: Vec<OsString>,
}

impl Program {
    pub fn parse(line: &str) -> Result<Self> {
        let words = os::split_command(line).filter(|words| !words.is_empty());
        let words =
            words.ok_or_else(|| anyhow!("a command needs a program, with any quotes closed"))?;
        if let Some(word) = words.iter().find(|word| ["|", "<", ">", "&&"].contains(&word.as_str()))
        {
            bail!(
                "a command runs with no shell, so {word} means nothing: use a script, or sh -c '...'"
            );
        }
        let line = text::printable(line).replace(['\n', '\t'], " ");
        Ok(Self { line, words: words.into_iter().map(Into::into).collect() })
    }

    /// This very program, with those arguments.
    pub fn ours(arguments: &str) -> Result<Self> {
        let mut program = Self::parse(&format!("tromino {arguments}"))?;
        program.words[0] = std::env::current_exe()?.into();
        Ok(program)
    }

    /// If it `runs_elsewhere`, the files that it names here are given by their whole paths.
    pub(super) fn command(&self, runs_elsewhere: bool) -> Command {
        let mut words = self.words.iter().enumerate().map(|(index, word)| {
            let path = Path::new(word);
            let is_found_on_the_path = index == 0 && path.components().count() == 1;
            let is_local = runs_elsewhere && !is_found_on_the_path && path.exists();
            is_local
                .then(|| std::path::absolute(path).ok())
                .flatten()
                .map_or(word.clone(), Into::into)
        });
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words);
        command
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.line)
    }
}
