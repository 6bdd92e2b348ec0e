//! Where a program runs: in a copy of the current folder.
//!
//! There `java Main` finds its classes, and what a program writes harms neither the user's files
//! nor a case that runs beside it.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::cli::os;

const PREFIX: &str = "tromino-run-";
/// A copy takes the smallest files and folders, up to this much.
const MAX_BYTES: u64 = 32 << 20;
/// What any file costs, so that a copy has at most 2,048 of them.
const BYTES_PER_FILE: u64 = 16 << 10;
/// A folder with more files than this is not even measured.
const MAX_FILES_IN_A_FOLDER: usize = 256;

/// The copies that one program has used, which are free for its next runs.
#[derive(Default)]
pub(super) struct Workplaces(Mutex<Vec<TempDir>>);

impl Workplaces {
    pub(super) fn take(&self, parent: &Path) -> io::Result<TempDir> {
        let used = self.idle().pop();
        used.map_or_else(|| copy_current_folder(parent), Ok)
    }

    pub(super) fn give_back(&self, workplace: TempDir) {
        self.idle().push(workplace);
    }

    fn idle(&self) -> MutexGuard<'_, Vec<TempDir>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A file or folder of the current folder.
struct Entry {
    name: PathBuf,
    /// Itself and all that it holds.
    paths: Vec<PathBuf>,
    bytes: u64,
}

impl Entry {
    fn measure(name: PathBuf) -> Self {
        let all = WalkDir::new(&name).follow_links(true).into_iter().flatten();
        let all: Vec<_> = all.take(MAX_FILES_IN_A_FOLDER + 1).collect();
        let lens = all.iter().flat_map(|entry| entry.metadata()).map(|it| it.len());
        let bytes = match all.len() {
            ..=MAX_FILES_IN_A_FOLDER => lens.map(|len| len.max(BYTES_PER_FILE)).sum(),
            _ => u64::MAX,
        };
        Self { name, paths: all.into_iter().map(|entry| entry.into_path()).collect(), bytes }
    }
}

/// The smallest first.
static ENTRIES: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let names = fs::read_dir(".").into_iter().flatten().flatten().map(|entry| entry.file_name());
    let names = names.filter(|name| !name.to_string_lossy().starts_with(PREFIX));
    let mut entries: Vec<_> = names.map(|name| Entry::measure(name.into())).collect();
    entries.sort_by_key(|entry| entry.bytes);
    entries
});

/// What cannot be read is left out, since the program could not have read it either.
fn copy_current_folder(parent: &Path) -> io::Result<TempDir> {
    let entries = &*ENTRIES;
    let copy = TempDir::with_prefix_in(PREFIX, std::path::absolute(parent)?)?;
    let mut bytes = 0;
    for entry in entries {
        bytes = entry.bytes.saturating_add(bytes);
        if bytes > MAX_BYTES {
            os::link_folder_or_program(&entry.name, &copy.path().join(&entry.name));
            continue;
        }
        for path in &entry.paths {
            if path.is_dir() {
                fs::create_dir(copy.path().join(path))?;
            } else if path.is_file() && fs::File::open(path).is_ok() {
                fs::copy(path, copy.path().join(path))?;
            }
        }
    }
    Ok(copy)
}
