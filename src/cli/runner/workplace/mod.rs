//! Where a program runs: in a private copy of the current folder, or else in place.
//!
//! In the copy `java Main` finds its classes, and what a program writes harms neither the user's
//! files nor another case. [`folder`] says which paths are the folder's, [`contents`] chooses what
//! is copied, and [`copy`] makes a copy and cleans it.

mod contents;
mod copy;
mod folder;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use contents::Contents;
pub use copy::FolderCopy;
pub use folder::{Folder, is_installed};

/// The copies that one program runs in.
pub struct Workplaces {
    pub folder: Folder,
    /// The paths in the folder that its command names.
    named: Vec<PathBuf>,
    contents: OnceLock<Contents>,
    idle: Mutex<Vec<FolderCopy>>,
}

impl Workplaces {
    pub fn new(folder: Folder, named: Vec<PathBuf>) -> Self {
        Self { folder, named, contents: OnceLock::new(), idle: Mutex::default() }
    }

    /// For a program that needs none of the folder's files.
    pub fn empty(folder: Folder) -> Self {
        Self { contents: Contents::default().into(), ..Self::new(folder, Vec::new()) }
    }

    /// A clean copy, which no other run is using. A new one is made in `parent`.
    pub fn take(&self, parent: &Path) -> io::Result<FolderCopy> {
        let used = self.idle().pop();
        let mut copy = used.map_or_else(|| FolderCopy::new(parent, &self.folder), Ok)?;
        copy.restore(self.contents())?;
        Ok(copy)
    }

    pub fn give_back(&self, copy: FolderCopy) {
        self.idle().push(copy);
    }

    pub fn contents(&self) -> &Contents {
        self.contents.get_or_init(|| Contents::choose(&self.folder, &self.named))
    }

    fn idle(&self) -> MutexGuard<'_, Vec<FolderCopy>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
