//! A command line that a user gave, and what its words name in a copy of the folder.

use std::ffi::{OsStr, OsString};
use std::path::{self, Component, Path, PathBuf};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::{env, fmt, io};

use anyhow::{Result, anyhow, bail};

use super::workplace::{Folder, Workplaces, is_installed};
use super::{TestCase, cannot_run};
use crate::cli::{os, text};

/// How many of the names that a copy lacks are listed.
const LISTED_NAMES: usize = 3;

/// Prints as it was typed.
pub struct Program {
    line: String,
    words: Vec<OsString>,
    /// Where the file that is started lies in the folder, if its copy is started.
    own_file: Option<PathBuf>,
    /// `None` if it runs in place.
    pub(super) workplaces: Option<Workplaces>,
    has_shown_a_board: AtomicBool,
}

impl Program {
    pub fn parse(line: &str, is_in_place: bool) -> Result<Self> {
        let mut program = Self::in_place(line)?;
        if !is_in_place {
            let folder = current_folder()?;
            let (first, arguments) = (Path::new(&program.words[0]), &program.words[1..]);
            // A project's own `bin` and `lib` are no interpreter's.
            let is_an_interpreter = |file: &PathBuf| {
                !arguments.is_empty() && file.components().count() > 2 && is_installed(file)
            };
            let file = find_program(first).and_then(|file| folder.place_of(&file));
            program.own_file = file.filter(|file| !is_an_interpreter(file));
            let named = arguments.iter().filter_map(|word| folder.place_of(word.as_ref()));
            let named = named.chain(program.own_file.clone()).collect();
            program.workplaces = Some(Workplaces::new(folder, named));
        }
        Ok(program)
    }

    /// This very program, with those arguments.
    pub fn ours(arguments: &str) -> Result<Self> {
        let mut program = Self::in_place(&format!("tromino {arguments}"))?;
        program.words[0] = env::current_exe()?.into();
        program.workplaces = Some(Workplaces::empty(current_folder()?));
        Ok(program)
    }

    fn in_place(line: &str) -> Result<Self> {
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
        Ok(Self {
            line: text::printable(line).replace(['\n', '\t'], " "),
            words: words.into_iter().map(Into::into).collect(),
            own_file: None,
            workplaces: None,
            has_shown_a_board: AtomicBool::new(false),
        })
    }

    pub fn is_in_place(&self) -> bool {
        self.workplaces.is_none()
    }

    pub(super) fn starts_from_its_copy(&self) -> bool {
        self.own_file.is_some()
    }

    pub(super) fn note_a_board(&self) {
        self.has_shown_a_board.store(true, Relaxed);
    }

    /// Whether the copy may be to blame: it ran in one, and no run has shown a board.
    pub fn may_miss_its_folder(&self) -> bool {
        !self.is_in_place() && !self.has_shown_a_board.load(Relaxed)
    }

    /// For the end of a failure's verdict.
    pub fn note_on_its_copy(&self) -> &'static str {
        if self.may_miss_its_folder() {
            " (it ran in a copy of this folder: see --in-place)"
        } else {
            ""
        }
    }

    /// What its copy lacks, as a list for a sentence.
    pub(super) fn left_out(&self) -> Option<String> {
        let all = &self.workplaces.as_ref()?.contents().left_out;
        let names =
            all.iter().take(LISTED_NAMES).map(|it| text::for_a_shell(&it.to_string_lossy()));
        let names = Vec::from_iter(names).join(", ");
        match all.len() {
            0 => None,
            1..=LISTED_NAMES => Some(names),
            len => Some(format!("{names} and {} more", len - LISTED_NAMES)),
        }
    }

    /// As a shell would have to be given it, to run it.
    pub(super) fn for_a_shell(&self) -> String {
        match &self.words[..] {
            [word] => text::for_a_shell(&word.to_string_lossy()),
            _ => self.line.clone(),
        }
    }

    /// To be run in `place`, through the command `prefix` if that is not empty.
    pub(super) fn command(&self, prefix: &[OsString], case: &TestCase, place: &Path) -> Command {
        let first = Path::new(&self.words[0]);
        let first = match (&self.own_file, path::absolute(first)) {
            (Some(file), _) => place.join(file).into(),
            (None, Ok(whole)) if first.components().count() > 1 && !self.is_in_place() => {
                whole.into()
            }
            _ => self.words[0].clone(),
        };
        let arguments = self.words[1..].iter().map(OsString::as_os_str);
        let arguments = arguments.chain(case.arguments.iter().map(OsStr::new));
        let arguments = arguments.map(|word| self.word_in(place, word));
        let mut words = prefix.iter().cloned().chain([first]).chain(arguments);
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words);
        if !self.is_in_place() {
            command.current_dir(place).env("PWD", place);
        }
        command
    }

    /// What names a file of the folder names its copy. What names a file outside still does.
    fn word_in(&self, copy: &Path, word: &OsStr) -> OsString {
        let Some(Workplaces { folder, .. }) = &self.workplaces else { return word.to_owned() };
        let replaced = folder.replace_in(&word.to_string_lossy(), &copy.to_string_lossy());
        let path = Path::new(word);
        let goes_up = path.components().any(|part| part == Component::ParentDir);
        if !goes_up && word != &*replaced {
            return replaced.into();
        } else if !goes_up && path.is_relative() {
            return word.to_owned();
        }
        match (folder.place_of(path), path::absolute(path)) {
            (Some(place), _) => copy.join(place).into(),
            (None, Ok(whole)) if whole.exists() => whole.into(),
            _ => replaced.into(),
        }
    }

    pub(super) fn cannot_run(&self, error: &io::Error) -> anyhow::Error {
        cannot_run::error(&self.words[0], error)
    }
}

fn current_folder() -> Result<Folder> {
    Folder::current().map_err(|error| anyhow!("cannot read the current folder: {error}"))
}

/// The file that is started for `name`, which is looked for in `PATH` unless it has a folder.
pub(super) fn find_program(name: &Path) -> Option<PathBuf> {
    let folders = match name.components().count() {
        1 => env::split_paths(&env::var_os("PATH")?).collect(),
        _ => vec![PathBuf::new()],
    };
    let mut with_suffix = name.as_os_str().to_owned();
    with_suffix.push(env::consts::EXE_SUFFIX);
    let mut files = folders.iter().flat_map(|it| [it.join(&with_suffix), it.join(name)]);
    files.find(|file| file.metadata().is_ok_and(|it| os::is_program(&it)))
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.line)
    }
}
