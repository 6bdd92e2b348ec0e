//! Whose a folder is. A run replaces nothing but its own files, unless it is told to overwrite.
//!
//! The manifest settles it: once that is written, every name of the batch is the batch's own. So
//! the first run looks at the names of all the shards, and not only at those that it will write.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::path::Path;

use super::compare::{self, Found};
use super::files::Role;
use super::folder::Folder;
use super::listing::{self, Present};
use super::{Batch, index, manifest, name};
use crate::engine::board::Shard;
use crate::support::error::{Error, Result, with_file};
use crate::support::input;
use crate::support::options::Options;
use crate::support::os;
use crate::support::setting::Setting;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Nobody,
    ThisBatch,
    Another,
}

/// While this lives, no other batch can write to the folder.
pub(super) struct Claim {
    _locked_manifest: File,
    /// The boards that remain of another batch, if the folder was taken from one.
    pub(super) left_by_another: Option<u64>,
}

impl Batch {
    /// Fails if a run would lose something in the folder. It writes nothing.
    pub(super) fn check_folder(&self, folder: &Path, options: &Options) -> Result<Owner> {
        self.check_file_names(folder)?;
        let ours = manifest::Settings::of(self)?;
        let Some(theirs) = manifest::read_head(folder)? else {
            if !self.overwrites {
                self.check_names_are_free(folder, options)?;
            }
            return Ok(Owner::Nobody);
        };
        let Some(difference) = ours.difference(&theirs) else { return Ok(Owner::ThisBatch) };
        let path = folder.join(manifest::FILE_NAME);
        if is_locked(&path) {
            return Err(Error::setting(format!(
                "cannot join the batch that is running in {}: {difference}",
                folder.display()
            )));
        }
        if self.overwrites {
            return Ok(Owner::Another);
        }
        let action = if self.resumes { "resume" } else { "write to" };
        Err(Error::setting(format!(
            "cannot {action} {}, whose {} is of another batch: {difference}",
            folder.display(),
            manifest::FILE_NAME
        ))
        .suggesting([Setting::on("overwrite")]))
    }

    /// A file that already has the batch's own bytes is not in the way, since nothing is lost.
    fn check_names_are_free(&self, folder: &Path, options: &Options) -> Result<()> {
        let in_the_way = |name: &str| {
            let path = input::printable(&folder.join(name).to_string_lossy(), usize::MAX);
            Err(Error::setting(format!(
                "{path} is not this batch's, and would be replaced: move it, or use another folder"
            ))
            .suggesting([Setting::on("overwrite")]))
        };
        for shard in index::shards_in(folder)? {
            if index::first_wrong_line(self, shard, folder, options)?.is_some() {
                return in_the_way(&index::file_name(shard));
            }
        }
        self.for_each_present(folder, 0..self.files.count(), options, |present| {
            let Present { file, role, name, path, .. } = present;
            let output = self.output(file, role)?;
            match with_file("read", &path, || compare::compare_output(&path, &output, options))? {
                Found::SameFor(_) => in_the_way(&name),
                Found::Same | Found::Nothing => Ok(()),
            }
        })
    }

    /// No board may replace another or an index, and nothing may replace the job table.
    fn check_file_names(&self, folder: &Path) -> Result<()> {
        let is_in_folder = |path: &&Path| fs::canonicalize(folder).ok().as_deref() == path.parent();
        let table_name = self.input_file.as_deref().filter(is_in_folder).and_then(Path::file_name);
        let table_name = table_name.map(|name| name.to_string_lossy());
        if table_name.as_deref().and_then(index::shard_of).is_some() {
            return Err(Error::setting(
                "the index would replace the job table: rename the table, or use another folder",
            ));
        }
        let Some(table) = self.jobs.table() else { return Ok(()) };
        self.naming_table().map_or(Ok(()), |table| table.check_names_differ())?;
        for file in 0..self.files.count() {
            for &role in self.roles() {
                let name = self.file_name(file, role);
                let problem = if name.len() > name::MAX_FILE_NAME_BYTES {
                    "is too long with its ending: shorten it"
                } else if index::shard_of(&name).is_some() {
                    "is the index's own: choose another"
                } else if table_name.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(&name)) {
                    "would replace this table: choose another"
                } else {
                    continue;
                };
                let job = self.jobs.entry(self.files.jobs(file).start) as usize;
                return Err(table.bad_name(job, &self.file_stem(file), problem));
            }
        }
        Ok(())
    }

    /// Makes the folder this batch's own.
    ///
    /// Every running batch holds a shared lock on the manifest, and a lock on the folder makes
    /// looking and writing one step. A file system that has no locks goes without them.
    pub(super) fn claim(&self, folder: &Folder<'_>, options: &Options) -> Result<Claim> {
        let _turn = os::lock_folder(folder.path);
        let owner = self.check_folder(folder.path, options)?;
        let mut left_by_another = None;
        if owner == Owner::Another {
            left_by_another = Some(self.boards_left_by_another(folder.path, options)?);
            for shard in index::shards_in(folder.path)? {
                let path = folder.path.join(index::file_name(shard));
                with_file("remove", &path, || Ok(fs::remove_file(&path)?))?;
            }
        }
        if owner != Owner::ThisBatch {
            folder.replace(manifest::FILE_NAME, options, |out| manifest::write(self, out))?;
        }
        let path = folder.path.join(manifest::FILE_NAME);
        let file = with_file("read", &path, || Ok(File::open(&path)?))?;
        file.lock_shared().ok();
        Ok(Claim { _locked_manifest: file, left_by_another })
    }

    /// The boards of the folder's present batch whose files this one has no name for.
    fn boards_left_by_another(&self, folder: &Path, options: &Options) -> Result<u64> {
        let Ok(other) = Self::of_folder(folder, Shard::default()) else { return Ok(0) };
        let mut taken = Vec::new();
        self.for_each_present(folder, 0..self.files.count(), options, |present| {
            taken.push(listing::hash(&present.name));
            Ok(())
        })?;
        taken.sort_unstable();
        let mut left = 0;
        other.for_each_present(folder, other.own_files(), options, |present| {
            let Present { file, role, name, .. } = present;
            if role == Role::Answer && taken.binary_search(&listing::hash(&name)).is_err() {
                left += other.files.items_in(file..file + 1);
            }
            Ok(())
        })?;
        Ok(left)
    }
}

fn is_locked(manifest: &Path) -> bool {
    let file = OpenOptions::new().read(true).write(true).open(manifest);
    file.is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
}
