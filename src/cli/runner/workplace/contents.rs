//! What a copy holds: the files that the command names, and then as much else as there is room for.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};

use super::copy::PREFIX;
use super::{Folder, is_installed};
use crate::cli::os;

const ROOM_BYTES: u64 = 64 << 20;
/// What any file costs, so that a copy has about 4,000 at most.
const LEAST_BYTES: u64 = 16 << 10;

/// Its paths count from the folder.
#[derive(Default)]
pub struct Contents {
    /// A folder comes before what it holds.
    pub(super) items: BTreeMap<PathBuf, Item>,
    /// The largest first.
    pub left_out: Vec<PathBuf>,
}

pub(super) enum Item {
    File(Metadata),
    Folder(Metadata),
    /// A link to the copy's own counterpart of this whole path.
    InnerLink(PathBuf),
    /// A link to an interpreter or a device, which only works where it is.
    OuterLink(PathBuf),
}

/// A file, or a folder with all that it holds. It is copied whole or not at all.
struct Entry {
    path: PathBuf,
    items: Vec<(PathBuf, Item)>,
    bytes: u64,
}

impl Contents {
    pub(super) fn choose(folder: &Folder, named: &[PathBuf]) -> Self {
        let mut contents = Self::default();
        // A named link needs its target too.
        let targets = named.iter().filter_map(|path| folder.place_of(&path.canonicalize().ok()?));
        let named: Vec<_> = named.iter().cloned().chain(targets).collect();

        // The way to `target/release/mine` is copied, though `target` as a whole may not be.
        let mut opened = BTreeSet::from([Path::new("")]);
        for path in named.iter().filter(|path| path.exists()) {
            let mut way: Vec<_> = path.ancestors().filter(|it| it.file_name().is_some()).collect();
            while let Some(step) = way.pop() {
                let Some(item) = Item::of(step, folder) else { break };
                let is_a_folder = matches!(item, Item::Folder(_));
                contents.items.insert(step.to_owned(), item);
                if !is_a_folder {
                    break;
                }
                opened.insert(step);
            }
        }

        let others = opened.iter().flat_map(|path| paths_in(path));
        let others = others.filter(|path| !contents.items.contains_key(path));
        let mut entries: Vec<_> = others.map(|path| Entry::measure(path, folder)).collect();
        sort_by_need(&mut entries, &named);
        let mut room = ROOM_BYTES;
        for entry in entries {
            if entry.bytes <= room {
                room -= entry.bytes;
                contents.items.extend(entry.items);
            } else {
                contents.left_out.push(entry.path);
            }
        }
        contents.left_out.reverse();
        contents
    }

    pub fn has_a_program(&self) -> bool {
        self.items.values().any(|item| matches!(item, Item::File(file) if os::is_program(file)))
    }
}

/// First comes what a word may stand for, as `Main` does for `Main.class`. Then come the smallest,
/// where a file counts with all that have its extension, so that a batch's boards come last.
fn sort_by_need(entries: &mut [Entry], named: &[PathBuf]) {
    let kind_of = |entry: &Entry| entry.path.extension().map(ToOwned::to_owned);
    let mut counts = HashMap::<_, u64>::new();
    for kind in entries.iter().filter_map(kind_of) {
        *counts.entry(kind).or_default() += 1;
    }
    entries.sort_by_cached_key(|entry| {
        let is_named = named.contains(&entry.path.with_extension(""));
        let crowd = kind_of(entry).map_or(0, |kind| counts[&kind]);
        (!is_named, entry.bytes.saturating_add(crowd * LEAST_BYTES), entry.path.clone())
    });
}

impl Entry {
    /// It stops once there could be no room for it.
    fn measure(path: PathBuf, folder: &Folder) -> Self {
        let mut waiting = vec![path.clone()];
        let mut entry = Self { path, items: Vec::new(), bytes: 0 };
        while let Some(path) = waiting.pop() {
            let Some(item) = Item::of(&path, folder) else { continue };
            let len = if let Item::File(file) = &item { file.len() } else { 0 };
            entry.bytes = entry.bytes.saturating_add(len.max(LEAST_BYTES));
            if entry.bytes > ROOM_BYTES {
                return Self { items: Vec::new(), ..entry };
            } else if matches!(item, Item::Folder(_)) {
                waiting.extend(paths_in(&path).take((ROOM_BYTES / LEAST_BYTES) as usize));
            }
            entry.items.push((path, item));
        }
        entry
    }
}

impl Item {
    /// `None` for a socket, a pipe, or what the program could not have read either.
    fn of(path: &Path, folder: &Folder) -> Option<Self> {
        if let Ok(target) = fs::read_link(path) {
            let Ok(real) = path.canonicalize() else {
                // A write through a link to nothing makes its target, which must be the copy's.
                let inside = folder.place_of(&path.parent()?.join(target))?;
                return Some(Self::InnerLink(folder.path.join(inside)));
            };
            if real.starts_with(&folder.path) || folder.path.starts_with(&real) {
                return Some(Self::InnerLink(real));
            } else if is_installed(&real) || !(real.is_file() || real.is_dir()) {
                return Some(Self::OuterLink(real));
            }
        }
        // What any other link leads to is copied in its place.
        let found = path.metadata().ok()?;
        if found.is_dir() {
            Some(Self::Folder(found))
        } else {
            (found.is_file() && File::open(path).is_ok()).then_some(Self::File(found))
        }
    }
}

/// Without our own copies, since the temporary folder may lie in the current one.
fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let names = entries.map(|entry| entry.file_name());
    names.filter(|name| !name.to_string_lossy().starts_with(PREFIX)).map(|name| folder.join(name))
}
