//! A command line that a user gave.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::process::Command;
use std::{fmt, io};

use anyhow::{Result, anyhow, bail};

use super::TestCase;
use super::workplace::Workplaces;
use crate::cli::{os, text};

/// Prints as it was typed.
pub struct Program {
    line: String,
    words: Vec<OsString>,
    pub(super) workplaces: Workplaces,
}

impl Program {
    pub fn parse(line: &str) -> Result<Self> {
        // A shell's `*` gives the names of files as they are, with any spaces and apostrophes.
        let is_one_file = Path::new(line).is_file();
        let words = if is_one_file { Some(vec![line.to_owned()]) } else { os::split_command(line) };
        let words = words.filter(|words| !words.is_empty());
        let words =
            words.ok_or_else(|| anyhow!("a command needs a program, with any quotes closed"))?;
        if let Some(word) = words.iter().find(|word| ["|", "<", ">", "&&"].contains(&word.as_str()))
        {
            bail!(
                "a command runs with no shell, so {word} means nothing: use a script, or sh -c '...'"
            );
        }
        let line = text::printable(line).replace(['\n', '\t'], " ");
        let words = words.into_iter().map(Into::into).collect();
        Ok(Self { line, words, workplaces: Workplaces::default() })
    }

    /// This very program, with those arguments.
    pub fn ours(arguments: &str) -> Result<Self> {
        let mut program = Self::parse(&format!("tromino {arguments}"))?;
        program.words[0] = std::env::current_exe()?.into();
        Ok(program)
    }

    /// As a shell would have to be given it, to run it.
    pub(super) fn for_a_shell(&self) -> String {
        match &self.words[..] {
            [word] => text::for_a_shell(&word.to_string_lossy()),
            _ => self.line.clone(),
        }
    }

    /// To be run in `workplace`, through the command `prefix` if that is not empty.
    pub(super) fn command(
        &self,
        prefix: &[OsString],
        case: &TestCase,
        workplace: &Path,
    ) -> Command {
        let own = self.words.iter().enumerate().map(|(index, word)| {
            let path = Path::new(word);
            let needs_whole_path = match index {
                0 => path.components().count() > 1,
                _ => path.starts_with("..") || !workplace.join(path).exists(),
            };
            match std::path::absolute(path) {
                Ok(whole) if needs_whole_path && path.exists() => whole.into(),
                _ => word.clone(),
            }
        });
        let mut words = prefix.iter().cloned().chain(own);
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words).args(&case.arguments).current_dir(workplace);
        command
    }

    pub(super) fn cannot_run(&self, error: &io::Error) -> anyhow::Error {
        cannot_run(&self.words[0], error)
    }
}

/// The error for a program that did not start. If `name` is a file, it says how to run that.
fn cannot_run(name: &OsStr, error: &io::Error) -> anyhow::Error {
    let path = Path::new(name);
    let shown = text::printable(&name.to_string_lossy());
    if !path.is_file() {
        return anyhow!("cannot run {shown}: {error}");
    }
    let file = text::for_a_shell(&name.to_string_lossy());
    let through = |interpreter: &str| {
        format!(
            "it is source code, so name {}",
            text::for_a_shell(&format!("{interpreter} {file}"))
        )
    };
    let compiled = |compiler: &str| {
        format!(
            "it is source code, so compile it with `{compiler} {file} -o a.out` and name ./a.out"
        )
    };
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let remedy = match extension.to_str() {
        Some("py") => through("python3"),
        Some("js") => through("node"),
        Some("java") => through("java"),
        Some("sh") => through("sh"),
        Some("c") => compiled("gcc"),
        Some("cpp" | "cc" | "cxx") => compiled("g++"),
        Some("rs") => compiled("rustc"),
        _ if path.components().count() == 1 => {
            let local = text::for_a_shell(&format!("./{shown}"));
            format!("a program in this folder is named with its path, as {local}")
        }
        _ if error.kind() == io::ErrorKind::PermissionDenied => {
            format!("{error}; `chmod +x {file}` lets a program run")
        }
        _ => format!("{error}; the file is there, so it may be made for another system"),
    };
    anyhow!("cannot run {shown}: {remedy}")
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.line)
    }
}
