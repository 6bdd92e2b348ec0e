//! One copy of the folder, which is cleaned before each run.
//!
//! The copy of `/home/me/work` is `TMPDIR/tromino-run-XXXXXX/home/me/work`. So `..` and `../work`
//! lead to private folders too.

use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::{self, Component, Path, PathBuf};

use tempfile::TempDir;

use super::Folder;
use super::contents::{Contents, Item};
use crate::cli::os::{self, Stamp, Watch};

pub(super) const PREFIX: &str = "tromino-run-";
const LEAST_WATCHED_FILES: usize = 200;

pub struct FolderCopy {
    root: TempDir,
    /// What stands for the folder itself.
    path: PathBuf,
    /// What we made, by its folder and then its name. A folder's own stamp tells nothing of use.
    made: HashMap<PathBuf, HashMap<OsString, Option<Stamp>>>,
    /// Only a copy of many files has one, since ending it takes some milliseconds.
    watch: Option<Watch>,
}

impl FolderCopy {
    /// It is empty until it is restored.
    pub(super) fn new(parent: &Path, folder: &Folder) -> io::Result<Self> {
        let root = os::private_folder(PREFIX, &path::absolute(parent)?)?;
        let path = counterpart(root.path(), &folder.path);
        Ok(Self { root, path, made: HashMap::new(), watch: None })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes it hold `contents` and nothing else. Only what a run has changed is copied again.
    pub(super) fn restore(&mut self, contents: &Contents) -> io::Result<()> {
        let changed = self.watch.as_ref().and_then(Watch::changed_names);
        if changed.as_ref().is_some_and(HashSet::is_empty) {
            return Ok(());
        }
        let before = self.made_count();
        self.remove_changes(changed.as_ref())?;
        if before == 0 || self.made_count() < before {
            self.make_missing(contents)?;
        }
        // These come last, since a folder may be read-only, and each new file changes its time.
        for (name, item) in contents.items.iter().rev() {
            if let Item::Folder(original) = item {
                let path = self.path.join(name);
                copy_time(original, &path);
                fs::set_permissions(&path, original.permissions()).ok();
            }
        }
        if contents.items.len() >= LEAST_WATCHED_FILES {
            let folders = self.made.keys().map(PathBuf::as_path);
            self.watch = self.watch.take().or_else(Watch::new).and_then(|it| it.start(folders));
        }
        Ok(())
    }

    fn made_count(&self) -> usize {
        self.made.values().map(HashMap::len).sum()
    }

    /// Removes all that is not as we made it, and forgets what has gone. If the `changed` names are
    /// known, no other file need be looked at.
    fn remove_changes(&mut self, changed: Option<&HashSet<OsString>>) -> io::Result<()> {
        let mut made = std::mem::take(&mut self.made);
        let mut folders = vec![self.root.path().to_owned()];
        let mut strays = Vec::new();
        while let Some(folder) = folders.pop() {
            os::make_private(&folder)?;
            let mut expected = made.remove(&folder).unwrap_or_default();
            let mut kept = HashMap::with_capacity(expected.len());
            for entry in fs::read_dir(&folder)? {
                let entry = entry?;
                let is_a_folder = entry.file_type()?.is_dir();
                let is_as_made = |name: &OsString, ours: &Option<Stamp>| match ours {
                    None => is_a_folder,
                    Some(_) if changed.is_some_and(|changed| !changed.contains(name)) => true,
                    Some(ours) => entry.metadata().is_ok_and(|now| os::stamp(&now) == *ours),
                };
                match expected.remove_entry(&entry.file_name()) {
                    Some((name, ours)) if is_as_made(&name, &ours) => drop(kept.insert(name, ours)),
                    _ if is_a_folder => strays.push(entry.path()),
                    _ => fs::remove_file(entry.path()).or_else(|_| fs::remove_dir(entry.path()))?,
                }
                folders.extend(is_a_folder.then(|| entry.path()));
            }
            self.made.insert(folder, kept);
        }
        // Each is empty by now, once those found after it have gone.
        for folder in strays.iter().rev() {
            self.made.remove(folder);
            fs::remove_dir(folder)?;
        }
        Ok(())
    }

    fn make_missing(&mut self, contents: &Contents) -> io::Result<()> {
        let root = self.root.path().to_owned();
        let way = self.path.ancestors().take_while(|&folder| folder != root);
        for folder in Vec::from_iter(way.map(Path::to_owned)).iter().rev() {
            self.make(folder, || fs::create_dir(folder).and_then(|()| os::make_private(folder)))?;
        }
        for (name, item) in &contents.items {
            let path = self.path.join(name);
            self.make(&path, || match item {
                Item::Folder(_) => fs::create_dir(&path),
                Item::File(original) => fs::copy(name, &path).map(|_| copy_time(original, &path)),
                Item::InnerLink(target) => os::link(&counterpart(&root, target), &path),
                Item::OuterLink(target) => os::link(target, &path),
            })?;
        }
        Ok(())
    }

    /// Calls `create`, unless `path` is still as we made it.
    fn make(&mut self, path: &Path, create: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return Ok(()) };
        let made = self.made.entry(folder.to_owned()).or_default();
        if made.contains_key(name) {
            return Ok(());
        }
        match create().and_then(|()| path.symlink_metadata()) {
            Ok(new) if new.is_dir() => {
                made.insert(name.to_owned(), None);
                self.made.entry(path.to_owned()).or_default();
            }
            Ok(new) => drop(made.insert(name.to_owned(), Some(os::stamp(&new)))),
            // The user has removed the original meanwhile, or this system makes no links.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}

impl Drop for FolderCopy {
    /// `TempDir` alone could not empty a read-only folder.
    fn drop(&mut self) {
        self.watch = None;
        self.made.clear();
        self.remove_changes(None).ok();
    }
}

/// What stands for the whole path `original` under `root`.
fn counterpart(root: &Path, original: &Path) -> PathBuf {
    let names = original.components().filter(|part| matches!(part, Component::Normal(_)));
    root.components().chain(names).collect()
}

/// `make` goes by these times. Where one cannot be set, the program may only build again.
fn copy_time(original: &Metadata, copy: &Path) {
    let file = File::options().write(cfg!(windows)).read(true).open(copy);
    file.and_then(|file| file.set_modified(original.modified()?)).ok();
}
