//! The current folder, and the ways in which a command can name what is in it.

use std::env;
use std::fs::File;
use std::io::{self, Read};
use std::path::{self, Component, Path, PathBuf};

use crate::cli::os;

pub struct Folder {
    /// With no link in it.
    pub path: PathBuf,
    /// That path, and the one that the user's shell shows if it came here through a link.
    spellings: Vec<String>,
}

impl Folder {
    pub fn current() -> io::Result<Self> {
        let path = Path::new(".").canonicalize()?;
        let spellings = [env::current_dir().ok(), env::var_os("PWD").map(PathBuf::from)];
        let is_a_spelling = |it: &PathBuf| {
            it.is_absolute()
                && it.parent().is_some()
                && it.canonicalize().is_ok_and(|it| it == path)
        };
        let spellings = spellings.into_iter().flatten().filter(is_a_spelling);
        let spellings = spellings.filter_map(|it| it.into_os_string().into_string().ok()).collect();
        Ok(Self { path, spellings })
    }

    /// Where `path` lies in the folder, however it is spelt. It need not exist.
    pub fn place_of(&self, path: &Path) -> Option<PathBuf> {
        let whole = path::absolute(path).ok()?;
        let starts: Vec<_> = whole.ancestors().collect();
        // The shortest start that leads here, so that a link in the folder keeps its own name.
        starts.into_iter().rev().find_map(|start| {
            let rest = whole.strip_prefix(start).ok()?;
            if rest.components().any(|part| part == Component::ParentDir) {
                return None;
            }
            let real = start.canonicalize().ok()?;
            Some(
                real.strip_prefix(&self.path).ok()?.components().chain(rest.components()).collect(),
            )
        })
    }

    /// `text` with `copy` for each whole path of the folder in it, as in `--log=/home/me/work/log`.
    pub fn replace_in(&self, text: &str, copy: &str) -> String {
        let is_of_a_name = |c: char| c.is_alphanumeric() || "._-".contains(c);
        let mut replaced = String::new();
        let mut rest = text;
        while let Some(next) = rest.chars().next() {
            let is_whole = |after: &&str| !after.starts_with(is_of_a_name);
            let after = self.spellings.iter().filter_map(|it| rest.strip_prefix(it)).find(is_whole);
            match after {
                Some(after) if !replaced.ends_with(is_of_a_name) => {
                    replaced.push_str(copy);
                    rest = after;
                }
                _ => {
                    replaced.push(next);
                    rest = &rest[next.len_utf8()..];
                }
            }
        }
        replaced
    }
}

/// Whether `program` is laid out as an interpreter is, such as `.venv/bin/python` beside
/// `.venv/lib`. It finds its libraries by its own path, so a copy of it alone would not work.
pub fn is_installed(program: &Path) -> bool {
    let is_a_script = || {
        let mut start = [0; 2];
        File::open(program).and_then(|mut file| file.read_exact(&mut start)).is_ok()
            && start == *b"#!"
    };
    program.parent().is_some_and(|folder| {
        (folder.ends_with("bin") || folder.ends_with("Scripts"))
            && folder.with_file_name("lib").is_dir()
            && program.metadata().is_ok_and(|file| os::is_program(&file))
            && !is_a_script()
    })
}
